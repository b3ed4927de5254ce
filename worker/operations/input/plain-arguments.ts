import type * as z from 'zod'
import { type FlatBoard, readPrintedBoard } from '../../exercises/check/index.ts'
import { decodeRuleFile } from '../../formats/carried-rule.ts'
import { decode, type Source } from '../../formats/index.ts'
import type { CellOptions } from '../../formats/source.ts'
import { InvalidRequestError, MIB, show } from '../../life/index.ts'
import type { ArgumentList, Arguments, CellField, Context, ListOptions } from '../operation.ts'
import { readCellText } from './cell-text.ts'
import { flatBoardOfRows, sourceOfBoard, sourceOfPoints } from './cell-values.ts'
import { notAList, notAnObject, tooManyItems } from './list.ts'
import { unknownField } from './names.ts'
import { parseFields } from './parse.ts'

export type PlainFields = Readonly<Record<string, unknown>>

const encoder = new TextEncoder()

/** Undefined for a value that is neither text nor a file's bytes. */
function textOf(value: unknown, { limits, budget }: Context): Uint8Array | undefined {
  const bytes = typeof value === 'string' ? encoder.encode(value) : value
  return bytes instanceof Uint8Array ? decode(bytes, limits.maxBodyBytes, budget) : undefined
}

/** Parsed JSON takes up to 16 times the memory of its text. */
const MAX_LIST_TEXT = MIB

/** A command line has only text, so a list may come as JSON. Any other value is left as it is. */
function parseIfJson(value: unknown): unknown {
  try {
    return typeof value === 'string' && value.length <= MAX_LIST_TEXT ? JSON.parse(value) : value
  } catch {
    return value
  }
}

/** Fields as JavaScript values: what JSON can hold, bigints, and files as bytes. Undefined and null are not given. */
export class PlainArguments implements Arguments {
  protected readonly fields: PlainFields

  constructor(fields: PlainFields) {
    this.fields = fields
  }

  has(name: string): boolean {
    return this.fields[name] !== undefined && this.fields[name] !== null
  }

  requireKnown(names: readonly string[]): void {
    const unknown = Object.keys(this.fields).find((name) => this.has(name) && !names.includes(name))
    if (unknown !== undefined) throw unknownField(unknown, names)
  }

  /** A field as JSON would hold it, which is what the schemas take. */
  protected jsonValue(name: string): unknown {
    const value = this.fields[name]
    return typeof value === 'bigint' ? String(value) : value
  }

  parse<Schema extends z.ZodObject>(schema: Schema): z.output<Schema> {
    const values: Record<string, unknown> = {}
    for (const name in schema.shape) if (this.has(name)) values[name] = this.jsonValue(name)
    return parseFields(schema, values, (name) => show(this.fields[name]))
  }

  source(name: CellField, context: Context, options: CellOptions = {}): Source {
    const value = this.fields[name]
    const text = name === 'pattern' || typeof value === 'string' ? textOf(value, context) : undefined
    if (text) return readCellText(name, text, false, options, context.budget)
    if (name === 'board') return sourceOfBoard(value, options, context.budget)
    if (name === 'points') return sourceOfPoints(value, options.states ?? 2, context.budget)
    throw new InvalidRequestError(`pattern is ${show(value)}. Pass a name, or a file's text or bytes.`, name)
  }

  ruleFile(name: string, context: Context): string {
    const text = textOf(this.fields[name], context)
    if (text) return decodeRuleFile(text, context.budget)
    throw new InvalidRequestError(`${name} is ${show(this.fields[name])}. Pass the text of a .rule file.`, name)
  }

  list(name: string, options: ListOptions): ArgumentList {
    const items = parseIfJson(this.fields[name])
    if (!Array.isArray(items)) throw notAList(name, show(items), options)
    if (items.length > options.most) throw tooManyItems(name, options)
    const { inherited } = options
    const at = (index: number): Arguments => {
      const item = items[index]
      if (typeof item !== 'object' || item === null || Array.isArray(item)) throw notAnObject(name, show(item), options)
      return new PlainArguments(inherited ? { ...item, [inherited]: item[inherited] ?? this.fields[inherited] } : item)
    }
    return { length: items.length, bytes: 0, at, release() {} }
  }

  printedBoard(name: string, context: Context): FlatBoard {
    const value = this.fields[name]
    const text = textOf(value, context)
    return text ? readPrintedBoard(text, name, context.budget) : flatBoardOfRows(value, name, context.budget)
  }
}
