/** Objects on a finite grid, which may lie across a joined edge or depend on a dead one. */

import { withRun } from '../../engine/index.ts'
import { type Budget, boxOf, cellSeenAt, type FiniteGrid, fillsEmptySpace, type Universe } from '../../life/index.ts'
import type { CensusEntry } from '../analysis.ts'
import { ANALYSING } from '../attempt.ts'
import { censusOfObjects } from '../objects/census.ts'
import { INTERACTION_RANGE } from '../objects/clusters.ts'
import { MAX_KEPT_CELLS, MAX_PERIOD, type Orbit, Orbits, phaseAt, weightOf } from '../objects/orbit.ts'
import { separate } from '../objects/separate.ts'
import { areAlike, indexIn, moved, type Point, pointsIn, pointsOf, type Shape, shapeOf } from '../objects/shape.ts'

/** The widest gap within one object that unfolding crosses. A pentadecathlon's halves are this far apart. */
const MAX_GAP = 9

const WORK_PER_PLACE = 70
const WORK_PER_PHASE = 20_000

/** The shape as it would lie on the plane, with the pieces that joined edges cut off put back beside it. */
function unfold(shape: Shape, grid: FiniteGrid, budget: Budget): Shape {
  const { topology, width, height } = grid
  const mayBeCut = shape.width > width - MAX_GAP || shape.height > height - MAX_GAP
  if (!mayBeCut || topology === 'plane' || topology === 'sphere') return shape
  const points: Point[] = pointsIn(shape).slice(0, 1)
  const placed = new Set([0])
  // Narrow gaps go first, so that on a small grid each cell lands beside its nearest neighbour.
  for (let gap = 1; gap <= MAX_GAP && points.length < shape.cells.length; gap++) {
    for (const [x, y] of points) {
      budget.spend((2 * gap + 1) ** 2 * WORK_PER_PLACE, ANALYSING)
      for (let row = y - gap; row <= y + gap; row++) {
        for (let column = x - gap; column <= x + gap; column++) {
          const cell = cellSeenAt(grid, column, row)
          const index = cell ? indexIn(shape, cell[0], cell[1]) : -1
          if (index < 0 || placed.has(index)) continue
          placed.add(index)
          points.push([column, row])
        }
      }
    }
  }
  return points.length === shape.cells.length ? shapeOf(points, budget) : shape
}

/** The orbit of a whole pattern, if it recurs on the plane and the grid's edges never affect it. */
export function freeOrbit(universe: Universe, grid: FiniteGrid, maxPeriod: number, budget: Budget): Orbit | undefined {
  const { pattern, rule } = universe
  if (pattern.isEmpty || fillsEmptySpace(rule)) return undefined
  const shape = unfold(shapeOf(pointsOf(pattern, boxOf(grid), budget), budget), grid, budget)
  const orbit = new Orbits(rule, maxPeriod, budget).of(shape)
  if (!orbit) return undefined
  if (grid.topology === 'torus') {
    const fits = ({ width, height }: Shape): boolean =>
      width + INTERACTION_RANGE <= grid.width && height + INTERACTION_RANGE <= grid.height
    return orbit.phases.every(fits) ? orbit : undefined
  }
  const rim = grid.topology === 'plane' ? 0 : 1
  const isInside = ({ x, y, width, height }: Shape): boolean =>
    x >= rim && y >= rim && x + width + rim <= grid.width && y + height + rim <= grid.height
  const staysInside = orbit.phases.every((phase) => isInside(moved(phase, shape.x, shape.y)))
  return staysInside && orbit.dx === 0 && orbit.dy === 0 ? orbit : undefined
}

/** Every generation of a cycle, in the grid's coordinates; undefined if they are too many to keep. */
function phasesOf(universe: Universe, grid: FiniteGrid, cycle: bigint, budget: Budget): Shape[] | undefined {
  return withRun(universe, budget, (run) => {
    const phases: Shape[] = []
    for (let kept = 0; kept <= MAX_KEPT_CELLS; kept += weightOf(phases[phases.length - 1])) {
      if (run.elapsed === cycle) return phases
      budget.spend(WORK_PER_PHASE, ANALYSING)
      phases.push(shapeOf(pointsOf(run.snapshot(budget), boxOf(grid), budget), budget))
      run.advance(1n, budget.overdraft())
    }
    return undefined
  })
}

/** The orbit that an object has on the plane, if it lives there as it does on the grid. */
function orbitOnPlane(phases: readonly Shape[], grid: FiniteGrid, orbits: Orbits, budget: Budget): Orbit | undefined {
  // The smallest phase is the least likely to be cut by an edge.
  const areas = phases.map(({ width, height }) => width * height)
  const start = areas.indexOf(areas.reduce((a, b) => Math.min(a, b)))
  const orbit = orbits.of(unfold(phases[start], grid, budget))
  if (!orbit) return undefined
  const keepsStep = phases.every(({ cells }, time) => cells.length === phaseAt(orbit, time - start).cells.length)
  return keepsStep && phases.length % orbit.phases.length === 0 ? orbit : undefined
}

/** An object's phases over a whole cycle, cut down to its own period. */
function orbitInPlace(phases: readonly Shape[]): Orbit {
  const [first] = phases
  const period = phases.findIndex(
    (next, i) => i > 0 && next.x === first.x && next.y === first.y && areAlike(next, first),
  )
  return { phases: period < 0 ? phases : phases.slice(0, period), dx: 0, dy: 0 }
}

/**
 * The census of a grid that repeats every `cycle` generations. An object that depends on a dead edge is spelt as it
 * lies. There is no census if an object needs joined edges, as a band around a torus does, or under a B0 rule.
 */
export function censusOfGrid(
  universe: Universe,
  grid: FiniteGrid,
  cycle: bigint,
  budget: Budget,
): CensusEntry[] | undefined {
  const { rule } = universe
  const phases = fillsEmptySpace(rule) ? undefined : phasesOf(universe, grid, cycle, budget)
  if (!phases) return undefined
  const orbits = new Orbits(rule, Math.min(phases.length, MAX_PERIOD), budget)
  const objects = separate({ phases, dx: 0, dy: 0 }, rule, grid, budget).map((object) => {
    const orbit = orbitOnPlane(object, grid, orbits, budget)
    if (grid.topology !== 'plane') return orbit
    return orbit?.dx === 0 && orbit.dy === 0 ? orbit : orbitInPlace(object)
  })
  return objects.every((object) => object !== undefined) ? censusOfObjects(objects, rule, budget) : undefined
}
