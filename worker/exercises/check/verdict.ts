import { place } from '../../formats/index.ts'
import { bareSource, type Size } from '../../formats/source.ts'
import {
  type Budget,
  type Edges,
  fillsEmptySpace,
  Pattern,
  quote,
  requireLifeLike,
  UnsupportedRuleError,
} from '../../life/index.ts'
import type { Board } from '../board.ts'
import { type Attempt, attemptOf, type Case, COMPARING, type Task } from './attempt.ts'
import { inCase, MAX_CASE_CELLS, tooManyCells } from './case-list.ts'
import { type Diagnosis, diagnose } from './causes.ts'
import { type Difference, findDifferences } from './differences.ts'
import { type FlatBoard, haveOneSize, rowsOf } from './flat-board.ts'

/** For the case that the answer describes: finding its wrong cells, and writing its board as JSON. */
const WORK_PER_CELL = 60
const WORK_PER_ROW = 150
/** For listing a wrong cell as JSON, and for doing so with its reason. */
const WORK_PER_DIFFERENCE = 300
const WORK_PER_EXPLAINED_DIFFERENCE = 1000

export interface Submission {
  /** At least one. */
  readonly cases: readonly Case[]
  /** Whether they came as a list. If not, there is one, and each cause that is found explains it alone. */
  readonly isList: boolean
  readonly edges: Edges
  readonly rule?: string
}

export interface Verdict extends Diagnosis {
  readonly correct: boolean
  /** With `cases`: how many are right, and how many there are. */
  readonly passed?: number
  readonly total?: number
  /** With `cases`: the index of the smallest that fails, which the members below describe. If none does, they describe the first. */
  readonly case?: number
  readonly expected: Board
  /** Only when the sizes differ. No cell can then be matched with another, so there are no differences. */
  readonly wrongSize?: { readonly expected: Size; readonly actual: Size }
  /** The first 1,000, in reading order. */
  readonly differences: readonly Difference[]
  readonly differenceCount: number
}

const sizeOf = ({ width, height }: FlatBoard): Size => ({ width, height })

const isSmaller = (a: Attempt, b: Attempt): boolean =>
  a.board.cells.length === b.board.cells.length
    ? a.generations < b.generations
    : a.board.cells.length < b.board.cells.length

function attemptsOf({ cases, isList }: Submission, task: Task, budget: Budget): Attempt[] {
  if (!isList) return [attemptOf(cases[0], task, budget)]
  let cells = 0
  return cases.map((one, index) =>
    inCase(index, () => {
      const attempt = attemptOf(one, task, budget)
      cells += attempt.expected.cells.length
      if (cells > MAX_CASE_CELLS) throw tooManyCells('The right answers')
      return attempt
    }),
  )
}

/** Whether a learner's answers are right, and if not, where and why. */
export function judge(submission: Submission, budget: Budget): Verdict {
  const { isList, edges } = submission
  // Placing a board with no cells reads the rule, and refuses one that these edges cannot have.
  const { rule } = place(bareSource('board', Pattern.EMPTY), { rule: submission.rule, edges })
  const task = { rule: requireLifeLike(rule, 'The checker'), edges }
  if (edges === 'infinite' && fillsEmptySpace(rule)) {
    throw new UnsupportedRuleError(
      `${quote(rule.name)} is a B0 rule: empty space comes alive, so no board holds the answer on the infinite plane. ` +
        'Set edges to dead or wrap.',
    )
  }
  const attempts = attemptsOf(submission, task, budget)
  const failed = attempts.filter(({ isCorrect }) => !isCorrect)
  const shown = failed.reduce((a, b) => (isSmaller(b, a) ? b : a), failed[0] ?? attempts[0])
  const { expected, actual } = shown
  for (const { width, height } of [actual, expected])
    budget.spend(height * (WORK_PER_ROW + width * WORK_PER_CELL), COMPARING)
  const score = isList && { passed: attempts.length - failed.length, total: attempts.length }
  const agreed = { ...score, expected: rowsOf(expected), differences: [], differenceCount: 0, causes: [], untried: [] }
  if (failed.length === 0) return { correct: true, ...agreed }

  const faults = haveOneSize(expected, actual)
    ? findDifferences(shown, task)
    : { wrongSize: { expected: sizeOf(expected), actual: sizeOf(actual) } }
  const workOfEach = shown.generations === 1n ? WORK_PER_EXPLAINED_DIFFERENCE : WORK_PER_DIFFERENCE
  if ('differences' in faults) budget.record(faults.differences.length * workOfEach)
  const diagnosis = diagnose({ attempts, shown, isList, ...task }, budget)
  return { correct: false, ...agreed, ...(isList && { case: attempts.indexOf(shown) }), ...faults, ...diagnosis }
}
