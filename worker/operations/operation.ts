/** What a capability is, apart from any front end. */

import type * as z from 'zod'
import type { FlatBoard } from '../exercises/check/index.ts'
import type { Source } from '../formats/index.ts'
import type { Budget } from '../life/index.ts'
import type { Answer } from './answer.ts'

export interface Limits {
  /** For an input's text, both as it is given and once unpacked. */
  readonly maxBodyBytes: number
  readonly maxAnswerBytes: number
}

export interface Context {
  /** One for reading, running and writing together. */
  readonly budget: Budget
  readonly limits: Limits
}

/** The fields that hold cells. They can be megabytes long, so they are read by scanners and never by a schema. */
export const CELL_FIELDS = ['board', 'points', 'pattern'] as const
export type CellField = (typeof CELL_FIELDS)[number]

/** A caller's fields, as a front end holds them: bytes of a request, or JavaScript values. Their names are known. */
export interface Arguments {
  has(name: string): boolean
  /** The values of those fields that the schema has. @throws InvalidRequestError naming the first that is wrong. */
  parse<Schema extends z.ZodObject>(schema: Schema): z.output<Schema>
  /** The cells in a field that is given. */
  source(name: CellField, context: Context): Source
  /** The numbers in a field that is given, as rows or as the text that a program prints. */
  printedBoard(name: string, context: Context): FlatBoard
}

/**
 * A capability, defined once. Its three steps are synchronous and pure, so a front end may cache an answer, or abandon
 * a step and begin it again. The library stops after `run`, since its callers want values and not bytes.
 */
export interface Operation<Input = unknown, Output = unknown> {
  readonly name: string
  readonly summary: string
  readonly description?: string
  /** Every field that it takes, for descriptions and for telling an unknown name. */
  readonly fields: z.ZodObject
  /** The schema of a JSON answer, or the media type of any other. */
  readonly answer: z.ZodType | string
  /** The input keeps no view of the arguments' bytes, so those may be freed before the run. */
  read(given: Arguments, context: Context): Input
  run(input: Input, context: Context): Output
  write(output: Output, input: Input, context: Context): Answer
}

/** Runs an operation on an input that has been read, and writes its answer. */
export const answerOf = <Input>(operation: Operation<Input>, input: Input, context: Context): Answer =>
  operation.write(operation.run(input, context), input, context)
