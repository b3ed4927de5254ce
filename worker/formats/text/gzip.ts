import { Gunzip } from 'fflate'
import { type Budget, EdgelifeError, InvalidPatternError, TooLargeError } from '../../life/index.ts'

/** Deflate expands 1,032 times at most, so one slice overshoots the limit by no more than 4 MiB. */
const SLICE_BYTES = 4096
const MAX_EXPANSION = 1032

/** Twice the longest stored block. Input that yields nothing for longer is padding, which fflate would copy again and again. */
const MAX_BARREN_BYTES = 2 ** 17

/** A member ends in the CRC-32 and the length of its contents. */
const TRAILER_BYTES = 8

const WORK_PER_BYTE_IN = 20
const WORK_PER_BYTE_OUT = 10
const WORK_PER_MEMBER = 60_000
const TASK = 'unpacking the gzip data'

const CRC_TABLE = new Int32Array(256).map((_, byte) => {
  let crc = byte
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0)
  return crc
})

function crc32(bytes: Uint8Array): number {
  let crc = -1
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 0xff] ^ (crc >>> 8)
  return ~crc >>> 0
}

const wordAt = (bytes: Uint8Array, at: number): number =>
  (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0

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

/** @throws TooLargeError as soon as the contents pass `limit` bytes. */
export function gunzip(bytes: Uint8Array, limit: number, budget: Budget): Uint8Array {
  // The stated length is only a first guess: it can lie, and it covers only the last member.
  const statedLength = wordAt(bytes, bytes.length - 4)
  let contents = new Uint8Array(statedLength <= Math.min(limit, bytes.length * MAX_EXPANSION) ? statedLength : 0)
  let [length, memberStart, barrenBytes] = [0, 0, 0]

  const stream = new Gunzip((chunk) => {
    if (length + chunk.length > limit) throw bodyTooLarge(limit, 'once gunzipped')
    budget.spend(chunk.length * WORK_PER_BYTE_OUT, TASK)
    if (length + chunk.length > contents.length) {
      const grown = new Uint8Array(Math.min(limit, 4 * (length + chunk.length)))
      grown.set(contents)
      contents = grown
    }
    contents.set(chunk, length)
    length += chunk.length
    if (chunk.length > 0) barrenBytes = 0
  })
  // fflate checks no checksum, and damaged data can unpack to other cells.
  const endMember = (end: number): void => {
    budget.spend(WORK_PER_MEMBER, TASK)
    const member = contents.subarray(memberStart, length)
    const isIntact = wordAt(bytes, end - TRAILER_BYTES) === crc32(member) && wordAt(bytes, end - 4) === member.length
    if (!isIntact) throw damaged('its checksum does not match')
    memberStart = length
  }
  stream.onmember = endMember

  try {
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
      const slice = bytes.subarray(at, at + SLICE_BYTES)
      budget.spend(slice.length * WORK_PER_BYTE_IN, TASK)
      barrenBytes += slice.length
      if (barrenBytes > MAX_BARREN_BYTES) throw damaged(`${MAX_BARREN_BYTES} bytes of it hold nothing`)
      stream.push(slice, at + SLICE_BYTES >= bytes.length)
    }
  } catch (error) {
    throw error instanceof EdgelifeError || !(error instanceof Error) ? error : damaged(error.message)
  }
  endMember(bytes.length)
  return contents.subarray(0, length)
}
