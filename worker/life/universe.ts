import type { Grid } from './grid.ts'
import type { Pattern } from './pattern.ts'
import type { Rule } from './rule.ts'

/** What a file says about its pattern. */
export interface Notes {
  readonly name?: string
  readonly author?: string
  readonly comments: readonly string[]
}

/** Everything that decides what comes next. On a finite grid, every live cell lies inside the grid. */
export interface Universe {
  readonly pattern: Pattern
  readonly rule: Rule
  readonly grid: Grid
  readonly generation: bigint
  /** From the file that it was read from. They pass to every universe that is made from this one. */
  readonly notes?: Notes
}
