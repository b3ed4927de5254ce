/**
 * The base case under a decision tree, a cell at a time.
 *
 * The tree lies at a multiple of 1,024, with each entry turned into the address of the entry
 * that it names. So a neighbour costs one addition and one load, and the last address has the next state in bits 2 to 9.
 *
 * A tree with few states is flattened (flat-tree.ts) once following it has cost about as much as that does, so that a short
 * run pays nothing for it.
 */

import { Fuel, reserve, WORKSPACE } from '../machine'
import { advanceByFlatTree, flatTreeBytes, flatten } from './flat-tree'

const TREE_ALIGNMENT: u32 = 1024

const WORK_PER_ENTRY: u32 = 1
/** A larger tree does not stay in the processor's cache. */
const CACHED_TREE_BYTES: u32 = 1 << 18

/** A base case by the tree costs as much as flattening this many neighbourhoods. */
const FLAT_BYTES_PER_CASE: u32 = 64

let treeRoot: u32 = 0
let hasCorners: bool = false
let workPerRow: i32 = 0

/** The room that is kept for the flat tree, just after the tree's entries. 0 if there will be none. */
let flatBytes: u32 = 0
let flatStart: u32 = 0
/** Base cases are counted only until the tree is flat. */
let cases: u32 = 0
let isFlat: bool = false

/** Where a tree of `count` entries goes in the memory up to `end`. 0 if it would take half, or that cannot be had. */
export function stateHashPlaceTree(count: u32, neighbours: i32, end: u32): u32 {
  const room = end - WORKSPACE
  flatBytes = flatTreeBytes(neighbours) < room / 8 ? flatTreeBytes(neighbours) : 0
  return count < room / 8 && reserve(end) ? (end - flatBytes - count * 4) & ~(TREE_ALIGNMENT - 1) : 0
}

/** Takes the `count` entries at `start`, which are as `DecisionTree` has them. */
export function stateHashSetTree(start: u32, count: u32, root: u32, neighbours: i32): void {
  flatStart = start + count * 4
  cases = 0
  isFlat = false
  for (let entry = start; entry < start + count * 4; entry += 4) store<u32>(entry, start + load<u32>(entry) * 4)
  Fuel.left -= count * WORK_PER_ENTRY
  treeRoot = start + root * 4
  hasCorners = neighbours === 8
  workPerRow = (neighbours + 1) * (count * 4 > CACHED_TREE_BYTES ? 12 : 4)
}

/** A row is up to 8 cells, with the leftmost in the lowest byte. */
class Rows {
  @inline
  static follow(node: u32, row: u64, column: u64): u32 {
    return load<u32>(node + ((<u32>(row >> (column * 8)) & 255) << 2))
  }

  /** The next state of the cell in column `west` + 1, placed in column `west`. */
  @inline
  static next(above: u64, row: u64, below: u64, west: u64, corners: bool): u64 {
    let node = treeRoot
    if (corners) {
      node = Rows.follow(Rows.follow(node, above, west), above, west + 2)
      node = Rows.follow(Rows.follow(node, below, west), below, west + 2)
    }
    node = Rows.follow(Rows.follow(node, above, west + 1), row, west)
    node = Rows.follow(Rows.follow(node, row, west + 2), below, west + 1)
    return (<u64>((Rows.follow(node, row, west + 1) >> 2) & 255)) << (west * 8)
  }

  @inline
  static nextRow(above: u64, row: u64, below: u64, isWide: bool, corners: bool): u64 {
    const four =
      Rows.next(above, row, below, 0, corners) |
      Rows.next(above, row, below, 1, corners) |
      Rows.next(above, row, below, 2, corners) |
      Rows.next(above, row, below, 3, corners)
    return isWide ? four | Rows.next(above, row, below, 4, corners) | Rows.next(above, row, below, 5, corners) : four
  }

  @inline
  static read(west: u32, east: u32, row: u32): u64 {
    return <u64>load<u32>(west + row * 4) | ((<u64>load<u32>(east + row * 4)) << 32)
  }
}

/** The next states of all but the ends of a row of 8 cells, or of 6 unless it `isWide`. */
function nextRow(above: u64, row: u64, below: u64, isWide: bool): u64 {
  if ((above | row | below) === 0) return 0
  Fuel.left -= workPerRow
  return hasCorners ? Rows.nextRow(above, row, below, isWide, true) : Rows.nextRow(above, row, below, isWide, false)
}

function followTree(branch: u32, generations: i32): v128 {
  const nw = load<u32>(branch)
  const ne = load<u32>(branch, 4)
  const sw = load<u32>(branch, 8)
  const se = load<u32>(branch, 12)
  // These six rows become the 6 x 6 cells that the last generation is worked out from.
  let a = Rows.read(nw, ne, 1)
  let b = Rows.read(nw, ne, 2)
  let c = Rows.read(nw, ne, 3)
  let d = Rows.read(sw, se, 0)
  let e = Rows.read(sw, se, 1)
  let f = Rows.read(sw, se, 2)
  if (generations === 2) {
    const nextA = nextRow(Rows.read(nw, ne, 0), a, b, true)
    const nextB = nextRow(a, b, c, true)
    const nextC = nextRow(b, c, d, true)
    const nextD = nextRow(c, d, e, true)
    const nextE = nextRow(d, e, f, true)
    f = nextRow(e, f, Rows.read(sw, se, 3), true)
    a = nextA
    b = nextB
    c = nextC
    d = nextD
    e = nextE
  } else {
    a >>= 8
    b >>= 8
    c >>= 8
    d >>= 8
    e >>= 8
    f >>= 8
  }
  return i32x4(
    <u32>nextRow(a, b, c, false),
    <u32>nextRow(b, c, d, false),
    <u32>nextRow(c, d, e, false),
    <u32>nextRow(d, e, f, false),
  )
}

/** The cells in the middle of a branch of four leaves, 1 or 2 generations on. */
export function advanceByTree(branch: u32, generations: i32): v128 {
  if (!isFlat && flatBytes !== 0 && ++cases * FLAT_BYTES_PER_CASE > flatBytes) {
    flatten(treeRoot, hasCorners ? 8 : 4, flatStart)
    isFlat = true
  }
  return isFlat ? advanceByFlatTree(branch, generations) : followTree(branch, generations)
}
