/** Between a pattern's layers and a byte for each cell's state. */

import type { Budget } from '../budget.ts'
import { powerOfTwo } from '../integers.ts'
import type { Layers, Pattern } from '../pattern.ts'
import type { Raster } from './leaves.ts'
import { EMPTY, LEAF_LEVEL, LEAF_SIDE, leafRow, type Node } from './nodes.ts'
import { lowestBit, type Origin } from './scan.ts'

/** Up to this level, a square's places are reckoned in numbers. */
const MOST_PLAIN_LEVEL = 28

const WORK_PER_BRANCH = 60
const WORK_PER_FAR_BRANCH = 400
const WORK_PER_LAYER = 20
/** For each layer of a leaf that is painted. */
const WORK_PER_PAINTED_LEAF = 400
const TASK = 'listing the cells'

/** How many layers a pattern may need under a rule with so many states. */
export const layersFor = (states: number): number => 33 - Math.clz32(states - 2)

/** For a state of 1 or more, a bit for each layer that holds its cells. */
export const layerBitsOf = (state: number): number => 2 * state - 1

/** One quarter of a square that is larger than a leaf. */
export const quarterOf = (words: Uint32Array, layers: Layers, quarter: number): Layers =>
  layers.map((node) => words[node + quarter])

/**
 * Visits each leaf that has a live cell, in any order, with its top-left cell counted from `origin`. The cells must lie
 * within 2^51 of that. A visitor counts its own work.
 */
export function forEachLayeredLeaf(
  pattern: Pattern,
  origin: Origin,
  budget: Budget,
  visit: (leaf: Layers, x: number, y: number) => void,
): void {
  const { words } = pattern
  const descend = (layers: Layers, side: number, x: number, y: number): void => {
    if (side === LEAF_SIDE) {
      visit(layers, x, y)
      return
    }
    budget.spend(WORK_PER_BRANCH + layers.length * WORK_PER_LAYER, TASK)
    const half = side >> 1
    for (let i = 0; i < 4; i++) {
      if (words[layers[0] + i] === EMPTY) continue
      descend(quarterOf(words, layers, i), half, x + (i & 1) * half, y + (i >> 1) * half)
    }
  }
  const descendFar = (layers: Layers, level: number, x: bigint, y: bigint): void => {
    if (layers[0] === EMPTY) return
    if (level <= MOST_PLAIN_LEVEL) {
      descend(layers, LEAF_SIDE << (level - LEAF_LEVEL), Number(x), Number(y))
      return
    }
    budget.spend(WORK_PER_FAR_BRANCH, TASK)
    const half = powerOfTwo(level - 1)
    for (let i = 0; i < 4; i++) {
      descendFar(quarterOf(words, layers, i), level - 1, i & 1 ? x + half : x, i & 2 ? y + half : y)
    }
  }
  descendFar(pattern.layers, pattern.level, pattern.x - origin.x, pattern.y - origin.y)
}

/** Sets the byte of each live cell to its state. The raster must hold them all, and be 0 there. */
export function markStates(pattern: Pattern, origin: Origin, raster: Raster, budget: Budget): void {
  const { words } = pattern
  const { bytes, start, cellBytes, rowBytes } = raster
  const addLeaf = (leaf: Node, corner: number, amount: number): void => {
    for (let row = 0, first = corner; row < LEAF_SIDE; row++, first += rowBytes) {
      for (let bits = leafRow(words, leaf, row); bits !== 0; bits &= bits - 1) {
        bytes[first + lowestBit(bits) * cellBytes] += amount
      }
    }
  }
  forEachLayeredLeaf(pattern, origin, budget, (leaf, x, y) => {
    budget.spend(leaf.length * WORK_PER_PAINTED_LEAF, TASK)
    for (let layer = 0; layer < leaf.length; layer++) {
      addLeaf(leaf[layer], start + x * cellBytes + y * rowBytes, layer === 0 ? 1 : 1 << (layer - 1))
    }
  })
}
