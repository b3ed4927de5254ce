/**
 * A bucket is one cache line that lists up to 16 nodes: first a one-byte tag for each, taken from
 * its content, then their addresses at three bytes each. One vector comparison checks all 16 tags, so
 * a search seldom touches a node other than the one it wants. Slots fill in order; tag 0 is vacant.
 * A tag is passed around as a vector that has it in every byte.
 */

export const BUCKET_BYTES: u32 = 64
export const BUCKET_SLOTS: u32 = 16

/** Odd numbers, one for each half of four addresses. Vectors are kept in memory because V8 rebuilds a literal at each use. */
const WEIGHTS: usize = memory.data<u16>([0x79b9, 0x3c6f, 0x2b4f, 0x4ae3, 0x6a09, 0x1e67, 0x5851, 0x742d], 16)
const LEAST_TAG: usize = memory.data<u32>([0x01010101, 0x01010101, 0x01010101, 0x01010101], 16)

export class Bucket {
  @inline
  static tagOfHash(hash: u32): v128 {
    return i8x16.splat(<i8>max<u32>(hash & 255, 1))
  }

  /** The second byte of a weighted sum. A branch that is found in its home needs no other hash. */
  @inline
  static tagOfChildren(children: v128): v128 {
    const lanes = i32x4.dot_i16x8_s(children, v128.load(WEIGHTS))
    const pairs = i32x4.add(lanes, v128.shuffle<u32>(lanes, lanes, 2, 3, 0, 1))
    const sum = i32x4.add(pairs, v128.shuffle<u32>(pairs, pairs, 1, 0, 3, 2))
    return i8x16.max_u(v128.shuffle<u8>(sum, sum, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1), v128.load(LEAST_TAG))
  }

  /** A bit for each slot that has the tag. */
  @inline
  static slotsWith(bucket: u32, tag: v128): i32 {
    return i8x16.bitmask(i8x16.eq(v128.load(bucket), tag))
  }

  @inline
  static nodeIn(bucket: u32, slot: u32): u32 {
    return Bucket.unpack(load<u32>(bucket + slot * 3, 15))
  }

  @inline
  static isFull(bucket: u32): bool {
    return load<u8>(bucket, BUCKET_SLOTS - 1) !== 0
  }

  /** The bucket must not be full. */
  @inline
  static add(bucket: u32, tag: v128, node: u32): void {
    const slot = ctz(Bucket.slotsWith(bucket, i32x4.splat(0)))
    v128.store8_lane(bucket + slot, tag, 0)
    store<u8>(bucket + slot * 3, node >> 3, 16)
    store<u16>(bucket + slot * 3, node >> 11, 17)
  }

  @inline
  static clear(bucket: u32): void {
    v128.store(bucket, i32x4.splat(0))
  }

  /** Nodes' addresses are multiples of 8 below 2^27, so they fit in the upper three bytes of a word. */
  @inline
  static pack(node: u32, lowByte: u32): u32 {
    return (node << 5) | lowByte
  }

  @inline
  static unpack(word: u32): u32 {
    return (word >> 8) << 3
  }
}
