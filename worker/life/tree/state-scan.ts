/** The scans of scan.ts, with each cell's state. */

import type { Budget } from '../budget.ts'
import { MAX_LAYERS, type Pattern } from '../pattern.ts'
import { LEAF_SIDE, leafRow, type Node } from './nodes.ts'
import { forEachCell, forEachFarBand, forEachNearBand, forEachRun, lowestBit, type Origin } from './scan.ts'
import { FIRST_LAYER, type ZippedTree, zipLayers } from './zip.ts'

/** For each layer of each leaf. */
const WORK_PER_LEAF = 400
const WORK_PER_RUN = 20
const WORK_PER_RUN_LAYER = 5
const TASK = 'listing the cells'

/** One row of one leaf of a zipped tree, in every layer. */
export class LayeredRow {
  readonly #rows = new Array<number>(MAX_LAYERS).fill(0)
  readonly #words: Uint32Array
  readonly #zipped: Uint32Array
  readonly #layers: number

  constructor(pattern: Pattern, zipped: ZippedTree) {
    this.#words = pattern.words
    this.#zipped = zipped.words
    this.#layers = 1 + pattern.planes.length
  }

  /** Takes a row, and returns its live cells as 16 bits. */
  load(leaf: Node, row: number): number {
    const live = leafRow(this.#words, this.#zipped[leaf + FIRST_LAYER], row)
    this.#rows[0] = live
    for (let layer = 1; live !== 0 && layer < this.#layers; layer++) {
      this.#rows[layer] = leafRow(this.#words, this.#zipped[leaf + FIRST_LAYER + layer], row)
    }
    return live
  }

  /** A bit for each of 17 columns whose state is not that of the one before. The row must have a live cell. */
  get changes(): number {
    let changes = 0
    for (let layer = 0; layer < this.#layers; layer++) changes |= this.#rows[layer] ^ (this.#rows[layer] << 1)
    return changes
  }

  stateAt(column: number): number {
    if (((this.#rows[0] >> column) & 1) === 0) return 0
    let state = 1
    for (let layer = 1; layer < this.#layers; layer++) state += ((this.#rows[layer] >> column) & 1) << (layer - 1)
    return state
  }
}

/** As `forEachRun`, for each longest run of cells in one state. */
export function forEachStateRun(
  pattern: Pattern,
  origin: Origin,
  budget: Budget,
  visit: (x: number, y: number, length: number, state: number) => void,
): void {
  if (pattern.planes.length === 0) {
    forEachRun(pattern, origin, budget, (x, y, length) => visit(x, y, length, 1))
    return
  }
  const zipped = zipLayers(pattern, budget)
  const cells = new LayeredRow(pattern, zipped)
  const runWork = WORK_PER_RUN + pattern.planes.length * WORK_PER_RUN_LAYER
  forEachNearBand(zipped, origin, budget, ({ nodes, xs }, first, last, top) => {
    budget.spend((last - first) * (1 + pattern.planes.length) * WORK_PER_LEAF, TASK)
    for (let row = 0; row < LEAF_SIDE; row++) {
      let [start, end, state] = [0, 0, 0]
      for (let i = first; i < last; i++) {
        if (cells.load(nodes[i], row) === 0) continue
        // Each change but the last begins a stretch, which the next one ends.
        for (let changes = cells.changes; (changes & (changes - 1)) !== 0; ) {
          const column = lowestBit(changes)
          changes &= changes - 1
          const next = cells.stateAt(column)
          if (next === 0) continue
          budget.spend(runWork, TASK)
          if (next !== state || xs[i] + column !== end) {
            if (state !== 0) visit(start, top + row, end - start, state)
            start = xs[i] + column
            state = next
          }
          end = xs[i] + lowestBit(changes)
        }
      }
      if (state !== 0) visit(start, top + row, end - start, state)
    }
  })
}

/** As `forEachCell`. */
export function forEachStateCell(
  pattern: Pattern,
  budget: Budget,
  visit: (x: bigint, y: bigint, state: number) => void,
): void {
  if (pattern.planes.length === 0) {
    forEachCell(pattern, budget, (x, y) => visit(x, y, 1))
    return
  }
  const zipped = zipLayers(pattern, budget)
  const cells = new LayeredRow(pattern, zipped)
  forEachFarBand(zipped, budget, ({ nodes, xs }, start, end, top, trueX) => {
    for (let row = 0; row < LEAF_SIDE; row++) {
      const y = top + BigInt(row)
      for (let i = start; i < end; i++) {
        for (let bits = cells.load(nodes[i], row); bits !== 0; bits &= bits - 1) {
          visit(trueX(xs[i] + lowestBit(bits)), y, cells.stateAt(lowestBit(bits)))
        }
      }
    }
  })
}
