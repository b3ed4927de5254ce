/** Telling whether a tile holds just a glider: five cells in every phase, which move a cell diagonally in four generations. */

import { Block } from '../block/block'
import { advanceBlock, blockWork } from '../block/block-advance'
import { Fuel } from '../machine'

export const GLIDER_CELLS: u32 = 5
export const GLIDER_PERIOD: i32 = 4

const WORK_PER_LOOK: i32 = 80

/** A box is the vector (left, top, -right, -bottom). */
export class Boxes {
  /** Of the block, which has live cells. */
  @inline
  static ofBlock(): v128 {
    const columns = Block.liveColumns()
    const rows = Block.liveRows()
    return i32x4(ctz(columns), ctz(rows), clz(columns) - 31, clz(rows) - 31)
  }

  /** What moves a box so far. */
  @inline
  static move(x: i32, y: i32): v128 {
    return i32x4(x, y, -x, -y)
  }
}

/** What moves the box of a tile's cells of phase 0 in a period, if they are a glider, and otherwise zeros. */
export function moveOf(tile: u32): v128 {
  const none = i32x4.splat(0)
  Fuel.left -= WORK_PER_LOOK + GLIDER_PERIOD * blockWork()
  Block.load(tile)
  const before = Boxes.ofBlock()
  for (let i = 0; i < GLIDER_PERIOD; i++) {
    // The block's steps are exact while its outermost cells are dead.
    if (((Block.liveColumns() | Block.liveRows()) & 0x80000001) !== 0) return none
    advanceBlock(1)
    if (Block.population() !== GLIDER_CELLS) return none
  }
  const move = i32x4.sub(Boxes.ofBlock(), before)
  const x = i32x4.extract_lane(move, 0)
  const y = i32x4.extract_lane(move, 1)
  if (abs(x) !== 1 || abs(y) !== 1) return none
  for (let row = i32x4.extract_lane(before, 1); row <= -i32x4.extract_lane(before, 3); row++) {
    if (Block.row(row + y) !== rotl<u32>(load<u32>(tile + Block.offsetOfRow(row)), x)) return none
  }
  return Boxes.move(x, y)
}
