/** Where HashLife's recursion ends when a cell is a byte: four leaves, 8 x 8 cells, become the middle 4 x 4. */

import { Decay } from '../byte-tiles/decay'
import { prepareLookup } from '../rule'
import { advanceByTree } from './decision-tree'
import { advanceByDecay } from './generations'
import { byteLeafOf } from './leaves'

let isTree: bool = false

/** The rule is either the tree given to `stateHashSetTree`, or Generations over the table given to `setRule`. */
export function stateHashSetFamily(hasTree: bool, states: i32): void {
  isTree = hasTree
  Decay.states = states
  if (!isTree) prepareLookup()
}

/** The leaf in the middle of a branch of four leaves, 1 or 2 generations on. */
export function advanceByteLeaves(branch: u32, generations: i32): u32 {
  return byteLeafOf(isTree ? advanceByTree(branch, generations) : advanceByDecay(branch, generations))
}
