/**
 * Cells into and out of the dense engine, through `Dense.transfer`: as a byte each, or as leaves.
 * Places here count from the grid's own corner, not the ring's.
 *
 * Neighbouring cells lie in the same bit of neighbouring words. So 16 words are transposed as a
 * square of 16 x 16 bytes, after which one bit of each byte of a vector is 16 cells side by side.
 * A row of one word is plain bits already.
 */

import { Fuel } from '../machine'
import { Dense } from './layout'

const SQUARE: usize = memory.data(256, 16)
const HALF_TRANSPOSED: usize = memory.data(256, 16)

/** For spreading 16 bits over 16 bytes: which byte of the two each takes, and which bit of that. */
const BYTE_OF_LANE: usize = memory.data<u8>([0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1], 16)
const BIT_OF_LANE: usize = memory.data<u8>([1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128], 16)

const WORK_PER_ROW: i32 = 12
const WORK_PER_SQUARE: i32 = 60

class Square {
  /** Interleaves the bytes of vectors i and i + 8, for each i. Four such rounds transpose the square. */
  @inline
  static interleave(from: usize, to: usize): void {
    for (let i: usize = 0; i < 128; i += 16) {
      const a = v128.load(from + i)
      const b = v128.load(from + i, 128)
      v128.store(to + 2 * i, i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23))
      v128.store(to + 2 * i, i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31), 16)
    }
  }

  /** The cells that are alive in a word in any of some rows. */
  @inline
  static merge(word: u32, y: u32, rows: u32): v128 {
    let at = Dense.wordAt(word, y + 1)
    let cells = v128.load(at)
    for (const last = at + (rows - 1) * 16; at < last; at += 16) cells = v128.or(cells, v128.load(at, 16))
    return v128.and(cells, Dense.mask(word))
  }
}

function transposeSquare(): void {
  for (let round = 0; round < 2; round++) {
    Square.interleave(SQUARE, HALF_TRANSPOSED)
    Square.interleave(HALF_TRANSPOSED, SQUARE)
  }
  Fuel.left -= WORK_PER_SQUARE
}

/** Writes into `Dense.rowBytes` at least the cells from `first` to `last`, counted from the ring, of some rows merged. */
function unpackRow(y: u32, rows: u32, first: u32, last: u32): void {
  const words = Dense.words
  const bytes = Dense.rowBytes
  const one = i8x16.splat(1)
  if (words === 1) {
    const cells = Square.merge(0, y, rows)
    for (let x = first & ~15; x <= last; x += 16) {
      const spread = i8x16.swizzle(cells, i8x16.add(v128.load(BYTE_OF_LANE), i8x16.splat(<i8>(x >> 3))))
      v128.store(bytes + x, i8x16.min_u(v128.and(spread, v128.load(BIT_OF_LANE)), one))
    }
    return
  }
  // The last square may have fewer than 16 words. It goes first, so that what it spills is overwritten.
  for (let start = <i32>(words - 1) & ~15; start >= 0; start -= 16) {
    for (let i: u32 = 0; i < min<u32>(16, words - start); i++)
      v128.store(SQUARE + i * 16, Square.merge(start + i, y, rows))
    transposeSquare()
    for (let byte = first / words / 8; byte <= last / words / 8; byte++) {
      let cells = v128.load(SQUARE + byte * 16)
      let to = bytes + byte * 8 * words + start
      for (let bit = 0; bit < 8; bit++, to += words) {
        v128.store(to, v128.and(cells, one))
        cells = i16x8.shr_u(cells, 1)
      }
      Fuel.left -= 6
    }
  }
}

/**
 * One row of a view, in which a byte stands for a square of side 2^shift: the squares over `width` cells from (x, y).
 * Returns the address of its bytes, which zeros follow.
 */
function viewRow(x: u32, y: u32, width: u32, shift: u32): u32 {
  const rows = min<u32>(1 << shift, Dense.height - y)
  unpackRow(y, rows, x + 1, x + width)
  const bytes = Dense.rowBytes + x + 1
  const zero = i8x16.splat(0)
  const one = i8x16.splat(1)
  v128.store(bytes + width, zero)
  for (let round: u32 = 0, length = width; round < shift; round++) {
    length = (length + 1) / 2
    for (let i: u32 = 0; i < length; i += 16) {
      const pairs = i8x16.narrow_i16x8_s(v128.load(bytes + 2 * i), v128.load(bytes + 2 * i, 16))
      v128.store(bytes + i, i8x16.min_u(pairs, one))
    }
    v128.store(bytes + length, zero)
  }
  Fuel.left -= WORK_PER_ROW + rows * Dense.words + width / 12
  return bytes
}

export function denseTransfer(): u32 {
  return Dense.transfer
}

/** Writes some rows of a view, as `viewRow` has them, one after another. They must fit in TRANSFER_BYTES. */
export function denseReadBytes(x: u32, y: u32, width: u32, shift: u32, rows: u32): void {
  const length = ((width - 1) >> shift) + 1
  for (let row: u32 = 0, to = Dense.transfer; row < rows; row++, to += length) {
    const bytes = viewRow(x, y + (row << shift), width, shift)
    for (let i: u32 = 0; i < length; i += 16) v128.store(to + i, v128.load(bytes + i))
  }
}

/** Writes up to 16 rows of a view as leaves, from the left. */
export function denseReadLeaves(x: u32, y: u32, width: u32, shift: u32, rows: u32): void {
  const leaves = ((width - 1) >> (shift + 4)) + 1
  const to = Dense.transfer
  if (rows < 16) memory.fill(to, 0, leaves * 32)
  for (let row: u32 = 0; row < rows; row++) {
    const bytes = viewRow(x, y + (row << shift), width, shift)
    for (let leaf: u32 = 0; leaf < leaves; leaf++) {
      store<u16>(to + leaf * 32 + row * 2, i8x16.bitmask(i16x8.shl(v128.load(bytes + leaf * 16), 7)))
    }
  }
}

/** The reverse of `unpackRow`. The bytes on either side of the row's own become rubbish in the ring and past it. */
function packRow(y: u32, bytes: u32): void {
  const words = Dense.words
  const ring = bytes - 1
  const one = i8x16.splat(1)
  if (words === 1) {
    const to = Dense.wordAt(0, y + 1)
    for (let x: u32 = 0; x <= Dense.width; x += 16)
      store<u16>(to + x / 8, i8x16.bitmask(i16x8.shl(v128.load(ring + x), 7)))
    return
  }
  for (let start: u32 = 0; start < words; start += 16) {
    for (let byte: u32 = 0; byte < 16; byte++) {
      let cells = i8x16.splat(0)
      let from = ring + (byte * 8 + 7) * words + start
      for (let bit = 0; bit < 8; bit++, from -= words)
        cells = v128.or(i8x16.add(cells, cells), v128.and(v128.load(from), one))
      v128.store(SQUARE + byte * 16, cells)
    }
    transposeSquare()
    for (let i: u32 = 0; i < min<u32>(16, words - start); i++) {
      v128.store(Dense.wordAt(start + i, y + 1), v128.load(SQUARE + i * 16))
    }
  }
}

/** Replaces whole rows, from row y on, with the bytes that the caller wrote. False if one is neither 0 nor 1. */
export function denseWriteBytes(y: u32, rows: u32): bool {
  const end = Dense.transfer + rows * Dense.width
  let seen = i8x16.splat(0)
  v128.store(end, seen)
  for (let at = Dense.transfer; at < end; at += 16) seen = v128.or(seen, v128.load(at))
  for (let row: u32 = 0; row < rows; row++) packRow(y + row, Dense.transfer + row * Dense.width)
  Fuel.left -= rows * (WORK_PER_ROW + Dense.width / 6)
  return !v128.any_true(v128.andnot(seen, i8x16.splat(1)))
}
