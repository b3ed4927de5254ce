/** Counting and bounding the kernel's tree where it lies. The kernel does the lower levels, and bigints the rest. */

import type { Budget } from '../../life/index.ts'
import { min, powerOfTwo } from '../../life/integers.ts'
import { EMPTY } from '../../life/tree/nodes.ts'
import type { Measures } from '../measures.ts'
import type { Tree } from './tree.ts'

/** A node's figures. Its margins are the dead columns or rows at the left, top, right and bottom. */
interface Figures {
  population: bigint
  leafCount: number
  margins: bigint[]
}

/** For each child, the two margins beside which a sibling lies, as bits. */
const BESIDE_SIBLING = [0b1100, 0b1001, 0b0110, 0b0011]

/** The figures of a node at the top of the deepest tree take some 700 bytes, so this many stay under 6 MB. */
const MAX_BIGINT_NODES = 8192

const WORK_PER_BIGINT_NODE = 1500
/** Nodes past this many count more. A tree with thousands of huge populations takes about twice as long for each. */
const CHEAP_NODES = 2048
const WORK_PER_FURTHER_NODE = 4000

const FLOAT = new Float32Array(1)
const FLOAT_BITS = new Uint32Array(FLOAT.buffer)

function readRecord({ kernels, layout, words }: Tree, address: number, level: number): Figures | undefined {
  const record = kernels.hashMeasure(address, level) >> 2
  if (record === 0) return undefined
  const [low, high] = [BigInt(words[record + layout.population]), words[record + layout.population + 1]]
  FLOAT_BITS[0] = words[record + layout.leafCount]
  return {
    population: high === 0 ? low : (BigInt(high) << 32n) | low,
    leafCount: FLOAT[0],
    margins: [0, 1, 2, 3].map((side) => BigInt(words[record + layout.margins + side])),
  }
}

function figuresOfRoot(tree: Tree, budget: Budget): Figures | undefined {
  const known = new Map<number, Figures>()
  const sumOfChildren = (address: number, level: number): Figures | undefined => {
    const half = powerOfTwo(level - 1)
    let sum: Figures | undefined
    for (let i = 0; i < 4; i++) {
      const child = tree.words[(address >> 2) + i]
      if (child === EMPTY) continue
      const part = figuresOf(child, level - 1)
      if (!part) return undefined
      const margins = part.margins.map((margin, side) => ((BESIDE_SIBLING[i] >> side) & 1 ? margin + half : margin))
      sum = {
        population: part.population + (sum?.population ?? 0n),
        leafCount: part.leafCount + (sum?.leafCount ?? 0),
        margins: sum?.margins.map((margin, side) => min(margin, margins[side])) ?? margins,
      }
    }
    return sum
  }
  const figuresOf = (address: number, level: number): Figures | undefined => {
    if (known.has(address) || known.size >= MAX_BIGINT_NODES) return known.get(address)
    budget.record(known.size < CHEAP_NODES ? WORK_PER_BIGINT_NODE : WORK_PER_FURTHER_NODE)
    const figures =
      level <= tree.layout.maxMeasuredLevel ? readRecord(tree, address, level) : sumOfChildren(address, level)
    if (figures) known.set(address, figures)
    return figures
  }
  return figuresOf(tree.root.address, tree.root.level)
}

/** Undefined if the tree has more distinct nodes than there is memory to hold figures for. */
export function measure(tree: Tree, budget: Budget): Measures | undefined {
  const { address, level, x, y } = tree.root
  if (address === EMPTY) return { population: 0n, bounds: null, leafCount: 0 }
  const figures = figuresOfRoot(tree, budget)
  if (!figures) return undefined
  const [left, top, right, bottom] = figures.margins
  const side = powerOfTwo(level)
  const bounds = { x: x + left, y: y + top, width: side - left - right, height: side - top - bottom }
  return { population: figures.population, bounds, leafCount: figures.leafCount }
}
