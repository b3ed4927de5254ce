/** When the cells of a spaceship that flies freely on a torus are all back in place. */

import { type Budget, cellSeenAt, type FiniteGrid } from '../../life/index.ts'
import { gcd } from '../../life/integers.ts'
import { type Orbit, phaseAt } from '../objects/orbit.ts'
import { areSamePoints, type Point, pointsIn } from '../objects/shape.ts'
import { leastPeriod, primeFactors } from './divisors.ts'

/** After how many of its periods the ship's displacement amounts to whole laps. */
function periodsToLap({ dx, dy }: Orbit, grid: FiniteGrid): number {
  // A lap across a shifted edge slides the ship along that edge, so that direction is counted first.
  const [across, side, along, length, shift] = (
    grid.shiftY ? [dx, grid.width, dy, grid.height, grid.shiftY] : [dy, grid.height, dx, grid.width, grid.shiftX ?? 0]
  ).map(BigInt)
  const periods = side / gcd(across, side)
  const slide = periods * along + ((periods * across) / side) * shift
  return Number((periods * length) / gcd(slide, length))
}

/** The cells can be back before whole laps are done: like parts, evenly spaced, take each other's places. */
export function cycleOnTorus(orbit: Orbit, grid: FiniteGrid, budget: Budget): bigint {
  const cellsAt = (time: number): Point[] =>
    pointsIn(phaseAt(orbit, time)).map(([x, y]) => cellSeenAt(grid, x, y) ?? [x, y])
  const [period, first] = [orbit.phases.length, cellsAt(0)]
  const primes = [period, grid.width, grid.height].flatMap(primeFactors)
  const isBack = (time: number): boolean => areSamePoints(cellsAt(time), first, budget)
  return BigInt(leastPeriod(period * periodsToLap(orbit, grid), primes, isBack))
}
