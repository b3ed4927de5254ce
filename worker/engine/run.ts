import type { Box, Budget, Pattern } from '../life/index.ts'
import type { Viewport } from './view.ts'

/**
 * A pattern loaded into an engine. Engines differ in cost only: at the same generation they all hold
 * the same cells. Loading another pattern into its workspace ends a run, so one in the shared workspace
 * must not be held across an `await`. Loading a pattern that does not fit throws MemoryExceededError,
 * and the engine stays usable.
 */
export interface Run {
  /** How many generations have passed since the pattern was loaded. */
  readonly elapsed: bigint

  /**
   * Advances until done or out of budget, and returns how many generations that was.
   * @throws MemoryExceededError if the pattern outgrows the memory. The run still holds generation `elapsed`.
   */
  advance(generations: bigint, budget: Budget): bigint

  /** This and all that follow record their work but never refuse it, so a spent budget still yields an answer. */
  population(budget: Budget): bigint

  bounds(budget: Budget): Box | null

  /** What `viewOf` gives for a snapshot, at a cost that follows the window and not the whole pattern. */
  view(viewport: Viewport, budget: Budget): Pattern

  /** What `paintPattern` does with a snapshot, at a cost that follows the window. */
  paint(target: Uint8Array, viewport: Viewport, budget: Budget): void

  /** The cells now, in the input's coordinates. Shares no memory with the engine. */
  snapshot(budget: Budget): Pattern
}

/** The kernels count generations in 32 bits. */
export const MOST_PER_CALL = 2n ** 30n
