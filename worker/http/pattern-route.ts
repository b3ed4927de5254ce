import type { Budget, Universe } from '../life/index.ts'
import { answerOf, JSON_TYPE, type Operation, type PatternInput } from '../operations/index.ts'
import { responseOf } from './answers/answer.ts'
import { cachedAnswer } from './caching/cached-answer.ts'
import { workOfHashing } from './caching/etag.ts'
import { type FieldAdvice, inputReader } from './input/read.ts'
import { describeRoute, type Route, type RouteNaming } from './route.ts'

/** The work before computing is charged in steps of this part of the budget. */
const WORK_STEP = 1 / 256

/**
 * What is left of the budget decides where a run stops, so it is part of the ETag. Rounding lets one input have one
 * ETag however it is spelt, and hashing is charged even where it is skipped, so that `no-store` changes no answer.
 */
function workBeforeComputing({ spent, limit }: Budget, { pattern }: Universe): number {
  const step = Math.ceil(limit * WORK_STEP)
  return Math.ceil((spent + workOfHashing(pattern)) / step) * step
}

/** An operation that takes a pattern, by GET or POST: in the query, as JSON, as a file or in a form. */
export function patternRoute<Options>(
  operation: Operation<PatternInput<Options>>,
  naming: RouteNaming,
  advice?: FieldAdvice,
): Route {
  const read = inputReader(operation, advice)
  return {
    ...describeRoute(operation, naming),
    input: 'pattern',
    isCached: true,
    async respond(c) {
      const { input, budget, limits } = await read(c)
      // Whatever is added to the input joins the facts by itself.
      const { universe, ...rest } = input
      const { pattern, rule, ...setting } = universe
      return cachedAnswer(c, {
        pattern,
        facts: [naming.path, rule.name, setting, rest],
        limits,
        spent: workBeforeComputing(budget, universe),
        mediaType: typeof operation.answer === 'string' ? operation.answer : JSON_TYPE,
        compute: (budget) => responseOf(answerOf(operation, input, { budget, limits })),
      })
    },
  }
}
