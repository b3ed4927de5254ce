import * as z from 'zod'
import { casesOf, DEFAULT_RANDOM_CASES, MAX_RANDOM_CASES, MAX_SEED } from '../../exercises/cases.ts'
import { Budget } from '../../life/index.ts'
import { Board, integersField } from '../../operations/schemas/fields.ts'
import { Integer, integerField, writeInteger } from '../../operations/schemas/integer.ts'
import { jsonAnswer } from '../answers/answer.ts'
import { plainRoute } from '../plain-route.ts'
import type { Route } from '../route.ts'

const upTo = (most: number) => integerField(0n, BigInt(most), `from 0 to ${most}`).transform(Number).optional()

const Options = z.object({
  seed: upTo(MAX_SEED).describe('Chooses the random cases: 0 to 2^32 - 1. Default 0.'),
  count: upTo(MAX_RANDOM_CASES).describe(
    `How many random cases follow the fixed ones: 0 to ${MAX_RANDOM_CASES}. Default ${DEFAULT_RANDOM_CASES}.`,
  ),
  integers: integersField,
})

const Exercise = z
  .object({
    edges: z.enum(['dead', 'infinite']).describe('What to tell `/v1/check` about a case that fails.'),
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

const EXERCISES = [
  {
    exercise: 'bounded',
    edges: 'dead',
    name: 'getBoundedCases',
    task: 'one generation of a bounded board (LeetCode 289)',
  },
  { exercise: 'infinite', edges: 'infinite', name: 'getInfiniteCases', task: 'the infinite board (the Codewars kata)' },
] as const

export const exerciseRoutes: readonly Route[] = EXERCISES.map(({ exercise, edges, name, task }) =>
  plainRoute({
    path: `/exercises/${exercise}`,
    name,
    summary: `Test cases for ${task}`,
    description: 'One for each rule, the awkward shapes, one that exposes each classic mistake, then random ones.',
    options: Options,
    answer: Exercise,
    handle({ options: { integers = 'auto', ...options }, limits }) {
      const cases = casesOf(exercise, options, new Budget(limits.workBudget))
      return jsonAnswer({
        edges,
        cases: cases.map((one) => ({ ...one, generations: writeInteger(one.generations, integers) })),
      } satisfies z.infer<typeof Exercise>)
    },
  }),
)
