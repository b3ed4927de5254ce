import { Budget } from '../life/index.ts'

/** The most work that one soup may take. A budget of this much always suffices for at least one. */
export const MAX_SOUP_WORK = 4e8

/** Thrown through everything that a soup is doing, which is then of no use. */
export class CutShort extends Error {}

/**
 * One soup's budget. Its limit is the same however little is left of the whole, because what is left steers the
 * engines and the analysis. When the whole runs out the soup is cut short, and has no verdict.
 */
export class Allowance extends Budget {
  readonly #whole: Budget

  constructor(units: number, whole: Budget) {
    super(units, whole)
    this.#whole = whole
  }

  override record(units: number): void {
    super.record(units)
    if (this.#whole.spent > this.#whole.limit) throw new CutShort()
  }
}
