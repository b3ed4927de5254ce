/** The eight turns and flips of the square. */

import type { Box } from '../box.ts'
import type { Budget } from '../budget.ts'
import { powerOfTwo } from '../integers.ts'
import { Pattern } from '../pattern.ts'
import { ABSENT, NodeMap } from './node-map.ts'
import { EMPTY, LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS, type Node, TreeBuilder } from './nodes.ts'

const WORK_PER_BRANCH = 200
const WORK_PER_LEAF = 700

export const TRANSFORMS = [
  'identity',
  'rot90',
  'rot180',
  'rot270',
  'flip-x',
  'flip-y',
  'swap-xy',
  'swap-xy-flip',
] as const
export type Transform = (typeof TRANSFORMS)[number]

/** A transform in three steps, in this order: x and y change places, x is mirrored, y is mirrored. */
export interface TransformSteps {
  readonly swaps: boolean
  readonly flipsX: boolean
  readonly flipsY: boolean
}

/** y grows down, so a clockwise quarter turn takes (x, y) to (-y, x). */
export const STEPS_OF: Readonly<Record<Transform, TransformSteps>> = {
  identity: { swaps: false, flipsX: false, flipsY: false },
  rot90: { swaps: true, flipsX: true, flipsY: false },
  rot180: { swaps: false, flipsX: true, flipsY: true },
  rot270: { swaps: true, flipsX: false, flipsY: true },
  'flip-x': { swaps: false, flipsX: true, flipsY: false },
  'flip-y': { swaps: false, flipsX: false, flipsY: true },
  'swap-xy': { swaps: true, flipsX: false, flipsY: false },
  'swap-xy-flip': { swaps: true, flipsX: true, flipsY: true },
}

/** Where the cell (x, y) of a box at the origin goes: its index, in reading order, in the turned box of this size. */
export function imageIndex(steps: TransformSteps, x: number, y: number, width: number, height: number): number {
  const column = steps.swaps ? y : x
  const row = steps.swaps ? x : y
  return (steps.flipsY ? height - 1 - row : row) * width + (steps.flipsX ? width - 1 - column : column)
}

/**
 * Turns the cells together with `box`, whose top-left corner stays where it is. Patterns that are turned with one box
 * stay in register. Each distinct node is visited once.
 */
export function transform(pattern: Pattern, name: Transform, box: Box, budget: Budget): Pattern {
  if (name === 'identity' || pattern.isEmpty) return pattern
  const { words } = pattern
  const steps = STEPS_OF[name]
  const tree = new TreeBuilder(budget)
  const memo = new NodeMap(budget)
  const leaf = new Uint32Array(LEAF_WORDS)
  const quarters = [0, 1, 2, 3]
  const sourceQuarter = quarters.map((to) => quarters.findIndex((i) => imageIndex(steps, i & 1, i >> 1, 2, 2) === to))

  const turnLeaf = (node: Node): Node => {
    leaf.fill(0)
    for (let i = 0; i < LEAF_WORDS; i++) {
      for (let bits = words[node + i] | 0; bits !== 0; bits &= bits - 1) {
        const from = i * 32 + 31 - Math.clz32(bits & -bits)
        const to = imageIndex(steps, from & 15, from >> 4, LEAF_SIDE, LEAF_SIDE)
        leaf[to >> 5] |= 1 << (to & 31)
      }
    }
    return tree.leaf(leaf, 0)
  }

  const turn = (node: Node, level: number): Node => {
    if (node === EMPTY) return EMPTY
    const known = memo.get(node)
    if (known !== ABSENT) return known
    budget.spend(level === LEAF_LEVEL ? WORK_PER_LEAF : WORK_PER_BRANCH, 'turning the pattern')
    if (level === LEAF_LEVEL) return memo.add(node, turnLeaf(node))
    const child = (i: number): Node => turn(words[node + sourceQuarter[i]], level - 1)
    return memo.add(node, tree.branch(child(0), child(1), child(2), child(3)))
  }

  const layers = pattern.layers.map((root) => turn(root, pattern.level))
  const side = powerOfTwo(pattern.level)
  const [dx, dy] = [pattern.x - box.x, pattern.y - box.y]
  const [left, top, width, height] = steps.swaps ? [dy, dx, box.height, box.width] : [dx, dy, box.width, box.height]
  const x = box.x + (steps.flipsX ? width - left - side : left)
  const y = box.y + (steps.flipsY ? height - top - side : top)
  return new Pattern(tree.finish(), layers, pattern.level, x, y).prepayMeasuring(budget)
}
