/** Visiting a pattern's leaves where their order does not matter, which costs less than a scan by rows. */

import type { Budget } from '../budget.ts'
import type { Pattern } from '../pattern.ts'
import { leafPopulation } from './measure.ts'
import { EMPTY, LEAF_LEVEL, LEAF_SIDE, leafRow, type Node } from './nodes.ts'
import { forEachLeaf, lowestBit, type Origin } from './scan.ts'

/** Up to this level, and this far from the origin, a tree's places are small integers. */
const MOST_PLAIN_LEVEL = 28
const MOST_PLAIN_PLACE = 2 ** 28

const WORK_PER_BRANCH = 25
const WORK_PER_PAINTED_LEAF = 120
const WORK_PER_PAINTED_CELL = 2
const TASK = 'listing the cells'

/** As `forEachLeaf`, in any order. */
export function forEachLeafUnordered(
  pattern: Pattern,
  origin: Origin,
  budget: Budget,
  visit: (leaf: Node, x: number, y: number) => void,
): void {
  const { words, root, level } = pattern
  const x = Number(pattern.x - origin.x)
  const y = Number(pattern.y - origin.y)
  if (level > MOST_PLAIN_LEVEL || Math.max(Math.abs(x), Math.abs(y)) > MOST_PLAIN_PLACE) {
    forEachLeaf(pattern, origin, budget, visit)
    return
  }
  const descend = (node: Node, side: number, left: number, top: number): void => {
    if (node === EMPTY) return
    if (side === LEAF_SIDE) {
      visit(node, left, top)
      return
    }
    budget.spend(WORK_PER_BRANCH, TASK)
    const half = side >> 1
    for (let i = 0; i < 4; i++) descend(words[node + i], half, left + (i & 1) * half, top + (i >> 1) * half)
  }
  descend(root, LEAF_SIDE << (level - LEAF_LEVEL), x, y)
}

/** Bytes in which the cell (x, y), counted from an origin, is at `start + x * cellBytes + y * rowBytes`. */
export interface Raster {
  readonly bytes: Uint8Array
  readonly start: number
  readonly cellBytes: number
  readonly rowBytes: number
}

/** Sets the byte of each live cell to `mark`. The raster must hold them all. */
export function markLiveCells(pattern: Pattern, origin: Origin, raster: Raster, mark: number, budget: Budget): void {
  const { words } = pattern
  const { bytes, start, cellBytes, rowBytes } = raster
  forEachLeafUnordered(pattern, origin, budget, (leaf, x, y) => {
    budget.spend(WORK_PER_PAINTED_LEAF + leafPopulation(words, leaf) * WORK_PER_PAINTED_CELL, TASK)
    for (let row = 0, first = start + x * cellBytes + y * rowBytes; row < LEAF_SIDE; row++, first += rowBytes) {
      for (let bits = leafRow(words, leaf, row); bits !== 0; bits &= bits - 1) {
        bytes[first + lowestBit(bits) * cellBytes] = mark
      }
    }
  })
}
