/** Mistakes in what is returned: which generation, its shape and its values. */

import type { Edges } from '../../../life/index.ts'
import { type FlatBoard, framed, transposed, withoutDeadRows } from '../flat-board.ts'
import { type ByFate, FIXED_SIZE } from '../program.ts'
import { CLASSIC, COMMON, listOf, type Mistake, mistakeMaker, RARE, UNCOMMON } from './mistake.ts'

function wrongGeneration(edges: Edges): Mistake[] {
  const unchanged = mistakeMaker(
    'unchanged',
    'If the task is to change the board in place, `board = next` only renames a local variable: copy the new cells ' +
      'into the old rows. Otherwise, return the new board.',
  )
  const loopCure =
    'The board that you are given is generation 0, so the step must run exactly as many times as is asked, each time ' +
    "on the newest board. Check the loop's bounds, and which board you return."
  const offByOne = mistakeMaker('off-by-one', loopCure)
  const once = mistakeMaker('one-generation', loopCure)
  const asGiven = 'the board comes back as it was given'
  const onlyOne = 'only one generation passes, however many are asked for'
  const tooFew = (n: bigint): string =>
    n > 0n ? `the answer is generation ${n - 1n}, not ${n}: one too few` : 'one generation too few passes'
  return [
    unchanged(CLASSIC, { runs: () => 0n }, asGiven),
    ...(edges === 'infinite' ? [unchanged(CLASSIC, { runs: () => 0n, growth: FIXED_SIZE }, asGiven)] : []),
    offByOne(CLASSIC, { runs: (n) => n + 1n }, (n) => `the answer is generation ${n + 1n}, not ${n}: one too many`),
    offByOne(CLASSIC, { runs: (n) => (n > 0n ? n - 1n : 0n) }, tooFew),
    offByOne(UNCOMMON, { runs: (n) => (n > 0n ? n : 1n) }, 'one generation passes even when 0 are asked for'),
    once(COMMON, { runs: (n) => (n > 0n ? 1n : 0n) }, onlyOne),
    once(COMMON, { runs: () => 1n }, onlyOne),
  ]
}

function swapsAxes(): Mistake[] {
  const make = mistakeMaker(
    'transposed',
    'A board is a list of rows, so the cell at (x, y) is board[y][x]: check the order of the indices, and of the ' +
      'loops that build the result.',
  )
  return [
    make(CLASSIC, { finish: transposed }, 'the answer has its rows and columns swapped'),
    make(COMMON, { store: transposed }, 'the rows and columns are swapped in each generation'),
    make(UNCOMMON, { swapsIndices: true }, 'the neighbours of board[y][x] are counted around board[x][y]'),
  ]
}

/** @param where Says in which cases the cropping fails, if not in all. */
export const notCropped = (where = ''): Mistake =>
  mistakeMaker(
    'not-cropped',
    'Crop all four sides to the live cells before you return, even when there are 0 generations to run. With no live ' +
      'cell the answer is [[]]: one row with no cells.',
  )(CLASSIC, { isCropLoose: true }, `the answer is not cropped to its live cells${where}`)

function overCropped(): Mistake[] {
  const make = mistakeMaker(
    'over-cropped',
    'Keep everything from the first live row and column to the last, both included, and nothing else.',
  )
  const withoutDeadColumns = (board: FlatBoard): FlatBoard =>
    board.cells.length === 0 ? board : transposed(withoutDeadRows(transposed(board)))
  const cut = (columns: number, rows: number) => (board: FlatBoard) =>
    board.cells.length === 0 ? board : framed(board, 0, 0, board.width - columns, board.height - rows)
  const inner = [
    ['rows and columns', (board: FlatBoard) => withoutDeadColumns(withoutDeadRows(board))],
    ['rows', withoutDeadRows],
    ['columns', withoutDeadColumns],
  ] as const
  return [
    ...inner.flatMap(([lines, squeeze]) => {
      const effect = `dead ${lines} are removed from between the live cells too`
      return [make(COMMON, { finish: squeeze }, effect), make(UNCOMMON, { store: squeeze }, effect)]
    }),
    make(COMMON, { finish: cut(1, 1) }, 'the last live row and column are cropped away'),
    make(UNCOMMON, { finish: cut(0, 1) }, 'the last live row is cropped away'),
    make(UNCOMMON, { finish: cut(1, 0) }, 'the last live column is cropped away'),
  ]
}

export const outputMistakes = (edges: Edges): Mistake[] => [
  ...wrongGeneration(edges),
  ...swapsAxes(),
  ...(edges === 'infinite' ? overCropped() : []),
]

const TWO_BITS = '0,1,2,3'
const CLASSIC_MARKERS: readonly ByFate[] = [
  [0, 3, 2, 1],
  [0, 1, 2, 3],
  [0, 2, 3, 1],
  [0, -1, 2, 1],
]

function markersLeft(values: ByFate, edges: Edges): Mistake[] {
  const [, dies, isBorn, survives] = values
  const left = (
    [
      [isBorn, 1, 'is born'],
      [dies, 0, 'dies'],
      [survives, 1, 'survives'],
    ] as const
  ).filter(([value, state]) => value !== state)
  const isTwoBits = values.join() === TWO_BITS
  const meaning = isTwoBits
    ? 'the old state in bit 0, the new one in bit 1'
    : listOf(left.map(([value, , fate]) => `${value} for a cell that ${fate}`))
  const cure = isTwoBits
    ? 'shifts each cell: cell >>= 1'
    : `turns ${listOf(left.map(([value, state]) => `${value} into ${state}`))}`
  const rarity = CLASSIC_MARKERS.some((classic) => classic.join() === values.join())
    ? CLASSIC
    : dies === 1 || survives !== 1
      ? RARE
      : COMMON
  // Markers lie outside the live cells, so there is no telling how such a board should have been cropped.
  const change = edges === 'infinite' ? { values, isCropLoose: true } : { values }
  const make = mistakeMaker('markers-left', `Finish with a second pass over the whole board that ${cure}.`)
  return [make(rarity, change, `the markers are left on the board (${meaning})`)]
}

/** The most other numbers that one of these mistakes can write. */
export const MAX_OTHER_VALUES = 3

/** The mistakes that write just these other numbers than 0 and 1. */
export function valueMistakes(others: readonly number[], edges: Edges): Mistake[] {
  if (others.length > MAX_OTHER_VALUES) return []
  const otherValue = mistakeMaker('other-live-value', 'Write 1 for a live cell and 0 for a dead one.')
  const alive = [1, ...others]
  const all = [0, ...others].flatMap((staysDead) =>
    [0, ...alive].flatMap((dies) =>
      alive.flatMap((isBorn) => alive.map((survives): ByFate => [staysDead, dies, isBorn, survives])),
    ),
  )
  // A small board may show only some of a classic scheme's markers, or none.
  const isShown = (values: ByFate): boolean => values.every((value) => value === 0 || alive.includes(value))
  return [...all, ...CLASSIC_MARKERS.filter((values) => !isShown(values))]
    .filter((values) => others.every((value) => values.includes(value)))
    .flatMap((values) => {
      const [dead, dies, live, survives] = values
      if (dead !== dies || live !== survives) return dead === 0 && dies !== live ? markersLeft(values, edges) : []
      if (dead === live || others.length === 0) return []
      const effect = `a live cell is written as ${live}${dead === 0 ? '' : `, and a dead one as ${dead}`}`
      return [otherValue(dead === 0 ? CLASSIC : UNCOMMON, { values }, effect)]
    })
}
