/** Answers as chunks of bytes, so that cells never become one large string. */

import { joinChunks } from '../formats/chunks.ts'

export const JSON_TYPE = 'application/json'
export const TEXT_TYPE = 'text/plain; charset=utf-8'

export interface Answer {
  readonly mediaType: string
  readonly chunks: Uint8Array[]
}

export const textOf = ({ chunks }: Answer): string => new TextDecoder().decode(joinChunks(chunks))

const encoder = new TextEncoder()

/**
 * A JSON object: the members of `small`, then those of `written`, whose values are JSON
 * already.
 */
export function jsonAnswer(small: object, written: Readonly<Record<string, Uint8Array[] | null>> = {}): Answer {
  let chunks: Uint8Array[] = []
  let text = JSON.stringify(small).slice(0, -1)
  for (const [name, value] of Object.entries(written)) {
    text += `${text === '{' ? '' : ','}${JSON.stringify(name)}:${value ? '' : 'null'}`
    if (!value) continue
    chunks = chunks.concat(encoder.encode(text), value)
    text = ''
  }
  chunks.push(encoder.encode(`${text}}\n`))
  return { mediaType: JSON_TYPE, chunks }
}
