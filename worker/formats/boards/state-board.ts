/** Boards under a rule with more than two states. */

import { type Budget, InvalidPatternError, type Pattern, StateRowBuilder } from '../../life/index.ts'
import { NumberList } from '../../life/number-list.ts'
import { boardSource, type Size, type Source } from '../source.ts'
import { type FirstCell, StateLog } from '../states.ts'
import { COMMA, isDigit, READING, ZERO } from '../text/bytes.ts'
import { BoardBuilder } from './board-builder.ts'
import { stateAdvice } from './marks.ts'
import type { CellSink } from './sink.ts'

const WORK_PER_CELL = 50
/** For each cell that is not 0, and each binary digit of its state. */
const WORK_PER_DIGIT = 30

/** As BoardBuilder. */
export class StateBoardBuilder implements CellSink {
  readonly takesNumbers = true
  #y = 0
  readonly #openRow = new NumberList(Uint8Array)
  readonly #states: number
  readonly #rows: StateRowBuilder
  readonly #log = new StateLog()
  readonly #budget: Budget

  constructor(states: number, budget: Budget) {
    this.#states = states
    this.#rows = new StateRowBuilder(budget)
    this.#budget = budget
  }

  get width(): number {
    return this.#openRow.length
  }

  add(state: number): void {
    if (state !== 0) {
      if (!(Number.isInteger(state) && state > 0 && state < this.#states)) {
        const cell = `The board's cell (${this.width}, ${this.#y}), counted from (0, 0), is ${state}.`
        throw new InvalidPatternError(`${cell} ${this.adviceFor()}`)
      }
      this.#budget.spend(WORK_PER_CELL + (32 - Math.clz32(state)) * WORK_PER_DIGIT, READING)
    }
    this.#openRow.push(state)
  }

  /** Adds the cells from `start` on that are each a digit and a comma. Returns where they end. */
  addDigits(text: Uint8Array, start: number): number {
    let at = start
    for (; isDigit(text[at]) && text[at + 1] === COMMA && text[at] - ZERO < this.#states; at += 2)
      this.add(text[at] - ZERO)
    return at
  }

  endRow(y: number): void {
    const { items, length } = this.#openRow
    for (let x = 0; x < length; x++) {
      if (items[x] > 1) this.#log.see(items[x])
      if (items[x] > 0) this.#rows.addRun(x, y, 1, items[x])
    }
    this.#y = y + 1
    this.dropRow()
  }

  dropRow(): void {
    this.#openRow.length = 0
  }

  /** The first cell in each state above 1. */
  get firstCells(): FirstCell[] {
    return this.#log.withoutPlaces()
  }

  finish(): Pattern {
    return this.#rows.finish()
  }

  adviceFor(): string {
    return stateAdvice(this.#states)
  }

  toSource(size: Size): Source {
    return boardSource(this.finish(), size, this.firstCells)
  }
}

export type AnyBoardBuilder = BoardBuilder | StateBoardBuilder

export const boardBuilderFor = (states: number, budget: Budget): AnyBoardBuilder =>
  states > 2 ? new StateBoardBuilder(states, budget) : new BoardBuilder(budget)
