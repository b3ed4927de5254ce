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
import { inCase } from './case-list.ts'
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

/** One call of a learner's program. */
export interface Case {
  /** What it was given. */
  readonly board: FlatBoard
  /** What it returned. */
  readonly actual: FlatBoard
  readonly generations: bigint
}

export interface Submission {
  /** At least one. */
  readonly cases: readonly Case[]
  /** Whether they came as a list. If not, there is one, and each cause that is found explains it alone. */
  readonly isList: boolean
  readonly edges: Edges
  readonly rule?: string
}

export interface Verdict {
  readonly correct: boolean
  /** With `cases`: how many are right, and how many there are. */
  readonly passed?: number
  readonly total?: number
  /** With `cases`: the index of the smallest that fails, which the members below describe. If none does, they describe the first. */
  readonly case?: number
  readonly expected: Board
  /** Only when the sizes differ. No cell can then be matched with another, so there are no differences. */
  readonly wrongSize?: { readonly expected: Size; readonly actual: Size }
  /** The first 1,000, in reading order. */
  readonly differences: readonly Difference[]
  readonly differenceCount: number
  /** For one board, the mistakes that each give exactly `actual`. With `cases`, the one or two that together give every `actual`. */
  readonly causes: readonly Cause[]
  /** With `cases`: other sets of mistakes that give every `actual` too, if there are any. */
  readonly rivals?: readonly (readonly Cause[])[]
  /** A board on which the rival explanations differ, after as many generations as the case described. */
  readonly tryNext?: Board
  /** The other edges under which every `actual` is right, if there are any. */
  readonly correctUnder?: readonly Edges[]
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

function attemptOf(
  { board: given, actual, generations }: Case,
  edges: Edges,
  rule: string | undefined,
  budget: Budget,
): Attempt {
  requireStates(given)
  const board = { ...given, cells: new Uint8Array(given.cells) }
  const source = { ...bareSource('board', patternOfFlatBoard(board, budget)), size: sizeOf(board) }
  const { previous, end } = run(place(source, { rule, edges }), generations, budget)
  const expected = expectedOf(end, budget)
  for (const { width, height } of [board, actual, expected]) {
    budget.spend(height * (WORK_PER_ROW + width * WORK_PER_CELL), COMPARING)
  }
  return { board, generations, edges, actual, expected, end, previous }
}

function isCorrect({ edges, expected, actual }: Attempt): boolean {
  // Only the infinite board's exercise says how to write a board with no cells.
  const areBothEmpty = edges !== 'infinite' && expected.cells.length === 0 && actual.cells.length === 0
  return areBothEmpty || areEqual(expected, actual)
}

/** Whether a learner's answers are right, and if not, where and why. */
export function judge({ cases, isList, edges, rule }: Submission, budget: Budget): Verdict {
  const attempts = cases.map((one, index) => {
    const make = (): Attempt => attemptOf(one, edges, rule, budget)
    return isList ? inCase(index, make) : make()
  })
  const failed = attempts
    .filter((attempt) => !isCorrect(attempt))
    .sort((a, b) => a.board.cells.length - b.board.cells.length)
  const score = isList && { passed: cases.length - failed.length, total: cases.length }
  const attempt = failed[0] ?? attempts[0]
  const { expected, actual } = attempt
  const agreed = { ...score, expected: rowsOf(expected), differences: [], differenceCount: 0, causes: [], untried: [] }
  if (failed.length === 0) return { correct: true, ...agreed }

  const faults = haveOneSize(expected, actual)
    ? findDifferences(attempt)
    : { wrongSize: { expected: sizeOf(expected), actual: sizeOf(actual) } }
  if ('differences' in faults) budget.record(faults.differences.length * WORK_PER_DIFFERENCE)
  const [found, ...others] = failed.map((one) => findCauses(one, budget))
  const shared = found.causes.filter(({ id }) => others.every(({ causes }) => causes.some((cause) => cause.id === id)))
  const causes = isList ? shared.slice(0, 1) : shared
  return { correct: false, ...agreed, ...(isList && { case: attempts.indexOf(attempt) }), ...faults, ...found, causes }
}
