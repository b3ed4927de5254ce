/** The classic mistakes, each as the ways in which a program can make it. */

import { evolve } from '../../engine/index.ts'
import type { Budget } from '../../life/index.ts'
import { type Attempt, flatBoardOf } from './attempt.ts'
import { areEqual, cropped, type FlatBoard, padded, transposed } from './flat-board.ts'
import { payForStep, type Sizing, simulate } from './simulate.ts'
import { countingSelf, type Stepper, step } from './step.ts'

export const CAUSE_IDS = [
  'in-place-update',
  'counts-self',
  'wraps-edges',
  'negative-index',
  'dead-edges',
  'skips-border',
  'markers-left',
  'markers-misread',
  'not-cropped',
  'transposed',
  'off-by-one',
  'unchanged',
] as const

export type CauseId = (typeof CAUSE_IDS)[number]

/** One way of making a mistake. */
export interface Variant {
  readonly explanation: string
  /** Whether a program with this fault, and no other, returns exactly `actual`. */
  reproduces(budget: Budget): boolean
}

/** A variant that is known by its output. Undefined stands for one that is too large to be `actual`. */
function giving({ actual }: Attempt, explanation: string, output: (budget: Budget) => FlatBoard | undefined): Variant {
  return {
    explanation,
    reproduces(budget) {
      const board = output(budget)
      return board !== undefined && areEqual(board, actual)
    },
  }
}

const correctStepper = ({ end, edges }: Attempt): Stepper => ({
  rule: end.rule,
  wrapping: edges === 'wrap' ? 'all' : 'none',
})

/** A program that is correct but for `fault`. On the infinite plane it grows its board in each of the `sizings`. */
function stepping(
  attempt: Attempt,
  fault: Partial<Stepper>,
  explanation: string,
  sizings: readonly Sizing[] = ['fitted'],
): Variant[] {
  const stepper = { ...correctStepper(attempt), ...fault }
  return (attempt.edges === 'infinite' ? sizings : (['fixed'] as const)).map((sizing) =>
    giving(attempt, explanation, (budget) => simulate(attempt, stepper, sizing, budget)),
  )
}

// Births that feed one another run on as far as the board reaches, so here its size changes the answer.
const inPlaceUpdate = (attempt: Attempt): Variant[] =>
  stepping(
    attempt,
    { leaves: (_, next) => next },
    'Your program overwrites each cell while its neighbours still need the old value, so the cells above and to the ' +
      'left are counted a generation too late. All cells must change at once: write the new states to a second ' +
      'board (a copy of each row, not only of the outer list), or use markers that keep the old state until the end.',
    ['fitted', 'growing', 'roomy'],
  )

function countsSelf(attempt: Attempt): Variant[] {
  if (attempt.end.rule.class === 'table') return []
  return stepping(
    attempt,
    { rule: countingSelf(attempt.end.rule) },
    'Your program counts all nine cells of the 3 x 3 square, so a live cell has one neighbour too many: itself. ' +
      'Skip the offset (0, 0), or subtract the cell from the sum.',
  )
}

function wrapsEdges(attempt: Attempt): Variant[] {
  if (attempt.edges !== 'dead') return []
  return stepping(
    attempt,
    { wrapping: 'all' },
    'Your program joins opposite edges, as an index taken modulo the size does. Here everything outside the board ' +
      'is dead: skip a neighbour whose row or column is out of range.',
  )
}

function negativeIndex(attempt: Attempt): Variant[] {
  if (attempt.edges === 'infinite') return []
  const cure =
    attempt.edges === 'dead'
      ? 'Test 0 <= row < height and 0 <= column < width before you read a neighbour.'
      : 'To wrap all four edges, read board[row % height][column % width].'
  return stepping(
    attempt,
    { wrapping: 'top-and-left' },
    'Your program wraps at the top and left edges, but not at the bottom and right. In Python board[-1] is the ' +
      `last row and raises no IndexError, so catching that error, or testing only the upper bound, misses it. ${cure}`,
  )
}

/** Then the cropping is the whole fault. Other mistakes give the same board only where they make no difference. */
const lacksOnlyCropping = ({ edges, actual, expected }: Attempt): boolean =>
  edges === 'infinite' && areEqual(cropped(actual), expected)

function deadEdges(attempt: Attempt): Variant[] {
  if (attempt.edges === 'dead' || lacksOnlyCropping(attempt)) return []
  if (attempt.edges === 'wrap') {
    return stepping(
      attempt,
      { wrapping: 'none' },
      'Your program takes everything outside the board for dead, but here opposite edges are joined. ' +
        'Read each neighbour at row (y + dy + height) % height and column (x + dx + width) % width.',
    )
  }
  const explanation =
    'Your program keeps within the board that it was given, so no cell can be born outside it. This universe has ' +
    'no edge: add a ring of dead cells before each generation, and crop to the live cells afterwards.'
  const croppedAtEnd = (budget: Budget): FlatBoard =>
    cropped(simulate(attempt, correctStepper(attempt), 'fixed', budget))
  return [...stepping(attempt, {}, explanation, ['fixed', 'shrinking']), giving(attempt, explanation, croppedAtEnd)]
}

function skipsBorder(attempt: Attempt): Variant[] {
  if (attempt.edges === 'infinite') return []
  const explain = (fate: string): string =>
    `Your program never applies the rule to the outer ring of cells, which ${fate}. Loop over every row and column, ` +
    `from 0 to the last, and ${attempt.edges === 'dead' ? 'skip' : 'wrap'} only the neighbours that fall outside.`
  return [
    ...stepping(attempt, { border: (old) => old }, explain('stays as it was')),
    ...stepping(attempt, { border: () => 0 }, explain('comes out dead')),
  ]
}

/** `values` are for a cell that stays dead, dies, is born and stays alive: the old state plus twice the new. */
const MARKER_SCHEMES = [
  {
    values: [0, 3, 2, 1],
    meaning: '2 for a cell that is born, 3 for one that dies',
    cure: 'turns 2 into 1 and 3 into 0',
  },
  {
    values: [0, 1, 2, 3],
    meaning: 'the old state in bit 0, the new one in bit 1',
    cure: 'shifts each cell: cell >>= 1',
  },
  {
    values: [0, 2, 3, 1],
    meaning: '3 for a cell that is born, 2 for one that dies',
    cure: 'turns 3 into 1 and 2 into 0',
  },
  {
    values: [0, -1, 2, 1],
    meaning: '2 for a cell that is born, -1 for one that dies',
    cure: 'turns 2 into 1 and -1 into 0',
  },
]

/** The markers are those of the last generation. */
function markersLeft(attempt: Attempt): Variant[] {
  const { board, generations, edges, actual, previous } = attempt
  if (!previous || lacksOnlyCropping(attempt)) return []
  return MARKER_SCHEMES.map(({ values, meaning, cure }) => ({
    explanation:
      `Your program works out the right changes, but leaves its markers on the board: ${meaning}. ` +
      `Finish with a second pass over the whole board that ${cure}.`,
    reproduces(budget) {
      if (!actual.cells.every((value) => values.includes(value))) return false
      const last = generations === 1n ? board : flatBoardOf(previous, budget)
      if (!last) return false
      const old = edges === 'infinite' ? padded(last, 1) : last
      payForStep(old, budget)
      const next = step(old, correctStepper(attempt))
      const marked = { ...old, cells: new Float64Array(old.cells).map((state, i) => values[state + 2 * next.cells[i]]) }
      return areEqual(marked, actual) || (edges === 'infinite' && areEqual(cropped(marked), actual))
    },
  }))
}

const markersMisread = (attempt: Attempt): Variant[] =>
  stepping(
    attempt,
    { leaves: (old, next) => old & next },
    'Your program marks a live cell that is about to die (marker 3), and then no longer counts it as a neighbour. ' +
      'It is still alive in this generation: count a neighbour when it is 1 or 3, not only when it is 1.',
  )

function notCropped(attempt: Attempt): Variant[] {
  const explanation =
    attempt.expected.cells.length === 0
      ? 'No cell is left alive, and your program agrees, but the answer for that is [[]]: one row with no cells. ' +
        'Return exactly that when there is nothing to crop to.'
      : 'Your live cells are right, but there are dead rows or columns around them. Crop all four sides to the ' +
        'live cells before you return, even when there are 0 generations to run.'
  return [{ explanation, reproduces: () => lacksOnlyCropping(attempt) }]
}

const swapsAxes = (attempt: Attempt): Variant[] => [
  giving(
    attempt,
    'Your answer is the right one with its rows and columns swapped. A board is a list of rows, so the cell at ' +
      '(x, y) is board[y][x]: check the order of the indices, and of the loops that build the result.',
    () => transposed(attempt.expected),
  ),
]

function offByOne(attempt: Attempt): Variant[] {
  const { generations, end, previous } = attempt
  const explain = (reached: bigint, fault: string): string =>
    `Your answer is generation ${reached}, not ${generations}: one too ${fault}. The board that you are given is ` +
    `generation 0, so the step must run exactly ${generations === 1n ? 'once' : `${generations} times`}. ` +
    "Check the loop's bounds, and that you return the newest board."
  return [
    giving(attempt, explain(generations + 1n, 'many'), (budget) => flatBoardOf(evolve(end, 1n, budget), budget)),
    ...(previous ? [giving(attempt, explain(generations - 1n, 'few'), (budget) => flatBoardOf(previous, budget))] : []),
  ]
}

function unchanged(attempt: Attempt): Variant[] {
  if (lacksOnlyCropping(attempt)) return []
  const explanation =
    'Your answer is the board that you were given. If the task is to change it in place, `board = next` only ' +
    'renames a local variable: copy the new cells into the old rows. Otherwise, return the new board.'
  const outputs = attempt.edges === 'infinite' ? [attempt.board, cropped(attempt.board)] : [attempt.board]
  return outputs.map((output) => giving(attempt, explanation, () => output))
}

/** The variants of each mistake that an attempt leaves room for. */
export const VARIANTS_OF: Readonly<Record<CauseId, (attempt: Attempt) => Variant[]>> = {
  'in-place-update': inPlaceUpdate,
  'counts-self': countsSelf,
  'wraps-edges': wrapsEdges,
  'negative-index': negativeIndex,
  'dead-edges': deadEdges,
  'skips-border': skipsBorder,
  'markers-left': markersLeft,
  'markers-misread': markersMisread,
  'not-cropped': notCropped,
  transposed: swapsAxes,
  'off-by-one': offByOne,
  unchanged,
}
