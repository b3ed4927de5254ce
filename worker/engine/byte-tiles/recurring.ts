import { type Budget, type Grid, isInfinitePlane, MIB, type Pattern, type Rule } from '../../life/index.ts'
import { sameCells } from '../../life/tree/combine.ts'
import { SHARED_WORKSPACE, type Workspace } from '../machine.ts'
import { RelayRun } from '../relay.ts'
import { ByteTileRun } from './run.ts'

/** The cells are looked at every so many generations at first. It is a multiple of the commonest periods. */
const FIRST_STRIDE = 12n
/** A shorter way is over sooner than a search, or loading the cells in another place, would pay for itself. */
const FEWEST_GENERATIONS = 1000n
/** The stride doubles while a look costs more than this share of the generations before it. */
const LOOKING_SHARE = 1 / 8
/** A comparison holds several trees at once, so a larger pattern is not watched. */
export const MOST_WATCHED_BYTES = MIB

interface Landmark {
  readonly pattern: Pattern
  /** As `elapsed` counts. */
  readonly at: bigint
}

interface Recurrence {
  readonly period: bigint
  readonly dx: bigint
  readonly dy: bigint
}

/**
 * Byte tiles where HashLife cannot help, with a watch for the cells' return. By Brent's method they are compared with a
 * landmark, which moves up whenever the run has come twice as far. On an infinite axis they may return in another place,
 * so once an oscillator or a spaceship is all that is left, any generation is near.
 */
export class RecurringRun extends RelayRun<ByteTileRun> {
  readonly #load: (pattern: Pattern, budget: Budget) => ByteTileRun
  readonly #grid: Grid
  #stride = FIRST_STRIDE
  #landmark: Landmark | undefined
  /** From an earlier run. It stays where it is, and strides are counted from it. */
  #inherited: Landmark | undefined
  #nextLandmarkAt = 0n
  #recurrence: Recurrence | undefined
  /** The work of the generations since the last look. */
  #work = 0

  constructor(pattern: Pattern, rule: Rule, grid: Grid, budget: Budget, workspace: Workspace = SHARED_WORKSPACE) {
    super(new ByteTileRun(pattern, rule, grid, budget, workspace))
    this.#load = (cells, loading) => new ByteTileRun(cells, rule, grid, loading, workspace)
    this.#grid = grid
  }

  /** Watches too for the cells of `age` generations before this run began. */
  inherit(landmark: { readonly pattern: Pattern; readonly age: bigint } | undefined): this {
    this.#inherited = landmark && { pattern: landmark.pattern, at: -landmark.age }
    return this
  }

  advance(generations: bigint, budget: Budget): bigint {
    const start = this.elapsed
    const target = start + generations
    while (this.elapsed < target && budget.remaining > 0) {
      const left = target - this.elapsed
      const known = this.#recurrence
      if (left < FEWEST_GENERATIONS || this.run.hasSettled || (known && left < known.period)) {
        this.run.advance(left, budget)
      } else if (known) this.#skip(known, left / known.period, budget)
      else this.#watch(left, budget)
    }
    return this.elapsed - start
  }

  #skip({ period, dx, dy }: Recurrence, periods: bigint, budget: Budget): void {
    if (dx !== 0n || dy !== 0n) {
      this.handOver(this.#load(this.snapshot(budget).translate(dx * periods, dy * periods), budget.overdraft()))
    }
    this.before += period * periods
  }

  /** Runs to the next multiple of the stride, and looks there. */
  #watch(left: bigint, budget: Budget): void {
    const toNext = this.#stride - ((this.elapsed - (this.#inherited?.at ?? 0n)) % this.#stride)
    const atStart = budget.spent
    const done = this.run.advance(toNext < left ? toNext : left, budget)
    const beforeLook = budget.spent
    this.#work += beforeLook - atStart
    if (done < toNext) return
    this.#recurrence =
      this.#compare(this.#landmark, budget.overdraft()) ?? this.#compare(this.#inherited, budget.overdraft())
    if (budget.spent - beforeLook > this.#work * LOOKING_SHARE) this.#stride *= 2n
    this.#work = 0
    if (this.#recurrence) this.#landmark = undefined
    else if (this.elapsed >= this.#nextLandmarkAt) this.#moveLandmark(budget)
  }

  #isSmall(budget: Budget): boolean {
    return this.run.snapshotBytes(budget) <= MOST_WATCHED_BYTES
  }

  #moveLandmark(budget: Budget): void {
    this.#landmark = this.#isSmall(budget) ? { pattern: this.snapshot(budget), at: this.elapsed } : undefined
    this.#nextLandmarkAt = 2n * this.elapsed
  }

  #compare(landmark: Landmark | undefined, budget: Budget): Recurrence | undefined {
    if (!landmark) return undefined
    const { pattern, at } = landmark
    if (this.population(budget) !== pattern.population) return undefined
    const [then, now] = [pattern.bounds, this.bounds(budget)]
    if (then?.width !== now?.width || then?.height !== now?.height) return undefined
    const [dx, dy] = then && now ? [now.x - then.x, now.y - then.y] : [0n, 0n]
    const { width, height } = isInfinitePlane(this.#grid) ? { width: 0, height: 0 } : this.#grid
    if ((dx !== 0n && width !== 0) || (dy !== 0n && height !== 0) || !this.#isSmall(budget)) return undefined
    const isBack = sameCells(pattern.translate(dx, dy), this.snapshot(budget), budget)
    return isBack ? { period: this.elapsed - at, dx, dy } : undefined
  }
}
