/** Where two squares differ, and so where a tile's live cells are. A tile is measured when asked for, once for each change. */

import { Fuel } from '../machine'
import { Box } from './box'
import { CELLS, FARTHEST, LIVE, NEXT_MADE, NONE, POPULATION, STALE, Tiles } from './tile-map'

/** The caller's way out for the box around the live cells: its first column and row, and then its last. */
export const BYTE_TILES_BOUNDS: usize = memory.data(16, 16)

const WORK_PER_VECTOR: i32 = 1
const WORK_PER_TILE: i32 = 6

/** The bits of a vector's first column and of its last. */
const FIRST_COLUMN: i32 = 1
const LAST_COLUMN: i32 = 1 << 15

/**
 * Bit i is set if the squares differ in column i of some row, among `rows` rows of 16 cells from the offset `at`. Only the
 * outermost is wanted, so it stops once the bit `outer` is set.
 */
function differingColumns(a: u32, b: u32, at: u32, rows: i32, outer: i32): i32 {
  const side = Tiles.side
  let same = 0xffff
  let row = 0
  for (let offset = at; row < rows && (same & outer) !== 0; row++, offset += side) {
    same &= i8x16.bitmask(i8x16.eq(v128.load(a + offset), v128.load(b + offset)))
  }
  Fuel.left -= row * WORK_PER_VECTOR
  return same ^ 0xffff
}

function rowDiffers(a: u32, b: u32, at: u32, width: i32): bool {
  let changes = i8x16.splat(0)
  for (let offset = at; offset < at + width; offset += 16) {
    changes = v128.or(changes, v128.xor(v128.load(a + offset), v128.load(b + offset)))
  }
  Fuel.left -= ((width >> 4) + 1) * WORK_PER_VECTOR
  return v128.any_true(changes)
}

/** The box around the cells in which two squares differ, within an aligned box. It closes in from each side in turn. */
export function differences(a: u32, b: u32, box: v128): v128 {
  let left = Box.left(box)
  let top = Box.top(box)
  let right = Box.right(box)
  let bottom = Box.bottom(box)
  while (top < bottom && !rowDiffers(a, b, Tiles.offsetOf(left, top), right - left)) top++
  if (top === bottom) return Box.none()
  while (!rowDiffers(a, b, Tiles.offsetOf(left, bottom - 1), right - left)) bottom--
  let first = differingColumns(a, b, Tiles.offsetOf(left, top), bottom - top, FIRST_COLUMN)
  while (first === 0) {
    left += 16
    first = differingColumns(a, b, Tiles.offsetOf(left, top), bottom - top, FIRST_COLUMN)
  }
  let last = 0
  for (; last === 0; right -= 16)
    last = differingColumns(a, b, Tiles.offsetOf(right - 16, top), bottom - top, LAST_COLUMN)
  return Box.of(left + ctz(first), top, right + 32 - clz(last), bottom)
}

/** Brings the tile's LIVE box up to date too. */
export function populationOf(tile: u32): i32 {
  if (load<i32>(tile, POPULATION) !== STALE) return load<i32>(tile, POPULATION)
  const cells = load<u32>(tile, CELLS)
  const live = differences(cells, Tiles.zeros, Box.of(0, 0, Tiles.side, Tiles.side))
  let population = 0
  if (!Box.isEmpty(live)) {
    const end = cells + Box.bottom(live) * Tiles.side
    for (let at = cells + Box.top(live) * Tiles.side; at < end; at += 16) {
      population += popcnt(i8x16.bitmask(i8x16.ne(v128.load(at), i8x16.splat(0))))
    }
    Fuel.left -= Box.height(live) * (Tiles.side >> 4) * WORK_PER_VECTOR
  }
  v128.store(tile, live, LIVE)
  store<i32>(tile, population, POPULATION)
  return population
}

/** Returns the population, and unless that is 0, fills BYTE_TILES_BOUNDS. */
export function byteTilesMeasure(): i32 {
  let population = 0
  let bounds = Box.of(FARTHEST, FARTHEST, -FARTHEST, -FARTHEST)
  for (let tile = Tiles.firstMade; tile !== NONE; tile = load<u32>(tile, NEXT_MADE)) {
    Fuel.left -= WORK_PER_TILE
    if (populationOf(tile) === 0) continue
    population += populationOf(tile)
    bounds = Box.around(bounds, Tiles.placed(tile, v128.load(tile, LIVE)))
  }
  v128.store(BYTE_TILES_BOUNDS, i32x4(Box.left(bounds), Box.top(bounds), Box.right(bounds) - 1, Box.bottom(bounds) - 1))
  return population
}

/** The first tile after `previous`, or after NONE the first of all, that has a live cell and touches a box. NONE at the end. */
export function byteTilesNext(previous: u32, left: i32, top: i32, right: i32, bottom: i32): u32 {
  const whole = Box.of(0, 0, Tiles.side, Tiles.side)
  let tile = previous === NONE ? Tiles.firstMade : load<u32>(previous, NEXT_MADE)
  for (; tile !== NONE; tile = load<u32>(tile, NEXT_MADE)) {
    Fuel.left -= WORK_PER_TILE
    const touches = !Box.isEmpty(Box.overlap(Tiles.placed(tile, whole), Box.of(left, top, right, bottom)))
    if (touches && populationOf(tile) > 0) break
  }
  return tile
}
