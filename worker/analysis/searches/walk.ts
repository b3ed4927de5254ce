import { type Run, withRun } from '../../engine/index.ts'
import { type Box, type Budget, BudgetExceededError, type Universe } from '../../life/index.ts'
import { NumberList } from '../../life/number-list.ts'
import type { Analysis } from '../analysis.ts'
import { dies, staysEmpty, type Verdicts } from '../fates/verdicts.ts'
import { displacementBetween } from './compare.ts'
import { isKeepable, type Search } from './search.ts'

/** 2 MiB of populations. */
const MAX_POPULATIONS = 2 ** 18

/** Beside what the engine counts: the calls into it. */
const WORK_PER_GENERATION = 700
const WORK_PER_SNAPSHOT = 8000

const haveSameSize = (a: Box | null, b: Box | null): boolean => a?.width === b?.width && a?.height === b?.height

/**
 * Looks at every generation. It sees the pattern die, sees it recur as a whole, however large it is, and collects
 * the populations in which growth shows its period.
 *
 * Each generation is compared with the input and, by Brent's method, with a landmark: the last generation whose age
 * is a power of two.
 * The population and the bounds say which comparisons are worth making; the cells decide them.
 */
export class Walk implements Search {
  now: Universe
  hasEnded = false
  readonly #input: Universe
  readonly #verdicts: Verdicts
  #landmark: Universe
  readonly #populations = new NumberList(Float64Array)

  constructor(input: Universe, verdicts: Verdicts) {
    this.#verdicts = verdicts
    this.now = this.#input = this.#landmark = input
  }

  takeTurn(allowance: number, budget: Budget): Analysis | undefined {
    const [start, share, watched] = [this.now, budget.share(allowance), this.#populations.length]
    try {
      const conclude = withRun(start, share, (run) => this.#walk(run, start, share))
      if (conclude) return conclude(budget)
    } catch (error) {
      // A pattern that takes more than the allowance to load waits for a larger one.
      if (error instanceof BudgetExceededError) return undefined
      throw error
    }
    const { items, length } = this.#populations
    if (this.hasEnded || length === watched || length === MAX_POPULATIONS) return undefined
    return this.#verdicts.growth?.(items.subarray(0, length), this.now, budget)
  }

  /** Walks until the share is spent, or until it knows how to conclude. Concluding starts runs, so this one must end first. */
  #walk(run: Run, start: Universe, share: Budget): ((budget: Budget) => Analysis) | undefined {
    const input = this.#input
    const { recurs, endsInCycle } = this.#verdicts
    const look = (): Universe => {
      const generation = start.generation + run.elapsed
      if (generation === this.now.generation) return this.now
      share.record(WORK_PER_SNAPSHOT)
      this.now = { ...start, pattern: run.snapshot(share), generation }
      this.hasEnded = !isKeepable(this.now)
      return this.now
    }
    while (!this.hasEnded && run.advance(1n, share) === 1n) {
      share.record(WORK_PER_GENERATION)
      const population = run.population(share)
      if (population === 0n && staysEmpty(input)) {
        const end = look()
        return () => dies(end)
      }
      if (this.#populations.length < MAX_POPULATIONS) this.#populations.push(Number(population))
      for (const candidate of this.#landmark === input ? [input] : [input, this.#landmark]) {
        if (population !== candidate.pattern.population) continue
        if (!haveSameSize(run.bounds(share), candidate.pattern.bounds)) continue
        const now = look()
        const displacement = !this.hasEnded && displacementBetween(candidate, now, share.overdraft())
        if (!displacement) continue
        const period = now.generation - candidate.generation
        if (candidate === input) return (budget) => recurs(input, { period, displacement }, budget)
        return (budget) => endsInCycle(input, candidate, period, budget)
      }
      const age = start.generation + run.elapsed - input.generation
      if ((age & (age - 1n)) === 0n) this.#landmark = look()
    }
    look()
    return undefined
  }
}
