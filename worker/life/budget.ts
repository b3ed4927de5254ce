import { BudgetExceededError, InvalidRequestError, quote } from './errors.ts'

/** A NaN would make every comparison with the limit false, and so switch the budget off. */
function checkAmount(units: number): void {
  if (!(units >= 0)) throw new Error(`An amount of work must be 0 or more, not ${units}`)
}

function notALimit(limit: unknown): InvalidRequestError {
  const kind = limit === null ? 'null' : `of type ${typeof limit}`
  const shown = typeof limit === 'number' ? 'NaN' : typeof limit === 'string' ? `the text ${quote(limit)}` : kind
  return new InvalidRequestError(
    `A budget's limit is ${shown}. Give a number of units, such as 3e9, or none for no limit.`,
    'budget',
  )
}

/**
 * An allowance of work. Work is counted, never timed: a Worker's clock stands still while it
 * computes, and a count stops at the same place on every machine. One unit is about a nanosecond
 * on the benchmark's hardware, in reading, in every engine and in writing alike.
 */
export class Budget {
  readonly limit: number
  readonly #whole: Budget | undefined
  #spent = 0

  /**
   * `whole` is the budget that this one is a share of; see `share`.
   * @throws InvalidRequestError if `limit` is not a number.
   */
  constructor(limit: number = Number.POSITIVE_INFINITY, whole?: Budget) {
    if (typeof limit !== 'number' || Number.isNaN(limit)) throw notALimit(limit)
    this.limit = limit
    this.#whole = whole
  }

  get spent(): number {
    return this.#spent
  }

  get remaining(): number {
    // Infinity - Infinity would be NaN, and a population past 2^1024 does count as infinite work.
    return this.limit === Number.POSITIVE_INFINITY ? this.limit : Math.max(0, this.limit - this.#spent)
  }

  /** @internal Counts work that is already done. For loops that watch `remaining` and can stop cleanly. */
  record(units: number): void {
    checkAmount(units)
    this.#spent += units
    this.#whole?.record(units)
  }

  /**
   * @internal Counts work that is of no use unless it finishes, such as reading a file.
   * @param task What the work is for, to follow "while": `reading the pattern`.
   */
  spend(units: number, task: string): void {
    this.record(units)
    if (this.#spent > this.limit) {
      throw new BudgetExceededError(`The work budget ran out while ${task}. Ask for less, or raise the budget.`)
    }
  }

  /** @internal A budget of at most `units` whose work counts against this one too. */
  share(units: number): Budget {
    checkAmount(units)
    return new Budget(Math.min(units, this.remaining), this)
  }

  /** @internal A budget that never runs out, but whose work counts against this one. For work that must finish. */
  overdraft(): Budget {
    return new Budget(Number.POSITIVE_INFINITY, this)
  }
}
