import type { Budget } from '../../life/index.ts'
import { ANALYSING } from '../attempt.ts'
import { Partition } from './partition.ts'
import { type Point, type Shape, shapeOf } from './shape.ts'

/** Cells at most this far apart, along both axes, lie in one neighbourhood. */
export const INTERACTION_RANGE = 2

const WORK_PER_POINT = 250

/** Splits points in reading order into clusters: the smallest sets that cannot affect each other's next generation. */
export function clustersOf(points: readonly Point[], budget: Budget): Shape[] {
  budget.spend(points.length * WORK_PER_POINT, ANALYSING)
  const partition = new Partition(points.length)
  for (let above = 0; above <= INTERACTION_RANGE; above++) {
    let first = 0
    points.forEach(([x, y], i) => {
      const row = y - above
      while (points[first][1] < row || (points[first][1] === row && points[first][0] < x - INTERACTION_RANGE)) first++
      for (let j = first; j < i && points[j][1] === row && points[j][0] <= x + INTERACTION_RANGE; j++)
        partition.merge(i, j)
    })
  }
  return [...partition.sort(points).values()].map((cluster) => shapeOf(cluster, budget))
}
