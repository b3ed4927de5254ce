/** The library as a front end: checks on what plain JavaScript passes, and the way to the operations' schemas. */

import * as z from 'zod'
import { checkInteger } from '../life/check-integer.ts'
import { type Box, Budget, InvalidRequestError, Pattern, show, type Universe } from '../life/index.ts'
import type { Context } from '../operations/index.ts'
import { isMisspelling, unknownField } from '../operations/input/names.ts'
import { PlainArguments, type PlainFields } from '../operations/input/plain-arguments.ts'
import type { PatternInput } from '../operations/pattern-operation.ts'
import { generationsField, windowField } from '../operations/schemas/fields.ts'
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
  const { words, root, level, x, y } = isObject(clone) ? clone : ({} as PlainFields)
  const hasTree = words instanceof Uint32Array && typeof root === 'number' && typeof level === 'number'
  return hasTree && typeof x === 'bigint' && typeof y === 'bigint' ? new Pattern(words, root, level, x, y) : undefined
}

/** The universe itself, or made whole again if `structuredClone` or `postMessage` has taken its pattern's class away. */
export function checkUniverse(universe: Universe): Universe {
  const { pattern, rule, grid, generation }: Partial<Universe> = isObject(universe) ? universe : {}
  if (rule?.table instanceof Uint8Array && grid?.topology && generation !== undefined) {
    if (pattern instanceof Pattern && typeof generation === 'bigint') return universe
    const revived = pattern instanceof Pattern ? pattern : revive(pattern)
    if (revived) return { ...universe, pattern: revived, generation: checkInteger(generation, 'generation') }
  }
  const cure =
    'Pass what readUniverse or evolve returned, or a structured clone of it. From JSON, read it with readUniverse.'
  throw new InvalidRequestError(`universe is ${show(universe)}, but no Universe. ${cure}`, 'universe')
}

export function checkFields(options: unknown, name = 'options'): PlainFields {
  if (isObject(options) && !(options instanceof Budget)) return options
  const cure = options instanceof Budget ? 'The budget comes after it.' : 'Pass an object of fields.'
  throw new InvalidRequestError(`${name} is ${options instanceof Budget ? 'a Budget' : show(options)}. ${cure}`, name)
}

function spellWindow(window: unknown): string {
  const cure = 'Pass { x, y, width, height }, all whole, with a width and height of 1 or more.'
  if (!isObject(window)) throw new InvalidRequestError(`window is ${show(window)}. ${cure}`, 'window')
  const sides = [window.x, window.y, window.width, window.height]
  const isWhole = (side: unknown): boolean => typeof side === 'bigint' || Number.isSafeInteger(side)
  if (sides.every(isWhole) && Number(window.width) > 0 && Number(window.height) > 0) return sides.join(',')
  throw new InvalidRequestError(`window has the x, y, width and height ${show(sides)}. ${cure}`, 'window')
}

/** The operations' fields as JavaScript has them: numbers, bigints and booleans are never text, and a window is an object. */
export class LibraryArguments extends PlainArguments {
  /**
   * Members that are not `known` are left alone, so that a caller may pass a larger object. But one that is a slip for
   * a known name would change the answer in silence, and is refused.
   */
  constructor(options: unknown, known: z.ZodObject, name = 'options') {
    super(checkFields(options, name))
    for (const member in this.fields) {
      if (member in known.shape || !this.has(member)) continue
      const names = Object.keys(known.shape)
      if (names.some((meant) => !this.has(meant) && isMisspelling(member, meant))) throw unknownField(member, names)
    }
  }

  protected override jsonValue(name: string): unknown {
    const value = this.fields[name]
    if (name === 'window') return spellWindow(value)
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
    return parsed
  }
}

export const checkOptions = <Schema extends z.ZodObject>(schema: Schema, options: unknown): z.output<Schema> =>
  new LibraryArguments(options, schema).parse(schema)

const Generations = z.object({ generations: generationsField })
const Windowed = z.object({ window: windowField })

export const checkGenerations = (generations: Integer): bigint => checkOptions(Generations, { generations }).generations

export const checkWindow = (window: CellWindow): Box => checkOptions(Windowed, { window }).window

/** An operation's input, for a universe that is already read. */
export const inputOf = <Options>(universe: Universe, options: Options): PatternInput<Options> => ({
  universe: checkUniverse(universe),
  kind: 'file',
  integers: 'auto',
  options,
})
