/** B0 where there is infinite room. The pattern is the cells that differ from the background; see `backgroundOf`. */

import { type Budget, type LifeLikeRule, makeRule, NEIGHBOURHOODS, type Pattern } from '../life/index.ts'
import { RelayRun } from './relay.ts'
import type { Run } from './run.ts'

export type Load = (pattern: Pattern, rule: LifeLikeRule, budget: Budget) => Run

const FULL = NEIGHBOURHOODS - 1

const WORK_PER_RULE = 20_000

/** The rule that takes the differences from one background to the differences from the next. It never has B0. */
const ruleBetween = ({ name, table }: LifeLikeRule, from: number, to: number): LifeLikeRule =>
  makeRule(name, (neighbourhood) => table[neighbourhood ^ (from * FULL)] !== to)

/**
 * A background that is dead at even generations and alive at odd ones. Two generations take empty space to empty space, so
 * an engine that goes from one even generation to another runs the rule as it is written. A single generation is a run of
 * its own, under one of two other rules.
 */
class StrobingRun extends RelayRun {
  readonly #load: Load
  /** Undefined if the engine cannot take two generations as one. */
  readonly #pairRule: LifeLikeRule | undefined
  /** By the parity of the generation that each starts from. */
  readonly #singleRules: readonly LifeLikeRule[]
  readonly #firstGeneration: bigint
  #loaded: LifeLikeRule

  constructor(
    pattern: Pattern,
    rule: LifeLikeRule,
    generation: bigint,
    budget: Budget,
    load: Load,
    takesPairs: boolean,
  ) {
    const singleRules = [ruleBetween(rule, 0, 1), ruleBetween(rule, 1, 0)]
    const first = singleRules[Number(generation & 1n)]
    super(load(pattern, first, budget))
    this.#load = load
    this.#pairRule = takesPairs ? rule : undefined
    this.#singleRules = singleRules
    this.#firstGeneration = generation
    this.#loaded = first
  }

  advance(generations: bigint, budget: Budget): bigint {
    const start = this.elapsed
    const target = start + generations
    while (this.elapsed < target && budget.remaining > 0) {
      const left = target - this.elapsed
      const parity = Number((this.#firstGeneration + this.elapsed) & 1n)
      const pairRule = parity === 0 && left > 1n ? this.#pairRule : undefined
      this.#use(pairRule ?? this.#singleRules[parity], budget)
      const done = this.run.advance(pairRule ? left & ~1n : 1n, budget)
      // An engine that stopped halfway through a pair must finish it, or it would show the background's cells.
      if (pairRule && (done & 1n) === 1n) this.run.advance(1n, budget.overdraft())
    }
    return this.elapsed - start
  }

  #use(rule: LifeLikeRule, budget: Budget): void {
    if (rule === this.#loaded) return
    budget.record(WORK_PER_RULE)
    this.handOver(this.#load(this.snapshot(budget), rule, budget.overdraft()))
    this.#loaded = rule
  }
}

/** `takesPairs` says whether the runs that `load` makes can take the rule as it is written, two generations at a time. */
export function startOnBackground(
  pattern: Pattern,
  rule: LifeLikeRule,
  generation: bigint,
  budget: Budget,
  load: Load,
  takesPairs: boolean,
): Run {
  budget.record(2 * WORK_PER_RULE)
  if (rule.table[FULL] === 1) return load(pattern, ruleBetween(rule, 1, 1), budget)
  return new StrobingRun(pattern, rule, generation, budget, load, takesPairs)
}
