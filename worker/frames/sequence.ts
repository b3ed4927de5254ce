/** Frames: a universe at evenly spaced generations, all from one run. */

import { explainMemoryError } from '../engine/evolve.ts'
import { evolve, type Run, startRun } from '../engine/index.ts'
import {
  type Budget,
  BudgetExceededError,
  ExhaustedError,
  MemoryExceededError,
  MIB,
  type Universe,
} from '../life/index.ts'
import { type Frame, frameOf, RunFrame } from './frame.ts'

export const DEFAULT_COUNT = 100
export const MAX_FRAMES = 10_000

/** Of what is left, the most that reaching one frame may take. The rest is for showing it. */
const RUN_SHARE = 0.8

/** Beside what the engine counts: the calls into it. */
const WORK_PER_FRAME = 1000

/**
 * A frame from which a larger tree is taken is the last. The input, the first frame, the latest and the next are all held at once,
 * beside the answer and the engine, and four trees of the largest size would not fit. A dense soup of 5,000 x 5,000 is
 * near this.
 */
const MAX_FRAME_BYTES = 4 * MIB

function checkRoomAfter({ treeBytes, generation }: Frame): void {
  if (treeBytes <= MAX_FRAME_BYTES) return
  throw new MemoryExceededError(
    `At generation ${generation} the pattern takes over ${MAX_FRAME_BYTES / MIB} MiB, which leaves no memory for ` +
      'another frame. Ask for that generation alone, with start and count=1, or use a smaller pattern.',
    generation,
  )
}

function framesExceedBudget(generation: bigint): BudgetExceededError {
  return new BudgetExceededError(
    `The work budget ran out at generation ${generation}. Ask for a smaller start, step or count, or show less of each frame.`,
    generation,
  )
}

/** The first frame, `start` generations on. @throws BudgetExceededError, MemoryExceededError */
export function seek(universe: Universe, start: bigint, budget: Budget): Universe {
  try {
    return evolve(universe, start, budget.share(budget.remaining * RUN_SHARE))
  } catch (error) {
    // The engine's own advice names fields that frames and pictures do not have.
    throw error instanceof BudgetExceededError ? framesExceedBudget(error.generation ?? universe.generation) : error
  }
}

export interface Schedule {
  /** The generations before the first frame. */
  readonly start: bigint
  readonly step: bigint
  /** The most frames. The engine is chosen for all of them together. */
  readonly count: number
}

/** Says whether to go on. It must not start a run of its own. */
export type FrameVisitor = (frame: Frame, index: number) => boolean

/** @throws BudgetExceededError, MemoryExceededError */
export function visitFrames(
  initial: Universe,
  { start, step, count }: Schedule,
  budget: Budget,
  visit: FrameVisitor,
): void {
  let run: Run | undefined
  const reached = (): bigint => initial.generation + (run?.elapsed ?? 0n)
  const frameAfter = (generations: bigint): Frame => {
    if (generations === 0n) return frameOf(initial, budget)
    try {
      run ??= startRun(initial, budget, { horizon: start + step * BigInt(count - 1) })
      budget.record(WORK_PER_FRAME)
      const done = run.advance(generations, budget.share(budget.remaining * RUN_SHARE))
      if (done < generations) throw framesExceedBudget(reached())
      return new RunFrame(run, initial, budget)
    } catch (error) {
      throw explainMemoryError(error, reached())
    }
  }
  try {
    for (let index = 0; ; index++) {
      const frame = frameAfter(index === 0 ? start : step)
      if (!visit(frame, index) || index + 1 >= count) return
      checkRoomAfter(frame)
    }
  } catch (error) {
    throw error instanceof BudgetExceededError ? framesExceedBudget(reached()) : error
  }
}

/** As `visitFrames`, but running out of budget or memory only ends the visits, once the first is complete. */
export function visitAffordableFrames(
  initial: Universe,
  schedule: Schedule,
  budget: Budget,
  visit: FrameVisitor,
): void {
  let hasVisited = false
  try {
    visitFrames(initial, schedule, budget, (frame, index) => {
      const goesOn = visit(frame, index)
      hasVisited = true
      return goesOn
    })
  } catch (error) {
    if (!(hasVisited && error instanceof ExhaustedError)) throw error
  }
}
