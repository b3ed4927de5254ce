/** The ways in which people and programs write one cell. Each is a bit, so that a set of them is a number. */

import { APOSTROPHE, DOT, hasWord, MINUS, ONE, PLUS, QUOTE, skipDigits, ZERO } from '../text/bytes.ts'

export const NO_MARK = 0
const DEAD_DIGIT = 1
const DEAD_DOT = 2
const DEAD_DASH = 4
const DEAD_UNDERSCORE = 8
const DEAD_SQUARE = 16
export const SHADE = 32
export const LIVE_DIGIT = 64
const LIVE_CAPITAL_O = 128
const LIVE_SMALL_O = 256
const LIVE_STAR = 512
export const LIVE_HASH = 1024
const LIVE_X = 2048
const LIVE_SQUARE = 4096
export const LIVE_BLOCK = 8192
/** A white pixel. It is a mark only where a cell must be 0 or 1: elsewhere 255 is a number like any other. */
export const LIVE_255 = 16384

export const DEAD_MARKS = DEAD_DIGIT | DEAD_DOT | DEAD_DASH | DEAD_UNDERSCORE | DEAD_SQUARE | SHADE
export const DIGIT_MARKS = DEAD_DIGIT | LIVE_DIGIT
const PLAINTEXT_MARKS = DEAD_DOT | LIVE_CAPITAL_O | LIVE_SMALL_O | LIVE_STAR

/** The mark that each byte is on its own. */
export const MARK_OF_BYTE = new Uint16Array(256)
for (const [character, mark] of Object.entries({
  0: DEAD_DIGIT,
  '.': DEAD_DOT,
  '-': DEAD_DASH,
  _: DEAD_UNDERSCORE,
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

/** In UTF-8 every symbol below is this byte and two more. */
const SYMBOL_LEAD = 0xe2

/** By those two bytes. A filled shape is alive, whatever colour the screen gives it. */
const MARK_OF_SYMBOL = new Map(
  Object.entries({ '◻□⬜▫○⚪': DEAD_SQUARE, '░': SHADE, '◼■⬛▪●⚫': LIVE_SQUARE, '█': LIVE_BLOCK }).flatMap(
    ([symbols, mark]) =>
      [...symbols].map((symbol) => {
        const [, second, third] = new TextEncoder().encode(symbol)
        return [(second << 8) | third, mark] as const
      }),
  ),
)

/** The mark that the character at a place is. */
export const markAt = (text: Uint8Array, at: number): number =>
  text[at] === SYMBOL_LEAD
    ? (MARK_OF_SYMBOL.get((text[at + 1] << 8) | text[at + 2]) ?? NO_MARK)
    : MARK_OF_BYTE[text[at]]

/**
 * In bytes; 1 for what is no mark. A scan steps by it, since the last byte of ■ would pass for a Latin-1 blank. A symbol
 * may have a variation selector after it, which asks for it as text or as an emoji.
 */
export function lengthOfMark(text: Uint8Array, at: number): number {
  if (text[at] !== SYMBOL_LEAD || markAt(text, at) === NO_MARK) return 1
  return text[at + 3] === 0xef && text[at + 4] === 0xb8 && (text[at + 5] & 0xfe) === 0x8e ? 6 : 3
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
  if (text[start] === SYMBOL_LEAD) return length === lengthOfMark(text, start) ? markAt(text, start) : NO_MARK
  if (length === 4 && hasWord(text, start, 'true')) return LIVE_DIGIT
  if (length === 5 && hasWord(text, start, 'false')) return DEAD_DIGIT
  const isBit = text[start] === ZERO || text[start] === ONE
  return isBit && isZeroFraction(text, start + 1, end) ? MARK_OF_BYTE[text[start]] : NO_MARK
}

/** The state that a JSON value is, under a rule with so many; -1 if it is none. */
export function stateOfWord(json: Uint8Array, start: number, end: number, states: number): number {
  const mark = markOfWord(json, start, end)
  if ((mark & DIGIT_MARKS) !== 0) return stateOf(mark)
  const digitsEnd = skipDigits(json, start)
  if (json[start] === ZERO || digitsEnd === start || (digitsEnd < end && !isZeroFraction(json, digitsEnd, end)))
    return -1
  let state = 0
  for (let at = start; at < digitsEnd; at++) state = state * 10 + json[at] - ZERO
  return state < states ? state : -1
}

/** The cure for a JSON value that is no state. */
export const stateAdvice = (states: number): string =>
  states > 2
    ? `Under this rule a cell must be a state from 0 to ${states - 1}, without quotes.`
    : 'A cell must be 0, 1, true or false, without quotes.'

/** Whether a set of marks leaves no doubt. `0` beside `.`, or `x` beside `o`, could mean either state. */
export function areConsistent(marks: number): boolean {
  const live = marks & ~DEAD_MARKS
  const dead = marks & DEAD_MARKS
  // Beside a digit, a dash could be a minus sign.
  if ((dead & (dead - 1)) !== 0 || (dead === DEAD_DASH && live === LIVE_DIGIT)) return false
  return (live & (live - 1)) === 0 || ((marks & DEAD_DOT) !== 0 && (marks & ~PLAINTEXT_MARKS) === 0)
}

export const MIXED_MARKS = `This row brings in a second way of writing cells, so which are alive is unclear. ${MARK_ADVICE}`

export const raggedRow = (length: number, firstLength: number | undefined): string =>
  `This row has length ${length}, but the first has length ${firstLength}. Give every row the same length.`
