/** This engine's exports. */

export { denseAdvance, denseCountActive, denseGenerationWork, denseIsAtLandmark } from './dense'
export { denseAddLeaf, denseOpen, denseSetLandmark, TRANSFER_BYTES } from './layout'
export { denseMeasure, densePopulation } from './measure'
export { denseReadBytes, denseReadLeaves, denseTransfer, denseWriteBytes } from './transfer'
