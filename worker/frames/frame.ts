import { explainMemoryError } from '../engine/evolve.ts'
import type { Run } from '../engine/run.ts'
import { type Viewport, viewOf } from '../engine/view.ts'
import { type Box, Budget, type Pattern, type Universe } from '../life/index.ts'

/** One generation of a run. Nothing is read from the engine until it is asked for, and only during the frame's visit. */
export interface Frame {
  readonly generation: bigint
  readonly population: bigint
  readonly bounds: Box | null
  /** The size of the largest tree that has been taken from it. */
  readonly treeBytes: number
  /** Costs by the window. @throws BudgetExceededError */
  view(viewport: Viewport): Pattern
  /** A copy of the whole state, which outlives the visit. */
  universe(): Universe
}

/** A frame whose cells are at hand. */
export function frameOf(universe: Universe, budget: Budget): Frame {
  const { pattern, generation } = universe
  return {
    generation,
    population: pattern.population,
    bounds: pattern.bounds,
    treeBytes: pattern.words.byteLength,
    view: (viewport) => viewOf(pattern, viewport, budget),
    universe: () => universe,
  }
}

/** A run never refuses to show its cells, but zooming a contrived tree can take any time. This stops it from outside. */
class HardLimit extends Budget {
  override record(units: number): void {
    const wasWithinLimit = this.spent <= this.limit
    super.record(units)
    if (wasWithinLimit && this.spent > this.limit) this.spend(0, 'showing a frame')
  }
}

/** The generation that a run holds now. */
export class RunFrame implements Frame {
  readonly generation: bigint
  treeBytes = 0
  readonly #run: Run
  readonly #initial: Universe
  readonly #budget: Budget
  #population: bigint | undefined
  #bounds: Box | null | undefined
  #universe: Universe | undefined

  /** `initial` is what the run was loaded with. */
  constructor(run: Run, initial: Universe, budget: Budget) {
    this.generation = initial.generation + run.elapsed
    this.#run = run
    this.#initial = initial
    this.#budget = budget
  }

  get population(): bigint {
    this.#population ??= this.#read((run) => run.population(this.#budget))
    return this.#population
  }

  get bounds(): Box | null {
    if (this.#bounds === undefined) this.#bounds = this.#read((run) => run.bounds(this.#budget))
    return this.#bounds
  }

  view(viewport: Viewport): Pattern {
    return this.#take((run) => run.view(viewport, new HardLimit(this.#budget.remaining, this.#budget)))
  }

  universe(): Universe {
    this.#universe ??= {
      ...this.#initial,
      pattern: this.#take((run) => run.snapshot(this.#budget)).after(this.#initial.pattern),
      generation: this.generation,
    }
    return this.#universe
  }

  #read<T>(read: (run: Run) => T): T {
    try {
      return read(this.#run)
    } catch (error) {
      throw explainMemoryError(error, this.generation)
    }
  }

  #take(copy: (run: Run) => Pattern): Pattern {
    const pattern = this.#read(copy)
    this.treeBytes = Math.max(this.treeBytes, pattern.words.byteLength)
    return pattern
  }
}
