/**
 * The tile engine: the infinite plane as small tiles, of which only the changing ones are computed.
 *
 * A pass takes each queued tile, fills its rim from its neighbours, and advances it two generations,
 * which uses the rim up exactly. A tile that comes out as it went in holds only still lifes and
 * period-2 oscillators, as most ash does, and sleeps until a neighbour changes next to it.
 *
 * Invariant: a tile that is not queued has two equal blocks. So all tiles can swap blocks at once.
 */

import { Block } from '../block/block'
import { advanceBlock, blockWork } from '../block/block-advance'
import { Fuel, INBOX } from '../machine'
import {
  BLOCK_BYTES,
  clearTiles,
  dropEmptyTiles,
  EAST,
  FIRST_TILE,
  NO_TILE,
  NORTH,
  NORTH_EAST,
  NORTH_WEST,
  QUEUE_BYTES,
  QUEUED,
  QUEUES,
  RIM,
  SOUTH,
  SOUTH_EAST,
  SOUTH_WEST,
  TILE_BYTES,
  TILE_SIDE,
  Tiles,
  tileAt,
  tileBeside,
  WEST,
} from './tile-map'

/** Masks for the tile's own cells: in vectors 0 and 1, in vectors 2 to 5, and in vectors 6 and 7. */
const OWN: u32 = 0x3ffffffc
const OWN_CELLS: usize = memory.data<u32>([0, OWN, OWN, OWN, OWN, OWN, OWN, OWN, OWN, OWN, OWN, 0], 16)

/** For each direction, the columns that lie in that neighbour's rim. */
const WEST_EDGE: u32 = 0x0000000c
const EAST_EDGE: u32 = 0x30000000
const EDGES: usize = memory.data<u32>([WEST_EDGE, OWN, EAST_EDGE, WEST_EDGE, EAST_EDGE, WEST_EDGE, OWN, EAST_EDGE], 16)

/** Beside the block's own: gathering the rim, comparing and queueing. */
const WORK_PER_VISIT: i32 = 52

/** The offset of the current block in every tile: 0 or BLOCK_BYTES. */
let current: u32 = 0
/** The coming pass: its number, and its queue of tiles. */
let pass: u32 = 0
let queue: u32 = 0
let queueEnd: u32 = 0
/** Whether the queue holds every tile that may change in two generations. */
let queueIsValid: bool = false
/** Whether a tile that the coming pass needs could not be made. */
let isFull: bool = false
/** The count of tiles at which the empty ones are next dropped. */
let sweepAt: u32 = 0

class Tile {
  /** Vector i of a tile's block, with the west and east rim filled in. */
  @inline
  static rows(west: u32, block: u32, east: u32, i: u32): v128 {
    const rims = v128.or(
      i32x4.shr_u(v128.load(west + i * 16), TILE_SIDE),
      i32x4.shl(v128.load(east + i * 16), TILE_SIDE),
    )
    return v128.or(v128.load(block + i * 16), rims)
  }

  /** Fills the block with a tile and its rim. */
  @inline
  static gather(tile: u32, offset: u32): void {
    const own = tile + offset
    const west = Tiles.neighbour(tile, WEST) + offset
    const east = Tiles.neighbour(tile, EAST) + offset
    // Rows 0 and 1 are the northern tile's rows 28 and 29: the last lane of its vectors 4 and 5.
    const northWest = Tiles.neighbour(tile, NORTH_WEST) + offset
    const north = Tiles.neighbour(tile, NORTH) + offset
    const northEast = Tiles.neighbour(tile, NORTH_EAST) + offset
    Block.set(0, Tile.withTop(Tile.rows(west, own, east, 0), Tile.rows(northWest, north, northEast, 4)))
    Block.set(1, Tile.withTop(Tile.rows(west, own, east, 1), Tile.rows(northWest, north, northEast, 5)))
    Block.set(2, Tile.rows(west, own, east, 2))
    Block.set(3, Tile.rows(west, own, east, 3))
    Block.set(4, Tile.rows(west, own, east, 4))
    Block.set(5, Tile.rows(west, own, east, 5))
    // Rows 30 and 31 are the southern tile's rows 2 and 3: the first lane of its vectors 2 and 3.
    const southWest = Tiles.neighbour(tile, SOUTH_WEST) + offset
    const south = Tiles.neighbour(tile, SOUTH) + offset
    const southEast = Tiles.neighbour(tile, SOUTH_EAST) + offset
    Block.set(6, Tile.withBottom(Tile.rows(west, own, east, 6), Tile.rows(southWest, south, southEast, 2)))
    Block.set(7, Tile.withBottom(Tile.rows(west, own, east, 7), Tile.rows(southWest, south, southEast, 3)))
  }

  @inline
  static withTop(rows: v128, north: v128): v128 {
    return i32x4.replace_lane(rows, 0, i32x4.extract_lane(north, 3))
  }

  @inline
  static withBottom(rows: v128, south: v128): v128 {
    return i32x4.replace_lane(rows, 3, i32x4.extract_lane(south, 0))
  }

  /** Stores the own cells of vectors i and i + 1 of the block at `to`, and returns where they differ from `from`. */
  @inline
  static keep(from: u32, to: u32, i: u32, mask: v128): v128 {
    const upper = v128.and(Block.get(i), mask)
    const lower = v128.and(Block.get(i + 1), mask)
    v128.store(to + i * 16, upper)
    v128.store(to + i * 16, lower, 16)
    return v128.or(v128.xor(upper, v128.load(from + i * 16)), v128.xor(lower, v128.load(from + i * 16, 16)))
  }

  /** Queues a tile once. The slot is always written and only sometimes kept, which spares a hard-to-predict branch. */
  @inline
  static enqueue(tile: u32, end: u32): u32 {
    const isNew = load<u32>(tile, QUEUED) !== pass
    store<u32>(tile, pass, QUEUED)
    store<u32>(end, tile)
    return end + ((<u32>isNew) << 2)
  }

  /**
   * Queues a tile and each neighbour whose rim holds a marked cell. `top` is the marks of vectors 2
   * and 3, `bottom` those of 4 and 5, and `all` those of every vector.
   */
  @inline
  static wake(tile: u32, top: v128, bottom: v128, all: v128): void {
    const halves = v128.or(all, v128.shuffle<u32>(all, all, 2, 3, 0, 1))
    const anyRow = v128.or(halves, v128.shuffle<u32>(halves, halves, 1, 0, 3, 2))
    // One lane for each direction: the rows that it sees, cut to the columns that it sees.
    const firstFour = v128.and(v128.shuffle<u32>(top, anyRow, 0, 0, 0, 7), v128.load(EDGES))
    const lastFour = v128.and(v128.shuffle<u32>(bottom, anyRow, 4, 3, 3, 3), v128.load(EDGES, 16))
    const touched = i16x8.bitmask(i16x8.gt_s(i16x8.narrow_i32x4_s(firstFour, lastFour), i16x8.splat(0)))
    let end = Tile.enqueue(tile, queueEnd)
    for (let directions = touched; directions !== 0; directions &= directions - 1) {
      let neighbour = Tiles.neighbour(tile, ctz(directions))
      if (neighbour === NO_TILE) neighbour = tileBeside(tile, ctz(directions))
      if (neighbour === NO_TILE) isFull = true
      else end = Tile.enqueue(neighbour, end)
    }
    queueEnd = end
  }

  @inline
  static pair(block: u32, i: u32): v128 {
    return v128.or(v128.load(block + i * 16), v128.load(block + i * 16, 16))
  }
}

function startQueue(): void {
  pass++
  queue = QUEUES + (pass & 1) * QUEUE_BYTES
  queueEnd = queue
}

/** Queues every tile, and makes and queues those that its live cells can reach. */
function wakeAll(): void {
  if (isFull || Tiles.count() >= sweepAt) {
    dropEmptyTiles(current)
    sweepAt = Tiles.count() * 3 + 256
  }
  isFull = false
  startQueue()
  const end = Tiles.end
  for (let tile = FIRST_TILE; tile < end; tile += TILE_BYTES) {
    const block = tile + current
    const top = Tile.pair(block, 2)
    const bottom = Tile.pair(block, 4)
    Tile.wake(tile, top, bottom, v128.or(v128.or(top, bottom), v128.or(Tile.pair(block, 0), Tile.pair(block, 6))))
  }
  Fuel.left -= Tiles.count() * 20
  queueIsValid = true
}

/** Advances the queued tiles by one or two generations, and queues those that the changes touch. */
function runPass(generations: i32): void {
  const first = queue
  const end = queueEnd
  const from = current
  const to = current ^ BLOCK_BYTES
  startQueue()
  for (let entry = first; entry < end; entry += 4) {
    const tile = load<u32>(entry)
    Tile.gather(tile, from)
    advanceBlock(generations)
    const top = Tile.keep(tile + from, tile + to, 2, v128.load(OWN_CELLS, 16))
    const bottom = Tile.keep(tile + from, tile + to, 4, v128.load(OWN_CELLS, 16))
    const rest = v128.or(
      Tile.keep(tile + from, tile + to, 0, v128.load(OWN_CELLS)),
      Tile.keep(tile + from, tile + to, 6, v128.load(OWN_CELLS, 32)),
    )
    const changes = v128.or(v128.or(top, bottom), rest)
    if (v128.any_true(changes)) Tile.wake(tile, top, bottom, changes)
  }
  current = to
  // What changed over one generation says nothing of what will change over two.
  queueIsValid = generations === 2
  Fuel.left -= 10 + ((end - first) / 4) * (WORK_PER_VISIT + generations * blockWork())
}

/** Starts an empty plane that uses no memory past the address `end`. */
export function tilesOpen(end: u32): void {
  clearTiles(end)
  current = 0
  pass = 0
  queueIsValid = false
  isFull = false
  sweepAt = 256
}

/** Adds the cells in INBOX with their corner at (x, y), both 0 or more. False if they do not fit. */
export function tilesAddLeaf(x: i32, y: i32): bool {
  for (let row = 0; row < 16; row++) {
    const line = ((y + row) % TILE_SIDE) + RIM
    let column = x / TILE_SIDE
    for (let bits = (<u64>load<u16>(INBOX + row * 2)) << (x % TILE_SIDE); bits !== 0; bits >>= TILE_SIDE) {
      const own = ((<u32>bits) << RIM) & OWN
      if (own !== 0) {
        const tile = tileAt(column, (y + row) / TILE_SIDE)
        if (tile === NO_TILE) return false
        const lane = tile + (line & 7) * 16 + (line >> 3) * 4
        store<u32>(lane, load<u32>(lane) | own)
      }
      column++
    }
  }
  return true
}

/** Advances until done, out of fuel, full or settled. Returns how many generations that was. */
export function tilesAdvance(generations: i32): i32 {
  let done = 0
  while (done < generations && Fuel.left > 0) {
    const stride = min(2, generations - done)
    // A sleeping oscillator does change in a single generation.
    if (stride === 1 || !queueIsValid || isFull || Tiles.count() >= sweepAt) wakeAll()
    if (isFull) return done
    runPass(stride)
    done += stride
    if (tilesHaveSettled()) break
  }
  return done
}

/** Whether everything repeats every two generations. */
export function tilesHaveSettled(): bool {
  return queueIsValid && queueEnd === queue
}

export function tilesAreFull(): bool {
  return isFull
}

export function tileCount(): u32 {
  return Tiles.count()
}

/** The offset of the current block in each tile. */
export function tilesCurrentBlock(): u32 {
  return current
}

export function tilesPopulation(): u32 {
  let population: u64 = 0
  for (let tile = FIRST_TILE; tile < Tiles.end; tile += TILE_BYTES) {
    for (let offset: u32 = 0; offset < BLOCK_BYTES; offset += 8)
      population += popcnt(load<u64>(tile + current + offset))
  }
  Fuel.left -= Tiles.count() * 12
  return <u32>population
}
