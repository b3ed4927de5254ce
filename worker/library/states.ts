/** What a caller who draws the cells needs to know beside them. */

import * as life from '../life/index.ts'
import * as rules from '../rules/index.ts'
import { checkRule, checkUniverse } from './arguments.ts'

export type RuleFamily = 'life-like' | 'generations' | 'larger-than-life' | 'rule-table'

/** Wolfram's rules count as Life-like, since they have two states and look no further than the nearest cells. */
export function familyOf(rule: life.RuleBase): RuleFamily {
  const checked = checkRule(rule)
  if (life.isLifeLike(checked)) return 'life-like'
  return checked.class === 'tree' ? 'rule-table' : checked.class
}

/**
 * A colour for each state, as 0xRRGGBB: the rule's own, or else one that shows on light and dark backgrounds alike.
 *
 * @example coloursOf(readUniverse({ points: [], rule: 'WireWorld' }).rule)[3] // 0xff8000
 */
export const coloursOf = (rule: life.RuleBase): number[] => rules.coloursOf(checkRule(rule))

/** Whether the rule brings its colours. They then need the colour of state 0 behind them. */
export const hasOwnColours = (rule: life.RuleBase): boolean => rules.hasOwnColours(checkRule(rule))

/**
 * Under a B0 rule off a finite grid, the state of empty space. The universe's cells are then those that differ from it.
 * Undefined for every other universe.
 */
export const backgroundOf = (universe: life.Universe): 0 | 1 | undefined => life.backgroundOf(checkUniverse(universe))
