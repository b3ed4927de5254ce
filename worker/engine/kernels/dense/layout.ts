/**
 * The dense engine's storage: a bit for every cell of a finite grid.
 *
 * The grid is padded with a ring of ghost cells, which are filled before each generation with the
 * cells that the topology shows there. So (x, y) here counts from the ring's corner.
 *
 * A row takes `words` vectors, and cell x is bit (x div words) of word (x mod words). A cell's west
 * and east neighbours are then the same bit of the words on either side, with no shifting. Only the
 * two ends need a ghost word: the word from the other end, moved by one bit.
 *
 * Memory holds one column of words after another (the west ghost column first), so walking down a
 * column reads and writes straight lines. Bits past the ring hold rubbish that never gets back in,
 * since the ring is overwritten; `masks` leaves them out wherever cells are counted or compared.
 */

import { CELLS, GHOSTS, Line, SEAM_BYTES, SEAMS, Seam } from '../finite/seams'
import { Fuel, INBOX, reserve, WORKSPACE } from '../machine'

/** Cells go in and out as bytes, in as many whole rows as fit here. Sixteen of the widest rows fit as leaves. */
export const TRANSFER_BYTES: u32 = 65536

/** Loops over bytes take whole vectors, and so touch up to this many on either side of those that they mean. */
const SLACK: u32 = 256

export class Dense {
  static width: u32 = 0
  static height: u32 = 0
  static words: u32 = 0
  static columnBytes: u32 = 0
  static gridBytes: u32 = 0

  /** Three copies of the grid: this generation, the one before (which the next overwrites), and the landmark. */
  static current: u32 = 0
  static other: u32 = 0
  static landmark: u32 = 0

  /** For each word of a row, the bits that are cells of the grid. */
  static masks: u32 = 0
  /** For each x, where its cell in row 0 lies, in bits from the start of a grid. */
  static bitOfX: u32 = 0
  /** For the seams, pairs of places in bits: a ghost cell, and the cell that it copies. */
  static ghosts: u32 = 0
  static ghostsEnd: u32 = 0
  /** Whether the ghost rows, and the ghost columns, start as plain copies of the far side. Otherwise they start dead. */
  static rowsWrap: bool = false
  static columnsWrap: bool = false

  /** One row as a byte for each bit of its words. */
  static rowBytes: u32 = 0
  static transfer: u32 = 0

  @inline
  static bitAt(x: u32, y: u32): u32 {
    return load<u32>(Dense.bitOfX + x * 4) + y * 128
  }

  /** The address of a word of this generation. */
  @inline
  static wordAt(word: u32, y: u32): u32 {
    return Dense.current + (word + 1) * Dense.columnBytes + y * 16
  }

  @inline
  static mask(word: u32): v128 {
    return v128.load(Dense.masks + word * 16)
  }
}

function setBit(base: u32, bit: u32): void {
  store<u8>(base + (bit >> 3), <u32>load<u8>(base + (bit >> 3)) | (1 << (bit & 7)))
}

function listGhosts(seams: u32): void {
  let pair = Dense.ghosts
  for (let seam = SEAMS; seam < SEAMS + seams * SEAM_BYTES; seam += SEAM_BYTES) {
    for (let i = 0; i < Seam.length(seam); i++, pair += 8) {
      store<u32>(pair, Dense.bitAt(Line.x(seam + GHOSTS, i), Line.y(seam + GHOSTS, i)))
      store<u32>(pair, Dense.bitAt(Line.x(seam + CELLS, i), Line.y(seam + CELLS, i)), 4)
    }
  }
  Dense.ghostsEnd = pair
}

/** Starts an empty grid with so many SEAMS. Sides that plainly wrap need none. False if it does not fit. */
export function denseOpen(width: u32, height: u32, seams: u32, rowsWrap: bool, columnsWrap: bool): bool {
  const words = (width + 2 + 127) / 128
  Dense.width = width
  Dense.height = height
  Dense.words = words
  Dense.rowsWrap = rowsWrap
  Dense.columnsWrap = columnsWrap
  // Rows are stepped two at a time, so a row of rubbish may follow the last.
  Dense.columnBytes = (((height + 1) & ~1) + 2) * 16
  Dense.gridBytes = (words + 2) * Dense.columnBytes
  Dense.masks = WORKSPACE
  Dense.current = Dense.masks + words * 16
  Dense.other = Dense.current + Dense.gridBytes
  Dense.landmark = Dense.other + Dense.gridBytes
  Dense.rowBytes = Dense.landmark + Dense.gridBytes
  Dense.transfer = Dense.rowBytes + words * 128 + SLACK
  Dense.bitOfX = Dense.transfer + TRANSFER_BYTES + SLACK
  Dense.ghosts = Dense.bitOfX + (width + 2) * 4
  if (!reserve(Dense.ghosts + 2 * (width + height + 2) * 8)) return false
  memory.fill(Dense.masks, 0, Dense.other - Dense.masks)
  for (let x: u32 = 0, bit: u32 = 0; x < width + 2; bit++) {
    for (let word: u32 = 0; word < words && x < width + 2; word++, x++) {
      store<u32>(Dense.bitOfX + x * 4, (word + 1) * Dense.columnBytes * 8 + bit)
      if (x >= 1 && x <= width) setBit(Dense.masks + word * 16, bit)
    }
  }
  listGhosts(seams)
  return true
}

/** Adds the cells in INBOX, with their corner at (x, y), to this generation or the landmark. False if one is outside. */
export function denseAddLeaf(x: i32, y: i32, toLandmark: bool): bool {
  const grid = toLandmark ? Dense.landmark : Dense.current
  for (let row = 0; row < 16; row++) {
    let bits: i32 = load<u16>(INBOX + row * 2)
    if (bits === 0) continue
    if (<u32>(y + row - 1) >= Dense.height || x + ctz(bits) < 1 || x + 31 - clz(bits) > <i32>Dense.width) return false
    for (; bits !== 0; bits &= bits - 1) setBit(grid, Dense.bitAt(x + ctz(bits), y + row))
  }
  return true
}

/** Makes this generation the one that `denseAdvance` watches for. */
export function denseSetLandmark(): void {
  memory.copy(Dense.landmark, Dense.current, Dense.gridBytes)
  Fuel.left -= Dense.gridBytes / 4
}
