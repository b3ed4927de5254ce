/** A tally as people read it: with names for the objects, and seeds for the soups. */

import type { CensusEntry } from '../analysis/index.ts'
import { named } from '../analysis/objects/canonical.ts'
import { censusRule, type SoupSeries } from './range.ts'
import type { Tally } from './tally.ts'

export interface SampledEntry extends CensusEntry {
  /** The seeds of the first ten soups that left the object. */
  readonly samples: readonly string[]
}

export interface Census extends SoupSeries {
  /** How many soups were done, the unsettled ones too. */
  readonly soups: number
  /** By count descending, then by apgcode. */
  readonly census: readonly SampledEntry[]
  /** The seeds of the first hundred soups that grow or stay undecided. Their objects are not counted. */
  readonly unsettled: readonly string[]
  readonly unsettledCount: number
}

export function censusOfTally(tally: Tally, { seed, rule, symmetry }: SoupSeries): Census {
  const parsed = censusRule(rule)
  const seedsOf = (numbers: readonly number[]): string[] => numbers.map((number) => seed + number)
  return {
    seed,
    rule,
    symmetry,
    soups: tally.soups,
    census: tally.objects.map(({ apgcode, count, samples }) => ({
      ...named(apgcode, parsed),
      count,
      samples: seedsOf(samples),
    })),
    unsettled: seedsOf(tally.unsettled),
    unsettledCount: tally.unsettledCount,
  }
}

export function tallyOfCensus({ seed, soups, census, unsettled, unsettledCount }: Census): Tally {
  const numbersOf = (seeds: readonly string[]): number[] => seeds.map((whole) => Number(whole.slice(seed.length)))
  const objects = census.map(({ apgcode, count, samples }) => ({ apgcode, count, samples: numbersOf(samples) }))
  return { soups, objects, unsettled: numbersOf(unsettled), unsettledCount }
}
