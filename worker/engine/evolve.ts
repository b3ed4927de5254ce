import {
  type Budget,
  BudgetExceededError,
  MAX_ENGINE_BYTES,
  MAX_PATTERN_BYTES,
  MemoryExceededError,
  MIB,
  TooLargeError,
  type Universe,
} from '../life/index.ts'
import type { Run } from './run.ts'
import { type RunOptions, startRun } from './start.ts'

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
  return withRun(
    universe,
    budget,
    (run) => {
      if (run.advance(generations, budget) < generations) throw budgetExceededAt(universe.generation + run.elapsed)
      return universeOf(run, universe, budget)
    },
    { horizon: generations },
  )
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
    return withRun(universe, budget, advance, { landmark, horizon: generations })
  } catch (error) {
    // Advancing never throws this, so the budget did not even cover loading.
    if (error instanceof BudgetExceededError) return universe
    throw error
  }
}
