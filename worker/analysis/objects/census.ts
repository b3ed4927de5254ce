import { type Budget, INFINITE, type Rule } from '../../life/index.ts'
import type { CensusEntry } from '../analysis.ts'
import { apgcodeOf, labelOf, named } from './canonical.ts'
import { MAX_PERIOD, type Orbit, Orbits } from './orbit.ts'
import { separate } from './separate.ts'

function tally<T>(counted: Iterable<readonly [T, number]>): Map<T, number> {
  const counts = new Map<T, number>()
  for (const [item, count] of counted) counts.set(item, (counts.get(item) ?? 0) + count)
  return counts
}

/** By count descending, then by apgcode. */
export const inCensusOrder = (a: CensusEntry, b: CensusEntry): number =>
  b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1)

/** Counts objects by apgcode. One orbit may come many times, and is spelt once. */
export function censusOfObjects(objects: readonly Orbit[], rule: Rule, budget: Budget): CensusEntry[] {
  const distinct = [...tally(objects.map((orbit) => [orbit, 1]))]
  return [...tally(distinct.map(([orbit, count]) => [apgcodeOf(orbit, rule, budget) ?? labelOf(orbit), count]))]
    .map(([apgcode, count]) => ({ ...named(apgcode, rule), count }))
    .sort(inCensusOrder)
}

/** The census of groups on the infinite plane, given their orbits; undefined if they have too many cells. */
export function censusOfGroups(groups: readonly Orbit[], rule: Rule, budget: Budget): CensusEntry[] | undefined {
  const orbits = new Orbits(rule, MAX_PERIOD, budget)
  const objectsOf = new Map<Orbit, (Orbit | undefined)[]>()
  for (const group of new Set(groups)) {
    const parts = separate(group, rule, INFINITE, budget)
    objectsOf.set(group, parts.length === 1 ? [group] : parts.map(([first]) => orbits.of(first)))
  }
  const objects = groups.flatMap((group) => objectsOf.get(group))
  return objects.every((object) => object !== undefined) ? censusOfObjects(objects, rule, budget) : undefined
}
