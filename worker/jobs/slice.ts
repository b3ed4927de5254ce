/** One step of a job, as a pure function: a slice that runs twice gives the same outcome twice. */

import { type Failure, failed } from '../durable/lifecycle.ts'
import { evolveWithinBudget } from '../engine/index.ts'
import { servesAsLandmark } from '../engine/start.ts'
import { Budget, isInfinitePlane, MemoryExceededError, type Universe } from '../life/index.ts'
import type { Job } from './job.ts'
import { nextPace } from './pace.ts'

/** For storing a checkpoint, reading it back and counting its cells. */
const WORK_PER_STORED_BYTE = 10

export interface Outcome {
  readonly job: Job
  /** Undefined if the cells are as they were. */
  readonly state?: Universe
  /** Undefined if the landmark stays. */
  readonly landmark?: Universe
}

const outOfWork = (job: Job, detail: string): Job =>
  failed(job, { code: 'budget-exceeded', detail, remedy: 'run-in-parts' })

/**
 * @param landmark On a finite grid, an earlier state whose return gives the period. It moves up whenever the job has
 * come twice as far (Brent's method), so a cycle is found however many slices long it is.
 */
export function runSlice(before: Job, state: Universe, landmark?: Universe): Outcome {
  const { allowance, start, target } = before
  const budget = new Budget(Math.min(before.pace.length * allowance.slice, allowance.total - before.spent))
  let end: Universe
  try {
    end = evolveWithinBudget(state, target - state.generation, budget, landmark)
  } catch (error) {
    if (!(error instanceof MemoryExceededError)) throw error
    const failure: Failure = { code: error.code, detail: error.message }
    return { job: failed({ ...before, spent: before.spent + budget.spent }, failure) }
  }
  const { generation, pattern, rule, grid } = end
  budget.record(pattern.words.byteLength * WORK_PER_STORED_BYTE)
  const [advanced, left] = [generation - state.generation, target - generation]
  const job = { ...before, generation, population: pattern.population, spent: before.spent + budget.spent }
  const changed = advanced > 0n ? end : undefined

  if (left === 0n) return { job: { ...job, status: 'done' }, state: changed }
  if (job.spent >= allowance.total) {
    const cause = `The job's work budget of ${allowance.total} ran out at generation ${generation}.`
    return { job: outOfWork(job, cause), state: changed }
  }
  const hasMemo = isInfinitePlane(grid) && rule.class !== 'larger-than-life'
  const pace = nextPace(before.pace, { advanced, left, work: budget.spent, hasMemo })
  if (!pace) {
    const cause = `At generation ${generation} one step takes more than the longest slice's work of ${budget.limit}.`
    return { job: outOfWork(job, cause) }
  }
  const movesLandmark = servesAsLandmark(end) && (!landmark || generation - start >= 2n * (landmark.generation - start))
  return { job: { ...job, pace }, state: changed, landmark: movesLandmark ? changed : undefined }
}
