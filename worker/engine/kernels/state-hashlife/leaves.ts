/** HashLife's leaves when a cell is a byte: 4 x 4 cells in reading order, which is one vector. The rest of the leaf is zero. */

import { leafOf } from '../hashlife/nodes'

export function byteLeafOf(cells: v128): u32 {
  return leafOf(cells, i32x4.splat(0))
}

/** The leaf in the middle of four leaves. */
export function middleByteLeaf(leaves: v128): u32 {
  const nw = v128.load(i32x4.extract_lane(leaves, 0))
  const ne = v128.load(i32x4.extract_lane(leaves, 1))
  const sw = v128.load(i32x4.extract_lane(leaves, 2))
  const se = v128.load(i32x4.extract_lane(leaves, 3))
  const west = v128.shuffle<u64>(nw, sw, 1, 2)
  const east = v128.shuffle<u64>(ne, se, 1, 2)
  return byteLeafOf(v128.or(i32x4.shr_u(west, 16), i32x4.shl(east, 16)))
}
