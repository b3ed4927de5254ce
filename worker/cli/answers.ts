/** What the commands that answer with JSON share: one pattern or several, shown as text, a table or the JSON itself. */

import { LIMITS } from '../library/limits.ts'
import { EdgelifeError } from '../life/index.ts'
import { type Answer, type Context, JSON_TYPE, jsonAnswer, type Operation, textOf } from '../operations/index.ts'
import { PlainArguments, type PlainFields } from '../operations/input/plain-arguments.ts'
import type { Invocation } from './command.ts'
import { EXIT, flagAtFault, isRefusal, reportError, wordError } from './errors.ts'
import { readArgument } from './input.ts'
import { deliver, endingOf, textAnswer } from './output.ts'
import { csvText, type Row, recordText, tableText } from './tables.ts'
import { ProgressBudget, tell } from './terminal.ts'

const PATTERN = 'A file, a name from the library, an apgcode, RLE, or - for standard input.'
export const ONE_PATTERN = { '[pattern]': PATTERN }
export const PATTERNS = { '[patterns...]': `${PATTERN} Several make one table.` }

export const REPORT_ENDINGS = ['json', 'csv', 'txt']

/** No budget. @param task What the progress line says. */
export const contextFor = (task: string): Context => ({ budget: new ProgressBudget(task), limits: LIMITS })

export function readInput<Input>(operation: Operation<Input>, fields: PlainFields): Input {
  const given = new PlainArguments(fields)
  given.requireKnown(Object.keys(operation.fields.shape))
  return operation.read(given, contextFor('reading'))
}

export const withPattern = async (fields: PlainFields, operand: string | undefined): Promise<PlainFields> =>
  operand === undefined ? fields : { ...fields, pattern: await readArgument(operand) }

export function tellWarnings(warnings: unknown, source?: string): void {
  if (!Array.isArray(warnings)) return
  for (const { detail } of warnings) tell(`edgelife: warning: ${source === undefined ? '' : `${source}: `}${detail}`)
}

function recordOf(answer: Answer, source?: string): Row {
  const { warnings, ...record } = JSON.parse(textOf(answer))
  tellWarnings(warnings, source)
  return record
}

export interface Presenter {
  /** The answer for people. Default: a line for each member. */
  text?(record: Row): string
  /** The answer in a table. Default: one row. */
  rows?(record: Row): readonly Row[]
  /** Whether `text` is CSV already, and so is what a .csv file gets. */
  readonly isCsv?: boolean
}

const rowsOf = (record: Row, { rows }: Presenter): readonly Row[] => rows?.(record) ?? [record]

export function present(answer: Answer, { json, output }: Invocation, presenter: Presenter = {}): Promise<void> {
  if (json) return deliver(answer, output)
  const record = recordOf(answer)
  const { text = recordText, isCsv } = presenter
  const isTable = endingOf(output) === 'csv' && !isCsv
  return deliver(textAnswer(isTable ? csvText(rowsOf(record, presenter)) : text(record)), output)
}

/** A fault in a flag would be the same for every file, except that `until` is measured against the file. */
const isAboutFlags = (error: unknown): boolean => ![undefined, 'until'].includes(flagAtFault(error))

/**
 * Answers for each operand, or for the flags alone if there is none. Of several, one that is refused does not stop the
 * others, and with `--json` its refusal keeps its place among the lines.
 */
export async function answerEach(
  invocation: Invocation,
  answerFor: (fields: PlainFields, operand: string | undefined) => Answer | Promise<Answer>,
  presenter: Presenter = {},
): Promise<number> {
  const { operands, fields, json, output } = invocation
  if (operands.length <= 1) {
    await present(await answerFor(await withPattern(fields, operands[0]), operands[0]), invocation, presenter)
    return EXIT.done
  }
  let status: number = EXIT.done
  const lines: Uint8Array[][] = []
  const tables: Row[][] = []
  try {
    for (const source of operands) {
      try {
        const answer = await answerFor(await withPattern(fields, source), source)
        if (json) lines.push(answer.chunks)
        else tables.push(rowsOf(recordOf(answer, source), presenter).map((row) => ({ source, ...row })))
      } catch (error) {
        if (!isRefusal(error) || isAboutFlags(error)) throw error
        reportError(error, error instanceof EdgelifeError ? source : undefined)
        const code = error instanceof EdgelifeError ? error.code : 'invalid-request'
        lines.push(jsonAnswer({ code, detail: wordError(error) }).chunks)
        status = EXIT.error
      }
    }
  } catch (error) {
    // The rows that were finished are shown, but never put in a file as if they were all.
    if (output === undefined) await deliverAll()
    throw error
  }
  await deliverAll()
  return status

  function deliverAll(): Promise<void> {
    if (json) return deliver({ mediaType: JSON_TYPE, chunks: lines.flat() }, output)
    return deliver(textAnswer((endingOf(output) === 'csv' ? csvText : tableText)(tables.flat())), output)
  }
}
