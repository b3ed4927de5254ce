/**
 * A board as source code or a program's output has it: `[[0,1],[1,0]]`, `{{0,1},{1,0}}`, NumPy's
 * `array([[0 1] [1 0]])`, `vec![vec![false, true]]`, MATLAB's `[0 1; 1 0]`, `[".O", "O."]`, or a
 * bracketed row on each line. A row is an innermost bracket, or a string of several cells.
 */

import type { Budget } from '../../../life/index.ts'
import type { Size, Source } from '../../source.ts'
import {
  blankLength,
  CLOSE_BRACKET,
  COMMA,
  faultAt,
  HASH,
  hasWord,
  headOf,
  isLetter,
  isLineEnd,
  lineEnd,
  nextLine,
  OPEN_BRACKET,
  READING,
  SEMICOLON,
  SPACE,
  skipBlanks,
  skipDigits,
  skipSpace,
  stringOf,
} from '../../text/bytes.ts'
import { requireOnlyProse, withStatesAsOnes } from '../../text/prose.ts'
import { areConsistent, isQuote, lengthOfMark, MIXED_MARKS, raggedRow } from '../marks.ts'
import type { CellSink } from '../sink.ts'
import { boardBuilderFor } from '../state-board.ts'
import { CellReader, LONGEST_WORD, NO_CELL, WORK_PER_LONG_WORD } from './cells.ts'

const WORK_PER_BYTE = 6
const WORK_PER_TOKEN = 40

/** Room for a call or two around the rows. */
const MAX_DEPTH = 8

const OPENERS = [...new TextEncoder().encode('[{(')]
const CLOSERS = [...new TextEncoder().encode(']})')]
const ENDS_WORD = new Uint8Array(256).map((_, byte) =>
  Number(byte <= SPACE || byte === COMMA || byte === SEMICOLON || OPENERS.includes(byte) || CLOSERS.includes(byte)),
)

/** How much of the text decides whether it is an array. */
const HEAD_BYTES = 160

/** Up to the `=` of an assignment or the end of a label, and up to the brace after a type such as `new int[3][3]`. */
const DECLARATION =
  /^(?:[\w\s.:<>,;&*[\]$]*=[ \t]*|[A-Za-z][\w ]*:? (?=\[\s*\[))?(?:(?:new\s|\[\w*\])[\w <>,[\]]*(?=\s*\{))?/
const OPENINGS = /^(?:\s*(?:[a-z_][\w.:]*!?|&)?[[{(](?:\s*(?:\/\/|# ).*)?)+\s*/i
const FIRST_ITEM = /^(?:[-\d\]})"'.]|true|false|null|none|nan|inf|$)/i

/** Where the brackets of an array begin, if one starts on the line at a place. */
export function arrayStart(text: Uint8Array, at: number, states: number): number | undefined {
  if (!/[[{(]|=\s*$/.test(headOf(text, at, HEAD_BYTES))) return undefined
  const head = stringOf(text, at, at + HEAD_BYTES).replace(/[^\0-\x7f]/g, ' ')
  const declaration = DECLARATION.exec(head)?.[0] ?? ''
  const openings = OPENINGS.exec(head.slice(declaration.length))?.[0]
  if (!openings) return undefined
  const rest = withStatesAsOnes(head.slice(declaration.length + openings.length), states)
  // One bracket is common in a title: "Glider (1969)", "[1] Gardner".
  const isNested = /[[{(][^[{(]*[[{(]/.test(openings)
  const isLoneArray =
    /^\s*[[{(]/.test(openings) && /^(?:["'\]]|(?:[01]\.?0*|true|false)[\s,;]|[01]\]\s*(?:\[|$))/i.test(rest)
  return (isNested && FIRST_ITEM.test(rest)) || isLoneArray ? at + declaration.length : undefined
}

/** What C#, Java and Go write before a brace: `new int[][] `, `new[] `, `[]int`. */
const TYPE = /^(?:new ?\w* ?(?:\[[\d, ]*\])+\s*|(?:\[\d*\])+\w+)(?=\{)/i

/** A call that only wraps a list, and so is neither a row nor the list of rows. */
const WRAPPER = /^(?:[a-z]\w*\.)*array\((?=\s*\[)/i

/** What NumPy prints after the list. */
const KEYWORD_ARGUMENT = /^(?:shape=\([\d, ]*\)|dtype=[^\s,;()[\]{}]*)/i

const BRACKET = /^(?:vec!)?[[{(]/i

/** Whether a line starts with an opening bracket, after any type or call that programs print before one. */
export const opensBracket = (line: string): boolean => [BRACKET, TYPE, WRAPPER].some((start) => start.test(line))

const AMPERSAND = 0x26
const CLOSE_PARENTHESIS = 0x29

/** Stands for a wrapper's `)` among the awaited closing brackets. */
const END_OF_WRAPPER = -1

export interface BoardRead extends Size {
  /** The place of the first thing after the board. */
  readonly end: number
}

class BracketReader {
  readonly #text: Uint8Array
  readonly #budget: Budget
  readonly #sink: CellSink
  readonly #cells: CellReader
  /** The closing bracket that each open one awaits. */
  readonly #awaited: number[] = []
  /** How many brackets are open, wrappers aside. */
  #depth = 0
  #width = 0
  #height = 0
  /** The depth at which the cells lie; 0 until the first row. */
  #cellDepth = 0
  #rowStart = 0
  /** Whether the innermost open bracket is empty so far. */
  #isEmpty = false
  /** Whether the bracket that holds the rows has closed. */
  #isComplete = false
  /** Whether strings or semicolons divide the rows, where otherwise each has its own bracket. */
  #sharesBracket = false
  /** Whether the first row lies in no other bracket or call. */
  #isOutermost = false

  constructor(text: Uint8Array, sink: CellSink, budget: Budget) {
    this.#text = text
    this.#budget = budget
    this.#sink = sink
    this.#cells = new CellReader(text, sink, budget)
  }

  read(start: number): BoardRead {
    const text = this.#text
    let at = skipSpace(text, start)
    let end = at
    do {
      if (at >= text.length)
        throw faultAt(text, at, 'The text ends inside a bracket. Close it, or send the whole board.')
      this.#budget.spend(WORK_PER_TOKEN, READING)
      end = this.#readToken(at)
      at = skipSpace(text, end)
      // A wrapper's last parenthesis is easily missed in copying, and no cell is lost with it.
    } while (this.#depth > 0 || (this.#awaited.length > 0 && at < text.length) || this.#continuesAt(end, at))
    const isOneList = this.#cellDepth === 1 && this.#height === 1 && !this.#sharesBracket
    // As a pattern it may be many rows run together. A program's output is taken as it stands: one row.
    if (isOneList && this.#width > 0 && this.#isOutermost && !this.#sink.takesNumbers) {
      throw faultAt(text, start, 'This is one flat list. Put each row in its own brackets, as in [[0,1],[1,0]].')
    }
    // `[]` has no rows, while `[[]]` has one.
    return { width: this.#width, height: isOneList && this.#width === 0 ? 0 : this.#height, end: at }
  }

  /** Outside all brackets: whether the array has yet to begin, or has more rows or its closing punctuation. */
  #continuesAt(tokenEnd: number, at: number): boolean {
    const text = this.#text
    if (this.#height === 0 || text[at] === COMMA || text[at] === SEMICOLON) return true
    // An empty line between bracketed rows is where a program began to print the next generation.
    const isAdjacent = skipBlanks(text, nextLine(text, skipBlanks(text, tokenEnd))) >= at
    return isAdjacent && !this.#isComplete && (OPENERS.includes(text[at]) || opensBracket(this.#headAt(at)))
  }

  /** Returns the token's end. */
  #readToken(at: number): number {
    const text = this.#text
    const byte = text[at]
    if (byte === COMMA) {
      if (text[skipSpace(text, at + 1)] !== COMMA) return at + 1
      throw faultAt(text, at, 'A cell is missing between these commas. Write 0 for a dead one.')
    }
    if (byte === OPEN_BRACKET && this.#mayBeGoType(at)) {
      const type = TYPE.exec(this.#headAt(at))?.[0]
      if (type) return at + type.length
    }
    if (ENDS_WORD[byte]) {
      if (OPENERS.includes(byte)) this.#open(at, CLOSERS[OPENERS.indexOf(byte)])
      else if (CLOSERS.includes(byte)) this.#close(at)
      else if (byte !== SEMICOLON) throw this.#cells.notACell(at, at + 1)
      else if (this.#sink.width > 0) {
        this.#sharesBracket = true
        this.#endRow()
      }
      return at + 1
    }
    if (isQuote(byte)) return this.#readString(at)
    if (hasWord(text, at, '//') || (byte === HASH && isLetter(text[skipBlanks(text, at + 1)]))) return lineEnd(text, at)
    return this.#readWord(at)
  }

  /** A cheap test for `[]int` and `[3][3]int`, since every row starts with a bracket. */
  #mayBeGoType(start: number): boolean {
    const text = this.#text
    let at = start
    for (let pairs = 0; pairs < MAX_DEPTH && text[at] === OPEN_BRACKET; pairs++) {
      at = skipDigits(text, at + 1)
      if (text[at++] !== CLOSE_BRACKET) return false
    }
    return isLetter(text[at])
  }

  #readWord(start: number): number {
    const text = this.#text
    let end = start
    while (end < text.length && !ENDS_WORD[text[end]] && blankLength(text, end) === 0) end += lengthOfMark(text, end)
    const isFirst = this.#sink.width === 0
    const cellEnd = this.#cells.addWord(start, end)
    if (cellEnd === NO_CELL) return this.#readSyntax(start, end)
    if (isFirst) this.#startRow(start)
    // The last comma is left to be read as a token, which looks for a second one.
    return text[cellEnd] === COMMA ? this.#cells.addSeparated(cellEnd + 1, COMMA) - 1 : cellEnd
  }

  /** Passes a word that is no cell but part of the language. Returns where to go on. */
  #readSyntax(start: number, end: number): number {
    const text = this.#text
    const head = this.#headAt(start)
    const wrapper = WRAPPER.exec(head)?.[0]
    if (wrapper) {
      this.#open(start, END_OF_WRAPPER)
      return start + wrapper.length
    }
    const mayBeArgument = this.#isComplete || this.#awaited.at(-1) === END_OF_WRAPPER
    const skipped = TYPE.exec(head) ?? (mayBeArgument ? KEYWORD_ARGUMENT.exec(head) : null)
    if (skipped) return start + skipped[0].length
    const isCall = OPENERS.includes(text[end]) && (isLetter(text[start]) || text[start] === AMPERSAND)
    // A NumPy scalar that is no cell must not pass for a call around a row.
    if (isCall && !/^np\.(?:u?int|float|bool)/.test(head)) return end
    throw this.#cells.notACell(start, end)
  }

  /** A string is one cell if it can be, and else a row. */
  #readString(start: number): number {
    const text = this.#text
    let end = start + 1
    while (!isLineEnd(text, end) && text[end] !== text[start]) end++
    if (isLineEnd(text, end) || end === start + 1) throw this.#cells.notACell(start, end)
    const isFirst = this.#sink.width === 0
    // Below the row "01", the string "10" is a row too, and not ten.
    const isRow = this.#sink.takesNumbers && this.#sharesBracket && isFirst
    if (!isRow && this.#cells.addWord(start, end + 1) !== NO_CELL) {
      if (isFirst) this.#startRow(start)
      return end + 1
    }
    const cellsEnd = isFirst ? this.#cells.addCharacters(start + 1, end) : start + 1
    if (cellsEnd < end) throw this.#cells.notACell(cellsEnd, end)
    this.#startRow(start + 1)
    this.#sharesBracket = true
    this.#endRow()
    return end + 1
  }

  #startRow(at: number): void {
    if (this.#cellDepth === 0) {
      this.#cellDepth = this.#depth
      this.#isOutermost = this.#awaited.length === 1
    }
    // Extra brackets around a pattern do no harm, but a program that returns them has made a mistake.
    if (this.#sink.takesNumbers && this.#depth > 2) throw this.#badNesting(at)
    if (this.#depth === 0 || this.#depth !== this.#cellDepth || this.#isComplete) throw this.#badNesting(at)
    this.#isEmpty = false
    this.#rowStart = at
  }

  #endRow(): void {
    const { width } = this.#sink
    if (!areConsistent(this.#cells.marks)) throw faultAt(this.#text, this.#rowStart, MIXED_MARKS)
    if (this.#height > 0 && width !== this.#width) {
      throw faultAt(this.#text, this.#rowStart, raggedRow(width, this.#width))
    }
    this.#width = width
    this.#sink.endRow(this.#height++)
  }

  #open(at: number, closer: number): void {
    if (this.#sink.width > 0 || this.#awaited.length === MAX_DEPTH) throw this.#badNesting(at)
    this.#awaited.push(closer)
    if (closer !== END_OF_WRAPPER) this.#depth++
    this.#isEmpty = true
  }

  #close(at: number): void {
    const awaited = this.#awaited.at(-1)
    if (this.#text[at] !== (awaited === END_OF_WRAPPER ? CLOSE_PARENTHESIS : awaited)) {
      throw faultAt(this.#text, at, 'This bracket does not match the one that it closes. Use a pair.')
    }
    const endsRow = this.#isEmpty || this.#sink.width > 0
    if (this.#isEmpty) this.#startRow(at)
    if (endsRow) this.#endRow()
    if (awaited !== END_OF_WRAPPER) {
      this.#isComplete ||= this.#sharesBracket || this.#depth < this.#cellDepth
      this.#depth--
    }
    this.#awaited.pop()
  }

  /** The text at a place, for a regular expression. It may run over line ends. */
  #headAt(at: number): string {
    this.#budget.spend(WORK_PER_LONG_WORD, READING)
    return stringOf(this.#text, at, at + LONGEST_WORD)
  }

  #badNesting(at: number): Error {
    return faultAt(this.#text, at, 'The brackets here do not make one list of rows. Write it like [[0,1],[1,0]].')
  }
}

/** Reads the rows in the brackets that open at a place. */
export function readBrackets(text: Uint8Array, start: number, sink: CellSink, budget: Budget): BoardRead {
  budget.spend((text.length - start) * WORK_PER_BYTE, READING)
  return new BracketReader(text, sink, budget).read(start)
}

/** Reads the array at the place that `arrayStart` gave, as a pattern. */
export function readArrayLiteral(text: Uint8Array, start: number, states: number, budget: Budget): Source {
  const board = boardBuilderFor(states, budget)
  const { end, ...size } = readBrackets(text, start, board, budget)
  requireOnlyProse(text, end, budget, states)
  return board.toSource(size)
}
