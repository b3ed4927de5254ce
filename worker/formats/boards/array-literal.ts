/**
 * A board as source code or a program's output has it: `[[0,1],[1,0]]`, `{{0,1},{1,0}}`, NumPy's
 * `array([[0 1] [1 0]])`, `vec![vec![false, true]]`, MATLAB's `[0 1; 1 0]`, `[".O", "O."]`, or a
 * bracketed row on each line. A row is an innermost bracket, or a string of several cells.
 */

import { type Budget, quote } from '../../life/index.ts'
import { bareSource, type Source } from '../source.ts'
import {
  blankLength,
  COMMA,
  faultAt,
  HASH,
  hasWord,
  headOf,
  isLetter,
  isLineEnd,
  lineEnd,
  nextLine,
  ONE,
  READING,
  SEMICOLON,
  SPACE,
  skipBlanks,
  skipSpace,
  stringOf,
  ZERO,
} from '../text/bytes.ts'
import { requireOnlyProse } from '../text/prose.ts'
import { BoardBuilder } from './board-builder.ts'
import {
  areConsistent,
  isQuote,
  MARK_ADVICE,
  MARK_OF_BYTE,
  MIXED_MARKS,
  markOfWord,
  NO_MARK,
  stateOf,
} from './marks.ts'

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

/** Up to the `=` of an assignment, and up to the brace after a type such as `new int[3][3]`. */
const DECLARATION = /^(?:[\w\s.:<>,;&*[\]$]*=[ \t]*)?(?:(?:new\s|\[\w*\])[\w <>,[\]]*(?=\s*\{))?/
const OPENINGS = /^(?:\s*(?:[a-z_][\w.:]*!?|&)?[[{(](?:\s*(?:\/\/|# ).*)?)+\s*/i
const FIRST_ITEM = /^(?:[-\d\]})"'.]|true|false|null|none|nan|inf|$)/i

/** Where the brackets of an array begin, if one starts on the line at a place. */
export function arrayStart(text: Uint8Array, at: number): number | undefined {
  if (!/[[{(]|=\s*$/.test(headOf(text, at, HEAD_BYTES))) return undefined
  const head = stringOf(text, at, at + HEAD_BYTES).replace(/[^\0-\x7f]/g, ' ')
  const declaration = DECLARATION.exec(head)?.[0] ?? ''
  const openings = OPENINGS.exec(head.slice(declaration.length))?.[0]
  if (!openings) return undefined
  const rest = head.slice(declaration.length + openings.length)
  // One bracket is common in a title: "Glider (1969)", "[1] Gardner".
  const isNested = /[[{(][^[{(]*[[{(]/.test(openings)
  const isLoneArray =
    /^\s*[[{(]/.test(openings) && /^(?:["'\]]|(?:[01]\.?0*|true|false)[\s,;]|[01]\]\s*(?:\[|$))/i.test(rest)
  return (isNested && FIRST_ITEM.test(rest)) || isLoneArray ? at + declaration.length : undefined
}

class ArrayReader {
  readonly #text: Uint8Array
  readonly #budget: Budget
  readonly #board: BoardBuilder
  /** The closing bracket that each open one awaits. */
  readonly #awaited: number[] = []
  #marks = NO_MARK
  #width = 0
  #height = 0
  /** How deep the cells lie; 0 until the first row. */
  #cellDepth = 0
  #rowStart = 0
  /** Whether the innermost open bracket is empty so far. */
  #isEmpty = false
  /** Whether the bracket that holds the rows has closed. */
  #isComplete = false
  /** Whether strings or semicolons divide the rows, where otherwise each has its own bracket. */
  #sharesBracket = false

  constructor(text: Uint8Array, budget: Budget) {
    this.#text = text
    this.#budget = budget
    this.#board = new BoardBuilder(budget)
  }

  read(start: number): Source {
    const text = this.#text
    let at = skipSpace(text, start)
    let end = at
    do {
      if (at >= text.length)
        throw faultAt(text, at, 'The text ends inside a bracket. Close it, or send the whole board.')
      this.#budget.spend(WORK_PER_TOKEN, READING)
      end = this.#readToken(at)
      at = skipSpace(text, end)
    } while (this.#awaited.length > 0 || this.#continuesAt(end, at))
    if (this.#cellDepth === 1 && this.#height === 1 && this.#width > 0 && !this.#sharesBracket) {
      throw faultAt(text, start, 'This is one flat list. Put each row in its own brackets, as in [[0,1],[1,0]].')
    }
    requireOnlyProse(text, at, this.#budget)
    return { ...bareSource('board', this.#board.finish()), size: { width: this.#width, height: this.#height } }
  }

  /** Outside all brackets: whether the array has yet to begin, or has more rows or its closing punctuation. */
  #continuesAt(tokenEnd: number, at: number): boolean {
    const text = this.#text
    if (this.#height === 0 || text[at] === COMMA || text[at] === SEMICOLON) return true
    // An empty line between bracketed rows is where a program began to print the next generation.
    const isAdjacent = skipBlanks(text, nextLine(text, skipBlanks(text, tokenEnd))) >= at
    return isAdjacent && !this.#isComplete && OPENERS.includes(text[at])
  }

  /** Returns the token's end. */
  #readToken(at: number): number {
    const text = this.#text
    const byte = text[at]
    if (byte === COMMA) {
      if (text[skipSpace(text, at + 1)] !== COMMA) return at + 1
      throw faultAt(text, at, 'A cell is missing between these commas. Write 0 for a dead one.')
    }
    if (ENDS_WORD[byte]) {
      if (OPENERS.includes(byte)) this.#open(at)
      else if (CLOSERS.includes(byte)) this.#close(at)
      else if (byte !== SEMICOLON) throw this.#notACell(at, at + 1)
      else if (this.#board.width > 0) {
        this.#sharesBracket = true
        this.#endRow()
      }
      return at + 1
    }
    if (isQuote(byte)) return this.#readString(at)
    if (hasWord(text, at, '//') || (byte === HASH && isLetter(text[skipBlanks(text, at + 1)]))) return lineEnd(text, at)
    return this.#readWord(at)
  }

  #readWord(start: number): number {
    const text = this.#text
    let end = start
    while (end < text.length && !ENDS_WORD[text[end]] && blankLength(text, end) === 0) end++
    const mark = markOfWord(text, start, end)
    if (mark === NO_MARK) {
      const isCall = OPENERS.includes(text[end]) && (isLetter(text[start]) || text[start] === 0x26)
      if (isCall || (this.#isComplete && hasWord(text, start, 'dtype='))) return end
      throw this.#notACell(start, end)
    }
    this.#addCell(mark, start)
    // Nearly every cell of a large board is a comma and one digit.
    for (; text[end] === COMMA && (text[end + 1] | 1) === ONE && text[end + 2] === COMMA; end += 2) {
      this.#marks |= MARK_OF_BYTE[text[end + 1]]
      this.#board.add(text[end + 1] - ZERO)
    }
    return end
  }

  #readString(start: number): number {
    const text = this.#text
    let end = start + 1
    while (!isLineEnd(text, end) && text[end] !== text[start]) end++
    if (isLineEnd(text, end) || end === start + 1) throw this.#notACell(start, end)
    const mark = markOfWord(text, start + 1, end)
    if (mark !== NO_MARK) {
      this.#addCell(mark, start)
      return end + 1
    }
    if (this.#board.width > 0) throw this.#notACell(start + 1, end)
    for (let at = start + 1; at < end; at++) {
      if (MARK_OF_BYTE[text[at]] === NO_MARK) throw this.#notACell(at, end)
      this.#addCell(MARK_OF_BYTE[text[at]], at)
    }
    this.#sharesBracket = true
    this.#endRow()
    return end + 1
  }

  #addCell(mark: number, at: number): void {
    if (this.#board.width === 0) this.#startRow(at)
    this.#marks |= mark
    this.#board.add(stateOf(mark))
  }

  #startRow(at: number): void {
    this.#cellDepth ||= this.#awaited.length
    if (this.#awaited.length !== this.#cellDepth || this.#isComplete) throw this.#badNesting(at)
    this.#isEmpty = false
    this.#rowStart = at
  }

  #endRow(): void {
    const { width } = this.#board
    if (!areConsistent(this.#marks)) throw faultAt(this.#text, this.#rowStart, MIXED_MARKS)
    if (this.#height > 0 && width !== this.#width) {
      const fault = `This row has length ${width}, but the first has length ${this.#width}.`
      throw faultAt(this.#text, this.#rowStart, `${fault} Give every row the same length.`)
    }
    this.#width = width
    this.#board.endRow(this.#height++)
  }

  #open(at: number): void {
    if (this.#board.width > 0 || this.#awaited.length === MAX_DEPTH) throw this.#badNesting(at)
    this.#awaited.push(CLOSERS[OPENERS.indexOf(this.#text[at])])
    this.#isEmpty = true
  }

  #close(at: number): void {
    if (this.#text[at] !== this.#awaited.at(-1)) {
      throw faultAt(this.#text, at, 'This bracket does not match the one that it closes. Use a pair.')
    }
    if (this.#isEmpty) {
      this.#startRow(at)
      this.#endRow()
    } else if (this.#board.width > 0) this.#endRow()
    this.#isComplete ||= this.#sharesBracket || this.#awaited.length < this.#cellDepth
    this.#awaited.pop()
  }

  #badNesting(at: number): Error {
    return faultAt(this.#text, at, 'The brackets here do not make one list of rows. Write it like [[0,1],[1,0]].')
  }

  #notACell(start: number, end: number): Error {
    const word = headOf(this.#text, start, Math.min(end - start, HEAD_BYTES))
    return faultAt(this.#text, start, `${quote(word)} is not a cell. ${MARK_ADVICE}`)
  }
}

/** Reads the array at the place that `arrayStart` gave. */
export function readArrayLiteral(text: Uint8Array, start: number, budget: Budget): Source {
  budget.spend((text.length - start) * WORK_PER_BYTE, READING)
  return new ArrayReader(text, budget).read(start)
}
