/**
 * HashLife on leaves of 10, 14 or 15 cells a side, under Conway's rule.
 *
 * A square is found again only where it recurs on the tree's grid, in space and in time. On a grid of powers of two, a
 * gun of period 30 and its gliders look different at each of 15 leaps, and every one of them is worked out. With leaves
 * of 15 cells, each side and each leap is 15 times a power of two, and they all look the same.
 */

import {
  type Budget,
  BudgetExceededError,
  CONWAY,
  MemoryExceededError,
  type Pattern,
  TooLargeError,
} from '../../life/index.ts'
import { gcd } from '../../life/integers.ts'
import { LEAF_SIDE } from '../../life/tree/nodes.ts'
import type { Workspace } from '../machine.ts'
import { type PeriodGuess, SHORTEST_WATCH } from '../period-guess.ts'
import { recut } from './recut.ts'
import { HashLifeRun, type QuadtreeRun } from './run.ts'

/** The sides that the kernels have a base case for. Between them they hold the factors 3, 5 and 7. */
const LEAF_SIDES = [LEAF_SIDE, 15, 14]
/** And one more. A needless factor 3 makes cutting back dear, but on chaos such small leaves lose more than that. */
const SIDES_WITHOUT_CHAOS = [...LEAF_SIDES, 10]

/** On a shorter jump or a smaller budget, finding the period and cutting the tree cost more than they can save. */
const SHORTEST_JUMP = 8192n
const LEAST_BUDGET = 100_000_000
/** For the shortest watch, which is dear on a large pattern. */
const MOST_WATCHING_WORK = 8_000_000
/** The starting cells are kept beside two trees of the result, so they must take little memory. */
const MOST_TILES = 16_384

/** Of the budget. Cutting the result back takes at most half of the rest, so that a failure leaves some to go on with. */
const LEAPING_SHARE = 3 / 4
const MOST_RECUTTING_WORK = 500_000_000

/** Whether to look for a period before a jump, on tiles that take `tileRate` work for each generation. */
export function isWorthWatching(generations: bigint, tileCount: number, tileRate: number, budget: Budget): boolean {
  const isSmall = tileCount <= MOST_TILES && tileRate * SHORTEST_WATCH <= MOST_WATCHING_WORK
  return isSmall && generations >= SHORTEST_JUMP && budget.remaining >= LEAST_BUDGET
}

/** The side that has most in common with a period, since a pattern's distinct squares are fewer by that factor. */
export function leafSideFor({ period, isPlain }: PeriodGuess): number {
  const shared = (side: number): bigint => gcd(BigInt(side), BigInt(period))
  const sides = isPlain ? SIDES_WITHOUT_CHAOS : LEAF_SIDES
  return sides.reduce((best, side) => (shared(side) > shared(best) ? side : best))
}

export interface Jump {
  readonly pattern: Pattern
  readonly generations: bigint
}

/**
 * Lends `advance` a run on narrow leaves, whose places are not the pattern's, and returns the cells that it reached. If
 * they do not fit in the memory or cost too much to cut back, the jump has gone nowhere.
 */
export function jumpOnNarrowLeaves(
  start: Pattern,
  leafSide: number,
  budget: Budget,
  workspace: Workspace,
  advance: (run: QuadtreeRun, share: Budget) => void,
): Jump {
  try {
    const share = budget.share(budget.remaining * LEAPING_SHARE)
    const run = new HashLifeRun(recut(start, LEAF_SIDE, leafSide, share, workspace), CONWAY, share, workspace, leafSide)
    advance(run, share)
    const narrow = run.snapshot(budget)
    const cells = recut(
      narrow,
      leafSide,
      LEAF_SIDE,
      budget.share(Math.min(budget.remaining / 2, MOST_RECUTTING_WORK)),
      workspace,
    )
    const withoutBlanks = (place: bigint): bigint => (place / BigInt(LEAF_SIDE)) * BigInt(leafSide)
    const pattern = cells.translate(start.x + withoutBlanks(narrow.x), start.y + withoutBlanks(narrow.y))
    return { pattern, generations: run.elapsed }
  } catch (error) {
    if (![BudgetExceededError, MemoryExceededError, TooLargeError].some((kind) => error instanceof kind)) throw error
    return { pattern: start, generations: 0n }
  }
}
