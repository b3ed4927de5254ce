/** The API's refusals in the page's words: its labels for the fields, and its way of writing cells and sizes. */

import { cellName, LABELS, sizeName } from './words.ts'

const FIELD_LABELS: Readonly<Record<string, string>> = { ...LABELS, generations: 'Generations', rule: 'Rule' }

const labelOf = (field: string): string => `“${FIELD_LABELS[field]}”`

/** Only a message's opening is changed: later on it may quote the learner's own text. */
export const inPageWords = (message: string): string =>
  message
    .replace(/^(Line [\d,]+, column [\d,]+ of )(board|actual):/, (_, place, field) => `${place}${labelOf(field)}:`)
    .replace(
      /^(board|actual)\[(\d+)\]\[(\d+)\]/,
      (_, field, y, x) => `In ${labelOf(field)}, the cell in ${cellName({ x: Number(x), y: Number(y) })}`,
    )
    .replace(/^(?:board|actual|generations|rule)(?= )/, labelOf)
    .replace(
      /^(The right answer is )(\d+) x (\d+) cells/,
      (_, lead, width, height) => lead + sizeName(Number(height), Number(width)),
    )
