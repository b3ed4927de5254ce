/**
 * Up to 16 generations of the halo's middle in one pass, under a Generations rule that only counts. The bytes become bit
 * planes, are stepped by the adders of ../rule.ts, and become bytes again.
 *
 * The halo is 16 cells wider than the box on every side, since each generation spoils one. So a row has up to 96 cells, and
 * is one vector: columns 0 to 63 in the low lane, and 32 to 95 in the high. The middle half of each lane stays true.
 */

import { Fuel } from '../machine'
import { CONWAY, MODULO_EIGHT, RULE_TABLE, Rule, TABLE, TOTALISTIC } from '../rule'
import { Box } from './box'
import { Decay } from './decay'
import { Grid } from './grid'
import { allocate, NONE } from './tile-map'

/** The most generations in a pass, and its margin in cells. */
export const PASS_REACH: i32 = 16

/** With more, the countdown has over two digits, and bytes are as quick. */
const MOST_STATES: i32 = 6

const TILE_SIDE: i32 = 64
const MOST_ROWS: i32 = TILE_SIDE + 2 * PASS_REACH

/** A row's planes, by offset. First the cells in state 1, then those in a later state. */
const ALIVE: u32 = 0
const DYING: u32 = 16
/** The cells that the latest generation changed. */
const CHANGED: u32 = 32
/** From here, the binary digits of how many states a dying cell has yet to pass through. Other cells hold anything. */
const COUNTDOWN: u32 = 48

/** The digits that a countdown starts with, each as a vector of all zeros or all ones. */
const FIRST_DIGITS: usize = memory.data(2 * 16, 16)

/** For each of 16 bytes, which byte of a pair holds its cell, and then which bit of that. */
const BYTE_OF_CELL: usize = memory.data<u8>([0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1], 16)
const BIT_OF_CELL: usize = memory.data<u8>([1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128], 16)

const WORK_PER_STEPPED_ROW: i32 = 7
const WORK_PER_STEPPED_DIGIT: i32 = 1
const WORK_PER_CONVERTED_PLANE: i32 = 6

let rows: u32 = NONE
let rowBytes: u32 = 0
let digits: i32 = 0

class Planes {
  /** Moves a row on, given where the neighbours call for state 1. `decays` is all zeros if the rule has only two states. */
  @inline
  static age(row: u32, end: u32, alive: v128, lives: v128, decays: v128): void {
    const dying = v128.load(row, DYING)
    const next = v128.andnot(lives, dying)
    const dies = v128.and(v128.andnot(alive, lives), decays)
    // Subtracting one leaves a borrow only where the countdown was at 0.
    let borrow = dying
    for (let at = row + COUNTDOWN, first = FIRST_DIGITS; at < end; at += 16, first += 16) {
      const digit = v128.load(at)
      v128.store(at, v128.bitselect(v128.load(first), v128.xor(digit, borrow), dies))
      borrow = v128.andnot(borrow, digit)
    }
    v128.store(row, v128.or(v128.xor(alive, next), dying), CHANGED)
    v128.store(row, v128.or(v128.xor(dying, borrow), dies), DYING)
    v128.store(row, next, ALIVE)
  }

  /** One generation of the rows from `first` up to `end`, in place. Always inlined with a constant `kind`. */
  @inline
  static step(kind: i32, first: u32, end: u32): void {
    const stride = rowBytes
    const decays = i32x4.splat(-i32(Decay.states > 2))
    const above = v128.load(first - stride, ALIVE)
    let aboveOnes = Rule.onesAcross(above)
    let aboveTwos = Rule.twosAcross(above)
    let alive = v128.load(first, ALIVE)
    let ones = Rule.onesAcross(alive)
    let twos = Rule.twosAcross(alive)
    for (let row = first; row < end; row += stride) {
      const below = v128.load(row + stride, ALIVE)
      const belowOnes = Rule.onesAcross(below)
      const belowTwos = Rule.twosAcross(below)
      const lives = Rule.byCount(kind, alive, aboveOnes, aboveTwos, ones, twos, belowOnes, belowTwos)
      Planes.age(row, row + stride, alive, lives, decays)
      aboveOnes = ones
      aboveTwos = twos
      alive = below
      ones = belowOnes
      twos = belowTwos
    }
  }

  /** Where a plane has the 16 cells from column `x` of the box. */
  @inline
  static placeOf(x: i32): u32 {
    return (x >> 3) + (x < 32 ? 2 : 6)
  }

  /** A byte of all ones for each of the 16 bits at an address that is set. */
  @inline
  static bytesOf(at: u32): v128 {
    const bit = v128.load(BIT_OF_CELL)
    return i8x16.eq(v128.and(i8x16.swizzle(v128.load16_splat(at), v128.load(BYTE_OF_CELL)), bit), bit)
  }
}

/** Whether passes can run the rule in RULE_TABLE, on tiles of this side. If so it makes room for them. */
export function openBitPlanes(side: i32): bool {
  if (side !== TILE_SIDE || Decay.states > MOST_STATES || Rule.kind === TABLE || load<u8>(RULE_TABLE) !== 0)
    return false
  const firstCount = max(0, Decay.states - 3)
  digits = 32 - clz(firstCount)
  for (let digit = 0; digit < digits; digit++) {
    v128.store(FIRST_DIGITS + digit * 16, i32x4.splat(-((firstCount >> digit) & 1)))
  }
  rowBytes = COUNTDOWN + digits * 16
  rows = allocate(MOST_ROWS * rowBytes)
  return rows !== NONE
}

/** Fills `count` rows from the halo's, which are `width` cells wide. Whatever lies past that cannot reach the box. */
function split(width: i32, count: i32): void {
  const stride = Grid.haloStride
  const one = Decay.one()
  const last = i8x16.sub(Decay.count(), one)
  const start = rows
  const bytes = rowBytes
  const end = start + count * bytes
  for (let x = 0; x < width; x += 16) {
    for (let row = start + (x >> 3), at = Grid.halo + x; row < end; row += bytes, at += stride) {
      const cells = v128.load(at)
      store<u16>(row, i8x16.bitmask(i8x16.eq(cells, one)), ALIVE)
      store<u16>(row, ~i8x16.bitmask(i8x16.le_u(cells, one)), DYING)
      // A bitmask takes each byte's top bit, and doubling brings the next one there.
      let countdown = i8x16.shl(i8x16.sub(last, cells), 8 - digits)
      for (let plane = row + bytes - 16; plane >= row + COUNTDOWN; plane -= 16) {
        store<u16>(plane, i8x16.bitmask(countdown))
        countdown = i8x16.add(countdown, countdown)
      }
    }
  }
  for (let at = start; at < end; at += 16) {
    const cells = v128.load(at)
    v128.store(at, i32x4.shuffle(cells, cells, 0, 1, 1, 2))
  }
}

/** Writes the box's cells from the address `to`, in a tile's rows. */
function join(to: u32, width: i32, height: i32): void {
  const one = Decay.one()
  const last = i8x16.sub(Decay.count(), one)
  const bytes = rowBytes
  for (let x = 0; x < width; x += 16) {
    let row = rows + PASS_REACH * bytes + Planes.placeOf(x)
    for (let target = to + x; target < to + height * TILE_SIDE; target += TILE_SIDE, row += bytes) {
      let countdown = i8x16.splat(0)
      for (let plane = row + bytes - 16; plane >= row + COUNTDOWN; plane -= 16) {
        countdown = i8x16.sub(i8x16.add(countdown, countdown), Planes.bytesOf(plane))
      }
      const dying = v128.and(Planes.bytesOf(row + DYING), i8x16.sub(last, countdown))
      v128.store(target, v128.or(dying, v128.and(Planes.bytesOf(row + ALIVE), one)))
    }
  }
}

/** Within the stepped box, the one around the cells that the latest generation changed. */
function latestChanges(box: v128): v128 {
  const height = Box.height(box)
  const inBox = ~(<u64>0) >> (TILE_SIDE - Box.width(box))
  let columns: u64 = 0
  let lines: u64 = 0
  for (let y = 0, at = rows + PASS_REACH * rowBytes + CHANGED; y < height; y++, at += rowBytes) {
    const west = <u64>load<u32>(at + Planes.placeOf(0))
    const changed = (west | ((<u64>load<u32>(at + Planes.placeOf(32))) << 32)) & inBox
    columns |= changed
    lines |= u64(changed !== 0) << y
  }
  if (lines === 0) return Box.none()
  const changes = Box.of(<i32>ctz(columns), <i32>ctz(lines), 64 - <i32>clz(columns), 64 - <i32>clz(lines))
  return Box.moved(changes, Box.left(box), Box.top(box))
}

/** Writes an aligned box's cells `generations` on from the address `to`, in a tile's rows. Returns `latestChanges`. */
export function passBitPlanes(to: u32, box: v128, generations: i32): v128 {
  const width = Box.width(box)
  const height = Box.height(box)
  split(width + 2 * PASS_REACH, height + 2 * PASS_REACH)
  for (let margin = generations - 1; margin >= 0; margin--) {
    const first = rows + (PASS_REACH - margin) * rowBytes
    const end = rows + (PASS_REACH + height + margin) * rowBytes
    if (Rule.kind === CONWAY) Planes.step(CONWAY, first, end)
    else if (Rule.ignoresEights) Planes.step(MODULO_EIGHT, first, end)
    else Planes.step(TOTALISTIC, first, end)
  }
  join(to, width, height)
  Fuel.left -= generations * (height + generations) * (WORK_PER_STEPPED_ROW + digits * WORK_PER_STEPPED_DIGIT)
  Fuel.left -= (height + PASS_REACH) * (digits + 3) * WORK_PER_CONVERTED_PLANE
  return latestChanges(box)
}
