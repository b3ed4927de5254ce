/**
 * The tile engine's storage: tiles side by side in the workspace, found by their column and row.
 *
 * A tile owns 28 x 28 cells. They are kept as the middle of a block (block.ts) whose rim, two cells
 * wide, is zero. A tile that does not exist is empty. Only the kernels know this layout.
 */

import { Fuel, reserve, WORKSPACE } from '../machine'

export const TILE_SIDE: i32 = 28
export const RIM: i32 = 2

/** A tile's fields, by offset. It starts with two blocks, one for each phase (tile-cells.ts). */
export const BLOCK_BYTES: u32 = 128
/** The addresses of six of its neighbours, by direction. */
const NEIGHBOURS: usize = 256
export const COLUMN: usize = 280
export const ROW: usize = 284
/** The number of the last pass that it was queued for. */
export const QUEUED: usize = 288
const NEXT_IN_BUCKET: usize = 292
/** For each generation modulo 4, its population in 16 bits and the box of its cells in 4 bytes (measure.ts). */
export const POPULATIONS: usize = 296
export const BOXES: usize = 304
export const TILE_BYTES: u32 = 320

/**
 * A direction is one of these plus 3 times a phase. In phase 0 they are east, south and south-east,
 * and in phase 1 the opposites: west, north and north-west.
 */
export const SIDEWAYS: u32 = 0
export const VERTICAL: u32 = 1
export const DIAGONAL: u32 = 2

/** Stands in for every tile that does not exist, so that reading a neighbour needs no test. */
export const NO_TILE: u32 = <u32>memory.data(320, 64)

/** The workspace, in order. The tables cost nothing until they are touched. */
export const MAX_TILES: u32 = 224 * 1024
const MAX_BUCKET_BITS: u32 = 17
/** A queue has a spare slot at its end. */
export const QUEUE_BYTES: u32 = MAX_TILES * 4 + 64
export const QUEUES: u32 = WORKSPACE
const BUCKETS: u32 = QUEUES + 2 * QUEUE_BYTES
/** Groups of tiles, for measure.ts. */
export const GROUP_SIZE: u32 = 32
export const GROUP_BYTES: u32 = 80
export const GROUPS: u32 = BUCKETS + (4 << MAX_BUCKET_BITS)
/** For canvas.ts: a byte for each pixel, then a bit for each, with room to write a word past the last. */
export const CANVAS_PIXELS: u32 = 128 * 1024
export const CANVAS_BYTES: u32 = GROUPS + (MAX_TILES / GROUP_SIZE) * GROUP_BYTES
export const CANVAS_BITS: u32 = CANVAS_BYTES + CANVAS_PIXELS + 64
export const FIRST_TILE: u32 = CANVAS_BITS + CANVAS_PIXELS / 8 + 64

/** The greatest column or row. It keeps every cell's coordinates within 32 bits. */
const MAX_PLACE: i32 = 1 << 26

/** Chance never fills a bucket this far. Tiles that are placed to collide count as not fitting, so look-ups stay short. */
const MAX_CHAIN: i32 = 32

const WORK_PER_NEW_TILE: i32 = 40
const WORK_PER_LOOK_UP: i32 = 6
const WORK_PER_CHAIN_LINK: i32 = 4

let bucketBits: u32 = 0
let memoryEnd: u32 = 0
/** How many tiles the last `find` passed over. */
let chainLength: i32 = 0

export class Tiles {
  /** The address past the last tile. */
  static end: u32 = 0
  /** Every tile lies within these columns and rows. */
  static firstColumn: i32 = 0
  static lastColumn: i32 = 0
  static firstRow: i32 = 0
  static lastRow: i32 = 0

  @inline
  static count(): u32 {
    return Tiles.indexOf(Tiles.end)
  }

  @inline
  static indexOf(tile: u32): u32 {
    return (tile - FIRST_TILE) / TILE_BYTES
  }

  @inline
  static neighbour(tile: u32, direction: u32): u32 {
    return load<u32>(tile + direction * 4, NEIGHBOURS)
  }
}

function bucketOf(column: i32, row: i32): u32 {
  const sum = <u32>column * 0x9e3779b1 + <u32>row * 0x7feb352d
  return BUCKETS + ((((sum ^ (sum >> 15)) * 0x846ca68b) >> (32 - bucketBits)) << 2)
}

function enter(tile: u32): void {
  const column = load<i32>(tile, COLUMN)
  const row = load<i32>(tile, ROW)
  const bucket = bucketOf(column, row)
  store<u32>(tile, load<u32>(bucket), NEXT_IN_BUCKET)
  store<u32>(bucket, tile)
  Tiles.firstColumn = min(Tiles.firstColumn, column)
  Tiles.lastColumn = max(Tiles.lastColumn, column)
  Tiles.firstRow = min(Tiles.firstRow, row)
  Tiles.lastRow = max(Tiles.lastRow, row)
}

/** The tile at a place, or NO_TILE. */
export function find(column: i32, row: i32): u32 {
  let passed = 0
  let tile = load<u32>(bucketOf(column, row))
  while (tile !== 0 && (load<i32>(tile, COLUMN) !== column || load<i32>(tile, ROW) !== row)) {
    tile = load<u32>(tile, NEXT_IN_BUCKET)
    passed++
  }
  chainLength = passed
  Fuel.left -= WORK_PER_LOOK_UP + passed * WORK_PER_CHAIN_LINK
  return tile === 0 ? NO_TILE : tile
}

/** The buckets never become fewer during a run, so no chain is longer afterwards than before. */
function rebuildBuckets(): void {
  bucketBits = max(bucketBits, min(MAX_BUCKET_BITS, 34 - clz(Tiles.count() | 15)))
  memory.fill(BUCKETS, 0, 4 << bucketBits)
  Tiles.firstColumn = Tiles.firstRow = MAX_PLACE
  Tiles.lastColumn = Tiles.lastRow = -MAX_PLACE
  for (let tile = FIRST_TILE; tile < Tiles.end; tile += TILE_BYTES) enter(tile)
  Fuel.left -= Tiles.count() * WORK_PER_LOOK_UP + (1 << (bucketBits - 3))
}

function columnBeside(tile: u32, direction: u32): i32 {
  return load<i32>(tile, COLUMN) + (direction % 3 === VERTICAL ? 0 : direction < 3 ? 1 : -1)
}

function rowBeside(tile: u32, direction: u32): i32 {
  return load<i32>(tile, ROW) + (direction % 3 === SIDEWAYS ? 0 : direction < 3 ? 1 : -1)
}

function link(tile: u32): void {
  for (let direction: u32 = 0; direction < 6; direction++) {
    const neighbour = find(columnBeside(tile, direction), rowBeside(tile, direction))
    store<u32>(tile + direction * 4, neighbour, NEIGHBOURS)
    if (neighbour !== NO_TILE) store<u32>(neighbour + ((direction + 3) % 6) * 4, tile, NEIGHBOURS)
  }
}

/** Starts with no tiles. They will never reach past the address `end`. */
export function clearTiles(end: u32): void {
  memoryEnd = min(end, FIRST_TILE + MAX_TILES * TILE_BYTES)
  Tiles.end = FIRST_TILE
  bucketBits = 0
  reserve(FIRST_TILE)
  rebuildBuckets()
}

/** The tile at a place, made empty if it is new; NO_TILE if there is no room for it. */
export function tileAt(column: i32, row: i32): u32 {
  const found = find(column, row)
  if (found !== NO_TILE) return found
  const tile = Tiles.end
  if (tile + TILE_BYTES > memoryEnd || max(abs(column), abs(row)) > MAX_PLACE || chainLength >= MAX_CHAIN) {
    return NO_TILE
  }
  // Each growth has a fixed cost in the runtime, so take a quarter more than is needed.
  if (tile + TILE_BYTES > (<u32>memory.size()) << 16 && !reserve(min(memoryEnd, tile + tile / 4))) return NO_TILE
  Tiles.end += TILE_BYTES
  for (let offset: u32 = 0; offset < TILE_BYTES; offset += 16) v128.store(tile + offset, i32x4.splat(0))
  store<i32>(tile, column, COLUMN)
  store<i32>(tile, row, ROW)
  if (bucketBits < MAX_BUCKET_BITS && Tiles.count() * 2 > 1 << bucketBits) rebuildBuckets()
  else enter(tile)
  link(tile)
  Fuel.left -= WORK_PER_NEW_TILE
  return tile
}

export function tileBeside(tile: u32, direction: u32): u32 {
  return tileAt(columnBeside(tile, direction), rowBeside(tile, direction))
}

/** Keeps only the blocks of one phase, and only the tiles where that block has a live cell. Tiles move. */
export function keepOnlyPhase(phase: u32): void {
  const kept = phase * BLOCK_BYTES
  let end = FIRST_TILE
  for (let tile = FIRST_TILE; tile < Tiles.end; tile += TILE_BYTES) {
    let cells = i32x4.splat(0)
    for (let offset: u32 = 0; offset < BLOCK_BYTES; offset += 16) {
      const rows = v128.load(tile + kept + offset)
      cells = v128.or(cells, rows)
      v128.store(end + kept + offset, rows)
      v128.store(end + (kept ^ BLOCK_BYTES) + offset, i32x4.splat(0))
    }
    store<i32>(end, load<i32>(tile, COLUMN), COLUMN)
    store<i32>(end, load<i32>(tile, ROW), ROW)
    store<u32>(end, 0, QUEUED)
    if (v128.any_true(cells)) end += TILE_BYTES
  }
  Fuel.left -= Tiles.count() * 20
  Tiles.end = end
  rebuildBuckets()
  for (let tile = FIRST_TILE; tile < end; tile += TILE_BYTES) link(tile)
}
