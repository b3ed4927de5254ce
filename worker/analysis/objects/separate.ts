/**
 * Takes a group apart into objects, by cause and not by distance.
 *
 * Every live cell of every phase belongs with the live cells around it one generation before. That ties sparks to
 * their ship and the halves of a beacon together, and each part then produces all of its own cells. But a part
 * alone may produce more, where a neighbour was preventing a birth by overcrowding. Such a part needs that neighbour.
 */

import { type Budget, type Grid, type Rule, requireLifeLike } from '../../life/index.ts'
import { ANALYSING } from '../attempt.ts'
import { type Orbit, phaseAt } from './orbit.ts'
import { Partition } from './partition.ts'
import { placesAround, seenAt } from './places.ts'
import { indexIn, OFFSETS, pointsIn, type Shape, shapeOf } from './shape.ts'
import { geometryOf } from './symmetry.ts'

/** The live cells of one neighbourhood: their bits in it, and their numbers among the cells of all phases. */
type Neighbours = readonly { readonly bit: number; readonly cell: number }[]

const WORK_PER_CELL = 3000
const WORK_PER_BORDER = 400

/** Merges parts until, at each border, no part alone would bring a cell to life. */
function mergeDependants(borders: readonly Neighbours[], parts: Partition, rule: Rule, budget: Budget): void {
  const { table } = requireLifeLike(rule, 'A census')
  const resolve = (border: Neighbours, mayChoose: boolean): boolean => {
    budget.spend(WORK_PER_BORDER, ANALYSING)
    const shares = new Map<number, number>()
    for (const { bit, cell } of border) shares.set(parts.find(cell), (shares.get(parts.find(cell)) ?? 0) | (1 << bit))
    const needy = [...shares].find(([, share]) => table[share] === 1)
    if (!needy || (shares.size > 2 && !mayChoose)) return false
    const helper = [...shares].find(([, share]) => table[share | needy[1]] === 0)
    for (const part of helper ? [helper[0]] : shares.keys()) parts.merge(needy[0], part)
    return true
  }
  // Merges that leave no choice go first, since they may do away with the need for others.
  for (let hasMerged = true; hasMerged; ) {
    hasMerged = borders.filter((border) => resolve(border, false)).length > 0
    hasMerged ||= borders.some((border) => resolve(border, true))
  }
}

/**
 * The objects of an orbit, each as its phases over the whole period.
 * On a finite grid the orbit is in the grid's coordinates. The rule must leave empty space empty.
 */
export function separate(orbit: Orbit, rule: Rule, grid: Grid, budget: Budget): Shape[][] {
  const { phases } = orbit
  const { bits } = geometryOf(rule)
  const firstCells = [0]
  for (const { cells } of phases) firstCells.push(firstCells[firstCells.length - 1] + cells.length)
  budget.spend(firstCells[phases.length] * WORK_PER_CELL, ANALYSING)
  const parts = new Partition(firstCells[phases.length])

  /** Visits each neighbourhood with the cell that it produces, or -1. */
  const forEachNeighbourhood = (visit: (neighbours: Neighbours, child: number) => void): void => {
    phases.forEach((phase, time) => {
      const next = phaseAt(orbit, time + 1)
      for (const [x, y] of placesAround(phase, grid)) {
        const neighbours = []
        for (const bit of bits) {
          const place = seenAt(grid, x + OFFSETS[bit][0], y + OFFSETS[bit][1])
          const index = place ? indexIn(phase, place[0], place[1]) : -1
          if (index >= 0) neighbours.push({ bit, cell: firstCells[time] + index })
        }
        const child = indexIn(next, x, y)
        visit(neighbours, child < 0 ? child : firstCells[(time + 1) % phases.length] + child)
      }
    })
  }

  forEachNeighbourhood((neighbours, child) => {
    if (child >= 0) for (const { cell } of neighbours) parts.merge(cell, child)
  })
  // Borders between the same parts in the same places ask for the same merges, so one of each is kept.
  const borders = new Map<string, Neighbours>()
  forEachNeighbourhood((neighbours) => {
    if (neighbours.every(({ cell }) => parts.find(cell) === parts.find(neighbours[0].cell))) return
    budget.spend(WORK_PER_BORDER, ANALYSING)
    borders.set(neighbours.map(({ bit, cell }) => parts.find(cell) * OFFSETS.length + bit).join(), neighbours)
  })
  mergeDependants([...borders.values()], parts, rule, budget)

  const objects = new Map<number, Shape[]>()
  phases.forEach((phase, time) => {
    for (const [part, points] of parts.sort(pointsIn(phase), firstCells[time])) {
      const shape = shapeOf(points, budget)
      if (!objects.get(part)?.push(shape)) objects.set(part, [shape])
    }
  })
  return [...objects.values()]
}
