/** The types of the cells that `readUniverse` builds on the spot. */

import type { ReadonlyBoard } from '../exercises/board.ts'
import type { Symmetry } from '../formats/soup.ts'
import type { Transform } from '../life/tree/transform.ts'

export type { Symmetry }

/** Cells that are advanced on the infinite plane, then turned, then put with the top-left of their box at (x, y). */
export type PartInput = {
  readonly generations?: number | bigint
  readonly transform?: Transform
  readonly x?: number | bigint
  readonly y?: number | bigint
} & (
  | { readonly board: ReadonlyBoard }
  | { readonly points: readonly (readonly (number | bigint)[])[] }
  | { readonly pattern: string | Uint8Array }
)

/** Random cells from a seed. With nothing else they are Catagolue's 16 x 16 soup. */
export interface SoupInput {
  readonly soup: string
  readonly symmetry?: Symmetry
  /** The box that it fits in: as an object, as `25,25`, or as the side of a square. */
  readonly soupSize?: { readonly width: number; readonly height: number } | string | number
  /** The chance that a cell is alive. Default 0.5. */
  readonly density?: number
}
