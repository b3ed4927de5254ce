import { type Budget, fileOf, type Universe } from '../life/index.ts'
import { answerOf, JSON_TYPE, type Operation, type PatternInput } from '../operations/index.ts'
import { responseOf } from './answers/answer.ts'
import { cachedAnswer, inWorkSteps } from './caching/cached-answer.ts'
import { workOfHashing } from './caching/etag.ts'
import { type FieldAdvice, inputReader } from './input/read.ts'
import { describeRoute, type Route, type RouteNaming } from './route.ts'

/** Hashing is charged even where it is skipped, so that `no-store` changes no answer. */
const workBeforeComputing = (budget: Budget, { pattern }: Universe): number =>
  inWorkSteps(budget.spent + workOfHashing(pattern), budget)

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
        facts: [naming.path, rule.name, fileOf(rule), setting, rest],
        limits,
        spent: workBeforeComputing(budget, universe),
        mediaType: typeof operation.answer === 'string' ? operation.answer : JSON_TYPE,
        compute: (budget) => responseOf(answerOf(operation, input, { budget, limits })),
      })
    },
  }
}
