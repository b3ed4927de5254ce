/** What the scanners of bodies share. */

import { CR, LF, SPACE, TAB } from '../../formats/text/bytes.ts'

export const code = (character: string): number => character.charCodeAt(0)

export const isSpace = (byte: number): boolean => byte === SPACE || byte === LF || byte === CR || byte === TAB

/** The first place from `start` on that holds no white space as JSON defines it; the length if there is none. */
export function skipSpace(bytes: Uint8Array, start: number): number {
  let at = start
  while (at < bytes.length && isSpace(bytes[at])) at++
  return at
}

const HEX_VALUES = Int8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
)

/** The number that `count` hexadecimal digits spell; -1 if they are not all there. */
export function hexAt(bytes: Uint8Array, start: number, count: number): number {
  if (start + count > bytes.length) return -1
  let value = 0
  for (let at = start; at < start + count; at++) {
    if (HEX_VALUES[bytes[at]] < 0) return -1
    value = value * 16 + HEX_VALUES[bytes[at]]
  }
  return value
}

const decoder = new TextDecoder()

/** At most `length` bytes from `start`, as text. */
export const textAt = (bytes: Uint8Array, start: number, length: number): string =>
  decoder.decode(bytes.subarray(start, start + length))
