/**
 * Unpacking gzip data. It drives zlib's own interface, which can stop after each deflate block. A block of a few
 * bytes that holds nothing still has its code tables built, so blocks are counted as well as bytes.
 */

import {
  Z_BLOCK,
  Z_BUF_ERROR,
  Z_OK,
  Z_STREAM_END,
  ZStream,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
} from 'pako'
import { type Budget, InvalidPatternError, TooLargeError } from '../../life/index.ts'

/** zlib's code for a window of 2^15 bytes inside a gzip header and trailer. */
const GZIP_WINDOW_BITS = 15 + 16

/** The most that one call takes in, and gives out, before its work is counted. */
const SLICE_BYTES = 2 ** 15

/** Deflate expands 1,032 times at most. */
const MAX_EXPANSION = 1032

const WORK_PER_BYTE_IN = 20
const WORK_PER_BYTE_OUT = 10
const WORK_PER_BLOCK = 15_000
const TASK = 'unpacking the gzip data'

const damaged = (cause: string): InvalidPatternError =>
  new InvalidPatternError(
    `The gzip data is damaged or cut short (${cause}). Use the whole file, unchanged.`,
  ).withRemedy('send-unchanged')

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b

export const bodyTooLarge = (limit: number, when: string): TooLargeError =>
  new TooLargeError(
    `The text is past the limit of ${limit} bytes ${when}. Send a smaller pattern, or the macrocell format.`,
    limit,
  )

/** The length in the trailer, if it is believable. It is only a first guess: it covers just the last member. */
function statedLength(bytes: Uint8Array, limit: number): number {
  const at = bytes.length - 4
  const length = (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0
  return length <= Math.min(limit, bytes.length * MAX_EXPANSION) ? length : 0
}

/** @throws TooLargeError as soon as the contents pass `limit` bytes. */
export function gunzip(bytes: Uint8Array, limit: number, budget: Budget): Uint8Array {
  const stream = new ZStream()
  zlibInflateInit2(stream, GZIP_WINDOW_BITS)
  stream.input = bytes
  // One spare byte tells contents of exactly this length from longer ones.
  stream.output = new Uint8Array(statedLength(bytes, limit) + 1)
  for (;;) {
    const { next_in: read, next_out: written } = stream
    if (written === stream.output.length) {
      const grown = new Uint8Array(Math.min(limit + 1, Math.max(SLICE_BYTES, 4 * written)))
      grown.set(stream.output)
      stream.output = grown
    }
    stream.avail_in = Math.min(SLICE_BYTES, bytes.length - read)
    stream.avail_out = Math.min(SLICE_BYTES, stream.output.length - written)
    const status = zlibInflate(stream, Z_BLOCK)
    if (stream.next_out > limit) throw bodyTooLarge(limit, 'once gunzipped')
    const byteWork = (stream.next_in - read) * WORK_PER_BYTE_IN + (stream.next_out - written) * WORK_PER_BYTE_OUT
    budget.spend(WORK_PER_BLOCK + byteWork, TASK)
    const isAtEnd = stream.next_in === bytes.length
    if (status === Z_STREAM_END) {
      if (isAtEnd) return stream.output.subarray(0, stream.next_out)
      // Another member follows.
      zlibInflateReset(stream)
    } else if (status === Z_BUF_ERROR) {
      // zlib says this whenever a call moves no byte, as for an empty block whose bits it had already taken in.
      if (isAtEnd) throw damaged('it ends too soon')
    } else if (status !== Z_OK) {
      throw damaged(stream.msg)
    }
  }
}
