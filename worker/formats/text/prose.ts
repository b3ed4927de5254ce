/**
 * Text around a pattern: a title above, remarks below. Skipping a damaged row as if it were prose
 * would lose cells in silence, so whatever could be part of a pattern is not prose.
 */

import { type Budget, quote } from '../../life/index.ts'
import { faultAt, headOf, lineEnd, READING, skipSpace } from './bytes.ts'

/** The cost of judging one line by its first characters. */
export const WORK_PER_JUDGED_LINE = 7000

const CELL = String.raw`["']?(?:[01](?:\.0*)?|true|false)["']?`
const CELL_AS_FIELD = new RegExp(String.raw`(?:^|[,;\t[{]) *${CELL} *(?:[,;\t\]}]|$)`, 'i')
const CELLS_IN_A_ROW = new RegExp(String.raw`(?:^|\s)${CELL} +${CELL}(?:\s|$)`, 'i')
const MARKS_IN_A_ROW = /[01]{3}[^\d\s]*[01]{2}|\.[O*#o]+\.|[O*]\.+[O*]|^[.O*]{3}/
const SETTING = /[$=]|@!|^rule\b/i
const NUMBERS_FIRST = /^[-+]?\d+\s+[-+]?\d/

/** A line with each number that could be one of more than two states turned into 1, for tests that know only 0 and 1. */
export const withStatesAsOnes = (line: string, states: number): string =>
  states > 2 ? line.replace(/(?<!\d)[1-9]\d{0,2}(?!\d)|^\d+\s*$/g, '1') : line

export function isProse(line: string): boolean {
  const words = line.replace(/\b(?:true|false)\b|https?:\S*/gi, (word) => (word.includes(':') ? 'link' : ''))
  const letters = words.length - words.replace(/[^\P{L}boxOX]+/gu, '').length
  const marks = words.length - words.replace(/[.*01]+/g, '').length
  if (letters < 2 || marks > 2 * letters || SETTING.test(words)) return false
  return ![CELL_AS_FIELD, CELLS_IN_A_ROW, MARKS_IN_A_ROW, NUMBERS_FIRST].some((cells) => cells.test(line))
}

/** Lines that hold no cells whatever else they hold: comments, viewer scripts, a signature's dashes. */
const NO_CELLS = /^(?:!|\/\/|#[A-Za-z ]*[A-Za-z]|\[\[ [A-Z]|[-=_]{2,}\s*$|[,;\s]+$)/

/** @throws InvalidPatternError unless only prose and comments follow a place. */
export function requireOnlyProse(text: Uint8Array, from: number, budget: Budget, states = 2): void {
  for (let at = skipSpace(text, from); at < text.length; at = skipSpace(text, lineEnd(text, at))) {
    budget.spend(WORK_PER_JUDGED_LINE, READING)
    const line = headOf(text, at)
    if (NO_CELLS.test(line) || isProse(withStatesAsOnes(line, states))) continue
    throw faultAt(
      text,
      at,
      `${quote(line)} comes after the pattern has ended. Send one pattern, with no other text among its lines.`,
    )
  }
}
