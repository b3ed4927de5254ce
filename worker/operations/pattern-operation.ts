/** What the operations that take a pattern share: the fields that give its cells, its rule and its grid. */

import * as z from 'zod'
import { isFlatSource } from '../formats/boards/flat.ts'
import { place, RuleChoice, type Source, type Warning } from '../formats/index.ts'
import { placeUnder } from '../formats/place.ts'
import { sizeOfSoup, soupOf } from '../formats/soup.ts'
import { boardSource } from '../formats/source.ts'
import { EDGES, InvalidRequestError, MAX_INPUT_INTEGER, type Universe } from '../life/index.ts'
import { CELL_SCHEMAS, onlyOneOf } from './input/cells.ts'
import { MAX_PARTS, Part, readParts } from './input/parts.ts'
import { type Arguments, CELL_FIELDS, type Context, type Operation } from './operation.ts'
import { Board, booleanField, choiceField, integersField, State, textField } from './schemas/fields.ts'
import { type IntegerStyle, integerField } from './schemas/integer.ts'
import { SoupShape } from './schemas/soup.ts'

const SoupFields = z.object({
  soup: textField('k_abc123').optional().describe("A seed, whose soup is Catagolue's: 16 x 16 random cells at (0, 0)."),
  ...SoupShape.shape,
})

const FlatBoard = z.array(State).meta({
  id: 'FlatBoard',
  description: "A board's rows joined into one list. Only requests have it, and `width` and `height` give its shape.",
})

const SOURCE_SCHEMAS = {
  ...CELL_SCHEMAS,
  board: z
    .union([Board, FlatBoard])
    .optional()
    .describe(
      'The cells, with the top-left one at (0, 0); or one flat list of them, with width and height. ' +
        'Give one of board, points, pattern, parts, soup.',
    ),
  parts: z.array(Part).max(MAX_PARTS).optional().describe('Patterns to advance, turn, place and join into one.'),
  ...SoupFields.shape,
}

export const SOURCE_FIELDS = [...CELL_FIELDS, 'parts', 'soup'] as const

/** A size past the grid's limit is refused later, as too large. */
const sideField = integerField(1n, MAX_INPUT_INTEGER, 'of 1 or more').transform(Number).optional()

/** A query turns the `+` of a shifted grid, `T30+5,20`, into a space. */
const withShiftSigns = (text: string): string => text.replace(/([\d*]) (\d+,\d)|(,\d+\*?) (\d)/, '$1$3+$2$4')

const CommonFields = z.object({
  rule: textField('B3/S23')
    .transform(withShiftSigns)
    .optional()
    .describe("Overrides the file's rule. Default: the file's, else `B3/S23`."),
  history: booleanField
    .optional()
    .describe('Runs a two-state rule with all seven states of History. Default: only if the pattern holds a wall.'),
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

/** This schema only describes: a file can be too long for one to check. */
const RULE_FILE_SCHEMA = {
  ruleFile: z
    .string()
    .optional()
    .describe("The text of a Golly `.rule` file. It is the rule, unless `rule` or the pattern's file names another."),
}

/** The fields that give a universe. */
export const UniverseFields = z.object({ ...SOURCE_SCHEMAS, ...CommonFields.shape, ...RULE_FILE_SCHEMA })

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

function readSoup(given: Arguments, { budget }: Context): Source {
  const { soup = '', ...options } = given.parse(SoupFields)
  return { ...boardSource(soupOf(soup, options, budget), sizeOfSoup(options)), field: 'soup' }
}

type Setting = z.output<typeof CommonFields>

function readAndPlace(
  given: Arguments,
  name: (typeof SOURCE_FIELDS)[number],
  setting: Setting,
  choice: RuleChoice,
  context: Context,
): [Source, Universe] {
  if (name === 'parts') {
    const { source, rule } = readParts(given, choice, context)
    return [source, placeUnder(rule, source.pattern, source, setting, choice)]
  }
  const { width, height } = setting
  const source =
    name === 'soup' ? readSoup(given, context) : given.source(name, context, { width, height, states: choice.states })
  return [
    source,
    place(source, isFlatSource(source) ? { ...setting, width: undefined, height: undefined } : setting, choice),
  ]
}

export function readUniverse(given: Arguments, context: Context): Reading {
  const setting = given.parse(CommonFields)
  const name = onlyOneOf(given, SOURCE_FIELDS, 'The input')
  const ruleFile = given.has('ruleFile') ? given.ruleFile('ruleFile', context) : undefined
  const choice = new RuleChoice({ rule: setting.rule, history: setting.history, ruleFile }, context.budget)
  const [source, { pattern, rule, grid, generation }] = readAndPlace(given, name, setting, choice, context)
  const unused = choice.warningFor(rule)
  return {
    universe: { pattern, rule, grid, generation, notes: source.notes },
    kind: name === 'parts' || name === 'soup' ? 'file' : source.kind,
    warnings: unused ? [...(source.warnings ?? []), unused] : source.warnings,
    integers: setting.integers ?? 'auto',
  }
}

export const SOUP_SHAPE_FIELDS = Object.keys(SoupShape.shape)

/** Not a part of `readUniverse`: the library leaves alone the members of an object that it has no use for. */
function refuseShapeWithoutSoup(given: Arguments): void {
  const stray = given.has('soup') ? undefined : SOUP_SHAPE_FIELDS.find((name) => given.has(name))
  if (!stray) return
  throw new InvalidRequestError(
    `${stray} shapes a soup, and none is given. Give a seed as soup, or leave it out.`,
    stray,
  )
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
    fields: z.object({ ...SOURCE_SCHEMAS, ...definition.options.shape, ...CommonFields.shape, ...RULE_FILE_SCHEMA }),
    read(given, context) {
      // The small fields come first, so that a slip in one is refused before a large file is read.
      const options = given.parse(definition.options)
      refuseShapeWithoutSoup(given)
      return Object.assign(readUniverse(given, context), { options })
    },
  }
}
