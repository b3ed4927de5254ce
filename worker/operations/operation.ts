/** What a capability is, apart from any front end. */

import type * as z from 'zod'
import type { FlatBoard } from '../exercises/check/index.ts'
import type { Source } from '../formats/index.ts'
import type { CellOptions } from '../formats/source.ts'
import type { Budget, EdgelifeError } from '../life/index.ts'
import type { Answer } from './answer.ts'
import type { IntegerStyle } from './schemas/integer.ts'

export interface Limits {
  /** For an input's text, both as it is given and once unpacked. */
  readonly maxBodyBytes: number
  readonly maxAnswerBytes: number
}

export interface Context {
  /** One for reading, running and writing together. */
  readonly budget: Budget
  readonly limits: Limits
  /** How the front end words a refusal that stands within an answer, as in a batch. Default: `refusalOf`. */
  readonly describeRefusal?: (error: EdgelifeError, integers: IntegerStyle) => object
}

/** The fields that hold cells. They can be megabytes long, so they are read by scanners and never by a schema. */
export const CELL_FIELDS = ['board', 'points', 'pattern'] as const
export type CellField = (typeof CELL_FIELDS)[number]

export interface ListOptions {
  /** The most items that it may have. */
  readonly most: number
  /** Such a list as JSON, for errors. */
  readonly example: string
  /** A field beside the list, which each item takes unless it has its own. */
  readonly inherited?: string
}

/** The objects in a field such as `parts`. Each is split into its fields only when it is asked for. */
export interface ArgumentList {
  readonly length: number
  /** The memory that `release` would free. */
  readonly bytes: number
  /** The names of its fields are still to be checked. Ask for each item once: reading it may overwrite it. */
  at(index: number): Arguments
  /** Ends the use of the list, and of the arguments that it came from. */
  release(): void
}

/** A caller's fields, as a front end holds them: bytes of a request, or JavaScript values. */
export interface Arguments {
  has(name: string): boolean
  /** @throws InvalidRequestError if a field is given that is none of these. */
  requireKnown(names: readonly string[]): void
  /** The values of those fields that the schema has. @throws InvalidRequestError naming the first that is wrong. */
  parse<Schema extends z.ZodObject>(schema: Schema): z.output<Schema>
  /** The cells in a field that is given. */
  source(name: CellField, context: Context, options?: CellOptions): Source
  /** The text of a field that is given, and holds a `.rule` file. Ask for it before the cells, which may free it. */
  ruleFile(name: string, context: Context): string
  /** The objects in a field that is given. */
  list(name: string, options: ListOptions, context: Context): ArgumentList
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
