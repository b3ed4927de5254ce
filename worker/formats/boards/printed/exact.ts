/**
 * A program's output, read just as it stands. Nothing is filled in or passed over, since a short row or a second board
 * is evidence of what the program did.
 */

import { type Budget, quote } from '../../../life/index.ts'
import { fencedAt } from '../../detect/fence.ts'
import { faultAt, headOf, isLineEnd, lineEnd, nextLine, READING, skipBlanks, skipSpace } from '../../text/bytes.ts'
import { isProse, WORK_PER_JUDGED_LINE } from '../../text/prose.ts'
import { areConsistent, DEAD_MARKS, DIGIT_MARKS, MIXED_MARKS, NO_MARK, raggedRow } from '../marks.ts'
import type { CellSink } from '../sink.ts'
import { type BoardRead, opensBracket, readBrackets } from './brackets.ts'
import { CellReader, LONGEST_WORD } from './cells.ts'
import { type LayoutRead, opensTable, readLayout, requireSize, sizeLineAt } from './layouts.ts'
import { ANY, LineReader, NO_FAULT } from './line.ts'

const WORK_PER_BYTE = 4
const WORK_PER_LINE_BYTE = 20
const WORK_PER_LINE = 500

const MAX_TITLE_LINES = 20

const LOST_SPACES = ' If a space is a dead cell, keep those at the ends of the rows too.'

/** `board = `, `int[][] board = `, `Output: `, and `after ` as `console.log('after', board)` prints it. */
const LABEL = /^(?:[a-z][\w .:<>,[\]]*=|[a-z][\w ()]*:|[a-z][\w ]* (?=[[{(]))[ \t]*/i

/** Past titles such as "Generation 1" and a label. After a title it is the start of a line, whose blanks may be cells. */
function skipHeading(text: Uint8Array, start: number, isMisprint: (line: string) => boolean, budget: Budget): number {
  let from = start
  for (let line = 0; line < MAX_TITLE_LINES; line++) {
    budget.spend(WORK_PER_JUDGED_LINE, READING)
    const at = skipSpace(text, from)
    const head = headOf(text, at)
    const label = LABEL.exec(head)?.[0] ?? ''
    const isLabelled = /[=:]/.test(label) || (label !== '' && !opensBracket(head) && !isMisprint(head))
    // In "Generation: 1" what follows the label is no row.
    if (isLabelled && opensBracket(head.slice(label.length))) return at + label.length
    const isCells =
      opensBracket(head) || opensTable(head) || /^(?:[-\d]|true\b|false\b)/i.test(head) || isMisprint(head)
    if (isCells || !(/[=:]/.test(label) || isProse(head))) break
    from = nextLine(text, lineEnd(text, at))
  }
  return from
}

/** Stops at an empty line, which is where a program began to print something else. */
function readLines(text: Uint8Array, start: number, sink: CellSink, budget: Budget): BoardRead {
  const cells = new CellReader(text, sink, budget)
  const lines = new LineReader(cells, ANY)
  let [at, width, height] = [start, 0, 0]
  while (!isLineEnd(text, at)) {
    const end = lineEnd(text, at)
    budget.spend(WORK_PER_LINE + (end - at) * WORK_PER_LINE_BYTE, READING)
    const fault = lines.read(at, end)
    if (fault !== NO_FAULT) {
      const [word] = /^.[^\s,;]*/s.exec(headOf(text, fault, LONGEST_WORD)) ?? ['']
      throw cells.notACell(fault, fault + new TextEncoder().encode(word).length)
    }
    if (!areConsistent(cells.marks)) throw faultAt(text, at, MIXED_MARKS)
    if (height > 0 && sink.width !== width) {
      const showsDead = (cells.marks & (DEAD_MARKS | DIGIT_MARKS)) !== 0 || cells.marks === NO_MARK
      throw faultAt(text, at, raggedRow(sink.width, width) + (showsDead ? '' : LOST_SPACES))
    }
    width = sink.width
    sink.endRow(height++)
    at = skipBlanks(text, nextLine(text, end))
  }
  return { width, height, end: skipSpace(text, at) }
}

function readBoard(text: Uint8Array, top: number, sink: CellSink, budget: Budget): LayoutRead {
  const laidOut = readLayout(text, top, sink, budget)
  if (laidOut) return laidOut
  const at = skipSpace(text, top)
  if (at >= text.length) throw faultAt(text, at, `There are no cells. ${sink.adviceFor('')}`)
  return (opensBracket(headOf(text, at)) ? readBrackets : readLines)(text, at, sink, budget)
}

/**
 * Reads the one board in a text that `decode` has prepared.
 * @param isMisprint Whether a line that looks like a title was printed in place of the board, as `None` is.
 * @throws InvalidPatternError
 */
export function readExactBoard(
  whole: Uint8Array,
  sink: CellSink,
  isMisprint: (line: string) => boolean,
  budget: Budget,
): Omit<LayoutRead, 'end'> {
  budget.spend(whole.length * WORK_PER_BYTE, READING)
  const { text, start } = fencedAt(whole, skipSpace(whole, 0)) ?? { text: whole, start: 0 }
  const top = skipHeading(text, start, isMisprint, budget)
  const sizeLine = sizeLineAt(text, skipSpace(text, top))
  const { end, ...size } = readBoard(text, sizeLine?.next ?? top, sink, budget)
  if (sizeLine) requireSize(text, sizeLine, size)
  if (end >= text.length) return size
  throw faultAt(text, end, `${quote(headOf(text, end))} follows the board. Send one board, and nothing after it.`)
}
