/** What came of one case: whether the solution kept to the exercise's terms, and whether its board is right. */

import { areSame, type Breach, type Call, judgeCall } from '../../../worker/exercises/calls.ts'
import type { Board } from '../check/verdict.ts'

export interface Case {
  readonly name: string
  readonly board: Board
  readonly generations: number
  readonly expected: Board
  /** The mistake that the case is made to catch. */
  readonly exposes?: string
}

/** A failure that leaves no board to compare. */
export interface Fault {
  readonly title: string
  readonly message: string
  readonly line?: number
}

export type Outcome =
  | { readonly type: 'right' }
  | { readonly type: 'wrong'; readonly actual: Board }
  | { readonly type: 'fault'; readonly fault: Fault }

const TITLES: Record<Breach, string> = {
  'changed-input': 'The input was changed',
  'returned-board': 'A new board is returned',
  'not-a-board': 'The result is not a board',
}

export function outcomeOf(given: Case, call: Call, isInPlace: boolean): Outcome {
  const { actual = [], fault } = judgeCall(call, given, isInPlace)
  if (fault) return { type: 'fault', fault: { title: TITLES[fault.status], message: fault.detail } }
  return areSame(actual, given.expected) ? { type: 'right' } : { type: 'wrong', actual }
}
