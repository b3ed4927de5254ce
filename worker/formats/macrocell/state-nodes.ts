/** The nodes of a macrocell file with states, whose leaves are 2 x 2 cells. */

import { type Budget, LayeredRow, type Pattern } from '../../life/index.ts'
import {
  BRANCH_WORDS,
  EMPTY,
  LEAF_LEVEL,
  LEAF_SIDE,
  LEAF_WORDS,
  type Node,
  TreeBuilder,
} from '../../life/tree/nodes.ts'
import { zipLayers } from '../../life/tree/zip.ts'
import { type Output, WRITING } from '../output.ts'
import { SPACE } from '../text/bytes.ts'

const WORK_PER_LEAF = 14_000
const WORK_PER_LAYER = 2000
const WORK_PER_NODE = 600

/** Tells four states from four node numbers. */
const HOLDS_STATES = 2 ** 30

/** Writes each distinct node of a tree once, children first. */
export function writeStateNodes(pattern: Pattern, output: Output, budget: Budget): void {
  const zipped = zipLayers(pattern, budget)
  const numbers = new Int32Array(zipped.words.length / zipped.nodeWords)
  // It serves as a set of the lines so far. They lie in their order, and it holds no more than a reader takes.
  const lines = new TreeBuilder(budget, pattern.retainedBytes + zipped.words.buffer.byteLength)
  let count = 0

  const writeLine = (level: number, nw: number, ne: number, sw: number, se: number): number => {
    if ((nw | ne | sw | se) === 0) return 0
    budget.spend(WORK_PER_NODE, WRITING)
    const number = (lines.branch(level === 1 ? nw + HOLDS_STATES : nw, ne, sw, se) - LEAF_WORDS) / BRANCH_WORDS + 1
    if (number <= count) return number
    output.integer(level)
    for (const child of [nw, ne, sw, se]) {
      output.byte(SPACE)
      output.integer(child)
    }
    output.endLine()
    return ++count
  }

  const cells = new Uint8Array(LEAF_SIDE * LEAF_SIDE)
  const writeSquare = (at: number, level: number): number => {
    if (level === 0) return cells[at]
    const east = 1 << (level - 1)
    const south = east * LEAF_SIDE
    const nw = writeSquare(at, level - 1)
    const ne = writeSquare(at + east, level - 1)
    const sw = writeSquare(at + south, level - 1)
    return writeLine(level, nw, ne, sw, writeSquare(at + south + east, level - 1))
  }

  const row = new LayeredRow(pattern, zipped)
  const writeLeaf = (leaf: Node): number => {
    budget.spend(WORK_PER_LEAF + pattern.planes.length * WORK_PER_LAYER, WRITING)
    for (let y = 0; y < LEAF_SIDE; y++) {
      row.load(leaf, y)
      for (let x = 0; x < LEAF_SIDE; x++) cells[y * LEAF_SIDE + x] = row.stateAt(x)
    }
    return writeSquare(0, LEAF_LEVEL)
  }

  const writeNode = (node: Node, level: number): number => {
    const index = node / zipped.nodeWords
    if (node === EMPTY || numbers[index] !== 0) return numbers[index]
    const child = (quarter: number): number => writeNode(zipped.words[node + quarter], level - 1)
    numbers[index] = level === LEAF_LEVEL ? writeLeaf(node) : writeLine(level, child(0), child(1), child(2), child(3))
    return numbers[index]
  }

  writeNode(zipped.root, zipped.level)
}
