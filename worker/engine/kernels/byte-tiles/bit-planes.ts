/**
 * Up to 16 generations of the halo's middle in one pass, under a Generations rule that only counts. The bytes become bit
 * planes, are stepped by the adders of ../rule.ts, and become bytes again.
 *
 * A cell is in state s if it was last alive s - 1 generations ago. So nothing needs ageing: each plane holds the cells that
 * were alive in one of the latest generations, and a new generation is written over the oldest.
 *
 * The halo is 16 cells wider than the box on every side, since each generation spoils one. So a row has up to 96 cells, and
 * is one vector: columns 0 to 63 in the low lane, and 32 to 95 in the high. The middle half of each lane stays true.
 */

import { Fuel } from '../machine'
import { CONWAY, LOWER, MODULO_EIGHT, RULE_TABLE, Rule, TABLE, TOTALISTIC } from '../rule'
import { Box } from './box'
import { Decay } from './decay'
import { Grid } from './grid'
import { allocate, NONE } from './tile-map'

/** The most generations in a pass, and its margin in cells. */
export const PASS_REACH: i32 = 16

/** A generation looks at four planes of dying cells. */
const MOST_STATES: i32 = 6

const TILE_SIDE: i32 = 64
const ROW_BYTES: u32 = 16
const PLANE_BYTES: u32 = (TILE_SIDE + 2 * PASS_REACH) * ROW_BYTES

/** For each of 16 bytes, which byte of a pair holds its cell, and then which bit of that. */
const BYTE_OF_CELL: usize = memory.data<u8>([0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1], 16)
const BIT_OF_CELL: usize = memory.data<u8>([1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128], 16)

const WORK_PER_STEPPED_ROW: i32 = 7
const WORK_PER_CONVERTED_PLANE: i32 = 6

/** A ring with a plane for each state. That is one more than a generation needs, so the one before it is known too. */
let planes: u32 = NONE
/** Which of them is the present generation's. */
let present: i32 = 0

class Planes {
  /** The cells that were alive so many generations ago, which is less than the count of states. */
  @inline
  static ago(age: i32): u32 {
    return planes + (present + age - (present + age < Decay.states ? 0 : Decay.states)) * PLANE_BYTES
  }

  /** As `ago`. If the rule's cells do not decay for that long, a plane that stands in for it and forbids no more births. */
  @inline
  static dying(age: i32): u32 {
    return Planes.ago(min(age, Decay.states - 2))
  }

  /** One generation of the rows at the offsets from `first` up to `end`. Always inlined with a constant `kind`. */
  @inline
  static step(kind: i32, first: u32, end: u32): void {
    const now = Planes.ago(0)
    const next = Planes.ago(Decay.states - 1)
    const a = Planes.dying(1)
    const b = Planes.dying(2)
    const c = Planes.dying(3)
    const d = Planes.dying(4)
    const above = v128.load(now + first - ROW_BYTES)
    let aboveOnes = Rule.onesAcross(above)
    let aboveTwos = Rule.twosAcross(above)
    let alive = v128.load(now + first)
    let ones = Rule.onesAcross(alive)
    let twos = Rule.twosAcross(alive)
    for (let row = first; row < end; row += ROW_BYTES) {
      const below = v128.load(now + row, ROW_BYTES)
      const belowOnes = Rule.onesAcross(below)
      const belowTwos = Rule.twosAcross(below)
      const lives = Rule.byCount(
        kind,
        LOWER,
        alive,
        aboveOnes,
        aboveTwos,
        ones,
        twos,
        belowOnes,
        belowTwos,
        Rule.mixedAcross(below),
      )
      const hasLived = v128.or(
        v128.or(v128.load(a + row), v128.load(b + row)),
        v128.or(v128.load(c + row), v128.load(d + row)),
      )
      v128.store(next + row, v128.andnot(lives, v128.andnot(hasLived, alive)))
      aboveOnes = ones
      aboveTwos = twos
      alive = below
      ones = belowOnes
      twos = belowTwos
    }
  }

  /** Where a row has the 16 cells from column `x` of the box. */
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
  planes = allocate(Decay.states * PLANE_BYTES)
  return planes !== NONE
}

/** Fills `count` rows of each plane from the halo's. Whatever lies past the halo's own width cannot reach the box. */
function split(count: i32): void {
  const stride = Grid.haloStride
  for (let state = 1; state < Decay.states; state++) {
    const wanted = i8x16.splat(<i8>state)
    const plane = Planes.ago(state - 1)
    for (let row = plane, at = Grid.halo; row < plane + count * ROW_BYTES; row += ROW_BYTES, at += stride) {
      const middle = cellsIn(at + 32, wanted)
      v128.store(row, i32x4(cellsIn(at, wanted), middle, middle, cellsIn(at + 64, wanted)))
    }
  }
}

/** A bit for each of the 32 cells at an address that has the state in every byte of `wanted`. */
function cellsIn(at: u32, wanted: v128): u32 {
  return i8x16.bitmask(i8x16.eq(v128.load(at), wanted)) | (i8x16.bitmask(i8x16.eq(v128.load(at, 16), wanted)) << 16)
}

/** Writes the box's cells from the address `to`, in a tile's rows. The oldest plane goes first, so that the latest life counts. */
function join(to: u32, width: i32, height: i32): void {
  for (let state = Decay.states - 1; state > 0; state--) {
    const states = i8x16.splat(<i8>state)
    const kept = i8x16.splat(-i8(state < Decay.states - 1))
    for (let x = 0; x < width; x += 16) {
      let row = Planes.ago(state - 1) + PASS_REACH * ROW_BYTES + Planes.placeOf(x)
      for (let at = to + x; at < to + height * TILE_SIDE; at += TILE_SIDE, row += ROW_BYTES) {
        v128.store(at, v128.bitselect(states, v128.and(v128.load(at), kept), Planes.bytesOf(row)))
      }
    }
  }
}

/** Within the stepped box, the one around the cells that the latest generation changed: all but the dead and the survivors. */
function latestChanges(box: v128): v128 {
  const inBox = ~(<u64>0) >> (TILE_SIDE - Box.width(box))
  const end = planes + Decay.states * PLANE_BYTES
  let columns: u64 = 0
  let lines: u64 = 0
  for (let y = 0, row = PASS_REACH * ROW_BYTES; y < Box.height(box); y++, row += ROW_BYTES) {
    let hasLived = i32x4.splat(0)
    for (let plane = planes; plane < end; plane += PLANE_BYTES) hasLived = v128.or(hasLived, v128.load(plane + row))
    const survived = v128.and(v128.load(Planes.ago(0) + row), v128.load(Planes.ago(1) + row))
    const cells = v128.andnot(hasLived, survived)
    const changed = i64x2.extract_lane(i16x8.shuffle(cells, cells, 1, 2, 5, 6, 1, 2, 5, 6), 0) & inBox
    columns |= changed
    lines |= u64(changed !== 0) << y
  }
  if (lines === 0) return Box.none()
  const changes = Box.of(<i32>ctz(columns), <i32>ctz(lines), 64 - <i32>clz(columns), 64 - <i32>clz(lines))
  return Box.moved(changes, Box.left(box), Box.top(box))
}

/** Writes an aligned box's cells `generations` on from the address `to`, in a tile's rows. Returns `latestChanges`. */
export function passBitPlanes(to: u32, box: v128, generations: i32): v128 {
  const height = Box.height(box)
  present = 0
  split(height + 2 * PASS_REACH)
  for (let margin = generations - 1; margin >= 0; margin--) {
    const first = (PASS_REACH - margin) * ROW_BYTES
    const end = (PASS_REACH + height + margin) * ROW_BYTES
    if (Rule.kind === CONWAY) Planes.step(CONWAY, first, end)
    else if (Rule.ignoresEights) Planes.step(MODULO_EIGHT, first, end)
    else Planes.step(TOTALISTIC, first, end)
    present = (present === 0 ? Decay.states : present) - 1
  }
  join(to, Box.width(box), height)
  Fuel.left -= generations * (height + generations) * WORK_PER_STEPPED_ROW
  Fuel.left -= (height + PASS_REACH) * (Decay.states + 1) * WORK_PER_CONVERTED_PLANE
  return latestChanges(box)
}
