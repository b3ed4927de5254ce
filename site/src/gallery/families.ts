/** What rules are called, at build time. */

import { familyOf, type Rule, type RuleFamily } from 'edgelife'
import { ALL_NAMED_RULES } from '../../../worker/facts.ts'

const HEADINGS: Record<RuleFamily, string> = {
  'life-like': 'Life-like',
  generations: 'Generations',
  'larger-than-life': 'Larger than Life',
  'rule-table': 'Rule tables',
}

export const headingOf = (rule: Rule): string =>
  familyOf(rule) === 'life-like' && /^W\d/.test(rule.name) ? "Wolfram's rules" : HEADINGS[familyOf(rule)]

/** Its best-known name, or else its spelling. */
export const ruleNameOf = ({ name }: Rule): string =>
  Object.entries(ALL_NAMED_RULES).find(([, spelling]) => spelling === name)?.[0] ?? name
