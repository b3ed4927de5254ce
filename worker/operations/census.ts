import * as z from 'zod'
import {
  type Census,
  censusOfTally,
  censusRule,
  MAX_SAMPLES,
  MAX_UNSETTLED,
  type SoupRange,
  tallySoups,
} from '../census/index.ts'
import { SYMMETRIES } from '../formats/soup.ts'
import { BudgetExceededError, CONWAY, OutputTooLargeError, quote } from '../life/index.ts'
import { CensusEntry } from './analyze.ts'
import { type Answer, jsonAnswer } from './answer.ts'
import type { Operation } from './operation.ts'
import { integersField, textField } from './schemas/fields.ts'
import { Integer, type IntegerStyle, integerField, writeInteger } from './schemas/integer.ts'
import { SoupShape } from './schemas/soup.ts'

export const MAX_SEED_LENGTH = 100
export const MAX_SOUPS = 10 ** 9
const DEFAULT_SOUPS = 100

/** Keeps every soup's number exact as a float. */
const MAX_START = 10n ** 15n

/** For the members of an answer other than its two lists. */
const FRAME_BYTES = 1024

const SEED_ERROR = `it must be one line of at most ${MAX_SEED_LENGTH} characters, such as "k_abc123"`

export const CensusFields = z.object({
  seed: textField('k_abc123')
    .max(MAX_SEED_LENGTH, { error: SEED_ERROR })
    .refine((seed) => !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(seed), { error: SEED_ERROR })
    .describe("Each soup's own seed is this text with the soup's number appended, as in apgsearch."),
  start: integerField(0n, MAX_START, 'from 0 to 10^15')
    .transform(Number)
    .optional()
    .describe('The number of the first soup. Default 0.'),
  count: integerField(1n, BigInt(MAX_SOUPS), 'from 1 to 10^9')
    .transform(Number)
    .optional()
    .describe(`How many soups to run. Default ${DEFAULT_SOUPS}.`),
  rule: textField('B3/S23')
    .optional()
    .describe('Any two-state rule on the eight nearest cells, without B0. Default `B3/S23`.'),
  symmetry: SoupShape.shape.symmetry,
  integers: integersField,
})

const SampledEntry = z
  .object({
    ...CensusEntry.shape,
    samples: z.array(z.string()).describe(`The seeds of the first ${MAX_SAMPLES} soups that left it.`),
  })
  .meta({ id: 'SampledEntry' })

export const CensusAnswer = z
  .object({
    seed: z.string(),
    rule: z.string().describe('The canonical spelling.'),
    symmetry: z.enum(SYMMETRIES),
    soups: Integer.describe('How many were done, from the first on. Fewer than `count` where the budget ended.'),
    census: z
      .array(SampledEntry)
      .describe('The objects, escaping spaceships too, by count descending, then by apgcode.'),
    unsettled: z
      .array(z.string())
      .describe(
        `The seeds of the first ${MAX_UNSETTLED} soups that grow or stay undecided. Nothing in them is counted.`,
      ),
    unsettledCount: Integer.describe('How many such soups there were.'),
  })
  .meta({ id: 'Census' })

export interface CensusInput extends SoupRange {
  readonly integers: IntegerStyle
}

export function censusAnswer(census: Census, style: IntegerStyle): Answer {
  return jsonAnswer({
    ...census,
    soups: writeInteger(census.soups, style),
    census: census.census.map((entry) => ({ ...entry, count: writeInteger(entry.count, style) })),
    unsettledCount: writeInteger(census.unsettledCount, style),
  })
}

export const censusOperation: Operation<CensusInput, Census> = {
  name: 'census',
  summary: 'What many random soups leave',
  description:
    'Runs each soup until it settles, and counts the objects. The soups are those of `soup`, so a `C1` census can be ' +
    'checked with apgsearch. Where the budget ends there are fewer `soups`: add them to `start`, and ask again.',
  fields: CensusFields,
  answer: CensusAnswer,
  read(given) {
    const {
      seed,
      start = 0,
      count = DEFAULT_SOUPS,
      rule,
      symmetry = 'C1',
      integers = 'auto',
    } = given.parse(CensusFields)
    return { seed, start, count, rule: censusRule(rule ?? CONWAY.name).name, symmetry, integers }
  },
  run(range, { budget, limits }) {
    const tally = tallySoups(range, budget, limits.maxAnswerBytes - FRAME_BYTES)
    if (tally.soups > 0) return censusOfTally(tally, range)
    const soup = `the first soup, ${quote(range.seed + range.start)}`
    const skip = `Set start to ${range.start + 1} to go on without it`
    throw budget.remaining > 0
      ? new OutputTooLargeError(`The objects of ${soup}, do not fit in an answer. ${skip}.`, 0n, null, [])
      : new BudgetExceededError(`The work budget ran out in ${soup}. ${skip}, or raise the budget.`)
  },
  write: (census, { integers }) => censusAnswer(census, integers),
}
