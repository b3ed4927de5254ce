/** The ways in which people and programs write one cell. Each is a bit, so that a set of them is a number. */

import { APOSTROPHE, DOT, hasWord, MINUS, ONE, PLUS, QUOTE, ZERO } from '../text/bytes.ts'

export const NO_MARK = 0
const DEAD_DIGIT = 1
const DEAD_DOT = 2
const LIVE_DIGIT = 4
const LIVE_CAPITAL_O = 8
const LIVE_SMALL_O = 16
const LIVE_STAR = 32
export const LIVE_HASH = 64
const LIVE_X = 128

export const DEAD_MARKS = DEAD_DIGIT | DEAD_DOT
export const DIGIT_MARKS = DEAD_DIGIT | LIVE_DIGIT
const PLAINTEXT_MARKS = DEAD_DOT | LIVE_CAPITAL_O | LIVE_SMALL_O | LIVE_STAR

/** The mark that each byte is on its own. */
export const MARK_OF_BYTE = new Uint8Array(256)
for (const [character, mark] of Object.entries({
  0: DEAD_DIGIT,
  '.': DEAD_DOT,
  1: LIVE_DIGIT,
  O: LIVE_CAPITAL_O,
  o: LIVE_SMALL_O,
  '*': LIVE_STAR,
  '#': LIVE_HASH,
  X: LIVE_X,
  x: LIVE_X,
})) {
  MARK_OF_BYTE[character.charCodeAt(0)] = mark
}

export const MARK_ADVICE = 'Write a dead cell as 0 or ".", and a live one as 1, "O", "*" or "#".'

/** 1 for a live mark, 0 for a dead one. */
export const stateOf = (mark: number): number => (DEAD_MARKS - mark) >>> 31

export const isQuote = (byte: number): boolean => byte === QUOTE || byte === APOSTROPHE

/** Whether what follows a digit leaves its value alone, as in `1.`, `1.0` and `1E+00`. */
function isZeroFraction(text: Uint8Array, start: number, end: number): boolean {
  if (text[start] !== DOT && !hasWord(text, start, 'e')) return false
  let at = text[start] === DOT ? start + 1 : start
  while (at < end && text[at] === ZERO) at++
  if (at + 1 < end && hasWord(text, at, 'e')) at += text[at + 1] === PLUS || text[at + 1] === MINUS ? 2 : 1
  while (at < end && text[at] === ZERO) at++
  return at === end
}

/** The mark that a whole word is. A boolean counts as a digit. */
export function markOfWord(text: Uint8Array, start: number, end: number): number {
  const length = end - start
  if (length === 1) return MARK_OF_BYTE[text[start]]
  if (length === 4 && hasWord(text, start, 'true')) return LIVE_DIGIT
  if (length === 5 && hasWord(text, start, 'false')) return DEAD_DIGIT
  const isBit = text[start] === ZERO || text[start] === ONE
  return isBit && isZeroFraction(text, start + 1, end) ? MARK_OF_BYTE[text[start]] : NO_MARK
}

/** Whether a set of marks leaves no doubt. `0` beside `.`, or `x` beside `o`, could mean either state. */
export function areConsistent(marks: number): boolean {
  const live = marks & ~DEAD_MARKS
  if ((marks & DEAD_MARKS) === DEAD_MARKS) return false
  return (live & (live - 1)) === 0 || ((marks & DEAD_DOT) !== 0 && (marks & ~PLAINTEXT_MARKS) === 0)
}

export const MIXED_MARKS = `This row brings in a second way of writing cells, so which are alive is unclear. ${MARK_ADVICE}`

export const raggedRow = (length: number, firstLength: number | undefined): string =>
  `This row has length ${length}, but the first has length ${firstLength}. Give every row the same length.`
