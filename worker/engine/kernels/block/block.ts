/**
 * One block of 32 x 32 cells, stepped in place. Tiles and HashLife both do their Life here.
 *
 * A row is a 32-bit lane with the leftmost cell in the lowest bit, so west and east are one shift
 * away. Vector i of eight holds rows i, i + 8, i + 16 and i + 24, so the rows above and below are
 * simply vectors i - 1 and i + 1, and only the first and the last vector need their lanes moved.
 *
 * Nothing is known beyond the block, so each generation spoils one more ring of cells at its edge.
 */

import { LOWER, Rule, UPPER } from '../rule'

const CELLS: usize = memory.data(128, 64)

export class Block {
  @inline
  static get(i: usize): v128 {
    return v128.load(CELLS + i * 16)
  }

  @inline
  static set(i: usize, rows: v128): void {
    v128.store(CELLS + i * 16, rows)
  }

  /** Fills the block from 128 bytes that are laid out as it is. */
  @inline
  static load(address: u32): void {
    for (let i: u32 = 0; i < 8; i++) Block.set(i, v128.load(address + i * 16))
  }

  /** Where row y lies among a block's 128 bytes. */
  @inline
  static offsetOfRow(y: u32): u32 {
    return (y & 7) * 16 + (y >> 3) * 4
  }

  @inline
  static row(y: u32): u32 {
    return load<u32>(Block.offsetOfRow(y), CELLS)
  }

  @inline
  static population(): u32 {
    let population: u64 = 0
    for (let i: usize = 0; i < 128; i += 32) {
      population += popcnt(load<u64>(CELLS + i)) + popcnt(load<u64>(CELLS + i, 8))
      population += popcnt(load<u64>(CELLS + i, 16)) + popcnt(load<u64>(CELLS + i, 24))
    }
    return <u32>population
  }

  /** Bit x is set if column x has a live cell. */
  @inline
  static liveColumns(): u32 {
    const upper = v128.or(v128.or(Block.get(0), Block.get(1)), v128.or(Block.get(2), Block.get(3)))
    const lower = v128.or(v128.or(Block.get(4), Block.get(5)), v128.or(Block.get(6), Block.get(7)))
    return Block.anyLane(v128.or(upper, lower))
  }

  /** Bit y is set if row y has a live cell. */
  @inline
  static liveRows(): u32 {
    // Each lane gathers a bit for each of its 8 rows, the last row first. A comparison gives -1 for true.
    let dead = i32x4.splat(0)
    for (let i = 7; i >= 0; i--) dead = i32x4.sub(i32x4.add(dead, dead), i32x4.eq(Block.get(i), i32x4.splat(0)))
    const halves = i16x8.narrow_i32x4_u(dead, dead)
    return ~i32x4.extract_lane(i8x16.narrow_i16x8_u(halves, halves), 0)
  }

  /** The OR of four rows. */
  @inline
  static anyLane(rows: v128): u32 {
    const halves = i64x2.extract_lane(rows, 0) | i64x2.extract_lane(rows, 1)
    return <u32>halves | <u32>(halves >>> 32)
  }

  /** `Rule` shifts lanes of 64 bits, so the last cell of one row meets the first of another. Both are in the spoiled ring. */
  @inline
  static stepByCount(kind: i32): void {
    const r7 = Block.get(7)
    const r0 = Block.get(0)
    const r1 = Block.get(1)
    Block.set(0, Block.nextFirst(kind, r7, r0, r1))
    const r2 = Block.get(2)
    Block.set(1, Rule.byRows(kind, LOWER, r0, r1, r2))
    const r3 = Block.get(3)
    Block.set(2, Rule.byRows(kind, UPPER, r1, r2, r3))
    const r4 = Block.get(4)
    Block.set(3, Rule.byRows(kind, LOWER, r2, r3, r4))
    const r5 = Block.get(5)
    Block.set(4, Rule.byRows(kind, UPPER, r3, r4, r5))
    const r6 = Block.get(6)
    Block.set(5, Rule.byRows(kind, LOWER, r4, r5, r6))
    Block.set(6, Rule.byRows(kind, UPPER, r5, r6, r7))
    Block.set(7, Block.nextLast(kind, r6, r7, r0))
  }

  /** Moving the last vector's sums is quicker than summing it again once moved. */
  @inline
  static nextFirst(kind: i32, r7: v128, r0: v128, r1: v128): v128 {
    const ones = Block.down(Rule.onesAcross(r7))
    const twos = Block.down(Rule.twosAcross(r7))
    return Rule.byCount(
      kind,
      UPPER,
      r0,
      ones,
      twos,
      Rule.onesAcross(r0),
      Rule.twosAcross(r0),
      Rule.onesAcross(r1),
      Rule.twosAcross(r1),
      v128.xor(ones, twos),
    )
  }

  @inline
  static nextLast(kind: i32, r6: v128, r7: v128, r0: v128): v128 {
    const ones = Block.up(Rule.onesAcross(r0))
    const twos = Block.up(Rule.twosAcross(r0))
    return Rule.byCount(
      kind,
      LOWER,
      r7,
      Rule.onesAcross(r6),
      Rule.twosAcross(r6),
      Rule.onesAcross(r7),
      Rule.twosAcross(r7),
      ones,
      twos,
      v128.xor(ones, twos),
    )
  }

  /** Moves each lane 8 rows down. What comes round at the end falls in the spoiled ring. */
  @inline
  static down(rows: v128): v128 {
    return v128.shuffle<u32>(rows, rows, 3, 0, 1, 2)
  }

  @inline
  static up(rows: v128): v128 {
    return v128.shuffle<u32>(rows, rows, 1, 2, 3, 0)
  }
}
