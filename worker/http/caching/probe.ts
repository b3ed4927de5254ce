/**
 * Finding out whether work is costly, by starting it. No look at the input can tell: a few bytes may take seconds.
 *
 * A probe has the whole budget and is cut off from outside, because a smaller budget would change the answer: the
 * engine it picks, the frames that fit, the generation that `partial` reaches.
 */

import { Budget } from '../../life/index.ts'

/** About 2 ms. Below it, asking the cache would cost as much as computing. A costly request does this much twice. */
export const COSTLY_WORK = 2e6

/** Work that is cut off is done again. Under a budget smaller than this, that would be too large a part of it. */
export const isWorthProbing = (workBudget: number): boolean => workBudget >= 25 * COSTLY_WORK

class CutOff extends Error {}

/** Throws from wherever work is counted, once that has grown costly. Whatever was under way is then of no use. */
export class ProbeBudget extends Budget {
  readonly #cutOffAt: number

  /** `spent` is the work done before the probe. */
  constructor(limit: number, spent = 0) {
    super(limit)
    this.#cutOffAt = spent + COSTLY_WORK
    super.record(spent)
  }

  /** To be asked instead of looking at the error, which may have been reworded or swallowed on its way. */
  get isCutOff(): boolean {
    return this.spent > this.#cutOffAt
  }

  override record(units: number): void {
    super.record(units)
    if (this.isCutOff) throw new CutOff()
  }
}
