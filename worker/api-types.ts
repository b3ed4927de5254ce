/** The API's JSON answers as types, for the site. Each comes from the schema that the OpenAPI document is made from. */

import type * as z from 'zod'
import type { Problem } from './http/answers/problem.ts'
import type { JobStatus } from './http/routes/jobs-status.ts'
import type { SearchStatus } from './http/routes/searches.ts'
import type * as analyze from './operations/analyze.ts'
import type * as census from './operations/census.ts'
import type * as check from './operations/check.ts'
import type { Evolution } from './operations/evolve.ts'
import type { Exercise } from './operations/exercises.ts'
import type { Frames } from './operations/frames/frames.ts'
import type { PatternList } from './operations/patterns.ts'
import type { RuleAndGrid } from './operations/schemas/universe.ts'

export type { ProblemCode } from './http/answers/problem.ts'
export type { Edges } from './life/index.ts'

export type AnalysisAnswer = z.infer<typeof analyze.AnalysisAnswer>
export type CensusAnswer = z.infer<typeof census.CensusAnswer>
export type EvolutionAnswer = z.infer<typeof Evolution>
export type ExerciseAnswer = z.infer<typeof Exercise>
export type FramesAnswer = z.infer<typeof Frames>
export type JobAnswer = z.infer<typeof JobStatus>
export type PatternListAnswer = z.infer<typeof PatternList>
export type ProblemAnswer = z.infer<typeof Problem>
export type RuleAndGridAnswer = z.infer<typeof RuleAndGrid>
export type SearchAnswer = z.infer<typeof SearchStatus>
export type VerdictAnswer = z.infer<typeof check.VerdictAnswer>
