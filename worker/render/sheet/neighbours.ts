/** Each cell's number of live neighbours, as the rule and the grid count them. */

import { paintPattern } from '../../engine/view.ts'
import type { Frame } from '../../frames/frame.ts'
import {
  type Box,
  type Budget,
  CENTRE,
  cellSeenAt,
  countNeighbours,
  isFiniteGrid,
  type Rule,
  type Universe,
} from '../../life/index.ts'
import { MOORE, NEIGHBOURHOOD_TYPES } from '../../rules/spelling.ts'
import { grow } from '../framing.ts'
import { DRAWING } from '../layout.ts'

const WORK_PER_CELL = 120
const WORK_PER_EDGE_CELL = 5000

/** A MAP rule's name may end in any letter. */
function maskOf({ name }: Rule): number {
  const type = name.startsWith('MAP') ? undefined : NEIGHBOURHOOD_TYPES.find(({ suffix }) => name.endsWith(suffix))
  return (type ?? MOORE).mask
}

/** Visits each cell of the window that is alive or has a neighbour. The window has no more cells than pixels. */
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

  // Places too far off to be exact as numbers are still outside any grid.
  const [left, top] = [Number(viewport.window.x), Number(viewport.window.y)]
  const isWithin = (margin: number, x: number, y: number): boolean =>
    !isFiniteGrid(grid) || (x >= -margin && y >= -margin && x < grid.width + margin && y < grid.height + margin)
  if (isFiniteGrid(grid) && grid.width * grid.height > 0) {
    cells.forEach((_, at) => {
      const [x, y] = [left + (at % width), top + Math.floor(at / width)]
      const seen = isWithin(1, x, y) && !isWithin(0, x, y) && cellSeenAt(grid, x, y)
      if (!seen) return
      budget.spend(WORK_PER_EDGE_CELL, DRAWING)
      const cell = { x: BigInt(seen[0]), y: BigInt(seen[1]), width: 1n, height: 1n }
      cells[at] = Number(!frame.view({ window: cell, scale: 1n }).isEmpty)
    })
  }

  const mask = maskOf(rule)
  const triple = (at: number): number => (cells[at - 1] << 2) | (cells[at] << 1) | cells[at + 1]
  for (let row = 1; row < height - 1; row++) {
    for (let column = 1; column < width - 1; column++) {
      const at = row * width + column
      const neighbourhood = ((triple(at - width) << 6) | (triple(at) << 3) | triple(at + width)) & (mask | CENTRE)
      if (neighbourhood === 0 || !isWithin(0, left + column, top + row)) continue
      visit(column - 1, row - 1, countNeighbours(neighbourhood), cells[at] === 1)
    }
  }
}
