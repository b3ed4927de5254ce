/** Counting and bounding a tree. Each distinct node is visited once, however often it occurs. */

import { powerOfTwo } from '../integers.ts'
import { EMPTY, LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS, leafRow, NE, type Node, NW, SE, SW } from './nodes.ts'

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555)
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
}

export function leafPopulation(words: Uint32Array, leaf: Node): number {
  let population = 0
  for (let i = 0; i < LEAF_WORDS; i++) population += countBits(words[leaf + i])
  return population
}

/** The exact sum of `weigh`, a positive integer, over every occurrence of a non-empty leaf. */
export function sumOverLeaves(
  words: Uint32Array,
  root: Node,
  rootLevel: number,
  weigh: (words: Uint32Array, leaf: Node) => number,
): bigint {
  // Floats do nearly all the work. A float sum is exact if it is a safe integer, since its terms are smaller.
  const floats = new Float64Array(words.length >> 2)
  const floatSum = (node: Node, level: number): number => {
    if (node === EMPTY) return 0
    if (floats[node >> 2] === 0) {
      floats[node >> 2] =
        level === LEAF_LEVEL
          ? weigh(words, node)
          : floatSum(words[node + NW], level - 1) +
            floatSum(words[node + NE], level - 1) +
            floatSum(words[node + SW], level - 1) +
            floatSum(words[node + SE], level - 1)
    }
    return floats[node >> 2]
  }
  floatSum(root, rootLevel)

  // A node past that range keeps its exact sum in `large`, and its float becomes -1 - its place there.
  const large: bigint[] = []
  const exactSum = (node: Node): bigint => {
    const float = floats[node >> 2]
    if (float < 0) return large[-1 - float]
    if (float <= Number.MAX_SAFE_INTEGER) return BigInt(float)
    const sum =
      exactSum(words[node + NW]) + exactSum(words[node + NE]) + exactSum(words[node + SW]) + exactSum(words[node + SE])
    floats[node >> 2] = -large.push(sum)
    return sum
  }
  return exactSum(root)
}

export type Side = 'left' | 'right' | 'top' | 'bottom'

/** For each side, the two children that touch it and then the two that do not. */
const CHILDREN_FROM: Record<Side, readonly [number, number, number, number]> = {
  left: [NW, SW, NE, SE],
  right: [NE, SE, NW, SW],
  top: [NW, NE, SW, SE],
  bottom: [SW, SE, NW, NE],
}

function leavesMargin(words: Uint32Array, leaves: Iterable<Node>, side: Side): number {
  let columns = 0
  let rows = 0
  for (const leaf of leaves) {
    for (let row = 0; row < LEAF_SIDE; row++) {
      const bits = leafRow(words, leaf, row)
      columns |= bits
      if (bits !== 0) rows |= 1 << row
    }
  }
  const lines = side === 'left' || side === 'right' ? columns : rows
  return side === 'left' || side === 'top' ? 31 - Math.clz32(lines & -lines) : Math.clz32(lines) - LEAF_SIDE
}

/** How many dead rows or columns lie between one side of a non-empty node and its nearest live cell. */
export function margin(words: Uint32Array, root: Node, rootLevel: number, side: Side): bigint {
  const [nearA, nearB, farA, farB] = CHILDREN_FROM[side]
  let distance = 0n
  // The distinct non-empty nodes of one level that lie nearest to the side.
  let front = new Set([root])
  const childrenOfFront = (a: number, b: number): Set<Node> => {
    const children = new Set<Node>()
    for (const node of front) children.add(words[node + a]).add(words[node + b])
    children.delete(EMPTY)
    return children
  }
  for (let level = rootLevel; level > LEAF_LEVEL; level--) {
    const near = childrenOfFront(nearA, nearB)
    if (near.size === 0) distance += powerOfTwo(level - 1)
    front = near.size > 0 ? near : childrenOfFront(farA, farB)
  }
  return distance + BigInt(leavesMargin(words, front, side))
}
