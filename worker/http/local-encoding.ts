import type { Hono } from 'hono'
import { isLoopback } from './access/client.ts'
import type { Bindings } from './bindings.ts'
import type { AppEnv } from './route.ts'

type Fetch = Hono<AppEnv>['fetch']

/**
 * Leaves the answers to a caller on the same machine uncompressed. The local runtime would gzip them on the Worker's
 * own thread, and for boards that takes longer than working them out.
 */
export const uncompressedOnLoopback =
  (fetch: Fetch): Fetch =>
  async (request, bindings, context) => {
    const answer = await fetch(request, bindings, context)
    if (bindings && isLoopback(request, bindings as Bindings)) answer.headers.set('Content-Encoding', 'identity')
    return answer
  }
