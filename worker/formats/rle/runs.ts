/** The cells of an RLE file: runs such as `3o` and `12b`, with `$` between rows and `!` at the end. */

import {
  type Budget,
  forEachStateCell,
  MAX_INPUT_INTEGER,
  MAX_STATES,
  type Pattern,
  type RowBuilder,
  StateRowBuilder,
} from '../../life/index.ts'
import { ScatteredCells } from '../points/scattered-cells.ts'
import { CAPITAL_A, isStateLetter, noSuchState, STATES_PER_PREFIX, type StateLog } from '../states.ts'
import {
  BANG,
  blankLength,
  CR,
  DOLLAR,
  DOT,
  describeAt,
  faultAt,
  HASH,
  hasWord,
  isDigit,
  LF,
  lineEnd,
  READING,
  skipBlanks,
  ZERO,
} from '../text/bytes.ts'

const WORK_PER_BYTE = 13
/** For each run in a state above 1, and each binary digit of that. */
const WORK_PER_PLANE = 30
/** For a run that is written as a state, which `addShortRuns` does not take. */
const WORK_PER_STATE_RUN = 70
const WORK_PER_ROW = 60
const WORK_PER_SKIP = 40
const WORK_PER_FAR_DIGIT = 100

/** Counts and coordinates stay below this as numbers, so that their sums are exact. */
export const FAR = 2 ** 48

/** From the least coordinate to just past the greatest. */
const MAX_SPAN = 2n * MAX_INPUT_INTEGER + 1n

const [SMALL_B, SMALL_O, SMALL_P, SMALL_Z] = new TextEncoder().encode('bopz')

const MAX_SHORT_COUNT = 9
const NOT_A_CELL = 1

/** For each byte: its value as a count of one digit, or 0; and the bits that a run of it is filled with. */
const SHORT_COUNT = new Uint8Array(256).map((_, byte) => (isDigit(byte) ? byte - ZERO : 0))
const FILL = new Int8Array(256).map((_, byte) => (byte === SMALL_O ? -1 : byte === SMALL_B ? 0 : NOT_A_CELL))

/** Where the runs go: into rows, until a gap is too wide for numbers, and from then on cell by cell. */
class Canvas {
  readonly #budget: Budget
  readonly #states: StateRowBuilder
  readonly #rows: RowBuilder
  #far: ScatteredCells | undefined
  /** What is added to the reader's own x and y. */
  farX = 0n
  farY = 0n
  /** The x after the runs that `addShortRuns` took last. */
  shortRunsEnd = 0

  constructor(budget: Budget) {
    this.#budget = budget
    this.#states = new StateRowBuilder(budget)
    this.#rows = this.#states.live
  }

  addRun(x: number, y: number, length: number, state: number): void {
    if (state > 1) this.#budget.spend((32 - Math.clz32(state - 1)) * WORK_PER_PLANE, READING)
    if (!this.#far) this.#states.addRun(x, y, length, state)
    else for (let i = 0; i < length; i++) this.#far.add(this.farX + BigInt(x + i), this.farY + BigInt(y), state)
  }

  /**
   * Takes `b` and `o` runs with counts of one digit, which are nearly all of a large file, and returns where they end.
   * Digits and letters come in no order that a processor can predict, so the loop uses masks where it could branch.
   */
  addShortRuns(text: Uint8Array, start: number, x: number, y: number): number {
    this.shortRunsEnd = x
    if (this.#far) return start
    let [at, bits, width] = [start, 0, 0]
    for (const last = text.length - 1; at < last; ) {
      const count = SHORT_COUNT[text[at]]
      const hasCount = (count + 15) >> 4
      const fill = FILL[text[at + hasCount]]
      if (fill === NOT_A_CELL) break
      const length = count + 1 - hasCount
      bits |= (((1 << length) - 1) & fill) << width
      width += length
      at += 1 + hasCount
      if (width <= 32 - MAX_SHORT_COUNT) continue
      this.#rows.addBits(this.shortRunsEnd, y, bits)
      this.shortRunsEnd += width
      bits = width = 0
    }
    if (bits !== 0) this.#rows.addBits(this.shortRunsEnd, y, bits)
    this.shortRunsEnd += width
    return at
  }

  leap(dx: bigint, dy: bigint): void {
    if (!this.#far) {
      const far = new ScatteredCells(this.#budget)
      forEachStateCell(this.#states.finish(), this.#budget, (x, y, state) => far.add(x, y, state))
      this.#far = far
    }
    this.farX += dx
    this.farY += dy
  }

  finish(): Pattern {
    return (this.#far ?? this.#states).finish()
  }
}

/** The exact value of the count whose digits, perhaps broken across lines, lie between two places. */
function exactCount(text: Uint8Array, start: number, end: number, budget: Budget): bigint {
  let count = 0n
  for (let at = start; at < end; at++) {
    if (!isDigit(text[at])) continue
    budget.spend(WORK_PER_FAR_DIGIT, READING)
    count = count * 10n + BigInt(text[at] - ZERO)
    if (count > MAX_SPAN) throw faultAt(text, start, 'This count goes past the limit of 2^511 on coordinates.')
  }
  return count
}

export interface Runs {
  readonly pattern: Pattern
  /** Where their `!` is, if they have one. */
  readonly end: number | undefined
  /** How many rows they have begun. It is rounded past 2^53. */
  readonly rows: number
}

/**
 * Reads runs from a place up to `!` or the end, with the first cell at (0, 0).
 * @param comment Takes each `#` line among the runs.
 */
export function readRuns(
  text: Uint8Array,
  start: number,
  states: StateLog,
  comment: (start: number, end: number) => void,
  budget: Budget,
): Runs {
  budget.spend((text.length - start) * WORK_PER_BYTE, READING)
  const canvas = new Canvas(budget)
  let x = 0
  let y = 0
  let count = 0
  /** Where the pending count starts, or -1. */
  let countAt = -1
  let end: number | undefined
  for (let at = start; at < text.length; at++) {
    if (countAt < 0 && x < FAR / 2) {
      at = canvas.addShortRuns(text, at, x, y)
      x = canvas.shortRunsEnd
      if (at === text.length) break
    }
    const byte = text[at]
    if (isDigit(byte)) {
      if (countAt < 0) countAt = at
      count = count * 10 + (byte - ZERO)
      continue
    }
    let state = byte === SMALL_O ? 1 : 0
    if (state === 0 && byte !== SMALL_B && byte !== DOLLAR && byte !== DOT) {
      if (byte === LF || byte === CR) continue
      if (byte === BANG) {
        end = at
        break
      }
      if (isStateLetter(byte)) {
        state = byte - CAPITAL_A + 1
        if (state > 1) states.see(state, at)
      } else if (byte >= SMALL_P && byte < SMALL_Z && isStateLetter(text[at + 1])) {
        state = (byte - SMALL_P + 1) * STATES_PER_PREFIX + text[at + 1] - CAPITAL_A + 1
        if (state >= MAX_STATES) throw faultAt(text, at, noSuchState(state))
        states.see(state, at++)
      } else if (byte >= SMALL_P && byte <= SMALL_Z) {
        // Old files highlight some live cells with other letters.
        state = 1
      } else {
        budget.spend(WORK_PER_SKIP, READING)
        at = skipNonCells(text, at, countAt >= 0, comment) - 1
        continue
      }
      budget.spend(WORK_PER_STATE_RUN, READING)
      if (states.keepsParity) state &= 1
    }

    let length = 1
    if (countAt >= 0) {
      if (count === 0) throw faultAt(text, countAt, 'A run cannot have the count 0. Leave the run out.')
      length = count
    }
    if (state > 0) canvas.addRun(x, y, length, state)
    const isNewRow = byte === DOLLAR
    if ((isNewRow ? y : x) + length >= FAR) {
      const gap = countAt < 0 ? 1n : exactCount(text, countAt, at, budget)
      canvas.leap(isNewRow ? 0n : gap, isNewRow ? gap : 0n)
      if (canvas.farX > MAX_SPAN || canvas.farY > MAX_SPAN) {
        throw faultAt(text, at, 'This run goes past the limit of 2^511 on coordinates.')
      }
      length = 0
    }
    if (isNewRow) {
      x = 0
      y += length
      canvas.farX = 0n
      budget.spend(WORK_PER_ROW, READING)
    } else {
      x += length
    }
    count = 0
    countAt = -1
  }
  if (countAt >= 0 && end === undefined)
    throw faultAt(text, countAt, 'The text ends in a count, so it seems cut short. Send all of it.')
  const rows = Number(canvas.farY) + y + (x > 0 || canvas.farX > 0n ? 1 : 0)
  return { pattern: canvas.finish(), end, rows }
}

/** Past the blanks, comment or viewer script at a place. Anything else there is a fault. */
function skipNonCells(
  text: Uint8Array,
  at: number,
  isInCount: boolean,
  comment: (start: number, end: number) => void,
): number {
  if (blankLength(text, at) > 0) {
    const end = skipBlanks(text, at)
    if (isDigit(text[at - 1]) && isInCount && isDigit(text[end])) {
      throw faultAt(text, at, 'A blank stands inside a count. Take it out, or put the missing "b", "o" or "$" there.')
    }
    return end
  }
  let lineStart = at
  while (lineStart > 0 && (text[lineStart - 1] === 0x20 || text[lineStart - 1] === 0x09)) lineStart--
  const startsLine = text[lineStart - 1] === LF || text[lineStart - 1] === CR
  if (startsLine && !isInCount && (text[at] === HASH || hasWord(text, at, '[[ '))) {
    const end = lineEnd(text, at)
    if (text[at] === HASH) comment(at, end)
    return end
  }
  throw faultAt(
    text,
    at,
    `${describeAt(text, at)} has no meaning in RLE. Cells are counts, "b" (dead), "o" (alive) and "$" (next row), up to "!".`,
  )
}
