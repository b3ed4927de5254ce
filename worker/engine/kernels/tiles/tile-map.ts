/**
 * The tile engine's storage: tiles side by side in the workspace, found by their place.
 *
 * A tile owns 28 x 28 cells. They are kept as the middle of a block (block.ts) whose rim, two cells
 * wide, is zero. A tile that does not exist is empty.
 */

import { Fuel, reserve, WORKSPACE } from '../machine'

export const TILE_SIDE: i32 = 28
export const RIM: i32 = 2

/** A tile's fields, by offset. It starts with two blocks, which take turns to be the current one. */
export const BLOCK_BYTES: u32 = 128
/** The addresses of its neighbours, by direction. */
export const NEIGHBOURS: usize = 256
export const COLUMN: usize = 288
export const ROW: usize = 292
/** The number of the last pass that it was queued for. */
export const QUEUED: usize = 296
const NEXT_IN_BUCKET: usize = 300
export const TILE_BYTES: u32 = 320

/** Directions in reading order, so that the opposite of d is 7 - d. */
export const NORTH_WEST: u32 = 0
export const NORTH: u32 = 1
export const NORTH_EAST: u32 = 2
export const WEST: u32 = 3
export const EAST: u32 = 4
export const SOUTH_WEST: u32 = 5
export const SOUTH: u32 = 6
export const SOUTH_EAST: u32 = 7

/** Stands in for every tile that does not exist, so that reading a neighbour needs no test. */
export const NO_TILE: u32 = <u32>memory.data(320, 64)

/** More than fit in the memory. Sizes the two queues and the buckets, which cost nothing until touched. */
const MAX_TILES: u32 = 1 << 18
export const QUEUE_BYTES: u32 = MAX_TILES * 4
export const QUEUES: u32 = WORKSPACE
const BUCKETS: u32 = QUEUES + 2 * QUEUE_BYTES
export const FIRST_TILE: u32 = BUCKETS + MAX_TILES * 4

/** Keeps a tile's place, and its neighbours', within 32 bits. */
const MAX_PLACE: i32 = 1 << 30

const WORK_PER_TILE: i32 = 120

let bucketBits: u32 = 0
let memoryEnd: u32 = 0

export class Tiles {
  /** The address past the last tile. */
  static end: u32 = 0

  @inline
  static count(): u32 {
    return (Tiles.end - FIRST_TILE) / TILE_BYTES
  }

  @inline
  static neighbour(tile: u32, direction: u32): u32 {
    return load<u32>(tile + direction * 4, NEIGHBOURS)
  }
}

function bucketOf(column: i32, row: i32): u32 {
  return BUCKETS + (((<u32>column * 0x9e3779b1 + <u32>row * 0x7feb352d) >> (32 - bucketBits)) << 2)
}

function enter(tile: u32): void {
  const bucket = bucketOf(load<i32>(tile, COLUMN), load<i32>(tile, ROW))
  store<u32>(tile, load<u32>(bucket), NEXT_IN_BUCKET)
  store<u32>(bucket, tile)
}

function find(column: i32, row: i32): u32 {
  for (let tile = load<u32>(bucketOf(column, row)); tile !== 0; tile = load<u32>(tile, NEXT_IN_BUCKET)) {
    if (load<i32>(tile, COLUMN) === column && load<i32>(tile, ROW) === row) return tile
  }
  return NO_TILE
}

function rebuildBuckets(): void {
  bucketBits = min<u32>(18, 33 - clz(Tiles.count() | 15))
  memory.fill(BUCKETS, 0, 4 << bucketBits)
  for (let tile = FIRST_TILE; tile < Tiles.end; tile += TILE_BYTES) enter(tile)
}

/** A direction's place among the nine squares of a 3 x 3, in reading order. */
function squareOf(direction: u32): i32 {
  return direction + (direction >> 2)
}

function link(tile: u32): void {
  for (let direction: u32 = 0; direction < 8; direction++) {
    const square = squareOf(direction)
    const neighbour = find(load<i32>(tile, COLUMN) + (square % 3) - 1, load<i32>(tile, ROW) + square / 3 - 1)
    store<u32>(tile + direction * 4, neighbour, NEIGHBOURS)
    if (neighbour !== NO_TILE) store<u32>(neighbour + (7 - direction) * 4, tile, NEIGHBOURS)
  }
  Fuel.left -= WORK_PER_TILE
}

/** Starts with no tiles. They will never reach past the address `end`. */
export function clearTiles(end: u32): void {
  memoryEnd = end
  Tiles.end = FIRST_TILE
  reserve(FIRST_TILE)
  rebuildBuckets()
}

/** The tile at a place, made empty if it is new; NO_TILE if there is no room for it. */
export function tileAt(column: i32, row: i32): u32 {
  const found = find(column, row)
  if (found !== NO_TILE) return found
  const tile = Tiles.end
  if (tile + TILE_BYTES > memoryEnd || abs(column) > MAX_PLACE || abs(row) > MAX_PLACE) return NO_TILE
  // Each growth has a fixed cost in the runtime, so take a quarter more than is needed.
  if (tile + TILE_BYTES > (<u32>memory.size()) << 16 && !reserve(min(memoryEnd, tile + tile / 4))) return NO_TILE
  Tiles.end += TILE_BYTES
  for (let offset: u32 = 0; offset < TILE_BYTES; offset += 16) v128.store(tile + offset, i32x4.splat(0))
  store<i32>(tile, column, COLUMN)
  store<i32>(tile, row, ROW)
  if (Tiles.count() > 1 << bucketBits) rebuildBuckets()
  else enter(tile)
  link(tile)
  return tile
}

export function tileBeside(tile: u32, direction: u32): u32 {
  const square = squareOf(direction)
  return tileAt(load<i32>(tile, COLUMN) + (square % 3) - 1, load<i32>(tile, ROW) + square / 3 - 1)
}

/** Drops the tiles whose block at offset `block` is empty, and closes the gaps. Tiles move. */
export function dropEmptyTiles(block: u32): void {
  let end = FIRST_TILE
  for (let tile = FIRST_TILE; tile < Tiles.end; tile += TILE_BYTES) {
    let cells = i32x4.splat(0)
    for (let offset: u32 = 0; offset < BLOCK_BYTES; offset += 16)
      cells = v128.or(cells, v128.load(tile + block + offset))
    if (!v128.any_true(cells)) continue
    if (end !== tile) memory.copy(end, tile, TILE_BYTES)
    end += TILE_BYTES
  }
  Tiles.end = end
  rebuildBuckets()
  for (let tile = FIRST_TILE; tile < end; tile += TILE_BYTES) link(tile)
}
