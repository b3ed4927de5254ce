/**
 * Escaping gliders, which would keep two fifths of a soup's awake tiles awake. They are taken off the tiles and listed.
 *
 * A glider leads a box if the box lies behind it along either axis. While it leads every tile's box by SAFE_LEAD at each
 * sample, nothing can reach it before the next, even at a cell a generation. Listed gliders keep their lead on each other,
 * having one speed. This takes them sooner than tiles/escapes.ts does, and under any rule, but they may yet be caught.
 */

import { Block } from '../block/block'
import { Fuel } from '../machine'
import { GLIDER_CELLS, GLIDER_PERIOD, moveOf } from '../tiles/glider'
import { BOXES, COLUMN, POPULATIONS, ROW, TILE_SIDE } from '../tiles/tile-map'
import { eraseTile, wasQueuedWithin } from '../tiles/tiles'
import { SAMPLE_GAP, Survey } from './survey'

/** In 23 generations the rest gains 23 cells and the glider 5; its phases may lag by 3; and 3 apart is out of range. */
const SAFE_LEAD: i32 = SAMPLE_GAP
/** A glider is taken only with some lead to spare, since a soup can spread faster than it for a while. */
const FIRST_LEAD: i32 = SAFE_LEAD + 8

/** A glider's fields, by offset: the least edges of a box that it leads, what moves that in a period, and its cells. */
const BEHIND: usize = 0
const MOVE: usize = 16
const CELLS: usize = 32
const GLIDER_BYTES: u32 = 64

const MAX_GLIDERS: u32 = 128
const GLIDERS: u32 = <u32>memory.data(MAX_GLIDERS * GLIDER_BYTES, 16)

/** An edge that no box reaches. */
const NEVER: i32 = 1 << 30

const WORK_PER_GLIDER: i32 = 10
const WORK_PER_PAIR: i32 = 2

let end: u32 = 0

export function forgetGliders(): void {
  end = GLIDERS
}

export function gliderCount(): i32 {
  return (end - GLIDERS) / GLIDER_BYTES
}

/** Stores each glider's cells as y << 16 plus x, from an address on, and returns their end. */
export function listGliderCells(first: u32): u32 {
  let to = first
  for (let glider = GLIDERS; glider < end; glider += GLIDER_BYTES, to += GLIDER_CELLS * 4) {
    for (let i: u32 = 0; i < GLIDER_CELLS * 4; i += 4) store<i32>(to + i, load<i32>(glider + i, CELLS))
  }
  return to
}

/** Whether each tile's box, but for one tile's, has an edge that is as far back as `behind`. */
function leadsAll(behind: v128, except: u32): bool {
  Fuel.left -= ((Survey.end - Survey.first) / 4) * WORK_PER_PAIR
  for (let slot = Survey.first; slot < Survey.end; slot += 4) {
    const tile = load<u32>(slot)
    const isEmpty = load<u32>(tile, POPULATIONS) === 0
    if (!v128.any_true(i32x4.ge_s(v128.load(tile, BOXES), behind)) && tile !== except && !isEmpty) return false
  }
  return true
}

/** Moves the gliders on from the last sample to this one. False if something may be about to catch up with one. */
export function moveGliders(): bool {
  for (let glider = GLIDERS; glider < end; glider += GLIDER_BYTES) {
    const move = i32x4.mul(v128.load(glider, MOVE), i32x4.splat(SAMPLE_GAP / GLIDER_PERIOD))
    const behind = i32x4.add(v128.load(glider, BEHIND), move)
    v128.store(glider, behind, BEHIND)
    const step = (i32x4.extract_lane(move, 1) << 16) + i32x4.extract_lane(move, 0)
    for (let at = glider; at < glider + GLIDER_CELLS * 4; at += 4) store<i32>(at, load<i32>(at, CELLS) + step, CELLS)
    Fuel.left -= WORK_PER_GLIDER
    if (!leadsAll(behind, 0)) return false
  }
  return true
}

/** The least edges of a box that a glider leads by so many cells. */
function edgesBehind(box: v128, move: v128, lead: i32): v128 {
  const opposite = v128.shuffle<u32>(box, box, 2, 3, 0, 1)
  return v128.bitselect(i32x4.sub(i32x4.splat(lead), opposite), i32x4.splat(NEVER), i32x4.lt_s(move, i32x4.splat(0)))
}

function take(tile: u32, move: v128): void {
  v128.store(end, edgesBehind(v128.load(tile, BOXES), move, SAFE_LEAD), BEHIND)
  v128.store(end, move, MOVE)
  Block.load(tile)
  listBlockCells(tile, end + <u32>CELLS)
  end += GLIDER_BYTES
  eraseTile(tile)
  store<u32>(tile, 0, POPULATIONS)
}

/** Stores the block's live cells, placed as the tile's, as y << 16 plus x. Returns their end. */
export function listBlockCells(tile: u32, first: u32): u32 {
  const corner = ((load<i32>(tile, ROW) << 16) + load<i32>(tile, COLUMN)) * TILE_SIDE
  let to = first
  for (let rows = Block.liveRows(); rows !== 0; rows &= rows - 1) {
    for (let bits = Block.row(ctz(rows)); bits !== 0; bits &= bits - 1, to += 4) {
      store<i32>(to, corner + (ctz(rows) << 16) + ctz(bits))
    }
  }
  return to
}

/** Takes each glider that is alone in its tile and leads all the rest. */
export function takeGliders(): void {
  for (let slot = Survey.first; slot < Survey.end && <u32>gliderCount() < MAX_GLIDERS; slot += 4) {
    const tile = load<u32>(slot)
    if (load<u32>(tile, POPULATIONS) !== GLIDER_CELLS || !wasQueuedWithin(tile, 0)) continue
    const move = moveOf(tile)
    if (v128.any_true(move) && leadsAll(edgesBehind(v128.load(tile, BOXES), move, FIRST_LEAD), tile)) take(tile, move)
  }
}
