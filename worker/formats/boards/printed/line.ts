/** One line of a board without brackets, as cells. */

import {
  BANG,
  blankLength,
  COMMA,
  headOf,
  isLetter,
  isLineEnd,
  lineEnd,
  nextLine,
  SEMICOLON,
  SPACE,
  skipBlanks,
  TAB,
} from '../../text/bytes.ts'
import { isQuote, lengthOfMark, MARK_OF_BYTE, markOfWord, NO_MARK } from '../marks.ts'
import { type CellReader, LONGEST_WORD, NO_CELL } from './cells.ts'

/** The separator of rows in which each character is a cell. */
export const BARE = -1

/** Stands for the separator where each line may have its own: none, or blanks, or a comma or semicolon after each cell. */
export const ANY = -2

/** What `read` returns for a line that is a row. */
export const NO_FAULT = -1

/** The mark of a field or a word, which may be in quotes. */
function markOfField(text: Uint8Array, start: number, end: number): number {
  const quotes = end - start > 2 && isQuote(text[start]) && text[end - 1] === text[start] ? 1 : 0
  return markOfWord(text, start + quotes, end - quotes)
}

/** What stands between the cells of the rows that begin at a place: the first row with two cells decides. */
export function separatorOf(text: Uint8Array, start: number): number {
  let [hasTab, hasLoneCell] = [false, false]
  for (let at = start; at < text.length; at = nextLine(text, lineEnd(text, at))) {
    const [first, end] = [skipBlanks(text, at), lineEnd(text, at)]
    if (text[first] === BANG) continue
    let [wordEnd, hasComma, hasInnerTab] = [-1, false, false]
    for (let i = at; i < end; i += lengthOfMark(text, i)) {
      if (text[i] === SEMICOLON && !hasComma) return SEMICOLON
      hasComma ||= text[i] === COMMA
      hasTab ||= text[i] === TAB
      hasInnerTab ||= text[i] === TAB && i > first
      if (wordEnd < 0 && i > first && blankLength(text, i) > 0) wordEnd = i
    }
    // Below rows of one cell, a line that starts with a word is a remark, and says nothing about them.
    if (hasLoneCell && isLetter(text[first + 1]) && MARK_OF_BYTE[text[first + 1]] === NO_MARK) break
    if (hasComma) return COMMA
    if (wordEnd >= 0 && skipBlanks(text, wordEnd) < end) return hasInnerTab ? TAB : SPACE
    const isLoneCell = isQuote(text[first]) || markOfField(text, first, wordEnd < 0 ? end : wordEnd) !== NO_MARK
    if (first < end && !isLoneCell) return BARE
    hasLoneCell ||= first < end
  }
  return hasTab ? TAB : SPACE
}

/** Reads the cells of one line at a time. */
export class LineReader {
  /** How many cells the last line had, up to the last that is not an empty field. */
  filled = 0
  readonly #text: Uint8Array
  readonly #separator: number
  readonly #cells: CellReader

  constructor(cells: CellReader, separator: number) {
    this.#text = cells.text
    this.#separator = separator
    this.#cells = cells
  }

  /** Adds a line's cells to the sink's open row. Returns the place of the first thing that is no cell, if any. */
  read(start: number, end: number): number {
    const separator = this.#separator === ANY && this.#isOneWord(start, end) ? BARE : this.#separator
    this.filled = 0
    if (separator !== BARE && separator !== SPACE && separator !== ANY) return this.#readFields(start, end)
    const fault = separator === BARE ? this.#readCharacters(start, end) : this.#readWords(start, end)
    this.filled = this.#cells.sink.width
    return fault
  }

  /** Whether the line is like `0120` or `.O.`, and not a lone number like `1.0` or `-1`. */
  #isOneWord(start: number, end: number): boolean {
    const text = this.#text
    const first = skipBlanks(text, start)
    let at = first
    while (at < end && this.#cells.isCharacter(at)) at += lengthOfMark(text, at)
    return (
      skipBlanks(text, at) >= end &&
      !/^(?:\d\.0*|-\d+\.?0*)$/.test(headOf(text, first, Math.min(at - first, LONGEST_WORD)))
    )
  }

  #readCharacters(start: number, end: number): number {
    const at = this.#cells.addCharacters(skipBlanks(this.#text, start), end)
    return isLineEnd(this.#text, skipBlanks(this.#text, at)) ? NO_FAULT : at
  }

  #readWords(start: number, end: number): number {
    const text = this.#text
    for (let at = skipBlanks(text, start); at < end; ) {
      if (this.#separator === SPACE) at = skipBlanks(text, this.#cells.addSeparated(at, SPACE))
      if (at >= end) break
      const cellEnd = this.#cells.addWord(at, this.#wordEnd(at, end))
      if (cellEnd === NO_CELL) return at
      at = skipBlanks(text, cellEnd)
      if (this.#isPunctuation(text[at])) at = skipBlanks(text, at + 1)
    }
    return NO_FAULT
  }

  /** An empty field is a dead cell, as a spreadsheet saves it. */
  #readFields(start: number, end: number): number {
    const text = this.#text
    const { sink } = this.#cells
    for (let at = start; at <= end; at++) {
      const rest = this.#cells.addSeparated(at, this.#separator)
      if (rest > at) this.filled = sink.width
      const word = this.#skipPadding(rest, end)
      const wordEnd = this.#wordEnd(word, end)
      at = this.#skipPadding(wordEnd, end)
      if (at < end && text[at] !== this.#separator) return word
      if (wordEnd === word || (wordEnd === word + 2 && isQuote(text[word]) && isQuote(text[word + 1]))) {
        sink.add(0)
        continue
      }
      if (this.#cells.addWord(word, wordEnd) !== wordEnd) return word
      this.filled = sink.width
    }
    return NO_FAULT
  }

  #isPunctuation(byte: number): boolean {
    return this.#separator === ANY ? byte === COMMA || byte === SEMICOLON : byte === this.#separator
  }

  #skipPadding(from: number, end: number): number {
    const text = this.#text
    let at = from
    while (at < end && text[at] !== this.#separator && blankLength(text, at) > 0) at += blankLength(text, at)
    return at
  }

  #wordEnd(from: number, end: number): number {
    const text = this.#text
    let at = from
    while (at < end && !this.#isPunctuation(text[at]) && blankLength(text, at) === 0) at += lengthOfMark(text, at)
    return at
  }
}
