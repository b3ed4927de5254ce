/** Runs a range of soups, and tallies what they leave. */

import { inCensusOrder } from '../analysis/objects/census.ts'
import type { Budget } from '../life/index.ts'
import { CutShort } from './allowance.ts'
import { SoupFates } from './fate.ts'
import { censusRule, type SoupRange } from './range.ts'
import { MAX_SAMPLES, MAX_UNSETTLED, type Tally } from './tally.ts'

/** In JSON, beside its apgcode and its samples: an entry's member names, its name and its count. */
const BYTES_PER_ENTRY = 128

/**
 * The tally of the range's first soups: all of them, unless the budget or the room ends first. That can be none.
 * A soup's verdict depends on nothing but its seed, its rule and its symmetry.
 *
 * @param maxBytes The most that the objects and the seeds may take in the JSON of the tally's census.
 */
export function tallySoups(range: SoupRange, budget: Budget, maxBytes: number = Number.POSITIVE_INFINITY): Tally {
  const { seed, start, count, symmetry } = range
  const fates = new SoupFates(censusRule(range.rule), symmetry, budget)
  const bytesPerSeed = new TextEncoder().encode(JSON.stringify(seed + (start + count))).length + 1
  const entries = new Map<string, { apgcode: string; count: number; samples: number[] }>()
  const unsettled: number[] = []
  let [soups, unsettledCount, bytes] = [0, 0, 0]

  function add(apgcode: string, number: number): void {
    let entry = entries.get(apgcode)
    if (!entry) {
      entry = { apgcode, count: 0, samples: [] }
      entries.set(apgcode, entry)
      bytes += BYTES_PER_ENTRY + apgcode.length
    }
    entry.count++
    if (entry.samples.length === MAX_SAMPLES || entry.samples.at(-1) === number) return
    entry.samples.push(number)
    bytes += bytesPerSeed
  }

  /** Takes back what `add` did for the latest soup. */
  function remove(apgcode: string, number: number): void {
    const entry = entries.get(apgcode)
    if (entry?.samples.at(-1) === number) entry.samples.pop()
    if (entry && --entry.count === 0) entries.delete(apgcode)
  }

  try {
    for (; soups < count; soups++) {
      const number = start + soups
      const objects = fates.objectsOf(seed + number)
      for (const apgcode of objects ?? []) add(apgcode, number)
      if (!objects && unsettledCount < MAX_UNSETTLED) bytes += bytesPerSeed
      if (bytes > maxBytes) {
        for (const apgcode of objects ?? []) remove(apgcode, number)
        break
      }
      if (!objects && unsettledCount++ < MAX_UNSETTLED) unsettled.push(number)
    }
  } catch (error) {
    if (!(error instanceof CutShort)) throw error
  } finally {
    fates.close()
  }
  return { soups, objects: [...entries.values()].sort(inCensusOrder), unsettled, unsettledCount }
}
