/** The diagnosis of wrong outputs: what explains them, and how surely that can be said. */

import { type Budget, EDGES, type Edges, fillsEmptySpace, type LifeLikeRule } from '../../life/index.ts'
import type { Board } from '../board.ts'
import type { Attempt } from './attempt.ts'
import { Evidence } from './evidence.ts'
import { rowsOf } from './flat-board.ts'
import { CAUSE_IDS, type CauseId } from './mistakes/index.ts'
import { soundProgram } from './program.ts'
import { compareRivals } from './rivals.ts'
import { type Explanation, search } from './search.ts'

/** Holds under an unlimited budget too: the engines reach generations that no cell-by-cell program ever would. */
const MAX_WORK = 4.5e8
/** The part of the work that is kept for wording the answer, and for the last step of a simulation to run over. */
const RESERVE = 0.03
/** The part that may go on trying the other edges. */
const PART_FOR_EDGES = 0.4

const MAX_RIVALS = 8

/** With fewer failing cases or wrong cells, a mistake is only said to be one that would give the outputs. */
const CASES_TO_BE_SURE = 3
const CELLS_TO_BE_SURE = 12

export interface Cause {
  readonly id: CauseId
  /** For a learner: what the mistake does, and the cure. */
  readonly explanation: string
}

export interface Diagnosis {
  /**
   * For one board, the mistakes that each give exactly `actual`. With `cases`, the one or two that together give
   * every `actual`.
   */
  readonly causes: readonly Cause[]
  /** Other sets of mistakes that give every `actual` too, but are no likelier than `causes`. */
  readonly rivals?: readonly (readonly Cause[])[]
  /** A board on which the rival explanations differ, after as many generations as the case described. */
  readonly tryNext?: Board
  /** The other edges under which every `actual` is right, if there are any. */
  readonly correctUnder?: readonly Edges[]
  /** The mistakes that would have cost too much work to try in full, and so are neither found nor ruled out. */
  readonly untried: readonly CauseId[]
}

export interface Question {
  readonly attempts: readonly Attempt[]
  /** The failing one that the answer describes. */
  readonly shown: Attempt
  readonly isList: boolean
  readonly edges: Edges
  readonly rule: LifeLikeRule
}

const idsOf = (explanation: Explanation): CauseId[] => [...new Set(explanation.map(({ id }) => id))]

function causesOf(explanation: Explanation, generations: bigint, isSure: boolean): Cause[] {
  const ids = idsOf(explanation)
  return ids.map((id) => {
    const mistakes = explanation.filter((mistake) => mistake.id === id)
    const effect = mistakes.map((mistake) => mistake.effect(generations)).join(', and ')
    const lead = `${ids.length > 1 ? 'With the other mistake, this' : 'This'} would be the output of a program in which`
    const finding = isSure ? `${effect[0].toUpperCase()}${effect.slice(1)}` : `${lead} ${effect}`
    return { id, explanation: `${finding}. ${mistakes[0].cure}` }
  })
}

/** The first of each kind. */
function firstOfEach(all: readonly Explanation[], kindOf: (explanation: Explanation) => string): Explanation[] {
  const kinds = all.map(kindOf)
  return all.filter((_, i) => kinds.indexOf(kinds[i]) === i)
}

/** Those worth comparing: the likeliest with each set of ids, then others that would be worded otherwise. */
function shortlist(all: readonly Explanation[], generations: bigint): Explanation[] {
  const byIds = firstOfEach(all, (one) => idsOf(one).sort().join())
  const byWords = firstOfEach(all, (one) =>
    one
      .map((mistake) => mistake.effect(generations))
      .sort()
      .join(),
  )
  return [...new Set([...byIds, ...byWords])].slice(0, Math.max(byIds.length, MAX_RIVALS + 1))
}

function otherRightEdges({ attempts, edges, rule }: Question, budget: Budget): Edges[] {
  return EDGES.filter((other) => {
    if (other === edges || (other === 'infinite' && fillsEmptySpace(rule))) return false
    const sound = soundProgram(rule, other)
    return new Evidence(attempts, sound, other, budget).testProgram(sound, false) === 'reproduces'
  })
}

export function diagnose(question: Question, whole: Budget): Diagnosis {
  const { attempts, shown, isList, edges, rule } = question
  const { generations } = shown
  const budget = whole.share(Math.min(MAX_WORK, whole.remaining * (1 - RESERVE)))
  const correctUnder = otherRightEdges(question, budget.share(budget.remaining * PART_FOR_EDGES))
  const evidence = new Evidence(attempts, soundProgram(rule, edges), edges, budget)
  const { explanations, untried } = search(evidence, isList)

  // A run of one generation each is an exercise that has no others. A lone board may be any exercise's.
  const isOneStep = isList && attempts.every((attempt) => attempt.generations === 1n)
  const counts = isOneStep ? [1n] : [...new Set([generations, 1n, 2n])]
  const { distinct, tryNext } = compareRivals(shortlist(explanations, generations), counts, evidence)
  const likeliest = distinct.filter(([{ rarity }]) => rarity === distinct[0][0].rarity)
  const named = isList ? distinct.slice(0, 1) : firstOfEach(likeliest, ([{ id }]) => id)
  const rivals = distinct.filter((one) => !named.includes(one)).slice(0, MAX_RIVALS)
  const isSure =
    distinct.length === 1 &&
    attempts.filter(({ isCorrect }) => !isCorrect).length >= CASES_TO_BE_SURE &&
    evidence.countUnexplained([], CELLS_TO_BE_SURE) === CELLS_TO_BE_SURE
  const causes = named.flatMap((one) => causesOf(one, generations, isSure))
  return {
    causes,
    ...(rivals.length > 0 && { rivals: rivals.map((one) => causesOf(one, generations, false)) }),
    ...(tryNext && { tryNext: rowsOf(tryNext) }),
    ...(correctUnder.length > 0 && { correctUnder }),
    untried: CAUSE_IDS.filter((id) => untried.has(id) && !causes.some((cause) => cause.id === id)),
  }
}
