import * as z from 'zod'
import { CAUSE_IDS, judge, MAX_CHECK_CELLS, MAX_DIFFERENCES, REASONS, type Verdict } from '../exercises/check/index.ts'
import type { Size } from '../formats/source.ts'
import { EDGES, InvalidRequestError } from '../life/index.ts'
import { jsonAnswer } from './answer.ts'
import type { Operation } from './operation.ts'
import { Board, generationsField, integersField, textField } from './schemas/fields.ts'
import { Integer, type IntegerStyle, writeInteger } from './schemas/integer.ts'

const Options = z.object({
  edges: z
    .enum(EDGES, {
      error: 'it must be dead (as on LeetCode), infinite (as in the kata) or wrap',
    })
    .describe("What lies past the board. LeetCode's edges are `dead`, and the kata's `infinite`."),
  generations: generationsField.optional().describe('How many generations your program was to advance. Default 1.'),
  rule: textField('B3/S23').optional().describe('Default `B3/S23`.'),
  integers: integersField,
})

/** These schemas only describe. The reader checks the values, on their bytes. */
const AllFields = z.object({
  board: z
    .union([Board, z.string()])
    .describe(
      `What your program was given: an array, or text as a program prints one. At most ${MAX_CHECK_CELLS} cells.`,
    ),
  actual: z
    .union([z.array(z.array(z.number())), z.string()])
    .describe('What it returned, in the same forms. It may hold other numbers than 0 and 1.'),
  ...Options.shape,
})

const BoardSize = z.object({ width: Integer, height: Integer })

const Difference = z.object({
  x: Integer.describe('The cell is `expected[y][x]`.'),
  y: Integer,
  expected: z.int(),
  actual: z.number(),
  neighbours: z.int().optional().describe('After a single generation: how many live neighbours the cell had.'),
  reason: z
    .string()
    .optional()
    .describe(
      `After a single generation: the part of the rule that applies. The list may grow: ${REASONS.join(', ')}.`,
    ),
  explanation: z.string().optional().describe('After a single generation: the same, in a sentence.'),
})

export const VerdictAnswer = z
  .object({
    correct: z.boolean(),
    expected: Board.describe('The right answer. With infinite edges it is cropped, and `[[]]` if no cell is alive.'),
    wrongSize: z
      .object({ expected: BoardSize, actual: BoardSize })
      .optional()
      .describe('Only when the sizes differ. No cell can then be matched with another, so `differences` is empty.'),
    differences: z.array(Difference).describe(`The first ${MAX_DIFFERENCES} wrong cells, by y, then x.`),
    differenceCount: Integer.describe('How many wrong cells there are in all.'),
    causes: z
      .array(
        z.object({
          id: z.string().describe(`The list may grow: ${CAUSE_IDS.join(', ')}.`),
          explanation: z.string().describe('What the program does, and the cure.'),
        }),
      )
      .describe('The classic mistakes that each give exactly `actual`. On a small board, several may.'),
    untried: z
      .array(z.string())
      .describe('The mistakes that would have cost too much to simulate. To have them tried, check fewer generations.'),
  })
  .meta({ id: 'Verdict' })

function writeVerdict(verdict: Verdict, style: IntegerStyle): z.infer<typeof VerdictAnswer> {
  const { correct, expected, wrongSize, differences, differenceCount, causes, untried } = verdict
  const writeSize = ({ width, height }: Size) => ({
    width: writeInteger(width, style),
    height: writeInteger(height, style),
  })
  return {
    correct,
    expected,
    wrongSize: wrongSize && { expected: writeSize(wrongSize.expected), actual: writeSize(wrongSize.actual) },
    differences: differences.map((cell) => ({
      ...cell,
      x: writeInteger(cell.x, style),
      y: writeInteger(cell.y, style),
    })),
    differenceCount: writeInteger(differenceCount, style),
    causes: [...causes],
    untried: [...untried],
  }
}

const MEANINGS = { board: 'the board that your program was given', actual: 'the board that your program returned' }

type CheckInput = Parameters<typeof judge>[0] & { readonly integers: IntegerStyle }

export const checkOperation: Operation<CheckInput, Verdict> = {
  name: 'check',
  summary: "Find what is wrong with your own Life program's output",
  description:
    'Says which cells are wrong, by which part of the rule, and which classic mistake gives exactly that output.',
  fields: AllFields,
  answer: VerdictAnswer,
  read(given, context) {
    const { integers = 'auto', generations = 1n, ...options } = given.parse(Options)
    const [board, actual] = (['board', 'actual'] as const).map((name) => {
      if (given.has(name)) return given.printedBoard(name, context)
      const cure = `Give ${MEANINGS[name]}, as an array of rows or as the text that it prints.`
      throw new InvalidRequestError(`${name} is missing. ${cure}`, name)
    })
    return { ...options, integers, generations, board, actual }
  },
  run: (submission, { budget }) => judge(submission, budget),
  write: (verdict, { integers }) => jsonAnswer(writeVerdict(verdict, integers)),
}
