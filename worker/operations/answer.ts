/** Answers as chunks of bytes, so that cells never become one large string. */

import { joinChunks } from '../formats/chunks.ts'
import { MAX_POOLED_BYTES, pooledArray } from '../life/pooled-array.ts'

export const JSON_TYPE = 'application/json'
export const TEXT_TYPE = 'text/plain; charset=utf-8'

export interface Answer {
  readonly mediaType: string
  readonly chunks: Uint8Array[]
}

export const textOf = ({ chunks }: Answer): string => new TextDecoder().decode(joinChunks(chunks))

const encoder = new TextEncoder()

/** The most bytes of UTF-8 for one code unit of a string. */
const MOST_BYTES_PER_UNIT = 3

function encode(text: string): Uint8Array {
  if (text.length * MOST_BYTES_PER_UNIT > MAX_POOLED_BYTES) return encoder.encode(text)
  const bytes = pooledArray(Uint8Array, text.length * MOST_BYTES_PER_UNIT)
  return bytes.subarray(0, encoder.encodeInto(text, bytes).written)
}

/**
 * A JSON object: the members of `small`, then those of `written`, whose values are JSON
 * already.
 */
export function jsonAnswer(small: object, written: Readonly<Record<string, Uint8Array[] | null>> = {}): Answer {
  const chunks: Uint8Array[] = []
  let text = JSON.stringify(small).slice(0, -1)
  for (const [name, value] of Object.entries(written)) {
    text += `${text === '{' ? '' : ','}${JSON.stringify(name)}:${value ? '' : 'null'}`
    if (!value) continue
    chunks.push(encode(text))
    for (const chunk of value) chunks.push(chunk)
    text = ''
  }
  chunks.push(encode(`${text}}\n`))
  return { mediaType: JSON_TYPE, chunks }
}
