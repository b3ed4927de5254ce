/** Forms as `curl -d 'pattern=...&generations=4'` sends them. URLSearchParams would copy the body several times. */

import { EQUALS, PLUS, SPACE } from '../../formats/text/bytes.ts'
import { code, hexAt, textAt } from './bytes.ts'
import { type Field, nameIn } from './fields.ts'

const AMPERSAND = code('&')
const PERCENT = code('%')

/** No field has a name of one letter, which sets a form apart from an RLE header, `x=3,y=3`. */
export const isUrlEncoded = (bytes: Uint8Array): boolean => /^[a-z][\w-]+=/i.test(textAt(bytes, 0, 32))

/** Overwrites the bytes with what they stand for. A `%` that starts no escape stays, as browsers have it. */
function percentDecode(bytes: Uint8Array): Uint8Array {
  let length = 0
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at]
    const escaped = byte === PERCENT ? hexAt(bytes, at + 1, 2) : -1
    if (escaped >= 0) at += 2
    bytes[length++] = escaped >= 0 ? escaped : byte === PLUS ? SPACE : byte
  }
  return bytes.subarray(0, length)
}

export function* urlEncodedFields(bytes: Uint8Array): Iterable<Field> {
  for (let start = 0; start < bytes.length; start++) {
    if (bytes[start] === AMPERSAND) continue
    const next = bytes.indexOf(AMPERSAND, start)
    const pair = bytes.subarray(start, next < 0 ? bytes.length : next)
    const equals = pair.indexOf(EQUALS)
    const nameEnd = equals < 0 ? pair.length : equals
    yield {
      name: nameIn(percentDecode(pair.subarray(0, nameEnd))),
      value: percentDecode(pair.subarray(nameEnd + 1)),
      isUpload: true,
    }
    start += pair.length
  }
}
