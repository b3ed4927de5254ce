import { type Budget, type FiniteGrid, fillsEmptySpace, type LifeLikeRule, Pattern } from '../../life/index.ts'
import { max, min } from '../../life/integers.ts'
import { ChoosingRun } from '../choice.ts'
import { Machine, SHARED_WORKSPACE, type Workspace } from '../machine.ts'
import { RelayRun } from '../relay.ts'
import type { Run } from '../run.ts'
import { DenseRun, leavesOver } from './dense.ts'
import type { Landmark } from './grid-run.ts'
import type { GridKernels } from './kernels.ts'
import { SparseRun } from './sparse.ts'

/** On a grid of this many cells or fewer, a dense generation costs no more than a dozen tiles. */
const MOST_SMALL_CELLS = 128 * 128

/** The most that changing engines costs, for each 16 x 16 square of the grid. */
const SWITCH_WORK_PER_LEAF = 400

/** An engine is taken up only where it is this many times as fast, so that a close case does not go back and forth. */
const GAIN = 2

/** The dense engine's activity is measured after this many generations, or half of those so far if that is more. */
const LEAST_DENSE_SPAN = 64n
/** The sparse engine's cost is looked at after this much work. */
const SPARSE_SPAN_WORK = 1_000_000

/** HashLife pays only over this many generations, and only on a pattern whose generations cost this much. */
const LEAST_PLANE_SPAN = 1024n
const LEAST_PLANE_RATE = 2000
/** A pattern that stays clear of the edges for this many spans probably repeats, which the plane's engines miss. */
const MOST_PLANE_SPANS = 64

/**
 * A large finite grid, on whichever engine costs least.
 *
 * The sparse engine computes only the tiles that change, and the dense one every cell, at a third of the cost for
 * each. A run changes over once it has lost as much work as the change costs. Each change starts the search for a
 * period again, so each stay on the dense engine is twice as long as the last, and one is long enough in the end.
 *
 * Nothing travels faster than a cell a generation. So a large pattern that is far from every edge runs as if on the
 * infinite plane, with HashLife, for as many generations as that distance.
 */
class FiniteRun extends RelayRun<DenseRun | SparseRun | ChoosingRun> {
  readonly #rule: LifeLikeRule
  readonly #grid: FiniteGrid
  readonly #workspace: Workspace
  readonly #landmark: Landmark | undefined
  /** The work of one generation on the dense engine, and of one change of engine. */
  readonly #denseRate: number
  readonly #switchWork: number

  /** On the dense engine, its work so far. On the sparse one, how much more that has taken than the dense one would. */
  #work = 0
  /** The generation, counted on the engine in use, at which the choice is next looked at. */
  #reviewAt = 0n
  #leastDenseWork: number
  #planeSpans = 0

  constructor(
    cells: Pattern | Uint8Array,
    rule: LifeLikeRule,
    grid: FiniteGrid,
    budget: Budget,
    workspace: Workspace,
    landmark: Landmark | undefined,
  ) {
    const [denseRate, tileRate] = new Machine<GridKernels>(rule, workspace).call(budget, (kernels) => [
      kernels.denseGenerationWork(grid.width, grid.height),
      kernels.sparseTileWork(),
    ])
    // Leaves that lie side by side share a tile, three or four to one.
    super(
      cells instanceof Pattern && Number(cells.leafCount) * tileRate <= GAIN * denseRate
        ? new SparseRun(cells, rule, grid, budget, workspace, landmark)
        : new DenseRun(cells, rule, grid, budget, workspace, landmark),
    )
    this.#rule = rule
    this.#grid = grid
    this.#workspace = workspace
    this.#landmark = landmark
    this.#leastDenseWork = this.#switchWork = leavesOver(grid) * SWITCH_WORK_PER_LEAF
    this.#denseRate = denseRate
  }

  advance(generations: bigint, budget: Budget): bigint {
    const start = this.elapsed
    const target = start + generations
    while (this.elapsed < target && budget.remaining > 0) {
      const [run, left] = [this.run, target - this.elapsed]
      if (run instanceof ChoosingRun) this.#advanceOnPlane(run, left, budget)
      // A change of engine would forget the period, which is worth more than any engine over a long way.
      else if (run.period && left >= run.period) run.advance(left, budget)
      else if (run instanceof DenseRun) this.#advanceDense(run, left, budget)
      else this.#advanceSparse(run, left, budget)
    }
    return this.elapsed - start
  }

  #advanceDense(dense: DenseRun, left: bigint, budget: Budget): void {
    if (dense.elapsed >= this.#reviewAt) {
      this.#reviewAt = dense.elapsed + max(LEAST_DENSE_SPAN, dense.elapsed / 2n)
      if (this.#work >= this.#leastDenseWork && dense.sparseGenerationWork(budget) * GAIN < this.#denseRate) {
        this.#leastDenseWork *= 2
        this.#switchTo('sparse', budget)
        return
      }
    }
    const spentBefore = budget.spent
    dense.advance(min(left, this.#reviewAt - dense.elapsed), budget)
    this.#work += budget.spent - spentBefore
  }

  #advanceSparse(sparse: SparseRun, left: bigint, budget: Budget): void {
    if (this.#work > this.#switchWork) {
      this.#switchTo('dense', budget)
      return
    }
    const span = budget.share(SPARSE_SPAN_WORK)
    const done = sparse.advance(left, span)
    if (sparse.period) return
    this.#work = Math.max(0, this.#work + span.spent - this.#denseRate * Number(done))
    const mayGain = left - done >= LEAST_PLANE_SPAN && span.spent >= LEAST_PLANE_RATE * Number(done)
    // A given landmark must see every generation.
    if (!mayGain || this.#landmark || sparse.elapsed < this.#reviewAt || budget.remaining < span.spent) return
    this.#reviewAt = 2n * sparse.elapsed
    if (this.#safeGenerations(budget) > 0n) this.#switchTo('plane', budget)
  }

  #advanceOnPlane(plane: ChoosingRun, left: bigint, budget: Budget): void {
    if (plane.elapsed === this.#reviewAt) {
      const safe = this.#safeGenerations(budget)
      if (safe === 0n) {
        this.#switchTo('sparse', budget)
        return
      }
      this.#planeSpans++
      this.#reviewAt += safe
    }
    plane.advance(min(left, this.#reviewAt - plane.elapsed), budget)
  }

  /** For how many generations no cell can reach the grid's outermost ones; 0 if the plane is not worth it. */
  #safeGenerations(budget: Budget): bigint {
    const bounds = this.#planeSpans < MOST_PLANE_SPANS && this.run.bounds(budget)
    if (!bounds) return 0n
    const { x, y, width, height } = bounds
    const margin = [x, y, BigInt(this.#grid.width) - x - width, BigInt(this.#grid.height) - y - height].reduce(min)
    return margin > LEAST_PLANE_SPAN ? margin - 1n : 0n
  }

  #switchTo(engine: 'dense' | 'sparse' | 'plane', budget: Budget): void {
    const [{ elapsed }, pattern, overdraft] = [this, this.snapshot(budget), budget.overdraft()]
    const landmark = this.#landmark && { ...this.#landmark, age: this.#landmark.age + elapsed }
    this.handOver(
      engine === 'plane'
        ? new ChoosingRun(pattern, this.#rule, overdraft, this.#workspace)
        : new (engine === 'dense' ? DenseRun : SparseRun)(
            pattern,
            this.#rule,
            this.#grid,
            overdraft,
            this.#workspace,
            landmark,
          ),
    )
    this.#work = 0
    this.#reviewAt = 0n
  }
}

/**
 * Loads a finite grid into the engine that suits it.
 * @param cells A pattern, or a byte for each cell of the grid, row after row.
 */
export function startFiniteRun(
  cells: Pattern | Uint8Array,
  rule: LifeLikeRule,
  grid: FiniteGrid,
  budget: Budget,
  workspace: Workspace = SHARED_WORKSPACE,
  landmark?: Landmark,
): Run {
  const isAlwaysDense = grid.width * grid.height <= MOST_SMALL_CELLS || fillsEmptySpace(rule)
  return new (isAlwaysDense ? DenseRun : FiniteRun)(cells, rule, grid, budget, workspace, landmark)
}
