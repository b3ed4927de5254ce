/** The search for the fewest and likeliest mistakes that reproduce every output. */

import type { Evidence } from './evidence.ts'
import { areEqual } from './flat-board.ts'
import {
  type CauseId,
  CLASSIC,
  COMMON,
  type Mistake,
  mistakesOf,
  notCropped,
  otherWeights,
  RARE,
  ruleMistake,
  UNCOMMON,
  valueMistakes,
} from './mistakes/index.ts'

/** One mistake, or two that are made together. */
export type Explanation = readonly Mistake[]

export interface Findings {
  /** The likeliest first. All have the same number of mistakes. */
  readonly explanations: readonly Explanation[]
  readonly untried: ReadonlySet<CauseId>
}

/** For listing the mistakes and sorting them by rarity. */
const WORK_PER_SEARCH = 150_000
const WORK_PER_PAIRING = 60
const WORK_PER_NEW_MISTAKE = 1500

/**
 * By rarity: how many wrong cells a mistake must account for. Among hundreds of mistakes, some rare one fits any slip
 * of a cell or two by chance.
 */
const LEAST_SUPPORT = [1, 1, 3, 5]
/** There are far more pairs, so each of the two needs this many more. */
const EXTRA_SUPPORT_IN_PAIR = 2
/** And a rule that is fitted to the outputs needs this many for each count that it changes. */
const SUPPORT_PER_FITTED_COUNT = 3

/** More than this say only that the cases are too small. */
const MAX_EXPLANATIONS = 40

/** The rarities of two mistakes, in the order in which they are tried. Classic ones are taken as common. */
const PAIRINGS = [
  [COMMON, COMMON],
  [COMMON, UNCOMMON],
  [UNCOMMON, UNCOMMON],
  [COMMON, RARE],
] as const

function canCombine(a: Mistake, b: Mistake): boolean {
  for (const key in a.change) if (key in b.change) return false
  // A board that comes back as it was shows nothing else of the program.
  return a.id !== 'unchanged' && b.id !== 'unchanged'
}

/** Says when the cropping fails, if the cases show that it is only then. */
function croppingMistake(evidence: Evidence): Mistake {
  const loose = evidence.attempts.filter((one) => !one.isCorrect && !areEqual(evidence.croppedActual(one), one.actual))
  if (loose.every((one) => evidence.croppedActual(one).cells.length === 0)) return notCropped(' when there are none')
  return notCropped(loose.every(({ generations }) => generations === 0n) ? ' at generation 0' : '')
}

class Search implements Findings {
  readonly explanations: Explanation[] = []
  readonly untried = new Set<CauseId>()
  readonly #evidence: Evidence
  readonly #mistakes: readonly Mistake[]
  /** Whether the outputs hold other numbers than 0 and 1. Then just one mistake must account for those. */
  readonly #hasOtherValues: boolean
  /** How many cells the sound program gets otherwise, up to the most that any mistake needs. */
  readonly #wrongCells: number

  constructor(evidence: Evidence) {
    const { sound, edges, budget } = evidence
    budget.record(WORK_PER_SEARCH)
    const others = evidence.otherValues()
    this.#evidence = evidence
    this.#hasOtherValues = others.length > 0
    this.#wrongCells = evidence.countUnexplained([], 20 * SUPPORT_PER_FITTED_COUNT)
    this.#mistakes = [
      ...(edges === 'infinite' ? [croppingMistake(evidence)] : []),
      ...mistakesOf(sound, edges),
      ...valueMistakes(others, edges),
    ]
  }

  get isFound(): boolean {
    return this.explanations.length > 0
  }

  /** Goes one rarity past the first that explains the outputs, to find its rivals. */
  trySingles(): void {
    for (const rarity of [CLASSIC, COMMON, UNCOMMON, RARE]) {
      if (this.isFound && this.explanations[0][0].rarity < rarity - 1) return
      for (const mistake of this.#mistakes) if (mistake.rarity === rarity) this.#try([mistake])
      // With the right live cells, any other mistake fits only because it makes no difference to them.
      if (this.explanations[0]?.[0].id === 'not-cropped') return void this.explanations.splice(1)
    }
    if (!this.isFound) this.#tryFittedRule([])
  }

  tryPairs(): void {
    const ranked = (rank: number): Mistake[] =>
      this.#mistakes.filter(({ rarity }) => Math.max(COMMON, rarity) === rank).sort((a, b) => a.rarity - b.rarity)
    for (const [firstRank, secondRank] of PAIRINGS) {
      const [firsts, seconds] = [ranked(firstRank), ranked(secondRank)]
      for (const [i, first] of firsts.entries()) {
        this.#tryWith(first, firstRank === secondRank ? seconds.slice(i + 1) : seconds)
      }
      if (this.isFound)
        return void this.explanations.sort((a, b) => a[0].rarity + a[1].rarity - b[0].rarity - b[1].rarity)
    }
    for (const other of ranked(COMMON)) this.#tryFittedRule([other])
  }

  tryOtherWeights(): void {
    if (this.#evidence.sound.table || this.#hasOtherValues || this.#wrongCells < 2 * LEAST_SUPPORT[RARE]) return
    for (const mistake of otherWeights(2)) {
      if (this.#evidence.isSpent) return void this.untried.add(mistake.id)
      this.#evidence.budget.record(WORK_PER_NEW_MISTAKE)
      this.#try([mistake])
    }
  }

  #tryWith(first: Mistake, seconds: readonly Mistake[]): void {
    for (const [i, second] of seconds.entries()) {
      if (this.#evidence.isSpent) {
        this.untried.add(first.id)
        for (const { id } of seconds.slice(i)) this.untried.add(id)
        return
      }
      this.#evidence.budget.record(WORK_PER_PAIRING)
      if (canCombine(first, second)) this.#try([first, second])
    }
  }

  /** Reads the rule off the outputs: each count that gives a wrong cell is changed, until one would change back. */
  #tryFittedRule(others: Explanation): void {
    const evidence = this.#evidence
    const { sound } = evidence
    if (sound.table || this.#hasOtherValues || others.some(({ id }) => id === 'wrong-rule' || id === 'unchanged'))
      return
    const counts = { birth: sound.birth, survival: sound.survival }
    for (let changes = 0; ; changes++) {
      if (evidence.isSpent) return void this.untried.add('wrong-rule')
      const fitted = [ruleMistake(RARE, { ...counts }, sound), ...others]
      const mismatch = evidence.firstMismatch(evidence.programOf(fitted))
      if (!mismatch) return void (changes > 0 && this.#try(fitted, changes * SUPPORT_PER_FITTED_COUNT))
      const [part, bit] = [mismatch.wasAlive ? 'survival' : 'birth', 1 << mismatch.count] as const
      if (mismatch.count > 8 || (counts[part] ^ sound[part]) & bit) return
      counts[part] ^= bit
    }
  }

  #try(explanation: Explanation, extraSupport = explanation.length > 1 ? EXTRA_SUPPORT_IN_PAIR : 0): void {
    const evidence = this.#evidence
    const writesValues = explanation.some(({ change }) => change.values)
    if (this.#hasOtherValues ? !writesValues : writesValues && explanation.length > 1) return
    const needs = ({ rarity }: Mistake): number => LEAST_SUPPORT[rarity] + extraSupport
    if (this.explanations.length === MAX_EXPLANATIONS || explanation.some((one) => needs(one) > this.#wrongCells))
      return
    const finding = evidence.isSpent ? 'too costly' : evidence.test(explanation)
    if (finding === 'too costly') for (const { id } of explanation) this.untried.add(id)
    if (finding !== 'reproduces') return
    const isNeeded = (one: Mistake): boolean =>
      evidence.countUnexplained(
        explanation.filter((other) => other !== one),
        needs(one),
      ) === needs(one)
    if (explanation.length === 1 || explanation.every(isNeeded)) this.explanations.push(explanation)
    else if (evidence.isSpent) for (const { id } of explanation) this.untried.add(id)
  }
}

/** @param isList Whether the outputs came as a list of cases. A lone board is explained by single mistakes only. */
export function search(evidence: Evidence, isList: boolean): Findings {
  const found = new Search(evidence)
  found.trySingles()
  if (isList && !found.isFound) found.tryPairs()
  if (isList && !found.isFound) found.tryOtherWeights()
  return found
}
