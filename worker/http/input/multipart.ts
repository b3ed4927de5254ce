/**
 * Forms with files (RFC 7578), as views of the body. `Request.formData` would copy each file, turn a part that has
 * no file name into a string, and need the right Content-Type.
 */

import { CR, MINUS } from '../../formats/text/bytes.ts'
import { InvalidRequestError, quote } from '../../life/index.ts'
import { textAt } from './bytes.ts'
import type { Field } from './fields.ts'

const MAX_HEADER_BYTES = 4096

/** A boundary of at most 70 characters, then a part's header. */
const OPENING = /^(?:\r\n)?(--[ -~]{1,70})\r\ncontent-[a-z-]+:/i
const NAME = /^content-disposition:(?:[^"\r\n]|"[^"\r\n]*")*?;\s*name=(?:"([^"]*)"|([^;\s]+))/im

const encoder = new TextEncoder()
const BLANK_LINE = encoder.encode('\r\n\r\n')

const openingOf = (bytes: Uint8Array): RegExpExecArray | null =>
  bytes[0] === MINUS || bytes[0] === CR ? OPENING.exec(textAt(bytes, 0, 128)) : null

export const isMultipart = (bytes: Uint8Array): boolean => openingOf(bytes) !== null

/** Where `sought` next starts, or -1. Linear, since all that is sought here starts with a CR and holds few. */
function find(bytes: Uint8Array, sought: Uint8Array, start: number): number {
  for (let at = start; at + sought.length <= bytes.length; at++) {
    if (bytes[at] !== CR) continue
    let same = 1
    while (same < sought.length && bytes[at + same] === sought[same]) same++
    if (same === sought.length) return at
  }
  return -1
}

function fieldOf(part: Uint8Array): Field {
  const headerEnd = find(part.subarray(0, MAX_HEADER_BYTES), BLANK_LINE, 0)
  const name = headerEnd < 0 ? null : NAME.exec(textAt(part, 0, headerEnd))
  if (!name) {
    throw new InvalidRequestError(
      `The form's part that starts ${quote(textAt(part, 0, 64).trim())} has no name. ` +
        'Give it a Content-Disposition header with one, then a blank line.',
    )
  }
  return { name: name[1] ?? name[2], value: part.subarray(headerEnd + BLANK_LINE.length), isUpload: true }
}

/** The parts of a form that `isMultipart` has recognised. */
export function* multipartFields(bytes: Uint8Array): Iterable<Field> {
  const [opening, boundary] = openingOf(bytes) ?? ['', '']
  const delimiter = encoder.encode(`\r\n${boundary}`)
  let start = opening.indexOf(boundary) + boundary.length
  while (bytes[start] !== MINUS || bytes[start + 1] !== MINUS) {
    const end = find(bytes, delimiter, start)
    if (end < 0) {
      throw new InvalidRequestError(
        `The form ends without its last boundary, ${quote(`${boundary}--`)}. Send it whole.`,
      )
    }
    yield fieldOf(bytes.subarray(start, end))
    start = end + delimiter.length
  }
}
