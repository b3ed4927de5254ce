/** Set operations on the live cells of two patterns. */

import { type Box, contains } from '../box.ts'
import type { Budget } from '../budget.ts'
import { bitLength, powerOfTwo } from '../integers.ts'
import { type Layers, Pattern } from '../pattern.ts'
import { EMPTY, LEAF_LEVEL, LEAF_WORDS, type Node, TreeBuilder } from './nodes.ts'
import { reframe } from './reframe.ts'

const WORK_PER_NODE = 150
/** For the bigint arithmetic of bounding two trees and lining them up, and for the arrays that this takes. */
const WORK_PER_LEVEL = 2000
const WORK_PER_CALL = 20_000

const COMBINING = 'combining the patterns'

/** The memo has at most 2^18 entries, each of three nodes and their result. */
const MEMO_BITS = 18
const ENTRY_WORDS = 4

/**
 * Merges 32 cells of the same layer of two patterns. `alive` is where the second has live cells, so in the first layer
 * it equals `b`. None makes a 1 where `a` and `b` have none.
 */
type Merge = (a: number, b: number, alive: number) => number

const SET_OPERATIONS = {
  union: (a, b, alive) => (a & ~alive) | b,
  intersection: (a, _b, alive) => a & alive,
  difference: (a, _b, alive) => a & ~alive,
  symmetricDifference: (a, b, _alive) => a ^ b,
} satisfies Record<string, Merge>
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

interface Merged {
  readonly roots: Layers
  /** A pattern of some of the roots. */
  readonly patternOf: (roots: Node | Layers) => Pattern
}

/** Neither pattern is empty. */
function mergeLayers(a: Pattern, b: Pattern, merge: Merge, budget: Budget): Merged {
  const [keepsFirst, keepsSecond] = [merge(1, 0, 0) === 1, merge(0, 1, 1) === 1]
  const [first, second] = align(a, b, budget)
  const tree = new TreeBuilder(budget)
  const leaf = new Uint32Array(LEAF_WORDS)
  // A later entry overwrites an earlier one in its slot. That bounds the memory and only costs time.
  const memoBits = Math.min(MEMO_BITS, bitLength(BigInt(first.words.length + second.words.length)) + 1)
  const memo = new Int32Array(ENTRY_WORDS << memoBits)

  const mergeLeaves = (one: Node, other: Node, alive: Node): Node => {
    for (let i = 0; i < LEAF_WORDS; i++) {
      leaf[i] = merge(first.words[one + i], second.words[other + i], second.words[alive + i])
    }
    return tree.leaf(leaf, 0)
  }

  const mergeNodes = (one: Node, other: Node, alive: Node, level: number): Node => {
    if (one === EMPTY ? other === EMPTY || !keepsSecond : alive === EMPTY && !keepsFirst) return EMPTY
    const hash = Math.imul(one, 0x9e3779b1) + Math.imul(other, 0x85ebca6b) + Math.imul(alive - other, 0xc2b2ae35)
    const entry = (hash >>> (32 - memoBits)) * ENTRY_WORDS
    if (memo[entry] === one && memo[entry + 1] === other && memo[entry + 2] === alive) return memo[entry + 3]
    budget.spend(WORK_PER_NODE, COMBINING)
    const child = (i: number): Node =>
      mergeNodes(first.words[one + i], second.words[other + i], second.words[alive + i], level - 1)
    const node =
      level === LEAF_LEVEL ? mergeLeaves(one, other, alive) : tree.branch(child(0), child(1), child(2), child(3))
    memo[entry] = one
    memo[entry + 1] = other
    memo[entry + 2] = alive
    memo[entry + 3] = node
    return node
  }

  const [ones, others] = [first.layers, second.layers]
  const roots = (ones.length > others.length ? ones : others).map((_, i) =>
    mergeNodes(ones[i] ?? EMPTY, others[i] ?? EMPTY, second.root, first.level),
  )
  const words = tree.finish()
  const patternOf: Merged['patternOf'] = (chosen) => {
    const pattern = new Pattern(words, chosen, first.level, first.x, first.y)
    return pattern.isEmpty ? Pattern.EMPTY : pattern.prepayMeasuring(budget)
  }
  return { roots, patternOf }
}

/**
 * A union and a symmetric difference take a cell's state from `b` if it is alive there; the others keep that of `a`.
 * A symmetric difference holds every cell whose states differ. The cost follows the distinct nodes that lie over each
 * other, not the population.
 */
export function combine(a: Pattern, b: Pattern, operation: SetOperation, budget: Budget): Pattern {
  const merge: Merge = SET_OPERATIONS[operation]
  if (b.isEmpty) return merge(1, 0, 0) ? a : Pattern.EMPTY
  if (a.isEmpty) return merge(0, 1, 1) ? b : Pattern.EMPTY
  const { roots, patternOf } = mergeLayers(a, b, merge, budget)
  if (operation !== 'symmetricDifference' || roots.length === 1) return patternOf(roots)
  const differing = roots.reduce((cells, root) => combine(cells, patternOf(root), 'union', budget), Pattern.EMPTY)
  return combine(combine(a, b, 'union', budget), differing, 'intersection', budget)
}

/** Whether every cell is in the same state in both. */
export function sameCells(a: Pattern, b: Pattern, budget: Budget): boolean {
  if (a.population !== b.population || a.planes.length !== b.planes.length) return false
  if (!a.bounds || !b.bounds) return true
  if (!contains(a.bounds, b.bounds)) return false
  // With equal populations, two states differ only if the first has a cell that the second lacks.
  const merge = SET_OPERATIONS[a.planes.length === 0 ? 'difference' : 'symmetricDifference']
  return mergeLayers(a, b, merge, budget).roots.every((root) => root === EMPTY)
}

/** The highest state of any cell; 0 if none is alive. */
export function highestState(pattern: Pattern, budget: Budget): number {
  const { words, planes, level, x, y } = pattern
  let [highest, state] = [pattern.mask, Number(!pattern.isEmpty)]
  for (let plane = planes.length - 1; plane >= 0; plane--) {
    const higher = combine(highest, new Pattern(words, planes[plane], level, x, y), 'intersection', budget)
    if (!higher.isEmpty) [highest, state] = [higher, state + (1 << plane)]
  }
  return state
}
