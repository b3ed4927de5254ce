/** Boards under a rule with more than two states. */

import {
  type Budget,
  InvalidPatternError,
  MAX_STATES,
  type Pattern,
  StateRowBuilder,
  TooLargeError,
} from '../../life/index.ts'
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

/** The most live cells in one row. It bounds the memory of a row that is not yet ended. */
export const MAX_ROW_CELLS = 2 ** 19

const rowTooLong = (): Error =>
  new TooLargeError(`A row of the board has more than ${MAX_ROW_CELLS} live cells. Send it as RLE.`, MAX_ROW_CELLS)

/** As BoardBuilder. */
export class StateBoardBuilder implements CellSink {
  readonly takesNumbers = true
  width = 0
  #y = 0
  /** The open row's cells that are not 0, each as its x times MAX_STATES plus its state. */
  readonly #openRow = new NumberList(Float64Array)
  readonly #states: number
  readonly #rows: StateRowBuilder
  readonly #log = new StateLog()
  readonly #budget: Budget

  constructor(states: number, budget: Budget) {
    this.#states = states
    this.#rows = new StateRowBuilder(budget)
    this.#budget = budget
  }

  add(state: number): void {
    if (state !== 0) {
      if (!(Number.isInteger(state) && state > 0 && state < this.#states)) {
        const cell = `The board's cell (${this.width}, ${this.#y}), counted from (0, 0), is ${state}.`
        throw new InvalidPatternError(`${cell} ${this.adviceFor()}`)
      }
      this.#budget.spend(WORK_PER_CELL + (32 - Math.clz32(state)) * WORK_PER_DIGIT, READING)
      if (this.#openRow.length === MAX_ROW_CELLS) throw rowTooLong()
      this.#openRow.push(this.width * MAX_STATES + state)
    }
    this.width++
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
    for (let i = 0; i < length; i++) {
      const state = items[i] % MAX_STATES
      if (state > 1) this.#log.see(state)
      this.#rows.addRun((items[i] - state) / MAX_STATES, y, 1, state)
    }
    this.#y = y + 1
    this.dropRow()
  }

  dropRow(): void {
    this.#openRow.length = 0
    this.width = 0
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
