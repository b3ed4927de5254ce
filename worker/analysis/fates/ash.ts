/**
 * The proof that a pattern has settled: its cells fall into groups, each group recurs when run alone, and no two
 * groups ever come within range of each other. Then the whole is the sum of its groups for ever.
 */

import type { Budget, Universe } from '../../life/index.ts'
import { ANALYSING } from '../attempt.ts'
import { clustersOf } from '../objects/clusters.ts'
import { encountersFrom, forEachClosePair, type Group, groupOf } from '../objects/group.ts'
import { Orbits } from '../objects/orbit.ts'
import { Partition } from '../objects/partition.ts'
import { pointsIn, pointsOf, type Shape, shapeOf } from '../objects/shape.ts'

export interface Ash {
  /** The generation that is the groups' time 0. */
  readonly universe: Universe
  /** Where the groups' (0, 0) lies. */
  readonly origin: { readonly x: bigint; readonly y: bigint }
  readonly groups: readonly Group[]
}

/** A cluster that does not recur may be part of an object, such as a spark. The rest is sought this far off. */
const GAPS = [3, 5, 8, 12, 16, 24, 32, 48, 64]

export type OrbitSource = Pick<Orbits, 'of'>

const WORK_PER_PAIR = 15

const join = (shapes: readonly Shape[], budget: Budget): Shape => shapeOf(shapes.flatMap(pointsIn), budget)

const areWithin = (gap: number, a: Shape, b: Shape): boolean =>
  a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap && b.y < a.y + a.height + gap

/** Joins each cluster that does not recur with those around it, until it does. */
export function recurringGroups(clusters: readonly Shape[], orbits: OrbitSource, budget: Budget): Group[] | undefined {
  const pool = new Map<Shape, Group | undefined>(clusters.map((cluster) => [cluster, undefined]))
  for (const cluster of clusters) {
    if (!pool.has(cluster)) continue
    let shape = cluster
    let orbit = orbits.of(shape)
    for (let i = 0; !orbit; i++) {
      if (i === GAPS.length) return undefined
      budget.spend(pool.size * WORK_PER_PAIR, ANALYSING)
      const near = [...pool.keys()].filter((other) => areWithin(GAPS[i], shape, other))
      if (near.length === 1) continue
      for (const other of near) pool.delete(other)
      shape = join(near, budget)
      pool.set(shape, undefined)
      orbit = orbits.of(shape)
    }
    pool.set(shape, groupOf(shape, orbit, budget))
  }
  return [...pool.values()].filter((group) => group !== undefined)
}

/** Joins the groups that stay close to each other. Only running them together shows whether they interfere. */
function distantGroups(groups: readonly Group[], orbits: OrbitSource, budget: Budget): readonly Group[] | undefined {
  const partition = new Partition(groups.length)
  forEachClosePair(groups, budget, (i, j) => partition.merge(i, j))
  const sets = partition.sort(groups)
  if (sets.size === groups.length) return groups
  const joined: Group[] = []
  for (const set of sets.values()) {
    if (set.length === 1) {
      joined.push(set[0])
      continue
    }
    const shapes = set.map(({ shape }) => shape)
    const shape = join(shapes, budget)
    const orbit = orbits.of(shape)
    if (!orbit) return undefined
    joined.push(groupOf(shape, orbit, budget))
  }
  return distantGroups(joined, orbits, budget)
}

/** Some groups, joined so that no two ever come within range; undefined if that cannot be done. */
export function lastingGroups(
  recurring: readonly Group[],
  orbits: OrbitSource,
  budget: Budget,
): readonly Group[] | undefined {
  const groups = distantGroups(recurring, orbits, budget)
  return groups && encountersFrom(groups, 0, budget).next().done ? groups : undefined
}

/** The ash that a universe on the infinite plane is; undefined if that cannot be shown with periods this long. */
export function findAsh(universe: Universe, maxPeriod: number, budget: Budget): Ash | undefined {
  const { pattern, rule } = universe
  const origin = pattern.bounds ?? pattern
  const orbits = new Orbits(rule, maxPeriod, budget)
  const recurring = recurringGroups(clustersOf(pointsOf(pattern, origin, budget), budget), orbits, budget)
  const groups = recurring && lastingGroups(recurring, orbits, budget)
  return groups && { universe, origin, groups }
}
