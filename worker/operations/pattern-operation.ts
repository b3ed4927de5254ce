/** What the operations that take a pattern share: the fields that give its cells, its rule and its grid. */

import * as z from 'zod'
import { place, type Source, type Warning } from '../formats/index.ts'
import { EDGES, InvalidRequestError, MAX_INPUT_INTEGER, type Universe } from '../life/index.ts'
import { type Arguments, CELL_FIELDS, type Context, type Operation } from './operation.ts'
import { Board, choiceField, integersField, Points, textField } from './schemas/fields.ts'
import { type IntegerStyle, integerField } from './schemas/integer.ts'

/** These schemas only describe. The readers check the values, on their bytes. */
const CELL_SCHEMAS = {
  board: Board.optional().describe('The cells, with the top-left one at (0, 0). Give one of board, points, pattern.'),
  points: Points.optional().describe('The live cells.'),
  pattern: z
    .string()
    .optional()
    .describe('The text of a pattern file, such as RLE or macrocell, an apgcode, or a name from `/v1/patterns`.'),
}

/** A size past the grid's limit is refused later, as too large. */
const sideField = integerField(1n, MAX_INPUT_INTEGER, 'of 1 or more').transform(Number).optional()

/** A query turns the `+` of a shifted grid, `T30+5,20`, into a space. */
const withShiftSigns = (text: string): string => text.replace(/([\d*]) (\d+,\d)|(,\d+\*?) (\d)/, '$1$3+$2$4')

const CommonFields = z.object({
  rule: textField('B3/S23')
    .transform(withShiftSigns)
    .optional()
    .describe("Overrides the file's rule. Default: the file's, else `B3/S23`."),
  edges: choiceField(EDGES)
    .optional()
    .describe("`dead`: nothing lives outside the grid. `wrap`: a torus. Default: the file's grid, else `infinite`."),
  width: sideField.describe("A finite grid's width in cells. Default: the board's, else that of the live cells."),
  height: sideField.describe("A finite grid's height in cells. Default: the board's, else that of the live cells."),
  grid: textField('T40,30')
    .transform(withShiftSigns)
    .optional()
    .describe("Instead of edges, width and height: any of Golly's grids."),
  integers: integersField,
})

/** The fields that give a universe. */
export const UniverseFields = z.object({ ...CELL_SCHEMAS, ...CommonFields.shape })

/** A universe, and how it was given. */
export interface Reading {
  readonly universe: Universe
  /** It decides the default format. */
  readonly kind: Source['kind']
  readonly warnings?: readonly Warning[]
  readonly integers: IntegerStyle
}

export interface PatternInput<Options> extends Reading {
  readonly options: Options
}

function readSource(given: Arguments, context: Context): Source {
  const names = CELL_FIELDS.filter((name) => given.has(name))
  if (names.length === 1) return given.source(names[0], context)
  const fault = names.length === 0 ? 'no cells' : names.join(' and ')
  throw new InvalidRequestError(`The input has ${fault}. Give exactly one of ${CELL_FIELDS.join(', ')}.`).withRemedy(
    'give-cells',
  )
}

export function readUniverse(given: Arguments, context: Context): Reading {
  const { integers = 'auto', ...placement } = given.parse(CommonFields)
  const source = readSource(given, context)
  const { kind, notes, warnings } = source
  return { universe: { ...place(source, placement), notes }, kind, warnings, integers }
}

export interface PatternOperation<Options extends z.ZodObject = z.ZodObject, Output = unknown>
  extends Operation<PatternInput<z.output<Options>>, Output> {
  /** Its own fields, beside those that give the universe. */
  readonly options: Options
}

export function patternOperation<Options extends z.ZodObject, Output>(
  definition: Omit<PatternOperation<Options, Output>, 'fields' | 'read'>,
): PatternOperation<Options, Output> {
  return {
    ...definition,
    fields: z.object({ ...CELL_SCHEMAS, ...definition.options.shape, ...CommonFields.shape }),
    read(given, context) {
      // The small fields come first, so that a slip in one is refused before a large file is read.
      const options = given.parse(definition.options)
      return { ...readUniverse(given, context), options }
    },
  }
}
