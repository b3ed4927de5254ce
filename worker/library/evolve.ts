import { Budget, type Universe } from '../life/index.ts'
import { evolveOperation } from '../operations/index.ts'
import { checkGenerations, contextOf, inputOf } from './arguments.ts'

/** The universe from 0 to 2^256 generations later. A universe never changes, so the first stays usable. */
export function evolve(universe: Universe, generations: number | bigint, budget: Budget = new Budget()): Universe {
  const input = inputOf(universe, { generations: checkGenerations(generations), format: 'none' as const })
  return evolveOperation.run(input, contextOf(budget))
}

export interface PartialRun {
  /** At the generation reached. Evolve it by `remaining` to go on. */
  readonly universe: Universe
  readonly complete: boolean
  readonly remaining: bigint
}

/** As `evolve`, but when the budget runs out it returns what it has reached. */
export function evolvePartial(universe: Universe, generations: number | bigint, budget: Budget): PartialRun {
  const count = checkGenerations(generations)
  const input = inputOf(universe, { generations: count, format: 'none' as const, partial: true })
  const end = evolveOperation.run(input, contextOf(budget))
  const remaining = universe.generation + count - end.generation
  return { universe: end, complete: remaining === 0n, remaining }
}
