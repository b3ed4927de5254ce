import type { Symmetry } from '../formats/soup.ts'
import {
  fillsEmptySpace,
  INFINITE,
  InvalidRequestError,
  type LifeLikeRule,
  quote,
  requireLifeLike,
  UnsupportedRuleError,
} from '../life/index.ts'
import { parseRule } from '../rules/index.ts'

/** What decides the cells and the fate of each numbered soup. */
export interface SoupSeries {
  /** A soup's own seed is this with its number appended in decimal. */
  readonly seed: string
  /** The canonical spelling. */
  readonly rule: string
  readonly symmetry: Symmetry
}

/** The soups numbered from `start`, `count` of them. */
export interface SoupRange extends SoupSeries {
  readonly start: number
  readonly count: number
}

/** The rule that a text names, if its soups have a census. @throws An EdgelifeError that says why not. */
export function censusRule(text: string): LifeLikeRule {
  const { rule: parsed, grid } = parseRule(text)
  const rule = requireLifeLike(parsed, 'A census')
  if (grid && grid.topology !== INFINITE.topology) {
    throw new InvalidRequestError(
      `rule is ${quote(text)}, but a census runs on the infinite plane. Leave out the grid after the colon.`,
      'rule',
    )
  }
  if (fillsEmptySpace(rule)) {
    throw new UnsupportedRuleError(
      `${quote(text)} is a B0 rule: empty space comes alive, so a soup leaves no separate objects to count. ` +
        'Take a census of a rule without B0.',
    )
  }
  return rule
}
