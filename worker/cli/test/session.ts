import type { ExerciseCase, ExerciseName } from '../../exercises/cases.ts'
import type { TimeLimit } from './time-limit.ts'

/** What one solution is to be run on. */
export interface Session {
  readonly exercise: ExerciseName
  readonly cases: readonly ExerciseCase[]
  readonly limit: TimeLimit
  /** Called with the count of cases that are done. */
  progress(done: number): void
}

/** How much of a solution's own prints is kept for each case, in characters. */
export const PRINTS_KEPT = 2000

/** A case as a program reads it: `ROWS COLUMNS GENERATIONS`, then a line for each row. */
export function caseText({ board, generations }: ExerciseCase): string {
  const lines = [[board.length, board[0]?.length ?? 0, generations], ...board]
  return lines.map((numbers) => `${numbers.join(' ')}\n`).join('')
}
