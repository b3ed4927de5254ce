/** Zooming out. At a scale of 2^k, cell (x, y) stands for the square of that side at (x * 2^k, y * 2^k). */

import type { Box } from '../box.ts'
import type { Budget } from '../budget.ts'
import { bitLength } from '../integers.ts'
import { Pattern } from '../pattern.ts'
import { ABSENT, NodeMap } from './node-map.ts'
import { EMPTY, LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS, leafRow, type Node, TreeBuilder } from './nodes.ts'
import { reframe } from './reframe.ts'

const WORK_PER_NODE = 100
const WORK_PER_SAMPLE = 15
const WORK_PER_SAMPLED_LEAF = 350

export const isScale = (value: bigint): boolean => value > 0n && (value & (value - 1n)) === 0n

const exponentOf = (scale: bigint): number => bitLength(scale) - 1

/** The squares that a box touches, as zoomed cells. */
export function zoomBox({ x, y, width, height }: Box, scale: bigint): Box {
  const shift = BigInt(exponentOf(scale))
  const [left, top] = [x >> shift, y >> shift]
  const [right, bottom] = [(x + width - 1n) >> shift, (y + height - 1n) >> shift]
  return { x: left, y: top, width: right - left + 1n, height: bottom - top + 1n }
}

/** The smallest box of whole squares around a box. */
export function widenToScale(box: Box, scale: bigint): Box {
  const { x, y, width, height } = zoomBox(box, scale)
  return { x: x * scale, y: y * scale, width: width * scale, height: height * scale }
}

/** The same cells in a tree whose nodes of the given level are the squares, and which has a leaf's worth of them. */
function alignToSquares(pattern: Pattern, exponent: number, budget: Budget): Pattern {
  const shift = BigInt(exponent)
  const [x, y] = [(pattern.x >> shift) << shift, (pattern.y >> shift) << shift]
  const isAligned = x === pattern.x && y === pattern.y
  const level = Math.max(pattern.level + (isAligned ? 0 : 1), exponent + LEAF_LEVEL)
  return reframe(pattern, x, y, level, budget)
}

/** A cell in state 1 for each square that holds any live one. Costs by the distinct nodes, whatever the pattern's size. */
export function zoomOut(pattern: Pattern, scale: bigint, budget: Budget): Pattern {
  if (scale === 1n || pattern.isEmpty) return pattern
  const exponent = exponentOf(scale)
  const { words, root, level: rootLevel, x, y, retainedBytes } = alignToSquares(pattern.mask, exponent, budget)
  const tree = new TreeBuilder(budget, retainedBytes)
  const memo = new NodeMap(budget)
  const leaf = new Uint32Array(LEAF_WORDS)
  let work = 0

  const light = (column: number, row: number): void => {
    leaf[row >> 1] |= 1 << (column + ((row & 1) << 4))
  }

  /** For squares smaller than a leaf. */
  const sampleLeaf = (node: Node, column: number, row: number): void => {
    const side = 1 << exponent
    work += WORK_PER_SAMPLED_LEAF >> (exponent - 1)
    for (let top = 0; top < LEAF_SIDE; top += side) {
      let bits = 0
      for (let line = top; line < top + side; line++) bits |= leafRow(words, node, line)
      for (let i = 0; bits !== 0; i++, bits >>>= side) {
        if ((bits & ((1 << side) - 1)) !== 0) light(column + i, row + (top >> exponent))
      }
    }
  }

  /** Lights a node's squares in `leaf`, from the given place. */
  const sample = (node: Node, level: number, column: number, row: number): void => {
    if (node === EMPTY) return
    work += WORK_PER_SAMPLE
    if (level === exponent) light(column, row)
    else if (level === LEAF_LEVEL) sampleLeaf(node, column, row)
    else {
      const half = 1 << (level - 1 - exponent)
      for (let i = 0; i < 4; i++) sample(words[node + i], level - 1, column + (i & 1) * half, row + (i >> 1) * half)
    }
  }

  const shrink = (node: Node, level: number): Node => {
    if (node === EMPTY) return EMPTY
    const known = memo.get(node)
    if (known !== ABSENT) return known
    budget.spend(WORK_PER_NODE + work, 'zooming out')
    work = 0
    if (level === exponent + LEAF_LEVEL) {
      leaf.fill(0)
      sample(node, level, 0, 0)
      return memo.add(node, tree.leaf(leaf, 0))
    }
    const child = (i: number): Node => shrink(words[node + i], level - 1)
    return memo.add(node, tree.branch(child(0), child(1), child(2), child(3)))
  }

  const newRoot = shrink(root, rootLevel)
  budget.record(work)
  const zoomed = new Pattern(tree.finish(), newRoot, rootLevel - exponent, x / scale, y / scale, retainedBytes)
  return zoomed.prepayMeasuring(budget)
}
