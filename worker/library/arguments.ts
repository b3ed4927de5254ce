/** The library as a front end: checks on what plain JavaScript passes, and the way to the operations' schemas. */

import * as z from 'zod'
import { checkInteger } from '../life/check-integer.ts'
import {
  type Box,
  Budget,
  InvalidRequestError,
  Pattern,
  quote,
  type Rule,
  type RuleBase,
  show,
  type Universe,
} from '../life/index.ts'
import { abs, powerOfTwo } from '../life/integers.ts'
import { highestState } from '../life/tree/combine.ts'
import type { Context } from '../operations/index.ts'
import { isMisspelling, unknownField } from '../operations/input/names.ts'
import { PlainArguments, type PlainFields } from '../operations/input/plain-arguments.ts'
import type { PatternInput } from '../operations/pattern-operation.ts'
import { generationsField } from '../operations/schemas/fields.ts'
import { requireRunnable } from '../rules/index.ts'
import { LIMITS } from './limits.ts'

export { checkInteger }

export type Integer = number | bigint

/** A rectangle of cells; (x, y) is its top-left cell. */
export type CellWindow = { readonly [Side in keyof Box]: Integer }

const isObject = (value: unknown): value is PlainFields => typeof value === 'object' && value !== null

export function checkBudget(budget: unknown): Budget {
  if (budget instanceof Budget) return budget
  throw new InvalidRequestError(`budget is ${show(budget)}. Pass a Budget, such as new Budget(1e9).`, 'budget')
}

export const contextOf = (budget: unknown): Context => ({ budget: checkBudget(budget), limits: LIMITS })

/** A clone has a pattern's public fields, and none of its methods. */
function revive(clone: unknown): Pattern | undefined {
  const { words, root, planes, level, x, y } = isObject(clone) ? clone : ({} as PlainFields)
  const hasTree = words instanceof Uint32Array && typeof root === 'number' && typeof level === 'number'
  if (!hasTree || typeof x !== 'bigint' || typeof y !== 'bigint') return undefined
  return new Pattern(words, Array.isArray(planes) ? [root, ...planes] : root, level, x, y)
}

const isRule = (value: unknown): value is Rule => isObject(value) && value.class !== undefined

/** By its members, so that a structured clone is one too. */
export function isUniverse(value: unknown): value is Universe {
  const { rule, grid, generation }: Partial<Universe> = isObject(value) ? value : {}
  return isRule(rule) && grid?.topology !== undefined && generation !== undefined
}

/** A clone that an earlier release made has a rule without `states`. */
export function checkRule(rule: RuleBase): Rule {
  if (isRule(rule)) return rule.states ? rule : Object.assign({ states: 2 }, rule)
  throw new InvalidRequestError(`rule is ${show(rule)}. Pass the rule of a universe or of a simulation.`, 'rule')
}

/** By a tree's words, and so for a clone too, however often it is revived. */
const HIGHEST_STATES = new WeakMap<Uint32Array, number>()

/** Cells may meet another rule than their own: in a union, or in a universe that a caller has put together. */
export function checkStatesExist(pattern: Pattern, rule: Rule, budget: Budget = new Budget()): void {
  if (2 ** pattern.planes.length < rule.states) return
  const state = HIGHEST_STATES.get(pattern.words) ?? highestState(pattern, budget)
  HIGHEST_STATES.set(pattern.words, state)
  if (state < rule.states) return
  throw new InvalidRequestError(
    `A cell is in state ${state}, but the states of ${quote(rule.name)} end at ${rule.states - 1}. ` +
      'Use a rule that has that state.',
    'universe',
  )
}

/** The universe itself, or made whole again if `structuredClone` or `postMessage` has taken its pattern's class away. */
function wholeUniverse(universe: Universe): Universe {
  if (isUniverse(universe)) {
    const { pattern, generation } = universe
    const rule = checkRule(universe.rule)
    if (pattern instanceof Pattern && typeof generation === 'bigint' && rule === universe.rule) return universe
    const revived = pattern instanceof Pattern ? pattern : revive(pattern)
    if (revived) return { ...universe, rule, pattern: revived, generation: checkInteger(generation, 'generation') }
  }
  const cure =
    'Pass what readUniverse or evolve returned, or a structured clone of it. From JSON, read it with readUniverse.'
  throw new InvalidRequestError(`universe is ${show(universe)}, but no Universe. ${cure}`, 'universe')
}

/** A universe whose cells, rule and grid go together. */
export function checkUniverse(universe: Universe): Universe {
  const whole = wholeUniverse(universe)
  requireRunnable(whole.rule, whole.grid)
  checkStatesExist(whole.pattern, whole.rule)
  return whole
}

export function checkFields(options: unknown, name = 'options'): PlainFields {
  if (isObject(options) && !(options instanceof Budget)) return options
  const cure = options instanceof Budget ? 'The budget comes after it.' : 'Pass an object of fields.'
  throw new InvalidRequestError(`${name} is ${options instanceof Budget ? 'a Budget' : show(options)}. ${cure}`, name)
}

/** The arguments that end a list: options and a budget, of which either may be left out. */
export type OptionsAndBudget<Options> = [options?: Options | Budget, budget?: Budget]

export function checkOptionsAndBudget<Schema extends z.ZodObject>(
  schema: Schema,
  ...[first, second]: OptionsAndBudget<object>
): [z.output<Schema>, Budget] {
  // A clone of a budget keeps only its `limit`. Taken for options, it would leave the work unlimited.
  const hasOptions = first === undefined || first === null || (isObject(first) && !('limit' in first))
  const [options, budget] = hasOptions ? [first, second] : [undefined, first]
  return [checkOptions(schema, options ?? {}), checkBudget(budget ?? new Budget())]
}

/**
 * Members that are not `known` are left alone, so that a caller may pass a larger object. But one that is a slip for a
 * known name would change the answer in silence, and is refused. With another first letter it is taken for another
 * word, as `weight` is beside `height`.
 * @param unused The known names that this call has no use for, so that a slip for one changes nothing.
 */
export function checkMembers(
  options: unknown,
  known: readonly string[],
  name: string,
  unused: readonly string[] = [],
): void {
  const fields = checkFields(options, name)
  const isGiven = (member: string): boolean => fields[member] !== undefined && fields[member] !== null
  for (const member in fields) {
    if (known.includes(member) || !isGiven(member)) continue
    const initial = member.charAt(0).toLowerCase()
    const missed = known.filter((meant) => meant[0] === initial && !isGiven(meant) && !unused.includes(meant))
    if (missed.some((meant) => isMisspelling(member, meant))) throw unknownField(member, known)
  }
}

/** Far past any pattern. A picture takes a level of recursion for each bit of its window. */
const MAX_WINDOW_EXPONENT = 1000

function checkWindow(window: unknown): Box {
  const cure = 'Pass { x, y, width, height }, all whole, with a width and height of 1 or more.'
  if (!isObject(window)) throw new InvalidRequestError(`window is ${show(window)}. ${cure}`, 'window')
  const sides = [window.x, window.y, window.width, window.height]
  if (sides.every((side): side is Integer => typeof side === 'bigint' || Number.isSafeInteger(side))) {
    const [x, y, width, height] = sides.map(BigInt)
    if ([x, y, width, height].some((side) => abs(side) > powerOfTwo(MAX_WINDOW_EXPONENT))) {
      const fault = `window has a member past 2^${MAX_WINDOW_EXPONENT} in size.`
      throw new InvalidRequestError(`${fault} Pass a smaller one, nearer the origin.`, 'window')
    }
    if (width > 0n && height > 0n) return { x, y, width, height }
  }
  throw new InvalidRequestError(`window has the x, y, width and height ${show(sides)}. ${cure}`, 'window')
}

/** The operations' fields as JavaScript has them: numbers, bigints and booleans are never text, and a window is an object. */
export class LibraryArguments extends PlainArguments {
  constructor(options: unknown, known: z.ZodObject, name = 'options', unused: readonly string[] = []) {
    super(checkFields(options, name))
    checkMembers(options, Object.keys(known.shape), name, unused)
  }

  protected override jsonValue(name: string): unknown {
    const value = this.fields[name]
    // A window's schema is for text, and has a lower limit. `parse` adds it.
    if (name === 'window') return undefined
    if (name === 'soupSize' && isObject(value)) return `${show(value.width)},${show(value.height)}`
    return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER
      ? checkInteger(value, name)
      : super.jsonValue(name)
  }

  override parse<Schema extends z.ZodObject>(schema: Schema): z.output<Schema> {
    const parsed = super.parse(schema)
    for (const name in parsed) {
      if (typeof this.fields[name] !== 'string' || typeof parsed[name] === 'string' || name === 'soupSize') continue
      const wanted = typeof parsed[name] === 'boolean' ? 'a boolean' : 'a number or a bigint'
      throw new InvalidRequestError(`${name} is ${show(this.fields[name])}. Pass ${wanted}, not text.`, name)
    }
    const hasWindow = 'window' in schema.shape && this.has('window')
    return hasWindow ? { ...parsed, window: checkWindow(this.fields.window) } : parsed
  }
}

export const checkOptions = <Schema extends z.ZodObject>(schema: Schema, options: unknown): z.output<Schema> =>
  new LibraryArguments(options, schema).parse(schema)

const Generations = z.object({ generations: generationsField })

export const checkGenerations = (generations: Integer): bigint => checkOptions(Generations, { generations }).generations

/** An operation's input, for a universe that is already read. */
export const inputOf = <Options>(universe: Universe, options: Options): PatternInput<Options> => ({
  universe: checkUniverse(universe),
  kind: 'file',
  integers: 'auto',
  options,
})
