/** From what a solution did on each case to its verdict. The diagnosis is the check operation's. */

import type * as z from 'zod'
import type { Board } from '../../exercises/board.ts'
import { areSame } from '../../exercises/calls.ts'
import type { ExerciseCase, ExerciseName } from '../../exercises/cases.ts'
import { MAX_CASE_CELLS } from '../../exercises/check/case-list.ts'
import { fitsCheck } from '../../exercises/check/index.ts'
import type { VerdictAnswer } from '../../operations/check.ts'
import { EDGES_OF } from '../../operations/exercises.ts'
import { call, checkOperation, textOf } from '../../operations/index.ts'
import { contextFor } from '../answers.ts'
import type { Fault, Outcome } from './outcome.ts'

export type Status = 'passed' | 'wrong' | Fault

export type Diagnosis = Omit<z.infer<typeof VerdictAnswer>, 'correct' | 'passed' | 'total'>

export interface Grade {
  readonly correct: boolean
  readonly passed: number
  readonly total: number
  readonly cases: readonly { readonly name: string; readonly status: Status; readonly detail?: string }[]
  /** The smallest case with a wrong board, or else the smallest that fails. */
  readonly failure?: {
    readonly case: number
    readonly board: Board
    readonly generations: number
    readonly expected: Board
    /** Left out if there was none, or it is too large to check. */
    readonly actual?: Board
    readonly printed: string
  }
  /** For the cases that gave a board, if any of those is wrong. It describes the case in `failure`. */
  readonly diagnosis?: Diagnosis
}

const cellsIn = (board: Board): number => board.length * (board[0]?.length ?? 0)

const isCheckable = (board: Board | undefined): board is Board =>
  board !== undefined && fitsCheck(board[0]?.length ?? 0, board.length)

function diagnose(exercise: ExerciseName, cases: readonly ExerciseCase[], outcomes: readonly Outcome[]) {
  // A function that returns its answers passes a still life by leaving it alone, which says nothing of its Life.
  const returnsBoards = outcomes.some(({ fault }) => fault?.status === 'returned-board')
  const answered = outcomes.flatMap(({ actual, fault }, index) => {
    if (returnsBoards && fault?.status !== 'returned-board') return []
    const { board, generations } = cases[index]
    return isCheckable(actual) ? { index, cells: cellsIn(board) + cellsIn(actual), board, generations, actual } : []
  })
  // Boards that are never cropped can pass the checker's limit together, so the smallest go first.
  let room = MAX_CASE_CELLS
  const sent = answered
    .toSorted((a, b) => a.cells - b.cells)
    .filter(({ cells }) => {
      room -= cells
      return room >= 0
    })
  if (sent.every(({ index, actual }) => areSame(actual, cases[index].expected))) return undefined
  const fields = { edges: EDGES_OF[exercise], cases: sent.map(({ index, cells, ...one }) => one) }
  const { correct, passed, total, ...diagnosis }: z.infer<typeof VerdictAnswer> = JSON.parse(
    textOf(call(checkOperation, fields, contextFor('looking for the mistake'))),
  )
  return correct ? undefined : { ...diagnosis, case: sent[Number(diagnosis.case)].index }
}

export function grade(exercise: ExerciseName, cases: readonly ExerciseCase[], outcomes: readonly Outcome[]): Grade {
  const graded = cases.map(({ name, expected }, index): Grade['cases'][number] => {
    const { fault, actual } = outcomes[index]
    return { name, ...(fault ?? { status: areSame(actual, expected) ? 'passed' : 'wrong' }) }
  })
  const failed = [...graded.keys()].filter((index) => graded[index].status !== 'passed')
  const score = {
    correct: failed.length === 0,
    passed: cases.length - failed.length,
    total: cases.length,
    cases: graded,
  }
  if (failed.length === 0) return score
  const diagnosis = diagnose(exercise, cases, outcomes)
  const index = diagnosis?.case ?? failed.toSorted((a, b) => cellsIn(cases[a].board) - cellsIn(cases[b].board))[0]
  const [{ board, generations, expected }, { actual, printed }] = [cases[index], outcomes[index]]
  const failure = { case: index, board, generations, expected, ...(isCheckable(actual) && { actual }), printed }
  return { ...score, failure, diagnosis }
}
