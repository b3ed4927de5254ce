import { type Budget, BudgetExceededError, boxOf, type FiniteGrid, type LifeLikeRule } from '../../life/index.ts'
import { DenseRun } from './dense.ts'
import { startFiniteRun } from './run.ts'

/**
 * Writes into `target` a grid so many generations on. Both arrays have a byte for each cell, row after row, and they
 * may be the same. If it throws, `target` is as it was.
 * @throws BudgetExceededError, or InvalidRequestError for a byte that is neither 0 nor 1.
 */
export function evolveBytes(
  cells: Uint8Array,
  target: Uint8Array,
  rule: LifeLikeRule,
  grid: FiniteGrid,
  generations: bigint,
  budget: Budget,
): void {
  if (cells.length === 0) return
  const run = startFiniteRun(cells, rule, grid, budget)
  const done = run.advance(generations, budget)
  if (done < generations) {
    throw new BudgetExceededError(`The work budget ran out at generation ${done}. Ask for fewer generations.`, done)
  }
  if (run instanceof DenseRun) run.paintGrid(target, budget)
  else run.paint(target, { window: boxOf(grid), scale: 1n }, budget)
}
