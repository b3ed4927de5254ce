/** Tests one solution, from its file or its command to its report. */

import type { ExerciseCase, ExerciseName } from '../../exercises/cases.ts'
import { showProgress } from '../terminal.ts'
import { type CommandLine, withFolder } from './child.ts'
import { type Grade, grade } from './grade.ts'
import { type Outcome, UnusableSolution } from './outcome.ts'
import { runCommand } from './run-command.ts'
import { runHarness } from './run-harness.ts'
import type { Session } from './session.ts'
import { readSolution } from './solution-file.ts'
import { TimeLimit } from './time-limit.ts'

export interface Settings {
  casesOf(exercise: ExerciseName): readonly ExerciseCase[]
  /** For each case. */
  readonly seconds: number
}

/** What `--json` prints. */
export interface Report extends Grade {
  readonly source: string
  readonly exercise: ExerciseName
  readonly language?: string
  /** Why no case could be run. */
  readonly unusable?: string
}

async function test(
  about: Pick<Report, 'source' | 'exercise' | 'language'>,
  { casesOf, seconds }: Settings,
  run: (session: Session) => Promise<Outcome[]>,
): Promise<Report> {
  const { source, exercise } = about
  const cases = casesOf(exercise)
  const progress = (done: number): void => showProgress(() => `${source}: ${done} of ${cases.length} cases run`)
  try {
    const outcomes = await run({ exercise, cases, limit: new TimeLimit(seconds), progress })
    return { ...about, ...grade(exercise, cases, outcomes) }
  } catch (error) {
    if (!(error instanceof UnusableSolution)) throw error
    return { ...about, correct: false, passed: 0, total: cases.length, cases: [], unusable: error.message }
  }
}

export async function testFile(source: string, chosen: ExerciseName | undefined, settings: Settings): Promise<Report> {
  const { language, exercise, ...file } = readSolution(source, chosen)
  return test({ source, exercise, language: language.name }, settings, (session) =>
    withFolder(async (folder) => runHarness(await language.prepare(file, folder), folder, session)),
  )
}

export const testProgram = (command: CommandLine, exercise: ExerciseName, settings: Settings): Promise<Report> =>
  test({ source: command.join(' '), exercise }, settings, (session) => runCommand(command, session))
