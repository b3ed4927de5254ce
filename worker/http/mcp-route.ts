/** `/mcp`: who may call, and the rate limit, the budget and the memory account that it shares with the API. */

import { Budget, EdgelifeError, quote, TooLargeError } from '../life/index.ts'
import { answerMessage } from '../mcp/server.ts'
import { discountWork, Lease } from '../memory/in-flight.ts'
import { TryLaterError } from '../memory/try-later.ts'
import { charge } from './access/rate-limit.ts'
import { limitsIn } from './bindings.ts'
import { readBody } from './input/body.ts'
import { logFault } from './log.ts'
import type { RouteContext } from './route.ts'

/** A message is parsed whole, unlike the API's bodies. This is still more than a model writes in one call. */
export const MAX_MESSAGE_BYTES = 256 * 1024

/** Parsed JSON at its worst, which is a list of empty lists or objects. */
const MEMORY_PER_BYTE = 24
const WORK_PER_BYTE = 20

const PREFLIGHT_SECONDS = 86_400

/** JSON-RPC's own, and the first of those that it leaves to servers. */
const [PARSE_ERROR, INVALID_REQUEST, SERVER_ERROR] = [-32_700, -32_600, -32_000]

const LOOPBACK_ORIGIN = /^https?:\/\/(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::\d+)?$/

/**
 * A page may call if it is the site's own, or runs on the caller's machine, as the protocol's inspector does. A server
 * on loopback has no other name, so there a page with one has had that name pointed at it.
 */
const mayCall = (c: RouteContext, origin: string): boolean =>
  LOOPBACK_ORIGIN.test(origin) ||
  (origin === new URL(c.req.url).origin && String(c.env?.LISTENS_ON_LOOPBACK) !== 'true')

const refusal = (status: number, code: number, message: string, headers: Record<string, string> = {}): Response =>
  Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status, headers })

function refusalFor(error: EdgelifeError): Response {
  if (!(error instanceof TryLaterError)) {
    return refusal(error instanceof TooLargeError ? 413 : 400, INVALID_REQUEST, error.message)
  }
  return refusal(error.code === 'busy' ? 503 : 429, SERVER_ERROR, error.message, { 'Retry-After': `${error.seconds}` })
}

function parse(body: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(body))
  } catch {
    return undefined
  }
}

async function answerPost(c: RouteContext): Promise<Response> {
  const limits = limitsIn(c.env)
  const budget = new Budget(limits.workBudget)
  const lease = new Lease()
  try {
    await charge(c)
    const body = await readBody(c.req.raw, Math.min(MAX_MESSAGE_BYTES, limits.maxBodyBytes))
    lease.hold(body.length * MEMORY_PER_BYTE)
    budget.record(body.length * WORK_PER_BYTE)
    const message = parse(body)
    if (message === undefined) return refusal(400, PARSE_ERROR, 'The body is not JSON. Send one JSON-RPC message.')
    if (Array.isArray(message)) {
      return refusal(400, INVALID_REQUEST, 'The body is a list. Send one message; the tool batch takes many requests.')
    }
    return await answerMessage(c.req.raw, message, { budget, limits, onFault: (fault) => logFault(c, 'app', fault) })
  } catch (error) {
    if (error instanceof EdgelifeError) return refusalFor(error)
    throw error
  } finally {
    lease.end()
    discountWork(budget.spent)
  }
}

function answerOther({ req }: RouteContext): Response {
  if (req.method !== 'OPTIONS') {
    const advice = 'This is an MCP server, which takes POST. /manual/agents/ says how to connect.'
    return refusal(405, SERVER_ERROR, advice, { Allow: 'POST, OPTIONS' })
  }
  const headers = {
    'Access-Control-Allow-Methods': 'POST',
    'Access-Control-Allow-Headers': req.header('Access-Control-Request-Headers') ?? '',
    'Access-Control-Max-Age': String(PREFLIGHT_SECONDS),
  }
  return new Response(null, { status: 204, headers })
}

export async function serveMcp(c: RouteContext): Promise<Response> {
  const origin = c.req.header('Origin')
  if (origin !== undefined && !mayCall(c, origin)) {
    return refusal(403, SERVER_ERROR, `A page of ${quote(origin)} may not call /mcp. Pages can use /v1, open to all.`)
  }
  const answer = c.req.method === 'POST' ? await answerPost(c) : answerOther(c)
  answer.headers.set('Cache-Control', 'no-store')
  answer.headers.set('X-Content-Type-Options', 'nosniff')
  if (origin !== undefined) answer.headers.set('Access-Control-Allow-Origin', origin)
  return answer
}
