/** Calls to the API, which wait and try again when it asks them to. */

import type { FramesAnswer, RuleAndGridAnswer } from '../../../worker/api-types.ts'

/** A pattern with its rule and grid, in the API's own fields. */
export interface Source {
  readonly pattern?: string
  readonly board?: string | readonly (readonly (number | boolean)[])[]
  readonly points?: string | readonly (readonly (number | string)[])[]
  readonly rule?: string
  readonly ruleFile?: string
  readonly history?: boolean | string
  readonly edges?: string
  readonly width?: number | string
  readonly height?: number | string
  readonly grid?: string
}

export const SOURCE_FIELDS = [
  'pattern',
  'board',
  'points',
  'rule',
  'ruleFile',
  'history',
  'edges',
  'width',
  'height',
  'grid',
] as const

type WorldAnswer = Omit<RuleAndGridAnswer, 'width' | 'height'> & Pick<FramesAnswer, 'colours'>

/** The rule and grid, as answers give them. A strip's infinite side is 0. */
export type World = Readonly<WorldAnswer & { width?: number; height?: number; ruleFile?: string }>

/** Those of a grid as Golly spells it, after a colon. Both are 0 if there is none. */
export function sidesIn(text: string): { width: number; height: number } {
  const [, width = 0, height = width] = /:[A-Z](\d+)[^,]*(?:,(\d+))?/.exec(text) ?? []
  return { width: Number(width), height: Number(height) }
}

export const worldOf = ({ rule, edges, grid, states, colours }: WorldAnswer, ruleFile?: string): World => ({
  rule,
  edges,
  ...(grid && { ...sidesIn(`:${grid}`), grid }),
  ...(states && { states }),
  ...(colours && { colours }),
  ...(ruleFile && { ruleFile }),
})

/** `message` is the API's own `detail`, and `code` its stable name for the error. */
export class ApiError extends Error {
  readonly code: string
  /** The HTTP status, if a server answered. */
  readonly status: number | undefined

  constructor(message: string, code: string, status?: number) {
    super(message)
    this.code = code
    this.status = status
  }
}

export const unreachable = (): ApiError =>
  new ApiError('The server could not be reached. Check your connection and try again.', 'unreachable')

export const asksToWait = ({ status }: ApiError): boolean => status === 429 || status === 503

/** Longer requests go by POST. Shorter ones go by GET, which caches can answer. */
const MAX_QUERY_LENGTH = 2000
const MAX_RETRIES = 5
const DEFAULT_RETRY_SECONDS = 2

/** When each origin will take requests again. The limit is on the address, so all players on a page share it. */
const opensAt = new Map<string, number>()

/** The milliseconds until an origin will take requests again. */
export const waitFor = (origin: string): number => Math.max(0, (opensAt.get(origin) ?? 0) - Date.now())

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms))

export function queryOf(fields: object): string {
  const query = new URLSearchParams()
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined) query.set(name, typeof value === 'object' ? JSON.stringify(value) : String(value))
  }
  return String(query)
}

export const jsonOf = (fields: object): string =>
  JSON.stringify(fields, (_, value) => (typeof value === 'bigint' ? String(value) : value))

/** @throws ApiError for all but a successful answer, unless the call was aborted. */
export async function sendOnce(origin: string, path: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(`${origin}/v1/${path}`, init).catch(() => {
    init.signal?.throwIfAborted()
    throw unreachable()
  })
  if (response.ok) return response
  const { status, headers } = response
  const { detail = `The server answered ${status}.`, code = 'unknown' } = await response.json().catch(() => ({}))
  const error = new ApiError(detail, code, status)
  const seconds = Number(headers.get('Retry-After')) || DEFAULT_RETRY_SECONDS
  if (asksToWait(error)) opensAt.set(origin, Date.now() + 1000 * seconds)
  throw error
}

/** As `sendOnce`, but it waits and tries again when the server asks it to. */
export async function send(origin: string, path: string, init: RequestInit = {}): Promise<Response> {
  for (let retries = 0; ; retries++) {
    if (waitFor(origin)) await sleep(waitFor(origin))
    try {
      return await sendOnce(origin, path, init)
    } catch (error) {
      if (!(error instanceof ApiError && asksToWait(error)) || retries === MAX_RETRIES) throw error
    }
  }
}

export function encode(route: string, fields: object, signal?: AbortSignal): [path: string, init: RequestInit] {
  const query = queryOf(fields)
  if (query.length <= MAX_QUERY_LENGTH) return [`${route}?${query}`, { signal }]
  // An attribute's `board` or `points` is JSON already, and the API would refuse it as a string.
  const members = Object.entries(fields).flatMap(([name, value]) => {
    if (typeof value === 'string' && (name === 'board' || name === 'points')) return `"${name}":${value}`
    return jsonOf({ [name]: value }).slice(1, -1) || []
  })
  // With no Content-Type of ours, a call from another origin needs no preflight.
  return [route, { method: 'POST', body: `{${members.join(',')}}`, signal }]
}

export const request = (origin: string, route: string, fields: object, signal?: AbortSignal): Promise<Response> =>
  send(origin, ...encode(route, fields, signal))

export const call = async <Answer>(...given: Parameters<typeof request>): Promise<Answer> =>
  (await request(...given)).json()
