/**
 * Population and bounds, at a cost that follows what has changed since they were last asked for.
 *
 * A sleeping tile repeats every four generations, so each tile keeps its population and its box for each
 * generation modulo 4. Tiles are grouped by address, 32 to a group, and a group keeps the box around its
 * tiles and a bit for each tile whose figures are stale.
 *
 * A box is the vector (left, top, -right, -bottom), so that the box around two is their minimum.
 */

import { Block } from '../block/block'
import { Fuel } from '../machine'
import { Cells, readTile, readWork } from './tile-cells'
import {
  BOXES,
  COLUMN,
  FIRST_TILE,
  GROUP_BYTES,
  GROUP_SIZE,
  GROUPS,
  POPULATIONS,
  RIM,
  TILE_BYTES,
  TILE_SIDE,
  Tiles,
} from './tile-map'

/** A group's fields, by offset. Each is there four times, for the generations modulo 4. */
const GROUP_BOXES: usize = 0
const STALE: usize = 64

/** The caller's way out for the bounds: the first live column and row, then the last, in 32 bits each. */
export const TILES_BOUNDS: usize = memory.data(16, 16)

/** For each generation modulo 4, the sum of the tiles' populations, stale or not. */
const TOTALS: usize = memory.data(16, 16)

const WORK_PER_MARK: i32 = 2
const WORK_PER_MEASURED_TILE: i32 = 16
const WORK_PER_GROUP: i32 = 2
const WORK_PER_CHANGED_GROUP: i32 = 50

/** How many tiles, from the first, have figures and stale bits that mean something. */
let known: u32 = 0
/** How many more marks are cheaper than measuring every tile afresh. So a long jump marks nothing. */
let marksLeft: i32 = 0

export function forgetMeasures(): void {
  known = 0
}

/** Says that about so many tiles are about to be queued. If that is too many to mark, none of them is. */
export function expectMarks(count: i64): void {
  if (count > <i64>marksLeft) forgetMeasures()
}

function groupOf(index: u32): u32 {
  return GROUPS + (index / GROUP_SIZE) * GROUP_BYTES
}

/** Notes that the queued tiles may differ from four generations before, in both generations of the present phase. */
export function markStale(queue: u32, end: u32): void {
  const count = <i32>(end - queue) / 4
  expectMarks(count)
  if (known === 0) return
  marksLeft -= count
  for (let entry = queue; entry < end; entry += 4) {
    const index = Tiles.indexOf(load<u32>(entry))
    const bits = groupOf(index) + Cells.phase() * 8
    store<u64>(bits, load<u64>(bits, STALE) | ((<u64>0x100000001) << (index % GROUP_SIZE)), STALE)
  }
  Fuel.left -= count * WORK_PER_MARK
}

/** Gives the tiles that have no figures those of an empty tile, marked as stale. */
function admitNewTiles(): void {
  if (known === 0) v128.store(TOTALS, i32x4.splat(0))
  Fuel.left -= (Tiles.count() - known) * WORK_PER_MARK
  for (; known < Tiles.count(); known++) {
    const tile = FIRST_TILE + known * TILE_BYTES
    store<u64>(tile, 0, POPULATIONS)
    v128.store(tile, i32x4.splat(0), BOXES)
    const group = groupOf(known)
    if (known % GROUP_SIZE === 0) {
      for (let beat: u32 = 0; beat < 4; beat++) v128.store(group + beat * 16, i32x4.splat(i32.MAX_VALUE), GROUP_BOXES)
      v128.store(group, i32x4.splat(0), STALE)
    }
    v128.store(group, v128.or(v128.load(group, STALE), i32x4.splat(1 << (known % GROUP_SIZE))), STALE)
  }
}

/** Brings a tile's figures up to date, and says whether its box changed. An empty tile's four bytes are zero. */
function measureTile(tile: u32, beat: u32): bool {
  readTile(tile)
  const population = Block.population()
  const total = TOTALS + beat * 4
  store<u32>(total, load<u32>(total) + population - load<u16>(tile + beat * 2, POPULATIONS))
  store<u16>(tile + beat * 2, population, POPULATIONS)
  const columns = Block.liveColumns()
  const rows = Block.liveRows()
  // The dead lines between each side of the block and the nearest live cell.
  const margins = ctz(columns) | (ctz(rows) << 8) | (clz(columns) << 16) | (clz(rows) << 24)
  const box = select<u32>(margins, 0, population)
  const hasChanged = box !== load<u32>(tile + beat * 4, BOXES)
  store<u32>(tile + beat * 4, box, BOXES)
  return hasChanged
}

/** The box around the tiles from `first` up to `end`, counted from the corner of the block of a tile at (0, 0). */
function boxAround(first: u32, end: u32, beat: u32): v128 {
  const none = i32x4.splat(i32.MAX_VALUE)
  const sides = i32x4(TILE_SIDE, TILE_SIDE, -TILE_SIDE, -TILE_SIDE)
  let around = none
  for (let tile = first; tile < end; tile += TILE_BYTES) {
    const margins = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(tile + beat * 4, BOXES)))
    const box = i32x4.add(i32x4.mul(v128.load64_splat(tile, COLUMN), sides), margins)
    around = i32x4.min_s(around, v128.bitselect(none, box, i32x4.eq(margins, i32x4.splat(0))))
  }
  return around
}

/** Returns the population. Unless that is 0, it also fills TILES_BOUNDS. */
export function tilesMeasure(): u32 {
  admitNewTiles()
  const beat = Cells.beat
  let bounds = i32x4.splat(i32.MAX_VALUE)
  let group = GROUPS
  for (let first = FIRST_TILE; first < Tiles.end; first += GROUP_SIZE * TILE_BYTES) {
    let stale = load<u32>(group + beat * 4, STALE)
    if (stale !== 0) {
      store<u32>(group + beat * 4, 0, STALE)
      Fuel.left -= popcnt(stale) * (WORK_PER_MEASURED_TILE + readWork())
      let changes: u32 = 0
      for (; stale !== 0; stale &= stale - 1) changes |= u32(measureTile(first + ctz(stale) * TILE_BYTES, beat))
      if (changes !== 0) {
        const end = min(Tiles.end, first + GROUP_SIZE * TILE_BYTES)
        v128.store(group + beat * 16, boxAround(first, end, beat), GROUP_BOXES)
        Fuel.left -= WORK_PER_CHANGED_GROUP
      }
    }
    bounds = i32x4.min_s(bounds, v128.load(group + beat * 16, GROUP_BOXES))
    group += GROUP_BYTES
  }
  Fuel.left -= (known / GROUP_SIZE) * WORK_PER_GROUP
  marksLeft = known * 12
  const corner = Cells.shift() - RIM
  const farCorner = corner + 31
  store<i32>(TILES_BOUNDS, corner + i32x4.extract_lane(bounds, 0))
  store<i32>(TILES_BOUNDS, corner + i32x4.extract_lane(bounds, 1), 4)
  store<i32>(TILES_BOUNDS, farCorner - i32x4.extract_lane(bounds, 2), 8)
  store<i32>(TILES_BOUNDS, farCorner - i32x4.extract_lane(bounds, 3), 12)
  return load<u32>(TOTALS + beat * 4)
}
