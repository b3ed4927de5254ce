/** Where HashLife's recursion ends: four leaves, 32 x 32 cells, become the middle 16 x 16 up to 8 generations on. */

import { Block } from '../block/block'
import { advanceBlock } from '../block/block-advance'
import { leafOf } from './nodes'

class Leaves {
  /** Four 32-bit rows from the first four 16-bit rows of a western and an eastern half-leaf. */
  @inline
  static firstRows(west: v128, east: v128): v128 {
    return v128.shuffle<u16>(west, east, 0, 8, 1, 9, 2, 10, 3, 11)
  }

  @inline
  static lastRows(west: v128, east: v128): v128 {
    return v128.shuffle<u16>(west, east, 4, 12, 5, 13, 6, 14, 7, 15)
  }

  /** Transposes four vectors of four rows into the block's vectors i to i + 3. */
  @inline
  static deal(i: usize, a: v128, b: v128, c: v128, d: v128): void {
    const abFirst = v128.shuffle<u32>(a, b, 0, 4, 1, 5)
    const abLast = v128.shuffle<u32>(a, b, 2, 6, 3, 7)
    const cdFirst = v128.shuffle<u32>(c, d, 0, 4, 1, 5)
    const cdLast = v128.shuffle<u32>(c, d, 2, 6, 3, 7)
    Block.set(i, v128.shuffle<u64>(abFirst, cdFirst, 0, 2))
    Block.set(i + 1, v128.shuffle<u64>(abFirst, cdFirst, 1, 3))
    Block.set(i + 2, v128.shuffle<u64>(abLast, cdLast, 0, 2))
    Block.set(i + 3, v128.shuffle<u64>(abLast, cdLast, 1, 3))
  }

  /** The middle 16 bits of rows i + 8 and i + 9, then of rows i + 16 and i + 17. */
  @inline
  static middleRows(i: usize): v128 {
    const even = i32x4.shr_u(i32x4.shl(Block.get(i), 8), 16)
    const odd = i32x4.shl(i32x4.shr_u(Block.get(i + 1), 8), 16)
    const pairs = v128.or(even, odd)
    return v128.shuffle<u32>(pairs, pairs, 1, 2, 1, 2)
  }

  /** The eastern half of each row of `west`, beside the western half of each row of `east`. */
  @inline
  static between(west: v128, east: v128): v128 {
    return v128.or(i16x8.shr_u(west, 8), i16x8.shl(east, 8))
  }
}

/** The leaf in the middle of four leaves. */
export function middleLeaf(leaves: v128): u32 {
  return leafOf(
    Leaves.between(v128.load(i32x4.extract_lane(leaves, 0), 16), v128.load(i32x4.extract_lane(leaves, 1), 16)),
    Leaves.between(v128.load(i32x4.extract_lane(leaves, 2)), v128.load(i32x4.extract_lane(leaves, 3))),
  )
}

/** The leaf in the middle of a branch of four leaves, 0 to 8 generations on. */
export function advanceLeaves(branch: u32, generations: i32): u32 {
  const nw = load<u32>(branch)
  const ne = load<u32>(branch, 4)
  const sw = load<u32>(branch, 8)
  const se = load<u32>(branch, 12)
  // The block's four lanes are four bands of 8 rows, each with a western and an eastern half.
  const west0 = v128.load(nw)
  const east0 = v128.load(ne)
  const west1 = v128.load(nw, 16)
  const east1 = v128.load(ne, 16)
  const west2 = v128.load(sw)
  const east2 = v128.load(se)
  const west3 = v128.load(sw, 16)
  const east3 = v128.load(se, 16)
  Leaves.deal(
    0,
    Leaves.firstRows(west0, east0),
    Leaves.firstRows(west1, east1),
    Leaves.firstRows(west2, east2),
    Leaves.firstRows(west3, east3),
  )
  Leaves.deal(
    4,
    Leaves.lastRows(west0, east0),
    Leaves.lastRows(west1, east1),
    Leaves.lastRows(west2, east2),
    Leaves.lastRows(west3, east3),
  )
  advanceBlock(generations)
  const firstFour = v128.shuffle<u32>(Leaves.middleRows(0), Leaves.middleRows(2), 0, 4, 1, 5)
  const lastFour = v128.shuffle<u32>(Leaves.middleRows(4), Leaves.middleRows(6), 0, 4, 1, 5)
  return leafOf(v128.shuffle<u64>(firstFour, lastFour, 0, 2), v128.shuffle<u64>(firstFour, lastFour, 1, 3))
}
