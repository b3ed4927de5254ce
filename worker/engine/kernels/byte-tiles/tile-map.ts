/**
 * The store of the engine for cells with more states: square tiles with a byte for each cell, found by a hash table.
 *
 *     | the rule's data | halo | buckets | a square of zeros | records and squares, as they are needed ...
 *
 * A tile is a record, and a square of `side` x `side` bytes in reading order. Tiles with no live cell share the square
 * of zeros, and a tile that is not in the table is empty too. Freed records and squares are kept on two lists.
 */

import { Fuel, reserve, WORKSPACE } from '../machine'
import { Box } from './box'

/** A record's fields, by offset. Its three boxes count from the tile's own corner. First, the cells that may change. */
export const AWAKE: usize = 0
/** While a generation is under way, the cells that it changes. */
export const CHANGED: usize = 16
/** Around the live cells. It and the population are valid unless that is STALE. */
export const LIVE: usize = 32
export const POPULATION: usize = 48
/** The tile's top-left cell. */
export const X: usize = 52
export const Y: usize = 56
export const CELLS: usize = 60
/** A square that holds the next generation of the CHANGED cells. */
export const NEXT_CELLS: usize = 64
export const NEXT_AWAKE: usize = 68
export const NEXT_CHANGED: usize = 72
/** Every record that was ever made is on this list, in use or not. */
export const NEXT_MADE: usize = 76
/** The next in its bucket, or on the list of free records. */
const NEXT: usize = 80
const RECORD_BYTES: u32 = 96

export const NONE: u32 = 0
export const STALE: i32 = -1

const BUCKET_BITS: u32 = 14

/** No tile lies further out, so that sums of places fit in 32 bits. */
export const FARTHEST: i32 = 1 << 30

/** Vectors are read and written whole, so up to this many bytes past what is needed. */
export const SLACK: i32 = 32

const WORK_PER_PROBE: i32 = 4
const BYTES_PER_WORK: u32 = 16
/** Memory that is touched for the first time must be fetched from the system. */
const NEW_BYTES_PER_WORK: u32 = 4

let buckets: u32 = 0
let heapEnd: u32 = 0
let heapLimit: u32 = 0
let freeRecords: u32 = NONE
let freeSquares: u32 = NONE

export class Tiles {
  /** A power of two, 64 or more. */
  static side: i32 = 0
  static zeros: u32 = 0
  static firstMade: u32 = NONE

  @inline
  static bucketOf(x: i32, y: i32): u32 {
    const hash = (<u32>x >> 6) * 0x9e3779b1 + (<u32>y >> 6) * 0x85ebca6b
    return buckets + (hash >> (32 - BUCKET_BITS)) * 4
  }

  /** Where the cell (x, y) lies in a square. Only the places' remainders by the side count. */
  @inline
  static offsetOf(x: i32, y: i32): u32 {
    return (y & (Tiles.side - 1)) * Tiles.side + (x & (Tiles.side - 1))
  }

  /** One of a tile's boxes, in the plane's coordinates. */
  @inline
  static placed(tile: u32, box: v128): v128 {
    return Box.moved(box, load<i32>(tile, X), load<i32>(tile, Y))
  }
}

/** So many bytes, at a multiple of 16; NONE if the memory is full. */
export function allocate(bytes: u32): u32 {
  const start = heapEnd
  const end = start + ((bytes + 15) & ~15)
  if (end + SLACK > heapLimit || !reserve(end + SLACK)) return NONE
  heapEnd = end
  return start
}

/** Frees everything. No memory past the address `end` is used. */
export function clearHeap(end: u32): void {
  heapEnd = WORKSPACE
  heapLimit = end
  freeRecords = NONE
  freeSquares = NONE
}

/** False if there is no room. */
export function openTiles(side: i32): bool {
  const bucketBytes: u32 = 4 << BUCKET_BITS
  buckets = allocate(bucketBytes + side * side)
  if (buckets === NONE) return false
  memory.fill(buckets, 0, bucketBytes + side * side)
  Fuel.left -= (bucketBytes + side * side) / BYTES_PER_WORK
  Tiles.side = side
  Tiles.zeros = buckets + bucketBytes
  Tiles.firstMade = NONE
  return true
}

/** A square that holds anything, or NONE. */
export function takeSquare(): u32 {
  const square = freeSquares
  if (square === NONE) {
    Fuel.left -= (Tiles.side * Tiles.side) / NEW_BYTES_PER_WORK
    return allocate(Tiles.side * Tiles.side)
  }
  freeSquares = load<u32>(square)
  return square
}

export function freeSquare(square: u32): void {
  store<u32>(square, freeSquares)
  freeSquares = square
}

/** Gives a tile a square of its own, so that it can be written to. False if there is no room. */
export function makeWritable(tile: u32): bool {
  if (load<u32>(tile, CELLS) !== Tiles.zeros) return true
  const square = takeSquare()
  if (square === NONE) return false
  memory.fill(square, 0, Tiles.side * Tiles.side)
  Fuel.left -= (Tiles.side * Tiles.side) / BYTES_PER_WORK
  store<u32>(tile, square, CELLS)
  return true
}

/** The tile that holds a cell, or NONE. */
export function findTile(cellX: i32, cellY: i32): u32 {
  const x = cellX & -Tiles.side
  const y = cellY & -Tiles.side
  let tile = load<u32>(Tiles.bucketOf(x, y))
  while (tile !== NONE && (load<i32>(tile, X) !== x || load<i32>(tile, Y) !== y)) {
    tile = load<u32>(tile, NEXT)
    Fuel.left -= WORK_PER_PROBE
  }
  return tile
}

/** The address of a cell, to read it and those to its right and below it in the same tile. */
export function addressOf(x: i32, y: i32): u32 {
  const tile = findTile(x, y)
  return (tile === NONE ? Tiles.zeros : load<u32>(tile, CELLS)) + Tiles.offsetOf(x, y)
}

function takeRecord(): u32 {
  let record = freeRecords
  if (record !== NONE) {
    freeRecords = load<u32>(record, NEXT)
    return record
  }
  record = allocate(RECORD_BYTES)
  if (record === NONE) return NONE
  store<u32>(record, Tiles.firstMade, NEXT_MADE)
  Tiles.firstMade = record
  return record
}

/** The tile that holds a cell, made if there is none. NONE if there is no room. */
export function tileAt(cellX: i32, cellY: i32): u32 {
  let tile = findTile(cellX, cellY)
  if (tile !== NONE || max(abs(cellX), abs(cellY)) >= FARTHEST) return tile
  tile = takeRecord()
  if (tile === NONE) return NONE
  const x = cellX & -Tiles.side
  const y = cellY & -Tiles.side
  v128.store(tile, Box.none(), AWAKE)
  store<i32>(tile, 0, POPULATION)
  store<i32>(tile, x, X)
  store<i32>(tile, y, Y)
  store<u32>(tile, Tiles.zeros, CELLS)
  store<u32>(tile, load<u32>(Tiles.bucketOf(x, y)), NEXT)
  store<u32>(Tiles.bucketOf(x, y), tile)
  return tile
}

/** For a tile whose population is 0, and which is on neither the list of awake tiles nor that of changed ones. */
export function removeTile(tile: u32): void {
  if (load<u32>(tile, CELLS) !== Tiles.zeros) freeSquare(load<u32>(tile, CELLS))
  let link = Tiles.bucketOf(load<i32>(tile, X), load<i32>(tile, Y))
  for (; load<u32>(link) !== tile; Fuel.left -= WORK_PER_PROBE) link = load<u32>(link) + <u32>NEXT
  store<u32>(link, load<u32>(tile, NEXT))
  store<u32>(tile, freeRecords, NEXT)
  freeRecords = tile
}
