/** The cells in a field that comes as JavaScript arrays. Plain JavaScript can pass anything, so all is checked. */

import { checkBoard, patternOfBoard } from '../../exercises/board.ts'
import { type FlatBoard, fitsCheck, tooLargeToCheck } from '../../exercises/check/index.ts'
import { FlatBoardBuilder } from '../../formats/boards/flat.ts'
import { stateAdvice } from '../../formats/boards/marks.ts'
import { StateBoardBuilder } from '../../formats/boards/state-board.ts'
import { pointStateAdvice } from '../../formats/points/json.ts'
import { bareSource, boardSource, type CellOptions, type Source } from '../../formats/source.ts'
import { StateLog } from '../../formats/states.ts'
import { type Budget, InvalidRequestError, MAX_INPUT_INTEGER, PointBuilder, show } from '../../life/index.ts'
import { abs } from '../../life/integers.ts'

const WORK_PER_POINT = 60
const WORK_PER_NUMBER = 10

function isFlatList(board: unknown): board is ArrayLike<unknown> {
  if (ArrayBuffer.isView(board)) return 'length' in board
  return Array.isArray(board) && (typeof board[0] === 'number' || typeof board[0] === 'boolean')
}

const isState = (cell: unknown, states: number): boolean =>
  typeof cell === 'boolean' || (typeof cell === 'number' && Number.isInteger(cell) && cell >= 0 && cell < states)

function notAState(name: string, cell: unknown, states: number): InvalidRequestError {
  const cure = states > 2 ? stateAdvice(states) : 'A cell is 0 or 1.'
  return new InvalidRequestError(`${name} is ${show(cell)}. ${cure}`, 'board')
}

function sourceOfFlatList(cells: ArrayLike<unknown>, options: CellOptions, budget: Budget): Source {
  const { states = 2 } = options
  const board = new FlatBoardBuilder(options, budget)
  budget.spend(cells.length * WORK_PER_NUMBER, 'reading the board')
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i]
    if (!isState(cell, states)) throw notAState(`board[${i}]`, cell, states)
    board.add(Number(cell))
  }
  return board.finish()
}

function sourceOfStateRows(rows: readonly unknown[], states: number, budget: Budget): Source {
  const board = new StateBoardBuilder(states, budget)
  const width = Array.isArray(rows[0]) ? rows[0].length : 0
  for (const [y, row] of rows.entries()) {
    if (!Array.isArray(row) || row.length !== width) {
      throw new InvalidRequestError(
        `board[${y}] is ${show(row)}. Each row is an array, and all have one length.`,
        'board',
      )
    }
    budget.spend(width * WORK_PER_NUMBER, 'reading the board')
    for (let x = 0; x < width; x++) {
      if (!isState(row[x], states)) throw notAState(`board[${y}][${x}]`, row[x], states)
      board.add(Number(row[x]))
    }
    board.endRow(y)
  }
  return board.toSource({ width, height: rows.length })
}

export function sourceOfBoard(board: unknown, options: CellOptions, budget: Budget): Source {
  const { states = 2 } = options
  if (isFlatList(board)) return sourceOfFlatList(board, options, budget)
  if (states > 2 && Array.isArray(board)) return sourceOfStateRows(board, states, budget)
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

export function sourceOfPoints(points: unknown, states: number, budget: Budget): Source {
  const refusal = (name: string, value: unknown): InvalidRequestError => {
    const cure = 'Pass an array of [x, y] in whole numbers, or in bigints past 2^53, each at most 2^511 in size.'
    return new InvalidRequestError(`${name} is ${show(value)}. ${cure}`, 'points')
  }
  if (!Array.isArray(points)) throw refusal('points', points)
  budget.spend(points.length * WORK_PER_POINT, 'reading the points')
  const builder = new PointBuilder(budget)
  const log = new StateLog()
  for (const [i, point] of points.entries()) {
    if (!Array.isArray(point) || point.length < 2 || point.length > 3) throw refusal(`points[${i}]`, point)
    const [x, y] = [coordinateOf(point[0]), coordinateOf(point[1])]
    if (x === undefined || y === undefined) throw refusal(`points[${i}]`, point)
    const state = point.length === 3 ? point[2] : 1
    if (!Number.isInteger(state) || state < 1 || state >= states) {
      throw new InvalidRequestError(`points[${i}] is ${show(point)}. ${pointStateAdvice(states)}`, 'points')
    }
    if (state > 1) log.see(state)
    builder.add(x, y, state)
  }
  return { ...bareSource('points', builder.finish()), states: log.withoutPlaces() }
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
