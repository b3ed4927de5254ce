/** What each exercise asks of a function, apart from the right cells: where its answer goes, and in what shape. */

import type { Board } from '../../exercises/board.ts'
import type { ExerciseCase, ExerciseName } from '../../exercises/cases.ts'
import type { Outcome } from './outcome.ts'

/** A harness sends an array as an array, a number as a number, and any other value as words for it. */
export interface Call {
  /** The argument, after the call. */
  readonly board?: unknown
  /** Null or left out if nothing was returned. */
  readonly returned?: unknown
}

type Result = Omit<Outcome, 'printed'>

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

function answerOf(value: unknown): Result {
  const detail = flawOf(value)
  return detail ? { fault: { status: 'not-a-board', detail } } : { actual: value as Board }
}

/** LeetCode looks only at the argument, so a function that changes it rightly may return anything. */
function outcomeInPlace({ board, returned }: Call, { expected }: ExerciseCase): Result {
  if (areSame(board, expected) || areSame(board, returned) || flawOf(returned)) return answerOf(board)
  const detail =
    'A new board was returned, but the one that was given has to be changed in place. Copy the cells into it.'
  return { actual: returned as Board, fault: { status: 'returned-board', detail } }
}

function outcomeReturned({ board, returned }: Call, given: ExerciseCase): Result {
  if (returned === undefined || returned === null) {
    return { fault: { status: 'not-a-board', detail: 'Nothing was returned. Return the new board.' } }
  }
  if (areSame(board, given.board)) return answerOf(returned)
  const detail = 'The cells that were given were changed, but they have to be left alone. Work on a copy of each row.'
  return { fault: { status: 'changed-input', detail }, ...answerOf(returned) }
}

export const outcomeOfCall = (call: Call, given: ExerciseCase, exercise: ExerciseName): Result =>
  exercise === 'bounded' ? outcomeInPlace(call, given) : outcomeReturned(call, given)
