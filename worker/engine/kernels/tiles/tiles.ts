/**
 * The tile engine: the infinite plane as small tiles, of which only the changing ones are computed.
 *
 * A pass advances each queued tile two generations, and writes the result over the tile's cells of four
 * generations before (tile-cells.ts). Where the two are equal nothing is queued, so still lifes and
 * oscillators of period 2 and 4, which is nearly all ash, sleep until something changes next to them.
 *
 * Invariant: a tile that is not queued already holds what the coming pass would give it. And unless
 * the memory is full, a tile exists wherever `Cells.gather` would find a live cell.
 */

import { Block } from '../block/block'
import { advanceBlock, blockWork } from '../block/block-advance'
import { Fuel, INBOX } from '../machine'
import { CONWAY, Rule } from '../rule'
import { expectMarks, forgetMeasures, markStale } from './measure'
import { Cells, OWN } from './tile-cells'
import {
  BLOCK_BYTES,
  clearTiles,
  DIAGONAL,
  FIRST_TILE,
  keepOnlyPhase,
  NO_TILE,
  QUEUE_BYTES,
  QUEUED,
  QUEUES,
  RIM,
  SIDEWAYS,
  TILE_BYTES,
  TILE_SIDE,
  Tiles,
  tileAt,
  tileBeside,
  VERTICAL,
} from './tile-map'

/** The four columns of a tile that its eastern neighbour reads, and the four that its western one does. */
const EAST_EDGE: u32 = 0x3c000000
const WEST_EDGE: u32 = 0x0000003c

/**
 * An entry is the address of a tile that has changed, whose four lowest bits say who must be woken: one
 * for each of SIDEWAYS, VERTICAL and DIAGONAL, and this one for the tile itself.
 */
const ITSELF: u32 = 3
const WAKE_BITS: u32 = 15

/** Room for a single entry. */
const ENTRY: u32 = <u32>memory.data(4, 4)

/** Beside the block's own: gathering and comparing, and for a tile that has changed, queueing. */
const WORK_PER_VISIT: i32 = 14
const WORK_PER_WAKE: i32 = 10
const WORK_PER_PASS: i32 = 20

/** The passes are numbered afresh from here, long before a number could come round again. */
const LAST_PASS: u32 = 1 << 30

/** The coming pass: its number, and its queue of tiles. Pass 0 means that the queue is yet to be made. */
let pass: u32 = 0
let queue: u32 = 0
let queueEnd: u32 = 0
/** Whether a tile that the coming pass needs could not be made. */
let isFull: bool = false
/** The count of tiles at which the empty ones are next dropped. */
let sweepAt: u32 = 0

class Visit {
  /** Stores vector i of the block at `to`, and returns where it differs from what was there. */
  @inline
  static keep(to: u32, i: u32): v128 {
    const rows = Cells.own(i)
    const changes = v128.xor(rows, v128.load(to + i * 16))
    v128.store(to + i * 16, rows)
    return changes
  }

  @inline
  static keepPair(to: u32, i: u32): v128 {
    return v128.or(Visit.keep(to, i), Visit.keep(to, i + 1))
  }

  /** Stores the block as a tile's cells after `phase`, and returns the wake bits of all who read a cell that changed. */
  @inline
  static finish(tile: u32, phase: u32): u32 {
    const to = tile + (phase ^ 1) * BLOCK_BYTES
    const first = Visit.keepPair(to, 0)
    const inner = v128.or(Visit.keepPair(to, 2), Visit.keepPair(to, 4))
    const outer = v128.or(first, Visit.keepPair(to, 6))
    const anyRow = Block.anyLane(v128.or(inner, outer))
    // The tile's last four rows are the last lane of vectors 2 to 5, and its first four the first lane.
    const edgeRows = <u32>(phase === 0 ? i32x4.extract_lane(inner, 3) : i32x4.extract_lane(inner, 0))
    const edge = phase === 0 ? EAST_EDGE : WEST_EDGE
    return (
      (u32((anyRow & edge) !== 0) << SIDEWAYS) |
      (u32(edgeRows !== 0) << VERTICAL) |
      (u32((edgeRows & edge) !== 0) << DIAGONAL) |
      (u32(anyRow !== 0) << ITSELF)
    )
  }

  /**
   * Queues a tile unless it is queued already, and returns the queue's new end. The slot is always written and only
   * sometimes kept, since no processor could predict a branch here.
   */
  @inline
  static enqueue(tile: u32, forPass: u32, end: u32): u32 {
    const isNew = load<u32>(tile, QUEUED) !== forPass
    store<u32>(tile, forPass, QUEUED)
    store<u32>(end, tile)
    return end + (u32(isNew) << 2)
  }

  /** The neighbour on one side if the entry's wake bits name it, and otherwise the entry's own tile. */
  @inline
  static woken(entry: u32, side: u32, phase: u32): u32 {
    const tile = entry & ~WAKE_BITS
    return select(Tiles.neighbour(tile, phase * 3 + side), tile, entry & (1 << side))
  }
}

/** Advances the queued tiles. Overwrites the queue with the entries of those that changed, and returns their end. */
function visitAll(first: u32, end: u32, phase: u32, always: u32): u32 {
  const isConway = Rule.kind === CONWAY
  let changed = first
  for (let slot = first; slot < end; slot += 4) {
    const tile = load<u32>(slot)
    Cells.gather(tile, phase)
    if (isConway) {
      Block.stepByCount(CONWAY)
      Block.stepByCount(CONWAY)
    } else advanceBlock(2)
    const bits = Visit.finish(tile, phase) | always
    store<u32>(changed, tile | bits)
    changed += (bits >> ITSELF) << 2
  }
  return changed
}

/** The queue that is not in use. Between passes it is free for other lists of tiles. */
export function spareQueue(): u32 {
  return QUEUES + ((pass + 1) & 1) * QUEUE_BYTES
}

function startQueue(): void {
  queue = spareQueue()
  queueEnd = queue
  pass++
}

/** Queues whom the entries name, and returns the first entry that names a missing tile, or else `last`. */
function wakeExisting(first: u32, last: u32, phase: u32): u32 {
  const forPass = pass
  let end = queueEnd
  let slot = first
  for (; slot < last; slot += 4) {
    const entry = load<u32>(slot)
    const sideways = Visit.woken(entry, SIDEWAYS, phase)
    const vertical = Visit.woken(entry, VERTICAL, phase)
    const diagonal = Visit.woken(entry, DIAGONAL, phase)
    if (sideways === NO_TILE || vertical === NO_TILE || diagonal === NO_TILE) break
    end = Visit.enqueue(entry & ~WAKE_BITS, forPass, end)
    end = Visit.enqueue(sideways, forPass, end)
    end = Visit.enqueue(vertical, forPass, end)
    end = Visit.enqueue(diagonal, forPass, end)
  }
  queueEnd = end
  return slot
}

/** Makes and queues whom the entries name. The entries come from a pass that started in `phase`. */
function wake(first: u32, last: u32, phase: u32): void {
  Fuel.left -= ((last - first) / 4) * WORK_PER_WAKE
  for (let slot = wakeExisting(first, last, phase); slot < last; slot = wakeExisting(slot, last, phase)) {
    for (let side = SIDEWAYS; side <= DIAGONAL; side++) {
      const entry = load<u32>(slot)
      if (Visit.woken(entry, side, phase) !== NO_TILE) continue
      if (tileBeside(entry & ~WAKE_BITS, phase * 3 + side) !== NO_TILE) continue
      isFull = true
      store<u32>(slot, entry & ~(1 << side))
    }
  }
}

/** Makes the first queue, as if the plane had been empty until a pass wrote the present cells. */
function queueLiveCells(): void {
  const phaseBefore = Cells.phase() ^ 1
  const first = QUEUES
  let end = first
  for (let tile = FIRST_TILE; tile < Tiles.end; tile += TILE_BYTES) {
    const block = tile + Cells.phase() * BLOCK_BYTES
    for (let i: u32 = 0; i < 8; i++) {
      Block.set(i, v128.load(block + i * 16))
      v128.store(block + i * 16, i32x4.splat(0))
    }
    store<u32>(end, tile | Visit.finish(tile, phaseBefore))
    end += 4
  }
  Fuel.left -= Tiles.count() * WORK_PER_VISIT
  sweepAt = Tiles.count() * 4 + 256
  pass = 0
  isFull = false
  startQueue()
  wake(first, end, phaseBefore)
  forgetMeasures()
}

function runPass(): void {
  const first = queue
  const end = queueEnd
  const phase = Cells.phase()
  // The cells that the first pass reads came from no pass, so the second must replace them whatever happens.
  const changed = visitAll(first, end, phase, u32(pass === 1) << ITSELF)
  startQueue()
  wake(first, changed, phase)
  Cells.beat = (phase ^ 1) << 1
  markStale(queue, queueEnd)
  Fuel.left -= WORK_PER_PASS + ((end - first) / 4) * (WORK_PER_VISIT + 2 * blockWork())
}

/** Makes the coming pass ready, dropping the empty tiles if they may be many. False if its tiles do not fit. */
function preparePass(): bool {
  if (pass === 0) queueLiveCells()
  else if (isFull || Tiles.count() >= sweepAt || pass >= LAST_PASS) {
    keepOnlyPhase(Cells.phase())
    queueLiveCells()
  }
  return !isFull
}

/** Starts an empty plane that uses no memory past the address `end`. */
export function tilesOpen(end: u32): void {
  clearTiles(end)
  forgetMeasures()
  Cells.beat = 0
  pass = 0
  queueEnd = queue
  isFull = false
}

/** Adds the part of the cells in INBOX that lies in one tile, from whose corner they start at (x, y). */
function addToTile(column: i32, row: i32, x: i32, y: i32): bool {
  let tile = NO_TILE
  for (let line = max(0, y); line < min(TILE_SIDE, y + 16); line++) {
    const bits = <u32>(((<u64>load<u16>(INBOX + (line - y) * 2)) << (x + RIM + 16)) >> 16) & OWN
    if (bits === 0) continue
    if (tile === NO_TILE) tile = tileAt(column, row)
    if (tile === NO_TILE) return false
    const address = tile + Block.offsetOfRow(line + RIM)
    store<u32>(address, load<u32>(address) | bits)
  }
  return true
}

/** Before the first advance, adds the cells in INBOX with their corner at (x, y), both 0 or more. False if they do not fit. */
export function tilesAddLeaf(x: i32, y: i32): bool {
  for (let row = y / TILE_SIDE; row * TILE_SIDE < y + 16; row++) {
    for (let column = x / TILE_SIDE; column * TILE_SIDE < x + 16; column++) {
      if (!addToTile(column, row, x - column * TILE_SIDE, y - row * TILE_SIDE)) return false
    }
  }
  return true
}

/** Advances until done, out of fuel, full or settled. Returns how many generations that was. */
export function tilesAdvance(generations: i32): i32 {
  expectMarks(<i64>((queueEnd - queue) / 4) * (generations / 2))
  let done = 0
  while (done < generations && Fuel.left > 0) {
    if (!Cells.isOdd() && !preparePass()) break
    // Reaching an odd generation takes no more than the tiles of the coming pass.
    if (Cells.isOdd()) runPass()
    else Cells.beat++
    done++
    if (tilesHaveSettled()) break
  }
  return done
}

/** Whether a tile is queued for the coming pass, or may have been visited or moved in the last so many. */
export function wasQueuedWithin(tile: u32, passes: u32): bool {
  return load<u32>(tile, QUEUED) + passes + u32(passes > 0) >= pass
}

/** At a generation of phase 0, removes a tile's cells. They must be far from all others, and have been so for a pass. */
export function eraseTile(tile: u32): void {
  for (let i: usize = 0; i < 8; i++) Block.set(i, i32x4.splat(0))
  store<u32>(ENTRY, tile | Visit.finish(tile, 1))
  wake(ENTRY, ENTRY + 4, 1)
}

/** Whether everything repeats every four generations. */
export function tilesHaveSettled(): bool {
  return pass > 0 && queueEnd === queue
}

export function tilesAreFull(): bool {
  return isFull
}

export function tileCount(): u32 {
  return Tiles.count()
}
