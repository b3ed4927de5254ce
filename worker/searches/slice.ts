/** One step of a worker, as a pure function. */

import { MAX_SOUP_WORK, type SoupRange, type Tally, tallySoups } from '../census/index.ts'
import { Budget } from '../life/index.ts'
import { MIN_COUNTED_BYTES } from '../memory/in-flight.ts'

/** A worker reports once its tally is this large, so what it holds between slices is too little to count. */
export const REPORT_BYTES = MIN_COUNTED_BYTES

/** The range's first soups, as many as `work` pays for, but at least one. */
export function runSlice(range: SoupRange, work: number): { tally: Tally; work: number } {
  const budget = new Budget(work)
  const tally = tallySoups(range, budget, REPORT_BYTES)
  if (tally.soups > 0) return { tally, work: budget.spent }
  const enough = new Budget(MAX_SOUP_WORK)
  return { tally: tallySoups({ ...range, count: 1 }, enough), work: budget.spent + enough.spent }
}
