/**
 * A bucket is one cache line that lists up to 16 nodes: first a one-byte tag for each, taken from
 * its hash, then their addresses at three bytes each. One vector comparison checks all 16 tags, so
 * a search seldom touches a node other than the one it wants. Slots fill in order; tag 0 is vacant.
 */

export const BUCKET_BYTES: u32 = 64
export const BUCKET_SLOTS: u32 = 16

export class Bucket {
  @inline
  static tagOf(hash: u32): u32 {
    return max<u32>(hash & 255, 1)
  }

  /** A bit for each slot that has the tag. */
  @inline
  static slotsWith(bucket: u32, tag: u32): i32 {
    return i8x16.bitmask(i8x16.eq(v128.load(bucket), i8x16.splat(<i8>tag)))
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
  static add(bucket: u32, tag: u32, node: u32): void {
    const slot = ctz(Bucket.slotsWith(bucket, 0))
    store<u8>(bucket + slot, tag)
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
