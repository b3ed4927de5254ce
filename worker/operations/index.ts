/** Every capability, for front ends to adapt. */

export { analyzeOperation } from './analyze.ts'
export * from './answer.ts'
export { batchOperation } from './batch.ts'
export { call } from './call.ts'
export { censusOperation } from './census.ts'
export { checkOperation } from './check.ts'
export { EVOLVE_TO_FILE, evolveOperation } from './evolve.ts'
export { exercisesOperation } from './exercises.ts'
export { framesOperation } from './frames/frames.ts'
export * from './operation.ts'
export type { PatternInput, PatternOperation } from './pattern-operation.ts'
export { getPatternOperation, listPatternsOperation } from './patterns.ts'
export {
  chartSvgOperation,
  renderGifOperation,
  renderPngOperation,
  renderSvgOperation,
  stripPngOperation,
  stripSvgOperation,
} from './render.ts'
export { writeColours } from './schemas/universe.ts'
