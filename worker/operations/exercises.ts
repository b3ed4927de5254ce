import * as z from 'zod'
import {
  casesOf,
  DEFAULT_RANDOM_CASES,
  type ExerciseCase,
  type ExerciseName,
  MAX_RANDOM_CASES,
  MAX_SEED,
} from '../exercises/cases.ts'
import { jsonAnswer } from './answer.ts'
import type { Operation } from './operation.ts'
import { Board, choiceField, integersField } from './schemas/fields.ts'
import { Integer, integerField, writeInteger } from './schemas/integer.ts'

const upTo = (most: number) => integerField(0n, BigInt(most), `from 0 to ${most}`).transform(Number).optional()

export const EDGES_OF = { bounded: 'dead', infinite: 'infinite', torus: 'wrap' } as const satisfies Record<
  ExerciseName,
  string
>

const Options = z.object({
  exercise: choiceField(['bounded', 'infinite', 'torus']).describe(
    '`bounded` is LeetCode 289, `infinite` the Codewars kata, and `torus` a board whose opposite edges are joined.',
  ),
  seed: upTo(MAX_SEED).describe('Chooses the random cases: 0 to 2^32 - 1. Default 0.'),
  count: upTo(MAX_RANDOM_CASES).describe(
    `How many random cases follow the fixed ones: 0 to ${MAX_RANDOM_CASES}. Default ${DEFAULT_RANDOM_CASES}.`,
  ),
  integers: integersField,
})

export const Exercise = z
  .object({
    edges: z.enum(['dead', 'infinite', 'wrap']).describe('What to tell `/v1/check` about a case that fails.'),
    cases: z.array(
      z.object({
        name: z.string().describe("What the case shows, fit to be a test's title."),
        board: Board,
        generations: Integer.describe('Always 1 in the bounded exercise.'),
        expected: Board,
        exposes: z
          .string()
          .optional()
          .describe('The mistake that this case is made to catch, as `/v1/check` names it.'),
      }),
    ),
  })
  .meta({ id: 'Exercise' })

export const exercisesOperation: Operation<z.output<typeof Options>, ExerciseCase[]> = {
  name: 'exercises',
  summary: 'Test cases for a classic exercise, with their answers',
  description: 'One for each rule, the awkward shapes, one that exposes each classic mistake, then random ones.',
  fields: Options,
  answer: Exercise,
  read: (given) => given.parse(Options),
  run: ({ exercise, seed, count }, { budget }) => casesOf(exercise, { seed, count }, budget),
  write: (cases, { exercise, integers = 'auto' }) =>
    jsonAnswer({
      edges: EDGES_OF[exercise],
      cases: cases.map((one) => ({ ...one, generations: writeInteger(one.generations, integers) })),
    } satisfies z.infer<typeof Exercise>),
}
