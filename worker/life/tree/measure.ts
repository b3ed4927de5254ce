/** Counting and bounding a tree. Each distinct node is visited once, however often it occurs. */

import type { Box } from '../box.ts'
import { NumberList } from '../number-list.ts'
import { pooledArray } from '../pooled-array.ts'
import { BRANCH_WORDS, EMPTY, LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS, leafRow, NE, type Node, NW, SE, SW } from './nodes.ts'

/** Sums are split into digits of so many bits, so that four of them and a carry add up exactly as floats. */
const DIGIT_BITS = 50
const DIGIT_BASE = 2 ** DIGIT_BITS

const WORK_PER_WORD = 8
const WORK_PER_LEVEL = 100
const WORK_PER_DIGIT = 8

/** How many digits the population of a square of this level can have. */
const mostDigits = (level: number): number => Math.floor((2 * level) / DIGIT_BITS) + 1

/** The most work that finding a tree's population, leaf count and margins can take. */
export function workOfMeasuring(words: Uint32Array, level: number): number {
  const digits = (words.length / BRANCH_WORDS) * (mostDigits(level) - 1)
  return Math.ceil(words.length * WORK_PER_WORD + level * WORK_PER_LEVEL + digits * WORK_PER_DIGIT)
}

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

/** A tree of this level has 16 leaves at most, so visiting each place costs less than keeping track of repeats. */
export const MOST_SMALL_LEVEL = 6

export interface TreeMeasures {
  population: bigint
  leafCount: bigint
  /** Counted from the root's top-left cell. */
  box: Box
}

/** Every measure of a tree that is small and not empty, in one pass. */
export function measureSmallTree(words: Uint32Array, root: Node, level: number): TreeMeasures {
  const rootSide = 1 << level
  let population = 0
  let leafCount = 0
  let left = rootSide
  let top = rootSide
  // Just past the last live column and row.
  let right = 0
  let bottom = 0
  const descend = (node: Node, side: number, x: number, y: number): void => {
    if (node === EMPTY) return
    if (side > LEAF_SIDE) {
      const half = side >> 1
      for (let i = 0; i < BRANCH_WORDS; i++) descend(words[node + i], half, x + (i & 1) * half, y + (i >> 1) * half)
      return
    }
    const lines = liveLines(words, node)
    population += leafPopulation(words, node)
    leafCount++
    left = Math.min(left, x + leafMargin(lines, 'left'))
    top = Math.min(top, y + leafMargin(lines, 'top'))
    right = Math.max(right, x + LEAF_SIDE - leafMargin(lines, 'right'))
    bottom = Math.max(bottom, y + LEAF_SIDE - leafMargin(lines, 'bottom'))
  }
  descend(root, rootSide, 0, 0)
  const box = { x: BigInt(left), y: BigInt(top), width: BigInt(right - left), height: BigInt(bottom - top) }
  return { population: BigInt(population), leafCount: BigInt(leafCount), box }
}

type Weigh = (words: Uint32Array, leaf: Node) => number

/** Each node's sum as a float, at a quarter of its offset. `onLarge` hears of sums past one digit, children first. */
function floatSums(
  words: Uint32Array,
  root: Node,
  rootLevel: number,
  weigh: Weigh,
  onLarge?: (node: Node) => void,
): Float64Array {
  const sums = pooledArray(Float64Array, words.length >> 2)
  const sumOf = (node: Node, level: number): number => {
    if (node === EMPTY || sums[node >> 2] !== 0) return sums[node >> 2]
    const sum =
      level === LEAF_LEVEL
        ? weigh(words, node)
        : sumOf(words[node + NW], level - 1) +
          sumOf(words[node + NE], level - 1) +
          sumOf(words[node + SW], level - 1) +
          sumOf(words[node + SE], level - 1)
    sums[node >> 2] = sum
    if (sum >= DIGIT_BASE) onLarge?.(node)
    return sum
  }
  sumOf(root, rootLevel)
  return sums
}

/** The sum of `weigh`, a positive integer, over every occurrence of a non-empty leaf. It stops at 2^53 - 1. */
export function cappedSumOverLeaves(words: Uint32Array, root: Node, level: number, weigh: Weigh): number {
  return Math.min(Number.MAX_SAFE_INTEGER, floatSums(words, root, level, weigh)[root >> 2])
}

/**
 * The exact number of live cells. A bigint for each node could take 150 bytes, ten times the node itself. So large
 * sums are added as on paper: one pass over the nodes for each digit, with each node keeping only a digit and a carry.
 */
export function countCells(words: Uint32Array, root: Node, level: number): bigint {
  const large = new NumberList(Uint32Array)
  const digits = floatSums(words, root, level, leafPopulation, (node) => large.push(node))
  if (digits[root >> 2] <= Number.MAX_SAFE_INTEGER) return BigInt(digits[root >> 2])

  const nodes = large.items
  const carries = new Uint8Array(large.length)
  let population = 0n
  for (let place = 0; place < mostDigits(level); place++) {
    for (let i = 0; i < carries.length; i++) {
      const node = nodes[i]
      const north = digits[words[node + NW] >> 2] + digits[words[node + NE] >> 2]
      const sum = north + digits[words[node + SW] >> 2] + digits[words[node + SE] >> 2] + carries[i]
      carries[i] = Math.floor(sum / DIGIT_BASE)
      digits[node >> 2] = sum - carries[i] * DIGIT_BASE
    }
    population += BigInt(digits[root >> 2]) << BigInt(place * DIGIT_BITS)
    // The other nodes have only this first digit.
    if (place === 0) digits.fill(0)
  }
  return population
}

export type Side = 'left' | 'right' | 'top' | 'bottom'

/** For each side, the two children that touch it and then the two that do not. */
const CHILDREN_FROM: Record<Side, readonly [number, number, number, number]> = {
  left: [NW, SW, NE, SE],
  right: [NE, SE, NW, SW],
  top: [NW, NE, SW, SE],
  bottom: [SW, SE, NW, NE],
}

/** A bit for each of a leaf's columns that holds a live cell, and above those 16, a bit for each such row. */
function liveLines(words: Uint32Array, leaf: Node): number {
  let lines = 0
  for (let row = 0; row < LEAF_SIDE; row++) {
    const bits = leafRow(words, leaf, row)
    if (bits !== 0) lines |= bits | (1 << (LEAF_SIDE + row))
  }
  return lines
}

/** How many dead lines lie along one side, by what `liveLines` gave. */
function leafMargin(lines: number, side: Side): number {
  const along = side === 'left' || side === 'right' ? lines & 0xffff : lines >>> LEAF_SIDE
  return side === 'left' || side === 'top' ? 31 - Math.clz32(along & -along) : Math.clz32(along) - LEAF_SIDE
}

/** How many dead rows or columns lie between one side of a non-empty node and its nearest live cell. */
export function margin(words: Uint32Array, root: Node, rootLevel: number, side: Side): bigint {
  const [nearA, nearB, farA, farB] = CHILDREN_FROM[side]
  // One bit for each node.
  const seen = pooledArray(Int32Array, (words.length >> 7) + 1)
  // The distinct non-empty nodes that lie nearest to the side, level after level. The last level's begin at `start`.
  const front: Node[] = [root]
  let start = 0
  const add = (node: Node): void => {
    const bit = 1 << ((node >> 2) & 31)
    if (node === EMPTY || (seen[node >> 7] & bit) !== 0) return
    seen[node >> 7] |= bit
    front.push(node)
  }
  const addChildren = (end: number, a: number, b: number): void => {
    for (let i = start; i < end; i++) {
      add(words[front[i] + a])
      add(words[front[i] + b])
    }
  }
  // The distance in leaves has one binary digit for each level. They gather in a number, which is cheaper than a bigint.
  let [distance, digits, digitCount] = [0n, 0, 0]
  for (let level = rootLevel; level > LEAF_LEVEL; level--) {
    const end = front.length
    addChildren(end, nearA, nearB)
    const isFar = front.length === end
    if (isFar) addChildren(end, farA, farB)
    start = end
    digits = digits * 2 + Number(isFar)
    if (++digitCount < DIGIT_BITS && level > LEAF_LEVEL + 1) continue
    distance = (distance << BigInt(digitCount)) + BigInt(digits)
    digits = digitCount = 0
  }
  let lines = 0
  for (let i = start; i < front.length; i++) lines |= liveLines(words, front[i])
  return distance * BigInt(LEAF_SIDE) + BigInt(leafMargin(lines, side))
}
