import { type Budget, type Pattern, PointBuilder, TooLargeError } from '../../life/index.ts'
import { READING } from '../text/bytes.ts'

/** 16 MiB in a PointBuilder. No list of coordinates reaches it in 16 MiB of text, but pictures and runs can. */
export const MAX_CELLS = 2 ** 22

const WORK_PER_CELL = 40
const WORK_PER_FAR_CELL = 2500

/** Beyond this a PointBuilder names a cell's sector by a string, which is slow. */
const NEAR = 2 ** 30

/** The work of finding a cell's sector. */
export function workOfPlacing(x: number | bigint, y: number | bigint): number {
  const isNear = typeof x === 'number' && typeof y === 'number' && Math.abs(x) < NEAR && Math.abs(y) < NEAR
  return isNear ? WORK_PER_CELL : WORK_PER_FAR_CELL
}

/** A PointBuilder that counts its work and its memory as cells come, since a few bytes can name very many. */
export class ScatteredCells {
  readonly #budget: Budget
  readonly #points: PointBuilder
  #count = 0

  constructor(budget: Budget) {
    this.#budget = budget
    this.#points = new PointBuilder(budget)
  }

  add(x: number | bigint, y: number | bigint, state = 1): void {
    if (++this.#count > MAX_CELLS) {
      throw new TooLargeError(
        `This kind of text may hold at most ${MAX_CELLS} live cells. Send the pattern in the macrocell format.`,
        MAX_CELLS,
      )
    }
    this.#budget.spend(workOfPlacing(x, y), READING)
    this.#points.add(x, y, state)
  }

  finish(): Pattern {
    return this.#points.finish()
  }
}
