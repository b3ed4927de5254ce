/**
 * A board as a program prints it: nested brackets of any kind, a bracketed row on each line, or bare rows.
 * Unlike the readers of patterns, this keeps every number as it is, and tells `[]` from `[[]]`, since both are
 * evidence of what the program did.
 */

import {
  areConsistent,
  isQuote,
  MARK_OF_BYTE,
  MIXED_MARKS,
  markOfWord,
  NO_MARK,
  stateOf,
} from '../../formats/boards/marks.ts'
import { fencedAt } from '../../formats/detect/fence.ts'
import {
  blankLength,
  COMMA,
  headOf,
  isDigit,
  isLineEnd,
  lineEnd,
  nextLine,
  placeOf,
  SEMICOLON,
  SPACE,
  skipBlanks,
  skipSpace,
  stringOf,
  ZERO,
} from '../../formats/text/bytes.ts'
import { isProse, WORK_PER_JUDGED_LINE } from '../../formats/text/prose.ts'
import { type Budget, InvalidRequestError, quote } from '../../life/index.ts'
import { NumberList } from '../../life/number-list.ts'
import { type FlatBoard, fitsCheck, MAX_CHECK_CELLS, tooLargeToCheck } from './flat-board.ts'

const WORK_PER_BYTE = 10
const WORK_PER_ROW = 2000
const WORK_PER_LONG_WORD = 600

/** NumPy's `savetxt` takes 25 bytes for a cell. */
const LONGEST_WORD = 40
const MAX_TITLE_LINES = 20

/** `board = `, `int[][] board = `, `Output: `. */
const LABEL = /^(?:[a-z][\w .:<>,[\]]*=|[a-z][\w ()]*:)[ \t]*/i

/** A bracket, after any of `array(`, `new int[][] `, `[][]int` and `vec!`. */
const OPENING =
  /^(?:(?:[a-z]\w*\.)*array\(\s*(?=\[)|new ?\w* ?(?:\[[\d, ]*\])+\s*(?=\{)|(?:\[\d*\])+\w+(?=\{)|vec!)?[[{(]/i

/** What closes `array(`. */
const END_OF_CALL = /^(?:,\s*shape=\([\d, ]*\))?(?:,\s*dtype=[\w.]+)?\)/

const CLOSER_OF: Readonly<Record<string, string>> = { '[': ']', '{': '}', '(': ')' }

const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i

/** How NumPy 2 prints its scalars inside a list: `np.int64(1)`, `np.True_`. */
const NUMPY_SCALAR = /^np\.(?:\w+\(([^()]*)\)|(True|False)_)/

const ENDS_WORD = new Uint8Array(256).map((_, byte) =>
  Number(byte <= SPACE || ',;[]{}()'.includes(String.fromCharCode(byte))),
)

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

class PrintedBoardReader {
  #text: Uint8Array
  readonly #name: string
  readonly #budget: Budget
  readonly #cells = new NumberList(Float64Array)
  #at = 0
  #width = 0
  #height = 0
  #marks = NO_MARK

  constructor(text: Uint8Array, name: string, budget: Budget) {
    this.#text = text
    this.#name = name
    this.#budget = budget
  }

  read(): FlatBoard {
    this.#spend(this.#text.length * WORK_PER_BYTE)
    this.#skipHeading()
    if (this.#at >= this.#text.length) throw this.#fault(this.#at, `There are no cells. ${EXAMPLE}`)
    if (this.#opening()) this.#readBrackets()
    else this.#readLines(() => this.#readBareRow())
    const rest = skipSpace(this.#text, this.#at)
    if (rest < this.#text.length) {
      throw this.#fault(
        rest,
        `${quote(headOf(this.#text, rest))} follows the board. Send one board, and nothing after it.`,
      )
    }
    return { width: this.#width, height: this.#height, cells: this.#cells.items.subarray(0, this.#cells.length) }
  }

  /** Passes a code fence, titles such as "Generation 1", and a label before the board. */
  #skipHeading(): void {
    const fenced = fencedAt(this.#text, skipSpace(this.#text, 0))
    if (fenced) this.#text = fenced.text
    this.#at = skipSpace(this.#text, fenced?.start ?? 0)
    for (let line = 0; line < MAX_TITLE_LINES; line++) {
      this.#spend(WORK_PER_JUDGED_LINE)
      const head = headOf(this.#text, this.#at)
      const label = LABEL.exec(head)?.[0] ?? ''
      // In "Generation: 1" what follows the label is no row.
      if (label && OPENING.test(head.slice(label.length))) {
        this.#at += label.length
        return
      }
      const isCells =
        OPENING.test(head) || /^(?:[-\d]|true\b|false\b)/i.test(head) || MISPRINTS.some(([sign]) => sign.test(head))
      if (isCells || !(label || isProse(head))) return
      this.#at = skipSpace(this.#text, lineEnd(this.#text, this.#at))
    }
  }

  #opening(): string | undefined {
    return OPENING.exec(headOf(this.#text, this.#at, LONGEST_WORD))?.[0]
  }

  /** Reads the items of the bracket that opens here. `readItem` leaves the reader just past one. */
  #readList(readItem: () => void): void {
    const text = this.#text
    const opening = this.#opening()
    if (!opening) throw this.#notACell(this.#at, 'a row in brackets')
    const closer = CLOSER_OF[opening.slice(-1)].charCodeAt(0)
    this.#at = skipSpace(text, this.#at + opening.length)
    while (text[this.#at] !== closer) {
      if (this.#at >= text.length) throw this.#fault(this.#at, 'The text ends inside a bracket. Send the whole board.')
      readItem()
      this.#at = skipSpace(text, this.#at)
      if (text[this.#at] === COMMA) this.#at = skipSpace(text, this.#at + 1)
    }
    this.#at++
    if (opening.includes('array('))
      this.#at += END_OF_CALL.exec(stringOf(text, this.#at, this.#at + 2 * LONGEST_WORD))?.[0].length ?? 0
  }

  #readBrackets(): void {
    const start = this.#at
    const opening = this.#opening() ?? ''
    this.#at = skipSpace(this.#text, start + opening.length)
    const holdsRows = this.#opening() !== undefined || headOf(this.#text, this.#at, 1) === CLOSER_OF[opening.slice(-1)]
    this.#at = start
    const readRow = (): void => this.#readRow(() => this.#readList(() => this.#readCell()))
    if (holdsRows) {
      this.#readList(readRow)
      if (this.#text[this.#at] === SEMICOLON) this.#at++
      return
    }
    this.#readLines(readRow)
    if (this.#height === 1)
      throw this.#fault(start, 'This is one flat list. Put the rows in a list of their own, as in [[0,1,0]].')
  }

  /** Stops at an empty line, which is where a program began to print something else. */
  #readLines(readRow: () => void): void {
    const text = this.#text
    do {
      readRow()
      this.#skipSeparator()
      if (!isLineEnd(text, this.#at)) return
      this.#at = skipBlanks(text, nextLine(text, this.#at))
    } while (!isLineEnd(text, this.#at))
  }

  #skipSeparator(): void {
    const text = this.#text
    this.#at = skipBlanks(text, this.#at)
    if (text[this.#at] === COMMA || text[this.#at] === SEMICOLON) this.#at = skipBlanks(text, this.#at + 1)
  }

  /** A line that is one word, such as `0120` or `.O.`, has a cell for each character. */
  #readBareRow(): void {
    const text = this.#text
    this.#readRow(() => {
      let end = this.#at
      while (isDigit(text[end]) || MARK_OF_BYTE[text[end]] > NO_MARK) end++
      if (isLineEnd(text, skipBlanks(text, end)) && !/^\d\.0*$/.test(headOf(text, this.#at, end - this.#at))) {
        for (; this.#at < end; this.#at++) this.#addCharacter(text[this.#at])
        return
      }
      while (!isLineEnd(text, this.#at)) {
        this.#readCell()
        this.#skipSeparator()
      }
    })
  }

  #readRow(readCells: () => void): void {
    this.#spend(WORK_PER_ROW)
    const [start, before] = [this.#at, this.#cells.length]
    readCells()
    const width = this.#cells.length - before
    if (!areConsistent(this.#marks)) throw this.#fault(start, MIXED_MARKS)
    if (this.#height > 0 && width !== this.#width) {
      const fault = `Row ${this.#height} has length ${width}, but row 0 has length ${this.#width}.`
      throw this.#fault(start, `${fault} Give every row the same length.`)
    }
    this.#width = width
    if (!fitsCheck(width, ++this.#height)) throw tooLargeToCheck(this.#name)
  }

  #readCell(): void {
    const text = this.#text
    const start = this.#at
    let end = start
    while (end < text.length && !ENDS_WORD[text[end]] && blankLength(text, end) === 0) end++
    this.#at = end
    if (end === start + 1 && (isDigit(text[start]) || MARK_OF_BYTE[text[start]] !== NO_MARK)) {
      this.#addCharacter(text[start])
      return
    }
    const quotes = Number(end - start > 2 && isQuote(text[start]) && text[end - 1] === text[start])
    const mark = markOfWord(text, start + quotes, end - quotes)
    this.#marks |= mark
    this.#add(mark === NO_MARK ? this.#readNumber(start + quotes, end - quotes) : stateOf(mark))
  }

  #readNumber(start: number, end: number): number {
    this.#spend(WORK_PER_LONG_WORD)
    const scalar = NUMPY_SCALAR.exec(headOf(this.#text, start, LONGEST_WORD))
    if (scalar) this.#at = start + scalar[0].length
    if (scalar?.[2]) return Number(scalar[2] === 'True')
    const word = scalar?.[1] ?? (end - start > LONGEST_WORD ? '' : stringOf(this.#text, start, end))
    // `010` is a row that lost its separators, and no number.
    if (!NUMBER.test(word) || /^0\d/.test(word) || !Number.isFinite(Number(word)))
      throw this.#notACell(start, 'a number')
    return Number(word)
  }

  #addCharacter(byte: number): void {
    this.#marks |= MARK_OF_BYTE[byte]
    this.#add(isDigit(byte) ? byte - ZERO : stateOf(MARK_OF_BYTE[byte]))
  }

  #add(value: number): void {
    // Each full row is measured when it ends, so this only has to stop one that never does.
    if (this.#cells.length === MAX_CHECK_CELLS) throw tooLargeToCheck(this.#name)
    this.#cells.push(value)
  }

  #spend(units: number): void {
    this.#budget.spend(units, `reading ${this.#name}`)
  }

  #notACell(at: number, wanted: string): InvalidRequestError {
    const head = headOf(this.#text, at, LONGEST_WORD)
    const cure = MISPRINTS.find(([sign]) => sign.test(head))?.[1] ?? EXAMPLE
    return this.#fault(at, `Expected ${wanted}, but found ${quote(/^.[^\s,\]})]*/.exec(head)?.[0] ?? head)}. ${cure}`)
  }

  #fault(at: number, message: string): InvalidRequestError {
    const { line, column } = placeOf(this.#text, at)
    return new InvalidRequestError(`Line ${line}, column ${column} of ${this.#name}: ${message}`, this.#name)
  }
}

/**
 * Reads text that `decode` has prepared. The board shares no memory with it.
 * @param name The field's name, for errors.
 */
export const readPrintedBoard = (text: Uint8Array, name: string, budget: Budget): FlatBoard =>
  new PrintedBoardReader(text, name, budget).read()
