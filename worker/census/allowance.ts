import { ANALYSING } from '../analysis/attempt.ts'
import { Budget } from '../life/index.ts'

/** The most work that one soup may take. A budget of this much always suffices for at least one. */
export const MAX_SOUP_WORK = 4e8

/** The whole budget ran out. The soup has no verdict, and what it was doing is of no use. */
export class CutShort extends Error {}

/** Work that had to finish took the soup past MAX_SOUP_WORK. It is unsettled. */
export class GivenUp extends Error {}

/**
 * A budget whose limit is the same however little is left of the whole. What is left of a budget steers the engines and
 * the analysis, so an ordinary share would let a soup's verdict depend on the soups before it.
 */
export class Allowance extends Budget {
  readonly #whole: Budget

  constructor(units: number, whole: Budget) {
    super(units)
    this.#whole = whole
  }

  override record(units: number): void {
    super.record(units)
    this.#whole.record(units)
    if (this.spent > MAX_SOUP_WORK) throw new GivenUp()
    if (this.#whole.spent > this.#whole.limit) throw new CutShort()
  }

  /** Counts work that the whole has paid for already, against this allowance alone. */
  spendPaid(units: number): void {
    super.record(units)
    this.spend(0, ANALYSING)
  }
}
