/** Reading a rule in any of its spellings. */

import { CONWAY, type Grid, isLifeLike, quote, type Rule, UnsupportedRuleError } from '../life/index.ts'
import { parseGenerations } from './generations.ts'
import { parseGrid } from './grid-notation.ts'
import { parseLargerThanLife } from './larger-than-life.ts'
import { parseLifeLike, parseWolfram } from './life-like.ts'
import { isKnownTable, otherFamilyOf, ruleNamed } from './names.ts'
import { invalidRule, missingTable, unsupportedRule } from './refusals.ts'
import { historyRuleOf, WIREWORLD, wireWorld } from './tables/built-in.ts'

/** Room for the longest real spellings, of about 130 characters. It bounds what the expressions here can cost. */
export const MAX_RULE_LENGTH = 256
/** Of that, what a canonical name leaves for a grid's suffix, so that every file that is written can be read. */
const SUFFIX_LENGTH = 20

const USUAL_CONWAY = /^(?:b3\/s23|23\/3|life)$/i
const OVERLAY = /(?<=.)(?:history|super)$/i

export interface RuleOptions {
  /** Whether a History rule keeps its seven states. Otherwise it is the two-state rule that it is built on. */
  readonly history?: boolean
}

/** A rule and its grid suffix, which is undefined if there is no colon. */
export function splitSuffix(text: string): [rule: string, grid: string | undefined] {
  const colon = text.indexOf(':')
  return colon < 0 ? [text.trim(), undefined] : [text.slice(0, colon).trim(), text.slice(colon + 1)]
}

/** A rule without the History or Super that marks its cells in more colours. */
export const withoutOverlay = (rule: string): string => rule.replace(OVERLAY, '')

/** Which of the two follows a rule that has no grid suffix. */
export const overlayOf = (rule: string): 'history' | 'super' | undefined =>
  OVERLAY.test(rule) ? (/super$/i.test(rule) ? 'super' : 'history') : undefined

/** Reading a rule takes longer than a small run does, and the requests of a batch mostly share a few. */
const RECENT_RULES = new Map<string, Rule>()
const MOST_RECENT_RULES = 64

/**
 * Reads a rule that has no grid suffix.
 * @param origin In a file, an unknown name stands for a rule table. From a caller it is more likely a slip.
 */
export function parseBareRule(text: string, origin: 'caller' | 'file', { history }: RuleOptions = {}): Rule {
  if (USUAL_CONWAY.test(text)) return CONWAY
  let rule = RECENT_RULES.get(text)
  if (!rule) {
    rule = parseNewRule(text, origin)
    if (RECENT_RULES.size === MOST_RECENT_RULES) RECENT_RULES.clear()
    RECENT_RULES.set(text, rule)
  }
  if (!history || !isLifeLike(rule) || !overlayOf(text)) return rule
  if (overlayOf(text) === 'history') return historyRuleOf(rule)
  throw new UnsupportedRuleError(
    `${quote(text)} is a Super rule, which Edgelife runs only as two states. Leave history out, or name a History rule.`,
  )
}

function parseSpelling(spelling: string, text: string): Rule | undefined {
  if (spelling === CONWAY.name) return CONWAY
  if (spelling === WIREWORLD) return wireWorld()
  const family = otherFamilyOf(spelling)
  if (family) throw unsupportedRule(text, family)
  return (
    parseLargerThanLife(spelling, text) ??
    parseWolfram(spelling, text) ??
    parseGenerations(spelling, text) ??
    parseLifeLike(spelling, text)
  )
}

function parseNewRule(text: string, origin: 'caller' | 'file'): Rule {
  if (text.length > MAX_RULE_LENGTH) throw invalidRule(text, `No rule is longer than ${MAX_RULE_LENGTH} characters.`)
  const base = withoutOverlay(text)
  const rule = parseSpelling(ruleNamed(base) ?? base, text)
  if (!rule) {
    if (isKnownTable(text) || (origin === 'file' && /^[a-z][\w+-]*$/i.test(text))) throw missingTable(text)
    throw invalidRule(text, 'Write birth and survival counts such as B3/S23, or a name such as HighLife.')
  }
  if (base !== text && !isLifeLike(rule)) {
    throw unsupportedRule(text, 'History or Super on a rule with more states or a wider range')
  }
  const room = MAX_RULE_LENGTH - SUFFIX_LENGTH
  if (rule.name.length > room) throw invalidRule(text, `Its counts take more than ${room} characters. List fewer.`)
  return rule
}

/**
 * Reads a rule, and the grid after its colon if it has one.
 * @throws InvalidRuleError, UnsupportedRuleError, or TooLargeError for the grid.
 */
export function parseRule(text: string, options?: RuleOptions): { rule: Rule; grid?: Grid } {
  const [bareRule, suffix] = splitSuffix(text)
  const rule = parseBareRule(bareRule, 'caller', options)
  return suffix === undefined ? { rule } : { rule, grid: parseGrid(suffix) }
}
