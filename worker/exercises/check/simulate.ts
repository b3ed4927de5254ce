/** Running a faulty program for all the generations of an attempt. */

import { type Budget, BudgetExceededError } from '../../life/index.ts'
import type { Attempt } from './attempt.ts'
import { cropped, type FlatBoard, padded } from './flat-board.ts'
import { type Stepper, step } from './step.ts'

const WORK_PER_CELL = 60
/** A board is padded and cropped row by row, and a row may have no cells. */
const WORK_PER_ROW = 100
const WORK_PER_STEP = 2000

const workOfStep = (width: number, height: number): number =>
  WORK_PER_STEP + height * (WORK_PER_ROW + width * WORK_PER_CELL)

/** Unlike `Budget.spend`, this does not count work that it refuses, which is left for the other mistakes. */
function requireWork(units: number, budget: Budget): void {
  if (units > budget.remaining) throw new BudgetExceededError('The work budget does not cover simulating this mistake.')
}

export function payForStep({ width, height }: FlatBoard, budget: Budget): void {
  const units = workOfStep(width, height)
  requireWork(units, budget)
  budget.record(units)
}

/** How a program treats the size of its board. */
export type Sizing =
  /** It stays as given. */
  | 'fixed'
  /** It is cropped after each generation, and never grows. */
  | 'shrinking'
  /** It gains a ring of dead cells before each generation, and is cropped after each. */
  | 'fitted'
  /** It gains a ring before each generation, and is cropped at the end. */
  | 'growing'
  /** It gains a ring for every generation at the start, and is cropped at the end. */
  | 'roomy'

/** @throws BudgetExceededError, and without doing the work where its least cost is known to be too much. */
export function simulate({ board, generations }: Attempt, stepper: Stepper, sizing: Sizing, budget: Budget): FlatBoard {
  const count = Number(generations)
  const margin = sizing === 'roomy' ? count : 0
  const keepsSize = sizing === 'fixed' || sizing === 'roomy'
  const leastPerStep = keepsSize ? workOfStep(board.width + 2 * margin, board.height + 2 * margin) : WORK_PER_STEP
  requireWork(count * leastPerStep, budget)

  let now = padded(board, margin)
  for (let generation = 0; generation < count; generation++) {
    if (sizing === 'fitted' || sizing === 'growing') now = padded(now, 1)
    payForStep(now, budget)
    now = step(now, stepper)
    if (sizing === 'fitted' || sizing === 'shrinking') now = cropped(now)
  }
  return sizing === 'fixed' ? now : cropped(now)
}
