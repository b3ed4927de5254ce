import {
  type Box,
  type Budget,
  boxOf,
  cellSeenAt,
  contains,
  type FiniteGrid,
  forEachLeaf,
  type Pattern,
  RowBuilder,
  type Rule,
} from '../../life/index.ts'
import { min } from '../../life/integers.ts'
import { Machine, outOfMemory, SHARED_WORKSPACE, type Workspace } from '../machine.ts'
import { MOST_PER_CALL, type Run } from '../run.ts'
import { paintPattern, type Viewport, viewOf } from '../view.ts'
import type { DenseKernels } from './kernels.ts'

const WORK_PER_GHOST = 30
const WORK_PER_LIVE_CELL = 2

/** The kernel's coordinates count from the corner of the ring of ghost cells. */
const RING_CORNER = { x: -1n, y: -1n }

interface Earlier {
  readonly pattern: Pattern
  readonly age: bigint
}

function openGrid(kernels: DenseKernels, grid: FiniteGrid): void {
  const { topology, width, height } = grid
  const wrapsRows = (topology === 'torus' && !grid.shiftX) || grid.twist === 'y'
  const wrapsColumns = (topology === 'torus' && !grid.shiftY) || grid.twist === 'x'
  if (!kernels.denseOpen(width, height, wrapsRows, wrapsColumns)) throw outOfMemory()
  const addGhost = (x: number, y: number): void => {
    const from = cellSeenAt(grid, x, y)
    if (from) kernels.denseAddGhost(x + 1, y + 1, from[0] + 1, from[1] + 1)
  }
  if (topology === 'plane') return
  for (const x of [-1, width]) {
    for (const y of [-1, height]) addGhost(x, y)
    if (!wrapsColumns) for (let y = 0; y < height; y++) addGhost(x, y)
  }
  if (!wrapsRows) for (const y of [-1, height]) for (let x = 0; x < width; x++) addGhost(x, y)
}

/**
 * A finite grid of any topology, every cell in every generation.
 *
 * A finite grid has finitely many states, so it must repeat. By Brent's method, each generation is
 * compared with the last one whose number is a power of two; once the period is known, any
 * generation is less than one period away.
 */
export class DenseRun implements Run {
  elapsed = 0n
  readonly #machine: Machine<DenseKernels>
  readonly #grid: FiniteGrid
  #rememberedAt = 0n
  #keepsRemembered = false
  #period: bigint | undefined

  /** `earlier` holds the cells of `age` generations ago. It is then the only one that generations are compared with. */
  constructor(
    pattern: Pattern,
    rule: Rule,
    grid: FiniteGrid,
    budget: Budget,
    workspace: Workspace = SHARED_WORKSPACE,
    earlier?: Earlier,
  ) {
    if (pattern.bounds && !contains(boxOf(grid), pattern.bounds)) throw new Error('A live cell is outside the grid')
    this.#grid = grid
    this.#machine = new Machine(rule, workspace)
    this.#load(earlier?.pattern ?? pattern, budget)
    this.#machine.call(budget, (kernels) => kernels.denseRemember())
    if (!earlier) return
    // Opening the same grid again leaves the remembered copy as it is.
    this.#load(pattern, budget)
    this.#rememberedAt = -earlier.age
    this.#keepsRemembered = true
  }

  #load(pattern: Pattern, budget: Budget): void {
    const grid = this.#grid
    budget.spend(
      2 * (grid.width + grid.height) * WORK_PER_GHOST + Number(pattern.population) * WORK_PER_LIVE_CELL,
      'loading the grid',
    )
    this.#machine.call(budget, (kernels) => {
      openGrid(kernels, grid)
      forEachLeaf(pattern, RING_CORNER, budget, (leaf, x, y) => {
        this.#machine.post(pattern.words, leaf)
        kernels.denseAddLeaf(x, y)
      })
    })
  }

  advance(generations: bigint, budget: Budget): bigint {
    const start = this.elapsed
    const target = start + generations
    for (;;) {
      if (this.#period) this.elapsed = target - ((target - this.elapsed) % this.#period)
      if (this.elapsed === target || budget.remaining === 0) return this.elapsed - start
      this.#machine.call(budget, (kernels) => this.#advanceSlice(kernels, target - this.elapsed))
    }
  }

  #advanceSlice(kernels: DenseKernels, generations: bigint): void {
    const most = min(generations, MOST_PER_CALL)
    if (this.#period) {
      this.elapsed += BigInt(kernels.denseAdvance(Number(most), false))
      return
    }
    const rememberNextAt = this.#keepsRemembered ? this.elapsed + most + 1n : this.#rememberedAt * 2n || 4n
    this.elapsed += BigInt(kernels.denseAdvance(Number(min(most, rememberNextAt - this.elapsed)), true))
    if (kernels.denseHasRepeated()) {
      this.#period = this.elapsed - this.#rememberedAt
    } else if (this.elapsed === rememberNextAt) {
      kernels.denseRemember()
      this.#rememberedAt = this.elapsed
    }
  }

  population(budget: Budget): bigint {
    return BigInt(this.#machine.call(budget, (kernels) => kernels.densePopulation()))
  }

  bounds(budget: Budget): Box | null {
    return this.snapshot(budget).bounds
  }

  view(viewport: Viewport, budget: Budget): Pattern {
    return viewOf(this.snapshot(budget), viewport, budget.overdraft())
  }

  paint(target: Uint8Array, viewport: Viewport, budget: Budget): void {
    paintPattern(this.snapshot(budget), target, viewport, budget.overdraft())
  }

  snapshot(budget: Budget): Pattern {
    const { width, height } = this.#grid
    const builder = new RowBuilder(budget.overdraft())
    this.#machine.call(budget, (kernels) => {
      const { words } = this.#machine
      for (let y = 0; y < height; y++) {
        const row = kernels.denseRow(y + 1) >> 2
        for (let x = 0; x < width; x += 32)
          if (words[row + (x >> 5)] !== 0) builder.addBits(x, y, words[row + (x >> 5)])
      }
    })
    return builder.finish()
  }
}
