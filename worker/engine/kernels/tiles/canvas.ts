/**
 * Drawing the tiles: the one way by which their cells leave the kernel.
 *
 * The plane is divided into pixels, squares whose side is a power of two, and a pixel is lit if it holds a
 * live cell. The caller names a rectangle of pixels, lists the tiles that touch it, and has those drawn on
 * the canvas: row after row, a bit for each pixel and the leftmost in the lowest bit.
 *
 * Coordinates come as floats that hold integers, since they may need 33 bits.
 */

import { Block } from '../block/block'
import { Fuel } from '../machine'
import { Cells, readTile, readWork } from './tile-cells'
import { CANVAS_BITS, CANVAS_BYTES, FIRST_TILE, find, NO_TILE, RIM, TILE_BYTES, TILE_SIDE, Tiles } from './tile-map'
import { spareQueue } from './tiles'

/** The caller's way out for a box around all the tiles: its first column and row of cells, then its last. */
export const TILES_EXTENT: usize = memory.data(16, 16)

/** For `tilesSpreadCanvas`: which of two bytes each of 16 pixels is in, and its bit there. */
const BYTE_OF_PIXEL: usize = memory.data<u8>([0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1], 16)
const BIT_OF_PIXEL: usize = memory.data<u8>([1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128], 16)

const WORK_PER_TEST: i32 = 3
const WORK_PER_DRAWN_TILE: i32 = 60
/** Finding a tile by its place takes as long as testing this many. */
const TESTS_PER_LOOK_UP: i64 = 4

/** A pixel is 2^exponent cells on a side. */
let exponent: i64 = 0
/** The rectangle, in cells. `right` and `bottom` lie just past it. */
let left: i64 = 0
let top: i64 = 0
let right: i64 = 0
let bottom: i64 = 0

/** Fills TILES_EXTENT. False if there are no tiles. */
export function tilesFindExtent(): bool {
  store<i32>(TILES_EXTENT, Tiles.firstColumn * TILE_SIDE + Cells.shift())
  store<i32>(TILES_EXTENT, Tiles.firstRow * TILE_SIDE + Cells.shift(), 4)
  store<i32>(TILES_EXTENT, (Tiles.lastColumn + 1) * TILE_SIDE + Cells.shift() - 1, 8)
  store<i32>(TILES_EXTENT, (Tiles.lastRow + 1) * TILE_SIDE + Cells.shift() - 1, 12)
  return Tiles.count() > 0
}

/** Names the rectangle for the calls that follow: its first cell, and its size in pixels of side 2^pixelExponent. */
export function tilesSetRectangle(x: f64, y: f64, width: f64, height: f64, pixelExponent: i32): void {
  exponent = pixelExponent
  left = <i64>x
  top = <i64>y
  right = left + ((<i64>width) << exponent)
  bottom = top + ((<i64>height) << exponent)
}

function touchesRectangle(tile: u32): bool {
  const x = <i64>Cells.left(tile)
  const y = <i64>Cells.top(tile)
  return (u32(x < right) & u32(x + TILE_SIDE > left) & u32(y < bottom) & u32(y + TILE_SIDE > top)) !== 0
}

/** The column or row of the tile that holds a cell, kept between `first` and `last`. */
function placeOf(cell: i64, first: i32, last: i32): i32 {
  const distance = max<i64>(0, cell - Cells.shift() - <i64>first * TILE_SIDE)
  return <i32>min<i64>(last, first + distance / TILE_SIDE)
}

/** Lists the tiles that touch the rectangle, and returns how many they are. */
export function tilesList(): u32 {
  const firstColumn = placeOf(left, Tiles.firstColumn, Tiles.lastColumn)
  const lastColumn = placeOf(right - 1, Tiles.firstColumn, Tiles.lastColumn)
  const firstRow = placeOf(top, Tiles.firstRow, Tiles.lastRow)
  const lastRow = placeOf(bottom - 1, Tiles.firstRow, Tiles.lastRow)
  const list = spareQueue()
  let count: u32 = 0
  if (<i64>(lastColumn - firstColumn + 1) * (lastRow - firstRow + 1) * TESTS_PER_LOOK_UP < <i64>Tiles.count()) {
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const tile = find(column, row)
        if (tile !== NO_TILE && touchesRectangle(tile)) store<u32>(list + count++ * 4, tile)
      }
    }
  } else {
    for (let tile = FIRST_TILE; tile < Tiles.end; tile += TILE_BYTES) {
      if (touchesRectangle(tile)) store<u32>(list + count++ * 4, tile)
    }
    Fuel.left -= Tiles.count() * WORK_PER_TEST
  }
  return count
}

/** Of the first `count` listed tiles, keeps those with a live cell. Returns how many they are. */
export function tilesUnlistEmpty(count: u32): u32 {
  const list = spareQueue()
  let kept: u32 = 0
  for (let entry = list; entry < list + count * 4; entry += 4) {
    const tile = load<u32>(entry)
    readTile(tile)
    if (Block.liveColumns() !== 0) store<u32>(list + kept++ * 4, tile)
  }
  Fuel.left -= count * readWork()
  return kept
}

/** Of the first `count` listed tiles, moves those that touch the rectangle to the front. Returns how many they are. */
export function tilesNarrowList(count: u32): u32 {
  const list = spareQueue()
  let end = list
  for (let entry = list; entry < list + count * 4; entry += 4) {
    const tile = load<u32>(entry)
    store<u32>(entry, load<u32>(end))
    store<u32>(end, tile)
    end += u32(touchesRectangle(tile)) << 2
  }
  Fuel.left -= count * WORK_PER_TEST
  return (end - list) / 4
}

/** One bit for each pair of bits, set if either is. */
function halve(bits: u64): u64 {
  let pairs = (bits | (bits >> 1)) & 0x5555555555555555
  pairs = (pairs | (pairs >> 1)) & 0x3333333333333333
  pairs = (pairs | (pairs >> 2)) & 0x0f0f0f0f0f0f0f0f
  pairs = (pairs | (pairs >> 4)) & 0x00ff00ff00ff00ff
  pairs = (pairs | (pairs >> 8)) & 0x0000ffff0000ffff
  return (pairs | (pairs >> 16)) & 0xffffffff
}

/** Draws the tile that is in the block, whose first cell lies at (x, y) from the rectangle's. */
function drawBlock(x: i64, y: i64, rowBytes: u32): void {
  // The tile's columns and rows that lie in the rectangle.
  const firstColumn = <u32>max<i64>(0, -x)
  const columnMask = ((<u32>1) << (<u32>min<i64>(TILE_SIDE, right - left - x) - firstColumn)) - 1
  const firstLine = <i32>max<i64>(0, -y)
  const endLine = <i32>min<i64>(TILE_SIDE, bottom - top - y)

  const pixel = (x + firstColumn) >> exponent
  const start = CANVAS_BITS + <u32>(pixel >> 3)
  if (exponent === 0) {
    // A pixel for each cell, as most views have it, needs none of the merging below.
    let address = start + <u32>(y + firstLine) * rowBytes
    for (let line = firstLine; line < endLine; line++) {
      const pixels = <u64>((Block.row(line + RIM) >> (RIM + firstColumn)) & columnMask)
      store<u64>(address, load<u64>(address) | (pixels << (pixel & 7)))
      address += rowBytes
    }
    return
  }

  // A row of cells meets at most two pixels of 32 cells or more, so larger ones can be drawn as that size.
  const halvings = min<i64>(exponent, 5)
  const cellsInFirstPixel = ((pixel + 1) << exponent) - (x + firstColumn)
  const padding = max<i64>(0, ((<i64>1) << halvings) - cellsInFirstPixel)
  const lastInPixel = ((<i64>1) << exponent) - 1
  let cells: u32 = 0
  for (let line = firstLine; line < endLine; line++) {
    cells |= Block.row(line + RIM)
    if (((y + line) & lastInPixel) !== lastInPixel && line + 1 < endLine) continue
    let pixels = (<u64>((cells >> (RIM + firstColumn)) & columnMask)) << padding
    for (let i: i64 = 0; i < halvings; i++) pixels = halve(pixels)
    const address = start + <u32>((y + line) >> exponent) * rowBytes
    store<u64>(address, load<u64>(address) | (pixels << (pixel & 7)))
    cells = 0
  }
}

/** Clears `rows` rows of the canvas and draws the first `count` listed tiles, which must touch the rectangle. */
export function tilesDraw(count: u32, rowBytes: u32, rows: u32): void {
  const list = spareQueue()
  memory.fill(CANVAS_BITS, 0, rowBytes * rows)
  let drawn: i32 = 0
  for (let entry = list; entry < list + count * 4; entry += 4) {
    const tile = load<u32>(entry)
    readTile(tile)
    if (Block.liveColumns() === 0) continue
    drawBlock(Cells.left(tile) - left, Cells.top(tile) - top, rowBytes)
    drawn++
  }
  Fuel.left -= count * (readWork() + WORK_PER_TEST) + drawn * WORK_PER_DRAWN_TILE + (rowBytes * rows) / 16
}

/** Copies the canvas to CANVAS_BYTES with a byte, 0 or 1, for each pixel, and no gap between rows. */
export function tilesSpreadCanvas(width: u32, rowBytes: u32, rows: u32): void {
  const byteOfPixel = v128.load(BYTE_OF_PIXEL)
  const bitOfPixel = v128.load(BIT_OF_PIXEL)
  const ones = i8x16.splat(1)
  for (let row: u32 = 0; row < rows; row++) {
    let from = CANVAS_BITS + row * rowBytes
    // What is written past the end of a row, the next row writes over.
    for (let to = CANVAS_BYTES + row * width; to < CANVAS_BYTES + (row + 1) * width; to += 16) {
      const bits = v128.and(i8x16.swizzle(v128.load32_zero(from), byteOfPixel), bitOfPixel)
      v128.store(to, i8x16.min_u(bits, ones))
      from += 2
    }
  }
  Fuel.left -= rows * (width / 16 + 2)
}
