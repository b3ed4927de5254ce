import { decode } from '../../formats/index.ts'
import { type Budget, InvalidRequestError, MIB, TooLargeError } from '../../life/index.ts'
import { Lease, stalled } from '../../memory/in-flight.ts'

/** Up to here, the runtime's own reading is faster and its copies do not matter. */
const SMALL_BYTES = 64 * 1024

/** The factor by which a body's buffer grows. */
const GROWTH = 4

function tooLarge(size: string, limit: number): TooLargeError {
  return new TooLargeError(
    `The body is ${size} bytes, and the limit is ${limit} (${limit / MIB} MiB). ` +
      'Send the pattern in a more compact format, such as RLE or macrocell.',
    limit,
  )
}

/**
 * Frees a large buffer now, except on Node 20, which has no way to. Left to the collector, it could
 * still be there when the engine's memory fills.
 */
export function release({ buffer }: Uint8Array): void {
  if (buffer instanceof ArrayBuffer && buffer.byteLength > SMALL_BYTES) buffer.transfer?.(0)
}

function brokeOff(): never {
  throw new InvalidRequestError('The body broke off before its end. Send the request again.')
}

const declaredLength = (request: Request): number => Number.parseInt(request.headers.get('Content-Length') ?? '', 10)

export const isSmall = (request: Request): boolean => declaredLength(request) <= SMALL_BYTES

/** Cancelling at once would reset the connection under a client that is still sending, which would miss the answer. */
async function skipRest(reader: ReadableStreamDefaultReader<Uint8Array>, mostBytes: number): Promise<void> {
  for (let skipped = 0; skipped < mostBytes; ) {
    const { done, value: chunk } = await reader.read()
    if (done) return
    skipped += chunk.length
  }
  await reader.cancel()
}

/**
 * The least of `most`, a quarter of it, a sixteenth and so on that holds `needed` bytes. So a body takes room in
 * proportion to what has come, ends in a buffer of its declared size, and has at most a quarter of that copied.
 */
function capacityFor(needed: number, most: number): number {
  let capacity = most
  while (capacity > SMALL_BYTES && capacity >= GROWTH * needed) capacity = Math.ceil(capacity / GROWTH)
  return capacity
}

/** Counted among the bytes in flight until it returns. `declared` is 0 if the length is not known. */
async function readStream(stream: ReadableStream<Uint8Array>, declared: number, limit: number): Promise<Uint8Array> {
  let bytes = new Uint8Array()
  let length = 0
  const free = (): void => {
    release(bytes)
    bytes = new Uint8Array()
  }
  const lease = new Lease(free)
  const growTo = (capacity: number): void => {
    lease.hold(capacity)
    const grown = new Uint8Array(capacity)
    grown.set(bytes)
    release(bytes)
    bytes = grown
  }

  const reader = stream.getReader()
  try {
    for (;;) {
      const { done, value: chunk } = await reader.read().catch(brokeOff)
      if (lease.isEvicted) throw stalled()
      if (done) return bytes.subarray(0, length)
      const needed = length + chunk.length
      if (needed > limit) throw tooLarge(`at least ${needed}`, limit)
      if (needed > bytes.length) growTo(capacityFor(needed, needed <= declared ? declared : limit))
      lease.moved(chunk.length)
      bytes.set(chunk, length)
      length = needed
    }
  } catch (error) {
    free()
    lease.end()
    // A stream that has broken off rejects this, and is over anyway.
    await skipRest(reader, lease.isEvicted ? 0 : limit).catch(() => {})
    throw error
  } finally {
    lease.end()
  }
}

/**
 * The whole body in one buffer, which the caller may overwrite, and should `release` before its next `await`.
 * @throws TooLargeError as soon as the body is known to pass `limit` bytes.
 * @throws TryLaterError if other requests leave no room for it.
 */
export async function readBody(request: Request, limit: number): Promise<Uint8Array> {
  const declared = declaredLength(request)
  if (declared > limit) throw tooLarge(String(declared), limit)
  if (isSmall(request)) {
    const bytes = new Uint8Array(await request.arrayBuffer().catch(brokeOff))
    // HTTP holds a body to its declared length, but a Request made in the same process can declare anything.
    if (bytes.length > limit) throw tooLarge(String(bytes.length), limit)
    return bytes
  }
  return request.body ? readStream(request.body, declared || 0, limit) : new Uint8Array()
}

/** `decode`, if what it unpacks has room beside the bytes in flight. Reading that takes as much again. */
export function unpack(bytes: Uint8Array, limit: number, budget: Budget): Uint8Array {
  const text = decode(bytes, limit, budget)
  if (text.buffer === bytes.buffer) return text
  const lease = new Lease()
  try {
    lease.hold(text.buffer.byteLength)
    return text
  } catch (error) {
    release(text)
    throw error
  } finally {
    lease.end()
  }
}
