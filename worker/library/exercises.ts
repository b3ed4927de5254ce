/** The two classic exercises, solved, and their test cases. */

import { type Board, checkBoard, type ReadonlyBoard } from '../exercises/board.ts'
import * as bounded from '../exercises/bounded.ts'
import type { CaseOptions, ExerciseCase, ExerciseName } from '../exercises/cases.ts'
import * as infinite from '../exercises/infinite.ts'
import { Budget } from '../life/index.ts'
import { exercisesOperation } from '../operations/index.ts'
import { checkBudget, checkFields, checkGenerations, contextOf, LibraryArguments } from './arguments.ts'

export type { Board, CaseOptions, ExerciseCase, ExerciseName }

/**
 * Advances a board by one generation of Conway's Life, in the caller's own arrays and with O(1) extra memory.
 * Everything outside the board is dead. If it throws, no cell has changed.
 *
 * @throws InvalidRequestError if the rows differ in length, hold other values than 0 and 1, or are not distinct arrays.
 */
export function gameOfLife(board: Board, budget: Budget = new Budget()): void {
  bounded.gameOfLife(board, checkBudget(budget))
}

/**
 * The board after some generations of Conway's Life on the infinite plane. The answer is cropped to its live cells,
 * at generation 0 too, and is `[[]]` when there are none. `cells` is left as it was.
 *
 * @throws InvalidRequestError if the board is ragged, or holds other values than 0, 1 and booleans.
 * @throws OutputTooLargeError if the live cells end too far apart for an array.
 */
export function getGeneration(
  cells: ReadonlyBoard,
  generations: number | bigint,
  budget: Budget = new Budget(),
): Board {
  const count = checkGenerations(generations)
  checkBoard(cells, 'cells', checkBudget(budget))
  return infinite.getGeneration(cells, count, budget)
}

/**
 * Test cases, with their answers, for `gameOfLife` (bounded), `getGeneration` (infinite) or a board that
 * wraps (torus): one for each rule, the awkward shapes, one that exposes each classic mistake, then random ones.
 */
export function exerciseCases(
  exercise: ExerciseName,
  options: CaseOptions = {},
  budget: Budget = new Budget(),
): ExerciseCase[] {
  const context = contextOf(budget)
  const given = new LibraryArguments({ ...checkFields(options), exercise }, exercisesOperation.fields)
  return exercisesOperation.run(exercisesOperation.read(given, context), context)
}
