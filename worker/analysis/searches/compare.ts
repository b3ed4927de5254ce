/** Exact comparison of patterns, at a cost that follows their distinct detail. */

import { type Budget, backgroundOf, isInfinitePlane, type Pattern, reframe, type Universe } from '../../life/index.ts'
import { ABSENT, NodeMap } from '../../life/tree/node-map.ts'
import { BRANCH_WORDS, EMPTY, LEAF_LEVEL, LEAF_WORDS, type Node } from '../../life/tree/nodes.ts'
import type { Displacement } from '../analysis.ts'

/** For walking two trees side by side. Measuring and moving them are counted where they are done. */
const WORK_PER_WORD = 7
const WORK_PER_LEVEL = 1500

/** For trees with the same frame. Each stores equal nodes once, so equal trees pair their nodes one to one. */
function haveSameTree(a: Pattern, b: Pattern, budget: Budget): boolean {
  budget.record(b.words.length * WORK_PER_WORD + b.level * WORK_PER_LEVEL)
  const partners = new NodeMap(budget)
  const same = (nodeA: Node, nodeB: Node, level: number): boolean => {
    if (nodeA === EMPTY || nodeB === EMPTY) return nodeA === nodeB
    const partner = partners.get(nodeA)
    if (partner !== ABSENT) return partner === nodeB
    partners.add(nodeA, nodeB)
    for (let i = 0; i < (level === LEAF_LEVEL ? LEAF_WORDS : BRANCH_WORDS); i++) {
      const [wordA, wordB] = [a.words[nodeA + i], b.words[nodeB + i]]
      if (level === LEAF_LEVEL ? wordA !== wordB : !same(wordA, wordB, level - 1)) return false
    }
    return true
  }
  return a.layers.length === b.layers.length && a.layers.every((root, i) => same(root, b.layers[i], a.level))
}

/**
 * How far one generation must move to become a later one, states and background included; undefined if no move does
 * that. It may move only where its grid has no end.
 */
export function displacementBetween(earlier: Universe, later: Universe, budget: Budget): Displacement | undefined {
  if (backgroundOf(earlier) !== backgroundOf(later)) return undefined
  const [from, to, { grid }] = [earlier.pattern, later.pattern, earlier]
  // A snapshot of tiles has not paid for its measures.
  to.prepayMeasuring(budget)
  if (from.population !== to.population) return undefined
  const [a, b] = [from.bounds, to.bounds]
  if (!a || !b) return { x: 0n, y: 0n }
  const [x, y] = [b.x - a.x, b.y - a.y]
  if (a.width !== b.width || a.height !== b.height) return undefined
  if (!isInfinitePlane(grid) && ((x !== 0n && grid.width > 0) || (y !== 0n && grid.height > 0))) return undefined
  const movedBack = reframe(to.translate(-x, -y), from.x, from.y, from.level, budget)
  return haveSameTree(from, movedBack, budget) ? { x, y } : undefined
}
