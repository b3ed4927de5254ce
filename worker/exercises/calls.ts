/**
 * What each exercise asks of a function, apart from the right cells: where its answer goes, and in what shape.
 * The command line and the site's editor both judge a call by this. It imports only types, so a page can afford it.
 */

import type { Board } from './board.ts'

/** A harness sends an array as an array, a number as a number, and any other value as words for it. */
export interface Call {
  /** The board that was passed, as the call left it. */
  readonly board?: unknown
  /** Null or left out if nothing was returned. */
  readonly returned?: unknown
}

export type Breach = 'not-a-board' | 'returned-board' | 'changed-input'

export interface CallResult {
  /** The function's answer, if it gave a board. One with a fault may still have given one. */
  readonly actual?: Board
  readonly fault?: { readonly status: Breach; readonly detail: string }
}

interface Question {
  readonly board: unknown
  readonly expected: unknown
}

export const areSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b)

const wordsFor = (value: unknown): string => (Array.isArray(value) ? 'an array' : String(value))

/** Why a value is no board, if it is none. */
function flawOf(value: unknown): string | undefined {
  if (!Array.isArray(value)) return `The answer is ${wordsFor(value)}, not an array of rows.`
  for (const [y, row] of value.entries()) {
    if (!Array.isArray(row)) return `Row ${y} of the answer is ${wordsFor(row)}, not an array of cells.`
    if (row.length !== value[0].length) {
      return `The rows of the answer differ in length: ${value[0].length} for row 0, and ${row.length} for row ${y}.`
    }
    const x = row.findIndex((cell) => typeof cell !== 'number')
    if (x >= 0) return `Row ${y}, column ${x} of the answer is ${wordsFor(row[x])}, not 0 or 1.`
  }
  return undefined
}

function answerOf(value: unknown): CallResult {
  const detail = flawOf(value)
  return detail ? { fault: { status: 'not-a-board', detail } } : { actual: value as Board }
}

/** LeetCode looks only at the argument, so a function that changes it rightly may return anything. */
function judgeInPlace({ board, returned }: Call, { expected }: Question): CallResult {
  if (areSame(board, expected) || areSame(board, returned) || flawOf(returned)) return answerOf(board)
  const which = areSame(returned, expected) ? 'The right board' : 'A new board'
  const detail = `${which} was returned, but the one that was given has to be changed in place. Copy the cells into it.`
  return { actual: returned as Board, fault: { status: 'returned-board', detail } }
}

function judgeReturned({ board, returned }: Call, given: Question): CallResult {
  if (returned === undefined || returned === null) {
    return { fault: { status: 'not-a-board', detail: 'Nothing was returned. Return the new board.' } }
  }
  if (areSame(board, given.board)) return answerOf(returned)
  const detail =
    'The cells that were given were changed, but they have to be left alone. ' +
    'Work on a copy, and copy each row too: a copy of the outer array still shares its rows.'
  return { fault: { status: 'changed-input', detail }, ...answerOf(returned) }
}

export const judgeCall = (call: Call, given: Question, isInPlace: boolean): CallResult =>
  (isInPlace ? judgeInPlace : judgeReturned)(call, given)
