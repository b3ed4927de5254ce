import type { Box, Budget, Pattern } from '../life/index.ts'

export interface Measures {
  readonly population: bigint
  readonly bounds: Box | null
  /** Roughly how many 16 x 16 squares hold a live cell. */
  readonly leafCount: number
}

const WORK_PER_WORD = 12
const WORK_PER_LEVEL = 1000

/** Past a population of 2^53, any node may need bigints. */
const WORK_PER_BIGINT_WORD = 80

/** A pattern's figures, with the work counted that its own getters leave out. */
export function measurePattern(pattern: Pattern, budget: Budget): Measures {
  const { population, bounds, leafCount, words, level } = pattern
  const needsBigints = population > Number.MAX_SAFE_INTEGER
  budget.record(words.length * (needsBigints ? WORK_PER_BIGINT_WORD : WORK_PER_WORD) + level * WORK_PER_LEVEL)
  return { population, bounds, leafCount: Number(leafCount) }
}
