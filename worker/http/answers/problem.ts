/** Errors as RFC 9457 problem documents. */

import * as z from 'zod'
import { EdgelifeError, type Remedy } from '../../life/index.ts'
import { TryLaterError } from '../../memory/try-later.ts'
import { Refusal, refusalOf } from '../../operations/refusal.ts'
import type { IntegerStyle } from '../../operations/schemas/integer.ts'
import { logEvent, logFault } from '../log.ts'
import type { RouteContext } from '../route.ts'

export const PROBLEM_TYPE = 'application/problem+json'

export const PROBLEMS = {
  'invalid-request': { status: 400, title: 'Invalid request' },
  'invalid-pattern': { status: 400, title: 'Invalid pattern' },
  'invalid-rule': { status: 400, title: 'Invalid rule' },
  unauthorized: { status: 401, title: 'Unauthorized' },
  'unknown-pattern': { status: 404, title: 'Unknown pattern' },
  'not-found': { status: 404, title: 'Not found' },
  'method-not-allowed': { status: 405, title: 'Method not allowed' },
  'job-unfinished': { status: 409, title: 'Job unfinished' },
  'too-large': { status: 413, title: 'Too large' },
  'unsupported-rule': { status: 422, title: 'Unsupported rule' },
  'output-too-large': { status: 422, title: 'Output too large' },
  'budget-exceeded': { status: 422, title: 'Work budget exceeded' },
  'memory-exceeded': { status: 422, title: 'Memory exceeded' },
  'rate-limited': { status: 429, title: 'Rate limited' },
  'internal-error': { status: 500, title: 'Internal error' },
  busy: { status: 503, title: 'Busy' },
} as const

export type ProblemCode = keyof typeof PROBLEMS

const isProblemCode = (code: string): code is ProblemCode => Object.hasOwn(PROBLEMS, code)

export const Problem = z
  .object({
    type: z.string().meta({ format: 'uri', description: "The manual's entry for this code." }),
    title: z.string(),
    status: z.int(),
    ...Refusal.shape,
    code: z.string().describe(`Stable. The list may grow: ${Object.keys(PROBLEMS).join(', ')}.`),
  })
  .meta({ id: 'Problem', description: 'An error, as RFC 9457 defines it.' })

type Problem = z.infer<typeof Problem>

function problemOf(c: RouteContext, code: ProblemCode, detail: string, extras?: Partial<Problem>): Problem {
  const { status, title } = PROBLEMS[code]
  const type = `${new URL(c.req.url).origin}/manual/errors/#${code}`
  const problem = { type, title, status, code, detail }
  // The first spread sets the members' order, and the last their values.
  return { ...problem, ...extras, ...problem }
}

export function problemAnswer(c: RouteContext, code: ProblemCode, detail: string, extras?: Partial<Problem>): Response {
  const problem = problemOf(c, code, detail, extras)
  const { status } = problem
  logEvent(c, 'problem', { status, code })
  const headers = { 'Content-Type': PROBLEM_TYPE, 'Cache-Control': 'no-store' }
  return new Response(`${JSON.stringify(problem)}\n`, { status, headers })
}

const ADVICE: Record<Remedy, string> = {
  'send-unchanged': 'With curl, use --data-binary, not -d.',
  'give-cells': 'A pattern file may also be sent as the body.',
  'run-in-parts': 'Or ask for a partial answer (partial=true) and go on from there.',
  'figures-only': 'Or set format=none for the figures alone.',
}

const detailOf = ({ message, remedy }: EdgelifeError): string => (remedy ? `${message} ${ADVICE[remedy]}` : message)

/** A refusal that stands within an answer, as it would have been answered on its own. */
export function describeRefusal(c: RouteContext, error: EdgelifeError, style: IntegerStyle): Problem {
  if (!isProblemCode(error.code)) throw error
  return problemOf(c, error.code, detailOf(error), refusalOf(error, style))
}

export function errorAnswer(error: Error, c: RouteContext): Response {
  if (error instanceof EdgelifeError && isProblemCode(error.code)) {
    const answer = problemAnswer(c, error.code, detailOf(error), refusalOf(error, c.get('integers') ?? 'auto'))
    if (error instanceof TryLaterError) answer.headers.set('Retry-After', String(error.seconds))
    return answer
  }
  logFault(c, 'app', error)
  return problemAnswer(c, 'internal-error', "The fault is the server's, not the request's. Its log has the cause.")
}
