/**
 * HashLife: the future of a square is worked out once, and reused wherever and whenever it recurs.
 *
 * A branch of level k (side 2^k) decides its own middle, of side 2^(k-1), for up to 2^(k-2)
 * generations, since nothing travels faster than a cell a generation. Going that whole way is a
 * leap. It takes two halves, each made of leaps one level down:
 *
 *     nine overlapping squares -> their nine middles -> four squares -> their four middles
 *
 * A step of any count n is the same recursion, in which a branch of level k advances n mod 2^(k-2).
 * The first half leaps if n has the binary digit for it, and otherwise stands still; the second half
 * steps. So one pass serves any n, and nearly all of its work is leaps, whose memos last for good.
 * Step memos hold for one n only, and carry its epoch to say which.
 *
 * A cell is a bit, or for more states a byte. Only the lowest levels differ; see ../state-hashlife/.
 * The same goes for narrow leaves, with which every length and time above shrinks as a leaf's side does.
 *
 * When fuel or room runs out, the recursion returns UNKNOWN all the way up. Its finished parts stay
 * in the memos, so trying again goes on where it stopped.
 */

import { blockWork } from '../block/block-advance'
import { Fuel, INBOX, reserve, WORKSPACE } from '../machine'
import { advanceByteLeaves } from '../state-hashlife/base-case'
import { CACHED_LEVEL, leapByCases, openCases } from '../state-hashlife/case-cache'
import { clearLayers, joinLayers, NODES_PER_SQUARE } from '../state-hashlife/layers'
import { middleByteLeaf } from '../state-hashlife/leaves'
import { advanceLeaves, middleLeaf } from './base-case'
import { Bucket } from './bucket'
import { openCanvas } from './canvas'
import { clearPins, collect, MAX_LEVEL, pin } from './collector'
import { openRecords } from './measure'
import {
  BRANCH_BYTES,
  clearNodes,
  EMPTY,
  findRoom,
  join,
  LEAF_BYTES,
  LEAF_SIDE,
  LEAP,
  leafOf,
  Nodes,
  STEP,
  UNKNOWN,
} from './nodes'
import { advanceWide, suitsWideCase, WIDE_LEVEL } from './wide-case'

/** The level of a branch of four leaves, when a cell is a bit and when it is a byte. */
const BIT_BASE_LEVEL: i32 = 5
const BYTE_BASE_LEVEL: i32 = 3

/** The caller's way in for a step's count: its binary digits, a byte each, the lowest first. */
export const STEP_DIGITS: usize = memory.data(MAX_LEVEL, 16)

/** The most nodes that one branch's work makes between two checks for room. */
const NODES_PER_LEVEL: i32 = 20

/** Of 512 parts of the memory, the canvas takes one, measure.ts and case-cache.ts this many, and nodes the rest. */
const RECORD_PARTS: u32 = 16
const CASE_PARTS: u32 = 10

/** A branch's work is mostly waiting for memory, so it rises with the memory in use. */
const LEAST_WORK_PER_BRANCH: i32 = 220
const BYTES_PER_EXTRA_WORK: u32 = 1 << 18
const WORK_PER_BASE_CASE: i32 = 100

let branchWork: i32 = LEAST_WORK_PER_BRANCH

let baseLevel: i32 = BIT_BASE_LEVEL
/** Under LEAF_SIDE the leaves are narrow, and the recursion ends at WIDE_LEVEL. */
let leafSide: i32 = LEAF_SIDE

let epoch: u32 = 0
/** Branches of this level and below stand still, as the count's digits for them are all zero. */
let stillLevel: i32 = 0
let baseGenerations: i32 = 0

let root: u32 = EMPTY

class Squares {
  @inline
  static leap(node: u32, level: i32): u32 {
    const known = load<u32>(node, LEAP)
    return known !== UNKNOWN ? known : workOutLeap(node, level)
  }

  @inline
  static secondHalf(leaps: bool, node: u32, level: i32): u32 {
    return leaps ? Squares.leap(node, level) : step(node, level)
  }

  /** Only UNKNOWN is odd. */
  @inline
  static anyUnknown(nodes: u32): bool {
    return (nodes & 1) !== 0
  }

  /** From the nine middles, given as the children of four squares, to the end. */
  @inline
  static finish(leaps: bool, nwKey: v128, neKey: v128, swKey: v128, seKey: v128, level: i32, areLeaves: bool): u32 {
    const nw = Nodes.join(nwKey, areLeaves)
    const ne = Nodes.join(neKey, areLeaves)
    const sw = Nodes.join(swKey, areLeaves)
    const se = Nodes.join(seKey, areLeaves)
    const a = Squares.secondHalf(leaps, nw, level)
    const b = Squares.secondHalf(leaps, ne, level)
    const c = Squares.secondHalf(leaps, sw, level)
    const d = Squares.secondHalf(leaps, se, level)
    if (!Squares.anyUnknown(a | b | c | d)) return Nodes.join(i32x4(a, b, c, d), areLeaves)
    pinFour(nw, ne, sw, se)
    return UNKNOWN
  }

  @inline
  static mustStop(): bool {
    return Fuel.left <= 0 || Nodes.room <= 0
  }
}

function pinFour(a: u32, b: u32, c: u32, d: u32): void {
  pin(a)
  pin(b)
  pin(c)
  pin(d)
}

/** A branch's future when its first half is a leap. `level` is its children's. */
function leapThen(leaps: bool, node: u32, level: i32): u32 {
  return level === baseLevel ? leapOver<OfLeaves>(leaps, node, level) : leapOver<OfBranches>(leaps, node, level)
}

/** What a square's children are. A function is compiled once for each, which spares its ten joins the question. */
class OfLeaves {}
class OfBranches {}

function leapOver<Square>(leaps: bool, node: u32, level: i32): u32 {
  const nw = load<u32>(node)
  const ne = load<u32>(node, 4)
  const sw = load<u32>(node, 8)
  const se = load<u32>(node, 12)
  const nwKey = v128.load(nw)
  const neKey = v128.load(ne)
  const swKey = v128.load(sw)
  const seKey = v128.load(se)
  const northKey = Nodes.across(nwKey, neKey)
  const southKey = Nodes.across(swKey, seKey)
  const areLeaves = idof<Square>() === idof<OfLeaves>()
  const north = Nodes.join(northKey, areLeaves)
  const west = Nodes.join(Nodes.down(nwKey, swKey), areLeaves)
  const centre = Nodes.join(Nodes.down(northKey, southKey), areLeaves)
  const east = Nodes.join(Nodes.down(neKey, seKey), areLeaves)
  const south = Nodes.join(southKey, areLeaves)

  // a b c
  // d e f
  // g h i
  const a = Squares.leap(nw, level)
  const b = Squares.leap(north, level)
  const c = Squares.leap(ne, level)
  const d = Squares.leap(west, level)
  const e = Squares.leap(centre, level)
  const f = Squares.leap(east, level)
  const g = Squares.leap(sw, level)
  const h = Squares.leap(south, level)
  const i = Squares.leap(se, level)
  const future = Squares.anyUnknown(a | b | c | d | e | f | g | h | i)
    ? UNKNOWN
    : Squares.finish(
        leaps,
        i32x4(a, b, d, e),
        i32x4(b, c, e, f),
        i32x4(d, e, g, h),
        i32x4(e, f, h, i),
        level,
        areLeaves,
      )
  if (future === UNKNOWN) {
    pinFour(nw, ne, sw, se)
    pinFour(north, west, east, south)
    pin(centre)
  }
  return future
}

/** The leaf in the middle of a branch of four leaves, a leap on or less. */
function advanceBase(node: u32, generations: i32): u32 {
  Fuel.left -= WORK_PER_BASE_CASE
  if (Nodes.hasStates) return advanceByteLeaves(node, generations)
  Fuel.left -= generations * blockWork()
  return advanceLeaves(node, generations)
}

function workOutLeap(node: u32, level: i32): u32 {
  if (Squares.mustStop()) return UNKNOWN
  let future: u32
  if (level === baseLevel) {
    future = advanceBase(node, 1 << (baseLevel - 2))
  } else if (level === CACHED_LEVEL) {
    future = leapByCases(node)
  } else if (level === WIDE_LEVEL && !Nodes.hasStates && (leafSide < LEAF_SIDE || suitsWideCase(node))) {
    future = advanceWide(node, leafSide, leafSide)
  } else {
    future = leapThen(true, node, level - 1)
    if (future !== UNKNOWN) Fuel.left -= branchWork
  }
  store<u32>(node, future, LEAP)
  return future
}

/** The middle of a square of the given level, now. */
function middle(children: v128, level: i32): u32 {
  if (level === baseLevel) return Nodes.hasStates ? middleByteLeaf(children) : middleLeaf(children)
  return join(
    i32x4(
      load<u32>(i32x4.extract_lane(children, 0), 12),
      load<u32>(i32x4.extract_lane(children, 1), 8),
      load<u32>(i32x4.extract_lane(children, 2), 4),
      load<u32>(i32x4.extract_lane(children, 3)),
    ),
  )
}

/** A branch's future when its first half stands still. `level` is its children's. */
function standThenStep(node: u32, level: i32): u32 {
  const nw = v128.load(load<u32>(node))
  const ne = v128.load(load<u32>(node, 4))
  const sw = v128.load(load<u32>(node, 8))
  const se = v128.load(load<u32>(node, 12))
  const north = Nodes.across(nw, ne)
  const south = Nodes.across(sw, se)
  const a = middle(nw, level)
  const b = middle(north, level)
  const c = middle(ne, level)
  const d = middle(Nodes.down(nw, sw), level)
  const e = middle(Nodes.down(north, south), level)
  const f = middle(Nodes.down(ne, se), level)
  const g = middle(sw, level)
  const h = middle(south, level)
  const i = middle(se, level)
  const areLeaves = level === baseLevel
  return Squares.finish(
    false,
    i32x4(a, b, d, e),
    i32x4(b, c, e, f),
    i32x4(d, e, g, h),
    i32x4(e, f, h, i),
    level,
    areLeaves,
  )
}

function step(node: u32, level: i32): u32 {
  if (node === EMPTY) return EMPTY
  if (level <= stillLevel) return middle(v128.load(node), level)
  const memo = load<u32>(node, STEP)
  if ((memo & 255) === epoch) return Bucket.unpack(memo)
  if (Squares.mustStop()) return UNKNOWN
  let future: u32
  if (level === baseLevel) future = advanceBase(node, baseGenerations)
  else if (level === WIDE_LEVEL && leafSide < LEAF_SIDE) future = advanceWide(node, leafSide, baseGenerations)
  else if (load<u8>(STEP_DIGITS + level - 3) !== 0) future = leapThen(false, node, level - 1)
  else future = standThenStep(node, level - 1)
  if (future === UNKNOWN) return UNKNOWN
  if (level !== baseLevel) Fuel.left -= branchWork
  store<u32>(node, Bucket.pack(future, epoch), STEP)
  return future
}

/** Starts with no nodes, in the memory up to the address `end`. False if that cannot be had. */
export function hashOpen(end: u32, hasStates: bool): bool {
  Nodes.hasStates = hasStates
  baseLevel = hasStates ? BYTE_BASE_LEVEL : BIT_BASE_LEVEL
  leafSide = LEAF_SIDE
  clearLayers()
  epoch = 0
  root = EMPTY
  clearPins()
  if (!reserve(end)) return false
  const part = ((end - WORKSPACE) / 512) & ~31
  const canvas = (end & ~31) - part
  const records = canvas - part * RECORD_PARTS
  const cases = hasStates ? records - part * CASE_PARTS : records
  openCanvas(canvas, part)
  openRecords(records, part * RECORD_PARTS)
  openCases(cases, records - cases)
  clearNodes(cases)
  return true
}

/**
 * Before the first step under Conway's rule, says that the leaves have 10, 14 or 15 cells on a side. The four lowest digits of
 * a count are then generations, fewer than that, and the others count leaps of that many.
 */
export function hashNarrowLeaves(side: i32): void {
  leafSide = side
}

/** The leaf in INBOX, or UNKNOWN if there is no room. For loading, when nothing can be collected. */
export function hashAddLeaf(): u32 {
  return hasRoomToLoad() ? leafOf(v128.load(INBOX), v128.load(INBOX, 16)) : UNKNOWN
}

/** The same for the layers that `stateHashAddLayer` was given. */
export function hashAddLayers(): u32 {
  return Nodes.room >= NODES_PER_SQUARE || findRoom(0) >= NODES_PER_SQUARE ? joinLayers() : UNKNOWN
}

export function hashAddBranch(nw: u32, ne: u32, sw: u32, se: u32): u32 {
  return hasRoomToLoad() ? join(i32x4(nw, ne, sw, se)) : UNKNOWN
}

function hasRoomToLoad(): bool {
  return Nodes.room > 0 || findRoom(0) > 0
}

export function hashSetRoot(node: u32): void {
  root = node
}

export function hashRoot(): u32 {
  return root
}

/** Makes the count in STEP_DIGITS, which is not zero, the one that `hashStep` advances by. */
export function hashSetStep(): void {
  if (++epoch > 255) {
    for (let node = Nodes.firstBranch; node < Nodes.branchesEnd; node = Nodes.after(node, BRANCH_BYTES))
      store<u32>(node, 0, STEP)
    Fuel.left -= (Nodes.branchesEnd - Nodes.firstBranch) / 8
    epoch = 1
  }
  let lowestDigit = 0
  while (load<u8>(STEP_DIGITS + lowestDigit) === 0) lowestDigit++
  stillLevel = lowestDigit + 2
  baseGenerations = 0
  const lowestLevel = leafSide < LEAF_SIDE ? WIDE_LEVEL : baseLevel
  for (let digit = 0; digit < lowestLevel - 2; digit++) baseGenerations += (<i32>load<u8>(STEP_DIGITS + digit)) << digit
  clearPins()
}

/** Sees to it that there is room to work on a root of the given level. False if the memory is full. */
export function hashMakeRoom(level: i32): bool {
  const spare = level * NODES_PER_LEVEL
  // With only a little room, most of the time would go to unwinding and to collecting.
  const plenty = max(0, <i32>(Nodes.capacity() / LEAF_BYTES) - spare)
  if (findRoom(spare) > plenty / 128) return true
  // With fewer memos a collection is cheaper, but a breeder loses those that it lives on, and all but stops.
  root = collect(root, ((plenty * LEAF_BYTES) / 3) * 2)
  if (findRoom(spare) > plenty / 8) return true
  root = collect(root, 0)
  return findRoom(spare) > plenty / 8
}

/** Puts a border of empty space around the root, which goes up a level. */
export function hashExpand(): void {
  const nw = join(i32x4(EMPTY, EMPTY, EMPTY, load<u32>(root)))
  const ne = join(i32x4(EMPTY, EMPTY, load<u32>(root, 4), EMPTY))
  const sw = join(i32x4(EMPTY, load<u32>(root, 8), EMPTY, EMPTY))
  const se = join(i32x4(load<u32>(root, 12), EMPTY, EMPTY, EMPTY))
  root = join(i32x4(nw, ne, sw, se))
}

/** Undoes `hashExpand` if the root's border is empty. The root is above `baseLevel`. */
export function hashShrink(): bool {
  for (let child: u32 = 0; child < 4; child++) {
    for (let grandchild: u32 = 0; grandchild < 4; grandchild++) {
      if (child + grandchild !== 3 && load<u32>(load<u32>(root + child * 4) + grandchild * 4) !== EMPTY) return false
    }
  }
  root = middle(v128.load(root), baseLevel + 1)
  return true
}

/** Replaces the root with its middle, one step on. False if fuel or room ran out first. */
export function hashStep(level: i32): bool {
  clearPins()
  branchWork = LEAST_WORK_PER_BRANCH + <i32>((Nodes.branchesEnd - Nodes.firstBranch) / BYTES_PER_EXTRA_WORK)
  const future = step(root, level)
  if (future === UNKNOWN) return false
  root = future
  return true
}
