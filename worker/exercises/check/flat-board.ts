/** Boards as the checker holds them: one typed array, whose values need not be 0 and 1. */

import {
  type Box,
  type Budget,
  forEachRun,
  MAX_GRID_SIDE,
  type Pattern,
  RowBuilder,
  TooLargeError,
} from '../../life/index.ts'
import type { Board } from '../board.ts'

/** 512 x 512. Each mistake is simulated cell by cell, and a fault shows on a far smaller board. */
export const MAX_CHECK_CELLS = 2 ** 18

export interface FlatBoard {
  readonly width: number
  readonly height: number
  /** Row after row, from the top. */
  readonly cells: Uint8Array | Float64Array
  /** Whether it was read from text with two characters for each cell. */
  readonly wasDoubled?: boolean
}

export const blankBoard = (width: number, height: number): FlatBoard => ({
  width,
  height,
  cells: new Uint8Array(width * height),
})

/** `[[]]`, which is not the same as `[]`. */
const NO_CELLS = blankBoard(0, 1)

export const fitsCheck = (width: number, height: number): boolean =>
  width * height <= MAX_CHECK_CELLS && Math.max(width, height) <= MAX_GRID_SIDE

/** What a learner calls the field `board` or `actual`. */
export const labelOf = (name: string): string => (name === 'actual' ? "your program's output" : 'the input board')

export function tooLargeToCheck(name: string): TooLargeError {
  return new TooLargeError(
    `The checker takes ${MAX_CHECK_CELLS} cells, and ${MAX_GRID_SIDE} on a side, and ${labelOf(name)} has more. ` +
      'Try your program on a smaller board: a fault is easier to see there, too.',
    MAX_CHECK_CELLS,
  )
}

export const haveOneSize = (a: FlatBoard, b: FlatBoard): boolean => a.width === b.width && a.height === b.height

export function areEqual(a: FlatBoard, b: FlatBoard): boolean {
  if (!haveOneSize(a, b)) return false
  for (let i = 0; i < a.cells.length; i++) if (a.cells[i] !== b.cells[i]) return false
  return true
}

/** A rectangle of a board, whose top-left cell is (left, top). Where it reaches past the board it is dead. */
export function framed(board: FlatBoard, left: number, top: number, width: number, height: number): FlatBoard {
  const cells = board.cells instanceof Uint8Array ? new Uint8Array(width * height) : new Float64Array(width * height)
  const right = Math.min(board.width, left + width)
  const bottom = Math.min(board.height, top + height)
  for (let y = Math.max(0, top); y < bottom; y++) {
    for (let x = Math.max(0, left); x < right; x++)
      cells[(y - top) * width + x - left] = board.cells[y * board.width + x]
  }
  return { width, height, cells }
}

/** Without the rows and columns of zeros around it. */
export function cropped(board: FlatBoard): FlatBoard {
  const { width, height, cells } = board
  let [left, top, right, bottom] = [width, height, 0, 0]
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (cells[y * width + x] === 0) continue
      left = Math.min(left, x)
      right = Math.max(right, x + 1)
      top = Math.min(top, y)
      bottom = y + 1
    }
  }
  if (bottom === 0) return NO_CELLS
  return right - left === width && bottom - top === height
    ? board
    : framed(board, left, top, right - left, bottom - top)
}

export function mapped({ width, height, cells }: FlatBoard, cellAt: (cell: number, i: number) => number): FlatBoard {
  const result = cells.slice()
  for (let i = 0; i < cells.length; i++) result[i] = cellAt(cells[i], i)
  return { width, height, cells: result }
}

export function transposed(board: FlatBoard): FlatBoard {
  const { width, height } = board
  const { cells } = mapped(board, (_, i) => board.cells[(i % height) * width + Math.floor(i / height)])
  return { width: height, height: width, cells }
}

/** Without any row of zeros, even between others. */
export function withoutDeadRows({ width, height, cells }: FlatBoard): FlatBoard {
  const kept = cells.slice()
  let rows = 0
  for (let y = 0; y < height; y++) {
    let isLive = false
    for (let x = 0; x < width; x++) {
      kept[rows * width + x] = cells[y * width + x]
      isLive ||= cells[y * width + x] !== 0
    }
    if (isLive) rows++
  }
  return rows === 0 ? NO_CELLS : { width, height: rows, cells: kept.slice(0, rows * width) }
}

export function patternOfFlatBoard({ width, height, cells }: FlatBoard, budget: Budget): Pattern {
  const builder = new RowBuilder(budget)
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (cells[y * width + x] === 1) builder.addRun(x, y, 1)
  }
  return builder.finish()
}

/** The cells of a box that holds all the live ones, and that `fitsCheck`. */
export function flatBoardOfPattern(pattern: Pattern, box: Box | null, budget: Budget): FlatBoard {
  if (!box?.height) return NO_CELLS
  const board = blankBoard(Number(box.width), Number(box.height))
  forEachRun(pattern, box, budget, (x, y, length) => {
    board.cells.fill(1, y * board.width + x, y * board.width + x + length)
  })
  return board
}

export function rowsOf({ width, height, cells }: FlatBoard): Board {
  const rows: Board = []
  for (let y = 0; y < height; y++) {
    const row: number[] = []
    for (let x = 0; x < width; x++) row.push(cells[y * width + x])
    rows.push(row)
  }
  return rows
}
