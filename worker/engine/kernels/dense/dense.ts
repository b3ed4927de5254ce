/** The dense engine: every cell of a finite grid, every generation. layout.ts explains the storage. */

import { Fuel } from '../machine'
import { CONWAY, LOWER, Rule, TABLE, TOTALISTIC, UPPER } from '../rule'
import { Dense } from './layout'

/** Copies column `fromX` of cells to the ghost column x, or clears that. */
function fillGhostColumn(x: u32, fromX: u32): void {
  const toBit = Dense.bitAt(x, 1)
  const fromBit = Dense.bitAt(fromX, 1)
  const toMask: u32 = 1 << (toBit & 7)
  const fromMask: u32 = Dense.columnsWrap ? 1 << (fromBit & 7) : 0
  const shift = (toBit & 7) - (fromBit & 7)
  const apart = (fromBit >> 3) - (toBit >> 3)
  const end = Dense.current + (toBit >> 3) + Dense.height * 16
  for (let to = Dense.current + (toBit >> 3); to < end; to += 16) {
    store<u8>(to, (<u32>load<u8>(to) & ~toMask) | rotl<u32>(<u32>load<u8>(to + apart) & fromMask, shift))
  }
}

function fillGhostCells(): void {
  fillGhostColumn(0, Dense.width)
  fillGhostColumn(Dense.width + 1, 1)
  const grid = Dense.current
  const copied = i32x4.splat(Dense.rowsWrap ? -1 : 0)
  for (
    let column = grid + Dense.columnBytes;
    column <= grid + Dense.words * Dense.columnBytes;
    column += Dense.columnBytes
  ) {
    v128.store(column, v128.and(v128.load(column + Dense.height * 16), copied))
    v128.store(column + Dense.height * 16, v128.and(v128.load(column, 16), copied), 16)
  }
  const end = Dense.ghostsEnd
  for (let pair = Dense.ghosts; pair < end; pair += 8) {
    const to = load<u32>(pair)
    const from = load<u32>(pair, 4)
    const cell = (<u32>load<u8>(grid + (from >> 3)) >> (from & 7)) & 1
    const others = <u32>load<u8>(grid + (to >> 3)) & ~(1 << (to & 7))
    store<u8>(grid + (to >> 3), others | (cell << (to & 7)))
  }
}

function fillGhostWords(): void {
  const zero = i64x2.splat(0)
  const stride = Dense.columnBytes
  const across = Dense.words * stride
  const end = Dense.current + stride
  for (let ghost = Dense.current; ghost < end; ghost += 16) {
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
    const apart = Dense.columnBytes
    let aboveOnes = Rule.sum(v128.load(from - apart), v128.load(from + apart), v128.load(from))
    let aboveTwos = Rule.carry(v128.load(from - apart), v128.load(from + apart), v128.load(from))
    let upper = v128.load(from, 16)
    let upperOnes = Rule.sum(v128.load(from - apart, 16), v128.load(from + apart, 16), upper)
    let upperTwos = Rule.carry(v128.load(from - apart, 16), v128.load(from + apart, 16), upper)
    const end = from + Dense.height * 16
    for (let at = from, out = to; at < end; at += 32, out += 32) {
      const lower = v128.load(at, 32)
      const lowerWest = v128.load(at - apart, 32)
      const lowerEast = v128.load(at + apart, 32)
      const lowerOnes = Rule.sum(lowerWest, lowerEast, lower)
      const lowerTwos = Rule.carry(lowerWest, lowerEast, lower)
      v128.store(
        out,
        Rule.byCount(
          kind,
          UPPER,
          upper,
          aboveOnes,
          aboveTwos,
          upperOnes,
          upperTwos,
          lowerOnes,
          lowerTwos,
          v128.xor(aboveOnes, aboveTwos),
        ),
        16,
      )
      const below = v128.load(at, 48)
      const belowWest = v128.load(at - apart, 48)
      const belowEast = v128.load(at + apart, 48)
      const belowOnes = Rule.sum(belowWest, belowEast, below)
      const belowTwos = Rule.carry(belowWest, belowEast, below)
      v128.store(
        out,
        Rule.byCount(
          kind,
          LOWER,
          lower,
          upperOnes,
          upperTwos,
          lowerOnes,
          lowerTwos,
          belowOnes,
          belowTwos,
          v128.xor(belowOnes, belowTwos),
        ),
        32,
      )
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
    const west = v128.and(i32x4.shr_u(v128.load(word - Dense.columnBytes), bit), one)
    const centre = v128.and(i32x4.shr_u(v128.load(word), bit), one)
    const east = v128.and(i32x4.shr_u(v128.load(word + Dense.columnBytes), bit), one)
    return v128.or(v128.or(west, i32x4.shl(centre, 1)), i32x4.shl(east, 2))
  }
}

/** Eight walks down one column, each of which decides one cell in every byte. */
function stepColumnByTable(from: u32, to: u32): void {
  const end = Dense.height * 16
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

function stepColumn(from: u32, to: u32): void {
  if (Rule.kind === CONWAY) Column.stepByCount(CONWAY, from, to)
  else if (Rule.kind === TOTALISTIC) Column.stepByCount(TOTALISTIC, from, to)
  else stepColumnByTable(from, to)
}

/** The work of one generation of a grid, open or not, under the rule that is set. */
export function denseGenerationWork(width: u32, height: u32): u32 {
  const wordWork: u32 = Rule.kind === CONWAY ? 3 : Rule.kind === TABLE ? 28 : 6
  return 20 + (((width + 2 + 127) / 128) * wordWork + 4) * (height + 2)
}

function fillGhosts(): void {
  fillGhostCells()
  fillGhostWords()
  Fuel.left -= (Dense.ghostsEnd - Dense.ghosts) / 4
}

function step(): void {
  const from = Dense.current
  const to = Dense.other
  fillGhosts()
  for (let offset = Dense.columnBytes; offset <= Dense.words * Dense.columnBytes; offset += Dense.columnBytes) {
    stepColumn(from + offset, to + offset)
  }
  Dense.current = to
  Dense.other = from
  Fuel.left -= denseGenerationWork(Dense.width, Dense.height)
}

/** Compares the cells themselves. It mostly ends at the first word. */
export function denseIsAtLandmark(): bool {
  const apart = Dense.landmark - Dense.current
  for (let word: u32 = 0; word < Dense.words; word++) {
    const mask = Dense.mask(word)
    const first = Dense.wordAt(word, 1)
    const end = first + Dense.height * 16
    let at = first
    while (at < end && !v128.any_true(v128.and(v128.xor(v128.load(at), v128.load(at + apart)), mask))) at += 16
    Fuel.left -= (at - first) / 16
    if (at < end) return false
  }
  return true
}

/** Advances until done, out of fuel or, if `watches`, back at the landmark. Returns how far. */
export function denseAdvance(generations: i32, watches: bool): i32 {
  let done = 0
  while (done < generations && Fuel.left > 0) {
    step()
    done++
    if (watches && denseIsAtLandmark()) break
  }
  return done
}

/** How many squares of a side the runs of set bits would touch, times that side, if a bit is `bitWidth` cells wide. */
function widthTouched(bits: u64, bitWidth: u32, side: u32): u32 {
  return <u32>popcnt(bits) * bitWidth + <u32>popcnt(bits & ~(bits << 1)) * (side - bitWidth)
}

/**
 * About how many squares of a side hold a cell that differs between the last generation and the next, which is what
 * the sparse engine would have to compute. At least one generation must have been run.
 */
export function denseCountActive(side: u32): u32 {
  // The other copy's two ghost columns are free: one takes a column of the next generation, one each band's changes.
  const stepped = Dense.other
  const changes = Dense.other + (Dense.words + 1) * Dense.columnBytes
  const bands = (Dense.height + side - 1) / side
  let touched: u32 = 0
  fillGhosts()
  // The same bit of neighbouring words holds neighbouring cells, so `side` words are looked at as one.
  for (let first: u32 = 0; first < Dense.words; first += side) {
    const words = min(side, Dense.words - first)
    memory.fill(changes, 0, bands * 16)
    for (let word = first; word < first + words; word++) {
      const offset = (word + 1) * Dense.columnBytes
      const before = Dense.other + offset
      stepColumn(Dense.current + offset, stepped)
      for (let band: u32 = 0; band < bands; band++) {
        let changed = v128.load(changes + band * 16)
        const end = min(Dense.height, (band + 1) * side) * 16
        for (let at = band * side * 16; at < end; at += 16) {
          changed = v128.or(
            changed,
            v128.and(v128.xor(v128.load(stepped + at, 16), v128.load(before + at, 16)), Dense.mask(word)),
          )
        }
        v128.store(changes + band * 16, changed)
      }
    }
    for (let at = changes; at < changes + bands * 16; at += 8) touched += widthTouched(load<u64>(at), words, side)
  }
  Fuel.left -= denseGenerationWork(Dense.width, Dense.height) + Dense.words * Dense.height
  return touched / side
}
