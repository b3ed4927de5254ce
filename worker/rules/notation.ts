/** Reading a rule in any of its spellings. */

import {
  CENTRE,
  CONWAY,
  countNeighbours,
  type Grid,
  InvalidRuleError,
  makeRule,
  NEIGHBOURHOODS,
  quote,
  type Rule,
  UnsupportedRuleError,
} from '../life/index.ts'
import { parseGrid } from './grid-notation.ts'
import { letterOf, lettersFor } from './hensel.ts'
import { otherFamilyOf, RULE_TABLE, ruleNamed } from './names.ts'
import { BASE_64, MOORE, mapOrder, NEIGHBOURHOOD_TYPES, type NeighbourhoodType, spellRule } from './spelling.ts'

/** Room for the longest real spellings, of about 130 characters. It bounds what the expressions here can cost. */
export const MAX_RULE_LENGTH = 256

type Lives = (neighbourhood: number) => boolean

const USUAL_CONWAY = /^(?:b3\/s23|23\/3|life)$/i
const OVERLAY = /(?<=.)(?:history|super)$/i

const LIST = String.raw`((?:\d[-\dac-gi-rt-uw-z]*)?)`
/** A list without its letter is whichever the other is not. With no letters at all, survival comes first. */
const BIRTH_FIRST = new RegExp(`^(?:b|(?=.*[/_]s))${LIST}(?:[/_]?s${LIST}|[/_]${LIST})?$`)
const SURVIVAL_FIRST = new RegExp(`^(?:s|(?=.*[/_]))${LIST}(?:[/_]?b${LIST}|[/_]${LIST})?$`)

/** A Generations rule with two states is an ordinary rule. */
const TWO_STATES = /(?<=\/.*)\/[cg]?2(?=[hv]?$)/

const invalid = (text: string, cause: string): InvalidRuleError =>
  new InvalidRuleError(`${quote(text)} is not a rule. ${cause}`)

export const unsupportedRule = (text: string, family: string): UnsupportedRuleError =>
  new UnsupportedRuleError(
    `${quote(text)} is ${family}, which Edgelife does not run. It runs two-state rules on the eight nearest ` +
      "neighbours: B/S (with H or V too), Hensel's notation and MAP.",
  )

/** A birth or survival list such as `2-a34q`, as a test of a cell's neighbours. */
function parseList(list: string, type: NeighbourhoodType, text: string): Lives {
  const most = countNeighbours(type.mask)
  const lettersOfCount: (readonly string[] | undefined)[] = []
  const negated = new Set<string>()
  for (const [item, digit, minus, letters] of list.matchAll(/(\d)(-?)(\D*)/g)) {
    const count = Number(digit)
    const all = type === MOORE ? lettersFor(count) : []
    if (count > most) throw invalid(text, `A cell has ${most} ${type.name} neighbours, so no count can be ${count}.`)
    const stray = [...letters].find((letter) => !all.includes(letter)) ?? (minus && !letters ? minus : undefined)
    if (stray) {
      const choice =
        all.length > 0 ? `takes the letters ${all.join('')}, with or without a "-" first` : 'takes no letters'
      throw invalid(text, `${quote(stray)} cannot stand in ${quote(item)}: that count ${choice}.`)
    }
    if (minus) negated.add(digit)
    if (negated.has(digit) && lettersOfCount[count]) throw invalid(text, `List the count ${count} only once.`)
    const chosen = letters ? all.filter((letter) => letters.includes(letter) !== Boolean(minus)) : ['', ...all]
    lettersOfCount[count] = [...(lettersOfCount[count] ?? []), ...chosen]
  }
  return (neighbourhood) =>
    lettersOfCount[countNeighbours(neighbourhood & type.mask)]?.includes(
      type === MOORE ? letterOf(neighbourhood) : '',
    ) ?? false
}

/** Undefined if the spelling does not have the form of birth and survival lists. */
function parseCounts(spelling: string, text: string): Lives | undefined {
  // A space between two digits stays, and is refused: it may be where a file's cells begin.
  const compact = spelling
    .toLowerCase()
    .replace(/(?<!\d)\s+|\s+(?![\d\s])/g, '')
    .replace(TWO_STATES, '')
  const type = NEIGHBOURHOOD_TYPES.find(({ suffix }) => compact.endsWith(suffix.toLowerCase())) ?? MOORE
  const lists = compact.slice(0, compact.length - type.suffix.length)
  const birthFirst = BIRTH_FIRST.exec(lists)
  const match = birthFirst ?? SURVIVAL_FIRST.exec(lists)
  if (!match || otherFamilyOf(compact)) return undefined
  const [first, second] = [match[1], match[2] ?? match[3] ?? ''].map((list) => parseList(list, type, text))
  const [born, survives] = birthFirst ? [first, second] : [second, first]
  return (neighbourhood) => (neighbourhood & CENTRE ? survives : born)(neighbourhood)
}

function parseMap(spelling: string, text: string): Lives {
  // A "+" that was not escaped in a URL arrives as a space.
  const digits = [...spelling.slice(3).replace(/==$/, '').replaceAll(' ', '+')].map((digit) => BASE_64.indexOf(digit))
  const type = NEIGHBOURHOOD_TYPES.find((each) => Math.ceil(mapOrder(each).length / 6) === digits.length)
  if (!type || digits.includes(-1)) {
    const family = otherFamilyOf(spelling)
    if (family) throw unsupportedRule(text, family)
    throw invalid(text, `MAP is followed by 86, 22 or 6 characters of base64; here ${digits.length} characters follow.`)
  }
  const lives = new Set(mapOrder(type).filter((_, i) => (digits[Math.floor(i / 6)] >> (5 - (i % 6))) & 1))
  return (neighbourhood) => lives.has(neighbourhood & (type.mask | CENTRE))
}

/** A rule and its grid suffix, which is undefined if there is no colon. */
export function splitSuffix(text: string): [rule: string, grid: string | undefined] {
  const colon = text.indexOf(':')
  return colon < 0 ? [text.trim(), undefined] : [text.slice(0, colon).trim(), text.slice(colon + 1)]
}

/** A rule without the History or Super that marks its cells in more colours. */
export const withoutOverlay = (rule: string): string => rule.replace(OVERLAY, '')

/** Reading a rule takes longer than a small run does, and the requests of a batch mostly share a few. */
const RECENT_RULES = new Map<string, Rule>()
const MOST_RECENT_RULES = 64

/**
 * Reads a rule that has no grid suffix.
 * @param origin In a file, an unknown name stands for a rule table. From a caller it is more likely a slip.
 */
export function parseBareRule(text: string, origin: 'caller' | 'file'): Rule {
  if (USUAL_CONWAY.test(text)) return CONWAY
  let rule = RECENT_RULES.get(text)
  if (!rule) {
    rule = parseNewRule(text, origin)
    if (RECENT_RULES.size === MOST_RECENT_RULES) RECENT_RULES.clear()
    RECENT_RULES.set(text, rule)
  }
  return rule
}

function parseNewRule(text: string, origin: 'caller' | 'file'): Rule {
  if (text.length > MAX_RULE_LENGTH) throw invalid(text, `No rule is longer than ${MAX_RULE_LENGTH} characters.`)
  const base = withoutOverlay(text)
  const spelling = ruleNamed(base) ?? base
  if (spelling === CONWAY.name) return CONWAY
  const lives = /^map/i.test(spelling) ? parseMap(spelling, text) : parseCounts(spelling, text)
  if (!lives) {
    const isTableName = origin === 'file' && /^[a-z][\w+-]*$/i.test(text)
    const family = otherFamilyOf(spelling) ?? (isTableName ? RULE_TABLE : undefined)
    if (family) throw unsupportedRule(text, family)
    throw invalid(text, 'Write birth and survival counts such as B3/S23, or a name such as HighLife.')
  }
  const table = new Uint8Array(NEIGHBOURHOODS).map((_, neighbourhood) => Number(lives(neighbourhood)))
  const name = spellRule(table)
  return name === CONWAY.name ? CONWAY : makeRule(name, (neighbourhood) => table[neighbourhood] === 1)
}

/**
 * Reads a rule, and the grid after its colon if it has one.
 * @throws InvalidRuleError, UnsupportedRuleError, or TooLargeError for the grid.
 */
export function parseRule(text: string): { rule: Rule; grid?: Grid } {
  const [bareRule, suffix] = splitSuffix(text)
  const rule = parseBareRule(bareRule, 'caller')
  return suffix === undefined ? { rule } : { rule, grid: parseGrid(suffix) }
}
