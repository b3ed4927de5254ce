/** Writing every cell of a rectangle, dead ones too. The size is known beforehand, so the rows are filled in place. */

import type { Box, Budget, Pattern } from '../../life/index.ts'
import { markLiveCells } from '../../life/tree/leaves.ts'
import { type Output, OutputFull } from '../output.ts'
import { requireReadableRows } from '../read-back.ts'

/** The most bytes that one array is asked to hold, whatever the limit. */
const MAX_BLOCK_BYTES = 2n ** 30n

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

/** The box must hold every live cell, and have a row and a column. */
export function writeRaster(pattern: Pattern, box: Box, style: RasterStyle, output: Output, budget: Budget): void {
  const { dead, alive, before, between, after, betweenRows } = style
  const cellBytes = 1 + between.length
  const rowOverhead = before.length - between.length + after.length + betweenRows.length
  const length = (box.width * BigInt(cellBytes) + BigInt(rowOverhead)) * box.height - BigInt(betweenRows.length)
  if (length > MAX_BLOCK_BYTES) throw new OutputFull()
  output.expect(length)
  requireReadableRows(pattern, box, budget)
  output.block(Number(length), (bytes) => {
    const rowBytes = Number(box.width) * cellBytes + rowOverhead
    const cellsEnd = rowBytes - after.length - betweenRows.length
    put(bytes, 0, before + dead + between)
    repeat(bytes, before.length, cellBytes, cellsEnd)
    put(bytes, cellsEnd, after + betweenRows)
    repeat(bytes, 0, rowBytes, bytes.length)
    markLiveCells(pattern, box, { bytes, start: before.length, cellBytes, rowBytes }, alive.charCodeAt(0), budget)
  })
}
