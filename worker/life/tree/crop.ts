import { type Box, contains } from '../box.ts'
import type { Budget } from '../budget.ts'
import { binaryDigits, powerOfTwo } from '../integers.ts'
import { Pattern } from '../pattern.ts'
import { ABSENT, NodeMap } from './node-map.ts'
import { EMPTY, LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS, leafRow, type Node, TreeBuilder } from './nodes.ts'

const WORK_PER_NODE = 150
const WORK_PER_LEVEL = 50
const TASK = 'cropping to the window'

/** Which of the box's edges pass through a node, along one axis; or that it lies outside. */
const CUT_LOW = 1
const CUT_HIGH = 2
const OUTSIDE = -1

/** The box's extent along one axis: its first and last cell, counted from the root's corner. */
class Extent {
  /** The binary digits of each, lowest first: digit k says in which half of a node of level k + 1 it lies. */
  readonly #low: Uint8Array
  readonly #high: Uint8Array
  readonly rootCuts: number

  constructor(start: bigint, length: bigint, level: number) {
    const [low, high, side] = [start, start + length - 1n, powerOfTwo(level)]
    this.#low = binaryDigits(low, level)
    this.#high = binaryDigits(high, level)
    const isOutside = length === 0n || high < 0n || low >= side
    this.rootCuts = isOutside ? OUTSIDE : (low >= 0n ? CUT_LOW : 0) | (high < side ? CUT_HIGH : 0)
  }

  /** The cuts through one half (0 or 1) of a node of the given level. */
  halfCuts(cuts: number, level: number, half: number): number {
    const low = cuts & CUT_LOW ? this.#low[level - 1] : -1
    const high = cuts & CUT_HIGH ? this.#high[level - 1] : 2
    if (half < low || half > high) return OUTSIDE
    return (half === low ? CUT_LOW : 0) | (half === high ? CUT_HIGH : 0)
  }

  /** One bit for each of a leaf's 16 lines that lies inside. */
  leafMask(cuts: number): number {
    const line = (digits: Uint8Array): number => digits[0] | (digits[1] << 1) | (digits[2] << 2) | (digits[3] << 3)
    const low = cuts & CUT_LOW ? line(this.#low) : 0
    const high = cuts & CUT_HIGH ? line(this.#high) : LEAF_SIDE - 1
    return ((2 << high) - 1) & ~((1 << low) - 1)
  }
}

/** The cells that lie inside a box, where they were. Costs no more than the distinct nodes inside it. */
export function crop(pattern: Pattern, box: Box, budget: Budget): Pattern {
  const { words, bounds } = pattern
  if (!bounds || contains(box, bounds)) return pattern
  budget.spend(pattern.level * WORK_PER_LEVEL, TASK)
  const columns = new Extent(box.x - pattern.x, box.width, pattern.level)
  const rows = new Extent(box.y - pattern.y, box.height, pattern.level)
  const tree = new TreeBuilder(budget, pattern.retainedBytes)
  const leaf = new Uint32Array(LEAF_WORDS)
  // An edge passes through every node of a level at the same offset, so a node and its cuts decide the result.
  const memo = new NodeMap(budget)

  const cropLeaf = (node: Node, columnMask: number, rowMask: number): Node => {
    leaf.fill(0)
    for (let row = 0; row < LEAF_SIDE; row++) {
      if ((rowMask >> row) & 1) leaf[row >> 1] |= (leafRow(words, node, row) & columnMask) << ((row & 1) << 4)
    }
    return tree.leaf(leaf, 0)
  }

  const cropNode = (node: Node, level: number, cutsX: number, cutsY: number): Node => {
    if (node === EMPTY || cutsX === OUTSIDE || cutsY === OUTSIDE) return EMPTY
    const key = node * 16 + cutsY * 4 + cutsX
    const known = memo.get(key)
    if (known !== ABSENT) return known
    budget.spend(WORK_PER_NODE, TASK)
    if (level === LEAF_LEVEL) return memo.add(key, cropLeaf(node, columns.leafMask(cutsX), rows.leafMask(cutsY)))
    const child = (i: number): Node =>
      cropNode(words[node + i], level - 1, columns.halfCuts(cutsX, level, i & 1), rows.halfCuts(cutsY, level, i >> 1))
    return memo.add(key, tree.branch(child(0), child(1), child(2), child(3)))
  }

  const layers = pattern.layers.map((root) => cropNode(root, pattern.level, columns.rootCuts, rows.rootCuts))
  return new Pattern(tree.finish(), layers, pattern.level, pattern.x, pattern.y, pattern.retainedBytes).prepayMeasuring(
    budget,
  )
}
