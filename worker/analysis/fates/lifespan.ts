/** When a pattern that is known to have ended did so. */

import { evolve } from '../../engine/index.ts'
import type { Budget, Universe } from '../../life/index.ts'
import { ANALYSING } from '../attempt.ts'
import { encountersFrom, type Group, pointsAt } from '../objects/group.ts'
import { phaseAt } from '../objects/orbit.ts'
import { areSamePoints, isListable, pointsOf, shapeOf, step } from '../objects/shape.ts'
import { displacementBetween } from '../searches/compare.ts'
import type { Ash } from './ash.ts'

const WORK_PER_GROUP = 100
const WORK_PER_POINT = 100

/**
 * By bisection, the first generation at which something holds, given that it holds at `end` and keeps holding once
 * it does.
 * @param starts Earlier generations, oldest first. The search begins at the latest one at which it does not hold.
 */
export function firstWhere(
  holds: (universe: Universe) => boolean,
  starts: readonly Universe[],
  end: Universe,
  budget: Budget,
): Universe {
  let after = end
  for (let before of starts.toReversed()) {
    if (holds(before)) {
      after = before
      continue
    }
    while (after.generation - before.generation > 1n) {
      const middle = evolve(before, (after.generation - before.generation) / 2n, budget)
      if (holds(middle)) after = middle
      else before = middle
    }
    break
  }
  return after
}

/** The first generation of the cycle that `end` lies in. */
export function startOfCycle(input: Universe, end: Universe, period: bigint, budget: Budget): Universe {
  const recurs = (universe: Universe): boolean =>
    displacementBetween(universe, evolve(universe, period, budget), budget) !== undefined
  return firstWhere(recurs, [input], end, budget)
}

/** Whether an earlier generation is just the ash's groups, each run backwards along its orbit. */
function isAsh({ pattern, generation }: Universe, { universe, origin, groups }: Ash, budget: Budget): boolean {
  const time = Number(generation - universe.generation)
  budget.spend(groups.length * WORK_PER_GROUP, ANALYSING)
  const population = groups.reduce((sum, { orbit }) => sum + phaseAt(orbit, time).cells.length, 0)
  if (pattern.population !== BigInt(population)) return false
  budget.spend(population * WORK_PER_POINT, ANALYSING)
  return areSamePoints(pointsOf(pattern, origin, budget), pointsAt(groups, time), budget)
}

/** The last time, from `since` on, at which the groups run backwards would have affected each other. */
function lastInterference({ universe, groups }: Ash, since: number, budget: Budget): number | undefined {
  const encounters = [...encountersFrom(groups, since, budget)]
  const before = (time: number): number =>
    encounters.reduce(
      (last, { start, end }) => (start < time ? Math.max(last, Math.min(end, time - 1)) : last),
      since - 1,
    )
  for (let time = before(0); time >= since; time = before(time)) {
    budget.spend(encounters.length * WORK_PER_GROUP, ANALYSING)
    // Three groups can bring about a birth that no two of them would, so all that are near are stepped together.
    const crowds: Set<Group>[] = []
    for (const { groups: pair, start, end } of encounters) {
      if (start > time || end < time) continue
      const joined = crowds.filter((crowd) => pair.some((group) => crowd.has(group)))
      for (const crowd of joined) crowds.splice(crowds.indexOf(crowd), 1)
      crowds.push(new Set([...pair, ...joined.flatMap((crowd) => [...crowd])]))
    }
    for (const crowd of crowds) {
      const next = step(shapeOf(pointsAt([...crowd], time), budget), universe.rule, budget)
      if (!areSamePoints(next, pointsAt([...crowd], time + 1), budget)) return time
    }
  }
  return undefined
}

/** The generation from which on a pattern is its ash. `starts` is as for `firstWhere`, and begins with the input. */
export function startOfAsh(starts: readonly Universe[], ash: Ash, budget: Budget): Universe {
  const holds = (universe: Universe): boolean => isListable(universe.pattern) && isAsh(universe, ash, budget)
  const first = firstWhere(holds, starts, ash.universe, budget)
  // A passing ship can disturb an object and leave both unharmed. The cells then matched the ash before that
  // encounter too, so the search starts again after it.
  const since = Number(first.generation - ash.universe.generation)
  const last = lastInterference(ash, since, budget)
  if (last === undefined) return first
  return firstWhere(holds, [evolve(first, BigInt(last + 1 - since), budget)], ash.universe, budget)
}
