/** This engine's exports. */

export { FIRST_TILE } from './tile-map'
export {
  tileCount,
  tilesAddLeaf,
  tilesAdvance,
  tilesAreFull,
  tilesCurrentBlock,
  tilesHaveSettled,
  tilesOpen,
  tilesPopulation,
} from './tiles'
