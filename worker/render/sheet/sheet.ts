/** A picture before it has a file format: one or more generations, each in a panel of the same layout. */

import type { Universe } from '../../life/index.ts'
import type { Layer } from '../canvas.ts'
import type { Layout } from '../layout.ts'
import type { Inks } from './inks.ts'

/** A cell that shows its number of neighbours. */
export interface Count {
  readonly column: number
  readonly row: number
  readonly neighbours: number
  readonly ink: number
}

export interface Contents {
  readonly generation: bigint
  /** From the bottom up. */
  readonly layers: readonly Layer[]
  readonly counts: readonly Count[]
}

export interface Panel extends Contents {
  /** In pixels, as is `top`. */
  readonly left: number
  readonly top: number
  /** Digits and `+`, to stand below it. */
  readonly label?: string
}

export interface Sheet {
  /** What was run, for titles and errors. */
  readonly source: Universe
  readonly width: number
  readonly height: number
  /** Of each panel. Its scale is 1: the layers are zoomed out already. */
  readonly layout: Layout
  readonly inks: Inks
  readonly panels: readonly Panel[]
  /** Whether the panels are framed and set apart. If not, there is one, and it fills the sheet. */
  readonly isStrip: boolean
  /** The pixels below each panel that are kept for its label. */
  readonly labelHeight: number
}
