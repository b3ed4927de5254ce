import type * as z from 'zod'
import { type FlatBoard, readPrintedBoard } from '../../exercises/check/index.ts'
import { decode, type Source } from '../../formats/index.ts'
import { InvalidRequestError, show } from '../../life/index.ts'
import type { Arguments, CellField, Context } from '../operation.ts'
import { readCellText } from './cell-text.ts'
import { flatBoardOfRows, sourceOfBoard, sourceOfPoints } from './cell-values.ts'
import { parseFields } from './parse.ts'

export type PlainFields = Readonly<Record<string, unknown>>

const encoder = new TextEncoder()

/** Undefined for a value that is neither text nor a file's bytes. */
function textOf(value: unknown, { limits, budget }: Context): Uint8Array | undefined {
  const bytes = typeof value === 'string' ? encoder.encode(value) : value
  return bytes instanceof Uint8Array ? decode(bytes, limits.maxBodyBytes, budget) : undefined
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

  source(name: CellField, context: Context): Source {
    const value = this.fields[name]
    const text = name === 'pattern' || typeof value === 'string' ? textOf(value, context) : undefined
    if (text) return readCellText(name, text, false, context.budget)
    if (name === 'board') return sourceOfBoard(value, context.budget)
    if (name === 'points') return sourceOfPoints(value, context.budget)
    throw new InvalidRequestError(`pattern is ${show(value)}. Pass a name, or a file's text or bytes.`, name)
  }

  printedBoard(name: string, context: Context): FlatBoard {
    const value = this.fields[name]
    const text = textOf(value, context)
    return text ? readPrintedBoard(text, name, context.budget) : flatBoardOfRows(value, name, context.budget)
  }
}
