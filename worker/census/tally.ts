/**
 * What some soups left, as plain data. Soups are known by their numbers.
 *
 * Merging is associative and commutative, since counts add up and each list keeps its lowest numbers. So every way of
 * splitting a range gives the same tally.
 */

import { inCensusOrder } from '../analysis/objects/census.ts'

/** As many as apgsearch keeps. */
export const MAX_SAMPLES = 10
export const MAX_UNSETTLED = 100

export interface TallyEntry {
  readonly apgcode: string
  readonly count: number
  /** The first MAX_SAMPLES soups that left the object, ascending. */
  readonly samples: readonly number[]
}

export interface Tally {
  /** How many soups were done, the unsettled ones too. */
  readonly soups: number
  /** By count descending, then by apgcode. */
  readonly objects: readonly TallyEntry[]
  /** The first MAX_UNSETTLED soups whose objects are not counted, ascending. */
  readonly unsettled: readonly number[]
  readonly unsettledCount: number
}

export const EMPTY_TALLY: Tally = { soups: 0, objects: [], unsettled: [], unsettledCount: 0 }

const lowest = (most: number, a: readonly number[], b: readonly number[]): number[] =>
  [...a, ...b].sort((x, y) => x - y).slice(0, most)

/** The tally of all their soups together. No soup may be in two of them. */
export function mergeTallies(tallies: Iterable<Tally>): Tally {
  const objects = new Map<string, TallyEntry>()
  let { soups, unsettled, unsettledCount } = EMPTY_TALLY
  for (const tally of tallies) {
    soups += tally.soups
    unsettled = lowest(MAX_UNSETTLED, unsettled, tally.unsettled)
    unsettledCount += tally.unsettledCount
    for (const entry of tally.objects) {
      const { apgcode, count, samples } = entry
      const known = objects.get(apgcode)
      objects.set(
        apgcode,
        known ? { apgcode, count: known.count + count, samples: lowest(MAX_SAMPLES, known.samples, samples) } : entry,
      )
    }
  }
  return { soups, objects: [...objects.values()].sort(inCensusOrder), unsettled, unsettledCount }
}
