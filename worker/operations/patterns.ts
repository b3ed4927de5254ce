import * as z from 'zod'
import {
  entryOfName,
  type NamedPattern,
  PATTERN_KINDS,
  PATTERNS,
  PATTERNS_CREDIT,
  searchEntries,
  universeOfName,
} from '../patterns/index.ts'
import { jsonAnswer } from './answer.ts'
import type { Operation } from './operation.ts'
import { Bounds, integersField, textField, writeBounds } from './schemas/fields.ts'
import { Integer, type IntegerStyle, writeInteger } from './schemas/integer.ts'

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

export const PatternList = z.object({ patterns: z.array(Summary), credit }).meta({ id: 'PatternList' })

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

/** For a search. It is never refused for them, but a batch of searches ends. */
const WORK_PER_ENTRY = 8000
const WORK_PER_ENTRY_AND_CHARACTER = 600

const ListOptions = z.object({
  q: textField('glider gun')
    .optional()
    .describe(
      'Words that must all be in the name, an alias, the kind, the discoverer, the year or the description; or an apgcode.',
    ),
  integers: integersField,
})

export const listPatternsOperation: Operation<z.output<typeof ListOptions>, NamedPattern[]> = {
  name: 'patterns',
  summary: 'The library of classic patterns',
  fields: ListOptions,
  answer: PatternList,
  read: (given) => given.parse(ListOptions),
  run({ q = '' }, { budget }) {
    budget.record(PATTERNS.length * (WORK_PER_ENTRY + q.length * WORK_PER_ENTRY_AND_CHARACTER))
    return searchEntries(q)
  },
  write: (entries, { integers = 'auto' }) =>
    jsonAnswer({
      patterns: entries.map((entry) => writeSummary(entry, integers)),
      credit: PATTERNS_CREDIT,
    } satisfies z.infer<typeof PatternList>),
}

const EntryOptions = z.object({
  name: textField('glider').describe('A name or an alias, in any case; spaces, `-` and `_` are alike.'),
  integers: integersField,
})

export const getPatternOperation: Operation<z.output<typeof EntryOptions>, NamedPattern> = {
  name: 'pattern',
  summary: 'One pattern of the library',
  fields: EntryOptions,
  answer: PatternEntry,
  read: (given) => given.parse(EntryOptions),
  run: ({ name }) => entryOfName(name),
  write(entry, { integers = 'auto' }, { budget }) {
    const { population, bounds } = universeOfName(entry.name, budget).pattern
    return jsonAnswer({
      ...writeSummary(entry, integers),
      population: writeInteger(population, integers),
      bounds: writeBounds(bounds, integers),
      credit: PATTERNS_CREDIT,
    } satisfies z.infer<typeof PatternEntry>)
  },
}
