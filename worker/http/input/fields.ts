/** A request's fields, from their raw bytes to validated values. */

import type * as z from 'zod'
import { InvalidRequestError, quote } from '../../life/index.ts'
import { MAX_NAME_LENGTH, unknownField } from '../../operations/input/names.ts'
import { parseFields } from '../../operations/input/parse.ts'

/** A field as it was sent. Bytes are a view of the body, so a large field is never copied. */
export interface Field {
  readonly name: string
  readonly value: string | Uint8Array
  /** Whether the value is JSON, where otherwise it is the text or the file itself. */
  readonly isJson?: boolean
  /** Whether the value is a file in a form, which may be gzipped or UTF-16 apart from the body around it. */
  readonly isUpload?: boolean
}

export type Fields = ReadonlyMap<string, Field>

/** The most that zod sees of one field. The longest real value is a window of four 155-digit numbers. */
const MAX_SMALL_BYTES = 2048

const decoder = new TextDecoder()

/** A call to the runtime's decoder costs more than a short word does, and a batch has tens of thousands of those. */
function textOf(bytes: Uint8Array): string {
  if (bytes.length > MAX_NAME_LENGTH) return decoder.decode(bytes)
  let text = ''
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] > 0x7f) return decoder.decode(bytes)
    text += String.fromCharCode(bytes[at])
  }
  return text
}

export const nameIn = (bytes: Uint8Array): string => textOf(bytes.subarray(0, MAX_NAME_LENGTH))

/** The fields that one route takes. */
export class FieldNames {
  readonly #known: readonly string[]
  readonly #refused: Readonly<Record<string, string>>

  /** `refused` holds advice on fields that callers will expect, but that this route does not take. */
  constructor(known: readonly string[], refused: Readonly<Record<string, string>> = {}) {
    this.#known = known
    this.#refused = refused
  }

  has(name: string): boolean {
    return this.#known.includes(name)
  }

  /** Stops at the first unknown or repeated name, so it never draws more fields than the route has. */
  gather(fields: Iterable<Field>): Map<string, Field> {
    const gathered = new Map<string, Field>()
    for (const field of fields) {
      const { name } = field
      if (!this.has(name)) throw this.#unknown(name)
      if (gathered.has(name)) throw new InvalidRequestError(`${name} is given twice. Give it once.`, name)
      gathered.set(name, field)
    }
    return gathered
  }

  #unknown(name: string): InvalidRequestError {
    if (Object.hasOwn(this.#refused, name)) {
      return new InvalidRequestError(`This route does not take ${name}. ${this.#refused[name]}`, name)
    }
    return unknownField(name, this.#known)
  }
}

export function* queryFields(url: string): Iterable<Field> {
  const start = url.indexOf('?')
  if (start < 0) return
  for (const [name, value] of new URLSearchParams(url.slice(start))) yield { name, value }
}

function smallValueOf({ name, value, isJson }: Field): unknown {
  if (value.length > MAX_SMALL_BYTES) {
    throw new InvalidRequestError(`${name} is ${value.length} bytes long. Keep it within ${MAX_SMALL_BYTES}.`, name)
  }
  const text = typeof value === 'string' ? value : textOf(value)
  if (!isJson) return text
  try {
    return JSON.parse(text)
  } catch {
    throw new InvalidRequestError(`${name} is ${quote(text)}, which is not JSON. Put text in double quotes.`, name)
  }
}

/** A value as the caller wrote it: parsing has already rounded a number that is too big. */
function show({ value, isJson }: Field, parsed: unknown): string {
  if (typeof parsed === 'string') return quote(parsed)
  const text = typeof value === 'string' ? value : textOf(value)
  return isJson && /^[\w.+-]{1,60}$/.test(text) ? text : quote(text)
}

/** Validates those of the fields that the schema has. */
export function validate<Schema extends z.ZodObject>(schema: Schema, fields: Fields): z.output<Schema> {
  const values: Record<string, unknown> = {}
  const { shape } = schema
  for (const field of fields.values()) if (field.name in shape) values[field.name] = smallValueOf(field)
  return parseFields(schema, values, (name) => show(fields.get(name) as Field, values[name]))
}
