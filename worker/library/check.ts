import type { Verdict } from '../exercises/check/index.ts'
import { Budget, type Edges } from '../life/index.ts'
import { checkOperation } from '../operations/index.ts'
import { contextOf, LibraryArguments } from './arguments.ts'

export type { Cause, CauseId, Difference, Reason, Verdict } from '../exercises/check/index.ts'

/** Rows of numbers or booleans, or text as a program prints them. */
export type PrintedBoard = string | readonly (readonly (number | boolean)[])[]

export interface CheckInput {
  /** What the program was given. */
  readonly board: PrintedBoard
  /** What it returned, which may hold other numbers than 0 and 1. */
  readonly actual: PrintedBoard
  /** LeetCode's are `dead`, and the kata's `infinite`. */
  readonly edges: Edges
  /** Default 1. */
  readonly generations?: number | bigint
  /** Default `B3/S23`. */
  readonly rule?: string
}

/** One call of a Life program. */
export type CheckCase = Pick<CheckInput, 'board' | 'actual' | 'generations'>

/** A whole run of a program. A case without `generations` takes the one given here. */
export interface CheckCasesInput extends Omit<CheckInput, 'board' | 'actual'> {
  readonly cases: readonly CheckCase[]
}

/**
 * Compares a Life program's output with the right one: which cells are wrong, and which mistakes give exactly
 * that output. Many `cases` tell far more than one board. A board may have up to 2^18 cells.
 *
 * @example check({ board: [[1, 1, 1]], actual: '[[0 3 0]]', edges: 'dead' })
 */
export function check(input: CheckInput | CheckCasesInput, budget: Budget = new Budget()): Verdict {
  const context = contextOf(budget)
  return checkOperation.run(
    checkOperation.read(new LibraryArguments(input, checkOperation.fields, 'input'), context),
    context,
  )
}
