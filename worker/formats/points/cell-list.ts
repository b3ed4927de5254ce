/** What the formats that list each live cell share. */

import {
  type Box,
  type Budget,
  forEachStateCell,
  forEachStateRun,
  MAX_SCAN_DISTANCE,
  type Pattern,
} from '../../life/index.ts'
import { abs } from '../../life/integers.ts'
import { WRITING } from '../output.ts'

const WORK_PER_FAR_CELL = 400

const ORIGIN = { x: 0n, y: 0n }

/** Whether no coordinate in a box passes `distance` in size. */
export const liesWithin = ({ x, y, width, height }: Box, distance: bigint): boolean =>
  [x, y, x + width - 1n, y + height - 1n].every((coordinate) => abs(coordinate) <= distance)

/** Visits the live cells in reading order: as numbers, which is several times faster, unless some are too far for that. */
export function listCells(
  pattern: Pattern,
  budget: Budget,
  visit: (x: number | bigint, y: number | bigint, state: number) => void,
): void {
  if (!pattern.bounds) return
  if (liesWithin(pattern.bounds, MAX_SCAN_DISTANCE / 2n)) {
    forEachStateRun(pattern, ORIGIN, budget, (x, y, length, state) => {
      for (let i = 0; i < length; i++) visit(x + i, y, state)
    })
  } else {
    forEachStateCell(pattern, budget, (x, y, state) => {
      budget.spend(WORK_PER_FAR_CELL, WRITING)
      visit(x, y, state)
    })
  }
}
