/**
 * Log entries are flat objects, whose members Workers Logs can search. They name the route and never the URL, a
 * header or a problem's detail, since those hold patterns, job ids and tokens.
 */

import { routePath } from 'hono/route'
import type { RouteContext } from './route.ts'

/** A runtime's own message can quote its input. */
const MAX_MESSAGE_LENGTH = 120

const entry = (c: RouteContext, event: string): object => ({ event, method: c.req.method, route: routePath(c) })

/** Only under the Workers runtime: where the app is mounted in another program, the output is that program's. */
export function logEvent(c: RouteContext, event: string, facts: Readonly<Record<string, string | number>>): void {
  if (c.req.raw.cf) console.info({ ...entry(c, event), ...facts })
}

/** `part` is what failed. */
export function logFault(c: RouteContext, part: 'app' | 'cache' | 'rate-limiter', fault: unknown): undefined {
  const { name, message, stack = '' } = fault instanceof Error ? fault : new Error('Something other than an Error')
  const frames = stack.slice(stack.indexOf(message) + message.length).trim()
  console.error({ ...entry(c, 'fault'), part, error: `${name}: ${message.slice(0, MAX_MESSAGE_LENGTH)}`, frames })
}
