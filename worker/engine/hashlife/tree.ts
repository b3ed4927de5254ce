import type { Box, Budget } from '../../life/index.ts'
import { powerOfTwo } from '../../life/integers.ts'
import { EMPTY } from '../../life/tree/nodes.ts'
import type { HashLifeKernels, Layout } from './kernels.ts'

/** A node in the kernel's memory, with the place of its top-left cell. */
export interface Square {
  readonly address: number
  readonly level: number
  readonly x: bigint
  readonly y: bigint
}

/** Where a pattern's leaf is, among the kernel's words, for a layer of a node of LEAF_LEVEL. To be read at once. */
export type LeafReader = (address: number, layer: number) => number

/** The kernel's tree, for reading during one call into the kernels. */
export interface Tree {
  readonly kernels: HashLifeKernels
  readonly layout: Layout
  /** The kernel's memory. A branch's children are the four words at its address. */
  readonly words: Uint32Array
  readonly root: Square
  /** How many layers a copy of the cells may need. */
  readonly layers: number
  readonly leafOf: LeafReader
}

/** For the bigint arithmetic of placing four children. */
const WORK_PER_SPLIT = 700

/** A square's children in the order of a branch, with undefined for those that are empty or outside the window. */
export function childrenIn(window: Box, square: Square, words: Uint32Array, budget: Budget): (Square | undefined)[] {
  budget.record(WORK_PER_SPLIT)
  const level = square.level - 1
  const side = powerOfTwo(level)
  return [0, 1, 2, 3].map((i) => {
    const address = words[(square.address >> 2) + i]
    if (address === EMPTY) return undefined
    const [x, y] = [i & 1 ? square.x + side : square.x, i & 2 ? square.y + side : square.y]
    const overlaps =
      x < window.x + window.width && y < window.y + window.height && x + side > window.x && y + side > window.y
    return overlaps ? { address, level, x, y } : undefined
  })
}
