/** Copying trees between a `Pattern` and the kernel's memory. */

import { type Box, type Budget, MAX_PATTERN_BYTES, Pattern } from '../../life/index.ts'
import { bitLength, max } from '../../life/integers.ts'
import { ABSENT, NodeMap } from '../../life/tree/node-map.ts'
import {
  BRANCH_WORDS,
  EMPTY,
  LEAF_LEVEL,
  NE,
  type Node,
  NW,
  patternTooLarge,
  SE,
  SW,
  TreeBuilder,
  TreeWriter,
} from '../../life/tree/nodes.ts'
import { type Machine, outOfMemory } from '../machine.ts'
import type { HashLifeKernels } from './kernels.ts'
import { childrenIn, type Square, type Tree } from './tree.ts'

export const LOADING = 'loading the pattern'

const WORK_PER_LOADED_NODE = 70
const WORK_PER_READ_NODE = 90
const WORK_PER_COPY = 2000

/** As many as a pattern has room for. Squares that differ only in their states are one node of a layer, but many here. */
const MAX_COPIED_NODES = MAX_PATTERN_BYTES / (BRANCH_WORDS * Uint32Array.BYTES_PER_ELEMENT)

/** How many nodes are loaded between two looks at the fuel, which their hash probes use up. */
const NODES_PER_CHECK = 64

/** A function that passes on the address of each node that is loaded, unless the memory or the budget has run out. */
export function loadChecker(kernels: HashLifeKernels, budget: Budget): (address: number) => number {
  const unknown = kernels.HASH_UNKNOWN.value
  let count = 0
  return (address) => {
    if (address === unknown) throw outOfMemory()
    if (++count % NODES_PER_CHECK === 0 && kernels.fuelLeft() < 0) {
      const overdrawn = -kernels.fuelLeft()
      kernels.setFuel(0)
      budget.spend(overdrawn, LOADING)
    }
    return address
  }
}

/** Returns the root's address. A root that is a leaf becomes the north-west child of a branch. */
export function copyIn(
  { words, root, level: rootLevel }: Pattern,
  machine: Machine<HashLifeKernels>,
  kernels: HashLifeKernels,
  budget: Budget,
): number {
  budget.spend((words.length >> 2) * WORK_PER_LOADED_NODE, LOADING)
  const addresses = new Int32Array(words.length >> 2)
  const checked = loadChecker(kernels, budget)
  const copy = (node: Node, level: number): number => {
    if (node === EMPTY || addresses[node >> 2] !== 0) return addresses[node >> 2]
    if (level === LEAF_LEVEL) machine.post(words, node)
    addresses[node >> 2] = checked(
      level === LEAF_LEVEL
        ? kernels.hashAddLeaf()
        : kernels.hashAddBranch(
            copy(words[node + NW], level - 1),
            copy(words[node + NE], level - 1),
            copy(words[node + SW], level - 1),
            copy(words[node + SE], level - 1),
          ),
    )
    return addresses[node >> 2]
  }
  const address = copy(root, rootLevel)
  return rootLevel === LEAF_LEVEL ? checked(kernels.hashAddBranch(address, EMPTY, EMPTY, EMPTY)) : address
}

/** A function that copies one layer of a node and of all below it to `writer`, each once. */
function copierTo(
  writer: TreeWriter,
  { words, leafOf }: Tree,
  layer: number,
  copies: NodeMap,
  budget: Budget,
): (address: number, level: number) => Node {
  budget.record(WORK_PER_COPY)
  copies.clear()
  const copy = (address: number, level: number): Node => {
    if (address === EMPTY) return EMPTY
    const known = copies.get(address)
    if (known !== ABSENT) return known
    if (copies.size > MAX_COPIED_NODES) throw patternTooLarge()
    budget.record(WORK_PER_READ_NODE)
    if (level === LEAF_LEVEL) return copies.add(address, writer.leaf(words, leafOf(address, layer)))
    const word = address >> 2
    const nw = copy(words[word + NW], level - 1)
    const ne = copy(words[word + NE], level - 1)
    const sw = copy(words[word + SW], level - 1)
    const se = copy(words[word + SE], level - 1)
    return copies.add(address, writer.branch(nw, ne, sw, se))
  }
  return copy
}

/** The pattern whose layers `copy` adds to `writer`. */
function patternOf({ root, layers }: Tree, writer: TreeWriter, budget: Budget, copy: (layer: number) => Node): Pattern {
  const roots = Array.from({ length: layers }, (_, layer) => copy(layer))
  return new Pattern(writer.finish(), roots, root.level, root.x, root.y).prepayMeasuring(budget)
}

export function copyOut(tree: Tree, budget: Budget): Pattern {
  const { address, level } = tree.root
  // Squares that differ may be equal or empty in one layer, which a builder sees to.
  const writer = tree.layers === 1 ? new TreeWriter() : new TreeBuilder(budget.overdraft())
  const copies = new NodeMap(budget)
  return patternOf(tree, writer, budget, (layer) => copierTo(writer, tree, layer, copies, budget)(address, level))
}

/** The cells in a window and some around it: those of the nodes that overlap it and have a quarter of its side. */
export function copyAround(window: Box, tree: Tree, budget: Budget): Pattern {
  const wholeLevel = Math.max(LEAF_LEVEL, bitLength(max(window.width, window.height)) - 2)
  // Leaving children out can make two branches equal, which a builder merges.
  const builder = new TreeBuilder(budget.overdraft())
  const copies = new NodeMap(budget)
  return patternOf(tree, builder, budget, (layer) => {
    const copyWhole = copierTo(builder, tree, layer, copies, budget)
    const copy = (square: Square | undefined): Node => {
      if (!square) return EMPTY
      if (square.level <= wholeLevel) return copyWhole(square.address, square.level)
      const [nw, ne, sw, se] = childrenIn(window, square, tree.words, budget).map(copy)
      return builder.branch(nw, ne, sw, se)
    }
    return copy(tree.root)
  })
}
