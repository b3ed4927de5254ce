/** Runs a range of soups, and tallies what they leave. */

import { attempt } from '../analysis/attempt.ts'
import { censusOfCycle } from '../analysis/fates/verdicts.ts'
import { analyze, type CensusEntry } from '../analysis/index.ts'
import { inCensusOrder } from '../analysis/objects/census.ts'
import { soupOf } from '../formats/soup.ts'
import { type Budget, INFINITE, type Universe } from '../life/index.ts'
import { Allowance, CutShort, MAX_SOUP_WORK } from './allowance.ts'
import { censusRule, type SoupRange } from './range.ts'
import { MAX_SAMPLES, MAX_UNSETTLED, type Tally } from './tally.ts'

/** In JSON, beside its apgcode and its samples: an entry's member names, its name and its count. */
const BYTES_PER_ENTRY = 128

/** What a soup leaves; undefined if it is unsettled. */
function objectsOf(soup: Universe, budget: Budget): readonly CensusEntry[] | undefined {
  const fate = analyze(soup, budget)
  if (fate.kind === 'dies') return []
  if (fate.kind === 'settles') return fate.census
  if (!fate.certain) return undefined
  return attempt(budget, budget.remaining, (rest) => censusOfCycle(soup, fate.period, rest))
}

/**
 * The tally of the range's first soups: all of them, unless the budget or the room ends first. That can be none.
 * A soup's verdict depends on nothing but its seed, its rule and its symmetry.
 *
 * @param maxBytes The most that the objects and the seeds may take in the JSON of the tally's census.
 */
export function tallySoups(range: SoupRange, budget: Budget, maxBytes: number = Number.POSITIVE_INFINITY): Tally {
  const { seed, start, count, symmetry } = range
  const rule = censusRule(range.rule)
  const bytesPerSeed = new TextEncoder().encode(JSON.stringify(seed + (start + count))).length + 1
  const entries = new Map<string, { apgcode: string; count: number; samples: number[] }>()
  const unsettled: number[] = []
  let [soups, unsettledCount, bytes] = [0, 0, 0]

  const bytesFor = ({ apgcode }: CensusEntry): number => {
    const entry = entries.get(apgcode)
    if (!entry) return BYTES_PER_ENTRY + apgcode.length + bytesPerSeed
    return entry.samples.length < MAX_SAMPLES ? bytesPerSeed : 0
  }

  try {
    for (; soups < count && budget.remaining > 0; soups++) {
      const number = start + soups
      const allowance = new Allowance(MAX_SOUP_WORK / 4, budget)
      const pattern = soupOf(seed + number, { symmetry }, allowance)
      const objects = objectsOf({ pattern, rule, grid: INFINITE, generation: 0n }, allowance)
      if (objects) for (const object of objects) bytes += bytesFor(object)
      else if (unsettled.length < MAX_UNSETTLED) bytes += bytesPerSeed
      if (bytes > maxBytes) break
      if (!objects && unsettledCount++ < MAX_UNSETTLED) unsettled.push(number)
      for (const { apgcode, count } of objects ?? []) {
        const entry = entries.get(apgcode)
        if (!entry) entries.set(apgcode, { apgcode, count, samples: [number] })
        else {
          entry.count += count
          if (entry.samples.length < MAX_SAMPLES) entry.samples.push(number)
        }
      }
    }
  } catch (error) {
    if (!(error instanceof CutShort)) throw error
  }
  return { soups, objects: [...entries.values()].sort(inCensusOrder), unsettled, unsettledCount }
}
