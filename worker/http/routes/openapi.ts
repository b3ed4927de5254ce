import * as z from 'zod'
import { jsonAnswer } from '../answers/answer.ts'
import { openApiDocument } from '../openapi-document.ts'
import { plainRoute } from '../plain-route.ts'
import type { Route } from '../route.ts'

/** The route that describes the given ones, and itself. */
export function openApiRoute(others: readonly Route[]): Route {
  // Made on first use, to keep it out of the Worker's start-up.
  let document: object | undefined
  const route: Route = plainRoute({
    path: '/openapi.json',
    name: 'getOpenApi',
    summary: 'This description of the API, as OpenAPI 3.1',
    options: z.object({}),
    answer: z.looseObject({ openapi: z.string() }),
    handle() {
      document ??= openApiDocument([...others, route])
      return jsonAnswer(document)
    },
  })
  return route
}
