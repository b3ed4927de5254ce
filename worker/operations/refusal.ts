/** A refusal as data: the facts that every front end gives. */

import * as z from 'zod'
import {
  type EdgelifeError,
  ExhaustedError,
  InvalidPatternError,
  InvalidRequestError,
  OutputTooLargeError,
  TooLargeError,
  UnknownPatternError,
} from '../life/index.ts'
import { Bounds, writeBounds } from './schemas/fields.ts'
import { Integer, type IntegerStyle, writeInteger } from './schemas/integer.ts'

export const Refusal = z.object({
  // A string and no enum, so that a generated client accepts codes that are added later.
  code: z.string().describe('Stable. The list may grow.'),
  detail: z.string().describe('The offending value, and what to do.'),
  field: z.string().optional().describe('invalid-request: the field at fault, where it is a single one.'),
  line: z.int().optional().describe('invalid-pattern: the line at fault, from 1.'),
  column: z.int().optional().describe('invalid-pattern: the column at fault, from 1.'),
  suggestions: z.array(z.string()).optional().describe('unknown-pattern: names that are near, the nearest first.'),
  limit: Integer.optional().describe('too-large: the limit that was passed, in the unit that `detail` gives.'),
  population: Integer.optional().describe('output-too-large: how many cells are alive.'),
  bounds: Bounds.nullable().optional().describe('output-too-large: where they lie.'),
  formats: z.array(z.string()).optional().describe('output-too-large: the formats that would fit.'),
  generation: Integer.optional().describe(
    'budget-exceeded, memory-exceeded, job-unfinished: the generation reached, if it ran.',
  ),
})

type Refusal = z.infer<typeof Refusal>

function extrasOf(error: EdgelifeError, style: IntegerStyle): Partial<Refusal> {
  if (error instanceof InvalidRequestError) return { field: error.field }
  if (error instanceof InvalidPatternError) return { line: error.line, column: error.column }
  if (error instanceof UnknownPatternError) return { suggestions: [...error.suggestions] }
  if (error instanceof TooLargeError) return { limit: writeInteger(error.limit, style) }
  if (error instanceof OutputTooLargeError) {
    const population = writeInteger(error.population, style)
    return { population, bounds: writeBounds(error.bounds, style), formats: [...error.formats] }
  }
  if (error instanceof ExhaustedError && error.generation !== undefined) {
    return { generation: writeInteger(error.generation, style) }
  }
  return {}
}

export const refusalOf = (error: EdgelifeError, style: IntegerStyle): Refusal => ({
  code: error.code,
  detail: error.message,
  ...extrasOf(error, style),
})
