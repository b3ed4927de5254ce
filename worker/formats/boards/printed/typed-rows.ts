/**
 * Cells typed or printed one row to a line: digits or a picture, bare or with separators.
 *
 * A picture (`.O.`) may leave out dead cells at the end of a row, and an empty line in it is a dead
 * row. So may a spreadsheet that shows only its live cells. Rows that write dead cells as 0 must
 * all be one length, since a short one is more likely a slip than a shorthand.
 */

import { type Budget, type Pattern, quote } from '../../../life/index.ts'
import type { Size } from '../../source.ts'
import type { FirstCell } from '../../states.ts'
import {
  BANG,
  describeAt,
  faultAt,
  HASH,
  headOf,
  lineEnd,
  nextLine,
  READING,
  SPACE,
  skipBlanks,
  skipSpace,
  TAB,
} from '../../text/bytes.ts'
import { isProse, requireOnlyProse, WORK_PER_JUDGED_LINE, withStatesAsOnes } from '../../text/prose.ts'
import {
  areConsistent,
  DEAD_MARKS,
  DIGIT_MARKS,
  LIVE_DIGIT,
  LIVE_HASH,
  MIXED_MARKS,
  NO_MARK,
  raggedRow,
} from '../marks.ts'
import { type AnyBoardBuilder, boardBuilderFor } from '../state-board.ts'
import { CellReader } from './cells.ts'
import { BLANKS_UNCLEAR, readLayout, requireSize, sizeLineAt } from './layouts.ts'
import { BARE, LineReader, NO_FAULT, separatorOf } from './line.ts'

const WORK_PER_BYTE = 11
const WORK_PER_LINE = 150

export interface Rows {
  readonly pattern: Pattern
  /** Undefined for a picture that is no rectangle, and so no board. */
  readonly size: Size | undefined
  readonly isPicture: boolean
  readonly states?: readonly FirstCell[]
}

/** What stands above the rows. */
export type Heading = 'none' | 'plaintext comments' | 'hash comments'

/** Where the rows begin, and what the lines above have said of them. */
export interface RowsStart {
  /** The start of a line. */
  readonly at: number
  readonly heading: Heading
  /** The byte that a spreadsheet's `sep=` line names. */
  readonly separator?: number
  /** How many the caller's rule has. Only under more than two is a 2 no slip, and 255 no white pixel. */
  readonly states: number
}

/** Watches one measure of each row, for the first row in which it differs. */
class Uniform {
  value: number | undefined
  /** Where that row starts, and its measure. */
  odd: [at: number, value: number] | undefined

  see(value: number, at: number): void {
    this.value ??= value
    if (value !== this.value) this.odd ??= [at, value]
  }
}

class RowsReader {
  readonly #text: Uint8Array
  readonly #heading: Heading
  readonly #budget: Budget
  readonly #states: number
  readonly #board: AnyBoardBuilder
  readonly #separator: number
  readonly #cells: CellReader
  readonly #lines: LineReader

  readonly #widths = new Uniform()
  readonly #filledWidths = new Uniform()
  readonly #indents = new Uniform()
  /** How many empty lines stand above each row but the first. */
  readonly #gaps = new Uniform()
  #marks = NO_MARK
  #width = 0
  #filledWidth = 0
  #height = 0
  /** The first row that has a mark, the row after the last, and where the first between them that has none starts. */
  #top = -1
  #bottom = 0
  #innerBlankRowAt = -1
  #unmarkedRowAt = -1
  #firstGapAt = -1

  constructor(text: Uint8Array, { at, heading, separator, states }: RowsStart, budget: Budget) {
    this.#text = text
    this.#heading = heading
    this.#budget = budget
    this.#states = states
    this.#board = boardBuilderFor(states, budget)
    this.#separator = separator ?? separatorOf(text, at)
    this.#cells = new CellReader(text, this.#board, budget)
    this.#lines = new LineReader(this.#cells, this.#separator)
  }

  get #hasFields(): boolean {
    return this.#separator !== BARE && this.#separator !== SPACE
  }

  get #isPicture(): boolean {
    return !this.#hasFields && (this.#marks & DIGIT_MARKS) === 0
  }

  read(start: number, comment: (start: number, end: number) => void): Rows {
    const text = this.#text
    let gap = 0
    for (let at = start, end = start; at < text.length; at = nextLine(text, end)) {
      this.#budget.spend(WORK_PER_LINE, READING)
      const first = skipBlanks(text, at)
      end = lineEnd(text, first)
      if (first === end && !(this.#separator === TAB && text[at] === TAB)) {
        gap++
      } else if (text[first] === BANG) {
        comment(first, end)
      } else {
        this.#cells.marks = NO_MARK
        const fault = this.#lines.read(at, end)
        if (fault === NO_FAULT) {
          this.#takeRow(at, first, gap)
          gap = 0
        } else if (this.#endsAt(first, fault)) break
      }
    }
    this.#check(start)
    return { ...this.#finish(), states: this.#board.firstCells }
  }

  /** Deals with a line that is no row, and says whether the rows end there. */
  #endsAt(first: number, fault: number): boolean {
    const text = this.#text
    this.#board.dropRow()
    this.#budget.spend(WORK_PER_JUDGED_LINE, READING)
    if (this.#height === 0 || !isProse(withStatesAsOnes(headOf(text, first), this.#states))) {
      const [word] = headOf(text, fault).split(this.#hasFields ? String.fromCharCode(this.#separator) : /\s/)
      const found = this.#separator === BARE || !word ? describeAt(text, fault) : quote(word)
      throw faultAt(this.#text, fault, `${found} is not a cell. ${this.#board.adviceFor()}`)
    }
    if (text[first] === HASH) return false
    requireOnlyProse(text, first, this.#budget, this.#states)
    return true
  }

  #takeRow(at: number, first: number, gap: number): void {
    const { filled } = this.#lines
    this.#marks |= this.#cells.marks | (this.#cells.hasOtherNumbers ? LIVE_DIGIT : NO_MARK)
    if (!areConsistent(this.#marks)) throw faultAt(this.#text, first, MIXED_MARKS)
    if (this.#height > 0) this.#gaps.see(gap, at)
    if (this.#height > 0 && gap > 0 && this.#firstGapAt < 0) this.#firstGapAt = at
    if (this.#isPicture && (this.#height > 0 || this.#heading === 'plaintext comments')) this.#height += gap
    if (filled > 0) {
      if (this.#top < 0) this.#top = this.#height
      if (this.#innerBlankRowAt < 0) this.#innerBlankRowAt = this.#unmarkedRowAt
      this.#bottom = this.#height + 1
      this.#filledWidths.see(filled, at)
      this.#widths.see(this.#board.width, at)
    } else if (this.#top >= 0 && this.#unmarkedRowAt < 0) {
      this.#unmarkedRowAt = at
    }
    if (!this.#hasFields) this.#indents.see(first - at, at)
    this.#width = Math.max(this.#width, this.#board.width)
    this.#filledWidth = Math.max(this.#filledWidth, filled)
    this.#board.endRow(this.#height++)
  }

  /** Refuses layouts that could be read in two ways. */
  #check(start: number): void {
    const showsDead = (this.#marks & DEAD_MARKS) !== 0
    const ragged = this.#filledWidths.odd && this.#widths.odd
    if (this.#indents.odd && (ragged || !showsDead)) throw faultAt(this.#text, this.#indents.odd[0], BLANKS_UNCLEAR)
    if (this.#separator === SPACE && this.#isPicture && !showsDead && this.#width > 1) {
      throw faultAt(this.#text, start, BLANKS_UNCLEAR)
    }
    // Under comments, a short line of hashes could be one of them.
    const mayBeComments = this.#heading === 'hash comments' && (this.#marks & LIVE_HASH) !== 0
    if (ragged && (this.#isPicture ? mayBeComments : showsDead || !this.#hasFields)) {
      const [at, width] = ragged
      throw faultAt(this.#text, at, raggedRow(width, this.#widths.value))
    }
    const isDoubleSpaced = showsDead && !this.#gaps.odd
    const breakAt = this.#isPicture || isDoubleSpaced ? -1 : this.#firstGapAt
    if (breakAt >= 0 || (showsDead && this.#innerBlankRowAt >= 0)) {
      throw faultAt(
        this.#text,
        breakAt >= 0 ? breakAt : this.#innerBlankRowAt,
        'An empty line breaks the board here. It could be a dead row or the start of another board: ' +
          'fill it with 0s, or take it out.',
      )
    }
  }

  #finish(): Rows {
    const pattern = this.#board.finish()
    if (this.#isPicture) {
      const isRectangle = !this.#widths.odd && this.#firstGapAt < 0
      return { pattern, size: isRectangle ? { width: this.#width, height: this.#height } : undefined, isPicture: true }
    }
    // Where dead cells are written out, empty fields above, below and to the right are only a spreadsheet's margin.
    if ((this.#marks & DEAD_MARKS) === 0) {
      return { pattern, size: { width: this.#width, height: this.#height }, isPicture: false }
    }
    const size = { width: this.#filledWidth, height: this.#bottom - this.#top }
    return { pattern: pattern.translate(0n, BigInt(-this.#top)), size, isPicture: false }
  }
}

/**
 * Reads the rows, with the first cell at (0, 0).
 * @param comment Takes each `!` line among them.
 */
export function readRows(
  text: Uint8Array,
  start: RowsStart,
  comment: (start: number, end: number) => void,
  budget: Budget,
): Rows {
  budget.spend((text.length - start.at) * WORK_PER_BYTE, READING)
  const board = boardBuilderFor(start.states, budget)
  const laidOut = start.heading === 'none' ? readLayout(text, start.at, board, budget) : undefined
  if (laidOut) {
    requireOnlyProse(text, laidOut.end, budget, start.states)
    const size = { width: laidOut.width, height: laidOut.height }
    return { pattern: board.finish(), size, isPicture: false, states: board.firstCells }
  }
  const sizeLine = sizeLineAt(text, skipSpace(text, start.at))
  const at = sizeLine?.next ?? start.at
  const rows = new RowsReader(text, { ...start, at }, budget).read(at, comment)
  if (sizeLine) requireSize(text, sizeLine, rows.size)
  return rows
}
