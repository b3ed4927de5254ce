/**
 * The sparse engine's storage: a finite grid cut into tiles, of which only those with cells are kept.
 *
 * The grid is padded with a ring of ghost cells (finite/seams.ts), and places count from the ring's
 * corner. Ghost cells are stored like any others, and change whenever the cells that they show do.
 *
 * A tile owns 30 x 30 cells, kept as the middle of a block (block/block.ts) whose rim is zero. A
 * directory has a slot for every tile of the grid, and a margin of slots that stay empty. An empty
 * slot holds address 0, where the memory reads as an empty tile.
 *
 * A tile's place is one number: its row in the directory in the high half, its column in the low.
 */

import { reserve, WORKSPACE } from '../machine'

export const SIDE: i32 = 30
/** The bits of a block's row that a tile owns. */
export const OWN: u32 = 0x7ffffffe
export const NEXT_ROW: u32 = 1 << 16

/** A tile's fields, by offset. It starts with a block for even generations and one for odd ones. */
export const BLOCK_BYTES: u32 = 128
/** A third block: the landmark's cells, without ghosts. */
export const LANDMARK: u32 = 256
export const PLACE: u32 = 384
/** For each of the two blocks, a byte: whether it differs from the landmark. */
export const DIFFERS: u32 = 388
export const TILE_BYTES: u32 = 400

/** The rows that the lanes of a block's first vector hold. */
const FIRST_ROWS: usize = memory.data<u32>([0, 8, 16, 24], 16)

// biome-ignore format: a line for each two vectors
const INNER_MASK: usize = memory.data<u32>([
  0, OWN, OWN, OWN, OWN, OWN, OWN, OWN,
  OWN, OWN, OWN, OWN, OWN, OWN, OWN, OWN,
  OWN, OWN, OWN, OWN, OWN, OWN, OWN, OWN,
  OWN, OWN, OWN, OWN, OWN, OWN, OWN, 0,
], 16)
const EDGE_MASK: usize = memory.data(128, 16)

export class Sparse {
  static width: i32 = 0
  static height: i32 = 0
  /** The slots in a row of the directory, and in all. */
  static columns: u32 = 0
  static slots: u32 = 0
  /** After the directory: a byte of flags for each slot, two queues of places, and the tiles, side by side. */
  static flags: u32 = 0
  static queues: u32 = 0
  static tiles: u32 = 0
  static tilesEnd: u32 = 0
  /** Between generations one of the queues is free for other lists. */
  static idleQueue: u32 = 0
  /** The offset of this generation's block in every tile: 0 or BLOCK_BYTES. */
  static current: u32 = 0

  @inline
  static slotOf(place: u32): u32 {
    return (place >> 16) * Sparse.columns + (place & 0xffff)
  }

  @inline
  static tileIn(slot: u32): u32 {
    return load<u32>(slot * 4, WORKSPACE)
  }

  @inline
  static placeOf(x: i32, y: i32): u32 {
    return (<u32>y / SIDE + 1) * NEXT_ROW + <u32>x / SIDE + 1
  }

  /** With `top`, where the corner of a tile's block lies: one cell before its own. */
  @inline
  static left(place: u32): i32 {
    return (<i32>(place & 0xffff) - 1) * SIDE - 1
  }

  @inline
  static top(place: u32): i32 {
    return (<i32>(place >> 16) - 1) * SIDE - 1
  }

  /** Whether a tile holds any of the grid's outermost cells, or of the ring. */
  @inline
  static isOnEdge(place: u32): bool {
    const left = Sparse.left(place)
    const top = Sparse.top(place)
    return (left | top) < 0 || left + SIDE >= Sparse.width || top + SIDE >= Sparse.height
  }

  /** The address of a block with the tile's bits that are cells of the grid. It holds until the next call. */
  @inline
  static maskOf(place: u32): u32 {
    return Sparse.isOnEdge(place) ? edgeMask(place) : <u32>INNER_MASK
  }

  @inline
  static count(): u32 {
    return (Sparse.tilesEnd - Sparse.tiles) / TILE_BYTES
  }
}

function edgeMask(place: u32): u32 {
  const firstBit = max(1, 1 - Sparse.left(place))
  const lastBit = min(SIDE, Sparse.width - Sparse.left(place))
  const columns = i32x4.splat(((2 << lastBit) - 1) & (-1 << firstBit))
  const firstRow = i32x4.splat(max(1, 1 - Sparse.top(place)))
  const lastRow = i32x4.splat(min(SIDE, Sparse.height - Sparse.top(place)))
  for (let i = 0; i < 8; i++) {
    const rows = i32x4.add(v128.load(FIRST_ROWS), i32x4.splat(i))
    v128.store(EDGE_MASK + i * 16, v128.and(columns, v128.and(i32x4.ge_s(rows, firstRow), i32x4.le_s(rows, lastRow))))
  }
  return <u32>EDGE_MASK
}

/** Starts with no tiles, and room for all that the grid can have, which costs nothing until touched. */
export function clearTiles(width: i32, height: i32): bool {
  Sparse.width = width
  Sparse.height = height
  Sparse.columns = (width + 1) / SIDE + 3
  Sparse.slots = Sparse.columns * ((height + 1) / SIDE + 3)
  Sparse.flags = WORKSPACE + Sparse.slots * 4
  Sparse.queues = (Sparse.flags + Sparse.slots + 15) & ~15
  Sparse.tiles = (Sparse.queues + 2 * Sparse.slots * 4 + 15) & ~15
  Sparse.tilesEnd = Sparse.tiles
  Sparse.current = 0
  if (!reserve(Sparse.tiles + Sparse.slots * TILE_BYTES)) return false
  memory.fill(WORKSPACE, 0, Sparse.queues - WORKSPACE)
  return true
}

/** The tile at a place, made empty if it is new. */
export function tileAt(place: u32): u32 {
  const slot = Sparse.slotOf(place)
  if (Sparse.tileIn(slot) !== 0) return Sparse.tileIn(slot)
  const tile = Sparse.tilesEnd
  Sparse.tilesEnd += TILE_BYTES
  for (let offset: u32 = 0; offset < TILE_BYTES; offset += 16) v128.store(tile + offset, i32x4.splat(0))
  store<u32>(tile, place, PLACE)
  store<u32>(slot * 4, tile, WORKSPACE)
  return tile
}

/** Drops a tile if all its blocks are empty. The last tile then moves into the gap. */
export function dropIfEmpty(tile: u32): void {
  for (let offset: u32 = 0; offset < PLACE; offset += 16) if (v128.any_true(v128.load(tile + offset))) return
  const slot = Sparse.slotOf(load<u32>(tile, PLACE))
  const last = Sparse.tilesEnd - TILE_BYTES
  for (let offset: u32 = 0; offset < TILE_BYTES; offset += 16) v128.store(tile + offset, v128.load(last + offset))
  store<u32>(Sparse.slotOf(load<u32>(tile, PLACE)) * 4, tile, WORKSPACE)
  store<u32>(slot * 4, 0, WORKSPACE)
  Sparse.tilesEnd = last
}
