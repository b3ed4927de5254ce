/** LeetCode 289, "Game of Life": one generation of a bounded board, in place. */

import { type Budget, InvalidRequestError } from '../life/index.ts'
import { type Board, checkBoard } from './board.ts'

/** While the board is half updated, each cell's marker holds both its old state and its new one. */
const STAYS_DEAD = 0
const STAYS_ALIVE = 1
const IS_BORN = 2
const DIES = 3

const WORK_PER_CELL = 30

/** How many rows are remembered at a time while looking for a repeated one, so that memory has a fixed bound. */
const ROWS_REMEMBERED = 4096

const wasAlive = (marker: number): boolean => marker === STAYS_ALIVE || marker === DIES

function countNeighbours(board: Board, x: number, y: number): number {
  let count = 0
  for (let row = Math.max(0, y - 1); row <= Math.min(board.length - 1, y + 1); row++) {
    for (let column = Math.max(0, x - 1); column <= Math.min(board[row].length - 1, x + 1); column++) {
      if ((row !== y || column !== x) && wasAlive(board[row][column])) count++
    }
  }
  return count
}

/** Each row must be an array of its own that can take the markers. */
function checkRows(board: Board): void {
  for (let start = 0; start < board.length; start += ROWS_REMEMBERED) {
    const remembered = new Set<number[]>()
    for (let y = start; y < board.length; y++) {
      if (remembered.has(board[y])) {
        const message = `board[${board.indexOf(board[y])}] and board[${y}] are the same array, as Array(n).fill(row) makes them.`
        throw new InvalidRequestError(`${message} Give each row its own.`, 'board')
      }
      if (y < start + ROWS_REMEMBERED) remembered.add(board[y])
    }
  }
  const withBoolean = board.findIndex((row) => row.some((cell) => typeof cell === 'boolean'))
  if (withBoolean >= 0) {
    const x = board[withBoolean].findIndex((cell) => typeof cell === 'boolean')
    const cure = 'A board that changes in place holds 0 and 1. For booleans, use getGeneration or readUniverse.'
    throw new InvalidRequestError(`board[${withBoolean}][${x}] is ${board[withBoolean][x]}. ${cure}`, 'board')
  }
  const frozen = board.findIndex((row) => row.length > 0 && Object.isFrozen(row))
  if (frozen >= 0) throw new InvalidRequestError(`board[${frozen}] is frozen. Pass a copy that can change.`, 'board')
}

/** One generation in the caller's own arrays, with O(1) extra memory. If it throws, no cell has changed. */
export function gameOfLife(board: Board, budget: Budget): void {
  checkBoard(board, 'board', budget)
  checkRows(board)
  budget.spend(board.length * (board[0]?.length ?? 0) * WORK_PER_CELL, 'advancing the board')

  board.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      const neighbours = countNeighbours(board, x, y)
      if (row[x] === STAYS_DEAD && neighbours === 3) row[x] = IS_BORN
      else if (row[x] === STAYS_ALIVE && (neighbours < 2 || neighbours > 3)) row[x] = DIES
    }
  })

  for (const row of board) {
    for (let x = 0; x < row.length; x++) row[x] = row[x] === STAYS_ALIVE || row[x] === IS_BORN ? 1 : 0
  }
}
