/** One run of a solution over an exercise's cases. */

import { readJson } from '../check/verdict.ts'
import { request } from '../player/api.ts'
import { EXERCISES, type ExerciseName, type Language } from './exercises.ts'
import { type Case, type Fault, type Outcome, outcomeOf } from './outcome.ts'
import type { Answer, Sandbox } from './sandbox/sandbox.ts'

/** For each case. A plain solution in Python takes a fraction of a second on the longest. */
const TIME_LIMIT_SECONDS = 5

export interface Result {
  readonly case: Case
  readonly outcome: Outcome
  readonly printed: string
}

export interface Run {
  readonly total: number
  /** What the program's top level printed. */
  readonly printed: string
  /** Why the program could not be loaded. There are then no results. */
  readonly fault?: Fault
  /** Fewer than `total` if a case had to be stopped. */
  readonly results: readonly Result[]
}

export interface Attempt {
  readonly exercise: ExerciseName
  readonly language: Language
  readonly code: string
}

const knownCases = new Map<ExerciseName, readonly Case[]>()

async function casesOf(exercise: ExerciseName, signal: AbortSignal): Promise<readonly Case[]> {
  const known = knownCases.get(exercise)
  if (known) return known
  const { cases } = await readJson<{ cases: Case[] }>(await request('', `exercises/${exercise}`, {}, signal), signal)
  knownCases.set(exercise, cases)
  return cases
}

function faultOf(answer: Answer): Fault {
  if (answer.type === 'exception') return { title: 'Your code stopped with an error', ...answer.exception }
  if (answer.type === 'broken') {
    const message = `Look for endless recursion, or a list that grows without end. ${answer.message}`
    return { title: 'Your code crashed the interpreter', message }
  }
  return {
    title: `Your code was stopped after ${TIME_LIMIT_SECONDS} seconds`,
    message: 'Look for a loop that never ends, or a board that grows with every generation and is never cropped.',
  }
}

export async function runSolution(
  sandbox: Sandbox,
  { exercise, language, code }: Attempt,
  onProgress: (text: string) => void,
  signal: AbortSignal,
): Promise<Run> {
  const isSlow = language === 'python' && !sandbox.isReadyFor(language)
  onProgress(isSlow ? 'Starting Python. The first time, this downloads 13 MB…' : 'Starting…')
  const cases = await casesOf(exercise, signal)
  await sandbox.start(language, signal)

  const { isInPlace } = EXERCISES[exercise]
  const timeLimit = 1000 * TIME_LIMIT_SECONDS
  onProgress('Running your code…')
  const loaded = await sandbox.ask({ type: 'load', program: { code, language, isInPlace } }, timeLimit, signal)
  const run = { total: cases.length, printed: loaded.printed }
  if (loaded.type !== 'ready') return { ...run, fault: faultOf(loaded), results: [] }

  const results: Result[] = []
  for (const one of cases) {
    const { board, generations } = one
    const answer = await sandbox.ask({ type: 'call', board, generations }, timeLimit, signal)
    const outcome: Outcome =
      answer.type === 'returned' ? outcomeOf(one, answer, isInPlace) : { type: 'fault', fault: faultOf(answer) }
    results.push({ case: one, outcome, printed: answer.printed })
    if (answer.type === 'timeout' || answer.type === 'broken') break
  }
  return { ...run, results }
}
