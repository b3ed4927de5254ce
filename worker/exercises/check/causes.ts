import { type Budget, ExhaustedError } from '../../life/index.ts'
import type { Attempt } from './attempt.ts'
import { CAUSE_IDS, type CauseId, VARIANTS_OF, type Variant } from './mistakes.ts'

/** Holds under an unlimited budget too: the engines reach generations that no cell-by-cell program ever would. */
const MAX_WORK_PER_VARIANT = 2e8

export interface Cause {
  readonly id: CauseId
  /** For a learner: what the program does, and the cure. */
  readonly explanation: string
}

/** The mistakes that reproduce a wrong answer exactly, and those that would have cost too much to rule out. */
export function findCauses(attempt: Attempt, budget: Budget): { causes: Cause[]; untried: CauseId[] } {
  const mistakes = CAUSE_IDS.map((id) => ({ id, variants: VARIANTS_OF[id](attempt) }))
  // Equal shares, so that a costly mistake cannot crowd out those after it.
  const share = Math.min(MAX_WORK_PER_VARIANT, budget.remaining / mistakes.flatMap(({ variants }) => variants).length)
  const causes: Cause[] = []
  const untried: CauseId[] = []
  for (const { id, variants } of mistakes) {
    let ranOut = false
    const reproduces = (variant: Variant): boolean => {
      try {
        return variant.reproduces(budget.share(share))
      } catch (error) {
        if (!(error instanceof ExhaustedError)) throw error
        ranOut = true
        return false
      }
    }
    const match = variants.find(reproduces)
    if (match) causes.push({ id, explanation: match.explanation })
    else if (ranOut) untried.push(id)
  }
  return { causes, untried }
}
