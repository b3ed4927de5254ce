import type { Budget } from '../budget.ts'
import { binaryDigits, bitLength, powerOfTwo } from '../integers.ts'
import { MAX_LAYERS, Pattern } from '../pattern.ts'
import { EMPTY, LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS, leafRow, NE, type Node, NW, SE, SW, TreeBuilder } from './nodes.ts'

const WORK_PER_NODE = 200
/** More for each node where the memo is at its largest, since neither it nor the tree is then in the cache. */
const WORK_PER_UNCACHED_NODE = 120
const WORK_PER_LEVEL = 30
const WORK_PER_MEMO_ENTRY = 4
const TASK = 'moving the pattern'

/** Entries of the memo at most; see `reframe`. */
const MEMO_BITS = 18
const ENTRY_WORDS = 5

/**
 * The same cells in a tree whose root is the square of the given level with its top-left cell at
 * (x, y). That square must hold every live cell. For formats and zooms that fix where nodes lie.
 *
 * Each new node overlaps a 2 x 2 group of old ones, at an offset that is the same throughout a level.
 * So the group decides the node, and repeated groups are worked out once.
 */
export function reframe(pattern: Pattern, x: bigint, y: bigint, level: number, budget: Budget): Pattern {
  const { words, layers } = pattern
  if (pattern.isEmpty) return new Pattern(words, EMPTY, level, x, y)
  if (pattern.level === level && pattern.x === x && pattern.y === y) return pattern
  const [offsetX, offsetY] = [x - pattern.x, y - pattern.y]
  const topLevel = Math.max(level, pattern.level)
  const [digitsX, digitsY] = [binaryDigits(offsetX, topLevel), binaryDigits(offsetY, topLevel)]
  const [leafX, leafY] = [Number(offsetX & 15n), Number(offsetY & 15n)]

  // Above each old root stand imaginary ancestors, each with it in the north-west. They are named by negative numbers.
  const ancestor = (layer: number, k: number): Node => (k === pattern.level ? layers[layer] : -(k * MAX_LAYERS + layer))
  const childOf = (node: Node, i: number): Node =>
    node >= 0 ? words[node + i] : i === 0 ? ancestor(-node % MAX_LAYERS, Math.floor(-node / MAX_LAYERS) - 1) : EMPTY

  /** Of the 4 x 4 children of a group, the one at a column and row. */
  const pick = (nw: Node, ne: Node, sw: Node, se: Node, column: number, row: number): Node =>
    childOf(row < 2 ? (column < 2 ? nw : ne) : column < 2 ? sw : se, (row & 1) * 2 + (column & 1))

  const tree = new TreeBuilder(budget, pattern.retainedBytes)
  const leaf = new Uint32Array(LEAF_WORDS)
  const cutLeaf = (nw: Node, ne: Node, sw: Node, se: Node): Node => {
    leaf.fill(0)
    for (let row = 0; row < LEAF_SIDE; row++) {
      const from = row + leafY
      const west = leafRow(words, from < LEAF_SIDE ? nw : sw, from & 15)
      const east = leafRow(words, from < LEAF_SIDE ? ne : se, from & 15)
      leaf[row >> 1] |= (((west | (east << LEAF_SIDE)) >>> leafX) & 0xffff) << ((row & 1) << 4)
    }
    return tree.leaf(leaf, 0)
  }

  // A later group overwrites an earlier one in its slot. That bounds the memory and only costs time.
  const memoBits = Math.min(MEMO_BITS, bitLength(BigInt(words.length + topLevel * 4)) + 2)
  budget.spend(topLevel * WORK_PER_LEVEL + (WORK_PER_MEMO_ENTRY << memoBits), TASK)
  const memo = new Int32Array(ENTRY_WORDS << memoBits)
  const nodeWork = WORK_PER_NODE + (memoBits === MEMO_BITS ? WORK_PER_UNCACHED_NODE : 0)

  const cut = (nw: Node, ne: Node, sw: Node, se: Node, k: number): Node => {
    if ((nw | ne | sw | se) === EMPTY) return EMPTY
    const hash =
      Math.imul(nw, 0x9e3779b1) + Math.imul(ne, 0x85ebca6b) + Math.imul(sw, 0xc2b2ae35) + Math.imul(se, 0x27d4eb2f)
    const entry = (hash >>> (32 - memoBits)) * ENTRY_WORDS
    if (memo[entry] === nw && memo[entry + 1] === ne && memo[entry + 2] === sw && memo[entry + 3] === se) {
      return memo[entry + 4]
    }
    budget.spend(nodeWork, TASK)
    let node: Node
    if (k === LEAF_LEVEL) node = cutLeaf(nw, ne, sw, se)
    else if (k > level) node = cutQuarter(nw, ne, sw, se, k - 1, NW)
    else {
      node = tree.branch(
        cutQuarter(nw, ne, sw, se, k - 1, NW),
        cutQuarter(nw, ne, sw, se, k - 1, NE),
        cutQuarter(nw, ne, sw, se, k - 1, SW),
        cutQuarter(nw, ne, sw, se, k - 1, SE),
      )
    }
    memo[entry] = nw
    memo[entry + 1] = ne
    memo[entry + 2] = sw
    memo[entry + 3] = se
    memo[entry + 4] = node
    return node
  }

  /** One child, of level k, of the new node that a group decides. */
  const cutQuarter = (nw: Node, ne: Node, sw: Node, se: Node, k: number, quarter: number): Node => {
    const column = digitsX[k] + (quarter & 1)
    const row = digitsY[k] + (quarter >> 1)
    // Where the offset within the level is zero, the old nodes past it do not show. Leaving them out finds more repeats.
    const showsEast = k > alignedX
    const showsSouth = k > alignedY
    return cut(
      pick(nw, ne, sw, se, column, row),
      showsEast ? pick(nw, ne, sw, se, column + 1, row) : EMPTY,
      showsSouth ? pick(nw, ne, sw, se, column, row + 1) : EMPTY,
      showsEast && showsSouth ? pick(nw, ne, sw, se, column + 1, row + 1) : EMPTY,
      k,
    )
  }

  const alignedLevel = (all: Uint8Array): number => (all.includes(1) ? all.indexOf(1) : topLevel)
  const [alignedX, alignedY] = [alignedLevel(digitsX), alignedLevel(digitsY)]
  const side = powerOfTwo(topLevel)
  const top = (layer: number, east: bigint, south: bigint): Node => {
    const [left, upper] = [offsetX + east * side, offsetY + south * side]
    return left >= 0n && left < side && upper >= 0n && upper < side ? ancestor(layer, topLevel) : EMPTY
  }
  const roots = layers.map((_, i) => cut(top(i, 0n, 0n), top(i, 1n, 0n), top(i, 0n, 1n), top(i, 1n, 1n), topLevel))
  return new Pattern(tree.finish(), roots, level, x, y, pattern.retainedBytes).prepayMeasuring(budget)
}
