/** Where a grid has cells. */

import {
  type Box,
  boxOf,
  type FiniteGrid,
  fromEdgeToEdge,
  type Grid,
  isFiniteGrid,
  isStrip,
  MAX_INPUT_INTEGER,
  type StripGrid,
} from '../life/index.ts'

/** The cells that a reader takes. */
const PLANE: Box = {
  x: -MAX_INPUT_INTEGER,
  y: -MAX_INPUT_INTEGER,
  width: 2n * MAX_INPUT_INTEGER + 1n,
  height: 2n * MAX_INPUT_INTEGER + 1n,
}

export const roomOf = (grid: Grid): Box => (isFiniteGrid(grid) ? boxOf(grid) : fromEdgeToEdge(grid, PLANE))

/** To follow "outside". */
export function describeGrid(grid: FiniteGrid | StripGrid): string {
  if (!isStrip(grid)) return `the ${grid.width} x ${grid.height} grid, whose top-left cell is (0, 0)`
  return `the ${grid.topology}, on which ${grid.width === 0 ? 'y' : 'x'} runs from 0 to ${grid.width + grid.height - 1}`
}
