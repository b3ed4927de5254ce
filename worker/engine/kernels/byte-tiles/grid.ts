/**
 * The grid that the tiles lie on, which decides two things: what a box of cells sees around it, and whom a change wakes.
 *
 * Each axis is infinite, or runs from 0 to its size and is dead or wraps beyond that. The twisted and shifted grids, which
 * only rules of range 1 run on, are dead here and have seams (finite/seams.ts) instead.
 */

import { CELLS, GHOSTS, Line, SEAM_BYTES, SEAMS, Seam } from '../finite/seams'
import { Fuel } from '../machine'
import { Box } from './box'
import { AWAKE, addressOf, allocate, NEXT_AWAKE, NONE, SLACK, Tiles, tileAt } from './tile-map'

/** The place of a cell that is past a dead edge. */
const DEAD: i32 = i32.MIN_VALUE

/** Seams count from the corner of the ring around the grid. */
const RING: i32 = 1

const WORK_PER_PIECE: i32 = 20
const WORK_PER_COPIED_VECTOR: i32 = 1
const WORK_PER_SEAM: i32 = 8
const WORK_PER_GHOST: i32 = 8

export class Grid {
  /** 0 for an infinite axis. */
  static width: i32 = 0
  static height: i32 = 0
  static wraps: bool = false
  static seamsEnd: u32 = 0
  static range: i32 = 0
  static firstAwake: u32 = NONE
  /** Whether a tile that had to be woken could not be made. No further generation can be computed then. */
  static isFull: bool = false

  /** The box that is being stepped, with a margin on every side, in rows of `haloStride` bytes. */
  static halo: u32 = 0
  static haloStride: i32 = 0
}

class Axis {
  /** The place on the grid that is seen at `at`. */
  @inline
  static place(at: i32, size: i32): i32 {
    if (size === 0 || <u32>at < <u32>size) return at
    return Grid.wraps ? ((at % size) + size) % size : DEAD
  }

  /** How many of the cells from `at` up to `end` lie side by side in one tile, or are dead and no more than a tile's worth. */
  @inline
  static run(at: i32, end: i32, place: i32, size: i32): i32 {
    if (place === DEAD) return min((at < 0 ? min(end, 0) : end) - at, Tiles.side)
    const inTile = min(end - at, Tiles.side - (place & (Tiles.side - 1)))
    return size === 0 ? inTile : min(inTile, size - place)
  }

  /** Where a stretch ends, or first starts to repeat itself. */
  @inline
  static lapEnd(start: i32, end: i32, size: i32): i32 {
    return Grid.wraps && size !== 0 ? min(end, start + size) : end
  }
}

/** False if there is no room. */
export function openHalo(side: i32, mostMargin: i32): bool {
  const haloSide = side + 2 * mostMargin
  Grid.haloStride = (haloSide + SLACK) & ~15
  Grid.halo = allocate(Grid.haloStride * haloSide)
  return Grid.halo !== NONE
}

/** Whole vectors are copied, so up to 15 more bytes in each row. */
export function copyRows(from: u32, to: u32, toStride: i32, width: i32, height: i32): void {
  const fromStride = Tiles.side
  let x = 0
  // A loop's own steps cost as much as a vector's copy, so it takes four at a time while it can.
  for (; x + 48 < width; x += 64) {
    const end = from + x + height * fromStride
    for (let source = from + x, target = to + x; source < end; source += fromStride, target += toStride) {
      v128.store(target, v128.load(source))
      v128.store(target, v128.load(source, 16), 16)
      v128.store(target, v128.load(source, 32), 32)
      v128.store(target, v128.load(source, 48), 48)
    }
  }
  for (; x < width; x += 16) {
    const end = from + x + height * fromStride
    for (let source = from + x, target = to + x; source < end; source += fromStride, target += toStride) {
      v128.store(target, v128.load(source))
    }
  }
  Fuel.left -= WORK_PER_PIECE + ((width + 15) >> 4) * height * WORK_PER_COPIED_VECTOR
}

/** Fills `length` bytes with copies of the first `period`. */
function repeat(start: u32, period: i32, length: i32): void {
  for (let done = period; done < length; done *= 2) {
    memory.copy(start + done, start, min(done, length - done))
    Fuel.left -= WORK_PER_PIECE + (min(done, length - done) >> 3)
  }
}

/** Which steps along one of a seam's lines lie in a box, as the columns of a box that is one row high. */
function stepsWithin(seam: u32, line: u32, box: v128): v128 {
  Fuel.left -= WORK_PER_SEAM
  const lastStep = Seam.length(seam) - 1
  const inside = Box.overlap(Box.moved(box, RING, RING), boxOfSteps(line, 0, lastStep))
  if (Box.isEmpty(inside)) return Box.of(0, 0, 0, 0)
  const one = Line.indexOf(line, Box.left(inside), Box.top(inside))
  const other = Line.indexOf(line, Box.right(inside) - 1, Box.bottom(inside) - 1)
  return Box.of(min(one, other), 0, max(one, other) + 1, 1)
}

/** The cells of a line from one step to another, in the seams' coordinates. */
function boxOfSteps(line: u32, first: i32, last: i32): v128 {
  return Box.around(
    Box.of(Line.x(line, first), Line.y(line, first), Line.x(line, first) + 1, Line.y(line, first) + 1),
    Box.of(Line.x(line, last), Line.y(line, last), Line.x(line, last) + 1, Line.y(line, last) + 1),
  )
}

function gatherGhosts(box: v128): void {
  const corner = Grid.halo - (Box.top(box) + RING) * Grid.haloStride - (Box.left(box) + RING)
  for (let seam = SEAMS; seam < Grid.seamsEnd; seam += SEAM_BYTES) {
    const steps = stepsWithin(seam, seam + GHOSTS, box)
    for (let i = Box.left(steps); i < Box.right(steps); i++) {
      const state = load<u8>(addressOf(Line.x(seam + CELLS, i) - RING, Line.y(seam + CELLS, i) - RING))
      store<u8>(corner + Line.y(seam + GHOSTS, i) * Grid.haloStride + Line.x(seam + GHOSTS, i), state)
    }
    Fuel.left -= Box.width(steps) * WORK_PER_GHOST
  }
}

/** Copies into the halo what is seen in and around a box. Pieces go from the left, so each mends the overrun of the last. */
export function gather(cells: v128, margin: i32): void {
  const box = Box.grown(cells, margin)
  const left = Box.left(box)
  const top = Box.top(box)
  const right = Axis.lapEnd(left, Box.right(box), Grid.width)
  const bottom = Axis.lapEnd(top, Box.bottom(box), Grid.height)
  const stride = Grid.haloStride
  for (let y = top, height = 0; y < bottom; y += height) {
    const row = Axis.place(y, Grid.height)
    height = Axis.run(y, bottom, row, Grid.height)
    for (let x = left, width = 0; x < right; x += width) {
      const column = Axis.place(x, Grid.width)
      width = Axis.run(x, right, column, Grid.width)
      const from = row === DEAD || column === DEAD ? Tiles.zeros : addressOf(column, row)
      copyRows(from, Grid.halo + (y - top) * stride + (x - left), stride, width, height)
    }
  }
  if (right < Box.right(box)) {
    for (let y = 0; y < bottom - top; y++) repeat(Grid.halo + y * stride, right - left, Box.width(box))
  }
  repeat(Grid.halo, (bottom - top) * stride, Box.height(box) * stride)
  gatherGhosts(box)
}

/** Has the cells that are seen in a box computed in the next generation. */
export function wake(box: v128): void {
  const right = Axis.lapEnd(Box.left(box), Box.right(box), Grid.width)
  const bottom = Axis.lapEnd(Box.top(box), Box.bottom(box), Grid.height)
  for (let y = Box.top(box), height = 0; y < bottom; y += height) {
    const row = Axis.place(y, Grid.height)
    height = Axis.run(y, bottom, row, Grid.height)
    for (let x = Box.left(box), width = 0; x < right; x += width) {
      const column = Axis.place(x, Grid.width)
      width = Axis.run(x, right, column, Grid.width)
      Fuel.left -= WORK_PER_PIECE
      if (row !== DEAD && column !== DEAD) wakePiece(column, row, width, height)
    }
  }
}

function wakePiece(x: i32, y: i32, width: i32, height: i32): void {
  const tile = tileAt(x, y)
  if (tile === NONE) {
    Grid.isFull = true
    return
  }
  const awake = v128.load(tile, AWAKE)
  if (Box.isEmpty(awake)) {
    store<u32>(tile, Grid.firstAwake, NEXT_AWAKE)
    Grid.firstAwake = tile
  }
  const piece = Box.moved(Box.of(0, 0, width, height), x & (Tiles.side - 1), y & (Tiles.side - 1))
  v128.store(tile, Box.around(awake, piece), AWAKE)
}

/** Wakes every cell within `reach` of a box. Across a seam the reach is 1. */
export function wakeAround(box: v128, reach: i32): void {
  wake(Box.grown(box, reach))
  for (let seam = SEAMS; seam < Grid.seamsEnd; seam += SEAM_BYTES) {
    const steps = stepsWithin(seam, seam + CELLS, box)
    if (Box.isEmpty(steps)) continue
    const ghosts = boxOfSteps(seam + GHOSTS, Box.left(steps), Box.right(steps) - 1)
    wake(Box.grown(Box.moved(ghosts, -RING, -RING), 1))
  }
}
