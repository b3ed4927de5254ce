/** What one call of a solution came to, before it is compared with the right answer. */

import type { Board } from '../../exercises/board.ts'
import type { Breach } from '../../exercises/calls.ts'

export type Fault = 'crashed' | 'timed-out' | Breach

export interface Outcome {
  /** The solution's answer, if it gave a board. One with a fault may still have given one. */
  readonly actual?: Board
  readonly fault?: { readonly status: Fault; readonly detail: string }
  /** The end of what the solution printed for its own sake during the call. */
  readonly printed: string
}

export const failure = (status: Fault, detail: string, printed: string): Outcome => ({
  fault: { status, detail },
  printed,
})

/** The solution does not compile or load, so no case can run. That is a failure of the solution, not of the command. */
export class UnusableSolution extends Error {}
