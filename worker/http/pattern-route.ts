/** The input step that every route which takes a pattern shares. */

import * as z from 'zod'
import { place, type Source } from '../formats/index.ts'
import { type Budget, MAX_INPUT_INTEGER, type Universe } from '../life/index.ts'
import { Board, choiceField, integersField, Points, textField } from '../operations/schemas/fields.ts'
import { type IntegerStyle, integerField } from '../operations/schemas/integer.ts'
import { JSON_TYPE } from './answers/answer.ts'
import { type Limits, limitsIn } from './bindings.ts'
import { cachedAnswer } from './caching/cached-answer.ts'
import { workOfHashing } from './caching/etag.ts'
import { FieldNames, validate } from './input/fields.ts'
import { readMetered } from './input/metered.ts'
import { withFields } from './input/request.ts'
import { readSource } from './input/source.ts'
import type { RouteContext, RouteDescription } from './route.ts'
import type { CachedRoute } from './serve.ts'

/** These schemas only describe. The readers check the values, on their bytes. */
const CELL_FIELDS = {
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
  edges: choiceField(['infinite', 'dead', 'wrap'])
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

export interface PatternInput<Options> {
  readonly universe: Universe
  /** How the cells were sent, which decides the default format. */
  readonly kind: Source['kind']
  readonly notes: Source['notes']
  readonly options: Options
  readonly integers: IntegerStyle
  /** What is left of the request's one budget after reading. */
  readonly budget: Budget
  readonly limits: Limits
}

interface PatternRoute<Options extends z.ZodObject> extends RouteDescription {
  /** The route's own fields, beside those that give the pattern, its rule and its grid. */
  readonly options: Options
  /** Advice on fields that callers will expect, but that this route does not take. */
  readonly refused?: Readonly<Record<string, string>>
  /**
   * Synchronous, since all requests share the engine's memory. The body has been freed by now. It must depend on
   * nothing but its input and change nothing, since its answer is cached, and it may be cut off and called again.
   */
  handle(input: PatternInput<z.output<Options>>): Response
}

/** The fields of a route that takes a pattern, and the way to read them from a request. */
export function patternReader<Options extends z.ZodObject>(
  OwnFields: Options,
  refused?: Readonly<Record<string, string>>,
) {
  const AllFields = z.object({ ...CELL_FIELDS, ...OwnFields.shape, ...CommonFields.shape })
  const names = new FieldNames(Object.keys(AllFields.shape), refused)
  return {
    fields: AllFields,
    read(c: RouteContext): Promise<PatternInput<z.output<Options>>> {
      const limits = limitsIn(c.env)
      return readMetered(c, limits.workBudget, (request, budget) =>
        withFields(request, names, limits.maxBodyBytes, budget, (fields) => {
          const { integers = 'auto', ...placement } = validate(CommonFields, fields)
          c.set('integers', integers)
          const options = validate(OwnFields, fields)
          const source = readSource(fields, limits.maxBodyBytes, budget)
          const { kind, notes } = source
          return { universe: place(source, placement), kind, notes, options, integers, budget, limits }
        }),
      )
    },
  }
}

/** The work before computing is charged in steps of this part of the budget. */
const WORK_STEP = 1 / 256

/**
 * What is left of the budget decides where a run stops, so it is part of the ETag. Rounding lets one input have one
 * ETag however it is spelt, and hashing is charged even where it is skipped, so that `no-store` changes no answer.
 */
function workBeforeComputing({ spent, limit }: Budget, { pattern }: Universe): number {
  const step = Math.ceil(limit * WORK_STEP)
  return Math.ceil((spent + workOfHashing(pattern)) / step) * step
}

/** A route that takes a pattern by GET or POST: in the query, as JSON, as a file or in a form. */
export function patternRoute<Options extends z.ZodObject>(route: PatternRoute<Options>): CachedRoute {
  const { options, refused, handle, ...description } = route
  const { fields, read } = patternReader(options, refused)
  return {
    ...description,
    fields,
    input: 'pattern',
    isCached: true,
    async respond(c) {
      const input = await read(c)
      // Whatever is added to the input joins the facts by itself.
      const { universe, budget, limits, ...rest } = input
      const { pattern, rule, ...setting } = universe
      return cachedAnswer(c, {
        pattern,
        facts: [route.path, rule.name, setting, rest],
        limits,
        spent: workBeforeComputing(budget, universe),
        mediaType: typeof route.answer === 'string' ? route.answer : JSON_TYPE,
        compute: (budget) => handle({ ...input, budget }),
      })
    },
  }
}
