/**
 * The readers' limits, as the writers check them, so that no text is written that would be refused when it is sent
 * back. Each check throws Unreadable. The costly ones run only where the pattern's figures leave a doubt.
 */

import {
  type Box,
  type Budget,
  forEachRun,
  forEachStateRun,
  MAX_BAND_PIECES,
  MAX_INPUT_INTEGER,
  MAX_PIECES,
  MAX_STATE_BAND_PIECES,
  type Pattern,
  StateRowBuilder,
  TooLargeError,
} from '../life/index.ts'
import { min } from '../life/integers.ts'
import { LEAF_SIDE } from '../life/tree/nodes.ts'
import { MAX_SECTORS, SECTOR_SIDE, SectorNumbers } from '../life/tree/sectors.ts'
import { Unreadable, WRITING } from './output.ts'
import { liesWithin, listCells } from './points/cell-list.ts'
import { MAX_CELLS, workOfPlacing } from './points/scattered-cells.ts'

const WORK_PER_RUN = 15

export function requireReadablePlace({ bounds }: Pattern): void {
  if (bounds && !liesWithin(bounds, MAX_INPUT_INTEGER)) throw new Unreadable('a coordinate passes 2^511 in size')
}

export function requireReadableGeneration(generation: bigint): void {
  if (generation > MAX_INPUT_INTEGER) throw new Unreadable('their generation passes 2^511')
}

/** The most squares of a given side that a length can touch. */
const squaresAlong = (length: bigint, side: number): bigint => length / BigInt(side) + 2n

/** For text that is read cell by cell, with the coordinates that the pattern has. */
export function requireReadableCells(pattern: Pattern, budget: Budget): void {
  const { bounds, population } = pattern
  if (population > MAX_CELLS) throw new Unreadable(`this format is read only up to ${MAX_CELLS} cells`)
  if (!bounds || population <= MAX_SECTORS) return
  if (squaresAlong(bounds.width, SECTOR_SIDE) * squaresAlong(bounds.height, SECTOR_SIDE) <= MAX_SECTORS) return
  // A leaf touches four sectors at most.
  if (pattern.leafCount * 4n <= MAX_SECTORS) return
  const sectors = new SectorNumbers(budget)
  listCells(pattern, budget, (x, y) => {
    budget.spend(workOfPlacing(x, y), WRITING)
    try {
      sectors.of(x, y)
    } catch (error) {
      if (!(error instanceof TooLargeError)) throw error
      throw new Unreadable(`they are scattered over more than ${MAX_SECTORS} squares of side ${SECTOR_SIDE}`)
    }
  })
}

/**
 * For text that is read row by row, from the top-left cell of `box`. Where the figures leave a doubt, two states are
 * counted in pieces as RowBuilder does. The limits on more states are shared by the layers, so those cells are built.
 */
export function requireReadableRows(pattern: Pattern, box: Box, budget: Budget): void {
  const perRow = squaresAlong(box.width, LEAF_SIDE)
  const mostInAll = min(perRow * box.height, pattern.population)
  const mostInBand = min(mostInAll, perRow * BigInt(LEAF_SIDE))
  const { length } = pattern.layers
  const fitsLayers = length === 1 || mostInBand * BigInt(length) <= MAX_STATE_BAND_PIECES
  if (mostInAll <= MAX_PIECES && mostInBand <= MAX_BAND_PIECES && fitsLayers) return
  if (length === 1) countPieces(pattern, box, budget)
  else buildAgain(pattern, box, budget)
}

const TOO_MANY_IN_ROWS = 'their rows hold more than is read'

function countPieces(pattern: Pattern, box: Box, budget: Budget): void {
  let [row, lastColumn, inBand, inAll] = [0, -1, 0, 0]
  forEachRun(pattern, box, budget, (x, y, length) => {
    budget.spend(WORK_PER_RUN, WRITING)
    if (Math.floor(y / LEAF_SIDE) !== Math.floor(row / LEAF_SIDE)) inBand = 0
    const firstNew = Math.max(Math.floor(x / LEAF_SIDE), y === row ? lastColumn + 1 : 0)
    row = y
    lastColumn = Math.floor((x + length - 1) / LEAF_SIDE)
    inBand += lastColumn - firstNew + 1
    inAll += lastColumn - firstNew + 1
    if (inBand > MAX_BAND_PIECES || inAll > MAX_PIECES) throw new Unreadable(TOO_MANY_IN_ROWS)
  })
}

function buildAgain(pattern: Pattern, box: Box, budget: Budget): void {
  const rows = new StateRowBuilder(budget)
  try {
    forEachStateRun(pattern, box, budget, (x, y, length, state) => {
      budget.spend(WORK_PER_RUN * (2 + pattern.planes.length), WRITING)
      rows.addRun(x, y, length, state)
    })
    rows.finish()
  } catch (error) {
    throw error instanceof TooLargeError ? new Unreadable(TOO_MANY_IN_ROWS) : error
  }
}
