import { type Budget, backgroundOf, isFiniteGrid, type Universe } from '../../life/index.ts'
import type { DetailedAnalysis, Details, Recurs } from '../analysis.ts'
import { analyze, bounded } from '../analyze.ts'
import { attempt } from '../attempt.ts'
import { censusOfCycle, hasObjects, orbitOf } from '../fates/verdicts.ts'
import { censusOfGroups } from '../objects/census.ts'
import { isKeepable } from '../searches/search.ts'
import { activityOf, phasesOf, populationsOf, volatilityOf } from './activity.ts'
import { modOf } from './mod.ts'
import { productionOf } from './production.ts'
import { ruleRangeOf } from './rule-range.ts'
import { symmetryOf } from './symmetry.ts'

/** The symmetry comes first, since an undecided pattern leaves nothing of the budget. */
const SYMMETRY_SHARE = 1 / 4

/** A figure may take this part of what is left, so that a costly one leaves work for the others. */
const FIGURE_SHARE = 1 / 2

const figure = <T>(budget: Budget, work: (share: Budget) => T): T | undefined =>
  attempt(budget, budget.remaining * FIGURE_SHARE, work)

function detailsOfRecurring(universe: Universe, { kind, period }: Recurs, budget: Budget): Details {
  const { rule, grid } = universe
  const phases = figure(budget, (share) => phasesOf(universe, period, share))
  const orbit = figure(budget, (share) => orbitOf(universe, period, share))
  const mod = period === 1n ? 1n : orbit && figure(budget, (share) => modOf(orbit, rule, share))
  const activity = phases && figure(budget, (share) => activityOf(phases, share))
  const rules = phases && figure(budget, (share) => ruleRangeOf(phases, grid, share))
  const volatility = phases && kind !== 'spaceship' ? figure(budget, (share) => volatilityOf(phases, share)) : undefined
  // On a torus a spaceship's period is not the grid's cycle, so it is taken apart as on the plane.
  const census = figure(budget, (share) =>
    kind === 'spaceship' && isFiniteGrid(grid)
      ? orbit && censusOfGroups([orbit], rule, share)
      : censusOfCycle(universe, period, share),
  )
  return { ...activity, ...(mod && { mod }), ...rules, ...(census && { census }), ...volatility }
}

/** Without objects. Heat and volatility count cells that turn on and off, so they need two states and no background. */
function detailsAsAWhole(universe: Universe, { kind, period }: Recurs, budget: Budget): Details {
  const phases = figure(budget, (share) => phasesOf(universe, period, share))
  if (!phases) return {}
  if (universe.rule.states > 2 || backgroundOf(universe) !== undefined) return populationsOf(phases)
  const activity = figure(budget, (share) => activityOf(phases, share))
  return { ...activity, ...(kind !== 'spaceship' && figure(budget, (share) => volatilityOf(phases, share))) }
}

/** `analyze`, with as many of the details as the budget allows. This ends any earlier run. */
export function analyzeInDetail(universe: Universe, whole: Budget): DetailedAnalysis {
  const budget = bounded(whole)
  // Comparing a tree with its image holds four of its size.
  const symmetry =
    isKeepable(universe) &&
    attempt(budget, budget.remaining * SYMMETRY_SHARE, (share) => symmetryOf(universe.pattern, share))
  const analysis = analyze(universe, budget)
  let figures: Details | undefined
  if (analysis.kind === 'grows') {
    const { growth, period } = analysis
    if (growth === 'linear' && period) {
      figures = attempt(budget, budget.remaining, (share) => productionOf(universe, period, share))
    }
  } else if ('period' in analysis) {
    figures = (hasObjects(universe) ? detailsOfRecurring : detailsAsAWhole)(universe, analysis, budget)
  }
  return { ...analysis, details: { ...(symmetry && { symmetry }), ...figures } }
}
