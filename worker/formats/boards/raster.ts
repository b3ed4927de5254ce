/** Writing every cell of a rectangle, dead ones too. The size is known beforehand, so the rows are filled in place. */

import { type Box, type Budget, forEachStateRun, type Pattern } from '../../life/index.ts'
import { markLiveCells } from '../../life/tree/leaves.ts'
import { markStates } from '../../life/tree/states.ts'
import { type Output, OutputFull, WRITING } from '../output.ts'
import { requireReadableRows } from '../read-back.ts'

/** The most bytes that one array is asked to hold, whatever the limit. */
const MAX_BLOCK_BYTES = 2n ** 30n

/** With up to so many bit planes, every state is one digit. */
const MOST_ONE_DIGIT_PLANES = 3

const WORK_PER_CELL = 70

/** A row is `before`, the cells with `between` between them, then `after`. All are ASCII. */
export interface RasterStyle {
  readonly dead: string
  readonly alive: string
  readonly before: string
  readonly between: string
  readonly after: string
  readonly betweenRows: string
}

function put(bytes: Uint8Array, at: number, text: string): void {
  for (let i = 0; i < text.length; i++) bytes[at + i] = text.charCodeAt(i)
}

/** Repeats the `period` bytes at `start` up to `end`. */
function repeat(bytes: Uint8Array, start: number, period: number, end: number): void {
  for (let done = period; start + done < end; done *= 2) {
    bytes.copyWithin(start + done, start, Math.min(start + done, end - done))
  }
}

/** For states of any length, whose rows cannot be laid out beforehand. */
function writeCellByCell(pattern: Pattern, box: Box, style: RasterStyle, output: Output, budget: Budget): void {
  const [width, height] = [Number(box.width), Number(box.height)]
  budget.spend(width * height * WORK_PER_CELL, WRITING)
  let [column, row] = [0, 0]
  const writeCell = (state: number): void => {
    if (column === 0 && row > 0) output.ascii(style.betweenRows)
    output.ascii(column === 0 ? style.before : style.between)
    output.integer(state)
    if (++column < width) return
    output.ascii(style.after)
    column = 0
    row++
  }
  forEachStateRun(pattern, box, budget, (x, y, length, state) => {
    while (row < y || column < x) writeCell(0)
    for (let i = 0; i < length; i++) writeCell(state)
  })
  while (row < height) writeCell(0)
}

/** The box must hold every live cell, and have a row and a column. A pattern with states needs a style of digits. */
export function writeRaster(pattern: Pattern, box: Box, style: RasterStyle, output: Output, budget: Budget): void {
  const { dead, alive, before, between, after, betweenRows } = style
  const cellBytes = 1 + between.length
  const rowOverhead = before.length - between.length + after.length + betweenRows.length
  const length = (box.width * BigInt(cellBytes) + BigInt(rowOverhead)) * box.height - BigInt(betweenRows.length)
  if (length > MAX_BLOCK_BYTES) throw new OutputFull()
  output.expect(length)
  requireReadableRows(pattern, box, budget)
  if (pattern.planes.length > MOST_ONE_DIGIT_PLANES) {
    writeCellByCell(pattern, box, style, output, budget)
    return
  }
  output.block(Number(length), (bytes) => {
    const rowBytes = Number(box.width) * cellBytes + rowOverhead
    const cellsEnd = rowBytes - after.length - betweenRows.length
    put(bytes, 0, before + dead + between)
    repeat(bytes, before.length, cellBytes, cellsEnd)
    put(bytes, cellsEnd, after + betweenRows)
    repeat(bytes, 0, rowBytes, bytes.length)
    const raster = { bytes, start: before.length, cellBytes, rowBytes }
    if (pattern.planes.length > 0) markStates(pattern, box, raster, budget)
    else markLiveCells(pattern, box, raster, alive.charCodeAt(0), budget)
  })
}
