/**
 * Which cells a tile holds, and how they get into the block.
 *
 * Two generations of a block leave its middle 28 x 28 cells known. The block is filled from a tile and
 * from four rows and columns of its neighbours on one side only, so that it reads three neighbours
 * and not eight. The result then lies two cells towards that side, and the next pass takes the
 * opposite side and comes back:
 *
 *   phase 0: generations 0, 4, 8...   a tile starts at 28 * (column, row)        it reads east and south
 *   phase 1: generations 2, 6, 10...  it starts 2 cells east and south of that   it reads west and north
 *
 * A tile has a block for each phase. An odd generation is never stored: whoever looks at a tile works
 * it out from the even one before.
 */

import { Block } from '../block/block'
import { advanceBlock, blockWork } from '../block/block-advance'
import { BLOCK_BYTES, COLUMN, DIAGONAL, RIM, ROW, SIDEWAYS, TILE_SIDE, Tiles, VERTICAL } from './tile-map'

/** The bits of a row that are the tile's own. */
export const OWN: u32 = 0x3ffffffc
/** Masks for the tile's own cells: in vectors 0 and 1, in vectors 2 to 5, and in vectors 6 and 7. */
const OWN_CELLS: usize = memory.data<u32>([0, OWN, OWN, OWN, OWN, OWN, OWN, OWN, OWN, OWN, OWN, 0], 16)

export class Cells {
  /** The generation, modulo 4. */
  static beat: u32 = 0

  @inline
  static phase(): u32 {
    return Cells.beat >> 1
  }

  @inline
  static isOdd(): bool {
    return (Cells.beat & 1) !== 0
  }

  /** How far east and south of phase 0's place the cells lie that `readTile` gives. */
  @inline
  static shift(): i32 {
    return ((Cells.beat + 1) & 2) === 0 ? 0 : RIM
  }

  /** With `top`, the first of the 28 x 28 cells that `readTile` gives. */
  @inline
  static left(tile: u32): i32 {
    return load<i32>(tile, COLUMN) * TILE_SIDE + Cells.shift()
  }

  @inline
  static top(tile: u32): i32 {
    return load<i32>(tile, ROW) * TILE_SIDE + Cells.shift()
  }

  /** Vector i of the block without its rim. */
  @inline
  static own(i: usize): v128 {
    return v128.and(Block.get(i), v128.load(OWN_CELLS + (i < 2 ? 0 : i < 6 ? 16 : 32)))
  }

  /** Fills the block with all that decides a tile's cells in the next phase. */
  @inline
  static gather(tile: u32, phase: u32): void {
    if (phase === 0) Cells.gatherSouthEast(tile)
    else Cells.gatherNorthWest(tile)
  }

  /** The tile's rows 2 to 29 become rows 0 to 27, and the southern tile's rows 2 to 5 follow. */
  @inline
  static gatherSouthEast(tile: u32): void {
    const east = Tiles.neighbour(tile, SIDEWAYS)
    const south = Tiles.neighbour(tile, VERTICAL)
    const corner = Tiles.neighbour(tile, DIAGONAL)
    Block.set(0, Cells.withEast(tile, east, 2))
    Block.set(1, Cells.withEast(tile, east, 3))
    Block.set(2, Cells.withEast(tile, east, 4))
    Block.set(3, Cells.withEast(tile, east, 5))
    Block.set(4, v128.shuffle<u32>(Cells.withEast(tile, east, 6), Cells.withEast(south, corner, 2), 0, 1, 2, 4))
    Block.set(5, v128.shuffle<u32>(Cells.withEast(tile, east, 7), Cells.withEast(south, corner, 3), 0, 1, 2, 4))
    Block.set(6, v128.shuffle<u32>(Cells.withEast(tile, east, 0), Cells.withEast(south, corner, 4), 1, 2, 3, 4))
    Block.set(7, v128.shuffle<u32>(Cells.withEast(tile, east, 1), Cells.withEast(south, corner, 5), 1, 2, 3, 4))
  }

  /** The northern tile's rows 26 to 29 become rows 0 to 3, and the tile's rows 2 to 29 follow. */
  @inline
  static gatherNorthWest(tile: u32): void {
    const west = Tiles.neighbour(tile, 3 + SIDEWAYS)
    const north = Tiles.neighbour(tile, 3 + VERTICAL)
    const corner = Tiles.neighbour(tile, 3 + DIAGONAL)
    Block.set(0, v128.shuffle<u32>(Cells.withWest(north, corner, 2), Cells.withWest(tile, west, 6), 3, 4, 5, 6))
    Block.set(1, v128.shuffle<u32>(Cells.withWest(north, corner, 3), Cells.withWest(tile, west, 7), 3, 4, 5, 6))
    Block.set(2, v128.shuffle<u32>(Cells.withWest(north, corner, 4), Cells.withWest(tile, west, 0), 3, 5, 6, 7))
    Block.set(3, v128.shuffle<u32>(Cells.withWest(north, corner, 5), Cells.withWest(tile, west, 1), 3, 5, 6, 7))
    Block.set(4, Cells.withWest(tile, west, 2))
    Block.set(5, Cells.withWest(tile, west, 3))
    Block.set(6, Cells.withWest(tile, west, 4))
    Block.set(7, Cells.withWest(tile, west, 5))
  }

  /** Vector i of phase 0: the tile's 28 columns, then the eastern tile's first four. */
  @inline
  static withEast(tile: u32, east: u32, i: u32): v128 {
    return v128.or(i32x4.shr_u(v128.load(tile + i * 16), RIM), i32x4.shl(v128.load(east + i * 16), TILE_SIDE - RIM))
  }

  /** Vector i of phase 1: the western tile's last four columns, then the tile's 28. */
  @inline
  static withWest(tile: u32, west: u32, i: u32): v128 {
    const offset = BLOCK_BYTES + i * 16
    return v128.or(i32x4.shl(v128.load(tile + offset), RIM), i32x4.shr_u(v128.load(west + offset), TILE_SIDE - RIM))
  }
}

/** Puts a tile's cells at the present generation in the middle of the block, with a rim of zeros. */
export function readTile(tile: u32): void {
  if (Cells.isOdd()) {
    Cells.gather(tile, Cells.phase())
    advanceBlock(1)
    for (let i: usize = 0; i < 8; i++) Block.set(i, Cells.own(i))
  } else Block.load(tile + Cells.phase() * BLOCK_BYTES)
}

export function readWork(): i32 {
  return Cells.isOdd() ? 20 + blockWork() : 8
}
