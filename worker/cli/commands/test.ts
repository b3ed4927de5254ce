import * as z from 'zod'
import type { ExerciseName } from '../../exercises/cases.ts'
import { quote } from '../../life/index.ts'
import { EDGES_OF } from '../../operations/exercises.ts'
import { exercisesOperation, JSON_TYPE, jsonAnswer } from '../../operations/index.ts'
import { contextFor, REPORT_ENDINGS, readInput } from '../answers.ts'
import type { Command, Invocation } from '../command.ts'
import { CommandError, EXIT, reportError } from '../errors.ts'
import { deliver, endingOf, textAnswer } from '../output.ts'
import { csvText, tableText } from '../tables.ts'
import { reportRow, reportText } from '../test/report.ts'
import { type Report, type Settings, testFile, testProgram } from '../test/test-solution.ts'

const DEFAULT_SECONDS = 5
const MAX_SECONDS = 3600

/** A file among several that could not be tested. */
interface Refusal {
  readonly source: string
  readonly correct: false
  readonly code: 'invalid-request'
  readonly detail: string
}

const isExercise = (word: string | undefined): word is ExerciseName => Object.hasOwn(EDGES_OF, word ?? '')

function settingsOf({ timeout = DEFAULT_SECONDS, ...fields }: Invocation['fields']): Settings {
  const seconds = Number(timeout)
  if (!(seconds > 0 && seconds <= MAX_SECONDS)) {
    throw new CommandError(`--timeout is ${quote(String(timeout))}. Give seconds, above 0 and at most ${MAX_SECONDS}.`)
  }
  const options = readInput(exercisesOperation, { ...fields, exercise: 'bounded' })
  return {
    seconds,
    casesOf: (exercise) => exercisesOperation.run({ ...options, exercise }, contextFor('making cases')),
  }
}

/** The parser drops `--` and keeps all that follows it, so those words are the last of the operands. */
function splitAtDashes(operands: readonly string[]): [before: string[], after?: string[]] {
  const at = process.argv.indexOf('--')
  if (at < 0) return [[...operands]]
  const end = operands.length - (process.argv.length - at - 1)
  return [operands.slice(0, end), operands.slice(end)]
}

async function testAll({ operands, fields }: Invocation): Promise<(Report | Refusal)[]> {
  const settings = settingsOf(fields)
  const [words, command] = splitAtDashes(operands)
  const exercise = isExercise(words[0]) ? words[0] : undefined
  const files = words.slice(exercise ? 1 : 0)
  if (command) {
    const [program, ...args] = command
    if (exercise && program && files.length === 0) return [await testProgram([program, ...args], exercise, settings)]
    throw new CommandError(
      'Give bounded, infinite or torus before --, and a command after it, as in: edgelife test bounded -- ruby life.rb',
    )
  }
  if (files.length === 0)
    throw new CommandError(`Give a file to test, or a command: edgelife test ${exercise} -- COMMAND`)
  const results: (Report | Refusal)[] = []
  for (const source of files) {
    try {
      results.push(await testFile(source, exercise, settings))
    } catch (error) {
      if (files.length === 1 || !(error instanceof CommandError)) throw error
      reportError(error, error.message.includes(source) ? undefined : source)
      results.push({ source, correct: false, code: 'invalid-request', detail: error.message })
    }
  }
  return results
}

const isRefusal = (result: Report | Refusal): result is Refusal => 'code' in result

function textOf(results: readonly (Report | Refusal)[], isCsv: boolean): string {
  const [first] = results
  if (results.length === 1 && !isCsv && !isRefusal(first)) return reportText(first)
  const blank = { exercise: '', result: 'not run', passed: '', total: '', mistakes: '' }
  const rows = results.map((one) =>
    isRefusal(one) ? { source: one.source, ...blank, notes: one.detail } : reportRow(one),
  )
  return (isCsv ? csvText : tableText)(rows)
}

export const testCommand: Command = {
  name: 'test',
  summary: 'Run your solution to an exercise on its cases, and find what is wrong',
  operands: {
    '<solutions...>':
      'Files in Python, JavaScript, TypeScript, Go or C#, as LeetCode or Codewars takes them. Several make one table. ' +
      'To choose the exercise, put bounded, infinite or torus first. After that, -- COMMAND tests any program: it ' +
      'reads "ROWS COLUMNS GENERATIONS" and then the rows, and prints the answer.',
  },
  fields: z.object({
    seed: exercisesOperation.fields.shape.seed,
    count: exercisesOperation.fields.shape.count,
    timeout: z.number().describe(`The seconds that each case may take. Default ${DEFAULT_SECONDS}.`),
  }),
  hasJson: true,
  endings: REPORT_ENDINGS,
  examples: ['test solution.js', 'test class/*.js --output marks.csv', 'test bounded --count 0 -- node life.js'],
  async run(invocation) {
    const { json, output } = invocation
    const results = await testAll(invocation)
    const answer = json
      ? { mediaType: JSON_TYPE, chunks: results.flatMap((result) => jsonAnswer(result).chunks) }
      : textAnswer(textOf(results, endingOf(output) === 'csv'))
    await deliver(answer, output)
    if (results.some(isRefusal)) return EXIT.error
    return results.every(({ correct }) => correct) ? EXIT.done : EXIT.wrongAnswer
  },
}
