/** One board as a figure. */

import { clamp } from '../player/geometry.ts'
import { make } from '../playground/dom.ts'
import { type Cell, cellsWhere, spanOf } from './marks.ts'
import type { Board } from './verdict.ts'
import { cellName, sizeOf, widthOf } from './words.ts'

/** Of a larger board, only this much is shown. LeetCode's largest fits. */
const MAX_SIDE = 25
/** In a wider figure there is no room for digits. */
const MAX_NUMBERED_SIDE = 12

export interface BoardFigure {
  readonly figure: HTMLElement
  /** Nothing, for a cell that is not shown. */
  cellAt(cell: Cell): HTMLElement | undefined
}

/** The middle of the live cells if they fit a figure, and otherwise the first of them. */
function centreOfLife(board: Board): Cell {
  const live = cellsWhere(board, Boolean)
  const [first, last] = spanOf(live)
  if (Math.max(last.x - first.x, last.y - first.y) >= MAX_SIDE) return live[0]
  return { x: Math.ceil((first.x + last.x) / 2), y: Math.ceil((first.y + last.y) / 2) }
}

/** @param focus The cell that a large board is shown around. */
export function boardFigure(title: string, board: Board, focus: Cell = centreOfLife(board)): BoardFigure {
  const [width, height] = [widthOf(board), board.length]
  const [columns, rows] = [Math.min(width, MAX_SIDE), Math.min(height, MAX_SIDE)]
  const left = clamp(focus.x - Math.floor(MAX_SIDE / 2), 0, width - columns)
  const top = clamp(focus.y - Math.floor(MAX_SIDE / 2), 0, height - rows)
  const cells = board.slice(top, top + rows).map((row) =>
    row.slice(left, left + columns).map((value) => {
      const className = value === 1 ? 'live' : value ? 'stray' : ''
      return make('span', { className }, columns <= MAX_NUMBERED_SIDE || className === 'stray' ? String(value) : '')
    }),
  )
  const isCut = columns < width || rows < height
  const note = `${sizeOf(board)}${isCut ? `, shown from ${cellName({ x: left, y: top })}` : ''}`
  const grid = make('div', { className: 'cells', role: 'img', ariaLabel: `${title}: ${note}` }, ...cells.flat())
  grid.style.setProperty('--columns', String(columns))
  const caption = make('figcaption', {}, make('b', {}, title), ' ', make('span', { className: 'quiet' }, note))
  const drawing = width > 0 ? grid : make('code', {}, JSON.stringify(board.slice(0, 3)))
  return { figure: make('figure', {}, caption, drawing), cellAt: ({ x, y }) => cells[y - top]?.[x - left] }
}
