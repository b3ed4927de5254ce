/** David Bell's dbLife: plaintext with counts, so that `13..O` is 14 dead cells and a live one. */

import { type Budget, RowBuilder } from '../../life/index.ts'
import { NotesBuilder } from '../notes.ts'
import { FAR } from '../rle/runs.ts'
import type { Source } from '../source.ts'
import {
  BANG,
  DOT,
  describeAt,
  faultAt,
  headOf,
  isDigit,
  isLineEnd,
  lineEnd,
  nextLine,
  READING,
  skipBlanks,
  skipSpace,
  ZERO,
} from '../text/bytes.ts'
import { WORK_PER_JUDGED_LINE } from '../text/prose.ts'

const WORK_PER_BYTE = 40
const WORK_PER_LINE = 200
const WORK_PER_TRIED_LINE = 400
const WORK_PER_TRIED_BYTE = 10

const CAPITAL_O = 0x4f

/** Moves the editor's cursor to the pattern's corner, as in `87k45h@!`. */
const CURSOR_LINE = /^(?:\d*[hjkl])*@!?\s*$/

/** A count is never 0 or 1, so those are slips in plaintext. */
const COUNTED_ROW = /^(?:[2-9]|[1-9]\d+)[.O][\d.O]*\s*$/

function isDbLifeLine(text: Uint8Array, at: number, budget: Budget): boolean {
  // The first count may stand far along the row.
  let plain = at
  while (text[plain] === DOT || text[plain] === CAPITAL_O) plain++
  if (isLineEnd(text, plain) || text[plain] === BANG) return false
  budget.spend(WORK_PER_JUDGED_LINE, READING)
  const head = headOf(text, plain)
  return CURSOR_LINE.test(head) || COUNTED_ROW.test(head)
}

/** Whether some line from a place on is one that only dbLife has. */
export function isDbLife(text: Uint8Array, from: number, budget: Budget): boolean {
  for (let at = skipSpace(text, from); at < text.length; at = skipSpace(text, lineEnd(text, at))) {
    budget.spend(WORK_PER_TRIED_LINE + (lineEnd(text, at) - at) * WORK_PER_TRIED_BYTE, READING)
    if (isDbLifeLine(text, at, budget)) return true
  }
  return false
}

function readRow(text: Uint8Array, start: number, end: number, y: number, rows: RowBuilder): void {
  for (let [at, x] = [start, 0]; at < end; at++) {
    const first = at
    let count = isDigit(text[at]) ? 0 : 1
    while (isDigit(text[at])) count = count * 10 + text[at++] - ZERO
    if (text[at] !== DOT && text[at] !== CAPITAL_O) {
      if (at === first && skipBlanks(text, at) === end) return
      const cure = 'A row is "." (dead) and "O" (alive), each with or without a count before it.'
      throw faultAt(text, at, `Expected a cell of dbLife but found ${describeAt(text, at)}. ${cure}`)
    }
    if (count === 0 || x + count >= FAR) {
      throw faultAt(text, first, 'A count must be 1 or more, and keep the cells within 2^48 of the corner.')
    }
    if (text[at] === CAPITAL_O) rows.addRun(x, y, count)
    x += count
  }
}

/** Reads the text whose comments begin at `start`, and whose rows begin at `body`. */
export function readDbLife(text: Uint8Array, start: number, body: number, budget: Budget): Source {
  budget.spend((text.length - start) * WORK_PER_BYTE, READING)
  const [rows, notes] = [new RowBuilder(budget), new NotesBuilder()]
  let [y, hasRows] = [0, false]
  for (let line = skipSpace(text, start), end = line; line < text.length; line = nextLine(text, end)) {
    budget.spend(WORK_PER_LINE, READING)
    const at = skipBlanks(text, line)
    end = lineEnd(text, at)
    if (text[at] === BANG) {
      notes.add('comment', text, skipBlanks(text, at + 1), end)
    } else if (at >= body) {
      if (!hasRows && at < end) budget.spend(WORK_PER_JUDGED_LINE, READING)
      // Golly does not move the cursor, but counts its line as a row. Further down, that would misplace cells.
      if (at < end && (hasRows || !CURSOR_LINE.test(headOf(text, at)))) {
        readRow(text, at, end, y, rows)
        hasRows = true
      }
      y++
    }
  }
  return { kind: 'file', pattern: rows.finish(), generation: 0n, notes: notes.finish() }
}
