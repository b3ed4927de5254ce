/**
 * In the Workers runtime a typed array with a buffer of its own takes over a microsecond to make and to free, and a
 * small request needs dozens. So small ones are cut from a shared slab, as Node's buffers are. No part of a slab is
 * handed out twice, so each array starts as zeros and stays its holder's.
 */

const SLAB_BYTES = 2 ** 15
export const MAX_POOLED_BYTES = 2 ** 11

/** Enough for any type of element. */
const ALIGNMENT = 8

export interface ArrayType<T> {
  readonly BYTES_PER_ELEMENT: number
  new (length: number): T
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T
}

let slab = new ArrayBuffer(SLAB_BYTES)
let used = 0

/**
 * An array of zeros whose `buffer` may hold other arrays too, and so must not be read or transferred. It keeps a whole
 * slab in memory, so it is not for what is kept in large numbers, such as a pattern's tree.
 */
export function pooledArray<T>(Type: ArrayType<T>, length: number): T {
  const bytes = length * Type.BYTES_PER_ELEMENT
  if (bytes > MAX_POOLED_BYTES) return new Type(length)
  if (used + bytes > SLAB_BYTES) {
    slab = new ArrayBuffer(SLAB_BYTES)
    used = 0
  }
  const array = new Type(slab, used, length)
  used += (bytes + ALIGNMENT - 1) & -ALIGNMENT
  return array
}
