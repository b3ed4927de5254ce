/**
 * Splits a JSON object into its members without parsing them, since JSON.parse takes up to 16 bytes of memory for
 * each byte of a board. Only the object's own syntax is checked here; whoever reads a value checks the rest.
 */

import { CLOSE_BRACKET, COMMA, OPEN_BRACKET, QUOTE } from '../../formats/text/bytes.ts'
import { InvalidRequestError, quote } from '../../life/index.ts'
import { code, hexAt, isSpace, skipSpace, textAt } from './bytes.ts'
import { type Field, nameIn } from './fields.ts'

const BACKSLASH = code('\\')
const COLON = code(':')
const OPEN_BRACE = code('{')
const CLOSE_BRACE = code('}')
const LETTER_U = code('u')

/** The byte that each one-letter escape stands for; 0 where there is no such escape. */
const ESCAPES = new Uint8Array(256)
for (const letter of '"\\/bfnrt') ESCAPES[code(letter)] = code(JSON.parse(`"\\${letter}"`))

/** C and its kin write a board as `{{0, 1}, {1, 0}}`. A brace before a name is meant as JSON, however quoted. */
export function isJsonObject(bytes: Uint8Array): boolean {
  const start = skipSpace(bytes, 0)
  return bytes[start] === OPEN_BRACE && /^(?:["'}\\]|\w+\s*:|$)/.test(textAt(bytes, skipSpace(bytes, start + 1), 32))
}

function broken(bytes: Uint8Array, at: number, wanted: string): InvalidRequestError {
  const found = at < bytes.length ? `byte ${at + 1} starts ${quote(textAt(bytes, at, 20))}` : 'it ends'
  return new InvalidRequestError(`The body is not valid JSON: ${found} where there should be ${wanted}.`)
}

/** The place just past the string that opens at `start`. */
function endOfString(bytes: Uint8Array, start: number): number {
  for (let at = start + 1; at < bytes.length; at++) {
    if (bytes[at] === QUOTE) return at + 1
    if (bytes[at] === BACKSLASH) at++
  }
  throw broken(bytes, bytes.length, 'a closing double quote')
}

/** In four bytes at once, two bits that a 0, a 1, a comma and a space lack. A quote or a bracket has one of them. */
const STRUCTURE_BITS = 0x42424242

function endOfNest(bytes: Uint8Array, start: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const lastWord = bytes.length - 4
  let depth = 0
  for (let at = start; at < bytes.length; at++) {
    // Nearly every byte of a board is a digit or a comma.
    while (at < lastWord && (view.getInt32(at, true) & STRUCTURE_BITS) === 0) at += 4
    const byte = bytes[at]
    if (byte === QUOTE) at = endOfString(bytes, at) - 1
    else if (byte === OPEN_BRACKET || byte === OPEN_BRACE) depth++
    else if ((byte === CLOSE_BRACKET || byte === CLOSE_BRACE) && --depth === 0) return at + 1
  }
  throw broken(bytes, bytes.length, 'a closing bracket')
}

const endsWord = (byte: number): boolean =>
  byte === COMMA || byte === CLOSE_BRACE || byte === CLOSE_BRACKET || isSpace(byte)

export function endOfValue(bytes: Uint8Array, start: number): number {
  if (bytes[start] === QUOTE) return endOfString(bytes, start)
  if (bytes[start] === OPEN_BRACKET || bytes[start] === OPEN_BRACE) return endOfNest(bytes, start)
  let at = start
  while (at < bytes.length && !endsWord(bytes[at])) at++
  if (at === start) throw broken(bytes, at, 'a value')
  return at
}

/** The members of an object that `isJsonObject` has recognised. */
export function* jsonFields(bytes: Uint8Array): Iterable<Field> {
  let at = skipSpace(bytes, skipSpace(bytes, 0) + 1)
  for (let isFirst = true; bytes[at] !== CLOSE_BRACE; isFirst = false) {
    if (!isFirst) {
      if (bytes[at] !== COMMA) throw broken(bytes, at, 'a comma or a closing brace')
      at = skipSpace(bytes, at + 1)
    }
    if (bytes[at] !== QUOTE) throw broken(bytes, at, "a field's name in double quotes")
    const nameEnd = endOfString(bytes, at)
    const name = nameIn(unquote(bytes.subarray(at, nameEnd)))
    at = skipSpace(bytes, nameEnd)
    if (bytes[at] !== COLON) throw broken(bytes, at, 'a colon')
    const start = skipSpace(bytes, at + 1)
    const end = endOfValue(bytes, start)
    yield { name, value: bytes.subarray(start, end), isJson: true }
    at = skipSpace(bytes, end)
  }
  const rest = skipSpace(bytes, at + 1)
  if (rest < bytes.length) throw broken(bytes, rest, 'nothing more')
}

export const isJsonString = (value: Uint8Array): boolean => value[0] === QUOTE

export const isJsonNull = ({ value, isJson }: Field): boolean =>
  isJson === true && value.length === 4 && typeof value !== 'string' && textAt(value, 0, 4) === 'null'

const isHighSurrogate = (unit: number): boolean => unit >> 10 === 0xd800 >> 10
const isLowSurrogate = (unit: number): boolean => unit >> 10 === 0xdc00 >> 10
const REPLACEMENT_CHARACTER = 0xfffd

/** The UTF-16 code unit of a `\uXXXX` escape; -1 if there is none at that place. */
const unitAt = (bytes: Uint8Array, at: number): number =>
  bytes[at] === BACKSLASH && bytes[at + 1] === LETTER_U ? hexAt(bytes, at + 2, 4) : -1

/** Writes a code point as UTF-8, and returns the place after it. */
function putUtf8(bytes: Uint8Array, start: number, point: number): number {
  const tail = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3
  bytes[start] = tail === 0 ? point : (0xff80 >> tail) | (point >> (6 * tail))
  for (let i = 1; i <= tail; i++) bytes[start + i] = 0x80 | ((point >> (6 * (tail - i))) & 0x3f)
  return start + tail + 1
}

/** The UTF-8 text of a JSON string. It overwrites the literal, which is never the shorter of the two. */
export function unquote(literal: Uint8Array): Uint8Array {
  const bytes = literal.subarray(1, -1)
  let length = bytes.indexOf(BACKSLASH)
  if (length < 0) return bytes
  for (let at = length; at < bytes.length; ) {
    if (bytes[at] !== BACKSLASH) {
      bytes[length++] = bytes[at++]
    } else if (ESCAPES[bytes[at + 1]] !== 0) {
      bytes[length++] = ESCAPES[bytes[at + 1]]
      at += 2
    } else {
      let point = unitAt(bytes, at)
      if (point < 0) {
        const sequence = quote(textAt(bytes, at, 6))
        throw new InvalidRequestError(`The body is not valid JSON: ${sequence} is no escape. Double the backslash.`)
      }
      at += 6
      if (isHighSurrogate(point) && isLowSurrogate(unitAt(bytes, at))) {
        point = 0x10000 + ((point & 0x3ff) << 10) + (unitAt(bytes, at) & 0x3ff)
        at += 6
      }
      length = putUtf8(bytes, length, isHighSurrogate(point) || isLowSurrogate(point) ? REPLACEMENT_CHARACTER : point)
    }
  }
  return bytes.subarray(0, length)
}
