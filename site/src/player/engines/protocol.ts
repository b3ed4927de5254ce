/** The messages between a page and the engine's Web Worker. */

import type { Source, World } from '../api.ts'
import type { Frame, Sight } from '../frames/frame.ts'
import type { Box } from '../geometry.ts'

/** The worker's first message. Raise it with any change here, since a cached player can meet a newer worker. */
export const PROTOCOL = 2

export interface StateOptions {
  readonly format: 'rle' | 'macrocell'
  /** Only the cells inside. */
  readonly window?: Box
}

/** The figures at an offset; with `cells`, the frame's cells too; with `file`, the state as text. */
export interface Question {
  readonly offset: bigint
  readonly cells?: Sight | 'all'
  readonly file?: StateOptions
}

export interface Answer {
  readonly world: World
  readonly frame: Frame
  readonly text?: string
}

/** The page numbers its simulations and its questions. `origin` is the offset of `source`. */
export type Command =
  | { readonly type: 'open'; readonly simulation: number; readonly source: Source; readonly origin: bigint }
  | { readonly type: 'close'; readonly simulation: number }
  | { readonly type: 'ask'; readonly simulation: number; readonly id: number; readonly question: Question }
  | { readonly type: 'abandon'; readonly id: number }

export type Reply = { readonly id: number } & (
  | { readonly answer: Answer }
  | { readonly reached: bigint }
  | { readonly error: { readonly message: string; readonly code: string } }
)
