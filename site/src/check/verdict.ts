/** Asking the API for a verdict, and for the boards to show beside it. */

import type { Board, Difference, Verdict } from 'edgelife'
import type { Edges } from '../../../worker/api-types.ts'
import { ApiError, jsonOf, send, unreachable } from '../player/api.ts'

// A checked board is small, so the answer's integers are numbers, and it has the library's type.
export type { Board, Difference, Verdict }

export interface Submission {
  readonly board: string
  readonly actual: string
  readonly edges: Edges
  readonly generations: string
  readonly rule?: string
}

export interface Findings extends Verdict {
  readonly edges: Edges
  readonly input: Board
  /** Absent if it holds too many other numbers than 0 and 1 to be rebuilt. */
  readonly actual?: Board
}

/** A connection can also be lost half-way through an answer. */
export const readJson = <Answer>(response: Response, signal: AbortSignal): Promise<Answer> =>
  response.json().catch(() => {
    signal.throwIfAborted()
    throw unreachable()
  })

export const askVerdict = async (fields: object, signal: AbortSignal): Promise<Verdict> =>
  readJson(await send('', 'check', { method: 'POST', body: jsonOf(fields), signal }), signal)

function actualOf({ expected, differences, differenceCount }: Verdict): Board | undefined {
  if (differenceCount > differences.length) return undefined
  const board = expected.map((row) => [...row])
  for (const { x, y, actual } of differences) board[y][x] = actual
  return board
}

/** The boards are shown as the API read them, which is the reading that its verdict rests on. */
export async function examine(submission: Submission, signal: AbortSignal): Promise<Findings> {
  // After no generations the expected board is the given one.
  const compare = (board: string | Board, actual: string) =>
    askVerdict({ board, actual, edges: 'dead', generations: 0 }, signal)
  const read = async (text: string): Promise<Board> => (await compare(text, text)).expected

  /** Its differences from a board of its size. Where there are too many, it is read as an input, if it is fit for one. */
  async function readActual(verdict: Verdict): Promise<Board | undefined> {
    const size = verdict.wrongSize?.actual
    const blank = size && Array.from({ length: size.height }, () => new Array<number>(size.width).fill(0))
    if (blank && !blank[0]?.length) return blank
    const rebuilt = actualOf(blank ? await compare(blank, submission.actual) : verdict)
    return (
      rebuilt ??
      read(submission.actual).catch((error) => {
        if (error instanceof ApiError && error.code === 'invalid-request') return undefined
        throw error
      })
    )
  }

  const verdict = await askVerdict(submission, signal)
  const [input, actual] = await Promise.all([read(submission.board), readActual(verdict)])
  return { ...verdict, edges: submission.edges, input, actual }
}
