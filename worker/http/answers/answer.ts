/** Responses made from chunks of bytes, so that cells never become one large string. */

import { byteLengthOf, joinChunks } from '../../formats/chunks.ts'
import { MIN_COUNTED_BYTES } from '../access/in-flight.ts'
import { Parcel } from './streamed-body.ts'

export { byteLengthOf }

export const JSON_TYPE = 'application/json'
export const TEXT_TYPE = 'text/plain; charset=utf-8'

const encoder = new TextEncoder()

/** What is behind each answer that is streamed. */
const parcels = new WeakMap<Response, Parcel>()

/** Takes the chunks over. */
export function bytesAnswer(chunks: Uint8Array[], mediaType: string): Response {
  const init = { headers: { 'Content-Type': mediaType } }
  const length = byteLengthOf(chunks)
  // For so little, one copy costs less than a stream does.
  if (length < MIN_COUNTED_BYTES) return new Response(joinChunks(chunks, length), init)
  const parcel = new Parcel(chunks)
  const answer = new Response(parcel.stream(), init)
  parcels.set(answer, parcel)
  return answer
}

/** Counts an answer among the bytes in flight until it is sent. @throws TryLaterError if there is no room. */
export function admit(answer: Response): Response {
  parcels.get(answer)?.admit()
  return answer
}

/** Frees an answer that will not be sent. */
export function discard(answer: Response): void {
  parcels.get(answer)?.drop()
}

/** The same answer for a second reader, to be dropped after use; undefined if there is no room for it. */
export function copyOf(answer: Response): { response: Response; drop(): void } | undefined {
  const parcel = parcels.get(answer)
  // A clone of a stream would keep, uncounted, all that one reader is ahead of the other.
  if (!parcel) return { response: answer.clone(), drop() {} }
  const copy = parcel.copy()
  return copy && { response: new Response(copy.stream(), { headers: answer.headers }), drop: () => copy.drop() }
}

/**
 * A JSON object: the members of `small`, which has at least one, then those of `written`, whose values are JSON
 * already.
 */
export function jsonAnswer(small: object, written: Readonly<Record<string, Uint8Array[] | null>> = {}): Response {
  let chunks: Uint8Array[] = []
  let text = JSON.stringify(small).slice(0, -1)
  for (const [name, value] of Object.entries(written)) {
    text += `,${JSON.stringify(name)}:${value ? '' : 'null'}`
    if (!value) continue
    chunks = chunks.concat(encoder.encode(text), value)
    text = ''
  }
  chunks.push(encoder.encode(`${text}}\n`))
  return bytesAnswer(chunks, JSON_TYPE)
}
