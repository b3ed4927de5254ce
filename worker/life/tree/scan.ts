/**
 * Visiting a pattern place by place. That costs in proportion to `leafCount`, which can be
 * astronomical: check it, or the population, first. A visitor stops a scan by throwing.
 */

import type { Budget } from '../budget.ts'
import { powerOfTwo } from '../integers.ts'
import type { Pattern } from '../pattern.ts'
import { EMPTY, LEAF_LEVEL, LEAF_SIDE, leafRow, type Node, NW, SW } from './nodes.ts'

const WORK_PER_NODE = 60
const WORK_PER_LEAF = 100
const TASK = 'listing the cells'

/** Nodes of one level that lie side by side, from the left, and the x of each one's left column. */
interface Strip<X> {
  readonly nodes: Node[]
  readonly xs: X[]
}

/** Visits each non-empty strip of leaves, from the top. `right` moves an x by the side of a level's node. */
function forEachBand<X>(
  pattern: Pattern,
  root: Strip<X>,
  right: (x: X, level: number) => X,
  budget: Budget,
  visit: (band: Strip<X>, y: bigint) => void,
  level: number = pattern.level,
  y: bigint = pattern.y,
): void {
  const { words } = pattern
  if (level === LEAF_LEVEL) {
    budget.spend(root.nodes.length * WORK_PER_LEAF, TASK)
    visit(root, y)
    return
  }
  budget.spend((root.nodes.length + 1) * WORK_PER_NODE, TASK)
  for (const west of [NW, SW]) {
    const half: Strip<X> = { nodes: [], xs: [] }
    root.nodes.forEach((node, i) => {
      for (let east = 0; east <= 1; east++) {
        if (words[node + west + east] === EMPTY) continue
        half.nodes.push(words[node + west + east])
        half.xs.push(east ? right(root.xs[i], level - 1) : root.xs[i])
      }
    })
    if (half.nodes.length === 0) continue
    forEachBand(pattern, half, right, budget, visit, level - 1, west === NW ? y : y + powerOfTwo(level - 1))
  }
}

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits)

/** Visits the live cells in reading order: by y, then by x. */
export function forEachCell(pattern: Pattern, budget: Budget, visit: (x: bigint, y: bigint) => void): void {
  if (pattern.isEmpty) return
  const right = (x: bigint, level: number): bigint => x + powerOfTwo(level)
  forEachBand(pattern, { nodes: [pattern.root], xs: [pattern.x] }, right, budget, ({ nodes, xs }, top) => {
    for (let row = 0; row < LEAF_SIDE; row++) {
      const y = top + BigInt(row)
      for (let i = 0; i < nodes.length; i++) {
        for (let bits = leafRow(pattern.words, nodes[i], row); bits !== 0; bits &= bits - 1) {
          visit(xs[i] + BigInt(lowestBit(bits)), y)
        }
      }
    }
  })
}

/** The greatest distance from its origin at which `forEachLeaf` and `forEachRun` can name a cell. */
export const MAX_SCAN_DISTANCE = 2n ** 51n

interface Origin {
  readonly x: bigint
  readonly y: bigint
}

/** As `forEachBand`, with places as numbers counted from an origin near the cells. */
function forEachNearBand(
  pattern: Pattern,
  origin: Origin,
  budget: Budget,
  visit: (band: Strip<number>, y: number) => void,
): void {
  if (pattern.isEmpty) return
  // The root's corner may lie far off, so x is kept modulo 2^52, where sums of floats are still exact.
  const wrap = (x: number): number => (x >= 2 ** 51 ? x - 2 ** 52 : x)
  const right = (x: number, level: number): number => (level >= 52 ? x : wrap(x + SIDES[level]))
  const root = { nodes: [pattern.root], xs: [Number(BigInt.asIntN(52, pattern.x - origin.x))] }
  forEachBand(pattern, root, right, budget, (band, y) => visit(band, Number(y - origin.y)))
}

const SIDES: readonly number[] = Array.from({ length: 52 }, (_, level) => 2 ** level)

/** Visits each non-empty leaf with its top-left cell, counted from `origin`. */
export function forEachLeaf(
  pattern: Pattern,
  origin: Origin,
  budget: Budget,
  visit: (leaf: Node, x: number, y: number) => void,
): void {
  forEachNearBand(pattern, origin, budget, ({ nodes, xs }, y) => {
    for (let i = 0; i < nodes.length; i++) visit(nodes[i], xs[i], y)
  })
}

/** Visits each longest horizontal run of live cells in reading order, with its left cell counted from `origin`. */
export function forEachRun(
  pattern: Pattern,
  origin: Origin,
  budget: Budget,
  visit: (x: number, y: number, length: number) => void,
): void {
  forEachNearBand(pattern, origin, budget, ({ nodes, xs }, top) => {
    for (let row = 0; row < LEAF_SIDE; row++) {
      let [start, end] = [0, 0]
      for (let i = 0; i < nodes.length; i++) {
        let bits = leafRow(pattern.words, nodes[i], row)
        while (bits !== 0) {
          // Adding the lowest bit carries through the lowest run, and leaves a bit just past its end.
          const carried = bits + (bits & -bits)
          const x = xs[i] + lowestBit(bits)
          if (x !== end) {
            if (end > start) visit(start, top + row, end - start)
            start = x
          }
          end = xs[i] + lowestBit(carried)
          bits &= carried
        }
      }
      if (end > start) visit(start, top + row, end - start)
    }
  })
}
