/** This engine's exports. */

export { hashCanvasBytes, hashClearCanvas, hashPaint } from './canvas'
export { MAX_LEVEL as HASH_MAX_LEVEL } from './collector'
export {
  hashAddBranch,
  hashAddLayers,
  hashAddLeaf,
  hashExpand,
  hashMakeRoom,
  hashNarrowLeaves,
  hashOpen,
  hashRoot,
  hashSetRoot,
  hashSetStep,
  hashShrink,
  hashStep,
  STEP_DIGITS,
} from './hashlife'
export {
  hashMeasure,
  LEAF_COUNT as HASH_LEAF_COUNT,
  MARGINS as HASH_MARGINS,
  MAX_MEASURED_LEVEL as HASH_MAX_MEASURED_LEVEL,
  POPULATION as HASH_POPULATION,
} from './measure'
export { UNKNOWN as HASH_UNKNOWN } from './nodes'
export { hashBeginRecut, hashFindRoomToRecut, hashRecut } from './recut'
