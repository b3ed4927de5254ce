/**
 * Small sets of cells, stepped without an engine. Ash is hundreds of tiny objects, and each must be run alone;
 * loading each into an engine would cost more than running it.
 */

import {
  type Budget,
  forEachRun,
  type Pattern,
  RowBuilder,
  type Rule,
  requireLifeLike,
  TooLargeError,
} from '../../life/index.ts'
import { ANALYSING } from '../attempt.ts'

export type Point = readonly [x: number, y: number]

/** At least one cell, and the smallest box around them. */
export interface Shape {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
  /** Ascending, so in reading order. Each is row * STRIDE + column, counted from the box's corner. */
  readonly cells: readonly number[]
}

/** With the side of the largest grid and a rim, a packed cell stays a small integer. */
export const STRIDE_BITS = 15
const STRIDE = 2 ** STRIDE_BITS
const MAX_SIDE = STRIDE / 2

/** Stepping this many cells takes a few megabytes. */
const MAX_SHAPE_CELLS = 2 ** 15

/** Each point is some 60 bytes of objects. */
const MAX_POINTS = 2n ** 17n

/** Keeps places, and the times at which objects meet, well within what floats hold exactly. */
export const MAX_DISTANCE = 2n ** 44n

const WORK_PER_SHAPE = 600
const WORK_PER_POINT = 150
const WORK_PER_STEPPED_CELL = 450

/** The offsets of a neighbourhood's cells, by the number of their bit. */
export const OFFSETS: readonly Point[] = Array.from({ length: 9 }, (_, bit) => [1 - (bit % 3), 1 - Math.floor(bit / 3)])

const PACKED_OFFSETS = OFFSETS.map(([x, y]) => y * STRIDE + x)

/** Whether `pointsOf` takes the pattern. */
export function isListable({ population, bounds }: Pattern): boolean {
  return population <= MAX_POINTS && (!bounds || (bounds.width <= MAX_DISTANCE && bounds.height <= MAX_DISTANCE))
}

/** The live cells in reading order, counted from an origin near them. */
export function pointsOf(pattern: Pattern, origin: { x: bigint; y: bigint }, budget: Budget): Point[] {
  if (!isListable(pattern)) throw new TooLargeError('The pattern is too large to take apart.', MAX_POINTS)
  budget.spend(Number(pattern.population) * WORK_PER_POINT, ANALYSING)
  const points: Point[] = []
  forEachRun(pattern, origin, budget, (x, y, length) => {
    for (let i = 0; i < length; i++) points.push([x + i, y])
  })
  return points
}

/** @param points At least one, all different. @throws TooLargeError if they are too many or too far apart. */
export function shapeOf(points: readonly Point[], budget: Budget): Shape {
  budget.spend(WORK_PER_SHAPE + points.length * WORK_PER_POINT, ANALYSING)
  let [left, top] = points[0]
  let [right, bottom] = points[0]
  for (const point of points) {
    left = Math.min(left, point[0])
    right = Math.max(right, point[0])
    top = Math.min(top, point[1])
    bottom = Math.max(bottom, point[1])
  }
  const [width, height] = [right - left + 1, bottom - top + 1]
  if (points.length > MAX_SHAPE_CELLS || width > MAX_SIDE || height > MAX_SIDE) {
    throw new TooLargeError('An object is too large to run alone.', MAX_SHAPE_CELLS)
  }
  const cells = points.map((point) => ((point[1] - top) << STRIDE_BITS) | (point[0] - left)).sort((a, b) => a - b)
  return { x: left, y: top, width, height, cells }
}

export const pointsIn = ({ x, y, cells }: Shape): Point[] =>
  cells.map((cell) => [x + (cell & (STRIDE - 1)), y + (cell >> STRIDE_BITS)])

export const moved = (shape: Shape, dx: number, dy: number): Shape => ({ ...shape, x: shape.x + dx, y: shape.y + dy })

/** Equal for shapes that differ only in place. */
export const keyOf = (shape: Shape): string => shape.cells.join()

/** Whether two shapes differ only in place. */
export const areAlike = (a: Shape, b: Shape): boolean =>
  a.cells.length === b.cells.length && a.cells.every((cell, i) => cell === b.cells[i])

/** Where the cell at (x, y) comes in `cells`; -1 if it is dead. */
export function indexIn(shape: Shape, x: number, y: number): number {
  const column = x - shape.x
  const row = y - shape.y
  if (column < 0 || row < 0 || column >= shape.width || row >= shape.height) return -1
  const cell = (row << STRIDE_BITS) | column
  let low = 0
  let high = shape.cells.length - 1
  while (low < high) {
    const middle = (low + high) >> 1
    if (shape.cells[middle] < cell) low = middle + 1
    else high = middle
  }
  return shape.cells[low] === cell ? low : -1
}

/** The live cells one generation on, alone on the infinite plane. */
export function step(shape: Shape, rule: Rule, budget: Budget): Point[] {
  const { table } = requireLifeLike(rule, 'A census')
  budget.spend(shape.cells.length * WORK_PER_STEPPED_CELL, ANALYSING)
  // Counted from one cell above and left of the corner, so that no column is negative.
  const neighbourhoods = new Map<number, number>()
  for (const cell of shape.cells) {
    for (let bit = 0; bit < PACKED_OFFSETS.length; bit++) {
      const centre = cell + STRIDE + 1 - PACKED_OFFSETS[bit]
      neighbourhoods.set(centre, (neighbourhoods.get(centre) ?? 0) | (1 << bit))
    }
  }
  const next: Point[] = []
  neighbourhoods.forEach((neighbourhood, cell) => {
    if (table[neighbourhood]) next.push([shape.x - 1 + (cell & (STRIDE - 1)), shape.y - 1 + (cell >> STRIDE_BITS)])
  })
  return next
}

/** With the box's corner at (0, 0). */
export function patternOf({ cells }: Shape, budget: Budget): Pattern {
  const builder = new RowBuilder(budget)
  for (const cell of cells) builder.addRun(cell & (STRIDE - 1), cell >> STRIDE_BITS, 1)
  return builder.finish()
}

/** Whether two lists hold the same points. Sorts both. */
export function areSamePoints(a: Point[], b: Point[], budget: Budget): boolean {
  if (a.length !== b.length) return false
  budget.spend(2 * a.length * WORK_PER_POINT, ANALYSING)
  for (const points of [a, b]) points.sort((p, q) => p[1] - q[1] || p[0] - q[0])
  return a.every((point, i) => point[0] === b[i][0] && point[1] === b[i][1])
}
