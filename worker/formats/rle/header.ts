/** The line `x = W, y = H, rule = R`, which may run straight into the cells if line breaks were lost. */

import { quote } from '../../life/index.ts'
import { isWellKnown } from '../../rules/names.ts'
import { MAX_RULE_LENGTH, withoutOverlay } from '../../rules/notation.ts'
import type { Size } from '../source.ts'
import {
  BANG,
  blankLength,
  COMMA,
  DOLLAR,
  EQUALS,
  faultAt,
  hasWord,
  headOf,
  isLineEnd,
  lineEnd,
  SEMICOLON,
  skipBlanks,
  skipSpace,
} from '../text/bytes.ts'
import { integerBetween, integerEnd } from '../text/integer.ts'

export interface RleHeader {
  readonly size: Size
  readonly rule: string | undefined
  /** Where the cells begin. */
  readonly end: number
}

/** Where the value of `key =` begins; undefined if that is not what stands at the place. */
function valueAfter(text: Uint8Array, at: number, key: string): number | undefined {
  if (!hasWord(text, at, key)) return undefined
  const equals = skipBlanks(text, at + key.length)
  return text[equals] === EQUALS ? skipBlanks(text, equals + 1) : undefined
}

/** A line of cells may begin with `x` too, and so may an array that a program assigns to x. */
export function isRleHeader(text: Uint8Array, at: number): boolean {
  const value = valueAfter(text, at, 'x')
  return value !== undefined && integerEnd(text, value) > value
}

/** Past the comma after a value, and past a line break that a mail program may have put there. */
function nextKey(text: Uint8Array, from: number): number {
  const at = skipBlanks(text, from)
  return skipSpace(text, text[at] === COMMA || text[at] === SEMICOLON ? at + 1 : at)
}

const unclear = (text: Uint8Array, at: number, what: string): Error =>
  faultAt(
    text,
    at,
    `A line break seems to be lost: in ${quote(headOf(text, at))} it is unclear where the ${what} ends and the cells ` +
      `begin. Put a line break after the ${what}.`,
  )

const RUNS = /^[\dbox.A-F ]*$/
const OTHER_KEY = /,\s*[a-z]+\s*=/i

/**
 * How much of `line` is the rule; undefined if that is unclear. The line stops before any `$` or `!`.
 * @param hasCells Whether it stopped at one, so that it surely ends in cells.
 */
function ruleLength(line: string, hasCells: boolean): number | undefined {
  const cellsFrom = (at: number): boolean => {
    const rest = line.slice(at)
    return RUNS.test(rest) && (hasCells || (/[bo.A]\d* *$/.test(rest) && /[o.A]/.test(rest)))
  }
  for (let space = line.indexOf(' '); space > 0; space = line.indexOf(' ', space + 1)) {
    if (!/[/:,]$/.test(line.slice(0, space).trimEnd()) && cellsFrom(space)) return space
  }
  if (!hasCells && !/\d[bo]*o[\dbo]*$/.test(line)) return line.length
  // With nothing between them, a count could be the rule's last digits. Only a familiar rule settles that.
  const lengths = Array.from(line, (_, i) => i + 1).filter(
    (length) => cellsFrom(length) && isWellKnown(withoutOverlay(line.slice(0, length))),
  )
  const isClear = lengths.length === 1 && !/^\d\d/.test(line.slice(lengths[0] - 1))
  return isClear ? lengths[0] : undefined
}

function readRule(text: Uint8Array, start: number): [rule: string, end: number] {
  // One character for each byte, so that a length in the string is a distance in the text.
  let line = ''
  let at = start
  while (!isLineEnd(text, at) && text[at] !== DOLLAR && text[at] !== BANG && at - start <= MAX_RULE_LENGTH) {
    const blank = blankLength(text, at)
    line += blank > 0 ? ' '.repeat(blank) : String.fromCharCode(text[at])
    at += blank || 1
  }
  const hasCells = !isLineEnd(text, at)
  const otherKey = line.search(OTHER_KEY)
  const length = otherKey < 0 ? ruleLength(line, hasCells) : hasCells ? undefined : otherKey
  if (length === undefined) throw unclear(text, start, 'rule')
  const rule = headOf(text, start, length).trim().replace(/[,;]$/, '')
  return [rule, otherKey < 0 ? start + length : lineEnd(text, at)]
}

/** Reads the header at a place where `isRleHeader` holds. */
export function readRleHeader(text: Uint8Array, start: number): RleHeader {
  const readSide = (at: number, key: string): [side: number, start: number, end: number] => {
    const value = valueAfter(text, at, key)
    const end = value === undefined ? at : integerEnd(text, value)
    if (value === undefined || end === value) {
      throw faultAt(text, at, `Expected "${key} =" and a number, as in the RLE header "x = 3, y = 3, rule = B3/S23".`)
    }
    return [Number(integerBetween(text, value, end) ?? 0), value, end]
  }
  const [width, , widthEnd] = readSide(start, 'x')
  const [height, heightStart, heightEnd] = readSide(nextKey(text, widthEnd), 'y')
  const size = { width, height }
  const key = nextKey(text, heightEnd)
  const ruleStart = valueAfter(text, key, 'rule') ?? valueAfter(text, key, 'rules')
  if (ruleStart !== undefined) {
    const [rule, end] = readRule(text, ruleStart)
    return { size, rule: rule || undefined, end }
  }
  const runsIntoCells = key === heightEnd && key < text.length && text[key] !== BANG
  if (runsIntoCells && heightEnd - heightStart > 1) throw unclear(text, heightStart, 'height')
  return { size, rule: undefined, end: key }
}
