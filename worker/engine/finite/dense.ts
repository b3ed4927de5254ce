import { type Budget, type FiniteGrid, InvalidRequestError, type LifeLikeRule, Pattern } from '../../life/index.ts'
import { leafPopulation } from '../../life/tree/measure.ts'
import { EMPTY, LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS, type Node, TreeBuilder } from '../../life/tree/nodes.ts'
import { outOfMemory, SHARED_WORKSPACE, type Workspace } from '../machine.ts'
import { type Clip, type PlacedClip, squaresOver, wholeGrid } from './clip.ts'
import { GridRun, type Landmark } from './grid-run.ts'
import type { GridKernels } from './kernels.ts'
import { plainWrapsOf, seamsOf, type Wraps } from './seams.ts'

const WORK_PER_OPENING = 800
const WORK_PER_EDGE_CELL = 4
const WORK_PER_OPENED_LEAF = 12
const WORK_PER_LOADED_LEAF = 80
const WORK_PER_LIVE_CELL = 2
/** Beside the kernel's own, for each leaf that is read, and for each that then joins a tree. */
const WORK_PER_READ_LEAF = 25
const WORK_PER_LIVE_LEAF = 70
/** Those two with the kernel's share and the measuring: the most that a snapshot costs. */
const MOST_WORK_PER_SNAPSHOT_LEAF = 220
const WORK_PER_TREE = 1500
const WORK_PER_COPY = 60

/** How many 16 x 16 squares cover a grid. */
export const leavesOver = ({ width, height }: FiniteGrid): number =>
  Math.ceil(width / LEAF_SIDE) * Math.ceil(height / LEAF_SIDE)

const workOfLoading = (words: Uint32Array, leaf: Node): number =>
  WORK_PER_LOADED_LEAF + leafPopulation(words, leaf) * WORK_PER_LIVE_CELL

interface Joins {
  readonly grid: FiniteGrid
  readonly wraps: Wraps
  readonly seams: Int32Array
}

/** Working them out is a fifth of a short run on a small grid, and a series of such runs mostly shares one grid. */
let lastJoins: Joins | undefined

const isSameGrid = (a: FiniteGrid, b: FiniteGrid): boolean =>
  a.topology === b.topology &&
  a.width === b.width &&
  a.height === b.height &&
  a.twist === b.twist &&
  a.shiftX === b.shiftX &&
  a.shiftY === b.shiftY

function joinsOf(grid: FiniteGrid): Joins {
  if (lastJoins && isSameGrid(lastJoins.grid, grid)) return lastJoins
  const wraps = plainWrapsOf(grid)
  lastJoins = { grid: { ...grid }, wraps, seams: seamsOf(grid, wraps) }
  return lastJoins
}

/** Joins a rectangle of leaves, listed row after row, into a tree. Uses the list up. */
function joinLeaves(
  tree: TreeBuilder,
  nodes: Node[],
  leafColumns: number,
  leafRows: number,
): [root: Node, level: number] {
  let level = LEAF_LEVEL
  for (let [columns, rows] = [leafColumns, leafRows]; columns > 1 || rows > 1; level++) {
    let parents = 0
    for (let row = 0; row < rows; row += 2) {
      for (let column = 0; column < columns; column += 2) {
        const [at, hasEast, hasSouth] = [row * columns + column, column + 1 < columns, row + 1 < rows]
        const [ne, sw] = [hasEast ? nodes[at + 1] : EMPTY, hasSouth ? nodes[at + columns] : EMPTY]
        nodes[parents++] = tree.branch(nodes[at], ne, sw, hasEast && hasSouth ? nodes[at + columns + 1] : EMPTY)
      }
    }
    columns = (columns + 1) >> 1
    rows = (rows + 1) >> 1
  }
  return [nodes[0], level]
}

/** A finite grid of any topology, every cell in every generation. */
export class DenseRun extends GridRun {
  /** @param cells A pattern, or a byte for each cell of the grid, row after row. */
  constructor(
    cells: Pattern | Uint8Array,
    rule: LifeLikeRule,
    grid: FiniteGrid,
    budget: Budget,
    workspace: Workspace = SHARED_WORKSPACE,
    landmark?: Landmark,
  ) {
    super(rule, grid, workspace, landmark)
    this.machine.call(budget, (kernels) => {
      this.#open(kernels, budget)
      if (landmark) {
        kernels.denseSetLandmark()
        this.addLeaves(landmark.pattern, budget, workOfLoading, (x, y) => kernels.denseAddLeaf(x, y, true))
      }
      if (cells instanceof Pattern)
        this.addLeaves(cells, budget, workOfLoading, (x, y) => kernels.denseAddLeaf(x, y, false))
      else this.#writeBytes(kernels, cells)
    })
  }

  #open(kernels: GridKernels, budget: Budget): void {
    const { grid } = this
    const { width, height } = grid
    const leaves = leavesOver(grid)
    const opening = WORK_PER_OPENING + 2 * (width + height) * WORK_PER_EDGE_CELL + leaves * WORK_PER_OPENED_LEAF
    // A generation and a snapshot cannot stop half way, and the snapshot comes when the budget may be spent. So a budget
    // is refused now unless it covers the one, and the other twice over.
    const least = opening + kernels.denseGenerationWork(width, height) + 2 * leaves * MOST_WORK_PER_SNAPSHOT_LEAF
    budget.spend(least > budget.remaining ? budget.remaining + 1 : opening, 'loading the grid')
    const { wraps, seams } = joinsOf(grid)
    if (!kernels.denseOpen(width, height, this.postSeams(kernels, seams), wraps.rows, wraps.columns))
      throw outOfMemory()
  }

  #writeBytes(kernels: GridKernels, cells: Uint8Array): void {
    const { width, height } = this.grid
    const mostRows = Math.floor(kernels.TRANSFER_BYTES.value / width)
    for (let y = 0; y < height; y += mostRows) {
      const rows = Math.min(mostRows, height - y)
      this.machine.bytes.set(
        rows === height ? cells : cells.subarray(y * width, (y + rows) * width),
        kernels.denseTransfer(),
      )
      if (kernels.denseWriteBytes(y, rows)) continue
      const index = cells.findIndex((cell) => cell > 1)
      throw new InvalidRequestError(`cells[${index}] is ${cells[index]}. A cell is 0 or 1.`, 'cells')
    }
  }

  protected step(kernels: GridKernels, generations: number, watches: boolean): number {
    return kernels.denseAdvance(generations, watches)
  }

  protected isAtLandmark(kernels: GridKernels): boolean {
    return kernels.denseIsAtLandmark() === 1
  }

  protected setLandmark(kernels: GridKernels): void {
    kernels.denseSetLandmark()
  }

  protected measure(kernels: GridKernels): void {
    kernels.denseMeasure()
  }

  population(budget: Budget): bigint {
    return BigInt(this.machine.call(budget, (kernels) => kernels.densePopulation()))
  }

  /** About what the next generation would cost the sparse engine. At least one must have been run. */
  sparseGenerationWork(budget: Budget): number {
    return this.machine.call(
      budget,
      (kernels) => kernels.denseCountActive(kernels.SPARSE_TILE_SIDE.value) * kernels.sparseTileWork(),
    )
  }

  /** `paint` for the whole grid, at less cost for each call. */
  paintGrid(target: Uint8Array, budget: Budget): void {
    this.machine.call(budget, (kernels) => this.paintClip(kernels, target, wholeGrid(this.grid), budget))
  }

  protected paintClip(kernels: GridKernels, target: Uint8Array, clip: PlacedClip, budget: Budget): void {
    const { x, y, width, shift, start, stride } = clip
    const [length, height] = [squaresOver(width, shift), squaresOver(clip.height, shift)]
    const [{ bytes }, from] = [this.machine, kernels.denseTransfer()]
    const mostRows = Math.floor(kernels.TRANSFER_BYTES.value / length)
    for (let top = 0; top < height; top += mostRows) {
      const rows = Math.min(mostRows, height - top)
      kernels.denseReadBytes(x, y + (top << shift), width, shift, rows)
      const rowsPerCopy = length === stride ? rows : 1
      for (let row = 0; row < rows; row += rowsPerCopy) {
        target.set(
          bytes.subarray(from + row * length, from + (row + rowsPerCopy) * length),
          start + (top + row) * stride,
        )
      }
      budget.record((rows / rowsPerCopy) * WORK_PER_COPY)
    }
  }

  protected viewOfClip(kernels: GridKernels, { x, y, width, height, shift }: Clip, budget: Budget): Pattern {
    const [columns, rows] = [squaresOver(width, shift + LEAF_LEVEL), squaresOver(height, shift)]
    const [{ words }, from] = [this.machine, kernels.denseTransfer() >> 2]
    const tree = new TreeBuilder(budget)
    const leaves: Node[] = []
    let live = 0
    for (let top = 0; top < rows; top += LEAF_SIDE) {
      kernels.denseReadLeaves(x, y + (top << shift), width, shift, Math.min(LEAF_SIDE, rows - top))
      for (let column = 0; column < columns; column++) {
        const leaf = tree.leaf(words, from + column * LEAF_WORDS)
        leaves.push(leaf)
        if (leaf !== EMPTY) live++
      }
    }
    budget.record(WORK_PER_TREE + leaves.length * WORK_PER_READ_LEAF + live * WORK_PER_LIVE_LEAF)
    if (live === 0) return Pattern.EMPTY
    const [root, level] = joinLeaves(tree, leaves, columns, leaves.length / columns)
    return new Pattern(tree.finish(), root, level, BigInt(x >> shift), BigInt(y >> shift)).prepayMeasuring(budget)
  }
}
