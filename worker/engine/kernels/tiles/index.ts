/** This engine's exports. */

export {
  TILES_EXTENT,
  tilesDraw,
  tilesFindExtent,
  tilesList,
  tilesNarrowList,
  tilesSetRectangle,
  tilesSpreadCanvas,
  tilesUnlistEmpty,
} from './canvas'
export { TAKEN_GLIDER, tilesFindEscapes, tilesTakeGlider } from './escapes'
export { TILES_BOUNDS, tilesMeasure } from './measure'
export { CANVAS_BITS, CANVAS_BYTES, CANVAS_PIXELS, TILE_SIDE } from './tile-map'
export { tileCount, tilesAddLeaf, tilesAdvance, tilesAreFull, tilesHaveSettled, tilesOpen } from './tiles'
