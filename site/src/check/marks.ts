/** Which cells of an output are at fault, even where it has the wrong size. */

import type { Board } from './verdict.ts'

export interface Cell {
  readonly x: number
  readonly y: number
}

export interface Marks {
  /** Where the expected board's corner lies in the output. */
  readonly offset: Cell
  /** Cells that both boards have, with different values. They index into the expected board. */
  readonly wrong: readonly Cell[]
  /** The output's cells that lie outside the expected board. */
  readonly extra: readonly Cell[]
  /** The expected board's cells that lie outside the output. */
  readonly missing: readonly Cell[]
}

const CORNER: Cell = { x: 0, y: 0 }

export function cellsWhere(board: Board, test: (value: number, x: number, y: number) => boolean): Cell[] {
  return board.flatMap((row, y) => row.flatMap((value, x) => (test(value, x, y) ? [{ x, y }] : [])))
}

/** The first and last row and column that hold any of the cells. */
export function spanOf(cells: readonly Cell[]): readonly [first: Cell, last: Cell] {
  const extreme = (pick: (a: number, b: number) => number): Cell =>
    cells.reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) }), cells[0] ?? CORNER)
  return [extreme(Math.min), extreme(Math.max)]
}

/** Lays the expected board on the output where most live cells agree: corner on corner, or by their live cells' sides. */
function offsetOf(actual: Board, expected: Board): Cell {
  if (actual.length === expected.length && actual[0]?.length === expected[0]?.length) return CORNER
  const live = cellsWhere(expected, Boolean)
  const [actualSpan, expectedSpan] = [spanOf(cellsWhere(actual, Boolean)), spanOf(live)]
  const shifts = (axis: keyof Cell) => [0, ...[0, 1].map((end) => actualSpan[end][axis] - expectedSpan[end][axis])]
  const offsets = shifts('y').flatMap((y) => shifts('x').map((x) => ({ x, y })))
  const matches = offsets.map((offset) => live.filter(({ x, y }) => actual[y + offset.y]?.[x + offset.x]).length)
  return offsets[matches.indexOf(Math.max(...matches))]
}

export function marksOf(actual: Board, expected: Board): Marks {
  const offset = offsetOf(actual, expected)
  const actualAt = (x: number, y: number): number | undefined => actual[y + offset.y]?.[x + offset.x]
  return {
    offset,
    wrong: cellsWhere(expected, (value, x, y) => (actualAt(x, y) ?? value) !== value),
    extra: cellsWhere(actual, (_, x, y) => expected[y - offset.y]?.[x - offset.x] === undefined),
    missing: cellsWhere(expected, (_, x, y) => actualAt(x, y) === undefined),
  }
}
