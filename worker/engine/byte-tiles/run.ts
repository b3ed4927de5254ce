import {
  type Box,
  type Budget,
  CONWAY,
  type Grid,
  isInfinitePlane,
  isLifeLike,
  MAX_ENGINE_BYTES,
  type Pattern,
  type Rule,
} from '../../life/index.ts'
import { abs, min } from '../../life/integers.ts'
import { LEAF_WORDS } from '../../life/tree/nodes.ts'
import type { Origin } from '../../life/tree/scan.ts'
import { forEachLayeredLeaf, layersFor } from '../../life/tree/states.ts'
import { boxAt } from '../kernels.ts'
import { Machine, outOfMemory, SHARED_WORKSPACE, type Workspace } from '../machine.ts'
import type { Measures } from '../measures.ts'
import { MOST_PER_CALL, type Run } from '../run.ts'
import { paintPattern, type Viewport, viewOf } from '../view.ts'
import { type ByteTileKernels, INVALID, NO_ROOM } from './kernels.ts'
import { openByteTiles, tileSideFor } from './open.ts'
import { TileReader } from './read.ts'

/** Keeps the coordinates that are loaded well within 32 bits. */
const MAX_SPAN = 2n ** 29n
/** As many leaves as the memory has room for at a byte a cell. */
const MAX_LEAVES = MAX_ENGINE_BYTES / 256

const WORK_PER_LOADED_LAYER = 40
/** A call into the kernels, with the arithmetic on bigints around it. */
const WORK_PER_CALL = 100

interface Figures {
  readonly elapsed: bigint
  readonly population: bigint
  readonly bounds: Box | null
}

/** On an infinite axis, the kernel's 0 is a multiple of a tile's side near the cells. On a finite one it is the grid's. */
function originOf(pattern: Pattern, grid: Grid, side: number): Origin {
  const { x, y } = pattern.bounds ?? pattern
  const near = (place: bigint): bigint => place & BigInt(-side)
  if (isInfinitePlane(grid)) return { x: near(x), y: near(y) }
  return { x: grid.width === 0 ? near(x) : 0n, y: grid.height === 0 ? near(y) : 0n }
}

/** Whether a pattern is worth trying to load. It may still turn out not to fit. */
export const mayFitByteTiles = ({ bounds, leafCount }: Measures): boolean =>
  !bounds || (bounds.width <= MAX_SPAN && bounds.height <= MAX_SPAN && leafCount <= MAX_LEAVES)

/** Any rule on any grid, as tiles with a byte for each cell. Its cost follows the cells that change. */
export class ByteTileRun implements Run {
  elapsed = 0n
  /** Whether no cell will ever change again, so that any count costs the same. */
  hasSettled = false
  readonly #machine: Machine<ByteTileKernels>
  readonly #origin: Origin
  readonly #reader: TileReader
  readonly #side: number
  readonly #layers: number
  #figures: Figures | undefined

  constructor(pattern: Pattern, rule: Rule, grid: Grid, budget: Budget, workspace: Workspace = SHARED_WORKSPACE) {
    this.#side = tileSideFor(rule)
    this.#layers = layersFor(rule.states)
    this.#origin = originOf(pattern, grid, this.#side)
    const { bounds } = pattern
    if (bounds && (bounds.width > MAX_SPAN || bounds.height > MAX_SPAN)) throw outOfMemory()
    const lifeLike = isLifeLike(rule) ? rule : rule.class === 'generations' ? rule.base : CONWAY
    this.#machine = new Machine(lifeLike, workspace)
    this.#reader = new TileReader(this.#machine, this.#origin, this.#side)
    openByteTiles(this.#machine, rule, grid, workspace.maxBytes, budget)
    this.#load(pattern, budget)
  }

  #load(pattern: Pattern, budget: Budget): void {
    const invalid = (): Error => new Error('A live cell is outside the grid, or in a state that the rule lacks')
    const { bounds, words: tree } = pattern
    if (bounds && abs(bounds.x - this.#origin.x) + abs(bounds.y - this.#origin.y) > MAX_SPAN) throw invalid()
    forEachLayeredLeaf(pattern, this.#origin, budget, (leaf, x, y) => {
      budget.spend(WORK_PER_CALL + leaf.length * WORK_PER_LOADED_LAYER, 'loading the pattern')
      const outcome = this.#machine.call(budget, (kernels) => {
        const { words } = this.#machine
        for (let layer = 0, at = kernels.BYTE_TILES_LAYERS.value >> 2; layer < leaf.length; layer++) {
          for (let i = 0; i < LEAF_WORDS; i++) words[at++] = tree[leaf[layer] + i]
        }
        return kernels.byteTilesAddLeaf(x, y, leaf.length)
      })
      if (outcome === NO_ROOM) throw outOfMemory()
      if (outcome === INVALID) throw invalid()
    })
  }

  advance(generations: bigint, budget: Budget): bigint {
    const start = this.elapsed
    const target = start + generations
    while (this.elapsed < target && budget.remaining > 0) {
      this.#machine.call(budget, (kernels) => {
        budget.record(WORK_PER_CALL)
        const done = kernels.byteTilesAdvance(Number(min(target - this.elapsed, MOST_PER_CALL)))
        if (done === 0 && kernels.byteTilesAreFull()) throw outOfMemory()
        this.hasSettled = kernels.byteTilesHaveSettled() === 1
        this.elapsed = this.hasSettled ? target : this.elapsed + BigInt(done)
      })
    }
    return this.elapsed - start
  }

  /** How many tiles hold a live cell. */
  tileCount(budget: Budget): number {
    return this.#reader.tiles(budget).length
  }

  /** About the most memory that a snapshot would take. */
  snapshotBytes(budget: Budget): number {
    return (this.tileCount(budget) * this.#side ** 2 * this.#layers) / 8
  }

  population(budget: Budget): bigint {
    return this.#measure(budget).population
  }

  bounds(budget: Budget): Box | null {
    return this.#measure(budget).bounds
  }

  view(viewport: Viewport, budget: Budget): Pattern {
    return viewOf(this.#around(viewport, budget), viewport, budget.overdraft())
  }

  paint(target: Uint8Array, viewport: Viewport, budget: Budget): void {
    if (viewport.scale === 1n) this.#reader.paint(target, viewport.window, budget)
    else paintPattern(this.#around(viewport, budget), target, viewport, budget.overdraft())
  }

  snapshot(budget: Budget): Pattern {
    return this.#reader.patternOf(this.#reader.tiles(budget), this.#layers, budget)
  }

  /** The tiles that a window touches. A view that is zoomed out needs no states. */
  #around({ window, scale }: Viewport, budget: Budget): Pattern {
    return this.#reader.patternOf(this.#reader.tiles(budget, window), scale === 1n ? this.#layers : 1, budget)
  }

  #measure(budget: Budget): Figures {
    return this.#machine.call(budget, (kernels) => {
      if (this.#figures?.elapsed === this.elapsed) return this.#figures
      budget.record(WORK_PER_CALL)
      const population = BigInt(kernels.byteTilesMeasure())
      const bounds = population === 0n ? null : boxAt(this.#machine.words, kernels.BYTE_TILES_BOUNDS, this.#origin)
      this.#figures = { elapsed: this.elapsed, population, bounds }
      return this.#figures
    })
  }
}
