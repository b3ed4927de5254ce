export {
  byteTilesAdvance,
  byteTilesAreFull,
  byteTilesHaveSettled,
  byteTilesOpen,
  byteTilesSetGrid,
  byteTilesWakeAll,
} from './byte-tiles'
export { byteTilesOpenTree } from './decision-tree'
export { byteTilesAddBand, byteTilesAddInterval, byteTilesOpenSums } from './larger-than-life'
export { BYTE_TILES_BOUNDS, byteTilesMeasure, byteTilesNext } from './measure'
export {
  BYTE_TILES_LAYERS,
  byteTileCells,
  byteTilesAddLeaf,
  byteTilesSplitLeaf,
  byteTileX,
  byteTileY,
} from './transfer'
