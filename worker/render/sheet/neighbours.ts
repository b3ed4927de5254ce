/** Each cell's number of live neighbours, as the rule and the grid count them. */

import { paintPattern } from '../../engine/view.ts'
import type { Frame } from '../../frames/frame.ts'
import {
  type Box,
  type Budget,
  CENTRE,
  cellSeenAt,
  countNeighbours,
  type Grid,
  isFiniteGrid,
  isInfinitePlane,
  type Universe,
} from '../../life/index.ts'
import { neighbourhoodOf } from '../../rules/spelling.ts'
import { grow } from '../framing.ts'
import { DRAWING } from '../layout.ts'

const WORK_PER_CELL = 120
const WORK_PER_EDGE_CELL = 5000

/** Whether a place is no further than `margin` outside the grid. One too far off to be exact as a number still is. */
function isWithin(grid: Grid, margin: number, x: number, y: number): boolean {
  if (isInfinitePlane(grid)) return true
  const fits = (place: number, side: number): boolean =>
    (side === 0 && !isFiniteGrid(grid)) || (place >= -margin && place < side + margin)
  return fits(x, grid.width) && fits(y, grid.height)
}

/** The cell that is seen at a place just outside the grid; null if it is always dead. */
function seenAt(grid: Grid, x: bigint, y: bigint): { x: bigint; y: bigint } | null {
  if (isFiniteGrid(grid)) {
    const seen = grid.width * grid.height > 0 && cellSeenAt(grid, Number(x), Number(y))
    return seen ? { x: BigInt(seen[0]), y: BigInt(seen[1]) } : null
  }
  if (grid.topology !== 'tube') return null
  const wrap = (place: bigint, side: number): bigint => (side === 0 ? place : (place + BigInt(side)) % BigInt(side))
  return { x: wrap(x, grid.width), y: wrap(y, grid.height) }
}

/**
 * Visits each cell of the window that is in state 1, or is in state 0 and has a neighbour in state 1. The fate of any
 * other does not depend on its neighbours. The window has no more cells than pixels.
 */
export function forEachCount(
  frame: Frame,
  { rule, grid }: Universe,
  window: Box,
  budget: Budget,
  visit: (column: number, row: number, neighbours: number, isAlive: boolean) => void,
): void {
  const viewport = { window: grow(window, 1n), scale: 1n }
  const [width, height] = [Number(viewport.window.width), Number(viewport.window.height)]
  budget.spend(width * height * WORK_PER_CELL, DRAWING)
  const cells = new Uint8Array(width * height)
  paintPattern(frame.view(viewport), cells, viewport, budget)

  const [left, top] = [Number(viewport.window.x), Number(viewport.window.y)]
  if (!isInfinitePlane(grid)) {
    cells.forEach((_, at) => {
      const [column, row] = [at % width, Math.floor(at / width)]
      if (isWithin(grid, 0, left + column, top + row) || !isWithin(grid, 1, left + column, top + row)) return
      const seen = seenAt(grid, viewport.window.x + BigInt(column), viewport.window.y + BigInt(row))
      if (!seen) return
      budget.spend(WORK_PER_EDGE_CELL, DRAWING)
      const { isEmpty, planes } = frame.view({ window: { ...seen, width: 1n, height: 1n }, scale: 1n })
      cells[at] = Number(!isEmpty && planes.length === 0)
    })
  }

  const { mask } = neighbourhoodOf((rule.class === 'generations' ? rule.base : rule).name)
  const bit = (at: number): number => Number(cells[at] === 1)
  const triple = (at: number): number => (bit(at - 1) << 2) | (bit(at) << 1) | bit(at + 1)
  for (let row = 1; row < height - 1; row++) {
    for (let column = 1; column < width - 1; column++) {
      const at = row * width + column
      const neighbourhood = ((triple(at - width) << 6) | (triple(at) << 3) | triple(at + width)) & (mask | CENTRE)
      if (neighbourhood === 0 || cells[at] > 1 || !isWithin(grid, 0, left + column, top + row)) continue
      visit(column - 1, row - 1, countNeighbours(neighbourhood), cells[at] === 1)
    }
  }
}
