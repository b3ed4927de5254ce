import * as z from 'zod'
import {
  CAUSE_IDS,
  judge,
  MAX_CHECK_CELLS,
  MAX_DIFFERENCES,
  REASONS,
  type Verdict,
} from '../../exercises/check/index.ts'
import type { Size } from '../../formats/source.ts'
import { Budget } from '../../life/index.ts'
import { Board, generationsField, integersField, textField } from '../../operations/schemas/fields.ts'
import { Integer, type IntegerStyle, writeInteger } from '../../operations/schemas/integer.ts'
import { jsonAnswer } from '../answers/answer.ts'
import { limitsIn } from '../bindings.ts'
import { FieldNames, validate } from '../input/fields.ts'
import { readBoardField } from '../input/printed-board.ts'
import { withFields } from '../input/request.ts'
import type { Route } from '../route.ts'

const Options = z.object({
  edges: z
    .enum(['infinite', 'dead', 'wrap'], {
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

const SIZE_ADVICE = 'The size is that of board.'

const NAMES = new FieldNames(Object.keys(AllFields.shape), {
  pattern: 'Send a JSON object, or a form, with board, actual and edges.',
  points: 'Send the cells as board, an array of rows.',
  expected: "It works that out itself. Send your program's output as actual.",
  width: SIZE_ADVICE,
  height: SIZE_ADVICE,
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

const VerdictAnswer = z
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

const checkRoute: Route = {
  path: '/check',
  name: 'check',
  summary: "Find what is wrong with your own Life program's output",
  description:
    'Says which cells are wrong, by which part of the rule, and which classic mistake gives exactly that output.',
  fields: AllFields,
  input: 'body',
  answer: VerdictAnswer,
  async respond(c) {
    const { workBudget, maxBodyBytes } = limitsIn(c.env)
    const budget = new Budget(workBudget)
    const { integers, ...submission } = await withFields(c.req.raw, NAMES, maxBodyBytes, budget, (fields) => {
      const { integers = 'auto', generations = 1n, ...options } = validate(Options, fields)
      c.set('integers', integers)
      const board = readBoardField(fields, 'board', maxBodyBytes, budget)
      const actual = readBoardField(fields, 'actual', maxBodyBytes, budget)
      return { ...options, integers, generations, board, actual }
    })
    return jsonAnswer(writeVerdict(judge(submission, budget), integers))
  },
}

export const checkRoutes: readonly Route[] = [checkRoute]
