/** This engine's exports. */

export { SIDE as SPARSE_TILE_SIDE } from './layout'
export { sparseFindTiles, sparseList, sparseMeasure, sparsePopulation, sparseReadTile, TILE_OUTBOX } from './measure'
export {
  sparseAddLeaf,
  sparseAdvance,
  sparseIsAtLandmark,
  sparseOpen,
  sparseSetLandmark,
  sparseStart,
  sparseTileWork,
} from './sparse'
