/** Errors in the command line's words, and its exit statuses. */

import { getSystemErrorMap } from 'node:util'
import { EdgelifeError, InvalidRequestError, type Remedy } from '../life/index.ts'
import { flagOf } from './flag-names.ts'
import { tell } from './terminal.ts'

/** As `diff` and `grep` have them. The last two are the shell's for SIGINT and SIGPIPE. */
export const EXIT = { done: 0, wrongAnswer: 1, error: 2, interrupted: 130, closedPipe: 141 } as const

/** A refusal that only the command line makes. Its message is shown as it stands. */
export class CommandError extends Error {}

/** Ends the command after Ctrl-C. The user has been told what was kept. */
export class Interrupted extends Error {}

export const isRefusal = (error: unknown): error is CommandError | EdgelifeError =>
  error instanceof CommandError || error instanceof EdgelifeError

/** Such as "permission denied". */
export function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException
  return getSystemErrorMap().get(errno)?.[1] ?? message
}

const ADVICE: Partial<Record<Remedy, string>> = {
  'give-cells': 'A pattern is a file, a name, or - for standard input; the others are flags.',
  'figures-only': 'Or add --format none for the figures alone.',
}

/** The field whose value an error opens with, if it is one that a flag gives. */
export function flagAtFault(error: unknown): string | undefined {
  if (!(error instanceof InvalidRequestError)) return undefined
  const { field = '', message } = error
  return field !== 'pattern' && /^\w+$/.test(field) && message.startsWith(`${field} is `) ? field : undefined
}

export function wordError(error: unknown): string {
  if (error instanceof CommandError) return error.message
  if (!(error instanceof EdgelifeError)) {
    if (error instanceof Error && 'errno' in error) return `The system refused: ${reasonOf(error)}.`
    return `A fault of Edgelife's own, not of the input: ${error}`
  }
  const { message, remedy } = error
  const field = flagAtFault(error)
  const advice = remedy && ADVICE[remedy]
  return `${field ? flagOf(field) + message.slice(field.length) : message}${advice ? ` ${advice}` : ''}`
}

/** @param source The file that it is about, where there are several. */
export const reportError = (error: unknown, source?: string): void =>
  tell(`edgelife: ${source === undefined ? '' : `${source}: `}${wordError(error)}`)
