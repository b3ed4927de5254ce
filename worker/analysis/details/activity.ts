/** How much of a recurring pattern changes. All is done on the trees, so the cost follows the distinct detail. */

import { withRun } from '../../engine/index.ts'
import { type Budget, MIB, Pattern, type Universe } from '../../life/index.ts'
import { max, min } from '../../life/integers.ts'
import { combine, type SetOperation } from '../../life/tree/combine.ts'
import type { Details } from '../analysis.ts'
import { ANALYSING } from '../attempt.ts'
import { primeFactors } from '../fates/divisors.ts'

/** The most that the phases of one period may take. Each also counts as BYTES_PER_PHASE, for its objects. */
const MAX_PHASE_BYTES = 8 * MIB
const BYTES_PER_PHASE = 600

const WORK_PER_PHASE = 20_000

/** The generations of one period, and the first of the next; undefined if they are too many to keep. */
export function phasesOf(universe: Universe, period: bigint, budget: Budget): Pattern[] | undefined {
  if (period * BigInt(BYTES_PER_PHASE) > MAX_PHASE_BYTES) return undefined
  return withRun(universe, budget, (run) => {
    const phases = [universe.pattern]
    for (let bytes = 0; run.elapsed < period; ) {
      budget.spend(WORK_PER_PHASE, ANALYSING)
      if (run.advance(1n, budget) < 1n) return undefined
      const phase = run.snapshot(budget)
      bytes += phase.words.buffer.byteLength + BYTES_PER_PHASE
      if (bytes > MAX_PHASE_BYTES) return undefined
      phases.push(phase)
    }
    return phases
  })
}

/** Either may be too large for a float, while their quotient is not. */
function ratio(dividend: bigint, divisor: bigint): number {
  const quotient = Number(dividend) / Number(divisor)
  return Number.isFinite(Number(dividend + divisor)) ? quotient : Number((dividend << 64n) / divisor) / 2 ** 64
}

export function populationsOf(phases: readonly Pattern[]): Details {
  const populations = phases.map(({ population }) => population)
  return {
    minPopulation: populations.reduce((a, b) => min(a, b)),
    maxPopulation: populations.reduce((a, b) => max(a, b)),
  }
}

/** @param phases As `phasesOf` gives them. */
export function activityOf(phases: readonly Pattern[], budget: Budget): Details {
  let changes = 0n
  for (let time = 1; time < phases.length; time++) {
    changes += combine(phases[time - 1], phases[time], 'symmetricDifference', budget).population
  }
  const heat = ratio(changes, BigInt(phases.length - 1))
  return { ...populationsOf(phases), ...(Number.isFinite(heat) && { heat }) }
}

/** @param phases As `phasesOf` gives them, of a pattern that recurs in place. */
export function volatilityOf(phases: readonly Pattern[], budget: Budget): Details {
  const period = phases.length - 1
  // Each result replaces its source, so the source no longer counts towards the memory limit.
  const merge = (a: Pattern, b: Pattern, operation: SetOperation): Pattern =>
    combine(a, b, operation, budget).after(Pattern.EMPTY)
  /** The cells that differ, at some time, from what they are so many generations later. */
  const changingWithin = (generations: number): Pattern => {
    let cells = Pattern.EMPTY
    for (let time = 0; time + generations < period; time++) {
      cells = merge(cells, merge(phases[time], phases[time + generations], 'symmetricDifference'), 'union')
    }
    return cells
  }
  const rotor = changingWithin(1)
  const { bounds, population } = merge(rotor, phases[0], 'union')
  if (!bounds) return {}
  // A cell with a shorter period repeats after the whole period divided by one of its primes.
  const strictRotor = primeFactors(period).reduce(
    (cells, prime) => merge(cells, changingWithin(period / prime), 'intersection'),
    rotor,
  )
  return {
    envelope: bounds,
    volatility: ratio(rotor.population, population),
    strictVolatility: ratio(strictRotor.population, population),
  }
}
