/** An operation's answer as a response. A large one is streamed, and its memory is counted until it is sent. */

import { byteLengthOf, joinChunks } from '../../formats/chunks.ts'
import { MIN_COUNTED_BYTES } from '../../memory/in-flight.ts'
import type { Answer } from '../../operations/index.ts'
import { StreamedBody } from './streamed-body.ts'

/** What is behind each answer that is streamed. */
const bodies = new WeakMap<Response, StreamedBody>()

/** Takes the chunks over. */
export function responseOf({ chunks, mediaType }: Answer): Response {
  const init = { headers: { 'Content-Type': mediaType } }
  const length = byteLengthOf(chunks)
  // For so little, one copy costs less than a stream does.
  if (length < MIN_COUNTED_BYTES) return new Response(joinChunks(chunks, length), init)
  const body = new StreamedBody(chunks)
  const answer = new Response(body.stream(), init)
  bodies.set(answer, body)
  return answer
}

/** Counts an answer among the bytes in flight until it is sent. @throws TryLaterError if there is no room. */
export function admit(answer: Response): Response {
  bodies.get(answer)?.admit()
  return answer
}

/** Frees an answer that will not be sent. */
export function discard(answer: Response): void {
  bodies.get(answer)?.drop()
}

/** The same answer for a second reader, to be dropped after use; undefined if there is no room for it. */
export function copyOf(answer: Response): { response: Response; drop(): void } | undefined {
  const body = bodies.get(answer)
  // A clone of a stream would keep, uncounted, all that one reader is ahead of the other.
  if (!body) return { response: answer.clone(), drop() {} }
  const copy = body.copy()
  return copy && { response: new Response(copy.stream(), { headers: answer.headers }), drop: () => copy.drop() }
}
