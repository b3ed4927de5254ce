/** Mistakes in how the new generation is kept apart from the old one. */

import type { Edges } from '../../../life/index.ts'
import { type FlatBoard, mapped } from '../flat-board.ts'
import { type ByFate, FITTED, type Growth, type Program } from '../program.ts'
import { CLASSIC, COMMON, listOf, type Mistake, mistakeMaker, RARE, type Rarity, UNCOMMON } from './mistake.ts'

const NEW_STATE: ByFate = [0, 0, 1, 1]

function inPlaceUpdate(edges: Edges): Mistake[] {
  const make = mistakeMaker(
    'in-place-update',
    'All cells must change at once: write the new states to a second board (a new one in each generation, with a ' +
      'copy of each row and not only of the outer list), or use markers that keep the old state until the end.',
  )
  const overwritten = (how: string): string =>
    `cells are overwritten ${how} while their neighbours still need the old values`
  const leaves = NEW_STATE
  const later =
    'the old and the new board are one array from the second generation on, as after board = next, so that ' +
    overwritten('one by one')
  return [
    make(CLASSIC, { leaves }, overwritten('row by row')),
    make(COMMON, { leaves, order: 'columns' }, overwritten('column by column')),
    make(UNCOMMON, { leaves, order: 'backwards' }, overwritten('from the last to the first')),
    make(UNCOMMON, { leaves, order: 'whole rows' }, overwritten('a whole row at a time')),
    make(edges === 'dead' ? UNCOMMON : COMMON, { leaves, soundGenerations: 1 }, later),
  ]
}

/** What later counts add for a cell that dies, is born and survives. */
const MISREADINGS: readonly (readonly [Rarity, dies: number, isBorn: number, survives: number])[] = [
  [CLASSIC, 0, 0, 1],
  // Anything but 0 is taken for alive.
  [COMMON, 1, 1, 1],
  // In the two-bit form, only 1 is.
  [UNCOMMON, 1, 0, 0],
  [UNCOMMON, 0, 1, 0],
  // The markers are added up as they stand, or their sizes, or their remainders.
  [COMMON, 3, 2, 1],
  [UNCOMMON, 2, 3, 1],
  [UNCOMMON, -1, 2, 1],
  [UNCOMMON, 2, -1, 1],
  [UNCOMMON, 1, 2, 3],
  [UNCOMMON, 1, 2, 1],
  [UNCOMMON, -1, 0, 1],
  [RARE, 2, 1, 1],
  [RARE, 0, -1, 1],
  [RARE, 1, -1, 1],
  [RARE, -1, -2, 1],
]

function markersMisread(): Mistake[] {
  const make = mistakeMaker(
    'markers-misread',
    'A neighbour counts by its old state, whatever marker it holds: 1 if it survives or is about to die, and 0 if it ' +
      'is about to be born.',
  )
  const clause = (fate: string, seen: number, sound: number): string[] => {
    if (seen === sound) return []
    const counted = seen === 0 ? 'is no longer counted' : seen === 1 ? 'is already counted' : `is counted as ${seen}`
    return [`a cell that is marked to ${fate} ${counted}`]
  }
  return MISREADINGS.flatMap(([rarity, dies, isBorn, survives]) => {
    const leaves: ByFate = [0, dies, isBorn, survives]
    const effect = (): string =>
      listOf([...clause('die', dies, 1), ...clause('be born', isBorn, 0), ...clause('survive', survives, 1)])
    return [
      make(rarity, { leaves }, effect),
      make(rarity <= COMMON ? UNCOMMON : RARE, { leaves, order: 'columns' }, effect),
    ]
  })
}

const OTHER_GROWTHS: readonly Growth[] = [
  { ...FITTED, crops: 'at the end' },
  { margin: 'one for each generation', sides: [], crops: 'at the end' },
]

/** Births that feed one another run on as far as the board reaches, so how a program makes room changes its answer. */
function inEveryGrowth(mistake: Mistake): Mistake[] {
  const { leaves, order } = mistake.change
  if (!leaves || leaves[2] <= 0 || mistake.rarity > COMMON || order === 'backwards') return [mistake]
  return [mistake, ...OTHER_GROWTHS.map((growth) => ({ ...mistake, change: { ...mistake.change, growth } }))]
}

/** Every row as one array ends up, if the rows are written to it from the top. */
function oneRow(board: FlatBoard, isWritten: (i: number) => boolean): FlatBoard {
  const row = new Uint8Array(board.width)
  for (let i = 0; i < board.cells.length; i++) if (isWritten(i)) row[i % board.width] = board.cells[i]
  return mapped(board, (_, i) => row[i % board.width])
}

const lastRow = (board: FlatBoard): FlatBoard => oneRow(board, () => true)
const allRowsJoined = (board: FlatBoard): FlatBoard => oneRow(board, (i) => board.cells[i] !== 0)

function sharedRows(edges: Edges): Mistake[] {
  const make = mistakeMaker(
    'shared-rows',
    '[[0] * w] * h in Python, and Array(h).fill(row) in JavaScript, repeat one row. Make each row anew, as ' +
      '[[0] * w for _ in range(h)] does.',
  )
  const effect = 'all the rows of the new board are one array'
  const ofCopy = 'all the rows of the copy of the old board are one array'
  const whereEverAlive: Program['store'] = (next, old) => oneRow(next, (i) => next.cells[i] + old.cells[i] > 0)
  return [
    make(COMMON, { store: lastRow }, effect),
    make(COMMON, { store: allRowsJoined }, effect),
    make(UNCOMMON, { store: whereEverAlive }, effect),
    make(UNCOMMON, { load: lastRow }, ofCopy),
    ...(edges === 'dead'
      ? []
      : [make(UNCOMMON, { finish: allRowsJoined }, effect), make(UNCOMMON, { finish: lastRow }, effect)]),
  ]
}

function staleCells(): Mistake[] {
  const make = mistakeMaker(
    'stale-cells',
    'Write every cell of the new board, dead or alive, or start each generation with a fresh one.',
  )
  const reused = 'a board is reused without being cleared, so that cells of an earlier generation stay alive in it'
  return [
    make(UNCOMMON, { store: (next, _, older) => mapped(next, (cell, i) => cell | (older?.cells[i] ?? 0)) }, reused),
    make(
      UNCOMMON,
      { store: (next, old, older) => mapped(next, (cell, i) => cell | (older ? old.cells[i] : 0)) },
      reused,
    ),
  ]
}

export function updateMistakes(edges: Edges): Mistake[] {
  const overwrites = [...inPlaceUpdate(edges), ...markersMisread()]
  if (edges === 'infinite') return [...overwrites.flatMap(inEveryGrowth), ...sharedRows(edges)]
  return [...overwrites, ...sharedRows(edges), ...staleCells()]
}
