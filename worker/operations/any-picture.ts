/** Each kind of picture as one capability, for front ends where the format is a choice and not a part of a path. */

import * as z from 'zod'
import { InvalidRequestError, show } from '../life/index.ts'
import type { PlainFields } from './input/plain-arguments.ts'
import type { PatternOperation } from './pattern-operation.ts'
import * as pictures from './render.ts'

/** An operation's name is its picture's and then its format's, as in `renderPng`. */
function partsOf({ name }: PatternOperation): { picture: string; format: string } {
  const [picture, format] = name.split(/(?=[A-Z])/)
  return { picture, format: format.toLowerCase() }
}

const FORMAT_ORDER = ['svg', 'png', 'gif']

const OPERATIONS = (Object.values(pictures) as PatternOperation[]).sort(
  (a, b) => FORMAT_ORDER.indexOf(partsOf(a).format) - FORMAT_ORDER.indexOf(partsOf(b).format),
)

export class Picture {
  readonly name: string
  readonly formats: readonly string[]
  readonly summary: string
  /** Those of all its formats. One that only some take says which. */
  readonly fields: z.ZodObject
  readonly #operations: readonly PatternOperation[]

  constructor(name: string) {
    this.name = name
    this.#operations = OPERATIONS.filter((operation) => partsOf(operation).picture === name)
    this.formats = this.#operations.map((operation) => partsOf(operation).format)
    const subjects = new Set(this.#operations.map(({ summary }) => summary.replace(/, as \w+$/, '').toLowerCase()))
    const summary = `${[...subjects].join(', or ')} (${this.formats.join(', ')})`
    this.summary = summary[0].toUpperCase() + summary.slice(1)
    const shape: Record<string, z.ZodType> = Object.assign({}, ...this.#operations.map(({ fields }) => fields.shape))
    for (const [field, schema] of Object.entries(shape)) {
      const formats = this.#formatsWith(field)
      if (formats.length === this.formats.length) continue
      shape[field] = schema.describe(`Only for ${formats.join(' and ')}. ${schema.description}`)
    }
    this.fields = z.object(shape)
  }

  /** @throws InvalidRequestError if it has no such format, or if one of the fields is another format's. */
  operationFor(format: unknown, fields: PlainFields): PatternOperation {
    const operation = this.#operations.find((candidate) => partsOf(candidate).format === format)
    if (!operation) {
      const cure = `it must be one of ${this.formats.join(', ')}`
      throw new InvalidRequestError(`format is ${show(format)}, but ${cure}.`, 'format')
    }
    const isStray = (field: string): boolean => (fields[field] ?? null) !== null && !(field in operation.fields.shape)
    const stray = Object.keys(this.fields.shape).find(isStray)
    if (!stray) return operation
    const others = this.#formatsWith(stray).join(' or ')
    throw new InvalidRequestError(`${stray} is not for ${format}. Leave it out, or ask for ${others}.`, stray)
  }

  #formatsWith(field: string): string[] {
    return this.formats.filter((_, i) => field in this.#operations[i].fields.shape)
  }
}

/** All that render.ts defines, with `render` itself first. */
export const PICTURES: readonly Picture[] = [
  ...new Set(['render', ...OPERATIONS.map((operation) => partsOf(operation).picture)]),
].map((name) => new Picture(name))
