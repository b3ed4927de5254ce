/** What rules are called, at build time. */

import type { Rule } from 'edgelife'
import { ALL_NAMED_RULES } from '../../../worker/facts.ts'

const FAMILIES: Record<string, string> = {
  generations: 'Generations',
  'larger-than-life': 'Larger than Life',
  tree: 'Rule tables',
}

/** As a heading. */
export const familyOf = (rule: Rule): string =>
  FAMILIES[rule.class] ?? (/^W\d/.test(rule.name) ? "Wolfram's rules" : 'Life-like')

/** Its best-known name, or else its spelling. */
export const ruleNameOf = ({ name }: Rule): string =>
  Object.entries(ALL_NAMED_RULES).find(([, spelling]) => spelling === name)?.[0] ?? name
