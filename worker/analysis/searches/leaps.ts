import { evolveWithinBudget } from '../../engine/index.ts'
import type { Budget, Universe } from '../../life/index.ts'
import type { Analysis, Grows } from '../analysis.ts'
import { attempt } from '../attempt.ts'
import { findAsh } from '../fates/ash.ts'
import { firstWhere } from '../fates/lifespan.ts'
import { dies, endsInAsh } from '../fates/verdicts.ts'
import { isListable, MAX_DISTANCE } from '../objects/shape.ts'
import { horizonOf, lastingGrowth, type Sample } from './growth.ts'
import { isKeepable, type Search } from './search.ts'

const FIRST_STOP = 128n

/** Leaping ends this many doublings past the horizon. */
const MOST_DOUBLINGS = 32n

/** The longest period that is looked for in ash: this, or the age to this power if that is more. */
const LEAST_PERIOD = 64
const PERIOD_EXPONENT = 0.4

/**
 * What a search for ash may cost, for each stop and for each cell, up to OLD_AGE, by which most soups have settled.
 * Common ash is cheap to prove, while a pattern that is still active would use up any allowance.
 */
const ASH_WORK = 400_000
const ASH_WORK_PER_CELL = 2500
const OLD_AGE = 2 ** 16

/** Beside what the engine counts: starting a run, and measuring its result. */
const WORK_PER_LEAP = 50_000
const WORK_PER_WORD = 15

/** Stops at ages that double, as fast as the engines can go, and asks at each whether only ash is left. */
export class Leaps implements Search {
  now: Universe
  hasEnded = false
  readonly #input: Universe
  readonly #horizon: bigint
  #lastStop: Universe
  /** The age at the next stop. */
  #stop = FIRST_STOP
  readonly #samples: Sample[] = []

  constructor(input: Universe) {
    this.now = this.#input = this.#lastStop = input
    this.#horizon = horizonOf(input.pattern)
  }

  /** What the stops so far say of growth. It has no period, so it is the answer of last resort. */
  get growth(): Grows | undefined {
    return lastingGrowth(this.#samples, this.#horizon)
  }

  takeTurn(allowance: number, budget: Budget): Analysis | undefined {
    const share = budget.share(allowance)
    while (share.remaining > 0 && !this.hasEnded) {
      const [before, target] = [this.now, this.#input.generation + this.#stop]
      this.now = evolveWithinBudget(before, target - before.generation, share)
      if (this.now === before) break
      share.record(WORK_PER_LEAP + this.now.pattern.words.length * WORK_PER_WORD)
      this.hasEnded = !isKeepable(this.now)
      if (this.hasEnded || this.now.generation < target) break
      const analysis = this.#inspect(allowance, share, budget)
      if (analysis) return analysis
      this.#samples.push({ age: this.#stop, population: this.now.pattern.population })
      this.hasEnded = this.#stop >= this.#horizon << MOST_DOUBLINGS
      this.#lastStop = this.now
      this.#stop *= 2n
    }
    return undefined
  }

  #inspect(allowance: number, share: Budget, budget: Budget): Analysis | undefined {
    const { now } = this
    const starts = [this.#input, this.#lastStop]
    if (now.pattern.isEmpty) return dies(firstWhere(({ pattern }) => pattern.isEmpty, starts, now, budget))
    if (this.#stop > MAX_DISTANCE || !isListable(now.pattern)) return undefined
    const age = Number(this.#stop)
    const units = age < OLD_AGE ? ASH_WORK + Number(now.pattern.population) * ASH_WORK_PER_CELL : budget.remaining
    // The leap may have used up the share, and a stop is inspected only once.
    const ash = attempt(share.overdraft(), Math.min(units, 2 * allowance, budget.remaining), (rest) =>
      findAsh(now, Math.max(LEAST_PERIOD, age ** PERIOD_EXPONENT), rest),
    )
    return ash && endsInAsh(starts, ash, budget)
  }
}
