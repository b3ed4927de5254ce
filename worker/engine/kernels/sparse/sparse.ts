/**
 * The sparse engine: a finite grid on which only the tiles near a change are computed.
 *
 * A generation is written over the one before the last. A tile whose cells come out as they were then
 * holds only still lifes and period-2 oscillators, and sleeps until a cell next to it changes.
 *
 * Invariant: in a tile that is not queued, the other block already holds the next generation.
 */

import { Block } from '../block/block'
import { advanceBlock, blockWork } from '../block/block-advance'
import { CELLS, GHOSTS, Line, SEAM_BYTES, SEAMS, Seam } from '../finite/seams'
import { Fuel, INBOX } from '../machine'
import {
  BLOCK_BYTES,
  clearTiles,
  DIFFERS,
  dropIfEmpty,
  LANDMARK,
  NEXT_ROW,
  PLACE,
  SIDE,
  Sparse,
  TILE_BYTES,
  tileAt,
} from './layout'

/** The cells that the tile being visited has changed, as a block. */
const CHANGES: usize = memory.data(128, 16)

/** For each of the two blocks, how many tiles differ in it from the landmark. */
const DIFFERING: usize = memory.data(8, 8)

const WEST_EDGE: u32 = 1 << 1
const EAST_EDGE: u32 = 1 << SIDE

/** Beside the block's own: gathering the rim, comparing and queueing. */
const WORK_PER_VISIT: i32 = 58
const WORK_PER_EDGE_TILE: i32 = 60
const WORK_PER_EDGE_CELL: i32 = 40

let seamsEnd: u32 = 0
/** The queue of the coming generation, and the bit in a slot's flags that says that it is in that queue. */
let queue: u32 = 0
let queueEnd: u32 = 0
let queuedFlag: u32 = 0
/** Whether no generation has run yet, so that the other blocks hold nothing real. */
let isFresh: bool = false

class Tile {
  @inline
  static enqueue(place: u32): void {
    const flags = Sparse.flags + Sparse.slotOf(place)
    if ((load<u8>(flags) & queuedFlag) !== 0) return
    store<u8>(flags, load<u8>(flags) | queuedFlag)
    store<u32>(queueEnd, place)
    queueEnd += 4
  }

  /** Queues a tile if a row has any changes, and the tiles west and east of it if they lie next to one. */
  @inline
  static wakeRow(place: u32, changes: u32): void {
    if (changes === 0) return
    Tile.enqueue(place)
    if ((changes & WEST_EDGE) !== 0) Tile.enqueue(place - 1)
    if ((changes & EAST_EDGE) !== 0) Tile.enqueue(place + 1)
  }

  /** Vector i of a slot's block, with the west and east rim filled in. */
  @inline
  static rows(west: u32, own: u32, east: u32, i: u32): v128 {
    const rims = v128.or(i32x4.shr_u(v128.load(west + i * 16), SIDE), i32x4.shl(v128.load(east + i * 16), SIDE))
    return v128.or(v128.load(own + i * 16), rims)
  }

  /** As `rows`, for one row of a slot. */
  @inline
  static row(slot: u32, offset: u32): u32 {
    const rims =
      (load<u32>(Sparse.tileIn(slot - 1) + offset) >> SIDE) | (load<u32>(Sparse.tileIn(slot + 1) + offset) << SIDE)
    return load<u32>(Sparse.tileIn(slot) + offset) | rims
  }

  /** Fills the block with a slot's cells and their rim. */
  @inline
  static gather(slot: u32, block: u32): void {
    const west = Sparse.tileIn(slot - 1) + block
    const own = Sparse.tileIn(slot) + block
    const east = Sparse.tileIn(slot + 1) + block
    const above = Tile.row(slot - Sparse.columns, block + Block.offsetOfRow(SIDE))
    const below = Tile.row(slot + Sparse.columns, block + Block.offsetOfRow(1))
    Block.set(0, i32x4.replace_lane(Tile.rows(west, own, east, 0), 0, above))
    for (let i: u32 = 1; i < 7; i++) Block.set(i, Tile.rows(west, own, east, i))
    Block.set(7, i32x4.replace_lane(Tile.rows(west, own, east, 7), 3, below))
  }

  @inline
  static setDiffers(tile: u32, block: u32, differs: bool): void {
    const parity = block / BLOCK_BYTES
    const count = DIFFERING + parity * 4
    store<i32>(count, load<i32>(count) + <i32>differs - <i32>load<u8>(tile + parity, DIFFERS))
    store<u8>(tile + parity, differs, DIFFERS)
  }
}

function startQueue(): void {
  Sparse.idleQueue = Sparse.queues + (queuedFlag - 1) * Sparse.slots * 4
  queuedFlag ^= 3
  queue = Sparse.queues + (queuedFlag - 1) * Sparse.slots * 4
  queueEnd = queue
}

/** Flips a ghost cell in the given block, and queues the tiles around it. */
function flipGhost(x: i32, y: i32, block: u32): void {
  const place = Sparse.placeOf(x, y)
  const row = tileAt(place) + block + Block.offsetOfRow(y - Sparse.top(place))
  store<u32>(row, load<u32>(row) ^ (1 << (x - Sparse.left(place))))
  const west = max(x - 1, 0)
  const east = min(x + 1, Sparse.width + 1)
  const north = max(y - 1, 0)
  const south = min(y + 1, Sparse.height + 1)
  Tile.enqueue(Sparse.placeOf(west, north))
  Tile.enqueue(Sparse.placeOf(east, north))
  Tile.enqueue(Sparse.placeOf(west, south))
  Tile.enqueue(Sparse.placeOf(east, south))
}

/** The bit of a block's row that holds a column of the grid; 0 if the tile does not own it. */
function bitOfColumn(x: i32, left: i32): u32 {
  return x > left && x <= left + SIDE ? 1 << (x - left) : 0
}

/** Passes the CHANGES of a tile on to the ghost cells that show them. */
function flipGhosts(place: u32, block: u32): void {
  const left = Sparse.left(place)
  const top = Sparse.top(place)
  const sides = bitOfColumn(1, left) | bitOfColumn(Sparse.width, left)
  for (let y = top + 1; y <= top + SIDE; y++) {
    let bits = load<u32>(CHANGES + Block.offsetOfRow(y - top))
    if (y !== 1 && y !== Sparse.height) bits &= sides
    for (; bits !== 0; bits &= bits - 1) {
      for (let seam = SEAMS; seam < seamsEnd; seam += SEAM_BYTES) {
        const i = Line.indexOf(seam + CELLS, left + ctz(bits), y)
        if (i >= 0 && i < Seam.length(seam)) flipGhost(Line.x(seam + GHOSTS, i), Line.y(seam + GHOSTS, i), block)
      }
      Fuel.left -= WORK_PER_EDGE_CELL
    }
  }
  Fuel.left -= WORK_PER_EDGE_TILE
}

/** Makes the cells of the grid in a tile's block those of the scratch block, and queues whatever that touches. */
function keep(place: u32, block: u32): void {
  const mask = Sparse.maskOf(place)
  let tile = Sparse.tileIn(Sparse.slotOf(place))
  let changed = i32x4.splat(0)
  let alive = i32x4.splat(0)
  let unlikeLandmark = i32x4.splat(0)
  for (let i: u32 = 0; i < 8; i++) {
    const cells = v128.and(Block.get(i), v128.load(mask + i * 16))
    const changes = v128.xor(cells, v128.and(v128.load(tile + block + i * 16), v128.load(mask + i * 16)))
    v128.store(CHANGES + i * 16, changes)
    changed = v128.or(changed, changes)
    alive = v128.or(alive, cells)
    unlikeLandmark = v128.or(unlikeLandmark, v128.xor(cells, v128.load(tile + i * 16, LANDMARK)))
  }
  if (v128.any_true(changed)) {
    if (tile === 0) tile = tileAt(place)
    for (let at = tile + block, i: u32 = 0; i < BLOCK_BYTES; i += 16) {
      v128.store(at + i, v128.xor(v128.load(at + i), v128.load(CHANGES + i)))
    }
    Tile.setDiffers(tile, block, v128.any_true(unlikeLandmark))
    const halves = i64x2.extract_lane(changed, 0) | i64x2.extract_lane(changed, 1)
    Tile.wakeRow(place - NEXT_ROW, load<u32>(CHANGES + Block.offsetOfRow(1)))
    Tile.wakeRow(place, <u32>(halves | (halves >>> 32)))
    Tile.wakeRow(place + NEXT_ROW, load<u32>(CHANGES + Block.offsetOfRow(SIDE)))
    if (seamsEnd !== SEAMS && Sparse.isOnEdge(place)) flipGhosts(place, block)
  }
  if (tile !== 0 && !v128.any_true(alive)) dropIfEmpty(tile)
}

function step(): void {
  const first = queue
  const end = queueEnd
  const flag = queuedFlag
  const from = Sparse.current
  startQueue()
  for (let entry = first; entry < end; entry += 4) {
    const place = load<u32>(entry)
    const slot = Sparse.slotOf(place)
    store<u8>(Sparse.flags + slot, load<u8>(Sparse.flags + slot) & ~flag)
    Tile.gather(slot, from)
    advanceBlock(1)
    keep(place, from ^ BLOCK_BYTES)
    // The first generation is compared with empty blocks, which did not lead to the cells loaded. So nothing may sleep.
    if (isFresh) Tile.enqueue(place)
  }
  isFresh = false
  Sparse.current = from ^ BLOCK_BYTES
  Fuel.left -= 15 + ((end - first) / 4) * sparseTileWork()
}

/** The work of one generation of one tile, under the rule that is set. */
export function sparseTileWork(): i32 {
  return WORK_PER_VISIT + blockWork()
}

/** Starts an empty grid with so many SEAMS. False if it does not fit. */
export function sparseOpen(width: i32, height: i32, seams: u32): bool {
  if (!clearTiles(width, height)) return false
  seamsEnd = SEAMS + seams * SEAM_BYTES
  store<u64>(DIFFERING, 0)
  queuedFlag = 1
  startQueue()
  isFresh = true
  Fuel.left -= Sparse.slots / 2
  return true
}

/**
 * Adds the cells in INBOX, with their corner at (x, y), to the landmark or to those that `sparseStart` will take.
 * False if one is outside.
 */
export function sparseAddLeaf(x: i32, y: i32, toLandmark: bool): bool {
  const block = toLandmark ? LANDMARK : BLOCK_BYTES
  for (let row = 0; row < 16; row++) {
    let bits: u32 = load<u16>(INBOX + row * 2)
    if (bits === 0) continue
    if (y + row < 1 || y + row > Sparse.height || x + <i32>ctz(bits) < 1 || x + 31 - <i32>clz(bits) > Sparse.width) {
      return false
    }
    // A row of a leaf lies in one tile or two.
    for (let first = x; bits !== 0; ) {
      first += ctz(bits)
      bits >>= ctz(bits)
      const place = Sparse.placeOf(first, y + row)
      const column = first - Sparse.left(place)
      const taken = bits & ((1 << (SIDE + 1 - column)) - 1)
      const at = tileAt(place) + block + Block.offsetOfRow(y + row - Sparse.top(place))
      store<u32>(at, load<u32>(at) | (taken << column))
      bits ^= taken
    }
  }
  return true
}

/**
 * Ends the loading. The cells wait in the odd blocks, and are moved into the even ones as if a generation had made
 * them, which sets their ghosts and queues their tiles.
 */
export function sparseStart(): void {
  const end = Sparse.tilesEnd
  for (let tile = Sparse.tiles; tile < end; tile += TILE_BYTES) {
    let landmark = i32x4.splat(0)
    for (let i: u32 = 0; i < 8; i++) {
      Block.set(i, v128.load(tile + i * 16, BLOCK_BYTES))
      v128.store(tile + i * 16, i32x4.splat(0), BLOCK_BYTES)
      landmark = v128.or(landmark, v128.load(tile + i * 16, LANDMARK))
    }
    Tile.setDiffers(tile, 0, v128.any_true(landmark))
    Tile.setDiffers(tile, BLOCK_BYTES, v128.any_true(landmark))
    keep(load<u32>(tile, PLACE), 0)
  }
  Fuel.left -= Sparse.count() * WORK_PER_VISIT
}

/** Makes this generation the one that `sparseAdvance` watches for. */
export function sparseSetLandmark(): void {
  const current = Sparse.current
  const other = current ^ BLOCK_BYTES
  Fuel.left -= Sparse.count() * 30
  // From the last, since dropping a tile moves the last one.
  for (let tile = Sparse.tilesEnd - TILE_BYTES; tile >= Sparse.tiles; tile -= TILE_BYTES) {
    const mask = Sparse.maskOf(load<u32>(tile, PLACE))
    let differences = i32x4.splat(0)
    for (let i: u32 = 0; i < BLOCK_BYTES; i += 16) {
      const cells = v128.and(v128.load(tile + current + i), v128.load(mask + i))
      v128.store(tile + i, cells, LANDMARK)
      differences = v128.or(differences, v128.xor(cells, v128.and(v128.load(tile + other + i), v128.load(mask + i))))
    }
    Tile.setDiffers(tile, current, false)
    Tile.setDiffers(tile, other, v128.any_true(differences))
    dropIfEmpty(tile)
  }
}

export function sparseIsAtLandmark(): bool {
  return load<i32>(DIFFERING + (Sparse.current / BLOCK_BYTES) * 4) === 0
}

/** Advances until done, out of fuel or, if `watches`, back at the landmark. Returns how far. */
export function sparseAdvance(generations: i32, watches: bool): i32 {
  let done = 0
  while (done < generations && Fuel.left > 0) {
    step()
    done++
    if (watches && sparseIsAtLandmark()) break
  }
  return done
}
