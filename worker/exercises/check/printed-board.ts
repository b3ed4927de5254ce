/** A board as a program prints it, with every number kept as it is. */

import { readExactBoard } from '../../formats/boards/printed/exact.ts'
import type { CellSink } from '../../formats/boards/sink.ts'
import { type Budget, InvalidPatternError, InvalidRequestError } from '../../life/index.ts'
import { NumberList } from '../../life/number-list.ts'
import { type FlatBoard, fitsCheck, labelOf, MAX_CHECK_CELLS, tooLargeToCheck } from './flat-board.ts'

/** What programs print in place of cells, each with its cure. */
const MISPRINTS: readonly (readonly [sign: RegExp, cure: string])[] = [
  [
    /^(?:\.\.\.|…|Array\b)/,
    'The printer left cells out. Print board.tolist() in NumPy, or JSON.stringify(board) in JavaScript.',
  ],
  [/^\[*[A-Z]@[\da-f]+/, "That is a Java array's address. Print Arrays.deepToString(board)."],
  [/^System\./, 'That is the name of a C# type. Print each row with string.Join(" ", row).'],
  [
    /^(?:None|null|nil|undefined|NaN)\b/i,
    'Your program gave no value here: look for a missing return, or an index outside the board.',
  ],
]

const EXAMPLE = 'Write rows of numbers, as in [[0,1],[1,0]], or one row on each line.'

const cureOfMisprint = (text: string): string | undefined => MISPRINTS.find(([sign]) => sign.test(text))?.[1]

class NumberSink implements CellSink {
  readonly takesNumbers = true
  width = 0
  readonly cells = new NumberList(Float64Array)
  readonly #name: string

  constructor(name: string) {
    this.#name = name
  }

  add(value: number): void {
    // Each full row is measured when it ends, so this only has to stop one that never does.
    if (this.cells.length === MAX_CHECK_CELLS) throw tooLargeToCheck(this.#name)
    this.cells.push(value)
    this.width++
  }

  endRow(y: number): void {
    if (!fitsCheck(this.width, y + 1)) throw tooLargeToCheck(this.#name)
    this.width = 0
  }

  adviceFor(text: string): string {
    return cureOfMisprint(text) ?? EXAMPLE
  }
}

/**
 * Reads text that `decode` has prepared. The board shares no memory with it.
 * @param name The field's name, for errors.
 */
export function readPrintedBoard(text: Uint8Array, name: string, budget: Budget): FlatBoard {
  const sink = new NumberSink(name)
  try {
    const size = readExactBoard(text, sink, (line) => cureOfMisprint(line) !== undefined, budget)
    return { ...size, cells: sink.cells.items.slice(0, sink.cells.length) }
  } catch (error) {
    if (!(error instanceof InvalidPatternError)) throw error
    // The message opens with a line and a column, and a check has two boards that they could lie in.
    throw new InvalidRequestError(error.message.replace(': ', ` of ${labelOf(name)}: `), name)
  }
}

/** One program prints both boards of a case. If only one looked doubled, and would have fitted the other as it was, it was not. */
export function besideOther(board: FlatBoard, other: FlatBoard): FlatBoard {
  const { width, height, cells, wasDoubled } = board
  if (!wasDoubled || other.wasDoubled || 2 * width !== other.width) return board
  return { width: 2 * width, height, cells: Float64Array.from({ length: 2 * cells.length }, (_, i) => cells[i >> 1]) }
}
