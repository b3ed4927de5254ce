/** One line of a typed board or a plaintext file, as cells. */

import {
  BANG,
  blankLength,
  COMMA,
  isLetter,
  isLineEnd,
  lineEnd,
  nextLine,
  SEMICOLON,
  SPACE,
  skipBlanks,
  TAB,
} from '../text/bytes.ts'
import type { BoardBuilder } from './board-builder.ts'
import { isQuote, MARK_OF_BYTE, markOfWord, NO_MARK, stateOf } from './marks.ts'

/** The separator of rows in which each character is a cell. */
export const BARE = -1

/** What `scan` returns for a line that is a row. */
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
    for (let i = at; i < end; i++) {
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
    if (first < end && markOfField(text, first, wordEnd < 0 ? end : wordEnd) === NO_MARK) return BARE
    hasLoneCell ||= first < end
  }
  return hasTab ? TAB : SPACE
}

export class RowScanner {
  /** The marks in the row that was scanned last. */
  marks = NO_MARK
  /** How many of its cells there are up to the last that is not an empty field. */
  filled = 0
  readonly #text: Uint8Array
  readonly #separator: number
  readonly #board: BoardBuilder

  constructor(text: Uint8Array, separator: number, board: BoardBuilder) {
    this.#text = text
    this.#separator = separator
    this.#board = board
  }

  /** Adds a line's cells to the board's open row. Returns the place of the first thing that is no cell, if any. */
  scan(start: number, end: number): number {
    this.marks = NO_MARK
    this.filled = 0
    if (this.#separator === BARE) return this.#scanCharacters(skipBlanks(this.#text, start), end)
    return this.#separator === SPACE ? this.#scanWords(start, end) : this.#scanFields(start, end)
  }

  #scanCharacters(start: number, end: number): number {
    const text = this.#text
    let at = start
    for (; at < end && MARK_OF_BYTE[text[at]] !== NO_MARK; at++) this.#add(MARK_OF_BYTE[text[at]])
    return isLineEnd(text, skipBlanks(text, at)) ? NO_FAULT : at
  }

  #scanWords(start: number, end: number): number {
    const text = this.#text
    for (let at = skipBlanks(text, start); at < end; ) {
      const wordEnd = this.#wordEnd(at, end)
      const mark = markOfField(text, at, wordEnd)
      if (mark === NO_MARK) return at
      this.#add(mark)
      at = skipBlanks(text, wordEnd)
    }
    return NO_FAULT
  }

  /** An empty field is a dead cell, as a spreadsheet saves it. */
  #scanFields(start: number, end: number): number {
    const text = this.#text
    for (let at = start; at <= end; at++) {
      // Nearly every field of a large board is one character.
      if (text[at + 1] === this.#separator && MARK_OF_BYTE[text[at]] !== NO_MARK) {
        this.#add(MARK_OF_BYTE[text[at++]])
        continue
      }
      const word = this.#skipPadding(at, end)
      const wordEnd = this.#wordEnd(word, end)
      at = this.#skipPadding(wordEnd, end)
      if (at < end && text[at] !== this.#separator) return word
      if (wordEnd === word || (wordEnd === word + 2 && isQuote(text[word]) && isQuote(text[word + 1]))) {
        this.#board.add(0)
        continue
      }
      const mark = markOfField(text, word, wordEnd)
      if (mark === NO_MARK) return word
      this.#add(mark)
    }
    return NO_FAULT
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
    while (at < end && text[at] !== this.#separator && blankLength(text, at) === 0) at++
    return at
  }

  #add(mark: number): void {
    this.marks |= mark
    this.#board.add(stateOf(mark))
    this.filled = this.#board.width
  }
}
