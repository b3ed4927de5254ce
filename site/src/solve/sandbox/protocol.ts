/** The messages between the page, the sandbox's frame, and the Web Worker in it that runs a solution. */

import type { Language } from '../exercises.ts'

/** Pyodide's binary files, by name. The page fetches them, since the sandbox has no network. */
export type Files = Readonly<Record<string, ArrayBuffer>>

/** To the frame: end the worker, and start this one if there is one. Two ports come with it: see `frame.ts`. */
export interface FrameCommand {
  readonly script?: string
}

export interface Program {
  readonly code: string
  readonly language: Language
  readonly isInPlace: boolean
}

export type Command =
  | { readonly type: 'start'; readonly files: Files }
  | { readonly type: 'load'; readonly program: Program }
  | { readonly type: 'call'; readonly board: readonly (readonly number[])[]; readonly generations: number }

/**
 * A value of the solution's, as far as it is a board. Whatever is neither a finite number nor an array at a board's
 * depth becomes a description in the language's own words, such as "None" or "a tuple".
 */
export type Snapshot = number | string | readonly Snapshot[]

/** The checker's limit. A larger value is only described. */
export const MAX_SNAPSHOT_CELLS = 2 ** 18

export interface Exception {
  readonly message: string
  /** From 1, in the learner's own text. */
  readonly line?: number
}

export interface Call {
  /** Null if nothing was. */
  readonly returned: Snapshot | null
  /** The board that was passed, as the call left it. */
  readonly board: Snapshot
}

/** Each command gets any number of `print`, then one of the others: if all is well, `returned` to a call, or `ready`. */
export type Reply =
  | { readonly type: 'print'; readonly text: string }
  | { readonly type: 'ready' }
  | ({ readonly type: 'returned' } & Call)
  | { readonly type: 'exception'; readonly exception: Exception }
  /** The interpreter itself failed, as when it runs out of memory. The worker is of no more use. */
  | { readonly type: 'broken'; readonly message: string }

export type LastReply = Exclude<Reply, { type: 'print' }>
