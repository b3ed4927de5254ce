import type { Budget, Universe } from '../../life/index.ts'
import type { Analysis } from '../analysis.ts'

/** One way of looking for a pattern's fate. It keeps its place between turns, but holds no run. */
export interface Search {
  /** The furthest generation reached. */
  readonly now: Universe
  /** Whether further turns would be of no use. */
  readonly hasEnded: boolean

  /** Goes on for about `allowance` units of work. Once it is on to an answer, it may use all of the budget. */
  takeTurn(allowance: number, budget: Budget): Analysis | undefined
}

/** 4 MiB. The searches keep half a dozen trees between them, and those must fit beside the engine's memory. */
const MAX_KEPT_WORDS = 2 ** 20

export const isKeepable = ({ pattern }: Universe): boolean => pattern.words.length <= MAX_KEPT_WORDS
