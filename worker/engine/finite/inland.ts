import { type Box, type Budget, type FiniteGrid, fillsEmptySpace, type Pattern, type Rule } from '../../life/index.ts'
import { min } from '../../life/integers.ts'
import { ChoosingRun } from '../choice.ts'
import { SHARED_WORKSPACE, type Workspace } from '../machine.ts'
import type { Run } from '../run.ts'
import type { Viewport } from '../view.ts'
import { DenseRun } from './dense.ts'

/** With less room than this, measuring it again would cost more than the dense engine. */
const LEAST_MARGIN = 64n

/** The dense engine is the faster once more than one leaf in this many holds a live cell. */
const SPARSE = 16
const CELLS_PER_LEAF = 256

/** A pattern that stays clear of the edges for this many rounds probably repeats, which only the dense engine finds. */
const MOST_ROUNDS = 64

/** For how many generations no cell can reach the grid's outermost ring, so that its edges cannot matter. */
function safeGenerations(pattern: Pattern, { width, height }: FiniteGrid): bigint {
  const { bounds } = pattern
  if (!bounds || Number(pattern.leafCount) * CELLS_PER_LEAF * SPARSE > width * height) return 0n
  const [right, bottom] = [BigInt(width) - bounds.x - bounds.width, BigInt(height) - bounds.y - bounds.height]
  const margin = [bounds.x, bounds.y, right, bottom].reduce(min)
  return margin < LEAST_MARGIN ? 0n : margin - 1n
}

export const isFarFromEdges = (pattern: Pattern, rule: Rule, grid: FiniteGrid): boolean =>
  !fillsEmptySpace(rule) && safeGenerations(pattern, grid) > 0n

/**
 * A small pattern in the middle of a large finite grid. Nothing travels faster than a cell a
 * generation, so until it nears an edge it runs on the infinite plane, at a cost that follows the
 * pattern and not the grid. From then on it runs on the dense engine.
 */
export class InlandRun implements Run {
  readonly #rule: Rule
  readonly #grid: FiniteGrid
  readonly #workspace: Workspace
  #run: Run
  /** The generations on the plane, once the dense engine has taken over. */
  #before = 0n
  /** The generation at which the margin must be measured again; undefined on the dense engine. */
  #safeUntil: bigint | undefined
  #rounds = 0

  constructor(pattern: Pattern, rule: Rule, grid: FiniteGrid, budget: Budget, workspace: Workspace = SHARED_WORKSPACE) {
    this.#workspace = workspace
    this.#rule = rule
    this.#grid = grid
    this.#run = new ChoosingRun(pattern, rule, budget, workspace)
    this.#safeUntil = safeGenerations(pattern, grid)
  }

  get elapsed(): bigint {
    return this.#before + this.#run.elapsed
  }

  advance(generations: bigint, budget: Budget): bigint {
    const start = this.elapsed
    const target = start + generations
    while (this.elapsed < target && budget.remaining > 0) {
      if (this.elapsed === this.#safeUntil) this.#measureMargin(budget)
      else this.#run.advance(min(target, this.#safeUntil ?? target) - this.elapsed, budget)
    }
    return this.elapsed - start
  }

  #measureMargin(budget: Budget): void {
    const { elapsed } = this
    const pattern = this.#run.snapshot(budget)
    const safe = ++this.#rounds < MOST_ROUNDS ? safeGenerations(pattern, this.#grid) : 0n
    this.#safeUntil = safe > 0n ? elapsed + safe : undefined
    if (safe > 0n) return
    this.#run = new DenseRun(pattern, this.#rule, this.#grid, budget.overdraft(), this.#workspace)
    this.#before = elapsed
  }

  population(budget: Budget): bigint {
    return this.#run.population(budget)
  }

  bounds(budget: Budget): Box | null {
    return this.#run.bounds(budget)
  }

  view(viewport: Viewport, budget: Budget): Pattern {
    return this.#run.view(viewport, budget)
  }

  paint(target: Uint8Array, viewport: Viewport, budget: Budget): void {
    this.#run.paint(target, viewport, budget)
  }

  snapshot(budget: Budget): Pattern {
    return this.#run.snapshot(budget)
  }
}
