/** Set operations on the live cells of two patterns. */

import { type Box, contains } from '../box.ts'
import type { Budget } from '../budget.ts'
import { bitLength, powerOfTwo } from '../integers.ts'
import { Pattern } from '../pattern.ts'
import { EMPTY, LEAF_LEVEL, LEAF_WORDS, type Node, TreeBuilder } from './nodes.ts'
import { reframe } from './reframe.ts'

const WORK_PER_NODE = 150
/** For the bigint arithmetic of bounding two trees and lining them up, and for the arrays that this takes. */
const WORK_PER_LEVEL = 2000
const WORK_PER_CALL = 20_000

const COMBINING = 'combining the patterns'

/** The memo has at most 2^18 entries, each of two nodes and their result. */
const MEMO_BITS = 18
const ENTRY_WORDS = 3

/** Each on 32 cells at once. None makes a live cell of two dead ones. */
const SET_OPERATIONS = {
  union: (a: number, b: number): number => a | b,
  intersection: (a: number, b: number): number => a & b,
  difference: (a: number, b: number): number => a & ~b,
  symmetricDifference: (a: number, b: number): number => a ^ b,
}
export type SetOperation = keyof typeof SET_OPERATIONS

/** Both in one root square. It grows from the larger tree's, so that tree's nodes need not be cut. */
function align(a: Pattern, b: Pattern, budget: Budget): Pattern[] {
  const [larger, smaller] = a.words.length >= b.words.length ? [a, b] : [b, a]
  const box = smaller.bounds as Box
  let { x, y, level } = larger
  for (let side = powerOfTwo(level); !contains({ x, y, width: side, height: side }, box); side *= 2n, level++) {
    if (box.x < x) x -= side
    if (box.y < y) y -= side
  }
  budget.spend(WORK_PER_CALL + Math.max(level, smaller.level) * WORK_PER_LEVEL, COMBINING)
  return [a, b].map((pattern) => reframe(pattern, x, y, level, budget))
}

/** The cost follows the distinct pairs of nodes that lie over each other, not the population. */
export function combine(a: Pattern, b: Pattern, operation: SetOperation, budget: Budget): Pattern {
  const merge = SET_OPERATIONS[operation]
  const [keepsFirst, keepsSecond] = [merge(1, 0) === 1, merge(0, 1) === 1]
  if (b.isEmpty) return keepsFirst ? a : Pattern.EMPTY
  if (a.isEmpty) return keepsSecond ? b : Pattern.EMPTY
  const [first, second] = align(a, b, budget)
  const tree = new TreeBuilder(budget)
  const leaf = new Uint32Array(LEAF_WORDS)
  // A later pair overwrites an earlier one in its slot. That bounds the memory and only costs time.
  const memoBits = Math.min(MEMO_BITS, bitLength(BigInt(first.words.length + second.words.length)) + 1)
  const memo = new Int32Array(ENTRY_WORDS << memoBits)

  const mergeLeaves = (one: Node, other: Node): Node => {
    for (let i = 0; i < LEAF_WORDS; i++) leaf[i] = merge(first.words[one + i], second.words[other + i])
    return tree.leaf(leaf, 0)
  }

  const mergeNodes = (one: Node, other: Node, level: number): Node => {
    if (one === EMPTY ? other === EMPTY || !keepsSecond : other === EMPTY && !keepsFirst) return EMPTY
    const entry = ((Math.imul(one, 0x9e3779b1) + Math.imul(other, 0x85ebca6b)) >>> (32 - memoBits)) * ENTRY_WORDS
    if (memo[entry] === one && memo[entry + 1] === other) return memo[entry + 2]
    budget.spend(WORK_PER_NODE, COMBINING)
    const child = (i: number): Node => mergeNodes(first.words[one + i], second.words[other + i], level - 1)
    const node = level === LEAF_LEVEL ? mergeLeaves(one, other) : tree.branch(child(0), child(1), child(2), child(3))
    memo[entry] = one
    memo[entry + 1] = other
    memo[entry + 2] = node
    return node
  }

  const root = mergeNodes(first.root, second.root, first.level)
  if (root === EMPTY) return Pattern.EMPTY
  return new Pattern(tree.finish(), root, first.level, first.x, first.y).prepayMeasuring(budget)
}

/** Whether the same cells are alive, in the same places. */
export function sameCells(a: Pattern, b: Pattern, budget: Budget): boolean {
  if (a.population !== b.population) return false
  if (!a.bounds || !b.bounds) return true
  return contains(a.bounds, b.bounds) && combine(a, b, 'difference', budget).isEmpty
}
