/**
 * Life 1.05 (blocks of `.` and `*`), Life 1.06 (a cell to a line) and the Xlife files that they grew from.
 * Files often hold another version than they claim, so one reader takes each line for what it is.
 */

import { type Budget, CONWAY, quote } from '../../life/index.ts'
import { ruleWithGrid, toGollyCoordinates } from '../../rules/grid-notation.ts'
import { MAX_RULE_LENGTH } from '../../rules/notation.ts'
import { NotesBuilder } from '../notes.ts'
import type { Writer } from '../output.ts'
import { requireReadableCells, requireReadablePlace } from '../read-back.ts'
import { deferredSource, type Source } from '../source.ts'
import {
  COMMA,
  DOT,
  describeAt,
  faultAt,
  HASH,
  hasWord,
  headOf,
  isDigit,
  isLetter,
  isLineEnd,
  lineEnd,
  READING,
  SPACE,
  STAR,
  skipBlanks,
  skipSpace,
} from '../text/bytes.ts'
import { integerEnd, requireInteger } from '../text/integer.ts'
import { isProse, requireOnlyProse, WORK_PER_JUDGED_LINE } from '../text/prose.ts'
import { listCells } from './cell-list.ts'
import { ScatteredCells } from './scattered-cells.ts'

const WORK_PER_BYTE = 12
const WORK_PER_ROW = 60

/** The length of `0 0` and a line end. */
const MIN_CELL_BYTES = 4n

/** Xlife's tags for named blocks, included files, rules, run lengths and more states. */
const XLIFE_TAGS = 'BEIUMT'

type Coordinate = number | bigint

const isLiveMark = (byte: number): boolean => byte === STAR || (byte | 0x20) === 0x6f

const plus = (coordinate: Coordinate, offset: number): Coordinate =>
  typeof coordinate === 'number' ? coordinate + offset : coordinate + BigInt(offset)

export const isLifeHeader = (text: Uint8Array, at: number): boolean =>
  hasWord(text, at, '#life') && /^#life\s*(?:1\.|$)/i.test(headOf(text, at, 20))

/** The letter of a line such as `#P 1 2` or `#RB3/S23`; empty for one such as `#Pulsar`. */
export const tagAt = (text: Uint8Array, at: number): string =>
  isLetter(text[at + 1]) && (!isLetter(text[at + 2]) || isDigit(text[at + 3])) ? String.fromCharCode(text[at + 1]) : ''

class LifeReader {
  readonly #text: Uint8Array
  readonly #budget: Budget
  readonly #cells: ScatteredCells
  readonly #notes = new NotesBuilder()
  #rule: string | undefined
  /** Whether there was a `#Life` line, which no Xlife file has. */
  #hasHeader = false
  /** The pair that was read last. */
  #x: Coordinate = 0
  #y: Coordinate = 0
  /** The open block's corner, and how many rows it has. */
  #left: Coordinate = 0
  #top: Coordinate = 0
  #rows = 0

  constructor(text: Uint8Array, budget: Budget) {
    this.#text = text
    this.#budget = budget
    this.#cells = new ScatteredCells(budget)
  }

  read(start: number): Source {
    const text = this.#text
    // As in Golly, an empty line is not a row: a dead row is written as ".".
    for (let at = skipSpace(text, start); at < text.length; at = skipSpace(text, at)) {
      if (text[at] === HASH) {
        this.#readHashLine(at, lineEnd(text, at))
        at = lineEnd(text, at)
      } else if (integerEnd(text, at) > at) {
        at = this.#readPair(at)
        this.#cells.add(this.#x, this.#y)
      } else if (isLetter(text[at]) && this.#isProse(at)) {
        requireOnlyProse(text, at, this.#budget)
        break
      } else {
        at = this.#readRow(at)
      }
    }
    return deferredSource({ kind: 'file', generation: 0n, notes: this.#notes.finish(), rule: this.#rule }, this.#cells)
  }

  #isProse(at: number): boolean {
    if (isLiveMark(this.#text[at]) && (isLiveMark(this.#text[at + 1]) || !isLetter(this.#text[at + 1]))) return false
    this.#budget.spend(WORK_PER_JUDGED_LINE, READING)
    return isProse(headOf(this.#text, at))
  }

  /** Reads two coordinates that end a line, and returns its end. */
  #readPair(start: number): number {
    const text = this.#text
    this.#x = requireInteger(text, start, 'a coordinate')
    const gap = skipBlanks(text, integerEnd(text, start))
    const second = text[gap] === COMMA ? skipBlanks(text, gap + 1) : gap
    this.#y = requireInteger(text, second, 'the y coordinate')
    const end = skipBlanks(text, integerEnd(text, second))
    if (isLineEnd(text, end)) return end
    throw faultAt(text, end, `${describeAt(text, end)} follows a pair of coordinates. Put one "x y" on each line.`)
  }

  #readRow(start: number): number {
    const text = this.#text
    this.#budget.spend(WORK_PER_ROW, READING)
    const y = plus(this.#top, this.#rows++)
    let at = start
    for (; text[at] === DOT || isLiveMark(text[at]); at++) {
      if (text[at] !== DOT) this.#cells.add(plus(this.#left, at - start), y)
    }
    const end = skipBlanks(text, at)
    if (isLineEnd(text, end)) return end
    const cure = 'In Life 1.05 a row is "." and "*"; in Life 1.06 a line is "x y".'
    throw faultAt(text, at, `${describeAt(text, at)} is not a cell. ${cure}`)
  }

  #readHashLine(start: number, end: number): void {
    const text = this.#text
    const tag = tagAt(text, start)
    const value = tag ? skipBlanks(text, start + 2) : start
    if (tag === 'P') {
      if (value < end) this.#readPair(value)
      this.#left = value < end ? this.#x : 0
      this.#top = value < end ? this.#y : 0
      this.#rows = 0
    } else if (tag === 'N' && value === end) {
      this.#rule = undefined
    } else if (tag === 'R' || tag === 'r') {
      this.#budget.spend(WORK_PER_JUDGED_LINE, READING)
      const rule = headOf(text, value, MAX_RULE_LENGTH + 1).trim()
      if (/^[-+]?\d+\s+[-+]?\d+$/.test(rule)) {
        if (/[1-9]/.test(rule)) throw this.#xlifeFault(start)
      } else if (rule) this.#rule = rule
    } else if (tag && XLIFE_TAGS.includes(tag) && !this.#hasHeader) {
      throw this.#xlifeFault(start)
    } else if (hasWord(text, start, '#life')) {
      this.#hasHeader = true
    } else if (tag !== 'A') {
      this.#notes.addHashLine(text, start, end)
    }
  }

  #xlifeFault(at: number): Error {
    return faultAt(
      this.#text,
      at,
      `${quote(headOf(this.#text, at))} is an Xlife command. Edgelife reads only the Xlife files that are plain ` +
        'pictures or lists of cells. Save the pattern as RLE.',
    )
  }
}

/** Reads the file whose first `#` line is at `start`. */
export function readLife(text: Uint8Array, start: number, budget: Budget): Source {
  budget.spend((text.length - start) * WORK_PER_BYTE, READING)
  return new LifeReader(text, budget).read(start)
}

/** The format has no place for notes or a generation. Nor has it for a rule, but Golly and MCell take `#R`. */
export const writeLife106: Writer = (content, output, budget) => {
  output.expect(content.pattern.population * MIN_CELL_BYTES)
  const pattern = toGollyCoordinates(content)
  requireReadablePlace(pattern)
  requireReadableCells(pattern, budget)
  output.line('#Life 1.06')
  const rule = ruleWithGrid(content)
  if (rule !== CONWAY.name) output.line(`#R ${rule}`)
  listCells(pattern, budget, (x, y) => {
    output.integer(x)
    output.byte(SPACE)
    output.integer(y)
    output.endLine()
  })
}
