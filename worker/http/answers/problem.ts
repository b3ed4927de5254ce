/** Errors as RFC 9457 problem documents. */

import * as z from 'zod'
import {
  EdgelifeError,
  ExhaustedError,
  InvalidPatternError,
  InvalidRequestError,
  OutputTooLargeError,
  type Remedy,
  TooLargeError,
  UnknownPatternError,
} from '../../life/index.ts'
import { TryLaterError } from '../../memory/try-later.ts'
import { Bounds, writeBounds } from '../../operations/schemas/fields.ts'
import { Integer, type IntegerStyle, writeInteger } from '../../operations/schemas/integer.ts'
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
    // A string and no enum, so that a generated client accepts codes that are added later.
    code: z.string().describe(`Stable. The list may grow: ${Object.keys(PROBLEMS).join(', ')}.`),
    detail: z.string().describe('The offending value, and what to do.'),
    field: z.string().optional().describe('invalid-request: the field at fault, where it is a single one.'),
    line: z.int().optional().describe('invalid-pattern: the line at fault, from 1.'),
    column: z.int().optional().describe('invalid-pattern: the column at fault, from 1.'),
    suggestions: z.array(z.string()).optional().describe('unknown-pattern: names that are near, the nearest first.'),
    limit: Integer.optional().describe('too-large: the limit that was passed, in the unit that `detail` gives.'),
    population: Integer.optional().describe('output-too-large: how many cells are alive.'),
    bounds: Bounds.nullable().optional().describe('output-too-large: where they lie.'),
    formats: z.array(z.string()).optional().describe('output-too-large: the formats that would fit.'),
    generation: Integer.optional().describe(
      'budget-exceeded, memory-exceeded, job-unfinished: the generation reached, if it ran.',
    ),
  })
  .meta({ id: 'Problem', description: 'An error, as RFC 9457 defines it.' })

type Problem = z.infer<typeof Problem>

function extrasOf(error: EdgelifeError, style: IntegerStyle): Partial<Problem> {
  if (error instanceof InvalidRequestError) return { field: error.field }
  if (error instanceof InvalidPatternError) return { line: error.line, column: error.column }
  if (error instanceof UnknownPatternError) return { suggestions: [...error.suggestions] }
  if (error instanceof TooLargeError) return { limit: writeInteger(error.limit, style) }
  if (error instanceof OutputTooLargeError) {
    const population = writeInteger(error.population, style)
    return { population, bounds: writeBounds(error.bounds, style), formats: [...error.formats] }
  }
  if (error instanceof ExhaustedError && error.generation !== undefined) {
    return { generation: writeInteger(error.generation, style) }
  }
  return {}
}

export function problemAnswer(c: RouteContext, code: ProblemCode, detail: string, extras?: Partial<Problem>): Response {
  const { status, title } = PROBLEMS[code]
  const type = `${new URL(c.req.url).origin}/manual/errors/#${code}`
  const problem: Problem = { type, title, status, code, detail, ...extras }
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

export function errorAnswer(error: Error, c: RouteContext): Response {
  if (error instanceof EdgelifeError && isProblemCode(error.code)) {
    const answer = problemAnswer(c, error.code, detailOf(error), extrasOf(error, c.get('integers') ?? 'auto'))
    if (error instanceof TryLaterError) answer.headers.set('Retry-After', String(error.seconds))
    return answer
  }
  logFault(c, 'app', error)
  return problemAnswer(c, 'internal-error', "The fault is the server's, not the request's. Its log has the cause.")
}
