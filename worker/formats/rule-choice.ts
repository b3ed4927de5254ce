/** Which rule cells run under, from all that the caller and the file say, and what their states mean under it. */

import {
  type Budget,
  CONWAY,
  EdgelifeError,
  type Grid,
  InvalidPatternError,
  InvalidRequestError,
  InvalidRuleError,
  MAX_STATES,
  Pattern,
  quote,
  type Rule,
  requireLifeLike,
  type TreeRule,
  UnsupportedRuleError,
} from '../life/index.ts'
import { combine } from '../life/tree/combine.ts'
import { historyRuleOf, parseGrid, parseRuleFile } from '../rules/index.ts'
import { overlayOf, parseBareRule, splitSuffix } from '../rules/notation.ts'
import type { Source, Warning } from './source.ts'

export interface RuleFields {
  readonly rule?: string
  /** The text of one of Golly's `.rule` files. It is the rule unless `rule` or the pattern's file names another. */
  readonly ruleFile?: string
  /** Runs a two-state rule with all seven states of History. */
  readonly history?: boolean
}

/** What a source says of its rule and its states. */
export type RuleSource = Pick<Source, 'rule' | 'ruleFile' | 'states' | 'lostStates' | 'keepsHistory' | 'showsAges'>

const WALL = 6
const OVERLAY_STATES = { history: 7, super: 26 }

const nameIn = (file: string): string => /(?:^|[\r\n])[\ufeff \t]*@RULE[ \t]+(\S{1,256})/.exec(file)?.[1] ?? ''

/** A file without a name counts as meant, so that its fault is told. */
const isNamed = (file: string, name: string | undefined): boolean =>
  name === undefined || ['', name.toLowerCase()].includes(nameIn(file).toLowerCase())

const nameOfFile = ({ rule = '' }: RuleSource): string | undefined => splitSuffix(rule)[0] || undefined

/** In History and Super the odd states are alive. Those are the cells that the lowest plane lacks. */
function oddCellsOf(pattern: Pattern, budget: Budget): Pattern {
  const { words, planes, level, x, y } = pattern
  return combine(pattern.mask, new Pattern(words, planes[0], level, x, y), 'difference', budget)
}

export class RuleChoice {
  readonly #fields: RuleFields
  /** The caller's `rule`, and its suffix. */
  readonly #name: string | undefined
  readonly #suffix: string | undefined
  readonly #budget: Budget
  /** The file that was compiled last. Parts may each bring the same one. */
  #table: { readonly file: string; readonly rule: TreeRule } | undefined

  constructor(fields: RuleFields, budget: Budget) {
    ;[this.#name, this.#suffix] = fields.rule === undefined ? [] : splitSuffix(fields.rule)
    this.#fields = fields
    this.#budget = budget
  }

  /** The grid that is a suffix on the caller's rule. */
  get grid(): Grid | undefined {
    return this.#suffix === undefined ? undefined : parseGrid(this.#suffix)
  }

  /** How many states cells may have that come without a file, as a board's do. */
  get states(): number {
    const { ruleFile } = this.#fields
    if (ruleFile !== undefined && isNamed(ruleFile, this.#name)) return this.#compile(ruleFile).states
    try {
      return this.#statesUnder(this.namedBy({}) ?? CONWAY, {})
    } catch (error) {
      // The pattern's file may still bring a table of that name. If not, the name is refused once that is known.
      if (error instanceof EdgelifeError) return MAX_STATES
      throw error
    }
  }

  /** The rule, History aside; undefined if neither the caller nor the source names one. */
  namedBy(source: RuleSource): Rule | undefined {
    const name = this.#name ?? nameOfFile(source)
    const { ruleFile } = this.#fields
    if (ruleFile !== undefined && isNamed(ruleFile, name)) return this.#compile(ruleFile)
    if (source.ruleFile !== undefined && isNamed(source.ruleFile, name)) return this.#compileCarried(source.ruleFile)
    return name === undefined ? undefined : parseBareRule(name, this.#name === undefined ? 'file' : 'caller')
  }

  /** The rule that is run: `named`, or its History rule where that is asked for, or where a wall needs it. */
  settle(named: Rule, sources: readonly RuleSource[]): Rule {
    const { history } = this.#fields
    if (named.states > 2) {
      if (!history || overlayOf(named.name) === 'history') return named
      const fault = `history marks the cells of a two-state rule, but ${quote(named.name)} has ${named.states} states.`
      throw new InvalidRequestError(`${fault} Leave history out.`, 'history')
    }
    let keepsAll = history === true
    for (const source of sources) {
      const overlay = this.#overlayOf(named, source)
      const wall = overlay && source.states?.find(({ state }) => state === WALL)
      if (
        (overlay === 'super' && wall) ||
        (history && (overlay === 'super' || overlayOf(this.#name ?? '') === 'super'))
      ) {
        const where = wall?.place ? `Line ${wall.place.line}, column ${wall.place.column}: ` : ''
        const fault = wall
          ? `${where}state 6 is a wall, which kills the cells beside it.`
          : 'history asks for all states.'
        const cure = wall ? 'Remove the walls' : 'Leave history out'
        throw new UnsupportedRuleError(
          `${fault} Edgelife runs Super patterns only as two states. ${cure}, or use a History pattern.`,
        )
      }
      keepsAll ||= wall !== undefined || (overlay === 'history' && (history ?? source.keepsHistory) === true)
    }
    return keepsAll ? historyRuleOf(requireLifeLike(named, 'History')) : named
  }

  /** The cells in the states of the rule that is run. @throws InvalidPatternError for a state that it lacks. */
  fit(pattern: Pattern, source: RuleSource, rule: Rule): Pattern {
    if (!source.states?.length) return pattern
    if (source.lostStates && rule.states > 2) throw source.lostStates
    const overlay = this.#overlayOf(rule, source)
    if (rule.states === 2 && source.showsAges && !overlay) return pattern.mask
    const count = this.#statesUnder(rule, source)
    const stray = source.states.find(({ state }) => state >= count)
    if (!stray) return rule.states === 2 && pattern.planes.length > 0 ? oddCellsOf(pattern, this.#budget) : pattern
    const cure =
      count === 2
        ? 'In RLE write "b" for dead and "o" for alive, in lower case, or name a rule with more states, such as LifeHistory.'
        : `Use the states 0 to ${count - 1}, or name the rule that is meant.`
    const name = `${rule.name}${overlay === 'super' ? 'Super' : overlay ? 'History' : ''}`
    throw new InvalidPatternError(
      `${stray.place ? 'This' : 'A'} cell is in state ${stray.state}, but ${quote(name)} has only ${count} states. ${cure}`,
      stray.place,
    )
  }

  /** Where the caller sent a table, and may not know that the pattern's file has overruled it. */
  warningFor(rule: Rule): Warning | undefined {
    const { ruleFile } = this.#fields
    if (ruleFile === undefined || this.#name !== undefined || isNamed(ruleFile, rule.name)) return undefined
    if (this.#table?.file === ruleFile && this.#table.rule === rule) return undefined
    return {
      code: 'rule-file-unused',
      detail:
        `The pattern's file names the rule ${quote(rule.name)}, so ruleFile was not used. ` +
        `To use it, set rule to ${quote(nameIn(ruleFile))}.`,
    }
  }

  /** What a two-state rule's cells may be marked with. A table that is named so has its own states. */
  #overlayOf(rule: Rule, source: RuleSource): keyof typeof OVERLAY_STATES | undefined {
    if (rule.states > 2) return undefined
    const asked = this.#fields.history ? 'history' : undefined
    return overlayOf(nameOfFile(source) ?? '') ?? overlayOf(this.#name ?? '') ?? asked
  }

  #statesUnder(rule: Rule, source: RuleSource): number {
    const overlay = this.#overlayOf(rule, source)
    return overlay ? OVERLAY_STATES[overlay] : rule.states
  }

  #compile(file: string): TreeRule {
    if (this.#table?.file !== file) this.#table = { file, rule: parseRuleFile(file, this.#budget) }
    return this.#table.rule
  }

  #compileCarried(file: string): TreeRule {
    try {
      return this.#compile(file)
    } catch (error) {
      if (!(error instanceof InvalidRuleError)) throw error
      throw new InvalidRuleError(`In the rule that the pattern's file carries, where @RULE is line 1: ${error.message}`)
    }
  }
}
