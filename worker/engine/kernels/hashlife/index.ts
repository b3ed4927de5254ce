/** This engine's exports. */

export {
  hashAddBranch,
  hashAddLeaf,
  hashExpand,
  hashMakeRoom,
  hashOpen,
  hashRoot,
  hashSetRoot,
  hashSetStep,
  hashShrink,
  hashStep,
  STEP_DIGITS,
} from './hashlife'
