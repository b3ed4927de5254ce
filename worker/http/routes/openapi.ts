import * as z from 'zod'
import { type Answer, jsonAnswer, type Operation } from '../../operations/index.ts'
import { openApiDocument } from '../openapi-document.ts'
import { queryRoute } from '../plain-route.ts'
import type { Route } from '../route.ts'

/** The route that describes the given ones, and itself. */
export function openApiRoute(others: readonly Route[]): { route: Route; describeApi(): Answer } {
  let document: Answer | undefined
  const describeApi = (): Answer => {
    document ??= jsonAnswer(openApiDocument([...others, route]))
    return document
  }
  const operation: Operation<undefined, Answer> = {
    name: 'getOpenApi',
    summary: 'This description of the API, as OpenAPI 3.1',
    fields: z.object({}),
    answer: z.looseObject({ openapi: z.string() }),
    read: () => undefined,
    run: describeApi,
    // A response takes its list of chunks over.
    write: ({ mediaType, chunks }) => ({ mediaType, chunks: [...chunks] }),
  }
  const route = queryRoute(operation, { path: '/openapi.json' })
  return { route, describeApi }
}
