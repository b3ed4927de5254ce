import { type Box, type Budget, MemoryExceededError, Pattern, type Rule } from '../life/index.ts'
import { max, min } from '../life/integers.ts'
import { LEAF_WORDS } from '../life/tree/nodes.ts'
import { HashLifeRun } from './hashlife/run.ts'
import { outOfMemory, SHARED_WORKSPACE, type Workspace } from './machine.ts'
import type { Measures } from './measures.ts'
import type { Run } from './run.ts'
import { mayFitTiles, TileRun } from './tiles/run.ts'
import { paintPattern, type Viewport, viewOf } from './view.ts'

/** Tiles are watched over spans of generations: this many at first, then a third of those run so far. */
const FIRST_SPAN = 16n

/** HashLife needs a few hundred generations to meet the same things twice, so a shorter rest is not worth a trial. */
const FEWEST_GENERATIONS = 1000n
/** Nor is a rest that tiles would finish within this much work. */
const LEAST_WORK = 500_000

/** HashLife has to work out even the ash that tiles let sleep, at about this much for each tile. */
const LEARNING_WORK = 8000

/** A pattern is settling while its population or its activity falls below this share over a span. */
const SETTLING = 0.97

/** HashLife may fall behind tiles by this share of the work that they have left, before it is given up. */
const TRIAL_SHARE = 1 / 8
/** Or by this share of the budget. It is generous, since tiles would then not reach the end either. */
const BUDGET_SHARE = 3 / 4
/** But not while each of its steps costs less, for each generation, than this share of the one before. */
const CATCHING_UP = 0.75
/** After a failed trial, tiles get this many times its work before the next. */
const PATIENCE = 4

/** A pattern whose leaves occur this many times on average is cheaper as a tree from the start. */
const REPETITIVE = 32

type Engine = typeof TileRun | typeof HashLifeRun

/** What the work of tiles grows with: the leaves, and a few more for the empty tiles around even the smallest pattern. */
const sizeOf = (pattern: Pattern | Measures): number => Number(pattern.leafCount) + 4

function suitsTiles(pattern: Pattern): boolean {
  return mayFitTiles(pattern) && Number(pattern.leafCount) <= (pattern.words.length / LEAF_WORDS) * REPETITIVE
}

/**
 * The infinite plane, on whichever engine is making better progress.
 *
 * On chaos, which never repeats, tiles take a third of HashLife's work; on anything regular HashLife
 * soon wins by any factor. So a run stays on tiles while the pattern is settling or the end is near,
 * and otherwise tries HashLife, which keeps the run unless it falls too far behind what tiles would
 * have done. All of this is decided on counted work, so the same request always takes the same path.
 */
export class ChoosingRun implements Run {
  readonly #rule: Rule
  readonly #workspace: Workspace
  /** The engine, or just the cells if none could take them. */
  #holder: TileRun | HashLifeRun | Pattern
  /** The generations that earlier engines ran. */
  #before = 0n
  readonly #ruledOut = new Set<Engine>()

  /** What the last span on tiles showed. Rates are work for each generation. */
  #tileRate = Number.POSITIVE_INFINITY
  #tilePopulation = 0
  /** Work that tiles are still owed before the next trial. */
  #tilesOwed = 0
  /** The size for which `#tileRate` holds. */
  #size = 1

  constructor(pattern: Pattern, rule: Rule, budget: Budget, workspace: Workspace = SHARED_WORKSPACE) {
    this.#workspace = workspace
    this.#rule = rule
    this.#holder = pattern
    this.#load(suitsTiles(pattern) ? TileRun : HashLifeRun, pattern, budget)
  }

  get elapsed(): bigint {
    return this.#before + (this.#holder instanceof Pattern ? 0n : this.#holder.elapsed)
  }

  advance(generations: bigint, budget: Budget): bigint {
    const start = this.elapsed
    const target = start + generations
    while (this.elapsed < target && budget.remaining > 0) {
      const holder = this.#holder
      if (holder instanceof Pattern) throw outOfMemory()
      let wantsOther = true
      try {
        wantsOther =
          holder instanceof TileRun
            ? this.#advanceTiles(holder, target, budget)
            : this.#advanceHashLife(holder, target, budget)
      } catch (error) {
        this.#giveUp(holder instanceof TileRun ? TileRun : HashLifeRun, error)
      }
      if (wantsOther) this.#switchTo(holder instanceof TileRun ? HashLifeRun : TileRun, budget)
    }
    return this.elapsed - start
  }

  /** Runs one span, and says whether to try HashLife. */
  #advanceTiles(tiles: TileRun, target: bigint, budget: Budget): boolean {
    const left = target - this.elapsed
    if (left < FEWEST_GENERATIONS || tiles.hasSettled || this.#ruledOut.has(HashLifeRun)) {
      tiles.advance(left, budget)
      return false
    }
    if (tiles.elapsed === 0n) this.#tilePopulation = Number(tiles.population(budget))
    const spentBefore = budget.spent
    const done = tiles.advance(min(left, max(FIRST_SPAN, (tiles.elapsed / 6n) * 2n)), budget)
    const work = budget.spent - spentBefore
    const [rate, population] = [work / Number(done), Number(tiles.population(budget))]
    const isSettling =
      population < this.#tilePopulation * SETTLING || (tiles.elapsed > done && rate < this.#tileRate * SETTLING)
    this.#tileRate = rate
    this.#tilePopulation = population
    this.#tilesOwed -= work
    const leastWork = Math.max(LEAST_WORK, (tiles.tileCount(budget) * LEARNING_WORK) / TRIAL_SHARE)
    const isWorthIt = left - done >= FEWEST_GENERATIONS && rate * Number(left - done) >= leastWork
    return isWorthIt && !isSettling && !tiles.hasSettled && this.#tilesOwed <= 0 && budget.remaining > 0
  }

  /** Runs until done or behind, and says whether to go back to tiles. */
  #advanceHashLife(hashLife: HashLifeRun, target: bigint, budget: Budget): boolean {
    const spentBefore = budget.spent
    let behind = 0
    let lastRate = Number.POSITIVE_INFINITY
    let hasLost = false
    hashLife.advance(target - this.elapsed, budget, (generations, work) => {
      if (this.#ruledOut.has(TileRun)) return true
      const tileRateBefore = this.#tileRate
      // A pattern that grows costs tiles more too. Counting leaves takes a walk, so it waits until HashLife seems slower.
      if (work > this.#tileRate * Number(generations)) this.#rescaleTileRate(hashLife.measures(budget))
      const loss = work - ((tileRateBefore + this.#tileRate) / 2) * Number(generations)
      behind = Math.max(0, behind + loss)
      const rate = work / Number(generations)
      // A step cannot be left half done, so the next one's loss counts already. It is twice as long, and may be dearer.
      const nextLoss = 2 * loss * Math.max(1, rate / lastRate)
      const isCatchingUp = rate < lastRate * CATCHING_UP || loss < 0
      const workLeft = this.#tileRate * Number(target - this.elapsed)
      const allowance = Math.min(workLeft * TRIAL_SHARE, budget.remaining * BUDGET_SHARE)
      hasLost = Math.min(workLeft, budget.remaining) >= LEAST_WORK && behind + nextLoss > allowance && !isCatchingUp
      lastRate = rate
      return !hasLost
    })
    this.#tilesOwed = (budget.spent - spentBefore) * PATIENCE
    return hasLost
  }

  #rescaleTileRate(pattern: Measures): void {
    const size = sizeOf(pattern)
    this.#tileRate = mayFitTiles(pattern) ? (this.#tileRate * size) / this.#size : Number.POSITIVE_INFINITY
    this.#size = size
  }

  #switchTo(engine: Engine, budget: Budget): void {
    const pattern = this.snapshot(budget)
    this.#before = this.elapsed
    this.#holder = pattern
    this.#size = sizeOf(pattern)
    this.#load(engine, pattern, budget.overdraft())
  }

  /** Loads the first engine that has room, starting with the one preferred. */
  #load(preferred: Engine, pattern: Pattern, budget: Budget): void {
    for (const engine of [preferred, preferred === TileRun ? HashLifeRun : TileRun]) {
      if (this.#ruledOut.has(engine)) continue
      try {
        this.#holder = new engine(pattern, this.#rule, budget, this.#workspace)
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
    return this.#holder instanceof Pattern ? this.#holder.population : this.#holder.population(budget)
  }

  bounds(budget: Budget): Box | null {
    return this.#holder instanceof Pattern ? this.#holder.bounds : this.#holder.bounds(budget)
  }

  view(viewport: Viewport, budget: Budget): Pattern {
    return this.#holder instanceof Pattern
      ? viewOf(this.#holder, viewport, budget.overdraft())
      : this.#holder.view(viewport, budget)
  }

  paint(target: Uint8Array, viewport: Viewport, budget: Budget): void {
    if (this.#holder instanceof Pattern) paintPattern(this.#holder, target, viewport, budget.overdraft())
    else this.#holder.paint(target, viewport, budget)
  }

  snapshot(budget: Budget): Pattern {
    return this.#holder instanceof Pattern ? this.#holder : this.#holder.snapshot(budget)
  }
}
