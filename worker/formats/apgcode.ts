/**
 * Catagolue's names for objects, such as `xq4_153`. After the underscore the cells come in strips of
 * five rows, one character to a column, with the top cell as the lowest bit.
 */

import { type Budget, forEachRun, type Pattern, quote } from '../life/index.ts'
import { WRITING } from './output.ts'
import { ScatteredCells } from './points/scattered-cells.ts'
import { bareSource, type Source } from './source.ts'
import { describeAt, faultAt, headOf, isDigit, isLetter, isLineEnd, READING, skipBlanks, ZERO } from './text/bytes.ts'
import { requireOnlyProse } from './text/prose.ts'

const STRIP_ROWS = 5

/** The characters past `v`, as digits of base 36. */
const TWO_EMPTY = 32
const THREE_EMPTY = 33
const MANY_EMPTY = 34
const NEXT_STRIP = 35

/** `y` and a digit stand for this many empty columns. */
const MIN_LONG_GAP = 4
const MAX_LONG_GAP = 39

const WORK_PER_BYTE = 15
const WORK_PER_COLUMN = 50

const PREFIX = /^x([spq])(\d+)_/i
const LABEL = /^(?:yl\d+_|ov_[spq]\d|zz_[a-z\d])/i

export const isApgcode = (line: string): boolean => PREFIX.test(line) || LABEL.test(line)

/** A character's value in base 36, or -1. */
const digitOf = (byte: number): number => (isDigit(byte) ? byte - ZERO : isLetter(byte) ? (byte | 0x20) - 0x57 : -1)

/** Reads the code at a place where `isApgcode` holds. Its first column and row are at (0, 0). */
export function readApgcode(text: Uint8Array, start: number, budget: Budget): Source {
  budget.spend((text.length - start) * WORK_PER_BYTE, READING)
  const code = headOf(text, start).trim()
  const [prefix, kind, number] = PREFIX.exec(code) ?? []
  if (!prefix) {
    throw faultAt(
      text,
      start,
      `The apgcode ${quote(code)} is only a label: it holds no cells. Send the pattern as RLE.`,
    )
  }
  const cells = new ScatteredCells(budget)
  let [x, top, at] = [0, 0, start + prefix.length]
  for (; digitOf(text[at]) >= 0; at++) {
    const digit = digitOf(text[at])
    if (digit === NEXT_STRIP) {
      x = 0
      top += STRIP_ROWS
    } else if (digit === MANY_EMPTY) {
      if (digitOf(text[++at]) < 0) throw faultAt(text, at - 1, 'In an apgcode, a digit or a letter must follow "y".')
      x += MIN_LONG_GAP + digitOf(text[at])
    } else if (digit >= TWO_EMPTY) {
      x += digit === THREE_EMPTY ? 3 : 2
    } else {
      for (let row = 0; row < STRIP_ROWS; row++) if ((digit >> row) & 1) cells.add(x, top + row)
      x++
    }
  }
  if (at === start + prefix.length || !isLineEnd(text, skipBlanks(text, at))) {
    throw faultAt(text, at, `Expected a digit or a letter of the apgcode, but found ${describeAt(text, at)}.`)
  }
  requireOnlyProse(text, at, budget)
  const pattern = cells.finish()
  if (kind.toLowerCase() === 's' && pattern.population !== BigInt(number)) {
    const fault = `${quote(code)} names a still life of ${number} cells, but holds ${pattern.population}.`
    throw faultAt(text, start, `${fault} Check that it was copied whole.`)
  }
  return bareSource('file', pattern)
}

function encodeGap(columns: number): string {
  const rest = columns % MAX_LONG_GAP
  const last = rest < MIN_LONG_GAP ? ['', '0', 'w', 'x'][rest] : `y${(rest - MIN_LONG_GAP).toString(36)}`
  return 'yz'.repeat(Math.floor(columns / MAX_LONG_GAP)) + last
}

/**
 * The text after an apgcode's underscore, for the cells as they lie: cropped, but not turned.
 * Its length follows the pattern's box, so it is meant for small objects.
 */
export function encodeApgcode(pattern: Pattern, budget: Budget): string {
  const { bounds } = pattern
  if (!bounds) return '0'
  const stripCount = Math.ceil(Number(bounds.height) / STRIP_ROWS)
  budget.spend(stripCount * Number(bounds.width) * WORK_PER_COLUMN, WRITING)
  const strips = Array.from({ length: stripCount }, () => new Uint8Array(Number(bounds.width)))
  forEachRun(pattern, bounds, budget, (x, y, length) => {
    for (let i = 0; i < length; i++) strips[Math.floor(y / STRIP_ROWS)][x + i] |= 1 << (y % STRIP_ROWS)
  })
  const encodeStrip = (columns: Uint8Array): string => {
    let [code, gap] = ['', 0]
    for (const column of columns) {
      if (column !== 0) code += encodeGap(gap) + column.toString(36)
      gap = column === 0 ? gap + 1 : 0
    }
    return code
  }
  return strips.map(encodeStrip).join('z')
}
