import { evolve } from '../../engine/index.ts'
import { place } from '../../formats/index.ts'
import { bareSource, type Size } from '../../formats/source.ts'
import {
  type Budget,
  BudgetExceededError,
  type Edges,
  InvalidRequestError,
  OutputTooLargeError,
  type Universe,
} from '../../life/index.ts'
import type { Board } from '../board.ts'
import { type Attempt, flatBoardOf } from './attempt.ts'
import { type Cause, findCauses } from './causes.ts'
import { type Difference, findDifferences } from './differences.ts'
import { areEqual, type FlatBoard, haveOneSize, MAX_CHECK_CELLS, patternOfFlatBoard, rowsOf } from './flat-board.ts'
import type { CauseId } from './mistakes.ts'

/** For all the passes that compare, crop and copy a board outside a simulation, and for writing it as JSON. */
const WORK_PER_CELL = 100
const WORK_PER_ROW = 150
/** For explaining a wrong cell, and writing that as JSON. */
const WORK_PER_DIFFERENCE = 1000

const COMPARING = 'comparing the boards'

export interface Submission {
  /** What the learner's program was given. */
  readonly board: FlatBoard
  /** What it returned. */
  readonly actual: FlatBoard
  readonly edges: Edges
  readonly generations: bigint
  readonly rule?: string
}

export interface Verdict {
  readonly correct: boolean
  readonly expected: Board
  /** Only when the sizes differ. No cell can then be matched with another, so there are no differences. */
  readonly wrongSize?: { readonly expected: Size; readonly actual: Size }
  /** The first 1,000, in reading order. */
  readonly differences: readonly Difference[]
  readonly differenceCount: number
  /** The mistakes that each give exactly `actual`. */
  readonly causes: readonly Cause[]
  /** The mistakes that would have cost too much work to simulate, and so are neither found nor ruled out. */
  readonly untried: readonly CauseId[]
}

const sizeOf = ({ width, height }: FlatBoard): Size => ({ width, height })

function requireStates({ width, cells }: FlatBoard): void {
  const i = cells.findIndex((value) => value !== 0 && value !== 1)
  if (i < 0) return
  throw new InvalidRequestError(
    `board[${Math.floor(i / width)}][${i % width}] is ${cells[i]}, but a cell is 0 or 1. ` +
      'If your program works in place, print the board before it runs.',
    'board',
  )
}

/** The last two generations. */
function run(start: Universe, generations: bigint, budget: Budget): Pick<Attempt, 'previous' | 'end'> {
  if (generations === 0n) return { previous: undefined, end: start }
  try {
    const previous = evolve(start, generations - 1n, budget)
    return { previous, end: evolve(previous, 1n, budget) }
  } catch (error) {
    if (!(error instanceof BudgetExceededError)) throw error
    // The engine's own advice is to ask for a partial answer, which a check cannot give.
    const message = `The work budget ran out at generation ${error.generation}. Check fewer generations.`
    throw new BudgetExceededError(message, error.generation)
  }
}

function expectedOf(end: Universe, budget: Budget): FlatBoard {
  const expected = flatBoardOf(end, budget)
  if (expected) return expected
  const { population, bounds } = end.pattern
  throw new OutputTooLargeError(
    `The right answer is ${bounds?.width} x ${bounds?.height} cells, which is too large to check: the limit is ` +
      `${MAX_CHECK_CELLS} cells. Check fewer generations.`,
    population,
    bounds,
    [],
  )
}

/** Whether a learner's answer is right, and if not, where and why. */
export function judge({ board: given, actual, edges, generations, rule }: Submission, budget: Budget): Verdict {
  requireStates(given)
  const board = { ...given, cells: new Uint8Array(given.cells) }
  const source = { ...bareSource('board', patternOfFlatBoard(board, budget)), size: sizeOf(board) }
  const { previous, end } = run(place(source, { rule, edges }), generations, budget)
  const expected = expectedOf(end, budget)
  for (const { width, height } of [board, actual, expected]) {
    budget.spend(height * (WORK_PER_ROW + width * WORK_PER_CELL), COMPARING)
  }

  const agreed = { expected: rowsOf(expected), differences: [], differenceCount: 0, causes: [], untried: [] }
  // Only the infinite board's exercise says how to write a board with no cells.
  const areBothEmpty = edges !== 'infinite' && expected.cells.length === 0 && actual.cells.length === 0
  if (areBothEmpty || areEqual(expected, actual)) return { correct: true, ...agreed }

  const attempt = { board, generations, edges, actual, expected, end, previous }
  const faults = haveOneSize(expected, actual)
    ? findDifferences(attempt)
    : { wrongSize: { expected: sizeOf(expected), actual: sizeOf(actual) } }
  if ('differences' in faults) budget.record(faults.differences.length * WORK_PER_DIFFERENCE)
  return { correct: false, ...agreed, ...faults, ...findCauses(attempt, budget) }
}
