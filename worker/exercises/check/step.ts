/** One generation of a finite board, cell by cell as a learner's program takes it, and with room for its faults. */

import { CENTRE, countNeighbours, makeRule, type Rule, typicalNeighbourhood } from '../../life/index.ts'
import { blankBoard, type FlatBoard } from './flat-board.ts'

/** Which edges lead to the far side. Past any other, cells are dead. */
export type Wrapping = 'none' | 'all' | 'top-and-left'

export interface Stepper {
  readonly rule: Rule
  readonly wrapping: Wrapping
  /** What later cells take a cell for, once it has had its turn. A correct program has them see its old state. */
  readonly leaves?: (old: number, next: number) => number
  /** What becomes of a cell in the outer ring, if the rule is not applied there. */
  readonly border?: (old: number) => number
}

/** The row or column that is seen at a place up to one step outside the board; -1 for none. */
function seenAt(place: number, side: number, wrapping: Wrapping): number {
  if (place < 0) return wrapping === 'none' ? -1 : side - 1
  if (place < side) return place
  return wrapping === 'all' ? 0 : -1
}

/** The 3 x 3 square around a place, as rule.ts numbers it. With no wrapping, the place may lie just outside. */
export function neighbourhoodAt({ width, height, cells }: FlatBoard, x: number, y: number, wrapping: Wrapping): number {
  let bits = 0
  for (let dy = -1; dy <= 1; dy++) {
    const row = seenAt(y + dy, height, wrapping)
    for (let dx = -1; dx <= 1; dx++) {
      const column = seenAt(x + dx, width, wrapping)
      bits = (bits << 1) | (row < 0 || column < 0 ? 0 : cells[row * width + column])
    }
  }
  return bits
}

export function step(board: FlatBoard, { rule, wrapping, leaves, border }: Stepper): FlatBoard {
  const { width, height, cells } = board
  const seen = leaves ? { width, height, cells: cells.slice() } : board
  const next = blankBoard(width, height)
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      const isSkipped = border && (x === 0 || y === 0 || x === width - 1 || y === height - 1)
      next.cells[i] = isSkipped ? border(cells[i]) : rule.table[neighbourhoodAt(seen, x, y, wrapping)]
      if (leaves) seen.cells[i] = leaves(cells[i], next.cells[i])
    }
  }
  return next
}

/** What a rule that only counts becomes when a live cell is counted among its own neighbours. */
export function countingSelf({ name, table }: Rule): Rule {
  return makeRule(name, (neighbourhood) => {
    const isAlive = (neighbourhood & CENTRE) !== 0
    const count = countNeighbours(neighbourhood) + Number(isAlive)
    return count <= 8 && table[typicalNeighbourhood(isAlive, count)] === 1
  })
}
