/** Boards under a rule with more than two states. */

import { type Budget, InvalidPatternError, StateRowBuilder } from '../../life/index.ts'
import { boardSource, type Size, type Source } from '../source.ts'
import { StateLog } from '../states.ts'
import { COMMA, isDigit, READING, ZERO } from '../text/bytes.ts'
import { BoardBuilder } from './board-builder.ts'
import { stateAdvice } from './marks.ts'
import { readExactBoard } from './printed/exact.ts'
import type { CellSink } from './sink.ts'

const WORK_PER_CELL = 50
/** For each cell that is not 0, and each binary digit of its state. */
const WORK_PER_DIGIT = 30

/** As BoardBuilder. Its rows come without gaps, and none is dropped. */
export class StateBoardBuilder implements CellSink {
  readonly takesNumbers = true
  width = 0
  #y = 0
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
      if (state > 1) this.#log.see(state)
      this.#rows.addRun(this.width, this.#y, 1, state)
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

  endRow(): void {
    this.#y++
    this.width = 0
  }

  adviceFor(): string {
    return stateAdvice(this.#states)
  }

  toSource(size: Size): Source {
    return boardSource(this.#rows.finish(), size, this.#log.withoutPlaces())
  }
}

export type AnyBoardBuilder = BoardBuilder | StateBoardBuilder

export const boardBuilderFor = (states: number, budget: Budget): AnyBoardBuilder =>
  states > 2 ? new StateBoardBuilder(states, budget) : new BoardBuilder(budget)

/** 2 for a digit past 1, and 1 for the other bytes of a board that is all numbers. */
const KIND_OF_BYTE = new Uint8Array(256)
for (const character of '01,;[]{}() \t\r\n') KIND_OF_BYTE[character.charCodeAt(0)] = 1
KIND_OF_BYTE.fill(2, ZERO + 2, ZERO + 10)

/** Whether a text is only numbers and what parts them, and may hold a state above 1. */
export function isNumberBoard(text: Uint8Array, budget: Budget): boolean {
  let [hasState, hasComma, hasLongNumber] = [false, false, false]
  let at = 0
  for (; at < text.length && KIND_OF_BYTE[text[at]] !== 0; at++) {
    hasState ||= KIND_OF_BYTE[text[at]] === 2
    hasComma ||= text[at] === COMMA
    hasLongNumber ||= isDigit(text[at]) && isDigit(text[at + 1])
  }
  budget.spend(at * 4, READING)
  return at === text.length && (hasState || (hasComma && hasLongNumber))
}

/** Reads a text that `isNumberBoard` has recognised: CSV, or rows as a program prints them. */
export function readNumberBoard(text: Uint8Array, states: number, budget: Budget): Source {
  const board = new StateBoardBuilder(states, budget)
  const { width, height } = readExactBoard(text, board, () => false, budget)
  return board.toSource({ width, height })
}
