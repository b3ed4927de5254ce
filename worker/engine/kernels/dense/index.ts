/** This engine's exports. */

export {
  denseAddGhost,
  denseAddLeaf,
  denseAdvance,
  denseHasRepeated,
  denseOpen,
  densePopulation,
  denseRemember,
  denseRow,
} from './dense'
