/** The API's refusals in the page's words: its labels for the fields, and its way of writing cells and sizes. */

import { cellName, sizeName } from './words.ts'

/** The API names the two boards as the page does. Only an opening is changed: the rest may quote the learner's text. */
export const inPageWords = (message: string): string =>
  message
    .replace(
      /^The input board's cell board\[(\d+)\]\[(\d+)\]/,
      (_, y, x) => `In the input board, the cell in ${cellName({ x: Number(x), y: Number(y) })}`,
    )
    .replace(/^generations /, 'Generations ')
    .replace(
      /^(The right answer is )(\d+) x (\d+) cells/,
      (_, lead, width, height) => lead + sizeName(Number(height), Number(width)),
    )
