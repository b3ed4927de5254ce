/** Layouts that have to be seen whole before a cell can be read: tables, pictures with blanks, and a line of sizes. */

import type { Budget } from '../../../life/index.ts'
import type { Size } from '../../source.ts'
import {
  blankLength,
  faultAt,
  headOf,
  isLineEnd,
  lineEnd,
  nextLine,
  READING,
  SPACE,
  skipBlanks,
  skipSpace,
} from '../../text/bytes.ts'
import {
  areConsistent,
  DEAD_MARKS,
  DIGIT_MARKS,
  LIVE_BLOCK,
  lengthOfMark,
  MIXED_MARKS,
  markAt,
  NO_MARK,
  raggedRow,
  SHADE,
  stateOf,
} from '../marks.ts'
import type { CellSink } from '../sink.ts'
import type { BoardRead } from './brackets.ts'
import { CellReader, NO_CELL } from './cells.ts'

const WORK_PER_BYTE = 25
const WORK_PER_LINE = 1000

/** The top rule of `console.table`, or its heading as a browser copies it. */
const TABLE_START = /^(?:┌[─┬]|\((?:index|idx)\)\t)/

export const opensTable = (line: string): boolean => TABLE_START.test(line)

/** Whether a line starts a table, or a picture in other marks than a pattern file has. */
export const opensDrawing = (line: string): boolean =>
  opensTable(line) || /^(?:[◻□⬜▫○⚪░◼■⬛▪●⚫█]|[-_xXoO*#]*[-_][-_xXoO*# ]*$)/.test(line)

const isBar = (text: Uint8Array, at: number): boolean =>
  text[at] === 0xe2 && text[at + 1] === 0x94 && text[at + 2] === 0x82

/** Adds the cells of a table's line, whose first field is the row's index. */
function readTableRow(cells: CellReader, start: number, end: number): void {
  const { text } = cells
  const gapAt = (at: number): number => (isBar(text, at) ? 3 : blankLength(text, at))
  let fields = 0
  for (let at = start; at < end; at += gapAt(at)) {
    const word = at
    while (at < end && gapAt(at) === 0) at += lengthOfMark(text, at)
    if (at > word && fields++ > 0 && cells.addWord(word, at) === NO_CELL) throw cells.notACell(word, at)
  }
}

function readTable(text: Uint8Array, start: number, sink: CellSink, budget: Budget): BoardRead {
  const cells = new CellReader(text, sink, budget)
  const below = (at: number): number => skipBlanks(text, nextLine(text, lineEnd(text, at)))
  const isRuled = headOf(text, start).startsWith('┌')
  let [at, width, height] = [isRuled ? below(below(below(start))) : below(start), 0, 0]
  for (; isRuled ? isBar(text, at) : /^\d+\t/.test(headOf(text, at, 12)); at = below(at)) {
    const end = lineEnd(text, at)
    budget.spend(WORK_PER_LINE + (end - at) * WORK_PER_BYTE, READING)
    readTableRow(cells, at, end)
    if (!areConsistent(cells.marks)) throw faultAt(text, at, MIXED_MARKS)
    if (height > 0 && sink.width !== width) throw faultAt(text, at, raggedRow(sink.width, width))
    width = sink.width
    sink.endRow(height++)
  }
  const hasFoot = /^(?:└|Array\(\d+\))/.test(headOf(text, at))
  return { width, height, end: skipSpace(text, hasFoot ? lineEnd(text, at) : at) }
}

/** Calls `visit` for each character of a picture, where a space has no mark. False if one is neither a mark nor a space. */
function walkPicture(
  text: Uint8Array,
  start: number,
  visit: (mark: number, x: number, y: number) => void,
  endRow: (width: number, y: number, end: number) => boolean,
): boolean {
  for (let at = start, y = 0; !isLineEnd(text, at); at = nextLine(text, at), y++) {
    let x = 0
    for (; !isLineEnd(text, at); at += lengthOfMark(text, at), x++) {
      const mark = markAt(text, at)
      // A dot or a digit shows that dead cells are written out, so nearly every large board is left at once.
      if (mark === NO_MARK ? text[at] !== SPACE : mark & ~SHADE & (DEAD_MARKS | DIGIT_MARKS)) return false
      visit(mark, x, y)
    }
    if (!endRow(x, y, at)) return false
  }
  return true
}

/** What a first look at a picture has found. */
class Survey {
  marks = NO_MARK
  width = 0
  height = 0
  end = 0
  /** Whether each row is the same: live cells with a margin on one side, or with one space between each two. */
  hasOnlyPadding = true
  hasSpaces = false
  /** Whether the characters come in like pairs, as when two make a square cell. */
  isPaired = true
  /** Whether a live cell stands in an odd column. If none does, every other space may be a separator. */
  hasOddCell = false
  /** Whether two live cells of a row have just one space between them. */
  hasSingleGap = false
  #last = NO_MARK
  #lastLiveX = -1
  #firstRow = ''
  #row = ''

  readonly visit = (mark: number, x: number): void => {
    this.marks |= mark
    this.hasSpaces ||= mark === NO_MARK
    if (x % 2 === 1 && mark !== this.#last) this.isPaired = false
    if (stateOf(mark)) {
      this.hasOddCell ||= x % 2 === 1
      this.hasSingleGap ||= this.#lastLiveX >= 0 && x === this.#lastLiveX + 2
      this.#lastLiveX = x
    }
    if (this.hasOnlyPadding && x < 200) this.#row += mark === NO_MARK ? ' ' : 'o'
    this.#last = mark
  }

  readonly endRow = (width: number, y: number, end: number): boolean => {
    if (y === 0) [this.width, this.#firstRow] = [width, this.#row]
    this.hasOnlyPadding &&= this.#row === this.#firstRow && /^(?: *o+|o+ *| *o(?: o)+ *)$/.test(this.#row)
    this.#row = ''
    this.#lastLiveX = -1
    this.height = y + 1
    this.end = end
    return width === this.width
  }
}

/** Whether the live pairs of characters stand two high and apart: blocks, which are far commoner than dominoes. */
function showsOnlyBlocks(text: Uint8Array, start: number, width: number): boolean {
  const runs = new Uint8Array(width)
  let [areBlocks, hasAny] = [true, false]
  const visit = (mark: number, x: number): void => {
    const isLive = stateOf(mark) === 1
    areBlocks &&= isLive ? runs[x] < 2 && (x < 2 || runs[x - 2] === 0) : runs[x] !== 1
    hasAny ||= isLive
    runs[x] = isLive ? runs[x] + 1 : 0
  }
  walkPicture(text, start, visit, () => true)
  return areBlocks && hasAny && !runs.includes(1)
}

export interface LayoutRead extends BoardRead {
  /** Whether two characters were taken for each cell. A board with few live cells can look so by chance. */
  readonly wasDoubled?: boolean
}

/** A rectangle whose dead cells are spaces, or whose cells are two block characters wide. */
function readPicture(text: Uint8Array, start: number, sink: CellSink, budget: Budget): LayoutRead | undefined {
  const survey = new Survey()
  const endRow = (width: number, y: number, end: number): boolean => {
    budget.spend(WORK_PER_LINE + 3 * width * WORK_PER_BYTE, READING)
    return survey.endRow(width, y, end)
  }
  if (!walkPicture(text, start, survey.visit, endRow) || survey.height === 0) return undefined
  const { marks, hasSpaces, height } = survey
  if (!areConsistent(marks) || (hasSpaces && (marks & SHADE || survey.hasOnlyPadding))) return undefined
  // Lines of spaces above something else are only a margin.
  if (marks === NO_MARK && (height === 1 || skipSpace(text, survey.end) < text.length)) return undefined
  const mayBeDoubled =
    marks !== NO_MARK && (marks & ~(SHADE | LIVE_BLOCK)) === 0 && survey.isPaired && survey.width % 2 === 0
  const wasDoubled = mayBeDoubled && !showsOnlyBlocks(text, start, survey.width)
  if (!wasDoubled && !hasSpaces) return undefined
  // An empty line may be a dead row whose spaces were lost, and a pattern goes on below it.
  if (!sink.takesNumbers && markAt(text, skipSpace(text, survey.end)) > NO_MARK) return undefined
  if (survey.hasSingleGap && !survey.hasOddCell) throw faultAt(text, start, BLANKS_UNCLEAR)
  const add = (mark: number, x: number): void => {
    if (!wasDoubled || x % 2 === 0) sink.add(stateOf(mark))
  }
  walkPicture(text, start, add, (_, y) => {
    sink.endRow(y)
    return true
  })
  return { width: survey.width / (wasDoubled ? 2 : 1), height, end: skipSpace(text, survey.end), wasDoubled }
}

export const BLANKS_UNCLEAR = 'It is unclear whether the blanks here are dead cells. Write each dead cell as "." or 0.'

/**
 * Reads a table or a picture, if one is there.
 * @param start The start of a line, with only white space between it and the board.
 */
export function readLayout(text: Uint8Array, start: number, sink: CellSink, budget: Budget): LayoutRead | undefined {
  const first = skipSpace(text, start)
  if (opensTable(headOf(text, first))) return readTable(text, first, sink, budget)
  let top = start
  while (top < first && isLineEnd(text, top)) top = nextLine(text, top)
  return readPicture(text, top, sink, budget)
}

export interface SizeLine extends Size {
  readonly at: number
  /** The start of the line below. */
  readonly next: number
}

/** The line `4 8` that the Coding Dojo's kata puts above a picture of 4 rows and 8 columns. */
export function sizeLineAt(text: Uint8Array, at: number): SizeLine | undefined {
  const [, height, width] = /^(\d{1,6}) +(\d{1,6})\s*$/.exec(headOf(text, at, 40)) ?? []
  if (height === undefined) return undefined
  const next = nextLine(text, lineEnd(text, at))
  return /^\s*[.*]+\s*$/.test(headOf(text, next))
    ? { at, next, width: Number(width), height: Number(height) }
    : undefined
}

export function requireSize(text: Uint8Array, line: SizeLine, size: Size | undefined): void {
  if (size?.width === line.width && size.height === line.height) return
  const found = size ? `has ${size.height} of ${size.width}` : 'is no rectangle'
  throw faultAt(
    text,
    line.at,
    `This line promises ${line.height} rows of ${line.width} cells, but the board ${found}. Mend one of them.`,
  )
}
