/** Between the tiles' bytes and a pattern's leaves, which are one for the live cells and one for each bit plane. */

import { Fuel } from '../machine'
import { Box } from './box'
import { Decay } from './decay'
import { Grid, wakeAround } from './grid'
import { CELLS, makeWritable, NONE, POPULATION, STALE, Tiles, tileAt, X, Y } from './tile-map'

const LEAF_BYTES: usize = 32

/** The way in and out for the layers of one leaf, each laid out as INBOX is. */
export const BYTE_TILES_LAYERS: usize = memory.data(9 * 32, 16)

const WORK_PER_LOADED_CELL: i32 = 6
const WORK_PER_SPLIT_LAYER: i32 = 25

/** What `byteTilesAddLeaf` returns. */
const ADDED: i32 = 0
const NO_ROOM: i32 = 1
const INVALID: i32 = 2

/** Before the first advance, adds the leaf in BYTE_TILES_LAYERS with its corner at (x, y). */
export function byteTilesAddLeaf(x: i32, y: i32, layers: usize): i32 {
  let tile = NONE
  for (let row = 0; row < 16; row++) {
    const rowAt = BYTE_TILES_LAYERS + row * 2
    for (let bits = <u32>load<u16>(rowAt); bits !== 0; bits &= bits - 1) {
      const column = <i32>ctz(bits)
      let state = 1
      for (let layer: usize = 1; layer < layers; layer++) {
        state += ((<i32>load<u16>(rowAt + layer * LEAF_BYTES) >> column) & 1) << (<i32>(layer - 1))
      }
      const cellX = x + column
      const cellY = y + row
      const isPastWidth = Grid.width !== 0 && <u32>cellX >= <u32>Grid.width
      const isPastHeight = Grid.height !== 0 && <u32>cellY >= <u32>Grid.height
      if (isPastWidth || isPastHeight || state >= Decay.states) return INVALID
      if (tile === NONE || <u32>((cellX ^ load<i32>(tile, X)) | (cellY ^ load<i32>(tile, Y))) >= <u32>Tiles.side) {
        tile = tileAt(cellX, cellY)
        if (tile === NONE || !makeWritable(tile)) return NO_ROOM
        store<i32>(tile, STALE, POPULATION)
      }
      store<u8>(load<u32>(tile, CELLS) + Tiles.offsetOf(cellX, cellY), <u8>state)
      Fuel.left -= WORK_PER_LOADED_CELL + <i32>layers
    }
  }
  wakeAround(Box.of(x, y, x + 16, y + 16), Grid.range)
  return Grid.isFull ? NO_ROOM : ADDED
}

/** Fills BYTE_TILES_LAYERS from the 16 x 16 cells whose first is at an address. False if they are all 0. */
export function byteTilesSplitLeaf(corner: u32, layers: usize): bool {
  let any = 0
  for (let row = 0; row < 16; row++) {
    const cells = v128.load(corner + row * Tiles.side)
    const live = i8x16.bitmask(i8x16.ne(cells, i8x16.splat(0)))
    any |= live
    store<u16>(BYTE_TILES_LAYERS + row * 2, <u16>live)
    const lessOne = i8x16.sub_sat_u(cells, i8x16.splat(1))
    for (let layer: usize = 1; layer < layers; layer++) {
      // The shift brings this plane's bit to the top of each byte, which is the one that a bitmask gathers.
      const bits = i8x16.bitmask(i16x8.shl(lessOne, 8 - <i32>layer))
      store<u16>(BYTE_TILES_LAYERS + layer * LEAF_BYTES + row * 2, <u16>bits)
    }
  }
  Fuel.left -= <i32>layers * WORK_PER_SPLIT_LAYER
  return any !== 0
}

export function byteTileX(tile: u32): i32 {
  return load<i32>(tile, X)
}

export function byteTileY(tile: u32): i32 {
  return load<i32>(tile, Y)
}

export function byteTileCells(tile: u32): u32 {
  return load<u32>(tile, CELLS)
}
