/**
 * Lines, blanks and places in undecoded text. Readers work on bytes, since a 16 MiB body must not
 * be copied into a string. Reading past the end gives `undefined`, which equals no byte.
 */

import { InvalidPatternError, type Place, quote } from '../../life/index.ts'

export const TAB = 0x09
export const LF = 0x0a
export const CR = 0x0d
export const SPACE = 0x20
export const BANG = 0x21
export const QUOTE = 0x22
export const HASH = 0x23
export const DOLLAR = 0x24
export const APOSTROPHE = 0x27
export const STAR = 0x2a
export const PLUS = 0x2b
export const COMMA = 0x2c
export const MINUS = 0x2d
export const DOT = 0x2e
export const ZERO = 0x30
export const ONE = 0x31
export const SEMICOLON = 0x3b
export const EQUALS = 0x3d
export const OPEN_BRACKET = 0x5b
export const CLOSE_BRACKET = 0x5d

/** What the budget is told that every reader is doing. */
export const READING = 'reading the pattern'

export const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9
export const isLetter = (byte: number): boolean => (byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a
export const isLineEnd = (text: Uint8Array, at: number): boolean =>
  at >= text.length || text[at] === LF || text[at] === CR

export function lineEnd(text: Uint8Array, from: number): number {
  let at = from
  while (at < text.length && text[at] !== LF && text[at] !== CR) at++
  return at
}

/** The start of the line after the one that ends at `end`. CR CR LF is a CR LF that was converted twice. */
export function nextLine(text: Uint8Array, end: number): number {
  if (text[end] !== CR) return end + 1
  if (text[end + 1] === LF) return end + 2
  return text[end + 1] === CR && text[end + 2] === LF ? end + 3 : end + 1
}

/** The bytes in the blank at a place, or 0. Web pages and word processors add no-break and zero-width spaces. */
export function blankLength(text: Uint8Array, at: number): number {
  const byte = text[at]
  if (byte < 0xa0) return byte === SPACE || byte === TAB || byte === 0x0c ? 1 : 0
  if (byte === 0xa0) return 1
  if (byte === 0xc2) return text[at + 1] === 0xa0 ? 2 : 0
  const three = (byte << 16) | (text[at + 1] << 8) | text[at + 2]
  return (three >= 0xe28080 && three <= 0xe2808b) || three === 0xe280af || three === 0xe38080 || three === 0xefbbbf
    ? 3
    : 0
}

/** Past any blanks, staying on the line. */
export function skipBlanks(text: Uint8Array, from: number): number {
  let at = from
  while (at < text.length) {
    const length = blankLength(text, at)
    if (length === 0) break
    at += length
  }
  return at
}

/** Past any blanks and line ends. */
export function skipSpace(text: Uint8Array, from: number): number {
  let at = skipBlanks(text, from)
  while (at < text.length && (text[at] === LF || text[at] === CR)) at = skipBlanks(text, at + 1)
  return at
}

export function skipDigits(text: Uint8Array, from: number): number {
  let at = from
  while (at < text.length && isDigit(text[at])) at++
  return at
}

/** Whether `word`, which is ASCII in lower case, stands at a place in either case. */
export function hasWord(text: Uint8Array, at: number, word: string): boolean {
  for (let i = 0; i < word.length; i++) {
    const byte = text[at + i]
    if ((isLetter(byte) ? byte | 0x20 : byte) !== word.charCodeAt(i)) return false
  }
  return true
}

const UTF_8 = new TextDecoder()

/** Up to so many bytes, joining characters is quicker than calling the decoder. */
const FEW_BYTES = 24

/** A short stretch as a string: UTF-8 if it is that, else Latin-1. */
export function stringOf(text: Uint8Array, start: number, end: number): string {
  if (end - start <= FEW_BYTES) {
    let [ascii, at] = ['', start]
    while (at < end && text[at] < 0x80) ascii += String.fromCharCode(text[at++])
    if (at === end) return ascii
  }
  const bytes = text.subarray(start, end)
  const decoded = UTF_8.decode(bytes)
  // A stretch that was cut short may end in half a character.
  const isUtf8 = !decoded.slice(0, -1).includes('\ufffd') && (!decoded.endsWith('\ufffd') || !isLineEnd(text, end))
  return isUtf8 ? decoded : Reflect.apply(String.fromCharCode, undefined, bytes)
}

/** The rest of a line, cut at `most` bytes. That bounds what any regular expression can cost on it. */
export function headOf(text: Uint8Array, at: number, most = 200): string {
  let end = at
  while (end - at < most && !isLineEnd(text, end)) end++
  return stringOf(text, at, end)
}

/** The character at a place, as a message shows it. */
export function describeAt(text: Uint8Array, at: number): string {
  if (at >= text.length) return 'the end of the text'
  return isLineEnd(text, at) ? 'the end of the line' : quote([...headOf(text, at, 8)][0])
}

/** The lines and columns of some places, which must be in order. It takes one pass, however many they are. */
export function placesOf(text: Uint8Array, offsets: readonly number[]): Place[] {
  let [line, column, reached] = [1, 1, 0]
  let end = -1
  return offsets.map((at) => {
    if (end < 0) end = lineEnd(text, 0)
    for (; end < at && end < text.length; end = lineEnd(text, reached)) {
      reached = nextLine(text, end)
      line++
      column = 1
    }
    for (; reached < at; reached++) if ((text[reached] & 0xc0) !== 0x80) column++
    return { line, column }
  })
}

export const placeOf = (text: Uint8Array, at: number): Place => placesOf(text, [at])[0]

export const faultAt = (text: Uint8Array, at: number, message: string): InvalidPatternError =>
  new InvalidPatternError(message, placeOf(text, at))
