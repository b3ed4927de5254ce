/**
 * Finding the gliders that have escaped for good, under Conway's rule and at a generation that is a multiple of 4.
 *
 * No pattern spreads diagonally faster than a glider flies: the greatest x + y of a live cell grows by at most one in two
 * generations. So a glider that is well ahead of everything else along its own diagonal is never touched again. Gliders
 * that fly the same way need no lead on each other, only a gap.
 *
 * Four lanes stand for the directions south-east, south-west, north-east and north-west. A tile's rank in each is its
 * column and its row, added with those signs. The front is the greatest rank of all that is not known to escape.
 */

import { Block } from '../block/block'
import { advanceBlock } from '../block/block-advance'
import { Fuel } from '../machine'
import { Boxes, GLIDER_CELLS, GLIDER_PERIOD, moveOf } from './glider'
import { forgetMeasures } from './measure'
import { COLUMN, FIRST_TILE, RIM, ROW, TILE_BYTES, TILE_SIDE, Tiles } from './tile-map'
import { eraseTile, spareQueue } from './tiles'

/** In ranks. This leaves 30 or more between the values of x + y. */
const LEAD: i32 = 3
/** Dead cells that a glider must have ahead of it in its tile. It enters one of them in a period, and two keep it apart. */
const CLEARANCE: i32 = 3

/** Any more count as not escaping, for this time. */
const MOST_FOUND: u32 = 256
/** An entry of the list is a tile's address, and at this offset a mask for the lane of its glider's direction. */
const HEADING: usize = 16
const ENTRY_BYTES: u32 = 32

/** The caller's way out for a glider, in 32 bits each: its move in x and y, then x and y of each cell of each phase. */
export const TAKEN_GLIDER: usize = memory.data(8 + GLIDER_PERIOD * GLIDER_CELLS * 8, 4)

const WORK_PER_TILE: i32 = 3
const WORK_PER_OUTER_TILE: i32 = 12
const WORK_PER_ENTRY: i32 = 4
const WORK_PER_TAKEN_GLIDER: i32 = 300

function ranksOf(tile: u32): v128 {
  const column = load<i32>(tile, COLUMN)
  const row = load<i32>(tile, ROW)
  return i32x4(column + row, row - column, column - row, -column - row)
}

/** A mask for the lane of a tile's direction, if it holds just a glider that is clear of the tiles ahead. It is in the block. */
function headingOf(tile: u32): v128 {
  const none = i32x4.splat(0)
  if (Block.population() !== GLIDER_CELLS) return none
  // The dead cells between the box and each side of the tile.
  const margins = i32x4.sub(Boxes.ofBlock(), i32x4(RIM, RIM, 1 - RIM - TILE_SIDE, 1 - RIM - TILE_SIDE))
  const move = moveOf(tile)
  const isTooNear = v128.and(i32x4.lt_s(move, none), i32x4.lt_s(margins, i32x4.splat(CLEARANCE)))
  if (!v128.any_true(move) || v128.any_true(isTooNear)) return none
  const lane = i32(i32x4.extract_lane(move, 0) < 0) + 2 * i32(i32x4.extract_lane(move, 1) < 0)
  return i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(lane))
}

/** Lists the gliders that have escaped, and returns how many they are. The list lasts until the next pass. */
export function tilesFindEscapes(): u32 {
  const first = spareQueue()
  let end = first
  let front = i32x4.splat(i32.MIN_VALUE)
  // The newest tiles are mostly the outermost, and once they are seen few others need a look.
  for (let tile = Tiles.end - TILE_BYTES; tile >= FIRST_TILE; tile -= TILE_BYTES) {
    const ranks = ranksOf(tile)
    if (!v128.any_true(i32x4.gt_s(ranks, front))) continue
    Fuel.left -= WORK_PER_OUTER_TILE
    Block.load(tile)
    if (Block.liveColumns() === 0) continue
    const heading = end < first + MOST_FOUND * ENTRY_BYTES ? headingOf(tile) : i32x4.splat(0)
    front = v128.bitselect(front, i32x4.max_s(front, ranks), heading)
    if (!v128.any_true(heading)) continue
    store<u32>(end, tile)
    v128.store(end, heading, HEADING)
    end += ENTRY_BYTES
  }
  Fuel.left -= Tiles.count() * WORK_PER_TILE

  // A glider without a lead may yet be hit, so it joins the front, and all are judged again.
  for (let entry = first; entry < end; ) {
    Fuel.left -= WORK_PER_ENTRY
    const ranks = ranksOf(load<u32>(entry))
    const leads = i32x4.ge_s(i32x4.sub(ranks, i32x4.splat(LEAD)), front)
    if (v128.any_true(v128.and(leads, v128.load(entry, HEADING)))) {
      entry += ENTRY_BYTES
      continue
    }
    front = i32x4.max_s(front, ranks)
    end -= ENTRY_BYTES
    memory.copy(entry, end, ENTRY_BYTES)
    entry = first
  }
  return (end - first) / ENTRY_BYTES
}

/** Takes one of the listed gliders off its tile, and describes it in TAKEN_GLIDER. */
export function tilesTakeGlider(index: u32): void {
  const tile = load<u32>(spareQueue() + index * ENTRY_BYTES)
  v128.store64_lane(TAKEN_GLIDER, moveOf(tile), 0)
  Block.load(tile)
  let to = TAKEN_GLIDER + 8
  for (let phase = 0; phase < GLIDER_PERIOD; phase++) {
    for (let rows = Block.liveRows(); rows !== 0; rows &= rows - 1) {
      for (let bits = Block.row(ctz(rows)); bits !== 0; bits &= bits - 1, to += 8) {
        store<i32>(to, load<i32>(tile, COLUMN) * TILE_SIDE + ctz(bits) - RIM)
        store<i32>(to, load<i32>(tile, ROW) * TILE_SIDE + ctz(rows) - RIM, 4)
      }
    }
    advanceBlock(1)
  }
  eraseTile(tile)
  forgetMeasures()
  Fuel.left -= WORK_PER_TAKEN_GLIDER
}
