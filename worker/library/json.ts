import * as z from 'zod'
import { writeDefault } from '../formats/index.ts'
import { Budget, backgroundOf, CONWAY, EdgelifeError, INFINITE, Pattern, type Universe } from '../life/index.ts'
import { TEXT_TYPE, textOf } from '../operations/answer.ts'
import { refusalOf } from '../operations/refusal.ts'
import { integersField } from '../operations/schemas/fields.ts'
import { writeInteger } from '../operations/schemas/integer.ts'
import { writeFigures } from '../operations/schemas/universe.ts'
import { checkBudget, checkOptions, checkUniverse, isUniverse } from './arguments.ts'
import { isByteArray } from './cell-array.ts'
import { LIMITS } from './limits.ts'
import { Simulation } from './simulation.ts'

export interface JsonOptions {
  /** `string` writes every bigint as a string. `auto`, the default, does so only past 2^53 - 1 in size. */
  readonly integers?: 'auto' | 'string'
}

const JsonFields = z.object({ integers: integersField })

const isRule = (value: object): value is { name: string } =>
  'name' in value && 'class' in value && ['table', 'base', 'shape', 'tree'].some((member) => member in value)

/**
 * Anything that the library returns or throws, or plain data that holds such things, as JSON text. A bigint is a
 * number where that is exact and else a string, as in the API. A universe is `{ generation, population, bounds, rule,
 * pattern }`, whose `pattern` is RLE or macrocell, so `readUniverse(JSON.parse(text))` gives it back. As in the
 * API, it has `states` and `background` where they apply.
 *
 * @example toJson(analyze(readUniverse({ pattern: 'acorn' })))
 */
export function toJson(answer: unknown, options: JsonOptions = {}, budget: Budget = new Budget()): string {
  const { integers = 'auto' } = checkOptions(JsonFields, options)
  checkBudget(budget)
  const writeUniverse = (universe: Universe): object => {
    const { chunks } = writeDefault(universe, 'file', { limit: LIMITS.maxAnswerBytes, notes: universe.notes }, budget)
    const pattern = textOf({ mediaType: TEXT_TYPE, chunks })
    const { name, states } = universe.rule
    const setting = { rule: name, states: states > 2 ? states : undefined, background: backgroundOf(universe) }
    return { ...writeFigures(universe, integers), ...setting, pattern }
  }
  function replace(this: Record<string, unknown>, member: string, value: unknown): unknown {
    // By now a Buffer's own `toJSON` has made an object of `value`.
    const original = this[member]
    if (isByteArray(original)) return [...original]
    if (typeof value === 'bigint') return writeInteger(value, integers)
    if (typeof value !== 'object' || value === null) return value
    if (value instanceof EdgelifeError) return refusalOf(value, integers)
    if (value instanceof Simulation) return writeUniverse(value.toUniverse())
    if (value instanceof Pattern) return writeUniverse({ pattern: value, rule: CONWAY, grid: INFINITE, generation: 0n })
    if (isUniverse(value)) return writeUniverse(checkUniverse(value))
    return isRule(value) ? value.name : value
  }
  return JSON.stringify(answer, replace) ?? 'null'
}
