/** Costly answers in the Cache API, where there is one. A cache that fails only costs the work. */

import { copyOf } from '../answers/answer.ts'
import { logFault } from '../log.ts'
import { API_ROOT, type RouteContext } from '../route.ts'

/** A key never gets another answer, so this only says when to make room. */
const KEPT = `public, max-age=${7 * 86_400}`

/** Other runtimes have no `caches`, or one without `default`. */
const defaultCache = (): Cache | undefined => (typeof caches === 'undefined' ? undefined : caches.default)

export const hasCache = (): boolean => defaultCache() !== undefined

/** The cache takes only GET requests as keys. No route has this path. */
const urlOf = (c: RouteContext, key: string): string => new URL(`${API_ROOT}/cached/${key}`, c.req.url).href

/** Its body passes through the runtime, and so takes none of the isolate's memory. */
export async function lookUp(c: RouteContext, key: string): Promise<Response | undefined> {
  const found = await defaultCache()
    ?.match(urlOf(c, key))
    .catch((error: unknown) => logFault(c, 'cache', error))
  if (!found?.ok) return undefined
  // The rest would give the entry an age, and make it stale in a browser.
  const headers = { 'Content-Type': found.headers.get('Content-Type') ?? '', 'Cache-Status': 'edgelife; hit' }
  return new Response(found.body, { headers })
}

function contextOf(c: RouteContext): RouteContext['executionCtx'] | undefined {
  try {
    return c.executionCtx
  } catch {
    // Hono has no way to ask whether there is one.
    return undefined
  }
}

/** The local runtime's cache shares the Worker's thread, so writing to it at once would hold the answer back by 3 ms. */
const afterAnswering = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 1))

/** Stores a copy of an answer that is still unread, if there is memory for one. Waits only if nothing else can. */
export async function store(c: RouteContext, key: string, answer: Response): Promise<void> {
  const cache = defaultCache()
  const copy = cache && copyOf(answer)
  if (!copy) return
  copy.response.headers.set('Cache-Control', KEPT)
  const context = contextOf(c)
  const put = (): Promise<void> => cache.put(urlOf(c, key), copy.response)
  const storing = (context ? afterAnswering().then(put) : put())
    .catch((error: unknown) => logFault(c, 'cache', error))
    .finally(copy.drop)
  answer.headers.set('Cache-Status', 'edgelife; fwd=miss; stored')
  if (context) context.waitUntil(storing)
  else await storing
}
