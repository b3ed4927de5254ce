import * as z from 'zod'
import { Budget } from '../../life/index.ts'
import { Bounds, integersField, textField, writeBounds } from '../../operations/schemas/fields.ts'
import { Integer, type IntegerStyle, writeInteger } from '../../operations/schemas/integer.ts'
import {
  entryOfName,
  type NamedPattern,
  PATTERN_KINDS,
  PATTERNS_CREDIT,
  searchEntries,
  universeOfName,
} from '../../patterns/index.ts'
import { jsonAnswer } from '../answers/answer.ts'
import { plainRoute } from '../plain-route.ts'
import type { Route } from '../route.ts'

const Summary = z
  .object({
    name: z.string().describe('Lower case, with hyphens. Every route takes it as `pattern`.'),
    aliases: z.array(z.string()),
    kind: z.string().describe(`The list may grow: ${PATTERN_KINDS.join(', ')}.`),
    period: Integer.optional().describe("In generations. A puffer's is that of its trail."),
    apgcode: z.string().optional().describe("Of a still life, an oscillator or a spaceship: Catagolue's code."),
    lifespan: Integer.optional().describe('Of a methuselah: the first generation at which it has settled or died.'),
    discoverer: z.string().optional().describe('Where the Life Lexicon records one.'),
    year: z.int().optional().describe('Of its discovery, where the Life Lexicon records it.'),
    description: z.string(),
    rle: z.string().describe('The cells, as RLE without a header. Their phase and place never change.'),
  })
  .meta({ id: 'PatternSummary' })

const credit = z.string().describe('Where the facts come from.')

const PatternList = z.object({ patterns: z.array(Summary), credit }).meta({ id: 'PatternList' })

const PatternEntry = z
  .object({ ...Summary.shape, population: Integer, bounds: Bounds.nullable(), credit })
  .meta({ id: 'PatternEntry' })

function writeSummary(entry: NamedPattern, style: IntegerStyle): z.infer<typeof Summary> {
  const { aliases, period, lifespan } = entry
  return {
    ...entry,
    aliases: [...aliases],
    period: period && writeInteger(period, style),
    lifespan: lifespan && writeInteger(lifespan, style),
  }
}

const listRoute = plainRoute({
  path: '/patterns',
  name: 'listPatterns',
  summary: 'The library of classic patterns',
  options: z.object({
    q: textField('glider gun')
      .optional()
      .describe(
        'Words that must all be in the name, an alias, the kind, the discoverer, the year or the description; or an apgcode.',
      ),
    integers: integersField,
  }),
  answer: PatternList,
  handle: ({ options: { q = '', integers = 'auto' } }) =>
    jsonAnswer({
      patterns: searchEntries(q).map((entry) => writeSummary(entry, integers)),
      credit: PATTERNS_CREDIT,
    } satisfies z.infer<typeof PatternList>),
})

const entryRoute = plainRoute({
  path: '/patterns/{name}',
  name: 'getPattern',
  summary: 'One pattern of the library',
  description: 'For its cells in any format, use `/v1/evolve?pattern=NAME&generations=0`.',
  parameters: z.object({
    name: z.string().describe('A name or an alias, in any case; spaces, `-` and `_` are alike.'),
  }),
  options: z.object({ integers: integersField }),
  answer: PatternEntry,
  handle({ parameters: { name }, options: { integers = 'auto' }, limits }) {
    const { population, bounds } = universeOfName(name, new Budget(limits.workBudget)).pattern
    return jsonAnswer({
      ...writeSummary(entryOfName(name), integers),
      population: writeInteger(population, integers),
      bounds: writeBounds(bounds, integers),
      credit: PATTERNS_CREDIT,
    } satisfies z.infer<typeof PatternEntry>)
  },
})

export const patternsRoutes: readonly Route[] = [listRoute, entryRoute]
