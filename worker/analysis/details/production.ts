/**
 * What a gun or a puffer makes, and how fast it moves.
 *
 * The pattern is split into the clusters that recur alone, and the rest: its mechanism. Once it has found its rhythm,
 * each period adds the same objects and leaves the mechanism as large as it was. Like growth itself this is only seen,
 * so the rhythm must also foretell the population far ahead.
 */

import { evolve } from '../../engine/index.ts'
import type { Budget, Universe } from '../../life/index.ts'
import { max } from '../../life/integers.ts'
import type { CensusEntry, Details, Displacement } from '../analysis.ts'
import { ANALYSING } from '../attempt.ts'
import { lcm } from '../fates/divisors.ts'
import { speedOf } from '../fates/speed.ts'
import { censusOfGroups, inCensusOrder } from '../objects/census.ts'
import { clustersOf } from '../objects/clusters.ts'
import { type Orbit, Orbits } from '../objects/orbit.ts'
import { type Point, pointsIn, pointsOf } from '../objects/shape.ts'
import { CROSSINGS, horizonOf } from '../searches/growth.ts'

/** The longest period of an object in the output. */
const MAX_OUTPUT_PERIOD = 32

/** The rhythm is first looked for at this age, or after so many periods if that is later. Then the age doubles. */
const FIRST_AGE = 512n
const FIRST_PERIODS = 4n
const MOST_DOUBLINGS = 6

/** How many periods in a row must agree. */
const PERIODS_WATCHED = 3

const WORK_PER_CLUSTER = 1000

/** A generation, taken apart. */
interface Inventory {
  readonly objects: readonly CensusEntry[]
  /** A multiple of every object's period. */
  readonly objectPeriod: bigint
  /** Cluster by cluster, in an order that a move does not change. */
  readonly mechanism: readonly Point[]
}

function inventoryOf(points: readonly Point[], now: Universe, orbits: Orbits, budget: Budget): Inventory | undefined {
  const clusters = clustersOf(points, budget)
  budget.spend(clusters.length * WORK_PER_CLUSTER, ANALYSING)
  const groups: Orbit[] = []
  const mechanism = clusters.flatMap((cluster) => {
    const orbit = orbits.of(cluster)
    if (orbit) groups.push(orbit)
    return orbit ? [] : pointsIn(cluster)
  })
  const objects = censusOfGroups(groups, now.rule, budget)
  const objectPeriod = [...new Set(groups)].reduce((all, { phases }) => lcm(all, BigInt(phases.length)), 1n)
  return objects && { objects, objectPeriod, mechanism }
}

/** The objects that were added; undefined if any were lost, or if the mechanism has changed its size. */
function outputBetween(before: Inventory, after: Inventory): CensusEntry[] | undefined {
  const gains = new Map(after.objects.map((entry) => [entry.apgcode, entry]))
  for (const { apgcode, count } of before.objects) {
    const entry = gains.get(apgcode)
    if (!entry || entry.count < count) return undefined
    gains.set(apgcode, { ...entry, count: entry.count - count })
  }
  const output = [...gains.values()].filter(({ count }) => count > 0).sort(inCensusOrder)
  return output.length > 0 && before.mechanism.length === after.mechanism.length ? output : undefined
}

/** Undefined if the mechanism does not move as one, as where two puffers fly apart. */
function moveBetween({ mechanism: before }: Inventory, { mechanism: after }: Inventory): Displacement | undefined {
  if (before.length === 0) return undefined
  const [dx, dy] = [after[0][0] - before[0][0], after[0][1] - before[0][1]]
  const isRigid = before.every(([x, y], i) => after[i][0] === x + dx && after[i][1] === y + dy)
  return isRigid ? { x: BigInt(dx), y: BigInt(dy) } : undefined
}

/** Whether the population gains as much in every `stride` generations, up to `span` on, as it does in the first. */
function keepsPace(now: Universe, stride: bigint, span: bigint, budget: Budget): boolean {
  const gainAfter = (strides: bigint): bigint =>
    evolve(now, strides * stride, budget).pattern.population - now.pattern.population
  const strides = span / stride + 2n
  return gainAfter(strides) === strides * gainAfter(1n)
}

/** The inventories of `now` and of each of the next periods, as long as each period has the same output. */
function watch(now: Universe, period: bigint, orbits: Orbits, budget: Budget): Inventory[] | undefined {
  const origin = now.pattern.bounds ?? now.pattern
  const inventories: Inventory[] = []
  const outputs = new Set<string>()
  for (let i = 0; i <= PERIODS_WATCHED; i++) {
    const { pattern } = evolve(now, BigInt(i) * period, budget)
    const inventory = inventoryOf(pointsOf(pattern, origin, budget), now, orbits, budget)
    if (!inventory) return undefined
    if (i > 0) {
      const output = outputBetween(inventories[i - 1], inventory)
      if (!output || outputs.add(JSON.stringify(output)).size > 1) return undefined
    }
    inventories.push(inventory)
  }
  return inventories
}

/** For a pattern that grows linearly with this period. Undefined if what it adds is no set of objects, like a wick. */
export function productionOf(input: Universe, period: bigint, budget: Budget): Details | undefined {
  const orbits = new Orbits(input.rule, MAX_OUTPUT_PERIOD, budget)
  let now = input
  for (let doublings = 0n; doublings <= MOST_DOUBLINGS; doublings++) {
    const age = max(FIRST_AGE, FIRST_PERIODS * period) << doublings
    now = evolve(now, input.generation + age - now.generation, budget)
    const [first, second] = watch(now, period, orbits, budget) ?? []
    if (!first) continue
    const stride = lcm(period, second.objectPeriod)
    if (!keepsPace(now, stride, horizonOf(input.pattern) + CROSSINGS * age, budget)) continue
    const displacement = moveBetween(first, second)
    const moves = displacement && (displacement.x !== 0n || displacement.y !== 0n)
    return {
      ...(displacement && { displacement }),
      ...(moves && { speed: speedOf({ period, displacement }) }),
      output: outputBetween(first, second),
    }
  }
  return undefined
}
