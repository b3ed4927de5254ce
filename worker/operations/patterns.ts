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
import { Bounds, booleanField, integersField, textField, writeBounds } from './schemas/fields.ts'
import { rangeField } from './schemas/frame-fields.ts'
import { Integer, type IntegerStyle, writeInteger } from './schemas/integer.ts'

const Summary = z
  .object({
    name: z.string().describe('Lower case, with hyphens. Every route takes it as `pattern`.'),
    aliases: z.array(z.string()),
    rule: z.string().optional().describe('Where it is not B3/S23. `rle` needs it, and the name brings it.'),
    kind: z.string().describe(`The list may grow: ${PATTERN_KINDS.join(', ')}.`),
    period: Integer.optional().describe("In generations. A puffer's is that of its trail."),
    apgcode: z
      .string()
      .optional()
      .describe("Of a still life, an oscillator or a spaceship that goes by this name: Catagolue's code."),
    lifespan: Integer.optional().describe(
      'Of a methuselah or a transient: the first generation at which it has settled or died.',
    ),
    discoverer: z.string().optional().describe('Where the Life Lexicon records one.'),
    year: z.int().optional().describe('Of its discovery, where the Life Lexicon records it.'),
    classic: z.boolean().optional().describe('`true` on the best-known entries, which come first.'),
    description: z.string(),
    rle: z.string().describe('The cells, as RLE without a header. Their phase and place never change.'),
  })
  .meta({ id: 'PatternSummary' })

const credit = z.string().describe('Where the facts come from.')

export const PatternList = z
  .object({
    patterns: z.array(Summary),
    total: z.int().describe('How many entries match, in this answer or not.'),
    credit,
  })
  .meta({ id: 'PatternList' })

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

const MAX_ENTRIES = 1_000_000

/** A search is never refused for these, but a batch of searches ends. */
const WORK_PER_ENTRY = 1000
const WORK_PER_ENTRY_AND_CHARACTER = 50
const WORK_PER_BYTE = 8

const ListOptions = z.object({
  q: textField('glider gun')
    .optional()
    .describe(
      'Words that must all be in the name, an alias, the kind, the discoverer, the year or the description; or an apgcode. A plural finds its singular.',
    ),
  classic: booleanField.optional().describe('`true`: only the best-known entries. `false`: only the others.'),
  allRules: booleanField
    .optional()
    .describe('`true`: also the entries of other rules than B3/S23, which have a `rule`.'),
  start: rangeField(0, MAX_ENTRIES).describe('How many of the matches to skip. Default 0.'),
  count: rangeField(1, MAX_ENTRIES).describe(
    'The most entries to answer with. Default: all. Fewer come if the answer would pass its limit.',
  ),
  integers: integersField,
})

export const listPatternsOperation: Operation<z.output<typeof ListOptions>, NamedPattern[]> = {
  name: 'patterns',
  summary: 'The library of named patterns',
  fields: ListOptions,
  answer: PatternList,
  read: (given) => given.parse(ListOptions),
  run({ q = '', classic, allRules }, { budget }) {
    budget.record(PATTERNS.length * (WORK_PER_ENTRY + q.length * WORK_PER_ENTRY_AND_CHARACTER))
    // A caller that knows nothing of `rule` would run every entry's cells as Life.
    const entries = searchEntries(q).filter(({ rule }) => allRules || rule === undefined)
    return entries.filter((entry) => classic === undefined || classic === Boolean(entry.classic))
  },
  write(entries, { start = 0, count = MAX_ENTRIES, integers = 'auto' }, { budget, limits }) {
    const summaries = entries.slice(start, start + count).map((entry) => writeSummary(entry, integers))
    for (let length = summaries.length; ; length >>= 1) {
      const list = { patterns: summaries.slice(0, length), total: entries.length, credit: PATTERNS_CREDIT }
      const answer = jsonAnswer(list satisfies z.infer<typeof PatternList>)
      const bytes = answer.chunks.reduce((sum, chunk) => sum + chunk.length, 0)
      budget.record(bytes * WORK_PER_BYTE)
      if (bytes <= limits.maxAnswerBytes || length <= 1) return answer
    }
  },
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
