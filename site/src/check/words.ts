/** How the checker writes things for a learner. Rows and columns count from 0, as in `board[row][column]`. */

import { make } from '../playground/dom.ts'
import type { Board } from './verdict.ts'

/** The page's names for the API's fields. */
export const LABELS = { board: 'Input board', actual: "Your program's output" } as const

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`

export const sizeName = (rows: number, columns: number): string =>
  `${counted(rows, 'row')} × ${counted(columns, 'column')}`

export const widthOf = (board: Board): number => board[0]?.length ?? 0

export const sizeOf = (board: Board): string => sizeName(board.length, widthOf(board))

export const cellName = ({ x, y }: { readonly x: number; readonly y: number }): string => `row ${y}, column ${x}`

/** The API puts code between backticks. */
export const withCode = (text: string): (Node | string)[] =>
  text.split('`').map((part, i) => (i % 2 ? make('code', {}, part) : part))
