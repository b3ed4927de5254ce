/**
 * The reader of printed boards has three layers. This one reads a single cell. `brackets.ts` and `line.ts` find the
 * cells of a row, in brackets or on a line. `typed-rows.ts` and `exact.ts` decide which lines make up the board: the
 * first fills in what a person may leave out of a pattern, and the second takes a program's output just as it stands.
 * Both first ask `layouts.ts`, which knows tables and the pictures that cannot be read line by line.
 *
 * A new way to write a cell belongs here or in `marks.ts`, and is then read in every layout and for every sink.
 */

import { type Budget, quote } from '../../../life/index.ts'
import { faultAt, hasWord, headOf, isDigit, READING, stringOf, ZERO } from '../../text/bytes.ts'
import { isQuote, LIVE_255, lengthOfMark, MARK_OF_BYTE, markAt, markOfWord, NO_MARK, stateOf } from '../marks.ts'
import type { CellSink } from '../sink.ts'

/** For a word that takes a regular expression to read. */
export const WORK_PER_LONG_WORD = 600

/** In bytes. NumPy's `savetxt` takes 25 for a cell. */
export const LONGEST_WORD = 40

/** What `addWord` returns for a word that is no cell. */
export const NO_CELL = -1

/** A leading zero is left out: `010` is a row that lost its separators, and no number. */
const NUMBER = /^(?!0\d)[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i

/** How NumPy 2 prints its scalars inside a list: `np.int64(1)`, `np.True_`. */
const NUMPY_SCALAR = /^np\.(?:\w+\(([^()]*)\)|(True|False)_)/

/** Reads single cells of a text into a sink. */
export class CellReader {
  /** The set of marks read since it was last cleared. Other numbers than 0 and 1 have none. */
  marks = NO_MARK
  /** Whether such a number has been read. */
  hasOtherNumbers = false
  readonly text: Uint8Array
  readonly sink: CellSink
  readonly #budget: Budget

  constructor(text: Uint8Array, sink: CellSink, budget: Budget) {
    this.text = text
    this.sink = sink
    this.#budget = budget
  }

  /** Whether the character at a place is a cell. */
  isCharacter(at: number): boolean {
    return markAt(this.text, at) > NO_MARK || (this.sink.takesNumbers && isDigit(this.text[at]))
  }

  /** Adds a cell for each character, as in `.O.` or `0120`. Returns the place of the first that is none, or `end`. */
  addCharacters(start: number, end: number): number {
    const { text, sink } = this
    let [at, marks] = [start, NO_MARK]
    for (; at < end; at++) {
      const mark = MARK_OF_BYTE[text[at]]
      if (mark !== NO_MARK) sink.add(stateOf(mark))
      else if (!this.isCharacter(at)) break
      else if (isDigit(text[at])) {
        sink.add(text[at] - ZERO)
        this.hasOtherNumbers = true
      } else {
        const symbol = markAt(text, at)
        sink.add(stateOf(symbol))
        marks |= symbol
        at += lengthOfMark(text, at) - 1
      }
      marks |= mark
    }
    this.marks |= marks
    return at
  }

  /** Adds the cells that are one character and a separator each, as nearly all of a large board's are. Returns their end. */
  addSeparated(start: number, separator: number): number {
    const { text, sink } = this
    let [at, marks] = [start, NO_MARK]
    for (; text[at + 1] === separator && MARK_OF_BYTE[text[at]] !== NO_MARK; at += 2) {
      const mark = MARK_OF_BYTE[text[at]]
      sink.add(stateOf(mark))
      marks |= mark
    }
    this.marks |= marks
    return at
  }

  /**
   * Adds the cell that a word is, which may be in quotes.
   * @returns Where the cell ends, which is past `end` if it has brackets of its own; or NO_CELL.
   */
  addWord(start: number, end: number): number {
    const { text } = this
    const quotes = end - start > 2 && isQuote(text[start]) && text[end - 1] === text[start] ? 1 : 0
    const isWhitePixel = !this.sink.takesNumbers && end - start === 3 && hasWord(text, start, '255')
    const mark = isWhitePixel ? LIVE_255 : markOfWord(text, start + quotes, end - quotes)
    if (mark !== NO_MARK) {
      this.marks |= mark
      this.sink.add(stateOf(mark))
      return end
    }
    if (hasWord(text, start, 'np.')) return this.#addScalar(start)
    if (!this.sink.takesNumbers || end - start > LONGEST_WORD + 2 * quotes) return NO_CELL
    if (end === start + 1) return this.addCharacters(start, end) === end ? end : NO_CELL
    this.#budget.spend(WORK_PER_LONG_WORD, READING)
    return this.#addNumber(stringOf(text, start + quotes, end - quotes)) ? end : NO_CELL
  }

  /** The error for the text at a place. @param end Of the word that the message shows. */
  notACell(start: number, end: number): Error {
    const word = headOf(this.text, start, Math.min(end - start, 4 * LONGEST_WORD))
    return faultAt(this.text, start, `${quote(word)} is not a cell. ${this.sink.adviceFor(word)}`)
  }

  #addScalar(start: number): number {
    this.#budget.spend(WORK_PER_LONG_WORD, READING)
    const [scalar, number, truth] = NUMPY_SCALAR.exec(headOf(this.text, start, LONGEST_WORD)) ?? []
    return scalar && this.#addNumber(number ?? (truth === 'True' ? '1' : '0')) ? start + scalar.length : NO_CELL
  }

  #addNumber(word: string): boolean {
    const value = NUMBER.test(word) ? Number(word) : Number.NaN
    if (!(this.sink.takesNumbers ? Number.isFinite(value) : value === 0 || value === 1)) return false
    // To a sink of bits they are digits like any others, and so a row of them is no picture.
    if (!this.sink.takesNumbers) this.marks |= MARK_OF_BYTE[ZERO + value]
    else this.hasOtherNumbers = true
    this.sink.add(value)
    return true
  }
}
