/** The outer-totalistic rules in which a pattern evolves as it does: those that agree on each transition that it uses. */

import { type Budget, boxOf, type Grid, isFiniteGrid, type Pattern } from '../../life/index.ts'
import type { Details } from '../analysis.ts'
import { ANALYSING } from '../attempt.ts'
import { placesAround, seenAt } from '../objects/places.ts'
import { indexIn, OFFSETS, pointsOf, type Shape, shapeOf } from '../objects/shape.ts'

const COUNTS = [0, 1, 2, 3, 4, 5, 6, 7, 8]

const WORK_PER_CELL = 2500

/** A set of transitions is a number, with this bit for each. */
const bitOf = (isAlive: boolean, neighbours: number): number => 1 << (neighbours + (isAlive ? COUNTS.length : 0))

function spell(transitions: number): string {
  const digits = (isAlive: boolean): string => COUNTS.filter((count) => transitions & bitOf(isAlive, count)).join('')
  return `B${digits(false)}/S${digits(true)}`
}

/**
 * Nothing if there is no such rule: under a rule of another kind, one count may lead to both life and death.
 * @param phases As `phasesOf` gives them.
 */
export function ruleRangeOf(phases: readonly Pattern[], grid: Grid, budget: Budget): Details {
  if (phases.some(({ isEmpty }) => isEmpty)) return {}
  const origin = isFiniteGrid(grid) ? boxOf(grid) : (phases[0].bounds ?? phases[0])
  const shapeAt = (time: number): Shape => shapeOf(pointsOf(phases[time], origin, budget), budget)
  let toLife = 0
  let toDeath = bitOf(false, 0)
  let next = shapeAt(0)
  for (let time = 1; time < phases.length; time++) {
    const now = next
    next = shapeAt(time)
    budget.spend(now.cells.length * WORK_PER_CELL, ANALYSING)
    let explained = 0
    for (const [x, y] of placesAround(now, grid)) {
      let cells = 0
      for (const offset of OFFSETS) {
        const place = seenAt(grid, x + offset[0], y + offset[1])
        if (place && indexIn(now, place[0], place[1]) >= 0) cells++
      }
      const isAlive = indexIn(now, x, y) >= 0
      const transition = bitOf(isAlive, cells - Number(isAlive))
      if (indexIn(next, x, y) < 0) {
        toDeath |= transition
      } else {
        toLife |= transition
        explained++
      }
    }
    // Any other cell was born in empty space.
    if (explained < next.cells.length) return {}
  }
  return toLife & toDeath ? {} : { minRule: spell(toLife), maxRule: spell(~toDeath) }
}
