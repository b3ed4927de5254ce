/** One generation of the halo's middle by a decision tree, a cell at a time. life/rule.ts has the tree's layout. */

import { Fuel } from '../machine'
import { Grid } from './grid'
import { allocate, Tiles } from './tile-map'

const WORK_PER_FOUR_NEIGHBOURS: i32 = 2
const WORK_PER_EIGHT_NEIGHBOURS: i32 = 4
/** A large tree is not in the cache: each doubling past this size adds to the work as much again. */
const CACHED_BYTES: u32 = 1 << 17

let entries: u32 = 0
let root: u32 = 0
let hasCorners: bool = false
let cellWork: i32 = 0

class Node {
  /** The entry that the state of the cell at an address picks. */
  @inline
  static next(tree: u32, node: u32, cell: u32): u32 {
    return load<u32>(tree + (node + load<u8>(cell)) * 4)
  }
}

/** Returns where the caller must put the tree's entries, or NONE if there is no room. */
export function byteTilesOpenTree(entryCount: u32, rootNode: u32, neighbours: i32): u32 {
  entries = allocate(entryCount * 4)
  root = rootNode
  hasCorners = neighbours === 8
  const doublings = 32 - clz((entryCount * 4) / CACHED_BYTES)
  cellWork = (hasCorners ? WORK_PER_EIGHT_NEIGHBOURS : WORK_PER_FOUR_NEIGHBOURS) * (1 + doublings)
  return entries
}

/** As `stepGenerations`. */
export function stepDecisionTree(to: u32, width: i32, height: i32): void {
  const tree = entries
  const stride = Grid.haloStride
  for (let y = 0; y < height; y++) {
    const row = to + y * Tiles.side
    for (let target = row, nw = Grid.halo + y * stride; target < row + width; target++, nw++) {
      const west = nw + stride
      const sw = west + stride
      let node = root
      if (hasCorners) {
        node = Node.next(tree, Node.next(tree, node, nw), nw + 2)
        node = Node.next(tree, Node.next(tree, node, sw), sw + 2)
      }
      node = Node.next(tree, Node.next(tree, node, nw + 1), west)
      node = Node.next(tree, Node.next(tree, node, west + 2), sw + 1)
      store<u8>(target, <u8>Node.next(tree, node, west + 1))
    }
  }
  Fuel.left -= width * height * cellWork
}
