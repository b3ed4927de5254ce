/**
 * Cutting a tree's columns, or its rows, into leaves of another side. Both at once would have 256 offsets instead of 16.
 *
 * A new node is cut from up to three old ones in a line, at an offset into the first. Lengths are counted in units that
 * double with each level, and are cells at the leaves. So they are the same small numbers at every level, and a regular
 * tree has few distinct cuts.
 *
 * The store remembers them. A cut's key is a branch of its three nodes and a marker for its axis and offset, and the
 * result is that branch's leap. So a store in which anything was cut must never be stepped, or collected.
 */

import { Fuel } from '../machine'
import { EMPTY, findRoom, join, LEAF_LEVEL, LEAF_SIDE, LEAP, leafOf, Nodes, UNKNOWN } from './nodes'

/** An axis is the distance, in bytes, between two children of a branch that lie along it. */
const ACROSS: u32 = 4
const DOWN: u32 = 8

/** For each offset, a leaf for the keys of leaves and a branch for those of branches. */
const MARKERS: usize = memory.data(LEAF_SIDE * 8, 8)
/** The rows of three leaves, one below the other. */
const COLUMN: usize = memory.data(3 * LEAF_SIDE * 2, 16)

/** The most nodes that one cut makes between two checks for room: its key and its result. */
const NODES_PER_LEVEL: i32 = 2
const WORK_PER_CUT: i32 = 250

let axis: u32 = ACROSS
let from: i32 = 0
let to: i32 = 0
let spareNodes: i32 = 0

/** Eight rows of three leaves side by side. A leaf that the cut does not reach is empty, whatever it is shifted by. */
function rowsAcross(a: u32, b: u32, c: u32, offset: i32): v128 {
  const rest = v128.or(i16x8.shl(v128.load(b), from - offset), i16x8.shl(v128.load(c), 2 * from - offset))
  return v128.and(v128.or(i16x8.shr_u(v128.load(a), offset), rest), i16x8.shr_u(i16x8.splat(-1), LEAF_SIDE - to))
}

function putInColumn(leaf: u32, row: i32): void {
  v128.store(COLUMN + row * 2, v128.load(leaf))
  v128.store(COLUMN + row * 2, v128.load(leaf, 16), 16)
}

function cutLeaf(a: u32, b: u32, c: u32, offset: i32): u32 {
  if (axis === ACROSS) return leafOf(rowsAcross(a, b, c, offset), rowsAcross(a + 16, b + 16, c + 16, offset))
  putInColumn(a, 0)
  putInColumn(b, from)
  putInColumn(c, 2 * from)
  const isInLeaf = i16x8.lt_s(i16x8(8, 9, 10, 11, 12, 13, 14, 15), i16x8.splat(<i16>to))
  return leafOf(v128.load(COLUMN + offset * 2), v128.and(v128.load(COLUMN + offset * 2, 16), isInLeaf))
}

/** The branch with two children along the axis and two beside them, unless one is UNKNOWN. */
function joinAlong(first: u32, second: u32, besideFirst: u32, besideSecond: u32): u32 {
  if (((first | second | besideFirst | besideSecond) & UNKNOWN) !== 0) return UNKNOWN
  if (axis === ACROSS) return join(i32x4(first, second, besideFirst, besideSecond))
  return join(i32x4(first, besideFirst, second, besideSecond))
}

class Line {
  /** One of six children in a line, of which the first, the third and the fifth are stored at `a`, `b` and `c`. */
  @inline
  static child(a: u32, b: u32, c: u32, index: i32): u32 {
    return load<u32>(select(a, select(b, c, index < 4), index < 2) + (index & 1) * axis)
  }

  /** As `cut`, from those six. */
  @inline
  static cut(a: u32, b: u32, c: u32, offset: i32, level: i32): u32 {
    const i = i32(offset >= from) + i32(offset >= 2 * from) + i32(offset >= 3 * from)
    return cut(Line.child(a, b, c, i), Line.child(a, b, c, i + 1), Line.child(a, b, c, i + 2), offset - i * from, level)
  }
}

function cutBranch(a: u32, b: u32, c: u32, offset: i32, level: i32): u32 {
  const beside = ACROSS + DOWN - axis
  return joinAlong(
    Line.cut(a, b, c, 2 * offset, level - 1),
    Line.cut(a, b, c, 2 * offset + to, level - 1),
    Line.cut(a + beside, b + beside, c + beside, 2 * offset, level - 1),
    Line.cut(a + beside, b + beside, c + beside, 2 * offset + to, level - 1),
  )
}

function cut(a: u32, second: u32, third: u32, offset: i32, level: i32): u32 {
  // Nodes that the cut does not reach are left out, so that more cuts are alike.
  const b = select(second, EMPTY, offset + to > from)
  const c = select(third, EMPTY, offset + to > 2 * from)
  if ((a | b | c) === EMPTY) return EMPTY
  if (Fuel.left <= 0 || Nodes.room <= 0) return UNKNOWN
  const isLeaf = level === LEAF_LEVEL
  const key = Nodes.join(i32x4(a, b, c, load<u32>(MARKERS + offset * 8 + u32(!isLeaf) * 4)), isLeaf)
  if (load<u32>(key, LEAP) === UNKNOWN) {
    const node = isLeaf ? cutLeaf(a, b, c, offset) : cutBranch(a, b, c, offset, level)
    store<u32>(key, node, LEAP)
    Fuel.left -= WORK_PER_CUT
  }
  return load<u32>(key, LEAP)
}

/** Prepares to cut the columns or the rows of a tree of the given level. Sides are 10 to 16. False if there is no room. */
export function hashBeginRecut(cutsRows: bool, oldSide: i32, newSide: i32, level: i32): bool {
  axis = cutsRows ? DOWN : ACROSS
  from = oldSide
  to = newSide
  spareNodes = (level + LEAF_SIDE) * NODES_PER_LEVEL
  if (!hashFindRoomToRecut()) return false
  for (let offset = 0; offset < LEAF_SIDE; offset++) {
    const leaf = leafOf(i32x4(axis, offset, 0, 0), i32x4.splat(0))
    store<u32>(MARKERS + offset * 8, leaf)
    store<u32>(MARKERS + offset * 8, join(i32x4(leaf, EMPTY, EMPTY, EMPTY)), 4)
  }
  return true
}

export function hashFindRoomToRecut(): bool {
  findRoom(spareNodes)
  return Nodes.room > 0
}

/**
 * The tree cut anew, a level higher so that it fits in smaller leaves too. UNKNOWN if fuel or room ran out first, in which
 * case trying again goes on where it stopped.
 */
export function hashRecut(root: u32, level: i32): u32 {
  const second = to < from ? cut(root, EMPTY, EMPTY, to, level) : EMPTY
  return joinAlong(cut(root, EMPTY, EMPTY, 0, level), second, EMPTY, EMPTY)
}
