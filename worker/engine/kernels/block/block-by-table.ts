/** One generation of the block under a rule that does not only count. */

import { CONWAY, EXCEPTIONS, Rule } from '../rule'
import { Block } from './block'

const LOOKED_UP: usize = memory.data(128, 64)

/** For each of the 8 triples, the cells at whose centre it lies: the block's vectors, and one more above and below. */
const MATCH_BYTES: usize = 10 * 16
const MATCHES: usize = memory.data(8 * 10 * 16, 64)

class Triples {
  /** In each byte of vector i, its first three cells. Moves the rows on by a cell for the next round. */
  @inline
  static take(i: usize): v128 {
    const rows = Block.get(i)
    Block.set(i, i32x4.shr_u(rows, 1))
    return v128.and(rows, i8x16.splat(7))
  }

  @inline
  static lookUp(i: usize, above: v128, middle: v128, below: v128): void {
    v128.store(LOOKED_UP + i * 16, Rule.lookUp(v128.load(LOOKED_UP + i * 16), above, middle, below))
  }

  /** Fills place i in MATCHES for every triple. */
  @inline
  static match(i: usize, rows: v128): void {
    const west = i32x4.shl(rows, 1)
    const east = i32x4.shr_u(rows, 1)
    Triples.matchEast(i, 0, v128.not(v128.or(west, rows)), east)
    Triples.matchEast(i, 1, v128.andnot(west, rows), east)
    Triples.matchEast(i, 2, v128.andnot(rows, west), east)
    Triples.matchEast(i, 3, v128.and(west, rows), east)
  }

  @inline
  static matchEast(i: usize, pair: usize, cells: v128, east: v128): void {
    v128.store(MATCHES + pair * MATCH_BYTES + i * 16, v128.andnot(cells, east))
    v128.store(MATCHES + (pair + 4) * MATCH_BYTES + i * 16, v128.and(cells, east))
  }

  /** The cells of vector i that have the three triples, which are given by their place in MATCHES. */
  @inline
  static having(i: usize, above: usize, middle: usize, below: usize): v128 {
    return v128.and(v128.and(v128.load(above + i * 16), v128.load(middle + i * 16)), v128.load(below + i * 16))
  }
}

/** The best-known table rules are Life with a few changes. So this runs Life, then flips each exception. */
export function stepNearLife(): void {
  Triples.match(0, Block.down(Block.get(7)))
  Triples.match(1, Block.get(0))
  Triples.match(2, Block.get(1))
  Triples.match(3, Block.get(2))
  Triples.match(4, Block.get(3))
  Triples.match(5, Block.get(4))
  Triples.match(6, Block.get(5))
  Triples.match(7, Block.get(6))
  Triples.match(8, Block.get(7))
  Triples.match(9, Block.up(Block.get(0)))
  Block.stepByCount(CONWAY)
  let r0 = Block.get(0)
  let r1 = Block.get(1)
  let r2 = Block.get(2)
  let r3 = Block.get(3)
  let r4 = Block.get(4)
  let r5 = Block.get(5)
  let r6 = Block.get(6)
  let r7 = Block.get(7)
  const end = EXCEPTIONS + Rule.exceptions * 4
  for (let exception = EXCEPTIONS; exception < end; exception += 4) {
    const triples = <usize>load<u32>(exception)
    const above = MATCHES + (triples & 7) * MATCH_BYTES
    const middle = MATCHES + ((triples >> 8) & 7) * MATCH_BYTES + 16
    const below = MATCHES + (triples >> 16) * MATCH_BYTES + 32
    r0 = v128.xor(r0, Triples.having(0, above, middle, below))
    r1 = v128.xor(r1, Triples.having(1, above, middle, below))
    r2 = v128.xor(r2, Triples.having(2, above, middle, below))
    r3 = v128.xor(r3, Triples.having(3, above, middle, below))
    r4 = v128.xor(r4, Triples.having(4, above, middle, below))
    r5 = v128.xor(r5, Triples.having(5, above, middle, below))
    r6 = v128.xor(r6, Triples.having(6, above, middle, below))
    r7 = v128.xor(r7, Triples.having(7, above, middle, below))
  }
  Block.set(0, r0)
  Block.set(1, r1)
  Block.set(2, r2)
  Block.set(3, r3)
  Block.set(4, r4)
  Block.set(5, r5)
  Block.set(6, r6)
  Block.set(7, r7)
}

/** Eight rounds, each of which decides one cell in every byte. */
export function stepByTable(): void {
  for (let i: usize = 0; i < 8; i++) v128.store(LOOKED_UP + i * 16, i32x4.splat(0))
  for (let bit = 0; bit < 8; bit++) {
    const t7 = Triples.take(7)
    const t0 = Triples.take(0)
    const t1 = Triples.take(1)
    Triples.lookUp(0, Block.down(t7), t0, t1)
    const t2 = Triples.take(2)
    Triples.lookUp(1, t0, t1, t2)
    const t3 = Triples.take(3)
    Triples.lookUp(2, t1, t2, t3)
    const t4 = Triples.take(4)
    Triples.lookUp(3, t2, t3, t4)
    const t5 = Triples.take(5)
    Triples.lookUp(4, t3, t4, t5)
    const t6 = Triples.take(6)
    Triples.lookUp(5, t4, t5, t6)
    Triples.lookUp(6, t5, t6, t7)
    Triples.lookUp(7, t6, t7, Block.up(t0))
  }
  // A triple's centre is one cell east of where it starts.
  for (let i: usize = 0; i < 8; i++) Block.set(i, i32x4.shl(v128.load(LOOKED_UP + i * 16), 1))
}
