/** A board as one flat list of cells, row after row, whose shape is given beside it. */

import { type Budget, InvalidRequestError } from '../../life/index.ts'
import type { CellOptions, Size, Source } from '../source.ts'
import { headOf, OPEN_BRACKET, READING, skipSpace } from '../text/bytes.ts'
import { JsonScanner } from '../text/json-scanner.ts'
import { stateAdvice, stateOfWord } from './marks.ts'
import { type AnyBoardBuilder, boardBuilderFor } from './state-board.ts'

const WORK_PER_BYTE = 12
const WORK_PER_ROW = 100

/** A board whose `width` and `height` were its shape, and so say nothing more about the grid. */
export interface FlatSource extends Source {
  readonly isFlat: true
}

export const isFlatSource = (source: Source): source is FlatSource => 'isFlat' in source

export function isFlatList(text: Uint8Array): boolean {
  const start = skipSpace(text, 0)
  return text[start] === OPEN_BRACKET && /^(?:\d|true|false)/i.test(headOf(text, skipSpace(text, start + 1), 5))
}

/** Takes the cells of a flat list in turn. */
export class FlatBoardBuilder {
  count = 0
  readonly #size: Size
  readonly #budget: Budget
  readonly #board: AnyBoardBuilder

  constructor({ width, height, states = 2 }: CellOptions, budget: Budget) {
    if (width === undefined || height === undefined) {
      const field = width !== undefined ? 'height' : height !== undefined ? 'width' : 'board'
      const cure = 'Give both width and height, or make it an array of rows, such as [[0,1,0],[0,0,1],[1,1,1]].'
      throw new InvalidRequestError(`board is one flat list, whose shape is not known. ${cure}`, field)
    }
    this.#size = { width, height }
    this.#budget = budget
    this.#board = boardBuilderFor(states, budget)
  }

  add(state: number): void {
    const { width } = this.#size
    this.#board.add(state)
    this.count++
    if (this.#board.width < width) return
    this.#budget.spend(WORK_PER_ROW, READING)
    this.#board.endRow(this.count / width - 1)
  }

  finish(): FlatSource {
    const { width, height } = this.#size
    if (this.count !== width * height) {
      throw new InvalidRequestError(
        `board is a flat list of ${this.count} cells, but width and height make ${width} x ${height} = ` +
          `${width * height}. Give one value for each cell.`,
        'board',
      )
    }
    return { ...this.#board.toSource(this.#size), isFlat: true }
  }
}

/** Reads a list that `isFlatList` has recognised. @throws InvalidRequestError */
export function readFlatBoard(json: Uint8Array, options: CellOptions, budget: Budget): FlatSource {
  const { states = 2 } = options
  const board = new FlatBoardBuilder(options, budget)
  budget.spend(json.length * WORK_PER_BYTE, READING)
  const scanner = new JsonScanner(json, 'board', '[0,1,0,0,0,1,1,1,1]')
  for (let more = scanner.enterArray(); more; more = scanner.hasNextItem()) {
    const end = scanner.tokenEnd()
    const state = stateOfWord(json, scanner.at, end, states)
    if (state < 0) {
      throw scanner.fault(`board[${board.count}] is ${scanner.describeToken()}. ${stateAdvice(states)}`)
    }
    board.add(state)
    scanner.moveTo(end)
  }
  scanner.requireEnd()
  return board.finish()
}
