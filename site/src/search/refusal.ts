import { Budget, BudgetExceededError, census, EdgelifeError, InvalidRequestError } from 'edgelife'
import type { Series } from './plan.ts'

export interface Refusal {
  readonly field: keyof Series
  /** In the visitor's words. */
  readonly message: string
}

/** Why these soups have no census, or undefined if they have one. */
export function refusalOf({ seed, rule, symmetry }: Series): Refusal | undefined {
  try {
    // With no work to spend, this only checks the fields.
    census({ seed, rule, symmetry }, new Budget(0))
  } catch (error) {
    if (!(error instanceof EdgelifeError)) throw error
    if (error instanceof BudgetExceededError) return undefined
    const field = error instanceof InvalidRequestError ? error.field : undefined
    if (field === 'seed') return { field, message: 'A seed is one line of at most 100 characters. Shorten it.' }
    if (field === 'symmetry') return { field, message: 'Choose a symmetry.' }
    return { field: 'rule', message: error.message.replace(/^rule /, 'The rule ') }
  }
  return undefined
}
