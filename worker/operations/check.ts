import * as z from 'zod'
import {
  besideOther,
  CAUSE_IDS,
  type Case,
  inCase,
  judge,
  MAX_CASE_CELLS,
  MAX_CASES,
  MAX_CHECK_CELLS,
  MAX_DIFFERENCES,
  REASONS,
  type Submission,
  tooManyCells,
  type Verdict,
} from '../exercises/check/index.ts'
import type { Size } from '../formats/source.ts'
import { EDGES, InvalidRequestError } from '../life/index.ts'
import { jsonAnswer } from './answer.ts'
import type { Arguments, Context, Operation } from './operation.ts'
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

const CaseOptions = Options.pick({ generations: true })

/** These schemas only describe. The reader checks the values, on their bytes. */
const Boards = z.object({
  board: z
    .union([Board, z.string()])
    .describe(
      `What your program was given: an array, or text as a program prints one. At most ${MAX_CHECK_CELLS} cells.`,
    ),
  actual: z
    .union([z.array(z.array(z.number())), z.string()])
    .describe('What it returned, in the same forms. It may hold other numbers than 0 and 1.'),
})

const CaseFields = z.object({ ...Boards.shape, ...CaseOptions.shape })

const AllFields = z.object({
  ...Boards.partial().shape,
  cases: z
    .array(CaseFields)
    .min(1)
    .max(MAX_CASES)
    .optional()
    .describe(
      'In place of `board` and `actual`: a whole run of your program. A case without `generations` takes that of the ' +
        `request. At most ${MAX_CASE_CELLS} cells in all.`,
    ),
  ...Options.shape,
})

const Cause = z.object({
  id: z.string().describe(`The list may grow: ${CAUSE_IDS.join(', ')}.`),
  explanation: z.string().describe('What the mistake does, and the cure.'),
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
    passed: Integer.optional().describe('With `cases`: how many are right.'),
    total: Integer.optional().describe('With `cases`: how many there are.'),
    case: Integer.optional().describe(
      'With `cases`: the index of the smallest that fails, which `expected` and the differences describe. If none ' +
        'fails it is left out, and they describe the first.',
    ),
    expected: Board.describe('The right answer. With infinite edges it is cropped, and `[[]]` if no cell is alive.'),
    wrongSize: z
      .object({ expected: BoardSize, actual: BoardSize })
      .optional()
      .describe('Only when the sizes differ. No cell can then be matched with another, so `differences` is empty.'),
    differences: z.array(Difference).describe(`The first ${MAX_DIFFERENCES} wrong cells, by y, then x.`),
    differenceCount: Integer.describe('How many wrong cells there are in all.'),
    causes: z
      .array(Cause)
      .describe(
        'For one board, the mistakes that each give exactly `actual`: on a small board, several may. With `cases`, ' +
          'the smallest set of mistakes, up to two, that together give every `actual`.',
      ),
    rivals: z
      .array(z.array(Cause))
      .optional()
      .describe('Other sets of mistakes that give every `actual` too, but are no likelier than `causes`.'),
    tryNext: Board.optional().describe(
      'Where rival explanations remain: a board that tells them apart. Run it for as many generations as the case ' +
        'described, and add it to `cases`.',
    ),
    correctUnder: z
      .array(z.enum(EDGES))
      .optional()
      .describe('The other `edges` under which every `actual` is right, if there are any.'),
    untried: z
      .array(z.string())
      .describe('The mistakes that would have cost too much to try in full. Check fewer cases or generations.'),
  })
  .meta({ id: 'Verdict' })

function writeVerdict(verdict: Verdict, style: IntegerStyle): z.infer<typeof VerdictAnswer> {
  const { correct, expected, wrongSize, differences, differenceCount, causes, untried } = verdict
  const writeCount = (count: number | undefined) => (count === undefined ? undefined : writeInteger(count, style))
  const writeSize = ({ width, height }: Size) => ({
    width: writeInteger(width, style),
    height: writeInteger(height, style),
  })
  return {
    correct,
    passed: writeCount(verdict.passed),
    total: writeCount(verdict.total),
    case: writeCount(verdict.case),
    expected,
    wrongSize: wrongSize && { expected: writeSize(wrongSize.expected), actual: writeSize(wrongSize.actual) },
    differences: differences.map((cell) => ({
      ...cell,
      x: writeInteger(cell.x, style),
      y: writeInteger(cell.y, style),
    })),
    differenceCount: writeInteger(differenceCount, style),
    causes: [...causes],
    rivals: verdict.rivals?.map((set) => [...set]),
    tryNext: verdict.tryNext,
    correctUnder: verdict.correctUnder && [...verdict.correctUnder],
    untried: [...untried],
  }
}

const MEANINGS = { board: 'the board that your program was given', actual: 'the board that your program returned' }

function readCase(given: Arguments, generations: bigint, context: Context): Case {
  const [board, actual] = (['board', 'actual'] as const).map((name) => {
    if (given.has(name)) return given.printedBoard(name, context)
    const cure = `Give ${MEANINGS[name]}, as an array of rows or as the text that it prints.`
    throw new InvalidRequestError(`${name} is missing. ${cure}`, name)
  })
  return { board: besideOther(board, actual), actual: besideOther(actual, board), generations }
}

const LIST = { most: MAX_CASES, example: '[{"board": [[1, 1]], "actual": [[0, 0]]}]' }

/** So that an exercise's case can be sent back with only `actual` added. */
const KNOWN_IN_CASE = [...Object.keys(CaseFields.shape), 'name', 'expected', 'exposes']

/** For splitting a case into its fields, and parsing them. */
const WORK_PER_CASE = 8000

function readCases(given: Arguments, generations: bigint, context: Context): Case[] {
  const stray = Object.keys(Boards.shape).find((name) => given.has(name))
  if (stray) throw new InvalidRequestError(`Both cases and ${stray} are given. Put each ${stray} in its case.`, stray)
  const list = given.list('cases', LIST, context)
  if (list.length === 0)
    throw new InvalidRequestError(`cases is empty. Give at least one, as in ${LIST.example}.`, 'cases')
  let cells = 0
  const read = (item: Arguments): Case => {
    context.budget.spend(WORK_PER_CASE, 'reading the cases')
    item.requireKnown(KNOWN_IN_CASE)
    const one = readCase(item, item.parse(CaseOptions).generations ?? generations, context)
    cells += one.board.cells.length + one.actual.cells.length
    if (cells <= MAX_CASE_CELLS) return one
    throw tooManyCells('The cases')
  }
  return Array.from({ length: list.length }, (_, index) => inCase(index, () => read(list.at(index))))
}

type CheckInput = Submission & { readonly integers: IntegerStyle }

export const checkOperation: Operation<CheckInput, Verdict> = {
  name: 'check',
  summary: "Find what is wrong with your own Life program's output",
  description: 'Says which cells are wrong, by which part of the rule, and which mistakes give exactly that output.',
  fields: AllFields,
  answer: VerdictAnswer,
  read(given, context) {
    const { integers = 'auto', generations = 1n, ...options } = given.parse(Options)
    const isList = given.has('cases')
    const cases = isList ? readCases(given, generations, context) : [readCase(given, generations, context)]
    return { ...options, integers, cases, isList }
  },
  run: (submission, { budget }) => judge(submission, budget),
  write: (verdict, { integers }) => jsonAnswer(writeVerdict(verdict, integers)),
}
