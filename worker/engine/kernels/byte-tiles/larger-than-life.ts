/**
 * One generation of the halo's middle under Larger than Life, by running sums.
 *
 * Along each row, a prefix sum counts the live cells to the left of each place, so a stretch of the row is the difference
 * of two. A neighbourhood is a stack of such stretches. Where their ends lie on a straight line, the prefix sums at those
 * ends are again a difference of two, in a table that accumulates them down that line. So a band of rows with straight
 * sides takes four look-ups, whatever its size. A square is one band, a diamond two, and a circle about one for each cell
 * of its range.
 *
 * Only differences are used, so sums may overflow and the tables need no clearing: what was there before cancels. A lane
 * need only hold the largest count, which takes 8 bits below range 8, 16 below range 128, and 32 from there.
 */

import { Fuel } from '../machine'
import { Decay } from './decay'
import { Grid } from './grid'
import { allocate, NONE, SLACK, Tiles } from './tile-map'

/** A band is four addresses, for the top-left cell: the sums at the first two are added, and the others subtracted. */
const BAND_BYTES: u32 = 16
/** An interval of counts is two vectors, with its first count and its length less one in every lane. */
const INTERVAL_BYTES: u32 = 32

/** For 16 cells in lanes of 16 bits, in quarters of a unit. Other lanes cost in proportion. */
const WORK_PER_SUM: i32 = 10
const WORK_PER_BAND: i32 = 8
const WORK_PER_INTERVAL: i32 = 6
const WORK_PER_ROW: i32 = 10

let laneBytes: i32 = 2
/** 0 if the table's sums run straight down. 1 if they run down to the right, and a second table's down to the left. */
let slope: i32 = 0
/** Each at the halo's top-left cell, with a spare row above that. */
let table: u32 = 0
let mirroredTable: u32 = 0
let tableStride: i32 = 0

let bands: u32 = 0
let bandsEnd: u32 = 0
/** The intervals of birth, and then those of survival. */
let births: u32 = 0
let survivals: u32 = 0
let intervalsEnd: u32 = 0
/** A lane for each cell of the row that is being decided. */
let counts: u32 = 0

/** The next row of the halo to sum. It is kept between calls, since one tile can take longer than a call may. */
let line: i32 = 0

class Lanes {
  /** In each byte, the sum of it and all before it. Each shuffle moves the bytes up, by 1, 2, 4 and 8 places. */
  @inline
  static prefixSums(bytes: v128): v128 {
    const zero = i8x16.splat(0)
    const two = i8x16.add(
      bytes,
      i8x16.shuffle(zero, bytes, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30),
    )
    const four = i8x16.add(two, i16x8.shuffle(zero, two, 7, 8, 9, 10, 11, 12, 13, 14))
    const eight = i8x16.add(four, i32x4.shuffle(zero, four, 3, 4, 5, 6))
    return i8x16.add(eight, i64x2.shuffle(zero, eight, 1, 2))
  }

  /** Stores at `at` a vector of prefix sums, added to those at `above`. */
  @inline
  static accumulate<Lane>(at: u32, above: u32, sums: v128): void {
    v128.store(at, v128.add<Lane>(sums, v128.load(above)))
  }

  /** The same for eight sums of 16 bits, in lanes of that size or twice it. */
  @inline
  static accumulateEight<Lane>(at: u32, above: u32, sums: v128): void {
    if (sizeof<Lane>() === 2) Lanes.accumulate<Lane>(at, above, sums)
    else {
      Lanes.accumulate<Lane>(at, above, i32x4.extend_low_i16x8_u(sums))
      Lanes.accumulate<Lane>(at + 16, above + 16, i32x4.extend_high_i16x8_u(sums))
    }
  }

  /** The counts in a band with these four addresses, `x` bytes along. */
  @inline
  static inBand<Lane>(a: u32, b: u32, c: u32, d: u32, x: u32): v128 {
    const added = v128.add<Lane>(v128.load(a + x), v128.load(b + x))
    return v128.sub<Lane>(added, v128.add<Lane>(v128.load(c + x), v128.load(d + x)))
  }

  @inline
  static inInterval<Lane>(counts: v128, first: v128, span: v128): v128 {
    return v128.le<Lane>(v128.sub<Lane>(counts, first), span)
  }

  /** All ones for each of the 8 counts at an address that lies in an interval. */
  @inline
  static eightWithin<Lane>(at: u32, first: v128, span: v128): v128 {
    const low = Lanes.inInterval<Lane>(v128.load(at), first, span)
    if (sizeof<Lane>() === 2) return low
    return i16x8.narrow_i32x4_s(low, Lanes.inInterval<Lane>(v128.load(at, 16), first, span))
  }

  /** A byte of all ones for each of the 16 counts at an address that lies in any of a list of intervals. */
  @inline
  static within<Lane>(at: u32, intervals: u32, end: u32): v128 {
    let any = i8x16.splat(0)
    for (let interval = intervals; interval < end; interval += INTERVAL_BYTES) {
      const first = v128.load(interval)
      const span = v128.load(interval, 16)
      if (sizeof<Lane>() === 1) any = v128.or(any, Lanes.inInterval<Lane>(v128.load(at), first, span))
      else {
        const high = Lanes.eightWithin<Lane>(at + 8 * sizeof<Lane>(), first, span)
        any = v128.or(any, i8x16.narrow_i16x8_s(Lanes.eightWithin<Lane>(at, first, span), high))
      }
    }
    return any
  }
}

/** Enters a row of the halo in a table. Each row's sums start with the byte before it, which cancels as the rest do. */
function sumRow<Lane>(y: i32, length: i32, lineSlope: i32): void {
  const row = Grid.halo + y * Grid.haloStride - 1
  const one = Decay.one()
  let at = sumAt(lineSlope, 0, y)
  let above = sumAt(lineSlope, -lineSlope, y - 1)
  let before = i8x16.splat(0)
  for (let cells = row; cells <= row + length; cells += 16) {
    const sums = Lanes.prefixSums(v128.and(i8x16.eq(v128.load(cells), one), one))
    if (sizeof<Lane>() === 1) {
      const whole = i8x16.add(sums, before)
      Lanes.accumulate<Lane>(at, above, whole)
      before = i8x16.shuffle(whole, whole, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15)
    } else {
      const high = i16x8.add(i16x8.extend_high_i8x16_u(sums), before)
      Lanes.accumulateEight<Lane>(at, above, i16x8.add(i16x8.extend_low_i8x16_u(sums), before))
      Lanes.accumulateEight<Lane>(at + 8 * sizeof<Lane>(), above + 8 * sizeof<Lane>(), high)
      before = i16x8.shuffle(high, high, 7, 7, 7, 7, 7, 7, 7, 7)
    }
    at += 16 * sizeof<Lane>()
    above += 16 * sizeof<Lane>()
  }
}

/** Fills `counts` for a row of the box, whose neighbourhoods have all been summed. */
function countRow<Lane>(y: i32, width: i32): void {
  const row = y * tableStride
  const first = counts
  const length = <u32>width * sizeof<Lane>()
  for (let band = bands; band < bandsEnd; band += BAND_BYTES) {
    const a = row + load<u32>(band)
    const b = row + load<u32>(band, 4)
    const c = row + load<u32>(band, 8)
    const d = row + load<u32>(band, 12)
    const isFirst = band === bands
    for (let x: u32 = 0; x < length; x += 16) {
      const count = Lanes.inBand<Lane>(a, b, c, d, x)
      v128.store(first + x, isFirst ? count : v128.add<Lane>(count, v128.load(first + x)))
    }
  }
}

function decideRow<Lane>(y: i32, width: i32, to: u32): void {
  const row = Grid.halo + (y + Grid.range) * Grid.haloStride + Grid.range
  const one = Decay.one()
  const states = Decay.count()
  const first = counts
  const ofBirth = births
  const ofSurvival = survivals
  const end = intervalsEnd
  for (let x = 0; x < width; x += 16) {
    const cells = v128.load(row + x)
    const isBorn = Lanes.within<Lane>(first + x * sizeof<Lane>(), ofBirth, ofSurvival)
    const survives = Lanes.within<Lane>(first + x * sizeof<Lane>(), ofSurvival, end)
    v128.store(to + x, Decay.next(cells, v128.bitselect(survives, isBorn, i8x16.eq(cells, one)), one, states))
  }
}

/** `countRow` and `decideRow` in one loop, with all in registers, for one band and one interval of each kind. */
function decidePlainRow<Lane>(y: i32, width: i32, to: u32): void {
  const row = Grid.halo + (y + Grid.range) * Grid.haloStride + Grid.range
  const one = Decay.one()
  const states = Decay.count()
  const a = y * tableStride + load<u32>(bands)
  const b = y * tableStride + load<u32>(bands, 4)
  const c = y * tableStride + load<u32>(bands, 8)
  const d = y * tableStride + load<u32>(bands, 12)
  const firstBirth = v128.load(births)
  const birthSpan = v128.load(births, 16)
  const firstSurvival = v128.load(survivals)
  const survivalSpan = v128.load(survivals, 16)
  for (let x = 0; x < width; x += 16) {
    const count = Lanes.inBand<Lane>(a, b, c, d, x * sizeof<Lane>())
    let isBorn = Lanes.inInterval<Lane>(count, firstBirth, birthSpan)
    let survives = Lanes.inInterval<Lane>(count, firstSurvival, survivalSpan)
    if (sizeof<Lane>() === 2) {
      const high = Lanes.inBand<Lane>(a, b, c, d, x * 2 + 16)
      isBorn = i8x16.narrow_i16x8_s(isBorn, Lanes.inInterval<Lane>(high, firstBirth, birthSpan))
      survives = i8x16.narrow_i16x8_s(survives, Lanes.inInterval<Lane>(high, firstSurvival, survivalSpan))
    }
    const cells = v128.load(row + x)
    v128.store(to + x, Decay.next(cells, v128.bitselect(survives, isBorn, i8x16.eq(cells, one)), one, states))
  }
}

function stepLines<Lane>(to: u32, width: i32, height: i32): bool {
  const margins = 2 * Grid.range
  const scale = <i32>sizeof<Lane>()
  const sumWork = WORK_PER_ROW + ((((width + margins) >> 4) + 1) * (1 + slope) * WORK_PER_SUM * scale) / 8
  const bandWork = <i32>((bandsEnd - bands) / BAND_BYTES) * WORK_PER_BAND
  const intervalWork = <i32>((intervalsEnd - births) / INTERVAL_BYTES + 1) * WORK_PER_INTERVAL
  const rowWork = WORK_PER_ROW + (((width >> 4) + 1) * (bandWork + intervalWork) * scale) / 8
  const hasTwoIntervals = survivals - births === INTERVAL_BYTES && intervalsEnd - survivals === INTERVAL_BYTES
  const isPlain = scale <= 2 && bandsEnd - bands === BAND_BYTES && hasTwoIntervals
  for (; line < height + margins; line++) {
    if (Fuel.left <= 0) return false
    sumRow<Lane>(line, width + margins, slope)
    if (slope !== 0) sumRow<Lane>(line, width + margins, -slope)
    Fuel.left -= sumWork
    const y = line - margins
    if (y < 0) continue
    if (isPlain) decidePlainRow<Lane>(y, width, to + y * Tiles.side)
    else {
      countRow<Lane>(y, width)
      decideRow<Lane>(y, width, to + y * Tiles.side)
    }
    Fuel.left -= rowWork
  }
  line = 0
  return true
}

/** As `stepGenerations`, but false if the fuel ran out first. The same call then goes on where this one stopped. */
export function stepLargerThanLife(to: u32, width: i32, height: i32): bool {
  if (laneBytes === 1) return stepLines<u8>(to, width, height)
  return laneBytes === 2 ? stepLines<u16>(to, width, height) : stepLines<u32>(to, width, height)
}

/** Makes room for a rule, whose bands and intervals are then added. False if there is none. */
export function byteTilesOpenSums(isDiagonal: bool, bandCount: u32, birthCount: u32, survivalCount: u32): bool {
  const mostCount = (2 * Grid.range + 1) * (2 * Grid.range + 1)
  laneBytes = mostCount < 1 << 8 ? 1 : mostCount < 1 << 16 ? 2 : 4
  slope = i32(isDiagonal)
  line = 0
  const haloSide = Tiles.side + 2 * Grid.range
  tableStride = ((haloSide + SLACK) & ~15) * laneBytes
  const tableBytes = (haloSide + 2) * tableStride
  const listBytes = bandCount * BAND_BYTES + (birthCount + survivalCount) * INTERVAL_BYTES
  bands = allocate(listBytes + Tiles.side * laneBytes + (1 + slope) * tableBytes)
  bandsEnd = bands
  births = bands + bandCount * BAND_BYTES
  survivals = births + birthCount * INTERVAL_BYTES
  intervalsEnd = births
  counts = bands + listBytes
  table = counts + Tiles.side * laneBytes + 2 * tableStride
  mirroredTable = table + slope * tableBytes
  return bands !== NONE
}

/** The address of the sum at a place, in the table whose lines move by `lineSlope` in each row. */
function sumAt(lineSlope: i32, x: i32, y: i32): u32 {
  return (lineSlope < 0 ? mirroredTable : table) + y * tableStride + x * laneBytes
}

/** Adds the neighbourhood's rows from `top` to `bottom`, counted from its first. Their half-width changes by `growth` a row. */
export function byteTilesAddBand(top: i32, bottom: i32, halfWidth: i32, growth: i32): void {
  const above = halfWidth - growth
  const last = halfWidth + growth * (bottom - top)
  store<u32>(bandsEnd, sumAt(growth, Grid.range + last + 1, bottom))
  store<u32>(bandsEnd, sumAt(-growth, Grid.range - above, top - 1), 4)
  store<u32>(bandsEnd, sumAt(growth, Grid.range + above + 1, top - 1), 8)
  store<u32>(bandsEnd, sumAt(-growth, Grid.range - last, bottom), 12)
  bandsEnd += BAND_BYTES
}

function inEveryLane(count: i32): v128 {
  return laneBytes === 1 ? i8x16.splat(<i8>count) : laneBytes === 2 ? i16x8.splat(<i16>count) : i32x4.splat(count)
}

/** The intervals of birth come first. Both counts fit in a lane. */
export function byteTilesAddInterval(first: i32, last: i32): void {
  v128.store(intervalsEnd, inEveryLane(first))
  v128.store(intervalsEnd, inEveryLane(last - first), 16)
  intervalsEnd += INTERVAL_BYTES
}
