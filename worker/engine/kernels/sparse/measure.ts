/** Counting, bounding and reading the sparse engine's live cells. */

import { Block } from '../block/block'
import { Extent } from '../finite/extent'
import { Fuel } from '../machine'
import { BLOCK_BYTES, NEXT_ROW, PLACE, SIDE, Sparse, TILE_BYTES } from './layout'

/** The caller's way out for one tile: the x and y of its first own cell in the grid, then its 30 rows as bits. */
export const TILE_OUTBOX: usize = memory.data(128, 16)

export function sparsePopulation(): u32 {
  let population: u64 = 0
  for (let tile = Sparse.tiles; tile < Sparse.tilesEnd; tile += TILE_BYTES) {
    const mask = Sparse.maskOf(load<u32>(tile, PLACE))
    const block = tile + Sparse.current
    for (let i: u32 = 0; i < BLOCK_BYTES; i += 8) population += popcnt(load<u64>(block + i) & load<u64>(mask + i))
  }
  Fuel.left -= Sparse.count() * 20
  return <u32>population
}

/** Fills EXTENT. */
export function sparseMeasure(): void {
  Extent.clear()
  for (let tile = Sparse.tiles; tile < Sparse.tilesEnd; tile += TILE_BYTES) {
    const place = load<u32>(tile, PLACE)
    const mask = Sparse.maskOf(place)
    let anyRow = i32x4.splat(0)
    // Each lane gets a bit for each of its eight rows that has a live cell.
    let lanes = i32x4.splat(0)
    for (let i = 7; i >= 0; i--) {
      const cells = v128.and(v128.load(tile + Sparse.current + i * 16), v128.load(mask + i * 16))
      anyRow = v128.or(anyRow, cells)
      lanes = i32x4.sub(i32x4.shl(lanes, 1), i32x4.ne(cells, i32x4.splat(0)))
    }
    if (!v128.any_true(anyRow)) continue
    const rows = i32x4.extract_lane(i8x16.shuffle(lanes, lanes, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), 0)
    const halves = i64x2.extract_lane(anyRow, 0) | i64x2.extract_lane(anyRow, 1)
    const columns = <i32>(halves | (halves >>> 32))
    const left = Sparse.left(place)
    const top = Sparse.top(place)
    Extent.include(left + ctz(columns), top + ctz(rows), left + 31 - clz(columns), top + 31 - clz(rows))
  }
  Fuel.left -= Sparse.count() * 25
}

/**
 * Lists the places of the tiles that overlap a box, whose corners count from the ring's, in no particular order.
 * Returns how many they are; `sparseList` says where. It looks at the slots in the box or at all tiles, whichever are fewer.
 */
export function sparseFindTiles(left: i32, top: i32, right: i32, bottom: i32): u32 {
  const first = Sparse.placeOf(left, top)
  const last = Sparse.placeOf(right, bottom)
  const columns = (last - first) & 0xffff
  const rows = (last - first) >> 16
  const slots = (columns + 1) * (rows + 1)
  let end = Sparse.idleQueue
  if (slots < Sparse.count()) {
    for (let rowStart = first; rowStart <= last; rowStart += NEXT_ROW) {
      for (let place = rowStart; place <= rowStart + columns; place++) {
        if (Sparse.tileIn(Sparse.slotOf(place)) === 0) continue
        store<u32>(end, place)
        end += 4
      }
    }
  } else {
    for (let tile = Sparse.tiles; tile < Sparse.tilesEnd; tile += TILE_BYTES) {
      const place = load<u32>(tile, PLACE)
      if (((place - first) & 0xffff) > columns || (place - first) >> 16 > rows) continue
      store<u32>(end, place)
      end += 4
    }
  }
  Fuel.left -= 4 * min(slots, Sparse.count())
  return (end - Sparse.idleQueue) / 4
}

export function sparseList(): u32 {
  return Sparse.idleQueue
}

/** Fills TILE_OUTBOX, with any ghost cells too. */
export function sparseReadTile(place: u32): void {
  const block = Sparse.tileIn(Sparse.slotOf(place)) + Sparse.current
  store<i32>(TILE_OUTBOX, Sparse.left(place))
  store<i32>(TILE_OUTBOX + 4, Sparse.top(place))
  for (let row = 1; row <= SIDE; row++)
    store<u32>(TILE_OUTBOX + 4 + row * 4, load<u32>(block + Block.offsetOfRow(row)) >> 1)
  Fuel.left -= 40
}
