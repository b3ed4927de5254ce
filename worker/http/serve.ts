/** What surrounds every route: the rate limit before it, and the count of its answer's bytes after it. */

import { charge } from './access/rate-limit.ts'
import { admit, discard } from './answers/answer.ts'
import type { Route, RouteContext } from './route.ts'

export async function serve(route: Route, c: RouteContext): Promise<Response> {
  if (!route.isCached) await charge(c)
  try {
    const answer = await route.respond(c)
    if (c.req.method !== 'HEAD') return admit(answer)
    // Hono leaves the body off without ending it.
    discard(answer)
    await answer.body?.cancel()
    return new Response(null, answer)
  } catch (error) {
    await charge(c)
    throw error
  }
}
