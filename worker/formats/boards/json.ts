/** A board as JSON: an array of rows of states, or of booleans. */

import type { Budget } from '../../life/index.ts'
import type { Writer } from '../output.ts'
import type { Source } from '../source.ts'
import { READING } from '../text/bytes.ts'
import { JsonScanner } from '../text/json-scanner.ts'
import { stateAdvice, stateOfWord } from './marks.ts'
import { type RasterStyle, writeRaster } from './raster.ts'
import { type AnyBoardBuilder, boardBuilderFor } from './state-board.ts'

const WORK_PER_BYTE = 5
const WORK_PER_ROW = 100

function readRow(json: Uint8Array, scanner: JsonScanner, board: AnyBoardBuilder, y: number, states: number): void {
  for (let more = scanner.enterArray(); more; more = scanner.hasNextItem()) {
    scanner.moveTo(board.addDigits(json, scanner.at))
    const end = scanner.tokenEnd()
    const state = stateOfWord(json, scanner.at, end, states)
    if (state < 0) {
      const cell = `board[${y}][${board.width}]`
      throw scanner.fault(`${cell} is ${scanner.describeToken()}. ${stateAdvice(states)}`)
    }
    board.add(state)
    scanner.moveTo(end)
  }
}

/** Reads the `board` field, under a rule with so many states. @throws InvalidRequestError */
export function readBoard(json: Uint8Array, budget: Budget, states = 2): Source {
  budget.spend(json.length * WORK_PER_BYTE, READING)
  const scanner = new JsonScanner(json, 'board', '[[0,1,0],[0,0,1],[1,1,1]]')
  const board = boardBuilderFor(states, budget)
  let [width, height] = [0, 0]
  for (let more = scanner.enterArray(); more; more = scanner.hasNextItem()) {
    budget.spend(WORK_PER_ROW, READING)
    readRow(json, scanner, board, height, states)
    if (height > 0 && board.width !== width) {
      throw scanner.fault(
        `board[${height}] has length ${board.width}, but board[0] has length ${width}. Give every row the same length.`,
      )
    }
    width = board.width
    board.endRow(height++)
  }
  scanner.requireEnd()
  return board.toSource({ width, height })
}

const STYLE: RasterStyle = { dead: '0', alive: '1', before: '[', between: ',', after: ']', betweenRows: ',' }

export const writeBoard: Writer = ({ pattern, frame }, output, budget) => {
  output.ascii('[')
  if (frame) writeRaster(pattern, frame, STYLE, output, budget)
  else output.ascii('[]')
  output.ascii(']')
}
