/** Asking the API for a verdict, and for the boards to show beside it. */

import type { Board, Difference, Verdict } from 'edgelife'
import { jsonOf, send } from '../player/api.ts'

// A checked board is small, so the answer's integers are numbers, and it has the library's type.
export type { Board, Difference, Verdict }

export interface Submission {
  readonly board: string | Board
  readonly actual: string | Board
  readonly edges: string
  readonly generations: string
  readonly rule?: string
}

export type Size = NonNullable<Verdict['wrongSize']>['actual']

export interface Findings extends Verdict {
  readonly edges: string
  readonly input: Board
  /** Absent if the verdict lists too few of its cells to rebuild it. */
  readonly actual?: Board
}

function actualOf({ expected, differences, differenceCount }: Verdict): Board | undefined {
  if (differenceCount > differences.length) return undefined
  const board = expected.map((row) => [...row])
  for (const { x, y, actual } of differences) board[y][x] = actual
  return board
}

/** The boards are shown as the API read them, which is the reading that its verdict rests on. */
export async function examine(submission: Submission, signal: AbortSignal): Promise<Findings> {
  const check = async (fields: Submission): Promise<Verdict> =>
    (await send('', 'check', { method: 'POST', body: jsonOf(fields), signal })).json()
  // After no generations the expected board is the given one, and the differences from a blank board are the live cells.
  const compare = (board: string | Board, actual: string | Board) =>
    check({ board, actual, edges: 'dead', generations: '0' })

  async function readActual({ width, height }: Size): Promise<Board | undefined> {
    const blank = Array.from({ length: height }, () => new Array<number>(width).fill(0))
    return width && height ? actualOf(await compare(blank, submission.actual)) : blank
  }

  const verdict = await check(submission)
  const [{ expected: input }, actual] = await Promise.all([
    compare(submission.board, submission.board),
    verdict.wrongSize ? readActual(verdict.wrongSize.actual) : actualOf(verdict),
  ])
  return { ...verdict, edges: submission.edges, input, actual }
}
