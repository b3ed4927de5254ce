import type { Board } from '../../examples/rules.ts'
import type { Look, Point } from './cell-grid.ts'

/** A picture is rows of `.` and `O`, with a space between them. */
export const boardOf = (picture: string): Board =>
  picture.split(' ').map((row) => [...row].map((mark) => Number(mark === 'O')))

export const pictureOf = (board: Board): string =>
  board.map((row) => row.map((cell) => (cell ? 'O' : '.')).join('')).join(' ')

export function sizeOf(picture: string): { columns: number; rows: number } {
  const board = boardOf(picture)
  return { columns: board[0].length, rows: board.length }
}

export function build<Cell>(columns: number, rows: number, cellAt: (x: number, y: number) => Cell): Cell[][] {
  return Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => cellAt(x, y)))
}

export const toneOf = (cell: number | boolean): Look['tone'] => (cell ? 'live' : 'dead')

/** Each cell live or dead, with whatever `dress` adds or overrides. */
export function looksOf(board: Board, dress?: (x: number, y: number, cell: number) => Partial<Look>): Look[][] {
  return board.map((row, y) => row.map((cell, x) => ({ tone: toneOf(cell), ...dress?.(x, y, cell) })))
}

/** Marks a cell and its eight neighbours. */
export function markAround(centre: Point | undefined, x: number, y: number): Look['mark'] {
  if (!centre) return undefined
  const distance = Math.max(Math.abs(x - centre.x), Math.abs(y - centre.y))
  return (['focus', 'near'] as const)[distance]
}

/** As learners are told of a cell everywhere: counted from 0, and in the order of `board[1][2]`. */
export const placeOf = ({ x, y }: Point): string => `row ${y}, column ${x}`

export const sizeText = (rows: number, columns: number): string =>
  `${counted(rows, 'row')} × ${counted(columns, 'column')}`

export const counted = (count: number | bigint, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${Number(count) === 1 ? '' : 's'}`
