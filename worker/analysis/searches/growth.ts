/** How a population grows. Nothing here is a proof, so each trend must hold far past where it was seen. */

import { evolve } from '../../engine/index.ts'
import type { Budget, Pattern, Universe } from '../../life/index.ts'
import { max } from '../../life/integers.ts'
import type { Grows } from '../analysis.ts'
import { ANALYSING, attempt } from '../attempt.ts'
import { periodOfMechanism } from './mechanism.ts'

/** A trend must have held for a period, for this many generations, and for this share of those watched. */
const LEAST_EVIDENCE = 64
const EVIDENCE_SHARE = 1 / 4

/** Time for the slowest common ships to cross a pattern many times, in generations for each cell of its side. */
export const CROSSINGS = 64n

/** The longest period of an unrelated oscillator, such as a pulsar in a puffer's first debris, that is left out. */
const MAX_BYSTANDER_PERIOD = 15

/** Without a period, a power law must hold for this many doublings of the age, and for this share of all. */
const POWER_DOUBLINGS = 3
const POWER_SHARE = 1 / 3
/** A methuselah grows too, for some tens of thousands of generations. */
const LEAST_POWER_AGE = 2n ** 17n
/** Linear growth is held to a narrow band, since t log t has an exponent of 1.03 even at age 2^50. */
const POWER_LAWS = [
  { growth: 'linear', exponent: 1, tolerance: 0.01 },
  { growth: 'quadratic', exponent: 2, tolerance: 0.1 },
] as const
/** Any other growth must last for this many doublings past the horizon. */
const OTHER_DOUBLINGS = 10

/** The share of the budget that testing one trend may take. */
const TREND_SHARE = 1 / 3

const WORK_PER_DIFFERENCE = 10

/** From one period to the next the population gains `gain`, and the gain itself gains `acceleration`. */
interface Trend {
  readonly period: number
  readonly gain: number
  readonly acceleration: number
}

/** The gain may differ within a period, if the output blinks as a beacon does. That takes a period more to see. */
const LAWS = [1, 2].flatMap((order) => [false, true].map((blinks) => ({ order, blinks })))

/** The exact trend with the shortest period at the end of a series, one population for each generation. */
function trendOf(populations: Float64Array, budget: Budget): Trend | undefined {
  const last = populations.length - 1
  for (const { order, blinks } of LAWS) {
    for (let period = 1; ; period++) {
      const lag = blinks ? period : 1
      const evidence = Math.max(period, LEAST_EVIDENCE, Math.floor(last * EVIDENCE_SHARE))
      if (order * period + lag + evidence > last) break
      const gainAt = (i: number): number => populations[i] - populations[i - period]
      const differenceAt = (i: number): number => (order === 1 ? gainAt(i) : gainAt(i) - gainAt(i - period))
      const difference = differenceAt(last)
      let held = 0
      while (difference > 0 && held < evidence && differenceAt(last - held) === differenceAt(last - held - lag)) held++
      budget.spend((held + 2) * WORK_PER_DIFFERENCE, ANALYSING)
      if (held === evidence) return { period, gain: gainAt(last), acceleration: order === 1 ? 0 : difference }
    }
  }
  return undefined
}

/** How many generations it takes before whatever is on its way within a pattern has surely arrived. */
export function horizonOf({ bounds }: Pattern): bigint {
  return CROSSINGS * (bounds ? max(bounds.width, bounds.height) : 1n)
}

/** The population's period without the factor from an unrelated oscillator, which only makes the gain fluctuate. */
function withoutBystanders(populations: Float64Array, period: number, budget: Budget): number {
  const last = populations.length - 1
  for (let ripple = MAX_BYSTANDER_PERIOD; ripple > 1; ripple--) {
    const divisor = period / ripple
    if (!Number.isInteger(divisor) || divisor <= MAX_BYSTANDER_PERIOD) continue
    budget.spend(period * WORK_PER_DIFFERENCE, ANALYSING)
    const gainAt = (i: number): number => populations[i] - populations[i - divisor]
    let held = 0
    while (held < period && gainAt(last - held) === gainAt(last - held - ripple)) held++
    if (held === period) return divisor
  }
  return period
}

/** The trend that the populations up to `now` follow, if it also foretells exactly the population past the horizon. */
function confirmedTrend(populations: Float64Array, now: Universe, budget: Budget): Trend | undefined {
  const trend = trendOf(populations, budget)
  if (!trend) return undefined
  const [period, gain, acceleration] = [BigInt(trend.period), BigInt(trend.gain), BigInt(trend.acceleration)]
  const periods = (horizonOf(now.pattern) + CROSSINGS * BigInt(populations.length)) / period
  const foretold = now.pattern.population + periods * gain + (acceleration * periods * (periods + 1n)) / 2n
  return evolve(now, periods * period, budget).pattern.population === foretold ? trend : undefined
}

/** Growth with a period, given the population of each generation up to `now`. */
export function periodicGrowth(populations: Float64Array, now: Universe, budget: Budget): Grows | undefined {
  const trend = attempt(budget, budget.remaining * TREND_SHARE, (share) => confirmedTrend(populations, now, share))
  if (!trend) return undefined
  if (trend.acceleration > 0)
    return { kind: 'grows', certain: false, growth: 'quadratic', period: BigInt(trend.period) }
  // The population's period may be a multiple or a divisor of the true one, so it is never the answer by itself.
  const own = attempt(budget, budget.remaining, (share) =>
    periodOfMechanism(now, withoutBystanders(populations, trend.period, share), share),
  )
  return { kind: 'grows', certain: false, growth: 'linear', ...(own && { period: BigInt(own) }) }
}

/** The population at some age of a pattern. */
export interface Sample {
  readonly age: bigint
  readonly population: bigint
}

/** Growth without a known period, from samples that are each twice as old as the one before. */
export function lastingGrowth(samples: readonly Sample[], horizon: bigint): Grows | undefined {
  if ((samples.at(-1)?.age ?? 0n) < max(horizon, LEAST_POWER_AGE)) return undefined
  // Gains leave out the cells that were there from the start.
  const gains = samples.slice(1).map(({ population }, i) => Number(population - samples[i].population))
  const recent = gains.slice(-Math.max(POWER_DOUBLINGS, Math.floor(gains.length * POWER_SHARE)) - 1)
  const exponents = recent.slice(1).map((gain, i) => Math.log2(gain / recent[i]))
  const law = POWER_LAWS.find(({ exponent, tolerance }) => exponents.every((e) => Math.abs(e - exponent) < tolerance))
  if (law && recent[0] > 0) return { kind: 'grows', certain: false, growth: law.growth }

  const late = samples.filter(({ age }) => age >= horizon).slice(-OTHER_DOUBLINGS - 1)
  if (late.length <= OTHER_DOUBLINGS) return undefined
  // Two doublings apart, since a replicator's population swings with the binary digits of its age.
  const keepsRising = late.slice(2).every(({ population }, i) => population > late[i].population)
  // A bounded population with a long period can rise at every sample, but hardly by a quarter in all.
  const hasRisen = late[OTHER_DOUBLINGS].population * 4n >= late[0].population * 5n
  return keepsRising && hasRisen ? { kind: 'grows', certain: false, growth: 'other' } : undefined
}
