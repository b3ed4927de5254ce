/** The cells in a field that comes as JavaScript arrays. Plain JavaScript can pass anything, so all is checked. */

import { checkBoard, patternOfBoard } from '../../exercises/board.ts'
import { type FlatBoard, fitsCheck, tooLargeToCheck } from '../../exercises/check/index.ts'
import { FlatBoardBuilder } from '../../formats/boards/flat.ts'
import { bareSource, boardSource, type Size, type Source } from '../../formats/source.ts'
import { type Budget, InvalidRequestError, MAX_INPUT_INTEGER, PointBuilder, show } from '../../life/index.ts'
import { abs } from '../../life/integers.ts'

const WORK_PER_POINT = 60
const WORK_PER_NUMBER = 10

function isFlatList(board: unknown): board is ArrayLike<unknown> {
  if (ArrayBuffer.isView(board)) return 'length' in board
  return Array.isArray(board) && (typeof board[0] === 'number' || typeof board[0] === 'boolean')
}

function sourceOfFlatList(cells: ArrayLike<unknown>, shape: Partial<Size>, budget: Budget): Source {
  const board = new FlatBoardBuilder(shape, budget)
  budget.spend(cells.length * WORK_PER_NUMBER, 'reading the board')
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i]
    if (cell !== 0 && cell !== 1 && typeof cell !== 'boolean') {
      throw new InvalidRequestError(`board[${i}] is ${show(cell)}. A cell is 0 or 1.`, 'board')
    }
    board.add(Number(cell))
  }
  return board.finish()
}

export function sourceOfBoard(board: unknown, shape: Partial<Size>, budget: Budget): Source {
  if (isFlatList(board)) return sourceOfFlatList(board, shape, budget)
  checkBoard(board, 'board', budget)
  const size = { width: board[0]?.length ?? 0, height: board.length }
  return boardSource(patternOfBoard(board, budget), size)
}

/** A string is how JSON holds a large integer. */
function coordinateOf(value: unknown): number | bigint | undefined {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? value : undefined
  const isDigits = typeof value === 'string' && /^-?\d{1,160}$/.test(value)
  const integer = isDigits ? BigInt(value) : value
  return typeof integer === 'bigint' && abs(integer) <= MAX_INPUT_INTEGER ? integer : undefined
}

export function sourceOfPoints(points: unknown, budget: Budget): Source {
  const refusal = (name: string, value: unknown): InvalidRequestError => {
    const cure = 'Pass an array of [x, y] in whole numbers, or in bigints past 2^53, each at most 2^511 in size.'
    return new InvalidRequestError(`${name} is ${show(value)}. ${cure}`, 'points')
  }
  if (!Array.isArray(points)) throw refusal('points', points)
  budget.spend(points.length * WORK_PER_POINT, 'reading the points')
  const builder = new PointBuilder(budget)
  for (const [i, point] of points.entries()) {
    if (!Array.isArray(point) || point.length !== 2) throw refusal(`points[${i}]`, point)
    const [x, y] = [coordinateOf(point[0]), coordinateOf(point[1])]
    if (x === undefined || y === undefined) throw refusal(`points[${i}]`, point)
    builder.add(x, y)
  }
  return bareSource('points', builder.finish())
}

/** Rows of any numbers, or of booleans. */
export function flatBoardOfRows(board: unknown, name: string, budget: Budget): FlatBoard {
  const refusal = (message: string): InvalidRequestError => new InvalidRequestError(message, name)
  if (!Array.isArray(board)) {
    throw refusal(`${name} is ${show(board)}. Pass an array of rows, or text as a program prints it.`)
  }
  const [width, height] = [board[0]?.length ?? 0, board.length]
  if (!fitsCheck(width, height)) throw tooLargeToCheck(name)
  budget.spend(width * height * WORK_PER_NUMBER, `reading ${name}`)
  const cells = new Float64Array(width * height)
  for (const [y, row] of board.entries()) {
    if (!Array.isArray(row)) throw refusal(`${name}[${y}] is ${show(row)}. Each row is an array of numbers.`)
    if (row.length !== width) {
      throw refusal(`${name}[${y}] has ${row.length} cells and ${name}[0] has ${width}. Give all rows one length.`)
    }
    for (const [x, cell] of row.entries()) {
      if (typeof cell !== 'boolean' && !Number.isFinite(cell)) {
        throw refusal(`${name}[${y}][${x}] is ${show(cell)}. A cell is a number.`)
      }
      cells[y * width + x] = Number(cell)
    }
  }
  return { width, height, cells }
}
