/** A field that holds a JSON array of objects, split without parsing it. */

import { CLOSE_BRACKET, COMMA, OPEN_BRACKET } from '../../formats/text/bytes.ts'
import { type Budget, InvalidRequestError, quote } from '../../life/index.ts'
import type { ListOptions } from '../../operations/index.ts'
import { notAList, notAnObject, tooManyItems } from '../../operations/input/list.ts'
import { code, skipSpace, textAt } from './bytes.ts'
import type { Field } from './fields.ts'
import { endOfValue, isJsonNull, jsonFields } from './json.ts'

const OPEN_BRACE = code('{')

/** For finding the items, and then the fields of each. */
const WORK_PER_BYTE = 5

/** More than any operation has. */
const MAX_FIELDS = 64

const shown = (bytes: Uint8Array, start: number): string => quote(textAt(bytes, start, 64))

export class JsonList {
  readonly #name: string
  readonly #bytes: Uint8Array
  readonly #options: ListOptions
  /** Where each item starts and ends, side by side. */
  readonly #edges: number[] = []

  constructor(name: string, bytes: Uint8Array, options: ListOptions, budget: Budget) {
    this.#name = name
    this.#bytes = bytes
    this.#options = options
    budget.spend(bytes.length * WORK_PER_BYTE, `reading ${name}`)
    const start = skipSpace(bytes, 0)
    if (bytes[start] !== OPEN_BRACKET) throw notAList(name, shown(bytes, start), options)
    let at = skipSpace(bytes, start + 1)
    for (let more = bytes[at] !== CLOSE_BRACKET; more; ) {
      if (this.length === options.most) throw tooManyItems(name, options)
      const end = this.#endOfItem(at)
      this.#edges.push(at, end)
      at = skipSpace(bytes, end)
      more = bytes[at] === COMMA
      if (more) at = skipSpace(bytes, at + 1)
    }
    if (bytes[at] !== CLOSE_BRACKET) throw this.#broken(at)
    if (skipSpace(bytes, at + 1) < bytes.length) throw this.#broken(at + 1)
  }

  get length(): number {
    return this.#edges.length / 2
  }

  fieldsAt(index: number): Map<string, Field> {
    const item = this.#bytes.subarray(this.#edges[2 * index], this.#edges[2 * index + 1])
    if (item[0] !== OPEN_BRACE) throw notAnObject(this.#name, shown(item, 0), this.#options)
    const fields = new Map<string, Field>()
    let count = 0
    for (const field of jsonFields(item)) {
      const { name } = field
      if (++count > MAX_FIELDS) throw new InvalidRequestError(`The item has over ${MAX_FIELDS} fields. Give fewer.`)
      if (fields.has(name)) throw new InvalidRequestError(`${name} is given twice. Give it once.`, name)
      if (!isJsonNull(field)) fields.set(name, field)
    }
    return fields
  }

  #endOfItem(start: number): number {
    try {
      return endOfValue(this.#bytes, start)
    } catch (error) {
      throw error instanceof InvalidRequestError ? this.#broken(start) : error
    }
  }

  #broken(at: number): InvalidRequestError {
    const where = at < this.#bytes.length ? `from its byte ${at + 1}, ${shown(this.#bytes, at)}` : 'where it ends'
    const message = `${this.#name} is not valid JSON ${where}. Write it like ${this.#options.example}.`
    return new InvalidRequestError(message, this.#name)
  }
}
