/**
 * One block of 32 x 32 cells, stepped in place. Tiles and HashLife both do their Life here.
 *
 * A row is a 32-bit lane with the leftmost cell in the lowest bit, so west and east are one shift
 * away. Vector i of eight holds rows i, i + 8, i + 16 and i + 24, so the rows above and below are
 * simply vectors i - 1 and i + 1, and only the first and the last vector need their lanes moved.
 *
 * Nothing is known beyond the block, so each generation spoils one more ring of cells at its edge.
 */

import { Rule } from '../rule'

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

  /** Each vector's sums are asked for up to four times here; the compiler works them out once. */
  @inline
  static stepByCount(kind: i32): void {
    const r7 = Block.get(7)
    const r0 = Block.get(0)
    const r1 = Block.get(1)
    Block.set(0, Block.next(kind, r0, r0, r1, Block.down(Block.ones(r7)), Block.down(Block.twos(r7))))
    const r2 = Block.get(2)
    Block.set(1, Block.next(kind, r1, r0, r1, Block.ones(r2), Block.twos(r2)))
    const r3 = Block.get(3)
    Block.set(2, Block.next(kind, r2, r2, r3, Block.ones(r1), Block.twos(r1)))
    const r4 = Block.get(4)
    Block.set(3, Block.next(kind, r3, r2, r3, Block.ones(r4), Block.twos(r4)))
    const r5 = Block.get(5)
    Block.set(4, Block.next(kind, r4, r4, r5, Block.ones(r3), Block.twos(r3)))
    const r6 = Block.get(6)
    Block.set(5, Block.next(kind, r5, r4, r5, Block.ones(r6), Block.twos(r6)))
    Block.set(6, Block.next(kind, r6, r6, r7, Block.ones(r5), Block.twos(r5)))
    Block.set(7, Block.next(kind, r7, r6, r7, Block.up(Block.ones(r0)), Block.up(Block.twos(r0))))
  }

  /** The future of `rows`, which is one of the pair `upper` and `lower`, given the sums on its other side. */
  @inline
  static next(kind: i32, rows: v128, upper: v128, lower: v128, otherOnes: v128, otherTwos: v128): v128 {
    return Rule.byCount(
      kind,
      rows,
      Block.ones(upper),
      Block.twos(upper),
      Block.ones(lower),
      Block.twos(lower),
      otherOnes,
      otherTwos,
    )
  }

  /** With `twos`, the digits of each cell plus its west and east neighbours. */
  @inline
  static ones(rows: v128): v128 {
    return Rule.sum(i32x4.shl(rows, 1), i32x4.shr_u(rows, 1), rows)
  }

  @inline
  static twos(rows: v128): v128 {
    return Rule.carry(i32x4.shl(rows, 1), i32x4.shr_u(rows, 1), rows)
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
