import type * as z from 'zod'
import { charge } from './access/rate-limit.ts'
import { type Limits, limitsIn } from './bindings.ts'
import { forbidsStoring, keyOf, notModified, tagged } from './caching/etag.ts'
import { FieldNames, queryFields, validate } from './input/fields.ts'
import type { RouteDescription } from './route.ts'
import type { CachedRoute } from './serve.ts'

interface PlainRoute<Options extends z.ZodObject> extends RouteDescription {
  readonly options: Options
  /** Describes the parameters in the path. `handle` gets them as text. */
  readonly parameters?: z.ZodObject
  /** It must depend on nothing but its input, from which the ETag is made. */
  handle(input: { options: z.output<Options>; parameters: Record<string, string>; limits: Limits }): Response
}

/** A GET route that takes no pattern, with its fields in the query. Its answer is the same for every caller. */
export function plainRoute<Options extends z.ZodObject>(route: PlainRoute<Options>): CachedRoute {
  const { options, handle, ...description } = route
  const names = new FieldNames(Object.keys(options.shape))
  return {
    ...description,
    fields: options,
    input: 'query',
    isCached: true,
    async respond(c) {
      const input = {
        options: validate(options, names.gather(queryFields(c.req.url))),
        parameters: c.req.param(),
        limits: limitsIn(c.env),
      }
      const key = forbidsStoring(c) ? undefined : await keyOf([route.path, input])
      const unchanged = notModified(c, key)
      if (unchanged) return unchanged
      await charge(c)
      return tagged(handle(input), key)
    },
  }
}
