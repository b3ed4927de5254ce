import type { Analysis, DetailedAnalysis, Details } from '../analysis/index.ts'
import type { Budget, Universe } from '../life/index.ts'
import { analyzeOperation } from '../operations/index.ts'
import { checkOptionsAndBudget, contextOf, inputOf, type OptionsAndBudget } from './arguments.ts'

export type { Analysis, CensusEntry, DetailedAnalysis, Details } from '../analysis/index.ts'

export interface AnalyzeOptions {
  /** Whether to add `details`: symmetry, heat, volatility, the range of rules, a gun's output and more. */
  readonly details?: boolean
}

/**
 * What a pattern is, or what becomes of it. When the budget runs out the answer is `undecided`. Some patterns can
 * never be decided, so without a budget it gives up after about ten seconds' work; pass a larger one to go on longer.
 *
 * @example analyze(readUniverse({ pattern: 'b2o$2o$bo!' })) // { kind: 'settles', lifespan: 1103n, ... }
 * @example analyze(readUniverse({ pattern: 'pulsar' }), { details: true }).details.heat // 42.67
 */
export function analyze(universe: Universe, budget?: Budget): Analysis
export function analyze(universe: Universe, options: { readonly details: true }, budget?: Budget): DetailedAnalysis
export function analyze(
  universe: Universe,
  options: AnalyzeOptions,
  budget?: Budget,
): Analysis & { readonly details?: Details }
export function analyze(universe: Universe, ...rest: OptionsAndBudget<AnalyzeOptions>): Analysis {
  const [options, budget] = checkOptionsAndBudget(analyzeOperation.options, ...rest)
  return analyzeOperation.run(inputOf(universe, options), contextOf(budget))
}
