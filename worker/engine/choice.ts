import { type Box, type Budget, MemoryExceededError, Pattern } from '../life/index.ts'
import { max, min } from '../life/integers.ts'
import { LEAF_SIDE } from '../life/tree/nodes.ts'
import { isWorthWatching, jumpOnNarrowLeaves, leafSideFor } from './hashlife/narrow-leaves.ts'
import { QuadtreeRun } from './hashlife/run.ts'
import { outOfMemory, SHARED_WORKSPACE, type Workspace } from './machine.ts'
import { guessPeriod, SAMPLE_GAP } from './period-guess.ts'
import { type Engine, type PlaneEngines, type PlaneRule, planeEnginesFor, type Tiles } from './plane-engines.ts'
import type { Run } from './run.ts'
import { Stint } from './stint.ts'
import { TileRun } from './tiles/run.ts'
import { paintPattern, type Viewport, viewOf } from './view.ts'

/** An engine is judged over spans of generations. On tiles, this many at first, then a third of those run so far. */
const FIRST_SPAN = 16n
/** On HashLife, a span is half of those run so far, which is one step while steps double, or this much work. */
const MOST_SPAN_WORK = 10_000_000

/** HashLife is not tried on what tiles would finish within this much work. */
const LEAST_WORK = 500_000

/**
 * HashLife may fall behind tiles by this share of the work that they have left, before it is given up. Giving up too
 * soon can cost forty times the work on a breeder, and too late only this share more on chaos.
 */
const LAG_SHARE = 1 / 6
/** Or by this share of the budget. It is generous, since tiles would then not reach the end either. */
const BUDGET_SHARE = 3 / 4
/** But not while each of its spans costs less, for each generation, than this share of the one before. */
const CATCHING_UP = 0.75
/** Once HashLife is given up, tiles get this many times its work before it is tried again. */
const PATIENCE = 4

/** A guess at a pattern's growth adds at most this many times the work that tiles would take at its present size. */
const MOST_GROWTH = 3

/** Steps shorter than this hold no leaps, so HashLife wins on few patterns, and shows it soon. It may then lag less. */
const SHORT_STEP = 8n
const SHORT_STEP_LAG_SHARE = 1 / 64

/**
 * A small pattern without a period is most likely a methuselah, which tiles see to its end for a third of HashLife's work.
 * It gets about the life of a very long-lived one, once, and a wrong guess loses no more than this work.
 */
const SMALL_CHAOS_RATE = 1200
const CHAOS_GENERATIONS = 50_000
const MOST_CHAOS_WORK = 16_000_000

const otherThan = (engine: Engine): Engine => (engine === 'tiles' ? 'hashLife' : 'tiles')

/** What the work of tiles grows with: the leaves, and a few more for the empty tiles around even the smallest pattern. */
const sizeOf = (leafCount: bigint | number): number => Number(leafCount) + 4

/**
 * The infinite plane, on whichever engine is making better progress.
 *
 * On chaos, which never repeats, tiles take a third of HashLife's work or less; on anything regular HashLife
 * soon wins by any factor. So a run stays on tiles while the pattern is settling or the end is near,
 * and otherwise tries HashLife, which keeps the run unless it falls too far behind what tiles would
 * have done. Spans reach across calls, so a run that is taken in small pieces is judged as a whole.
 * All of this is decided on counted work, so the same request always takes the same path.
 */
export class ChoosingRun implements Run {
  readonly #engines: PlaneEngines
  readonly #workspace: Workspace
  readonly #horizon: bigint | undefined
  /** The engine, or just the cells: after a jump on narrow leaves, or if no engine could take them. */
  #holder: Tiles | QuadtreeRun | Pattern
  /** The engine to go on with after such a jump. */
  #next: Engine = 'hashLife'
  #stint = new Stint()
  /** The generations that earlier engines ran. */
  #before = 0n
  readonly #ruledOut = new Set<Engine>()

  /** The generation at which the run is expected to end, and the count that it was last asked to advance by. */
  #end = 0n
  #step = 0n
  /** Whether a call has run out of budget. Any later call shows that the budget does not end the run. */
  #getsNewBudgets = false

  /** The work that tiles take for each generation, when the pattern has the size `#size`. */
  #tileRate: number
  #size: number
  readonly #firstSize: number
  /** Work that tiles get before HashLife is tried again. */
  #tilesOwed = 0
  #hasWaitedForChaos = false

  /** `horizon` is as in `RunOptions`. */
  constructor(
    pattern: Pattern,
    rule: PlaneRule,
    budget: Budget,
    workspace: Workspace = SHARED_WORKSPACE,
    horizon?: bigint,
  ) {
    const engines = planeEnginesFor(rule, workspace)
    this.#engines = engines
    this.#workspace = workspace
    this.#horizon = horizon
    this.#holder = pattern
    this.#size = sizeOf(pattern.leafCount)
    this.#firstSize = this.#size
    this.#tileRate = engines.mayFitTiles(pattern) ? this.#size * engines.tileWorkPerLeaf : Number.POSITIVE_INFINITY
    this.#load(engines.firstFor(pattern, horizon), pattern, budget)
  }

  get elapsed(): bigint {
    return this.#before + (this.#holder instanceof Pattern ? 0n : this.#holder.elapsed)
  }

  advance(generations: bigint, budget: Budget): bigint {
    const start = this.elapsed
    const target = start + generations
    this.#end = max(target, this.#horizon ?? 2n * start)
    this.#step = generations
    while (this.elapsed < target && budget.remaining > 0) {
      const holder = this.#holder
      if (holder instanceof Pattern) {
        if (this.#ruledOut.size === 2) throw outOfMemory()
        this.#switchTo(this.#next, budget)
        continue
      }
      const left = target - this.elapsed
      const engine = holder instanceof QuadtreeRun ? 'hashLife' : 'tiles'
      let wantsOther = true
      try {
        wantsOther =
          holder instanceof QuadtreeRun
            ? this.#advanceHashLife(holder, left, budget)
            : this.#advanceTiles(holder, left, budget) && !this.#takesBetterWay(holder, target, budget)
      } catch (error) {
        this.#giveUp(engine, error)
      }
      if (wantsOther) this.#switchTo(otherThan(engine), budget)
    }
    this.#getsNewBudgets ||= this.elapsed < target
    return this.elapsed - start
  }

  /** Adds the work of `task` to the present span's. */
  #metered<T>(budget: Budget, task: () => T): T {
    const spentBefore = budget.spent
    const result = task()
    this.#stint.spanWork += budget.spent - spentBefore
    return result
  }

  /** Runs to the end of the span at most, and says whether to try HashLife. */
  #advanceTiles(tiles: Tiles, generations: bigint, budget: Budget): boolean {
    const stint = this.#stint
    if (tiles instanceof TileRun && this.elapsed + generations === this.#horizon) tiles.letGlidersEscape()
    if (
      this.#end - this.elapsed < this.#engines.fewestGenerations ||
      tiles.hasSettled ||
      this.#ruledOut.has('hashLife')
    ) {
      this.#metered(budget, () => tiles.advance(generations, budget))
      return false
    }
    if (stint.spans.length === 0) stint.spans.push({ population: Number(tiles.population(budget)), rate: 0 })
    const spanEnd = stint.spanStart + max(FIRST_SPAN, (stint.spanStart / 6n) * 2n)
    const count = min(generations, spanEnd - tiles.elapsed)
    if (count > 0n) this.#metered(budget, () => tiles.advance(count, budget))
    return tiles.elapsed >= spanEnd && this.#judgeTiles(tiles, budget)
  }

  #judgeTiles(tiles: Tiles, budget: Budget): boolean {
    const stint = this.#stint
    const { work, rate } = stint.endSpan(tiles.elapsed)
    const settles = stint.addSpan({ population: Number(tiles.population(budget)), rate })
    this.#tileRate = rate
    this.#tilesOwed -= work
    const left = this.#end - this.elapsed
    const leastWork = Math.max(LEAST_WORK, (tiles.tileCount(budget) * this.#engines.learningWork) / this.#lagShare)
    const isWorthIt = left >= this.#engines.fewestGenerations && rate * Number(left) >= leastWork
    return isWorthIt && !settles && !tiles.hasSettled && this.#tilesOwed <= 0 && budget.remaining > 0
  }

  /**
   * Before a call that takes the run to its horizon goes to HashLife, looks for the pattern's period. That may show a better
   * way: narrow leaves, whose cells cannot be read in place, or more time on tiles. Says whether one was taken.
   */
  #takesBetterWay(tiles: Tiles, target: bigint, budget: Budget): boolean {
    if (!this.#engines.hasNarrowLeaves || target !== this.#horizon) return false
    if (!isWorthWatching(target - this.elapsed, tiles.tileCount(budget), this.#tileRate, budget)) return false
    const guess = guessPeriod(() => {
      const spentBefore = budget.spent
      this.#metered(budget, () => tiles.advance(BigInt(SAMPLE_GAP), budget))
      this.#tileRate = (budget.spent - spentBefore) / SAMPLE_GAP
      return Number(tiles.population(budget))
    }, budget)
    if (tiles.hasSettled) return true
    if (!guess) return this.#waitsForChaos()
    const leafSide = leafSideFor(guess)
    if (leafSide === LEAF_SIDE) return false
    const jump = jumpOnNarrowLeaves(this.#unload(budget), leafSide, budget, this.#workspace, (run, share) => {
      this.#holder = run
      this.#next = this.#advanceHashLife(run, target - this.elapsed, share) ? 'tiles' : 'hashLife'
    })
    this.#holder = jump.pattern
    this.#before += jump.generations
    return true
  }

  #waitsForChaos(): boolean {
    if (this.#hasWaitedForChaos || this.#tileRate > SMALL_CHAOS_RATE) return false
    this.#hasWaitedForChaos = true
    this.#tilesOwed = Math.min(MOST_CHAOS_WORK, this.#tileRate * CHAOS_GENERATIONS)
    return true
  }

  get #lagShare(): number {
    return this.#step < SHORT_STEP ? SHORT_STEP_LAG_SHARE : LAG_SHARE
  }

  /** Runs until done or behind, and says whether to go back to tiles. */
  #advanceHashLife(hashLife: QuadtreeRun, generations: bigint, budget: Budget): boolean {
    const stint = this.#stint
    let hasLost = false
    let spent = budget.spent
    hashLife.advance(generations, budget, () => {
      stint.spanWork += budget.spent - spent
      const endsSpan = hashLife.elapsed * 2n >= stint.spanStart * 3n || stint.spanWork >= MOST_SPAN_WORK
      hasLost = endsSpan && !this.#ruledOut.has('tiles') && this.#judgeHashLife(hashLife, budget)
      spent = budget.spent
      return !hasLost
    })
    // A step that ran out of budget goes on in the next call.
    stint.spanWork += budget.spent - spent
    return hasLost
  }

  #judgeHashLife(hashLife: QuadtreeRun, budget: Budget): boolean {
    const stint = this.#stint
    const { work, generations, rate, lastRate = Number.POSITIVE_INFINITY } = stint.endSpan(hashLife.elapsed)
    const tileRateBefore = this.#tileRate
    // A pattern that grows costs tiles more too. Counting leaves takes a walk, so it waits until HashLife seems slower.
    if (rate > this.#tileRate) {
      const measures = hashLife.measures(budget)
      const size = sizeOf(measures.leafCount)
      this.#tileRate = this.#engines.mayFitTiles(measures)
        ? (this.#tileRate * size) / this.#size
        : Number.POSITIVE_INFINITY
      this.#size = size
    }
    const loss = work - ((tileRateBefore + this.#tileRate) / 2) * generations
    stint.lag = Math.max(0, stint.lag + loss)
    // A step cannot be left half done, so the next span's loss counts already. It is twice as long, and may be dearer.
    const nextLoss = 2 * loss * Math.max(1, rate / lastRate)
    const isCatchingUp = rate < lastRate * CATCHING_UP || loss < 0
    const workLeft = this.#tileWorkLeft()
    const budgetLeft = this.#getsNewBudgets ? Number.POSITIVE_INFINITY : budget.remaining
    const allowance = Math.min(workLeft * this.#lagShare, budgetLeft * BUDGET_SHARE)
    if (isCatchingUp || Math.min(workLeft, budgetLeft) < LEAST_WORK || !(stint.lag + nextLoss > allowance)) return false
    this.#tilesOwed = stint.work * PATIENCE
    return true
  }

  /** What tiles would take from here to the end, if the pattern went on growing at its average pace so far. */
  #tileWorkLeft(): number {
    const left = Number(this.#end - this.elapsed)
    const growth = (Math.max(0, 1 - this.#firstSize / this.#size) * left) / Number(this.elapsed)
    return left === 0 ? 0 : this.#tileRate * left * (1 + Math.min(MOST_GROWTH, growth / 2))
  }

  #switchTo(engine: Engine, budget: Budget): void {
    this.#load(engine, this.#unload(budget), budget.overdraft())
  }

  #unload(budget: Budget): Pattern {
    const pattern = this.snapshot(budget)
    this.#before = this.elapsed
    this.#holder = pattern
    this.#size = sizeOf(pattern.leafCount)
    this.#stint = new Stint()
    return pattern
  }

  /** Loads the first engine that has room, starting with the one preferred. */
  #load(preferred: Engine, pattern: Pattern, budget: Budget): void {
    for (const engine of [preferred, otherThan(preferred)]) {
      if (this.#ruledOut.has(engine)) continue
      try {
        this.#holder = this.#engines.load[engine](pattern, budget)
        return
      } catch (error) {
        this.#giveUp(engine, error)
      }
    }
  }

  /** Rules out an engine that has run out of memory. Throws any other error, and this one once no engine is left. */
  #giveUp(engine: Engine, error: unknown): void {
    if (!(error instanceof MemoryExceededError) || this.#ruledOut.add(engine).size === 2) throw error
  }

  population(budget: Budget): bigint {
    const holder = this.#holder
    return holder instanceof Pattern ? holder.population : this.#metered(budget, () => holder.population(budget))
  }

  bounds(budget: Budget): Box | null {
    const holder = this.#holder
    return holder instanceof Pattern ? holder.bounds : this.#metered(budget, () => holder.bounds(budget))
  }

  view(viewport: Viewport, budget: Budget): Pattern {
    const holder = this.#holder
    if (holder instanceof Pattern) return viewOf(holder, viewport, budget.overdraft())
    return this.#metered(budget, () => holder.view(viewport, budget))
  }

  paint(target: Uint8Array, viewport: Viewport, budget: Budget): void {
    const holder = this.#holder
    if (holder instanceof Pattern) paintPattern(holder, target, viewport, budget.overdraft())
    else this.#metered(budget, () => holder.paint(target, viewport, budget))
  }

  snapshot(budget: Budget): Pattern {
    return this.#holder instanceof Pattern ? this.#holder : this.#holder.snapshot(budget)
  }
}
