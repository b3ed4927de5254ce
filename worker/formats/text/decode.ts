import type { Budget } from '../../life/index.ts'
import { bodyTooLarge, gunzip, isGzip } from './gzip.ts'

const WORK_PER_UTF_16_BYTE = 20

/** How many leading bytes show that text without a byte-order mark is UTF-16. */
const SAMPLE_BYTES = 8

/** Which byte of each UTF-16 unit is the high one; undefined for other text. */
function highByteOf(bytes: Uint8Array): 0 | 1 | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 1
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 0
  if (bytes.length < 2 || (bytes[0] !== 0 && bytes[1] !== 0)) return undefined
  const high = bytes[0] === 0 ? 0 : 1
  return bytes.subarray(0, SAMPLE_BYTES).every((byte, at) => (byte === 0) === ((at & 1) === high)) ? high : undefined
}

/** Writes UTF-16 as UTF-8 and returns its length. What does not fit in `target` is only counted. */
function transcode(bytes: Uint8Array, high: 0 | 1, target: Uint8Array): number {
  const unitAt = (at: number): number => (bytes[at + high] << 8) | bytes[at + 1 - high]
  let length = 0
  const put = (byte: number): void => {
    if (length < target.length) target[length] = byte
    length++
  }
  for (let at = 0; at + 1 < bytes.length; at += 2) {
    let point = unitAt(at)
    if (point < 0x80) {
      put(point)
      continue
    }
    if (point >> 10 === 0x36 && unitAt(at + 2) >> 10 === 0x37) {
      at += 2
      point = 0x10000 + ((point & 0x3ff) << 10) + (unitAt(at) & 0x3ff)
    }
    const followers = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3
    put(((0xff80 >> followers) & 0xff) | (point >> (6 * followers)))
    for (let i = followers - 1; i >= 0; i--) put(0x80 | ((point >> (6 * i)) & 0x3f))
  }
  return length
}

function fromUtf16(bytes: Uint8Array, high: 0 | 1, limit: number, budget: Budget): Uint8Array {
  budget.spend(bytes.length * WORK_PER_UTF_16_BYTE, 'decoding UTF-16')
  const length = transcode(bytes, high, new Uint8Array(0))
  if (length > limit) throw bodyTooLarge(limit, 'as UTF-8')
  const text = new Uint8Array(length)
  transcode(bytes, high, text)
  return text
}

/**
 * A body as the readers take it: gunzipped, not UTF-16, and with no byte-order mark. Bytes of an
 * 8-bit code page stay, since only comments hold them. Shares memory with `bytes` where it can.
 * @throws TooLargeError if unpacking or decoding gives more than `limit` bytes.
 */
export function decode(bytes: Uint8Array, limit: number, budget: Budget): Uint8Array {
  const unpacked = isGzip(bytes) ? gunzip(bytes, limit, budget) : bytes
  const high = highByteOf(unpacked)
  const text = high === undefined ? unpacked : fromUtf16(unpacked, high, limit, budget)
  return text[0] === 0xef && text[1] === 0xbb && text[2] === 0xbf ? text.subarray(3) : text
}
