/** Test cases for the exercises, with their answers. */

import { type Budget, BudgetExceededError } from '../life/index.ts'
import type { Board } from './board.ts'
import { gameOfLife } from './bounded.ts'
import type { CauseId } from './check/index.ts'
import { BOUNDED_CASES, type FixedCase, INFINITE_CASES, TORUS_CASES } from './fixed-cases.ts'
import { getGeneration } from './infinite.ts'
import { randomStream } from './random.ts'
import { advanceTorus } from './torus.ts'

export const MAX_SEED = 2 ** 32 - 1
export const MAX_RANDOM_CASES = 1000
export const DEFAULT_RANDOM_CASES = 20

/** Of live cells in a random board. About here a soup stays busy longest. */
const DENSITY = 0.4

/** Beside what solving counts: starting a run, drawing the board, and writing both boards as JSON. */
const WORK_PER_CASE = 25_000
const WORK_PER_ROW = 400
const WORK_PER_CELL = 45

const workOfBoard = (board: Board): number => board.length * (WORK_PER_ROW + (board[0]?.length ?? 0) * WORK_PER_CELL)

export type ExerciseName = 'bounded' | 'infinite' | 'torus'

export interface ExerciseCase {
  /** What the case shows, fit to be a test's title. */
  readonly name: string
  readonly board: Board
  /** Always 1 in the bounded exercise. */
  readonly generations: number
  readonly expected: Board
  /** The mistake that this case is made to catch. */
  readonly exposes?: CauseId
}

export interface CaseOptions {
  /** Chooses the random cases: 0 to 2^32 - 1. Default 0. */
  readonly seed?: number
  /** How many random cases follow the fixed ones: 0 to 1,000. Default 20. */
  readonly count?: number
}

interface Exercise {
  readonly fixed: readonly FixedCase[]
  /** The most that a random case has. */
  readonly side: number
  readonly generations: number
  solve(board: Board, generations: number, budget: Budget): Board
}

const EXERCISES: Readonly<Record<ExerciseName, Exercise>> = {
  bounded: {
    fixed: BOUNDED_CASES,
    // LeetCode's own limit.
    side: 25,
    generations: 1,
    solve(board, _, budget) {
      const next = board.map((row) => [...row])
      gameOfLife(next, budget)
      return next
    },
  },
  infinite: { fixed: INFINITE_CASES, side: 10, generations: 20, solve: getGeneration },
  torus: { fixed: TORUS_CASES, side: 12, generations: 4, solve: advanceTorus },
}

const boardOfPicture = (picture: string): Board =>
  picture.split(' ').map((row) => [...row].map((mark) => Number(mark === 'O')))

/** The fixed cases, then the random ones. A larger `count` only adds cases at the end. */
export function casesOf(
  name: ExerciseName,
  { seed = 0, count = DEFAULT_RANDOM_CASES }: CaseOptions,
  budget: Budget,
): ExerciseCase[] {
  const exercise = EXERCISES[name]
  const random = randomStream(seed)
  const upTo = (most: number): number => 1 + Math.floor(random() * most)
  const solved = (task: Omit<ExerciseCase, 'expected'>): ExerciseCase => {
    const expected = exercise.solve(task.board, task.generations, budget)
    budget.spend(WORK_PER_CASE + workOfBoard(task.board) + workOfBoard(expected), 'making the cases')
    return { ...task, expected }
  }
  const cases: ExerciseCase[] = []
  try {
    for (const { name, picture, generations = 1, exposes } of exercise.fixed) {
      cases.push(solved({ name, board: boardOfPicture(picture), generations, ...(exposes && { exposes }) }))
    }
    for (let i = 1; i <= count; i++) {
      const [width, height, generations] = [upTo(exercise.side), upTo(exercise.side), upTo(exercise.generations)]
      const board = Array.from({ length: height }, () =>
        Array.from({ length: width }, () => Number(random() < DENSITY)),
      )
      cases.push(solved({ name: `random ${i}`, board, generations }))
    }
  } catch (error) {
    const made = cases.length - exercise.fixed.length
    if (!(error instanceof BudgetExceededError) || made < 0) throw error
    throw new BudgetExceededError(
      `The work budget covers ${made} of these ${count} random cases. Ask for a smaller count.`,
    )
  }
  return cases
}
