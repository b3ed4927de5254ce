/** A board as comma-separated states, a row to a line. It has nothing but cells, so a spreadsheet opens it as it is. */

import type { Writer } from '../output.ts'
import { writeRaster } from './raster.ts'

/** An empty text is no pattern, so a board without cells is written as one dead cell. */
export const writeCsv: Writer = ({ pattern, rule, frame }, output, budget) => {
  // Without quotes, a column of numbers such as 12 would be read as rows of digits.
  const quote = frame?.width === 1n && rule.states > 10 ? '"' : ''
  const style = { dead: '0', alive: '1', before: quote, between: ',', after: quote + output.newline, betweenRows: '' }
  writeRaster(pattern, frame ?? { x: 0n, y: 0n, width: 1n, height: 1n }, style, output, budget)
}
