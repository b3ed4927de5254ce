import type { Notes, Pattern, TooLargeError } from '../life/index.ts'
import { NO_NOTES } from './notes.ts'
import type { FirstCell } from './states.ts'

export interface Size {
  readonly width: number
  readonly height: number
}

/** What the caller's other fields say of cells that bring no shape or no rule of their own. */
export interface CellOptions extends Partial<Size> {
  /** How many states a cell may have. Default 2. */
  readonly states?: number
}

/** The input was read, but may not be what was meant. `code` is stable across releases. */
export interface Warning {
  readonly code: string
  readonly detail: string
}

/** What a reader found. `place` makes a universe of it. */
export interface Source {
  readonly kind: 'board' | 'points' | 'file'
  /** The field that gave the cells, for errors, where `kind` only says how they are placed. */
  readonly field?: string
  /** The cells as written. In a file that names a grid, that is in Golly's centred coordinates. */
  readonly pattern: Pattern
  readonly generation: bigint
  readonly notes: Notes
  /** Absent if there are none. */
  readonly warnings?: readonly Warning[]
  /** A file's rule with any grid suffix, unparsed, so that a caller can override one that is not run here. */
  readonly rule?: string
  /** The text of a `.rule` file that came within the file, unparsed too. */
  readonly ruleFile?: string
  /** One for each state above 1 that `pattern` holds, in the order of the text. */
  readonly states?: readonly FirstCell[]
  /** Why `pattern` has only the odd ones of `states`, all as state 1, where the rest were too much to hold. */
  readonly lostStates?: TooLargeError
  /** Whether the file asks for a History rule's marks to be kept. */
  readonly keepsHistory?: boolean
  /** Whether, under a rule of two states, a higher state only tells a live cell's age. */
  readonly showsAges?: boolean
  /** A board's size, dead margins included. */
  readonly size?: Size
  /** The size in the header of an RLE file that gives no position. Golly places it on a finite grid by this. */
  readonly headerSize?: Size
}

/** A source that has nothing but its cells. */
export const bareSource = (kind: Source['kind'], pattern: Pattern): Source => ({
  kind,
  pattern,
  generation: 0n,
  notes: NO_NOTES,
})

export const boardSource = (pattern: Pattern, size: Size, states?: readonly FirstCell[]): Source => ({
  kind: 'board',
  pattern,
  generation: 0n,
  notes: NO_NOTES,
  size,
  states,
})

/** A source whose pattern is built on first use, so that a caller can free a long text before the tree grows. */
export function deferredSource(rest: Omit<Source, 'pattern'>, cells: { finish(): Pattern }): Source {
  let pattern: Pattern | undefined
  return {
    ...rest,
    get pattern(): Pattern {
      pattern ??= cells.finish()
      return pattern
    },
  }
}
