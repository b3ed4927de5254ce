/** The places near a shape, on any grid. */

import { cellSeenAt, type Grid, isFiniteGrid, MAX_GRID_SIDE } from '../../life/index.ts'
import { OFFSETS, type Point, pointsIn, type Shape } from './shape.ts'

/** More than twice as wide as any orbit, so that y * ROW + x tells its places apart. */
const ROW = 4 * MAX_GRID_SIDE

/** The cell that is seen at a place in the grid or just outside it; null if it is always dead. */
export function seenAt(grid: Grid, x: number, y: number): Point | null {
  const isOutside = isFiniteGrid(grid) && (x < 0 || y < 0 || x >= grid.width || y >= grid.height)
  return isOutside ? cellSeenAt(grid, x, y) : [x, y]
}

/** The places whose neighbourhood may hold a cell of the shape. */
export function placesAround(shape: Shape, grid: Grid): Iterable<Point> {
  const places = new Map<number, Point>()
  for (const [x, y] of pointsIn(shape)) {
    for (const offset of OFFSETS) {
      const place = seenAt(grid, x + offset[0], y + offset[1])
      if (place) places.set(place[1] * ROW + place[0], place)
    }
  }
  return places.values()
}
