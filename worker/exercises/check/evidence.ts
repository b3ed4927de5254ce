/** A learner's cases, as the test that an explanation has to pass. */

import type { Budget, Edges } from '../../life/index.ts'
import type { Attempt } from './attempt.ts'
import { areEqual, cropped, type FlatBoard, haveOneSize } from './flat-board.ts'
import { MAX_OTHER_VALUES, type Mistake } from './mistakes/index.ts'
import type { Program } from './program.ts'
import {
  finished,
  generationsRun,
  isBoard,
  type Outcome,
  simulate,
  TOO_COSTLY,
  workAroundStep,
  workOfPass,
} from './simulate.ts'
import type { Mismatch } from './step.ts'

/** For putting a program together, and for starting it on one case. */
const WORK_PER_PROGRAM = 700
const WORK_PER_CASE = 200

/** No one program may take more, nor more than this part of what is left, so that the others still get a turn. */
const MAX_WORK_PER_PROGRAM = 1.5e8
const PART_PER_PROGRAM = 0.8

/** A case that passes refutes fewer programs than one that fails, so it is tried as if it were this much larger. */
const PASSED_HANDICAP = 4

/** A wrong size has no wrong cells to count. It is taken for this many. */
const CELLS_PER_WRONG_SIZE = 5

const ONLY_OUTPUT: readonly string[] = ['runs', 'values', 'finish', 'isCropLoose'] satisfies (keyof Program)[]

const stepsSoundly = ({ change }: Mistake): boolean => {
  for (const key in change) if (!ONLY_OUTPUT.includes(key)) return false
  return true
}

const sizeOf = ({ board, generations, isCorrect }: Attempt): number =>
  (board.width + 2) * (board.height + 2) * Math.max(1, Number(generations)) * (isCorrect ? PASSED_HANDICAP : 1)

function countDifferences(a: FlatBoard, b: FlatBoard): number {
  if (!haveOneSize(a, b)) return CELLS_PER_WRONG_SIZE
  let count = 0
  for (let i = 0; i < a.cells.length; i++) if (a.cells[i] !== b.cells[i]) count++
  return count
}

export type Finding = 'reproduces' | 'differs' | 'too costly'

export class Evidence {
  readonly sound: Program
  readonly edges: Edges
  readonly budget: Budget
  /** In the order in which they are tried: a wrong program should fail soon and cheaply. */
  readonly attempts: Attempt[]
  readonly #cropped = new Map<Attempt, FlatBoard>()

  constructor(attempts: readonly Attempt[], sound: Program, edges: Edges, budget: Budget) {
    this.attempts = attempts.toSorted((a, b) => sizeOf(a) - sizeOf(b))
    this.sound = sound
    this.edges = edges
    this.budget = budget
  }

  get isSpent(): boolean {
    return this.budget.remaining < 10 * WORK_PER_PROGRAM
  }

  programOf(mistakes: readonly Mistake[]): Program {
    this.budget.record(WORK_PER_PROGRAM)
    const program = { ...this.sound }
    for (const { change } of mistakes) Object.assign(program, change)
    return program
  }

  /** The numbers in the outputs besides 0 and 1. It stops once there are more than a mistake can write. */
  otherValues(): number[] {
    const others: number[] = []
    for (const { actual, isCorrect } of this.attempts) {
      if (isCorrect) continue
      for (const value of actual.cells) {
        if (value !== 0 && value !== 1 && !others.includes(value) && others.push(value) > MAX_OTHER_VALUES)
          return others
      }
    }
    return others
  }

  croppedActual(attempt: Attempt): FlatBoard {
    const board = this.#cropped.get(attempt) ?? cropped(attempt.actual)
    this.#cropped.set(attempt, board)
    return board
  }

  /** Whether the sound program, with these mistakes, gives every output. */
  test(mistakes: readonly Mistake[]): Finding {
    return this.testProgram(this.programOf(mistakes), mistakes.every(stepsSoundly))
  }

  /** @param isStepSound Whether it works out each generation rightly, so that the engine's results can stand in. */
  testProgram(program: Program, isStepSound: boolean): Finding {
    const { attempts } = this
    const budget = this.#share()
    for (let i = 0; i < attempts.length; i++) {
      const attempt = attempts[i]
      const spentBefore = budget.spent
      const output = this.#run(program, attempt, isStepSound, budget, attempt.actual)
      if (output === TOO_COSTLY) return 'too costly'
      if (isBoard(output) && this.#countWrong(output, program, attempt, budget) === 0) continue
      // The next program is much like this one, and will likely fail on the same case.
      if (budget.spent < 2 * spentBefore) attempts.unshift(...attempts.splice(i, 1))
      return 'differs'
    }
    return 'reproduces'
  }

  /** How many cells of the outputs these mistakes leave unexplained, up to `most`. Costly cases add none. */
  countUnexplained(mistakes: readonly Mistake[], most: number): number {
    const program = this.programOf(mistakes)
    const isStepSound = mistakes.every(stepsSoundly)
    const budget = mistakes.length === 0 ? this.budget.overdraft() : this.#share()
    let count = 0
    for (const attempt of this.attempts) {
      const output = this.#run(program, attempt, isStepSound, budget)
      if (isBoard(output)) count += this.#countWrong(output, program, attempt, budget)
      if (count >= most) break
    }
    return Math.min(count, most)
  }

  /** The first wrong cell in a case of one generation, where a cell's count can be set beside its fate. */
  firstMismatch(program: Program): Mismatch | undefined {
    const budget = this.#share()
    for (const attempt of this.attempts) {
      if (attempt.generations !== 1n) continue
      const output = this.#run(program, attempt, false, budget, attempt.actual)
      if (output === TOO_COSTLY) return undefined
      if (!isBoard(output)) return output
      if (this.#countWrong(output, program, attempt, budget) > 0) return undefined
    }
    return undefined
  }

  #share(): Budget {
    return this.budget.share(Math.min(MAX_WORK_PER_PROGRAM, this.budget.remaining * PART_PER_PROGRAM))
  }

  #run(program: Program, attempt: Attempt, isStepSound: boolean, budget: Budget, wanted?: FlatBoard): Outcome {
    const { board, generations, expected, previous } = attempt
    if (budget.remaining < WORK_PER_CASE + workAroundStep(expected, program)) return TOO_COSTLY
    budget.record(WORK_PER_CASE)
    const count = generationsRun(program, generations)
    if (isStepSound && count === generations && !program.values) {
      return program.finish ? finished(expected, program, budget) : expected
    }
    if (isStepSound && previous && count >= generations - 1n) {
      return simulate(previous, count - generations + 1n, program, budget, wanted)
    }
    return simulate(board, count, program, budget, wanted)
  }

  #countWrong(output: FlatBoard, { isCropLoose }: Program, attempt: Attempt, budget: Budget): number {
    budget.record((isCropLoose ? 3 : 1) * workOfPass(output))
    const [given, wanted] = isCropLoose ? [cropped(output), this.croppedActual(attempt)] : [output, attempt.actual]
    // Only `[[]]` on the infinite plane is a set way to write a board with no cells.
    const areBothEmpty = given.cells.length === 0 && wanted.cells.length === 0
    const isExcused = areBothEmpty && (this.edges !== 'infinite' || given.height !== 1 || given.width !== 0)
    return isExcused || areEqual(given, wanted) ? 0 : countDifferences(given, wanted)
  }
}
