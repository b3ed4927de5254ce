/**
 * The period of a gun or a puffer, from its cells. The population only hints at it. It cannot tell mirrored phases
 * apart, so its period may be too short. And it takes in the period of the output, so it may be too long: 116 for a
 * gun of period 58 whose ships have period 4.
 *
 * The mechanism is whatever is not a simple object. After a true period it looks the same, and the whole pattern,
 * moved as the mechanism has moved, covers the earlier one but for the oldest output.
 */

import { evolve } from '../../engine/index.ts'
import type { Budget, Universe } from '../../life/index.ts'
import { ANALYSING } from '../attempt.ts'
import { leastPeriod, primeFactors } from '../fates/divisors.ts'
import { clustersOf } from '../objects/clusters.ts'
import { Orbits } from '../objects/orbit.ts'
import { keyOf, type Point, pointsOf, type Shape } from '../objects/shape.ts'

/** A cluster that recurs alone within this many generations is a simple object. */
const MAX_SIMPLE_PERIOD = 16

/** How many of the population's periods the true one may take. */
const MULTIPLES = [1, 2, 4]

/** A mismatch is measured again after so many of the population's periods, to see whether it grows. */
const PERIODS_APART = 4

/** A shape that is more common than this is output, and says nothing of how the mechanism moves. */
const MAX_COPIES = 4
const MAX_MOVES = 16

const WORK_PER_CLUSTER = 500
const WORK_PER_COMPARISON = 10

/** Clusters, by the key of their shape. */
type Shapes = ReadonlyMap<string, readonly Shape[]>

function clustersByKey(points: readonly Point[], budget: Budget): Shapes {
  const clusters = clustersOf(points, budget)
  budget.spend(clusters.length * WORK_PER_CLUSTER, ANALYSING)
  const shapes = new Map<string, Shape[]>()
  for (const cluster of clusters) {
    const key = keyOf(cluster)
    if (!shapes.get(key)?.push(cluster)) shapes.set(key, [cluster])
  }
  return shapes
}

const filter = (shapes: Shapes, keeps: (key: string, shape: Shape) => boolean): Shapes =>
  new Map([...shapes].filter(([key, [shape]]) => keeps(key, shape)))

const includes = (all: Shapes, some: Shapes): boolean => [...some.keys()].every((key) => all.has(key))

/** The ways in which parts of the mechanism may have moved in so many generations, at no more than a cell in each. */
function movesBetween(before: Shapes, after: Shapes, generations: number): Point[] {
  const moves = new Map<string, Point>()
  for (const [key, copies] of before) {
    const later = after.get(key) ?? []
    if (Math.max(copies.length, later.length) > MAX_COPIES) continue
    for (const from of copies) {
      for (const to of later) {
        const move: Point = [to.x - from.x, to.y - from.y]
        if (move.every((cells) => Math.abs(cells) <= generations)) moves.set(move.join(), move)
      }
    }
  }
  return moves.size > 0 ? [...moves.values()].slice(0, MAX_MOVES) : [[0, 0]]
}

/** How many points none of the moves takes to a later point. Both lists are in reading order. */
function countUnmatched(before: readonly Point[], after: readonly Point[], moves: Point[], budget: Budget): number {
  budget.spend(moves.length * (before.length + after.length) * WORK_PER_COMPARISON, ANALYSING)
  const unmatched = new Uint8Array(before.length).fill(1)
  for (const [dx, dy] of moves) {
    let next = 0
    before.forEach((point, i) => {
      for (; next < after.length; next++) {
        const order = after[next][1] - dy - point[1] || after[next][0] - dx - point[0]
        if (order === 0) unmatched[i] = 0
        if (order >= 0) break
      }
    })
  }
  return unmatched.reduce((sum, one) => sum + one, 0)
}

/** @param guess The period of the population. It stands if the cells show no other. */
export function periodOfMechanism(now: Universe, guess: number, budget: Budget): number {
  const origin = now.pattern.bounds ?? now.pattern
  const orbits = new Orbits(now.rule, MAX_SIMPLE_PERIOD, budget)
  const pointsAfter = (start: Universe, generations: number): Point[] =>
    pointsOf(evolve(start, BigInt(generations), budget).pattern, origin, budget)
  const shapesAfter = (generations: number): Shapes => clustersByKey(pointsAfter(now, generations), budget)
  const withoutSimple = (shapes: Shapes): Shapes => filter(shapes, (_, shape) => !orbits.of(shape))

  const points = pointsAfter(now, 0)
  const later = evolve(now, BigInt(PERIODS_APART * guess), budget)
  const laterPoints = pointsAfter(later, 0)
  const isPeriodOf = (mechanism: Shapes, generations: number, next = shapesAfter(generations)): boolean => {
    if (!includes(next, mechanism)) return false
    const moves = movesBetween(mechanism, next, generations)
    const unmatched = countUnmatched(points, pointsAfter(now, generations), moves, budget)
    return countUnmatched(laterPoints, pointsAfter(later, generations), moves, budget) <= unmatched
  }

  const mechanism = withoutSimple(clustersByKey(points, budget))
  /** The first time at which the mechanism was seen to have the same shapes, wherever they lay. */
  let lookalike: number | undefined
  const period = MULTIPLES.map((multiple) => multiple * guess).find((generations) => {
    const next = shapesAfter(generations)
    if (!includes(next, mechanism) || withoutSimple(next).size !== mechanism.size) return false
    lookalike ??= generations
    return isPeriodOf(mechanism, generations, next)
  })
  if (!period) return lookalike ?? guess

  // An object of several clusters, such as a ship with a far spark, is only seen to be simple where it lies.
  let core = mechanism
  for (let short = 2; short <= MAX_SIMPLE_PERIOD && short < period; short++) {
    if (period % short !== 0) continue
    const soon = shapesAfter(short)
    const slow = filter(core, (key) => !soon.has(key))
    if (slow.size > 0) core = slow
  }
  return leastPeriod(period, primeFactors(guess), (generations) => isPeriodOf(core, generations))
}
