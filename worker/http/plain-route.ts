import * as z from 'zod'
import { Budget, Pattern } from '../life/index.ts'
import { answerOf, JSON_TYPE, type Operation } from '../operations/index.ts'
import { charge } from './access/rate-limit.ts'
import { responseOf } from './answers/answer.ts'
import { limitsIn } from './bindings.ts'
import { cachedAnswer, inWorkSteps } from './caching/cached-answer.ts'
import { forbidsStoring, keyOf, notModified, tagged } from './caching/etag.ts'
import { FieldNames, queryFields } from './input/fields.ts'
import { type FieldAdvice, inputReader, readFields } from './input/read.ts'
import { describeRoute, type Route, type RouteNaming } from './route.ts'

/** Nothing has so long a name, so a longer one is still not found once it is cut. */
const MAX_PARAMETER_LENGTH = 256

/**
 * An operation by GET, with its fields in the query and the path. Its answer is the same for every caller.
 * @param fixed The fields whose values the route itself gives.
 */
export function queryRoute<Input>(
  operation: Operation<Input>,
  naming: RouteNaming,
  fixed: Readonly<Record<string, string>> = {},
): Route {
  const all = Object.entries(operation.fields.shape).filter(([name]) => !(name in fixed))
  const isInPath = ([name]: [string, unknown]): boolean => naming.path.includes(`{${name}}`)
  const inQuery = Object.fromEntries(all.filter((field) => !isInPath(field)))
  const names = new FieldNames(Object.keys(inQuery))
  return {
    ...describeRoute(operation, naming),
    fields: z.object(inQuery),
    parameters: z.object(Object.fromEntries(all.filter(isInPath))),
    input: 'query',
    isCached: true,
    async respond(c) {
      const fields = names.gather(queryFields(c.req.url))
      for (const [name, text] of Object.entries({ ...c.req.param(), ...fixed })) {
        fields.set(name, { name, value: text.slice(0, MAX_PARAMETER_LENGTH) })
      }
      const limits = limitsIn(c.env)
      const context = { budget: new Budget(limits.workBudget), limits }
      const input = readFields(c, operation, fields, context)
      const key = forbidsStoring(c) ? undefined : await keyOf([naming.path, input, limits])
      const unchanged = notModified(c, key)
      if (unchanged) return unchanged
      await charge(c)
      return tagged(responseOf(answerOf(operation, input, context)), key)
    },
  }
}

/** An operation by POST, with its fields in a JSON object or a form. Its answer is not cached. */
export function bodyRoute<Input>(operation: Operation<Input>, naming: RouteNaming, advice?: FieldAdvice): Route {
  const read = inputReader(operation, advice)
  return {
    ...describeRoute(operation, naming),
    input: 'body',
    async respond(c) {
      const { input, ...context } = await read(c)
      return responseOf(answerOf(operation, input, context))
    },
  }
}

/** A costly operation without a pattern, by GET or POST. Its input is plain data, and its answer is cached. */
export function fieldsRoute<Input>(operation: Operation<Input>, naming: RouteNaming, advice?: FieldAdvice): Route {
  const read = inputReader(operation, advice)
  return {
    ...describeRoute(operation, naming),
    input: 'fields',
    isCached: true,
    async respond(c) {
      const { input, budget, limits } = await read(c)
      return cachedAnswer(c, {
        pattern: Pattern.EMPTY,
        facts: [naming.path, input],
        limits,
        spent: inWorkSteps(budget.spent, budget),
        mediaType: JSON_TYPE,
        compute: (budget) => responseOf(answerOf(operation, input, { budget, limits })),
      })
    },
  }
}
