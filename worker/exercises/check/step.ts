/** One generation of a finite board, cell by cell as a learner's program takes it. */

import { type Budget, CENTRE } from '../../life/index.ts'
import { blankBoard, type FlatBoard } from './flat-board.ts'
import { type ByFate, type Edge, heightBy, MAX_COUNT, type Program, widthBy } from './program.ts'

const WORK_PER_STEP = 400
/** For making the arrays, whether or not a cell is then visited. */
const WORK_PER_CELL = 2
const WORK_PER_NEIGHBOUR = 6
/** Near a side, where each neighbour's place has to be worked out. */
const WORK_PER_OUTER_NEIGHBOUR = 20

/** In place of an index. */
const DEAD = -1
const ALIVE = -2

/** Stands for NaN, which would slow every sum. Any count that it is part of stays above half of it. */
const SPOILT = 2 ** 20

/** The row or column that is read for one that lies past a side. */
function placePast(to: number, length: number, edge: Edge): number {
  if (edge === 'dead') return DEAD
  if (edge === 'wrap') return (to + 2 * length) % length
  if (edge === 'clamp') return to < 0 ? 0 : length - 1
  if (edge === 'reflect') return Math.max(0, Math.min(length - 1, to < 0 ? -to : 2 * length - 2 - to))
  if (edge === 'abs') return -to < length ? -to : DEAD
  if (edge === 'remainder') return length === 1 ? 0 : DEAD
  return edge === 'alive' ? ALIVE : DEAD
}

const hidesOutermost = (edge: Edge, offset: number): boolean =>
  edge === 'tight' || (edge === 'tight-across' && offset !== 0)

/** The row or column that is read at an offset from another, on an axis with the edges `first` and `last`. */
function placeAt(from: number, offset: number, length: number, first: Edge, last: Edge): number {
  const to = from + offset
  if (from === 0 && first === 'slice') return to === length - 1 ? to : DEAD
  if (to < 0 || to >= length) return placePast(to, length, to < 0 ? first : last)
  return (to === 0 && hidesOutermost(first, offset)) || (to === length - 1 && hidesOutermost(last, offset)) ? DEAD : to
}

/** Counts neighbours as a program does. */
class Counter {
  work = 0
  /** The board as the counts see it. */
  readonly seen: FlatBoard['cells'] | Int8Array
  readonly #program: Program
  readonly #width: number
  readonly #height: number
  /** The size that the program tests places against. */
  readonly #columns: number
  readonly #rows: number
  /** No edge bears on a cell that is at least this far from every side. */
  readonly #inset: number
  /** Whether every place off the board is dead and every place on it is read. */
  readonly #isPlain: boolean

  constructor(board: FlatBoard, program: Program, willChange: boolean) {
    const { top, bottom, left, right, bounds, neighbours } = program
    this.seen = willChange ? new Int8Array(board.cells) : board.cells
    this.#program = program
    this.#width = board.width
    this.#height = board.height
    this.#columns = widthBy(bounds, board)
    this.#rows = heightBy(bounds, board)
    this.#isPlain = top === 'dead' && bottom === 'dead' && left === 'dead' && right === 'dead' && bounds === 'own'
    let reach = 1
    for (const { dx, dy } of neighbours) reach = Math.max(reach, Math.abs(dx), Math.abs(dy))
    const isTight =
      hidesOutermost(top, 1) || hidesOutermost(bottom, 1) || hidesOutermost(left, 1) || hidesOutermost(right, 1)
    this.#inset = reach + Number(isTight)
  }

  countAt(x: number, y: number): number {
    const { neighbours, self } = this.#program
    const { seen } = this
    const width = this.#width
    const inset = this.#inset
    const isInner =
      x >= inset &&
      y >= inset &&
      x + inset < Math.min(width, this.#columns) &&
      y + inset < Math.min(this.#height, this.#rows)
    let count = 0
    if (isInner || this.#isPlain) {
      this.work += (neighbours.length + 1) * WORK_PER_NEIGHBOUR
      for (let i = 0; i < neighbours.length; i++) {
        const { dx, dy, weight } = neighbours[i]
        count += weight * (isInner ? seen[(y + dy) * width + x + dx] : this.#cellAt(x + dx, y + dy))
      }
      return self === 'counted' ? count + this.#cellAt(x, y) : count
    }
    this.work += (neighbours.length + 1) * WORK_PER_OUTER_NEIGHBOUR
    for (const { dx, dy, weight } of neighbours) count += weight * this.#read(x, y, dx, dy)
    if (self === 'counted' || self === 'subtracted') count += this.#read(x, y, 0, 0)
    return self === 'subtracted' ? count - this.#cellAt(x, y) : count
  }

  #cellAt(x: number, y: number): number {
    return x >= 0 && y >= 0 && x < this.#width && y < this.#height ? this.seen[y * this.#width + x] : 0
  }

  #read(x: number, y: number, dx: number, dy: number): number {
    const { top, bottom, left, right, hasCorners, self, readsUndefined } = this.#program
    const columns = this.#columns
    const rows = this.#rows
    const pastSide = x + dx < 0 ? left : x + dx >= columns ? right : undefined
    const isPastEnd = y + dy < 0 || y + dy >= rows
    if (pastSide && isPastEnd && (!hasCorners || pastSide === 'spill-within')) return 0
    const spills = pastSide === 'spill' || pastSide === 'spill-within'
    const carry = spills ? Math.floor((x + dx) / columns) : 0
    const column = spills ? x + dx - carry * columns : placeAt(x, dx, columns, left, right)
    const row = placeAt(y, dy + carry, rows, top, bottom)
    if (row === DEAD || column === DEAD) return 0
    if (row === ALIVE || column === ALIVE) return 1
    if (readsUndefined && (column >= this.#width || row >= this.#height)) return SPOILT
    return self === 'excluded' && row === y && column === x ? 0 : this.#cellAt(column, row)
  }
}

/** The first cell that came out otherwise than was wanted. */
export interface Mismatch {
  readonly wasAlive: boolean
  readonly count: number
}

/** An upper bound. */
export const workOfStep = (width: number, height: number, { neighbours }: Program): number =>
  WORK_PER_STEP +
  (neighbours.length + 1) *
    (width * height * (WORK_PER_NEIGHBOUR + 1) + 4 * (width + height) * WORK_PER_OUTER_NEIGHBOUR)

/**
 * Counts its work, but does not stop for the budget: see `workOfStep`.
 * @param leaves In place of the program's, which may not apply yet.
 * @param wanted Cells of the same size. The step then ends at the first cell that it visits and that differs.
 */
export function step(
  board: FlatBoard,
  program: Program,
  leaves: ByFate | undefined,
  wanted: FlatBoard['cells'] | undefined,
  budget: Budget,
): FlatBoard | Mismatch {
  const { width, height, cells } = board
  const { birth, survival, table, skipped, loops, order, swapsIndices } = program
  const counter = new Counter(board, program, leaves !== undefined)
  const next = blankBoard(width, height)
  if (program.unvisited === 'kept') next.cells.set(cells)
  budget.record(WORK_PER_STEP + cells.length * WORK_PER_CELL)

  const left = Number(skipped.includes('left'))
  const top = Number(skipped.includes('top'))
  const columns = Math.min(width, widthBy(loops, board)) - Number(skipped.includes('right')) - left
  const rows = Math.min(height, heightBy(loops, board)) - Number(skipped.includes('bottom')) - top
  const lines = cells.length === 0 ? 0 : order === 'columns' ? columns : rows
  const length = order === 'columns' ? rows : columns
  for (let line = 0; line < lines; line++) {
    for (let along = 0; along < length; along++) {
      const x = left + (order === 'columns' ? line : order === 'backwards' ? length - 1 - along : along)
      const y = top + (order === 'columns' ? along : order === 'backwards' ? lines - 1 - line : line)
      const i = y * width + x
      const old = cells[i]
      const sum = swapsIndices ? counter.countAt(y, x) : counter.countAt(x, y)
      if (sum > SPOILT / 2) continue
      const count = Math.max(0, Math.min(MAX_COUNT, sum))
      const state = table ? table[sum + old * CENTRE] : ((old ? survival : birth) >> count) & 1
      if (wanted && wanted[i] !== state) {
        budget.record(counter.work)
        return { wasAlive: old === 1, count }
      }
      next.cells[i] = state
      if (leaves && order !== 'whole rows') counter.seen[i] = leaves[old + 2 * state]
    }
    if (leaves && order === 'whole rows') {
      const start = (top + line) * width
      for (let i = start; i < start + width; i++) counter.seen[i] = leaves[cells[i] + 2 * next.cells[i]]
    }
  }
  budget.record(counter.work)
  return next
}
