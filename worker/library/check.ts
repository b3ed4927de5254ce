import { checkGenerations, show } from '../exercises/arguments.ts'
import {
  type FlatBoard,
  fitsCheck,
  judge,
  readPrintedBoard,
  tooLargeToCheck,
  type Verdict,
} from '../exercises/check/index.ts'
import { decode } from '../formats/index.ts'
import { Budget, type Edges, InvalidRequestError } from '../life/index.ts'
import { MAX_TEXT_BYTES } from './limits.ts'

export type { Cause, CauseId, Difference, Reason, Verdict } from '../exercises/check/index.ts'

const EDGES: readonly unknown[] = ['infinite', 'dead', 'wrap']

/** Rows of numbers or booleans, or text as a program prints them. */
export type PrintedBoard = string | readonly (readonly (number | boolean)[])[]

export interface CheckInput {
  /** What the program was given. */
  readonly board: PrintedBoard
  /** What it returned, which may hold other numbers than 0 and 1. */
  readonly actual: PrintedBoard
  /** LeetCode's are `dead`, and the kata's `infinite`. */
  readonly edges: Edges
  /** Default 1. */
  readonly generations?: number | bigint
  /** Default `B3/S23`. */
  readonly rule?: string
}

function flatten(board: PrintedBoard, name: string, budget: Budget): FlatBoard {
  if (typeof board === 'string') {
    return readPrintedBoard(decode(new TextEncoder().encode(board), MAX_TEXT_BYTES, budget), name, budget)
  }
  const refuse = (message: string): never => {
    throw new InvalidRequestError(message, name)
  }
  if (!Array.isArray(board)) refuse(`${name} is ${show(board)}. Pass an array of rows, or text as a program prints it.`)
  const [width, height] = [board[0]?.length ?? 0, board.length]
  if (!fitsCheck(width, height)) throw tooLargeToCheck(name)
  const cells = new Float64Array(width * height)
  for (const [y, row] of board.entries()) {
    if (!Array.isArray(row)) refuse(`${name}[${y}] is ${show(row)}. Each row is an array of numbers.`)
    if (row.length !== width)
      refuse(`${name}[${y}] has ${row.length} cells and ${name}[0] has ${width}. Give all rows one length.`)
    for (const [x, cell] of row.entries()) {
      if (typeof cell !== 'boolean' && !Number.isFinite(cell))
        refuse(`${name}[${y}][${x}] is ${show(cell)}. A cell is a number.`)
      cells[y * width + x] = Number(cell)
    }
  }
  return { width, height, cells }
}

/**
 * Compares a Life program's output with the right one: which cells are wrong, and which classic mistakes give
 * exactly that output. A board may have up to 2^18 cells.
 *
 * @example check({ board: [[1, 1, 1]], actual: '[[0 3 0]]', edges: 'dead' })
 */
export function check(input: CheckInput, budget: Budget = new Budget()): Verdict {
  if (!EDGES.includes(input?.edges)) {
    const cure = 'It must be dead (as on LeetCode), infinite (as in the kata) or wrap.'
    throw new InvalidRequestError(`edges is ${show(input?.edges)}. ${cure}`, 'edges')
  }
  const { edges, generations = 1, rule } = input
  if (rule !== undefined && typeof rule !== 'string') {
    throw new InvalidRequestError(`rule is ${show(rule)}. Pass text, such as "B3/S23".`, 'rule')
  }
  const [board, actual] = [flatten(input.board, 'board', budget), flatten(input.actual, 'actual', budget)]
  return judge({ board, actual, edges, generations: checkGenerations(generations), rule }, budget)
}
