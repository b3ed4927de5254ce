/** Boards as plain arrays, the way the classic exercises pass them. */

import {
  type Box,
  type Budget,
  forEachStateRun,
  InvalidRequestError,
  OutputTooLargeError,
  type Pattern,
  RowBuilder,
  show,
} from '../life/index.ts'

/** Rows from the top, all of one length: 1 for a live cell, 0 for a dead one, and any further states. */
export type Board = number[][]
/** A board that is only read may hold booleans too. */
export type ReadonlyBoard = readonly (readonly (number | boolean)[])[]

/** At 8 bytes a cell, an array of more would strain a default heap. */
const MAX_BOARD_CELLS = 2n ** 26n

const WORK_PER_CELL = 4

/**
 * Plain JavaScript can pass anything, and the type cannot say that rows have one length.
 * @param name The argument's name, for errors.
 */
export function checkBoard(board: unknown, name: string, budget: Budget): asserts board is ReadonlyBoard {
  function refuse(message: string): never {
    throw new InvalidRequestError(message, name)
  }
  if (!Array.isArray(board)) refuse(`${name} is ${show(board)}. Pass an array of rows, such as [[0, 1], [1, 0]].`)
  for (let y = 0; y < board.length; y++) {
    const row = board[y]
    if (!Array.isArray(row)) refuse(`${name}[${y}] is ${show(row)}. Each row is an array of 0 and 1.`)
    if (row.length !== board[0].length) {
      refuse(`${name}[${y}] has ${row.length} cells and ${name}[0] has ${board[0].length}. Give all rows one length.`)
    }
    budget.spend(row.length * WORK_PER_CELL, 'reading the board')
    for (let x = 0; x < row.length; x++) {
      if (row[x] !== 0 && row[x] !== 1 && typeof row[x] !== 'boolean')
        refuse(`${name}[${y}][${x}] is ${show(row[x])}. A cell is 0 or 1.`)
    }
  }
}

/** A checked board's live cells, with its top-left cell at (0, 0). */
export function patternOfBoard(board: ReadonlyBoard, budget: Budget): Pattern {
  const builder = new RowBuilder(budget)
  board.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) if (row[x]) builder.addRun(x, y, 1)
  })
  return builder.finish()
}

/** The cells of a box that holds all the live ones; `[[]]` for no box. */
export function boardOfPattern(pattern: Pattern, box: Box | null, budget: Budget): Board {
  if (!box?.height) return [[]]
  if (box.width * box.height > MAX_BOARD_CELLS) {
    throw new OutputTooLargeError(
      `A ${box.width} x ${box.height} board is past the limit of ${MAX_BOARD_CELLS} cells. ` +
        'Use evolve, then toPoints or toText.',
      pattern.population,
      pattern.bounds,
      ['macrocell'],
    )
  }
  const [width, height] = [Number(box.width), Number(box.height)]
  budget.spend(width * height * WORK_PER_CELL, 'writing the board')
  const board = Array.from({ length: height }, () => new Array<number>(width).fill(0))
  forEachStateRun(pattern, box, budget, (x, y, length, state) => board[y].fill(state, x, x + length))
  return board
}
