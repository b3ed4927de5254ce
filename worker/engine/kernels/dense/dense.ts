/**
 * The dense engine: every cell of a finite grid, every generation.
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

import { Fuel, INBOX, reserve, WORKSPACE } from '../machine'
import { CONWAY, Rule, TABLE, TOTALISTIC } from '../rule'

let width: u32 = 0
let height: u32 = 0
let words: u32 = 0
let columnBytes: u32 = 0
let gridBytes: u32 = 0

/** Three copies of the grid: this generation, the next, and an earlier one that may come round again. */
let current: u32 = 0
let next: u32 = 0
let remembered: u32 = 0

/** For each word of a row, the bits that are cells of the grid. */
let masks: u32 = 0
/** For each x, where its cell in row 0 lies, in bits from the start of a grid. */
let bitOfX: u32 = 0
/** For twisted and shifted edges, pairs of places in bits: a ghost cell, and the cell that it copies. */
let ghosts: u32 = 0
let ghostsEnd: u32 = 0
/** Whether the ghost rows, and the ghost columns, start as plain copies of the far side. Otherwise they start dead. */
let rowsWrap: bool = false
let columnsWrap: bool = false

function bitAt(x: u32, y: u32): u32 {
  return load<u32>(bitOfX + x * 4) + y * 128
}

function setBit(base: u32, bit: u32): void {
  store<u8>(base + (bit >> 3), <u32>load<u8>(base + (bit >> 3)) | (1 << (bit & 7)))
}

/** Starts an empty grid. False if it does not fit. */
export function denseOpen(gridWidth: u32, gridHeight: u32, wrapsRows: bool, wrapsColumns: bool): bool {
  width = gridWidth
  height = gridHeight
  rowsWrap = wrapsRows
  columnsWrap = wrapsColumns
  words = (width + 2 + 127) / 128
  // Rows are stepped two at a time, so a row of rubbish may follow the last.
  columnBytes = (((height + 1) & ~1) + 2) * 16
  gridBytes = (words + 2) * columnBytes
  masks = WORKSPACE
  current = masks + words * 16
  next = current + gridBytes
  remembered = next + gridBytes
  bitOfX = remembered + gridBytes
  ghosts = bitOfX + (width + 2) * 4
  ghostsEnd = ghosts
  if (!reserve(ghosts + 2 * (width + height + 2) * 8)) return false
  memory.fill(masks, 0, remembered - masks)
  Fuel.left -= gridBytes / 8
  for (let x: u32 = 0; x < width + 2; x++) {
    store<u32>(bitOfX + x * 4, ((x % words) + 1) * columnBytes * 8 + x / words)
    if (x >= 1 && x <= width) setBit(masks + (x % words) * 16, x / words)
  }
  return true
}

/** Has the ghost cell (x, y) copy a cell of the grid. */
export function denseAddGhost(x: u32, y: u32, fromX: u32, fromY: u32): void {
  store<u32>(ghostsEnd, bitAt(x, y))
  store<u32>(ghostsEnd, bitAt(fromX, fromY), 4)
  ghostsEnd += 8
}

/** Adds the cells in INBOX with their corner at (x, y). The live ones must fall inside the grid. */
export function denseAddLeaf(x: i32, y: i32): void {
  for (let row = 0; row < 16; row++) {
    for (let bits: i32 = load<u16>(INBOX + row * 2); bits !== 0; bits &= bits - 1) {
      setBit(current, bitAt(x + ctz(bits), y + row))
    }
  }
}

/** Copies column `fromX` of cells to the ghost column x, or clears that. */
function fillGhostColumn(x: u32, fromX: u32): void {
  const toBit = bitAt(x, 1)
  const fromBit = bitAt(fromX, 1)
  const toMask: u32 = 1 << (toBit & 7)
  const fromMask: u32 = columnsWrap ? 1 << (fromBit & 7) : 0
  const shift = (toBit & 7) - (fromBit & 7)
  const apart = (fromBit >> 3) - (toBit >> 3)
  const end = current + (toBit >> 3) + height * 16
  for (let to = current + (toBit >> 3); to < end; to += 16) {
    store<u8>(to, (<u32>load<u8>(to) & ~toMask) | rotl<u32>(<u32>load<u8>(to + apart) & fromMask, shift))
  }
}

function fillGhostCells(): void {
  fillGhostColumn(0, width)
  fillGhostColumn(width + 1, 1)
  const grid = current
  const copied = i32x4.splat(rowsWrap ? -1 : 0)
  for (let column = grid + columnBytes; column <= grid + words * columnBytes; column += columnBytes) {
    v128.store(column, v128.and(v128.load(column + height * 16), copied))
    v128.store(column + height * 16, v128.and(v128.load(column, 16), copied), 16)
  }
  const end = ghostsEnd
  for (let pair = ghosts; pair < end; pair += 8) {
    const to = load<u32>(pair)
    const from = load<u32>(pair, 4)
    const cell = (<u32>load<u8>(grid + (from >> 3)) >> (from & 7)) & 1
    const others = <u32>load<u8>(grid + (to >> 3)) & ~(1 << (to & 7))
    store<u8>(grid + (to >> 3), others | (cell << (to & 7)))
  }
}

function fillGhostWords(): void {
  const zero = i64x2.splat(0)
  const stride = columnBytes
  const across = words * stride
  const end = current + stride
  for (let ghost = current; ghost < end; ghost += 16) {
    const last = v128.load(ghost + across)
    const first = v128.load(ghost + stride)
    // There is no 128-bit shift, so the bit that crosses the middle is carried over by a shuffle.
    const carriedUp = v128.shuffle<u64>(zero, i64x2.shr_u(last, 63), 0, 2)
    const carriedDown = v128.shuffle<u64>(i64x2.shl(first, 63), zero, 1, 3)
    v128.store(ghost, v128.or(i64x2.shl(last, 1), carriedUp))
    v128.store(ghost + stride + across, v128.or(i64x2.shr_u(first, 1), carriedDown))
  }
}

class Column {
  /** Walks down one column, two rows a round, carrying each row's sums along so that they are worked out once. */
  @inline
  static stepByCount(kind: i32, from: u32, to: u32): void {
    const apart = columnBytes
    let aboveOnes = Rule.sum(v128.load(from - apart), v128.load(from + apart), v128.load(from))
    let aboveTwos = Rule.carry(v128.load(from - apart), v128.load(from + apart), v128.load(from))
    let upper = v128.load(from, 16)
    let upperOnes = Rule.sum(v128.load(from - apart, 16), v128.load(from + apart, 16), upper)
    let upperTwos = Rule.carry(v128.load(from - apart, 16), v128.load(from + apart, 16), upper)
    const end = from + height * 16
    for (let at = from, out = to; at < end; at += 32, out += 32) {
      const lower = v128.load(at, 32)
      const lowerWest = v128.load(at - apart, 32)
      const lowerEast = v128.load(at + apart, 32)
      const lowerOnes = Rule.sum(lowerWest, lowerEast, lower)
      const lowerTwos = Rule.carry(lowerWest, lowerEast, lower)
      v128.store(out, Rule.byCount(kind, upper, upperOnes, upperTwos, lowerOnes, lowerTwos, aboveOnes, aboveTwos), 16)
      const below = v128.load(at, 48)
      const belowWest = v128.load(at - apart, 48)
      const belowEast = v128.load(at + apart, 48)
      const belowOnes = Rule.sum(belowWest, belowEast, below)
      const belowTwos = Rule.carry(belowWest, belowEast, below)
      v128.store(out, Rule.byCount(kind, lower, upperOnes, upperTwos, lowerOnes, lowerTwos, belowOnes, belowTwos), 32)
      aboveOnes = lowerOnes
      aboveTwos = lowerTwos
      upper = below
      upperOnes = belowOnes
      upperTwos = belowTwos
    }
  }

  /** In each byte of a word, the cell at the given bit between its west and east neighbours. */
  @inline
  static triples(word: u32, bit: i32): v128 {
    const one = i8x16.splat(1)
    const west = v128.and(i32x4.shr_u(v128.load(word - columnBytes), bit), one)
    const centre = v128.and(i32x4.shr_u(v128.load(word), bit), one)
    const east = v128.and(i32x4.shr_u(v128.load(word + columnBytes), bit), one)
    return v128.or(v128.or(west, i32x4.shl(centre, 1)), i32x4.shl(east, 2))
  }
}

/** Eight walks down one column, each of which decides one cell in every byte. */
function stepColumnByTable(from: u32, to: u32): void {
  const end = height * 16
  memory.fill(to + 16, 0, end)
  for (let bit = 0; bit < 8; bit++) {
    let above = Column.triples(from, bit)
    let middle = Column.triples(from + 16, bit)
    for (let offset: u32 = 16; offset <= end; offset += 16) {
      const below = Column.triples(from + offset + 16, bit)
      v128.store(to + offset, Rule.lookUp(v128.load(to + offset), above, middle, below))
      above = middle
      middle = below
    }
  }
}

function step(): void {
  fillGhostCells()
  fillGhostWords()
  for (let offset = columnBytes; offset <= words * columnBytes; offset += columnBytes) {
    if (Rule.kind === CONWAY) Column.stepByCount(CONWAY, current + offset, next + offset)
    else if (Rule.kind === TOTALISTIC) Column.stepByCount(TOTALISTIC, current + offset, next + offset)
    else stepColumnByTable(current + offset, next + offset)
  }
  const stepped = next
  next = current
  current = stepped
  const wordWork: u32 = Rule.kind === CONWAY ? 3 : Rule.kind === TABLE ? 28 : 6
  Fuel.left -= 20 + (words * wordWork + 4) * (height + 2) + (ghostsEnd - ghosts) / 4
}

/** Keeps a copy of this generation for `denseAdvance` to watch for. */
export function denseRemember(): void {
  memory.copy(remembered, current, gridBytes)
  Fuel.left -= gridBytes / 16
}

/** Compares the cells themselves. It mostly ends at the first word. */
export function denseHasRepeated(): bool {
  const apart = remembered - current
  for (let word: u32 = 0; word < words; word++) {
    const mask = v128.load(masks + word * 16)
    const first = current + (word + 1) * columnBytes + 16
    const end = first + height * 16
    let at = first
    while (at < end && !v128.any_true(v128.and(v128.xor(v128.load(at), v128.load(at + apart)), mask))) at += 16
    Fuel.left -= (at - first) / 16
    if (at < end) return false
  }
  return true
}

/** Advances until done, out of fuel or, if `watches`, back at the remembered generation. Returns how far. */
export function denseAdvance(generations: i32, watches: bool): i32 {
  let done = 0
  while (done < generations && Fuel.left > 0) {
    step()
    done++
    if (watches && denseHasRepeated()) break
  }
  return done
}

export function densePopulation(): u32 {
  let population: u64 = 0
  for (let word: u32 = 0; word < words; word++) {
    const mask = v128.load(masks + word * 16)
    for (let y: u32 = 1; y <= height; y++) {
      const cells = v128.and(v128.load(current + (word + 1) * columnBytes + y * 16), mask)
      population += popcnt(i64x2.extract_lane(cells, 0)) + popcnt(i64x2.extract_lane(cells, 1))
    }
  }
  Fuel.left -= 2 * words * height
  return <u32>population
}

/** Room for the widest row as plain bits. */
const ROW: usize = memory.data(16384 / 8, 16)

/** Writes row y's cells as plain bits, the grid's first cell in the lowest, and returns their address. */
export function denseRow(y: u32): usize {
  memory.fill(ROW, 0, ((width + 31) / 32) * 4)
  let live = 0
  for (let word: u32 = 0; word < words; word++) {
    for (let half: u32 = 0; half < 2; half++) {
      const cells = load<u64>(current + (word + 1) * columnBytes + y * 16 + half * 8)
      for (let bits = cells & load<u64>(masks + word * 16 + half * 8); bits !== 0; bits &= bits - 1) {
        setBit(<u32>ROW, (half * 64 + <u32>ctz(bits)) * words + word - 1)
        live++
      }
    }
  }
  Fuel.left -= 20 + 10 * words + 2 * live
  return ROW
}
