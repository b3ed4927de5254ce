/** Decimal integers in text: numbers while those are exact, bigints beyond. */

import { MAX_INPUT_INTEGER, quote } from '../../life/index.ts'
import { abs } from '../../life/integers.ts'
import { faultAt, headOf, isDigit, MINUS, PLUS, skipDigits, stringOf, ZERO } from './bytes.ts'

/** Any integer with this many digits is exact as a number. */
const SAFE_DIGITS = 15
const MAX_DIGITS = MAX_INPUT_INTEGER.toString().length

/** Where the signed integer that starts at a place ends; that same place if there is none. */
export function integerEnd(text: Uint8Array, start: number): number {
  const digits = text[start] === MINUS || text[start] === PLUS ? start + 1 : start
  return isDigit(text[digits]) ? skipDigits(text, digits) : start
}

/** The integer between two places; undefined if it is past the limit on input. */
export function integerBetween(text: Uint8Array, start: number, end: number): number | bigint | undefined {
  const digits = isDigit(text[start]) ? start : start + 1
  if (end - digits <= SAFE_DIGITS) {
    let value = 0
    for (let at = digits; at < end; at++) value = value * 10 + (text[at] - ZERO)
    return text[start] === MINUS ? 0 - value : value
  }
  if (end - digits > MAX_DIGITS) return undefined
  const value = BigInt(stringOf(text, start, end))
  return abs(value) > MAX_INPUT_INTEGER ? undefined : value
}

/**
 * The integer that a file must have at a place.
 * @param what The value's name with its article, for messages: `a coordinate`.
 */
export function requireInteger(text: Uint8Array, at: number, what: string): number | bigint {
  const end = integerEnd(text, at)
  if (end === at) throw faultAt(text, at, `Expected ${what}, a whole number, but found ${quote(headOf(text, at))}.`)
  const value = integerBetween(text, at, end)
  if (value === undefined) {
    throw faultAt(text, at, `${quote(headOf(text, at))} is too large for ${what}. The limit is 2^511 in size.`)
  }
  return value
}

/** A generation as Golly writes it, which may be with commas between its thousands. */
export function requireGeneration(text: Uint8Array, at: number): bigint {
  const [word] = headOf(text, at, 2 * MAX_DIGITS).split(/\s/)
  const digits = word.replaceAll(',', '')
  if (!/^\d+$/.test(digits) || BigInt(digits) > MAX_INPUT_INTEGER) {
    throw faultAt(text, at, `${quote(word)} is not a generation. Write a whole number from 0 to 2^511.`)
  }
  return BigInt(digits)
}
