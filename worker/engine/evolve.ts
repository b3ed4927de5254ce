import {
  type Budget,
  BudgetExceededError,
  fillsEmptySpace,
  isFiniteGrid,
  MAX_ENGINE_BYTES,
  MAX_PATTERN_BYTES,
  MemoryExceededError,
  MIB,
  requireLifeLike,
  TooLargeError,
  type Universe,
} from '../life/index.ts'
import { ChoosingRun } from './choice.ts'
import { startFiniteRun } from './finite/run.ts'
import type { Workspace } from './machine.ts'
import type { Run } from './run.ts'

export interface RunOptions {
  /**
   * The same universe at this generation or before, whose return a finite grid watches for. That lets a series of runs
   * find a period that is longer than any one of them.
   */
  readonly landmark?: Universe
  /**
   * How many generations the caller means to run in all, if it will take them in pieces. The engine is chosen for that.
   * Default: a run is expected to go on for as long again as it has so far.
   */
  readonly horizon?: bigint
  /** Default: the shared one. */
  readonly workspace?: Workspace
}

/** Loads a universe into the engine that suits it. This ends any earlier run in the same workspace. */
export function startRun(universe: Universe, budget: Budget, options: RunOptions = {}): Run {
  const { pattern, grid, generation } = universe
  const rule = requireLifeLike(universe.rule, 'The engine')
  const { landmark, workspace } = options
  const aged = landmark && { pattern: landmark.pattern, age: generation - landmark.generation }
  if (isFiniteGrid(grid)) return startFiniteRun(pattern, rule, grid, budget, workspace, aged)
  if (fillsEmptySpace(rule)) throw new Error('A rule with B0 needs a finite grid')
  return new ChoosingRun(pattern, rule, budget, workspace, options.horizon)
}

export function budgetExceededAt(generation: bigint): BudgetExceededError {
  return new BudgetExceededError(
    `The work budget ran out at generation ${generation}. Ask for fewer generations.`,
    generation,
  ).withRemedy('run-in-parts')
}

/**
 * Lends a run to `use`. If the memory or the budget runs out under it, the error says at which generation.
 * The run ends when `use` returns.
 */
export function withRun<T>(universe: Universe, budget: Budget, use: (run: Run) => T, options?: RunOptions): T {
  let run: Run | undefined
  try {
    run = startRun(universe, budget, options)
    return use(run)
  } catch (error) {
    const generation = universe.generation + (run?.elapsed ?? 0n)
    if (error instanceof BudgetExceededError && error.generation === undefined) throw budgetExceededAt(generation)
    throw explainMemoryError(error, generation)
  }
}

/** An error from a run, reworded to say at which generation if the memory ran out. */
export function explainMemoryError(error: unknown, generation: bigint): unknown {
  // Only a snapshot can be too large here, and that is the result's doing, not the input's.
  if (!(error instanceof MemoryExceededError || error instanceof TooLargeError)) return error
  return new MemoryExceededError(
    `At generation ${generation} the pattern has outgrown the memory: ${MAX_ENGINE_BYTES / MIB} MiB to run it, ` +
      `and ${MAX_PATTERN_BYTES / MIB} MiB to hold its cells. Ask for fewer generations, or use a smaller pattern.`,
    generation,
  )
}

function universeOf(run: Run, start: Universe, budget: Budget): Universe {
  return { ...start, pattern: run.snapshot(budget).after(start.pattern), generation: start.generation + run.elapsed }
}

/** The universe so many generations on. @throws BudgetExceededError, MemoryExceededError */
export function evolve(universe: Universe, generations: bigint, budget: Budget): Universe {
  if (generations === 0n) return universe
  return withRun(universe, budget, (run) => {
    if (run.advance(generations, budget) < generations) throw budgetExceededAt(universe.generation + run.elapsed)
    return universeOf(run, universe, budget)
  })
}

/** As `evolve`, but stops at whatever generation the budget allows. @throws MemoryExceededError */
export function evolveWithinBudget(
  universe: Universe,
  generations: bigint,
  budget: Budget,
  landmark?: Universe,
): Universe {
  if (generations === 0n) return universe
  try {
    const advance = (run: Run): Universe => {
      run.advance(generations, budget)
      return universeOf(run, universe, budget)
    }
    return withRun(universe, budget, advance, { landmark })
  } catch (error) {
    // Advancing never throws this, so the budget did not even cover loading.
    if (error instanceof BudgetExceededError) return universe
    throw error
  }
}
