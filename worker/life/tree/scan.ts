/**
 * Visiting a pattern place by place. That costs in proportion to `leafCount`, which can be
 * astronomical: check it, or the population, first. A visitor counts its own work, and stops a scan by throwing.
 * A pattern with too many leaves side by side is refused with TooLargeError.
 */

import type { Budget } from '../budget.ts'
import { TooLargeError } from '../errors.ts'
import { powerOfTwo } from '../integers.ts'
import type { Pattern } from '../pattern.ts'
import { pooledArray } from '../pooled-array.ts'
import { EMPTY, LEAF_LEVEL, LEAF_SIDE, leafRow, type Node, NW, SW } from './nodes.ts'

const WORK_PER_STRIP = 100
const WORK_PER_NODE = 30
const WORK_PER_FAR_NODE = 200
const WORK_PER_LEAF = 100
const TASK = 'listing the cells'

/** The most nodes that a scan holds at once, at 12 bytes each. The widest row that is read needs three quarters. */
const MAX_HELD_NODES = 2 ** 18

/** Above this level `forEachCell` gives each node's x as a bigint, of up to 100 bytes. */
const FAR_LEVEL = 32
const MAX_HELD_FAR_NODES = 2 ** 15

function tooWide(limit: number): TooLargeError {
  return new TooLargeError(
    `The live cells lie in more than ${limit} separate places side by side, which is too many to list row by row. ` +
      'Ask for a smaller window, or for the macrocell format.',
    limit,
  )
}

/** The root's corner may lie far off, so x is kept modulo 2^52, where sums of floats are still exact. */
const X_BITS = 52
const X_RANGE = 2 ** X_BITS
const SIDES: readonly number[] = Array.from({ length: X_BITS }, (_, level) => 2 ** level)

/** What a scan descends. It reads only the branches. */
export interface Tree {
  readonly words: Uint32Array
  readonly root: Node
  readonly level: number
  readonly x: bigint
  readonly y: bigint
}

/** Leaves that lie side by side, each with the x of its left column. */
export interface Band {
  readonly nodes: Uint32Array
  readonly xs: Float64Array
}

/** Visits the leaves from `start` up to `end` on the stack, which lie side by side with their top row at `y`. */
type BandVisitor = (start: number, end: number, y: bigint) => void

/**
 * A strip is a row of non-empty nodes of one level, from the left. Splitting the strip on top of this stack replaces
 * it by the lower halves of its nodes, and then the upper halves. So each leaf that is still to be visited lies under
 * just one node here, however deep the tree is.
 */
class StripStack {
  nodes: Uint32Array = pooledArray(Uint32Array, 8)
  /** The x of each node's left column. */
  xs: Float64Array = pooledArray(Float64Array, 8)
  #length = 0
  readonly #words: Uint32Array
  readonly #budget: Budget

  constructor(words: Uint32Array, budget: Budget) {
    this.#words = words
    this.#budget = budget
  }

  push(node: Node, x: number): void {
    if (this.#length === this.xs.length) this.#grow()
    this.nodes[this.#length] = node
    this.xs[this.#length++] = x
  }

  /** Visits the strips of leaves under the strip that begins at `start`, from the top, and takes it off the stack. */
  scan(start: number, level: number, y: bigint, visit: BandVisitor): void {
    const end = this.#length
    if (start === end) return
    this.#budget.spend(WORK_PER_STRIP + (end - start) * (level === LEAF_LEVEL ? WORK_PER_LEAF : WORK_PER_NODE), TASK)
    if (level === LEAF_LEVEL) {
      visit(start, end, y)
      this.#length = start
      return
    }
    this.#pushHalves(start, end, level, SW)
    const lowerCount = this.#length - end
    this.#pushHalves(start, end, level, NW)
    const { nodes, xs } = this
    this.#length -= end - start
    for (let i = start; i < this.#length; i++) {
      nodes[i] = nodes[i + end - start]
      xs[i] = xs[i + end - start]
    }
    this.scan(start + lowerCount, level - 1, y, visit)
    if (lowerCount > 0) this.scan(start, level - 1, y + powerOfTwo(level - 1), visit)
  }

  #pushHalves(start: number, end: number, level: number, west: number): void {
    const words = this.#words
    const half = level > X_BITS ? 0 : SIDES[level - 1]
    for (let i = start; i < end; i++) {
      const child = this.nodes[i] + west
      const x = this.xs[i]
      if (words[child] !== EMPTY) this.push(words[child], x)
      if (words[child + 1] !== EMPTY)
        this.push(words[child + 1], x + half >= X_RANGE / 2 ? x + half - X_RANGE : x + half)
    }
  }

  #grow(): void {
    if (this.#length === MAX_HELD_NODES) throw tooWide(MAX_HELD_NODES)
    const { nodes, xs } = this
    const capacity = Math.min(MAX_HELD_NODES, this.#length * 4)
    this.nodes = pooledArray(Uint32Array, capacity)
    this.xs = pooledArray(Float64Array, capacity)
    this.nodes.set(nodes)
    this.xs.set(xs)
  }
}

/** A strip whose places may be of any size. */
interface FarStrip {
  readonly level: number
  readonly y: bigint
  readonly nodes: Node[]
  readonly xs: bigint[]
}

function halfOf(words: Uint32Array, { level, y, nodes, xs }: FarStrip, west: number): FarStrip {
  const side = powerOfTwo(level - 1)
  const half: FarStrip = { level: level - 1, y: west === NW ? y : y + side, nodes: [], xs: [] }
  nodes.forEach((node, i) => {
    for (let east = 0; east <= 1; east++) {
      if (words[node + west + east] === EMPTY) continue
      half.nodes.push(words[node + west + east])
      half.xs.push(east ? xs[i] + side : xs[i])
    }
  })
  return half
}

/** Visits each strip of FAR_LEVEL from the top, or the root alone if it is smaller. It splits them as StripStack does. */
function forEachFarStrip({ words, root, level, x, y }: Tree, budget: Budget, visit: (strip: FarStrip) => void): void {
  const stack: FarStrip[] = [{ level, y, nodes: [root], xs: [x] }]
  let held = 1
  for (let strip = stack.pop(); strip; strip = stack.pop()) {
    held -= strip.nodes.length
    if (strip.level <= FAR_LEVEL) {
      visit(strip)
      continue
    }
    budget.spend((strip.nodes.length + 2) * WORK_PER_FAR_NODE, TASK)
    for (const half of [halfOf(words, strip, SW), halfOf(words, strip, NW)]) {
      if (half.nodes.length > 0) stack.push(half)
      held += half.nodes.length
    }
    if (held > MAX_HELD_FAR_NODES) throw tooWide(MAX_HELD_FAR_NODES)
  }
}

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits)

/** Visits each strip of leaves from the top, at any distance. `trueX` turns an x within the band into the pattern's. */
export function forEachFarBand(
  tree: Tree,
  budget: Budget,
  visit: (band: Band, start: number, end: number, y: bigint, trueX: (x: number) => bigint) => void,
): void {
  if (tree.root === EMPTY) return
  const stack = new StripStack(tree.words, budget)
  const side = SIDES[FAR_LEVEL]
  forEachFarStrip(tree, budget, (far) => {
    // On the stack the far nodes lie side by side without gaps, so an x there tells which of them a leaf is in.
    for (let i = 0; i < far.nodes.length; i++) stack.push(far.nodes[i], i * side)
    const trueX = (x: number): bigint => {
      const index = Math.floor(x / side)
      return far.xs[index] + BigInt(x - index * side)
    }
    stack.scan(0, far.level, far.y, (start, end, top) => visit(stack, start, end, top, trueX))
  })
}

/** Visits the live cells in reading order: by y, then by x. */
export function forEachCell(pattern: Pattern, budget: Budget, visit: (x: bigint, y: bigint) => void): void {
  forEachFarBand(pattern, budget, ({ nodes, xs }, start, end, top, trueX) => {
    for (let row = 0; row < LEAF_SIDE; row++) {
      const y = top + BigInt(row)
      for (let i = start; i < end; i++) {
        for (let bits = leafRow(pattern.words, nodes[i], row); bits !== 0; bits &= bits - 1) {
          visit(trueX(xs[i] + lowestBit(bits)), y)
        }
      }
    }
  })
}

/** The greatest distance from its origin at which `forEachLeaf` and `forEachRun` can name a cell. */
export const MAX_SCAN_DISTANCE = 2n ** 51n

export interface Origin {
  readonly x: bigint
  readonly y: bigint
}

/** Visits each strip of leaves from the top, with places as numbers counted from an origin near the cells. */
export function forEachNearBand(
  pattern: Tree,
  origin: Origin,
  budget: Budget,
  visit: (band: Band, start: number, end: number, y: number) => void,
): void {
  if (pattern.root === EMPTY) return
  const stack = new StripStack(pattern.words, budget)
  stack.push(pattern.root, Number(BigInt.asIntN(X_BITS, pattern.x - origin.x)))
  stack.scan(0, pattern.level, pattern.y - origin.y, (start, end, y) => visit(stack, start, end, Number(y)))
}

/** Visits each non-empty leaf with its top-left cell, counted from `origin`. */
export function forEachLeaf(
  pattern: Pattern,
  origin: Origin,
  budget: Budget,
  visit: (leaf: Node, x: number, y: number) => void,
): void {
  forEachNearBand(pattern, origin, budget, ({ nodes, xs }, start, end, y) => {
    for (let i = start; i < end; i++) visit(nodes[i], xs[i], y)
  })
}

/** Visits each longest horizontal run of live cells in reading order, with its left cell counted from `origin`. */
export function forEachRun(
  pattern: Pattern,
  origin: Origin,
  budget: Budget,
  visit: (x: number, y: number, length: number) => void,
): void {
  forEachNearBand(pattern, origin, budget, ({ nodes, xs }, first, last, top) => {
    for (let row = 0; row < LEAF_SIDE; row++) {
      let [start, end] = [0, 0]
      for (let i = first; i < last; i++) {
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
