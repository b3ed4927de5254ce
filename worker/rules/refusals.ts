/** Why a text is not a rule, or a rule is not run. */

import {
  fillsEmptySpace,
  type Grid,
  InvalidRuleError,
  isFiniteGrid,
  isLifeLike,
  quote,
  type Rule,
  UnsupportedRuleError,
} from '../life/index.ts'
import { formatGrid } from './grid-notation.ts'

export const invalidRule = (text: string, cause: string): InvalidRuleError =>
  new InvalidRuleError(`${quote(text)} is not a rule. ${cause}`)

/** @param family What the rule is, with its article. */
export const unsupportedRule = (text: string, family: string): UnsupportedRuleError =>
  new UnsupportedRuleError(
    `${quote(text)} is ${family}, which Edgelife does not run. It runs B/S rules (with H, V or Hensel's letters too), ` +
      "MAP, Generations, Larger than Life, Wolfram's even rules, and the tables and trees of .rule files.",
  )

export const missingTable = (text: string): UnsupportedRuleError =>
  new UnsupportedRuleError(
    `${quote(text)} names a rule table that is not built in. Give the text of its .rule file as ruleFile, ` +
      'or put it after the "!" that ends an RLE pattern.',
  )

/** @throws UnsupportedRuleError if this rule is not run on this grid. */
export function requireRunnable(rule: Rule, grid: Grid): void {
  if (isFiniteGrid(grid)) {
    const isPlain = grid.topology === 'plane' || (grid.topology === 'torus' && !grid.shiftX && !grid.shiftY)
    if (isPlain || rule.class !== 'larger-than-life') return
    throw new UnsupportedRuleError(
      `${quote(rule.name)} is a Larger than Life rule, which does not run on the twisted, shifted or folded edges of ` +
        `${formatGrid(grid)}. Set edges to infinite, dead or wrap.`,
    )
  }
  if (!fillsEmptySpace(rule) || (isLifeLike(rule) && grid.topology !== 'strip')) return
  const space = grid.topology === 'infinite' ? 'plane' : grid.topology
  throw new UnsupportedRuleError(
    `${quote(rule.name)} is a B0 rule: empty space comes alive, which would fill the infinite ${space}. ` +
      'Run it on a finite grid: set edges to dead or wrap.',
  )
}
