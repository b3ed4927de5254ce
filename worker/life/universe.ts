import { type Grid, isFiniteGrid } from './grid.ts'
import type { Pattern } from './pattern.ts'
import { fillsEmptySpace, isLifeLike, NEIGHBOURHOODS, type Rule } from './rule.ts'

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

/**
 * The state of all the cells that the pattern does not list. Where a B0 rule has infinite room, the pattern is the cells
 * that differ from it, as in Golly: it is always 1 if a full neighbourhood survives, and else 1 at odd generations.
 * Undefined for every other universe.
 */
export function backgroundOf({ rule, grid, generation }: Omit<Universe, 'pattern'>): 0 | 1 | undefined {
  if (isFiniteGrid(grid) || !isLifeLike(rule) || !fillsEmptySpace(rule)) return undefined
  return rule.table[NEIGHBOURHOODS - 1] === 1 || (generation & 1n) === 1n ? 1 : 0
}
