/**
 * A wider base case for chaos under Conway's rule: 64 x 64 cells become their middle 32 x 32, 16 generations on.
 *
 * The recursion would look up 13 squares on the way, which pays only if most of them are known. Around new leaves they
 * cannot be, and few are ever met again. Stepping the cells directly is then quicker, and makes far fewer nodes.
 *
 * A row is a 64-bit lane with the leftmost cell in the lowest bit. The square is folded in half: vector i holds rows
 * 31 - i and 32 + i. The rule cannot tell up from down, so both lanes are treated alike, and the two rows that each
 * generation spoils, at the top and the bottom, are one vector, which later generations can leave out.
 *
 * It is also the only base case of narrow leaves, whose 10, 14 or 15 cells a side lie in their north-west corner. The square
 * is then four such sides wide, and a leap is as many generations as a leaf has cells on a side.
 */

import { Fuel } from '../machine'
import { CONWAY, LOWER, Rule, UPPER } from '../rule'
import { join, LEAF_BYTES, LEAF_SIDE, leafOf, Nodes } from './nodes'

export const WIDE_LEVEL: i32 = 6
/** With full leaves. */
const WORK_PER_WIDE_CASE: i32 = 950

/** A leaf is new if it lies this near to the newest, which makes it one of the last 64 or so. */
const NEW_BYTES: u32 = 86 * LEAF_BYTES
/** Of a square's 16 leaves. With fewer, regular patterns lose more memos than chaos gains. */
const FEWEST_NEW_LEAVES: i32 = 4

const ROWS: usize = memory.data(32 * 16, 64)
/** The bytes of eight rows in reverse order. Read from further on, it leaves out the last rows. */
const BACKWARDS: usize = memory.data<u16>(
  [0x0f0e, 0x0d0c, 0x0b0a, 0x0908, 0x0706, 0x0504, 0x0302, 0x0100, 0, 0, 0, 0, 0, 0],
  16,
)
/** A mask for the lower half of a leaf. Read from further on, it leaves out the last rows too. */
const FULL_ROWS: usize = memory.data<i16>([-1, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0], 16)

class Wide {
  @inline
  static get(i: usize): v128 {
    return v128.load(ROWS + i * 16)
  }

  /** Steps vectors i to i + 3 in place, given the first of them and those on either side. Returns what the last held. */
  @inline
  static stepFour(i: usize, before: v128, first: v128, after: v128): v128 {
    const second = Wide.get(i + 1)
    v128.store(ROWS + i * 16, Rule.byRows(CONWAY, UPPER, before, first, second))
    const third = Wide.get(i + 2)
    v128.store(ROWS + i * 16, Rule.byRows(CONWAY, LOWER, first, second, third), 16)
    const last = Wide.get(i + 3)
    v128.store(ROWS + i * 16, Rule.byRows(CONWAY, UPPER, second, third, last), 32)
    v128.store(ROWS + i * 16, Rule.byRows(CONWAY, LOWER, third, last, after), 48)
    return last
  }

  /** The address of row y. */
  @inline
  static placeOf(y: usize): usize {
    return ROWS + (y < 32 ? (31 - y) * 16 : (y - 32) * 16 + 8)
  }

  /** Vectors i and i + 1, from two northern rows and two southern ones. */
  @inline
  static setTwo(i: usize, north: v128, south: v128): void {
    v128.store(ROWS + i * 16, v128.shuffle<u64>(north, south, 0, 2))
    v128.store(ROWS + i * 16, v128.shuffle<u64>(north, south, 1, 3), 16)
  }

  /** Vectors i to i + 3, from the western and the eastern 32 cells of four northern rows and of four southern ones. */
  @inline
  static setFour(i: usize, nw: v128, ne: v128, sw: v128, se: v128): void {
    Wide.setTwo(i, v128.shuffle<u32>(nw, ne, 0, 4, 1, 5), v128.shuffle<u32>(sw, se, 0, 4, 1, 5))
    Wide.setTwo(i + 2, v128.shuffle<u32>(nw, ne, 2, 6, 3, 7), v128.shuffle<u32>(sw, se, 2, 6, 3, 7))
  }

  /** Eight rows of the leaf whose address lies at `child`: the first (0) or the last (1), counted from the fold. */
  @inline
  static rowsOf(child: u32, half: i32, side: i32, isNorth: bool): v128 {
    const leaf = load<u32>(child)
    if (!isNorth) return v128.load(leaf + half * 16)
    if (half === 0) return v128.swizzle(v128.load(leaf + (side - 8) * 2), v128.load(BACKWARDS))
    return v128.swizzle(v128.load(leaf), v128.load(BACKWARDS + (LEAF_SIDE - side) * 2))
  }

  /** The first (0) or last (1) four rows of two leaves side by side, with the cells moved together at the western end. */
  @inline
  static pair(west: v128, east: v128, quarter: i32, side: i32): v128 {
    const low = side < LEAF_SIDE ? v128.or(west, i16x8.shl(east, side)) : west
    const high = side < LEAF_SIDE ? i16x8.shr_u(east, LEAF_SIDE - side) : east
    return quarter === 0
      ? v128.shuffle<u16>(low, high, 0, 8, 1, 9, 2, 10, 3, 11)
      : v128.shuffle<u16>(low, high, 4, 12, 5, 13, 6, 14, 7, 15)
  }

  /** The same at the eastern end, so that the two pairs meet in the middle of a lane. */
  @inline
  static westPair(west: v128, east: v128, quarter: i32, side: i32): v128 {
    const pair = Wide.pair(west, east, quarter, side)
    return side < LEAF_SIDE ? i32x4.shl(pair, 32 - 2 * side) : pair
  }

  /** Vectors i to i + 7, from half of eight leaves. Each of the four arguments is where the addresses of two lie. */
  @inline
  static setEight(i: usize, nw: u32, ne: u32, sw: u32, se: u32, half: i32, side: i32): void {
    const a = Wide.rowsOf(nw, half, side, true)
    const b = Wide.rowsOf(nw + 4, half, side, true)
    const c = Wide.rowsOf(ne, half, side, true)
    const d = Wide.rowsOf(ne + 4, half, side, true)
    const e = Wide.rowsOf(sw, half, side, false)
    const f = Wide.rowsOf(sw + 4, half, side, false)
    const g = Wide.rowsOf(se, half, side, false)
    const h = Wide.rowsOf(se + 4, half, side, false)
    Wide.setFour(
      i,
      Wide.westPair(a, b, 0, side),
      Wide.pair(c, d, 0, side),
      Wide.westPair(e, f, 0, side),
      Wide.pair(g, h, 0, side),
    )
    Wide.setFour(
      i + 4,
      Wide.westPair(a, b, 1, side),
      Wide.pair(c, d, 1, side),
      Wide.westPair(e, f, 1, side),
      Wide.pair(g, h, 1, side),
    )
  }

  /** The 32 cells in the middle of the lanes of rows y to y + 3. */
  @inline
  static fourMiddles(y: usize): v128 {
    return i32x4(
      load<u32>(Wide.placeOf(y) + 2),
      load<u32>(Wide.placeOf(y + 1) + 2),
      load<u32>(Wide.placeOf(y + 2) + 2),
      load<u32>(Wide.placeOf(y + 3) + 2),
    )
  }

  /** Of rows y to y + 7, `side` cells from the given one of the middle 32 on. */
  @inline
  static halfLeaf(y: usize, column: i32, side: i32): v128 {
    const first = i32x4.shl(Wide.fourMiddles(y), 32 - column - side)
    const last = i32x4.shl(Wide.fourMiddles(y + 4), 32 - column - side)
    return i16x8.narrow_i32x4_u(i32x4.shr_u(first, 32 - side), i32x4.shr_u(last, 32 - side))
  }

  @inline
  static leafAt(y: usize, column: i32, side: i32): u32 {
    const fullRows = v128.load(FULL_ROWS + (LEAF_SIDE - side) * 2)
    return leafOf(Wide.halfLeaf(y, column, side), v128.and(Wide.halfLeaf(y + 8, column, side), fullRows))
  }

  /** `side` must be a constant, so that every address is one. */
  @inline
  static advance(branch: u32, side: i32, generations: i32): u32 {
    const nw = load<u32>(branch)
    const ne = load<u32>(branch, 4)
    const sw = load<u32>(branch, 8)
    const se = load<u32>(branch, 12)
    // The outer leaves are written over the blank rows of the inner ones.
    Wide.setEight(0, nw + 8, ne + 8, sw, se, 0, side)
    Wide.setEight(8, nw + 8, ne + 8, sw, se, 1, side)
    Wide.setEight(side, nw, ne, sw + 8, se + 8, 0, side)
    Wide.setEight(side + 8, nw, ne, sw + 8, se + 8, 1, side)
    for (let left = generations - 1; left >= 0; left--) advanceRows(side + left)
    return join(
      i32x4(
        Wide.leafAt(32 - side, 16 - side, side),
        Wide.leafAt(32 - side, 16, side),
        Wide.leafAt(32, 16 - side, side),
        Wide.leafAt(32, 16, side),
      ),
    )
  }
}

/**
 * Steps at least so many vectors one generation, outwards from the fold. It is written out, since fixed addresses need no
 * bounds checks, and the compiler then works out each vector's sums only once.
 */
function advanceRows(vectors: i32): void {
  const r0 = Wide.get(0)
  const r4 = Wide.get(4)
  // Across the fold, rows 31 and 32 are each other's neighbours.
  const r3 = Wide.stepFour(0, v128.shuffle<u32>(r0, r0, 2, 3, 0, 1), r0, r4)
  const r8 = Wide.get(8)
  const r7 = Wide.stepFour(4, r3, r4, r8)
  const r12 = Wide.get(12)
  const r11 = Wide.stepFour(8, r7, r8, r12)
  const r16 = Wide.get(16)
  const r15 = Wide.stepFour(12, r11, r12, r16)
  if (vectors <= 16) return
  const r20 = Wide.get(20)
  const r19 = Wide.stepFour(16, r15, r16, r20)
  if (vectors <= 20) return
  const r24 = Wide.get(24)
  const r23 = Wide.stepFour(20, r19, r20, r24)
  if (vectors <= 24) return
  const r28 = Wide.get(28)
  const r27 = Wide.stepFour(24, r23, r24, r28)
  if (vectors <= 28) return
  Wide.stepFour(28, r27, r28, i32x4.splat(0))
}

/** Whether `advanceWide` is likely to be quicker than the recursion, for a branch of 64 x 64 cells. */
export function suitsWideCase(branch: u32): bool {
  if (Rule.kind !== CONWAY) return false
  let newLeaves = 0
  for (let child: u32 = 0; child < 16; child += 4) {
    // Leaves grow downwards, and EMPTY wraps round to a great distance.
    const distances = i32x4.sub(v128.load(load<u32>(branch + child)), i32x4.splat(Nodes.firstLeaf))
    newLeaves += popcnt(i32x4.bitmask(i32x4.lt_u(distances, i32x4.splat(NEW_BYTES))))
  }
  return newLeaves >= FEWEST_NEW_LEAVES
}

/** The middle of a branch of 4 x 4 leaves, up to as many generations on as a leaf has cells on a side. */
export function advanceWide(branch: u32, leafSide: i32, generations: i32): u32 {
  Fuel.left -= (WORK_PER_WIDE_CASE * leafSide) / LEAF_SIDE
  if (leafSide === 10) return Wide.advance(branch, 10, generations)
  if (leafSide === 14) return Wide.advance(branch, 14, generations)
  if (leafSide === 15) return Wide.advance(branch, 15, generations)
  return Wide.advance(branch, LEAF_SIDE, generations)
}
