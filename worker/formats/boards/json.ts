/** A board as JSON: an array of rows of 0 and 1, or of booleans. */

import type { Budget } from '../../life/index.ts'
import type { Writer } from '../output.ts'
import { boardSource, type Source } from '../source.ts'
import { READING } from '../text/bytes.ts'
import { JsonScanner } from '../text/json-scanner.ts'
import { BoardBuilder } from './board-builder.ts'
import { DIGIT_MARKS, markOfWord, stateOf } from './marks.ts'
import { type RasterStyle, writeRaster } from './raster.ts'

const WORK_PER_BYTE = 5
const WORK_PER_ROW = 100

function readRow(json: Uint8Array, scanner: JsonScanner, board: BoardBuilder, y: number): void {
  for (let more = scanner.enterArray(); more; more = scanner.hasNextItem()) {
    scanner.moveTo(board.addDigits(json, scanner.at))
    const end = scanner.tokenEnd()
    const mark = markOfWord(json, scanner.at, end)
    if ((mark & DIGIT_MARKS) === 0) {
      const cell = `board[${y}][${board.width}]`
      throw scanner.fault(`${cell} is ${scanner.describeToken()}. A cell must be 0, 1, true or false, without quotes.`)
    }
    board.add(stateOf(mark))
    scanner.moveTo(end)
  }
}

/** Reads the `board` field. @throws InvalidRequestError */
export function readBoard(json: Uint8Array, budget: Budget): Source {
  budget.spend(json.length * WORK_PER_BYTE, READING)
  const scanner = new JsonScanner(json, 'board', '[[0,1,0],[0,0,1],[1,1,1]]')
  const board = new BoardBuilder(budget)
  let [width, height] = [0, 0]
  for (let more = scanner.enterArray(); more; more = scanner.hasNextItem()) {
    budget.spend(WORK_PER_ROW, READING)
    readRow(json, scanner, board, height)
    if (height > 0 && board.width !== width) {
      throw scanner.fault(
        `board[${height}] has length ${board.width}, but board[0] has length ${width}. Give every row the same length.`,
      )
    }
    width = board.width
    board.endRow(height++)
  }
  scanner.requireEnd()
  return boardSource(board.finish(), { width, height })
}

const STYLE: RasterStyle = { dead: '0', alive: '1', before: '[', between: ',', after: ']', betweenRows: ',' }

export const writeBoard: Writer = ({ pattern, frame }, output, budget) => {
  output.ascii('[')
  if (frame) writeRaster(pattern, frame, STYLE, output, budget)
  else output.ascii('[]')
  output.ascii(']')
}
