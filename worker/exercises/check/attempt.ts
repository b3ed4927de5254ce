/** One case, with its right answer worked out. */

import { evolve } from '../../engine/index.ts'
import { place } from '../../formats/index.ts'
import { bareSource } from '../../formats/source.ts'
import {
  type Box,
  type Budget,
  BudgetExceededError,
  boxOf,
  type Edges,
  InvalidRequestError,
  isFiniteGrid,
  type LifeLikeRule,
  OutputTooLargeError,
  type Universe,
} from '../../life/index.ts'
import {
  areEqual,
  type FlatBoard,
  fitsCheck,
  flatBoardOfPattern,
  MAX_CHECK_CELLS,
  patternOfFlatBoard,
} from './flat-board.ts'

/** For placing the board and starting the engine. */
const WORK_PER_CASE = 6000
/** For the passes that check, copy, crop and compare a board outside a simulation. */
const WORK_PER_CELL = 15
const WORK_PER_ROW = 50

/** Up to here, simulating from the start costs less than having the engine stop on the way. */
const FEW_GENERATIONS = 32n

export const COMPARING = 'comparing the boards'

/** One call of a learner's program. */
export interface Case {
  /** What it was given. */
  readonly board: FlatBoard
  /** What it returned. */
  readonly actual: FlatBoard
  readonly generations: bigint
}

/** What all the cases share. */
export interface Task {
  readonly rule: LifeLikeRule
  readonly edges: Edges
}

export interface Attempt extends Case {
  readonly expected: FlatBoard
  /** Where `expected` lies, if the board's top-left cell is (0, 0). Null if it has no cells. */
  readonly frame: Box | null
  /** The generation before `expected`, in a long run. */
  readonly previous: FlatBoard | undefined
  readonly isCorrect: boolean
}

/** What a board of a universe shows: a finite grid whole, else the live cells. */
const frameOf = ({ pattern, grid }: Universe): Box | null => (isFiniteGrid(grid) ? boxOf(grid) : pattern.bounds)

/** A universe as a right program returns it; undefined if that is too large to check. */
function flatBoardOf(universe: Universe, budget: Budget): FlatBoard | undefined {
  const box = frameOf(universe)
  if (box && !fitsCheck(Number(box.width), Number(box.height))) return undefined
  return flatBoardOfPattern(universe.pattern, box, budget)
}

/** What an image has for a live cell. */
const WHITE = 255

function statesOf({ width, cells }: FlatBoard): Uint8Array {
  const live = cells.includes(1) ? 1 : WHITE
  const states = new Uint8Array(cells.length)
  for (let i = 0; i < cells.length; i++) {
    if (cells[i] === live) states[i] = 1
    else if (cells[i] !== 0) {
      throw new InvalidRequestError(
        `The input board's cell board[${Math.floor(i / width)}][${i % width}] is ${cells[i]}, but a cell is 0 or 1. ` +
          'If your program works in place, print the board before it runs.',
        'board',
      )
    }
  }
  return states
}

function run(start: Universe, generations: bigint, budget: Budget): { previous?: Universe; end: Universe } {
  try {
    if (generations <= FEW_GENERATIONS) return { end: evolve(start, generations, budget) }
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

export function attemptOf({ board: given, actual, generations }: Case, { rule, edges }: Task, budget: Budget): Attempt {
  const { width, height } = given
  const board = { width, height, cells: statesOf(given) }
  const source = { ...bareSource('board', patternOfFlatBoard(board, budget)), size: { width, height } }
  const { previous, end } = run({ ...place(source, { edges }), rule }, generations, budget)
  const expected = expectedOf(end, budget)
  const work = [board, actual, expected].map((one) => one.height * (WORK_PER_ROW + one.width * WORK_PER_CELL))
  budget.spend(
    work.reduce((a, b) => a + b, WORK_PER_CASE),
    COMPARING,
  )
  // Only the infinite board's exercise says how to write a board with no cells.
  const areBothEmpty = edges !== 'infinite' && expected.cells.length === 0 && actual.cells.length === 0
  const isCorrect = areBothEmpty || areEqual(expected, actual)
  return {
    board,
    generations,
    actual,
    expected,
    frame: frameOf(end),
    previous: previous && flatBoardOf(previous, budget),
    isCorrect,
  }
}
