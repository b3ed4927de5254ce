/**
 * Painting nodes on a canvas of one bit for each pixel, where a pixel is a square of 2^shift cells.
 *
 * Rows follow each other, each a whole number of 32-bit words with the leftmost pixel in the lowest bit.
 * Places are counted in cells from the canvas's corner.
 *
 * Pixels need not line up with nodes. A node that is no larger than a pixel overlaps at most four, and
 * its margins say which of them are lit, unless its cells lie on both sides of both borders. Only one
 * child can do so in turn, so the work for a pixel does not grow with the cells in it.
 */

import { Fuel } from '../machine'
import { hashMeasure, liveCellsOf, MARGINS, measure, NO_RECORD } from './measure'
import { EMPTY, LEAF_LEVEL } from './nodes'

const WORK_PER_NODE: i32 = 10
const WORK_PER_LEAF: i32 = 70

let canvas: u32 = 0
let canvasBytes: u32 = 0
let rowBytes: u32 = 0
let columns: i64 = 0
let rows: i64 = 0
let shift: i64 = 0

export function openCanvas(start: u32, bytes: u32): void {
  canvas = start
  canvasBytes = bytes
}

export function hashCanvasBytes(): u32 {
  return canvasBytes
}

/** Starts a blank picture, which must fit the canvas. Returns its address. */
export function hashClearCanvas(width: i32, height: i32, scaleExponent: i32): u32 {
  columns = width
  rows = height
  shift = scaleExponent
  rowBytes = ((width + 31) >> 5) * 4
  memory.fill(canvas, 0, rowBytes * height)
  return canvas
}

class Pixels {
  @inline
  static light(column: i64, row: i64): void {
    if (<u64>column >= <u64>columns || <u64>row >= <u64>rows) return
    const byte = canvas + <u32>row * rowBytes + (<u32>column >> 3)
    store<u8>(byte, load<u8>(byte) | (1 << (<u8>column & 7)))
  }
}

function paintLeaf(leaf: u32, x: i64, y: i64): void {
  Fuel.left -= WORK_PER_LEAF
  let cells: u32 = 0
  for (let line = 0; line < 16; line++) {
    cells |= load<u16>(leaf + line * 2)
    const row = (y + line) >> shift
    if (line < 15 && (y + line + 1) >> shift === row) continue
    // That was the leaf's last line in this row of pixels.
    while (cells !== 0) {
      const column = (x + ctz(cells)) >> shift
      Pixels.light(column, row)
      cells &= -1 << (<u32>min<i64>(16, ((column + 1) << shift) - x))
      Fuel.left -= 2
    }
  }
}

function paint(node: u32, level: i32, x: i64, y: i64): void {
  Fuel.left -= WORK_PER_NODE
  const last = ((<i64>1) << level) - 1
  if (x + last < 0 || y + last < 0 || x >> shift >= columns || y >> shift >= rows) return
  if (level <= shift) {
    const margins = v128.load(measure(node, level), MARGINS)
    const left = (x + i32x4.extract_lane(margins, 0)) >> shift
    const top = (y + i32x4.extract_lane(margins, 1)) >> shift
    const right = (x + last - i32x4.extract_lane(margins, 2)) >> shift
    const bottom = (y + last - i32x4.extract_lane(margins, 3)) >> shift
    if (left === right || top === bottom) {
      Pixels.light(left, top)
      Pixels.light(right, bottom)
      return
    }
  }
  if (level === LEAF_LEVEL) {
    paintLeaf(liveCellsOf(node), x, y)
    return
  }
  const half = (<i64>1) << (level - 1)
  for (let i = 0; i < 4; i++) {
    const child = load<u32>(node + i * 4)
    if (child !== EMPTY) paint(child, level - 1, x + (i & 1) * half, y + (i >> 1) * half)
  }
}

/** Adds a node that is not empty, with its corner at (x, y). False if it has too much detail to be measured. */
export function hashPaint(node: u32, level: i32, x: i64, y: i64): bool {
  if (hashMeasure(node, level) === NO_RECORD) return false
  paint(node, level, x, y)
  return true
}
