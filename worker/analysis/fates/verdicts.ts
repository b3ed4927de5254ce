/** Answers for the patterns whose fate is known. An apgcode or a census is left out if it cannot be afforded. */

import {
  type Budget,
  backgroundOf,
  type FiniteGrid,
  fillsEmptySpace,
  isFiniteGrid,
  isLifeLike,
  isStrip,
  type Universe,
} from '../../life/index.ts'
import type { CensusEntry, Dies, Grows, Recurrence, Recurs, Settles } from '../analysis.ts'
import { attempt } from '../attempt.ts'
import { apgcodeOf, named } from '../objects/canonical.ts'
import { censusOfGroups } from '../objects/census.ts'
import { MAX_PERIOD, type Orbit, Orbits } from '../objects/orbit.ts'
import { pointsOf, shapeOf } from '../objects/shape.ts'
import { type Ash, findAsh } from './ash.ts'
import { lcm } from './divisors.ts'
import { censusOfGrid, freeOrbit } from './finite.ts'
import { startOfAsh, startOfCycle } from './lifespan.ts'
import { speedOf } from './speed.ts'
import { cycleOnTorus } from './torus-cycle.ts'

/** The longest period of a spaceship that is looked for on a torus. A slower one is an oscillator there. */
const MAX_TORUS_PERIOD = 256

/** Where a B0 rule has infinite room, the pattern is what differs from the background, so there it can die. */
export const staysEmpty = ({ rule, grid }: Universe): boolean => !fillsEmptySpace(rule) || !isFiniteGrid(grid)

/** Whether objects, and with them apgcodes, ash and the census, are defined: as in Life, on the plane or a finite grid. */
export const hasObjects = (universe: Universe): boolean =>
  isLifeLike(universe.rule) && !isStrip(universe.grid) && backgroundOf(universe) === undefined

/** What a search makes of what it has seen. */
export interface Verdicts {
  readonly recurs: (input: Universe, recurrence: Recurrence, budget: Budget) => Recurs
  readonly endsInCycle: (input: Universe, end: Universe, period: bigint, budget: Budget) => Settles
  readonly growth?: (populations: Float64Array, now: Universe, budget: Budget) => Grows | undefined
}

export const dies = ({ generation }: Universe): Dies => ({ kind: 'dies', certain: true, lifespan: generation })

/** The orbit of a whole pattern, if it is small enough to follow. */
export function orbitOf(universe: Universe, period: bigint, budget: Budget): Orbit | undefined {
  const { pattern, rule, grid } = universe
  if (period > MAX_PERIOD) return undefined
  if (isFiniteGrid(grid)) return freeOrbit(universe, grid, Number(period), budget)
  const shape = shapeOf(pointsOf(pattern, pattern.bounds ?? pattern, budget), budget)
  return new Orbits(rule, Number(period), budget).of(shape)
}

function recursAs(input: Universe, recurrence: Recurrence, names?: Pick<Recurs, 'apgcode' | 'name'>): Recurs {
  const { period, displacement } = recurrence
  const moves = displacement.x !== 0n || displacement.y !== 0n
  return {
    kind: moves ? 'spaceship' : period === 1n ? 'still-life' : 'oscillator',
    certain: true,
    ...recurrence,
    ...(moves && { speed: speedOf(recurrence) }),
    ...names,
    ...(isFiniteGrid(input.grid) && { cycle: period }),
  }
}

export function recurs(input: Universe, recurrence: Recurrence, budget: Budget): Recurs {
  const { period } = recurrence
  const apgcode = attempt(budget, budget.remaining, (share) => {
    const orbit = orbitOf(input, period, share)
    return orbit && BigInt(orbit.phases.length) === period ? apgcodeOf(orbit, input.rule, share) : undefined
  })
  return recursAs(input, recurrence, apgcode ? named(apgcode, input.rule) : undefined)
}

/** A spaceship that has room on a torus flies there as on the plane, however long it takes to come round. */
export function fliesOnTorus(input: Universe, grid: FiniteGrid, budget: Budget): Recurs | undefined {
  const orbit = grid.topology === 'torus' ? freeOrbit(input, grid, MAX_TORUS_PERIOD, budget) : undefined
  if (!orbit || (orbit.dx === 0 && orbit.dy === 0)) return undefined
  const [period, x, y] = [BigInt(orbit.phases.length), BigInt(orbit.dx), BigInt(orbit.dy)]
  return { ...recurs(input, { period, displacement: { x, y } }, budget), cycle: cycleOnTorus(orbit, grid, budget) }
}

function settles({ generation, pattern }: Universe, census: CensusEntry[] | undefined): Settles {
  return {
    kind: 'settles',
    certain: true,
    lifespan: generation,
    population: pattern.population,
    ...(census && { census }),
  }
}

/** The objects of a pattern that recurs as a whole. */
export function censusOfCycle(start: Universe, period: bigint, budget: Budget): CensusEntry[] | undefined {
  const { rule, grid } = start
  if (isFiniteGrid(grid)) return censusOfGrid(start, grid, period, budget)
  const ash = attempt(budget, budget.remaining / 2, (share) => findAsh(start, Number(period), share))
  // The parts of a glider loop keep meeting, so `findAsh` fails on it. The whole pattern is then one group.
  const groups = ash?.groups.map(({ orbit }) => orbit) ?? [orbitOf(start, period, budget)]
  return groups.every((group) => group !== undefined) ? censusOfGroups(groups, rule, budget) : undefined
}

/** For an input that does not recur, but leads to `end`, which does. */
export function endsInCycle(input: Universe, end: Universe, period: bigint, budget: Budget): Settles {
  const start = startOfCycle(input, end, period, budget)
  const census = attempt(budget, budget.remaining, (share) => censusOfCycle(start, period, share))
  return { ...settles(start, census), ...(isFiniteGrid(input.grid) && { cycle: period }) }
}

/** Where there are no objects, a pattern is judged only as a whole. */
export const AS_A_WHOLE: Verdicts = {
  recurs: (input, recurrence) => recursAs(input, recurrence),
  endsInCycle: (input, end, period, budget) => ({
    ...settles(startOfCycle(input, end, period, budget), undefined),
    ...(isFiniteGrid(input.grid) && { cycle: period }),
  }),
}

/** @param starts Generations on the way to the ash, the input first. */
export function endsInAsh(starts: readonly Universe[], ash: Ash, budget: Budget): Recurs | Settles {
  const [input] = starts
  const start = startOfAsh(starts, ash, budget)
  const orbits = ash.groups.map(({ orbit }) => orbit)
  if (
    start.generation === input.generation &&
    ash.groups.every(({ velocity }) => velocity === ash.groups[0].velocity)
  ) {
    // Each group keeps to its own box, so the whole is back exactly when all of them are.
    const periods = [...new Set(orbits.map(({ phases }) => BigInt(phases.length)))]
    const period = periods.reduce(lcm)
    const [x, y] = [orbits[0].dx, orbits[0].dy].map((move) => (BigInt(move) * period) / periods[0])
    return recurs(input, { period, displacement: { x, y } }, budget)
  }
  const census = attempt(budget, budget.remaining, (share) => censusOfGroups(orbits, input.rule, share))
  return settles(start, census)
}
