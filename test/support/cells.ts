/** Plain cell lists, and the ways between them, pictures and patterns. */

import * as fc from 'fast-check'
import { Budget, forEachCell, PointBuilder } from '../../worker/life/index.ts'

/** Options for fast-check, so that every run tries the same cases. */
export const SEEDED = { seed: 1970, numRuns: 100 }

export function fromCells(cells) {
  const builder = new PointBuilder(new Budget())
  for (const [x, y] of cells) builder.add(x, y)
  return builder.finish()
}

/** The live cells as pairs of bigints, in reading order. */
export function exactCellsOf(pattern) {
  const cells = []
  forEachCell(pattern, new Budget(), (x, y) => cells.push([x, y]))
  return cells
}

/** The live cells as pairs of numbers, in reading order. */
export const cellsOf = (pattern) => exactCellsOf(pattern).map(([x, y]) => [Number(x), Number(y)])

/** The cells marked `O` in rows such as `['.O.', '..O', 'OOO']`. */
export const picture = (rows) => rows.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === 'O' ? [[x, y]] : [])))

export const fromPicture = (rows) => fromCells(picture(rows))

/** In reading order, each cell once. */
export function sorted(cells) {
  const distinct = new Map(cells.map(([x, y]) => [`${x},${y}`, [x, y]]))
  return [...distinct.values()].sort(([ax, ay], [bx, by]) => Number(ay - by) || Number(ax - bx))
}

export const moved = (cells, dx, dy) => cells.map(([x, y]) => [x + dx, y + dy])

/** A repeatable stream of numbers from 0 up to 1. */
export function seededRandom(seed) {
  let state = seed
  return () => {
    state = (state + 0x6d2b79f5) | 0
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32
  }
}

/** Random cells in a rectangle at the origin, in reading order. */
export function soup(width, height, seed, density = 0.375) {
  const random = seededRandom(seed)
  const cells = []
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (random() < density) cells.push([x, y])
  return cells
}

/** A few soups, at places within `reach` of the origin. */
export const arbitraryCells = (reach = 100) => {
  const side = fc.integer({ min: 1, max: 24 })
  const place = fc.integer({ min: -reach, max: reach })
  return fc
    .array(fc.tuple(side, side, fc.integer(), place, place), { maxLength: 3 })
    .map((soups) => sorted(soups.flatMap(([width, height, seed, x, y]) => moved(soup(width, height, seed), x, y))))
}

export const BLOCK = picture(['OO', 'OO'])

export const GLIDER = picture(['.O.', '..O', 'OOO'])

export const EASTWARD_SHIP = picture(['...O', '....O', 'O...O', '.OOOO'])

export const PUFFER_TRAIN = [
  ...EASTWARD_SHIP,
  ...moved(picture(['O', '.OO', '..O', '..O', '.O']), 0, 7),
  ...moved(EASTWARD_SHIP, 0, 14),
]

export const R_PENTOMINO = picture(['.OO', 'OO.', '.O.'])

export const GLIDER_GUN = picture([
  '........................O',
  '......................O.O',
  '............OO......OO............OO',
  '...........O...O....OO............OO',
  'OO........O.....O...OO',
  'OO........O...O.OO....O.O',
  '..........O.....O.......O',
  '...........O...O',
  '............OO',
])
