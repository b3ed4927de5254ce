import { type Budget, isFiniteGrid, type Universe } from '../life/index.ts'
import type { Analysis } from './analysis.ts'
import { attempt } from './attempt.ts'
import { AS_A_WHOLE, dies, endsInCycle, fliesOnTorus, hasObjects, recurs, staysEmpty } from './fates/verdicts.ts'
import { periodicGrowth } from './searches/growth.ts'
import { Leaps } from './searches/leaps.ts'
import { isKeepable, type Search } from './searches/search.ts'
import { Walk } from './searches/walk.ts'

/** A pattern's fate is undecidable in general, so even an unlimited budget must end: after about ten seconds. */
const WORK_IF_UNLIMITED = 1e10

export const bounded = (budget: Budget): Budget =>
  Number.isFinite(budget.limit) ? budget : budget.share(WORK_IF_UNLIMITED)

/** Each search's allowance for its first turn, and by how much that grows from turn to turn. */
const FIRST_ALLOWANCE = 500_000
const ALLOWANCE_GROWTH = 1.5

/** What looking for a spaceship on a torus may cost. */
const TORUS_WORK = 10_000_000

function undecided(reached: readonly Universe[]): Analysis {
  const { generation, pattern } = reached.reduce((a, b) => (b.generation > a.generation ? b : a))
  return { kind: 'undecided', certain: false, generation, population: pattern.population }
}

/** Gives the searches turns of equal work, so that an answer costs a small multiple of what the better one needs. */
function race(searches: readonly Search[], budget: Budget): Analysis | undefined {
  let running = searches
  for (let allowance = FIRST_ALLOWANCE; running.length > 0; allowance *= ALLOWANCE_GROWTH) {
    const isLastTurn = allowance >= budget.remaining
    for (const search of running) {
      const turn = attempt(budget, budget.remaining, (rest) => ({ analysis: search.takeTurn(allowance, rest) }))
      if (turn?.analysis) return turn.analysis
      if (!turn || search.hasEnded) running = running.filter((other) => other !== search)
    }
    if (isLastTurn) break
  }
  return undefined
}

/**
 * What a pattern is, or what becomes of it. Running out of work or memory is the answer `undecided`, never an error.
 * This ends any earlier run.
 */
export function analyze(universe: Universe, whole: Budget): Analysis {
  const { pattern, grid } = universe
  if (pattern.isEmpty && staysEmpty(universe)) return dies(universe)
  if (!isKeepable(universe)) return undecided([universe])
  const budget = bounded(whole)
  if (!hasObjects(universe)) {
    const walk = new Walk(universe, AS_A_WHOLE)
    return race([walk], budget) ?? undecided([walk.now])
  }
  const walk = new Walk(universe, { recurs, endsInCycle, growth: isFiniteGrid(grid) ? undefined : periodicGrowth })
  if (isFiniteGrid(grid)) {
    // Nothing escapes from a finite grid, so it always ends in a cycle, and the walk finds that.
    const spaceship = attempt(budget, Math.min(TORUS_WORK, budget.remaining / 4), (share) =>
      fliesOnTorus(universe, grid, share),
    )
    return spaceship ?? race([walk], budget) ?? undecided([walk.now])
  }
  const leaps = new Leaps(universe)
  return race([walk, leaps], budget) ?? leaps.growth ?? undecided([walk.now, leaps.now])
}
