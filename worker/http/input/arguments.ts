import type * as z from 'zod'
import { type FlatBoard, readPrintedBoard } from '../../exercises/check/index.ts'
import { decodeRuleFile } from '../../formats/carried-rule.ts'
import type { Source } from '../../formats/index.ts'
import type { CellOptions } from '../../formats/source.ts'
import { OPEN_BRACKET } from '../../formats/text/bytes.ts'
import { InvalidRequestError, quote } from '../../life/index.ts'
import type { ArgumentList, Arguments, CellField, Context, ListOptions } from '../../operations/index.ts'
import { readCellText } from '../../operations/input/cell-text.ts'
import { unknownField } from '../../operations/input/names.ts'
import { release, unpack } from './body.ts'
import { textAt } from './bytes.ts'
import { type Field, type Fields, validate } from './fields.ts'
import { isJsonString, unquote } from './json.ts'
import { JsonList } from './list.ts'

const encoder = new TextEncoder()

const bytesOf = ({ value }: Field): Uint8Array => (typeof value === 'string' ? encoder.encode(value) : value)

/** A request's fields. Cells are scanned where they lie in the body, and reading a field may overwrite or free it. */
export class RequestArguments implements Arguments {
  readonly #fields: Fields
  /** An item of a list frees nothing, since the other items lie in the same buffer. */
  readonly #isItem: boolean

  constructor(fields: Fields, isItem = false) {
    this.#fields = fields
    this.#isItem = isItem
  }

  has(name: string): boolean {
    return this.#fields.has(name)
  }

  requireKnown(names: readonly string[]): void {
    for (const name of this.#fields.keys()) if (!names.includes(name)) throw unknownField(name, names)
  }

  parse<Schema extends z.ZodObject>(schema: Schema): z.output<Schema> {
    return validate(schema, this.#fields)
  }

  source(name: CellField, { limits, budget }: Context, options: CellOptions = {}): Source {
    const field = this.#given(name)
    let bytes = bytesOf(field)
    if (field.isJson && name === 'pattern') {
      const cure = 'Send an array of rows as board, or of [x, y] as points.'
      if (!isJsonString(bytes)) throw new InvalidRequestError(`pattern must be text. ${cure}`, name)
      bytes = unquote(bytes)
    }
    const text = field.isUpload ? unpack(bytes, limits.maxBodyBytes, budget) : bytes
    // The form around a packed file is of no more use, and the reader needs its room.
    if (text.buffer !== bytes.buffer) release(bytes)
    try {
      return readCellText(name, text, field.isJson === true, options, budget)
    } finally {
      if (!this.#isItem) release(text)
    }
  }

  ruleFile(name: string, { limits, budget }: Context): string {
    const field = this.#given(name)
    const bytes = bytesOf(field)
    if (field.isJson && !isJsonString(bytes)) {
      throw new InvalidRequestError(`${name} is ${quote(textAt(bytes, 0, 64))}. Send the text of a .rule file.`, name)
    }
    const text = field.isUpload ? unpack(bytes, limits.maxBodyBytes, budget) : field.isJson ? unquote(bytes) : bytes
    try {
      return decodeRuleFile(text, budget)
    } finally {
      // The body itself still holds the cells.
      if (text.buffer !== bytes.buffer) release(text)
    }
  }

  list(name: string, options: ListOptions, { limits, budget }: Context): ArgumentList {
    const field = this.#given(name)
    const bytes = bytesOf(field)
    const text = field.isUpload ? unpack(bytes, limits.maxBodyBytes, budget) : bytes
    const inherited = this.#copyOf(options.inherited)
    if (text.buffer !== bytes.buffer) release(bytes)
    const items = new JsonList(name, text, options, budget)
    const at = (index: number): Arguments => {
      const fields = items.fieldsAt(index)
      if (inherited && !fields.has(inherited.name)) fields.set(inherited.name, inherited)
      return new RequestArguments(fields, true)
    }
    return { length: items.length, bytes: text.buffer.byteLength, at, release: () => release(text) }
  }

  printedBoard(name: string, { limits, budget }: Context): FlatBoard {
    const field = this.#given(name)
    const bytes = bytesOf(field)
    const isText = field.isJson && isJsonString(bytes)
    if (field.isJson && !isText && bytes[0] !== OPEN_BRACKET) {
      const cure = 'Send an array of rows, or the text that your program prints.'
      throw new InvalidRequestError(`${name} is ${quote(textAt(bytes, 0, 64))}. ${cure}`, name)
    }
    const text = unpack(isText ? unquote(bytes) : bytes, limits.maxBodyBytes, budget)
    try {
      return readPrintedBoard(text, name, budget)
    } finally {
      // The body itself still holds the other board.
      if (text.buffer !== bytes.buffer) release(text)
    }
  }

  /** A small field that outlasts the body. */
  #copyOf(name: string | undefined): Field | undefined {
    const field = name === undefined ? undefined : this.#fields.get(name)
    return field && { ...field, value: field.value.slice() }
  }

  #given(name: string): Field {
    const field = this.#fields.get(name)
    if (!field) throw new Error(`The field ${name} is not given`)
    return field
  }
}
