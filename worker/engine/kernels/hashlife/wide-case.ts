/**
 * A wider base case for chaos under Conway's rule: 64 x 64 cells become their middle 32 x 32, 16 generations on.
 *
 * The recursion would look up 13 squares on the way, which pays only if most of them are known. Around new leaves they
 * cannot be, and few are ever met again. Stepping the cells directly is then quicker, and makes far fewer nodes.
 *
 * A row is a 64-bit lane with the leftmost cell in the lowest bit. The square is folded in half: vector i holds rows
 * 31 - i and 32 + i. The rule cannot tell up from down, so both lanes are treated alike, and the two rows that each
 * generation spoils, at the top and the bottom, are one vector, which later generations can leave out.
 */

import { CONWAY, LOWER, Rule, UPPER } from '../rule'
import { join, LEAF_BYTES, leafOf, Nodes } from './nodes'

export const WIDE_LEVEL: i32 = 6
export const WORK_PER_WIDE_CASE: i32 = 950

/** A leaf is new if it lies this near to the newest, which makes it one of the last 64 or so. */
const NEW_BYTES: u32 = 86 * LEAF_BYTES
/** Of a square's 16 leaves. With fewer, regular patterns lose more memos than chaos gains. */
const FEWEST_NEW_LEAVES: i32 = 4

const ROWS: usize = memory.data(32 * 16, 64)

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

  @inline
  static setTwoRows(y: usize, rows: v128): void {
    v128.store64_lane(Wide.placeOf(y), rows, 0)
    v128.store64_lane(Wide.placeOf(y + 1), rows, 1)
  }

  /** Rows y to y + 7, from that half of each of four leaves side by side. */
  @inline
  static setEightRows(y: usize, a: v128, b: v128, c: v128, d: v128): void {
    const westFirst = v128.shuffle<u16>(a, b, 0, 8, 1, 9, 2, 10, 3, 11)
    const eastFirst = v128.shuffle<u16>(c, d, 0, 8, 1, 9, 2, 10, 3, 11)
    const westLast = v128.shuffle<u16>(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
    const eastLast = v128.shuffle<u16>(c, d, 4, 12, 5, 13, 6, 14, 7, 15)
    Wide.setTwoRows(y, v128.shuffle<u32>(westFirst, eastFirst, 0, 4, 1, 5))
    Wide.setTwoRows(y + 2, v128.shuffle<u32>(westFirst, eastFirst, 2, 6, 3, 7))
    Wide.setTwoRows(y + 4, v128.shuffle<u32>(westLast, eastLast, 0, 4, 1, 5))
    Wide.setTwoRows(y + 6, v128.shuffle<u32>(westLast, eastLast, 2, 6, 3, 7))
  }

  /** Rows y to y + 15, from the two leaves whose addresses lie at `west`, and the two at `east`. */
  @inline
  static setSixteenRows(y: usize, west: u32, east: u32): void {
    const a = load<u32>(west)
    const b = load<u32>(west, 4)
    const c = load<u32>(east)
    const d = load<u32>(east, 4)
    Wide.setEightRows(y, v128.load(a), v128.load(b), v128.load(c), v128.load(d))
    Wide.setEightRows(y + 8, v128.load(a, 16), v128.load(b, 16), v128.load(c, 16), v128.load(d, 16))
  }

  /** The middle 32 cells of rows y to y + 3. */
  @inline
  static fourMiddles(y: usize): v128 {
    return i32x4(
      load<u32>(Wide.placeOf(y) + 2),
      load<u32>(Wide.placeOf(y + 1) + 2),
      load<u32>(Wide.placeOf(y + 2) + 2),
      load<u32>(Wide.placeOf(y + 3) + 2),
    )
  }

  /** The western (0) or eastern (1) half of the middle of rows y to y + 7. */
  @inline
  static halfLeaf(y: usize, side: i32): v128 {
    const first = Wide.fourMiddles(y)
    const last = Wide.fourMiddles(y + 4)
    return side === 0
      ? i16x8.narrow_i32x4_u(i32x4.shr_u(i32x4.shl(first, 16), 16), i32x4.shr_u(i32x4.shl(last, 16), 16))
      : i16x8.narrow_i32x4_u(i32x4.shr_u(first, 16), i32x4.shr_u(last, 16))
  }
}

/**
 * Steps to the given generation, from 1 to 16, outwards from the fold as far as the cells are still known. It is written
 * out, since fixed addresses need no bounds checks, and the compiler then works out each vector's sums only once.
 */
function advanceRows(generation: i32): void {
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
  if (generation >= 16) return
  const r20 = Wide.get(20)
  const r19 = Wide.stepFour(16, r15, r16, r20)
  if (generation >= 12) return
  const r24 = Wide.get(24)
  const r23 = Wide.stepFour(20, r19, r20, r24)
  if (generation >= 8) return
  const r28 = Wide.get(28)
  const r27 = Wide.stepFour(24, r23, r24, r28)
  if (generation >= 4) return
  Wide.stepFour(28, r27, r28, i32x4.splat(0))
}

/** Whether `leapWide` is likely to be quicker than the recursion, for a branch of 64 x 64 cells. */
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

/** The middle of a branch of 64 x 64 cells, 16 generations on. */
export function leapWide(branch: u32): u32 {
  const nw = load<u32>(branch)
  const ne = load<u32>(branch, 4)
  const sw = load<u32>(branch, 8)
  const se = load<u32>(branch, 12)
  Wide.setSixteenRows(0, nw, ne)
  Wide.setSixteenRows(16, nw + 8, ne + 8)
  Wide.setSixteenRows(32, sw, se)
  Wide.setSixteenRows(48, sw + 8, se + 8)
  for (let generation = 1; generation <= 16; generation++) advanceRows(generation)
  return join(
    i32x4(
      leafOf(Wide.halfLeaf(16, 0), Wide.halfLeaf(24, 0)),
      leafOf(Wide.halfLeaf(16, 1), Wide.halfLeaf(24, 1)),
      leafOf(Wide.halfLeaf(32, 0), Wide.halfLeaf(40, 0)),
      leafOf(Wide.halfLeaf(32, 1), Wide.halfLeaf(40, 1)),
    ),
  )
}
