/** What a pattern is, or what becomes of it. */

export type * from './analysis.ts'
export { analyze } from './analyze.ts'
export { analyzeInDetail } from './details/details.ts'
