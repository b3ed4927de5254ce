/**
 * The base case under a decision tree with few states: one look-up for each cell, where the tree takes five or nine.
 *
 * The flat tree has a byte for each neighbourhood. Its index is the cells' states as the digits of one number, in the order
 * in which the tree asks for them. A row is a vector of 8 cells at 16 bits each, and each generation moves it one cell west.
 */

import { Decay } from '../byte-tiles/decay'
import { Fuel } from '../machine'

/** The five digits of a cell and its four nearest neighbours must fit in a lane. */
const MOST_STATES: i32 = 9
/** Enough for four states on eight neighbours. A larger one would not stay in the processor's cache. */
const MOST_BYTES: u32 = 1 << 18

const WORK_PER_BYTE: u32 = 2
const WORK_PER_GENERATION: i32 = 25

let table: u32 = 0
let hasCorners: bool = false

/** 0 if the rule has too many neighbourhoods. */
export function flatTreeBytes(neighbours: i32): u32 {
  if (Decay.states > MOST_STATES) return 0
  const bytes = <u32>(Decay.states ** (neighbours + 1))
  return bytes <= MOST_BYTES ? bytes : 0
}

/** Writes from `start` the next states under a node that has `depth` neighbours left to ask for. Returns where they end. */
function writeStates(node: u32, depth: i32, start: u32): u32 {
  let to = start
  for (let entry = node; entry < node + Decay.states * 4; entry += 4) {
    if (depth > 0) to = writeStates(load<u32>(entry), depth - 1, to)
    else store<u8>(to++, load<u32>(entry) >> 2)
  }
  return to
}

/** Flattens the tree at `root`, which is laid out as decision-tree.ts has it, into the memory at `start`. */
export function flatten(root: u32, neighbours: i32, start: u32): void {
  table = start
  hasCorners = neighbours === 8
  Fuel.left -= (writeStates(root, neighbours, start) - start) * WORK_PER_BYTE
}

class Digits {
  @inline
  static oneEast(row: v128): v128 {
    return i16x8.shuffle(row, row, 1, 2, 3, 4, 5, 6, 7, 0)
  }

  @inline
  static twoEast(row: v128): v128 {
    return i32x4.shuffle(row, row, 1, 2, 3, 0)
  }

  /** The number with these four digits. */
  @inline
  static four(a: v128, b: v128, c: v128, d: v128, base: v128): v128 {
    return Digits.append(Digits.append(Digits.append(a, b, base), c, base), d, base)
  }

  @inline
  static append(number: v128, digit: v128, base: v128): v128 {
    return i16x8.add(i16x8.mul(number, base), digit)
  }

  /** The next states of all but the ends of a row of 8 cells, or of 6 unless it `isWide`. */
  @inline
  static next(above: v128, row: v128, below: v128, isWide: bool): v128 {
    const states = Decay.states
    const base = i16x8.splat(<i16>states)
    const nearest = Digits.four(Digits.oneEast(above), row, Digits.twoEast(row), Digits.oneEast(below), base)
    const cross = Digits.append(nearest, Digits.oneEast(row), base)
    let low = i32x4.add(i32x4.extend_low_i16x8_u(cross), i32x4.splat(table))
    let high = i32x4.add(i32x4.extend_high_i16x8_u(cross), i32x4.splat(table))
    if (hasCorners) {
      const corners = Digits.four(above, Digits.twoEast(above), below, Digits.twoEast(below), base)
      const weight = i16x8.splat(<i16>(states * states * states * states * states))
      low = i32x4.add(low, i32x4.extmul_low_i16x8_u(corners, weight))
      high = i32x4.add(high, i32x4.extmul_high_i16x8_u(corners, weight))
    }
    let next = i16x8.splat(0)
    next = v128.load8_lane(i32x4.extract_lane(low, 0), next, 0)
    next = v128.load8_lane(i32x4.extract_lane(low, 1), next, 2)
    next = v128.load8_lane(i32x4.extract_lane(low, 2), next, 4)
    next = v128.load8_lane(i32x4.extract_lane(low, 3), next, 6)
    if (!isWide) return next
    next = v128.load8_lane(i32x4.extract_lane(high, 0), next, 8)
    return v128.load8_lane(i32x4.extract_lane(high, 1), next, 10)
  }

  /** The middle row a generation on, or else as it is now. Either way without its first cell. */
  @inline
  static first(above: v128, row: v128, below: v128, generations: i32): v128 {
    return generations === 2 ? Digits.next(above, row, below, true) : Digits.oneEast(row)
  }

  /** Row `y` of two leaves side by side. */
  @inline
  static read(west: u32, east: u32, y: u32): v128 {
    return i16x8.extend_low_i8x16_u(v128.load32_lane(east + y * 4, v128.load32_zero(west + y * 4), 1))
  }
}

/** As `advanceByTree`. */
export function advanceByFlatTree(branch: u32, generations: i32): v128 {
  Fuel.left -= generations * WORK_PER_GENERATION
  const nw = load<u32>(branch)
  const ne = load<u32>(branch, 4)
  const sw = load<u32>(branch, 8)
  const se = load<u32>(branch, 12)
  const second = Digits.read(nw, ne, 1)
  const third = Digits.read(nw, ne, 2)
  const fourth = Digits.read(nw, ne, 3)
  const fifth = Digits.read(sw, se, 0)
  const sixth = Digits.read(sw, se, 1)
  const seventh = Digits.read(sw, se, 2)
  // The 6 x 6 cells that the last generation is worked out from.
  const a = Digits.first(Digits.read(nw, ne, 0), second, third, generations)
  const b = Digits.first(second, third, fourth, generations)
  const c = Digits.first(third, fourth, fifth, generations)
  const d = Digits.first(fourth, fifth, sixth, generations)
  const e = Digits.first(fifth, sixth, seventh, generations)
  const f = Digits.first(sixth, seventh, Digits.read(sw, se, 3), generations)
  return i8x16.narrow_i16x8_u(
    i64x2.shuffle(Digits.next(a, b, c, false), Digits.next(b, c, d, false), 0, 2),
    i64x2.shuffle(Digits.next(c, d, e, false), Digits.next(d, e, f, false), 0, 2),
  )
}
