import type { Analysis } from '../analysis/index.ts'
import { Budget, type Universe } from '../life/index.ts'
import { analyzeOperation } from '../operations/index.ts'
import { contextOf, inputOf } from './arguments.ts'

export type { Analysis, CensusEntry } from '../analysis/index.ts'

/**
 * What a pattern is, or what becomes of it. When the budget runs out the answer is `undecided`. Some patterns can
 * never be decided, so without a budget it gives up after about ten seconds' work; pass a larger one to go on longer.
 *
 * @example analyze(readUniverse({ pattern: 'b2o$2o$bo!' })) // { kind: 'settles', lifespan: 1103n, ... }
 */
export function analyze(universe: Universe, budget: Budget = new Budget()): Analysis {
  return analyzeOperation.run(inputOf(universe, {}), contextOf(budget))
}
