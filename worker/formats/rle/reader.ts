/** Run-length encoding, with Golly's `#CXRLE` line for position and generation. */

import { type Budget, MAX_INPUT_INTEGER, quote, TooLargeError } from '../../life/index.ts'
import { otherFamilyOf } from '../../rules/names.ts'
import { MAX_RULE_LENGTH, overlayOf, splitSuffix } from '../../rules/notation.ts'
import { unsupportedRule } from '../../rules/refusals.ts'
import { isHistoryLine, ruleFileAfter } from '../carried-rule.ts'
import { NotesBuilder } from '../notes.ts'
import { liesWithin } from '../points/cell-list.ts'
import type { Source, Warning } from '../source.ts'
import { StateLog } from '../states.ts'
import {
  blankLength,
  COMMA,
  faultAt,
  HASH,
  hasWord,
  headOf,
  lineEnd,
  READING,
  skipBlanks,
  skipSpace,
} from '../text/bytes.ts'
import { integerEnd, requireGeneration, requireInteger } from '../text/integer.ts'
import { isRleHeader, readRleHeader } from './header.ts'
import { type Runs, readRuns } from './runs.ts'

const WORK_PER_DIRECTIVE = 5000
const WORK_PER_EXTENSION_BYTE = 25

/** What the `#` lines of one file say. */
class Comments {
  readonly notes = new NotesBuilder()
  position: [x: bigint, y: bigint] | undefined
  generation = 0n
  rule: string | undefined
  keepsHistory = false
  readonly #text: Uint8Array
  readonly #budget: Budget

  constructor(text: Uint8Array, budget: Budget) {
    this.#text = text
    this.#budget = budget
  }

  read(start: number, end: number): void {
    const text = this.#text
    if (hasWord(text, start, '#cxrle')) {
      this.#readExtension(start, end)
    } else if ((hasWord(text, start, '#r') || hasWord(text, start, '#p')) && blankLength(text, start + 2) > 0) {
      // `#P x y` and `#R x y` give a corner, which Golly ignores.
      this.#budget.spend(WORK_PER_DIRECTIVE, READING)
      const value = headOf(text, skipBlanks(text, start + 2), MAX_RULE_LENGTH + 1).trim()
      const isRule = text[start + 1] === 0x72 || (hasWord(text, start, '#r') && /^(?![-+]?\d+$)\S+$/.test(value))
      if (isRule) this.rule = value
    } else if (isHistoryLine(text, start)) {
      this.keepsHistory = true
    } else {
      this.notes.addHashLine(text, start, end)
    }
  }

  #readExtension(start: number, end: number): void {
    const text = this.#text
    this.#budget.spend((end - start) * WORK_PER_EXTENSION_BYTE, READING)
    for (let at = start; at < end; at++) {
      if (hasWord(text, at, 'gen=')) {
        this.#budget.spend(WORK_PER_DIRECTIVE, READING)
        this.generation = requireGeneration(text, skipBlanks(text, at + 4))
      } else if (hasWord(text, at, 'pos=')) {
        this.#budget.spend(WORK_PER_DIRECTIVE, READING)
        const xAt = skipBlanks(text, at + 4)
        const comma = skipBlanks(text, integerEnd(text, xAt))
        if (text[comma] !== COMMA) throw faultAt(text, at, `Write ${quote(headOf(text, at))} as Pos=x,y.`)
        const [x, y] = [xAt, skipBlanks(text, comma + 1)].map((from) => requireInteger(text, from, 'a coordinate'))
        this.position = [BigInt(x), BigInt(y)]
      }
    }
  }
}

const truncated = (rows: number, height: number): Warning => ({
  code: 'truncated-rle',
  detail:
    `The RLE has no "!" and ends after ${rows} of the ${height} rows that its header gives, so it may be cut short. ` +
    'Check that it was copied whole.',
})

/**
 * Reads the file whose comments and titles begin at `start`, and whose header, or else first run, is at `body`.
 */
export function readRle(text: Uint8Array, start: number, body: number, budget: Budget): Source {
  const comments = new Comments(text, budget)
  for (let at = skipSpace(text, start); at < body; at = skipSpace(text, lineEnd(text, at))) {
    if (text[at] === HASH) comments.read(at, lineEnd(text, at))
  }
  const header = isRleHeader(text, body) ? readRleHeader(text, body) : undefined
  const states = new StateLog()
  const readAll = (): Runs =>
    readRuns(text, header?.end ?? body, states, (from, end) => comments.read(from, end), budget)
  let runs: Runs
  let lostStates: TooLargeError | undefined
  try {
    runs = readAll()
  } catch (error) {
    if (!(error instanceof TooLargeError) || states.highest === 1) throw error
    const [rule] = splitSuffix(header?.rule ?? comments.rule ?? '')
    // A family that is not run is the better explanation.
    const family = otherFamilyOf(rule)
    if (!overlayOf(rule)) throw family ? unsupportedRule(rule, family) : error
    // History's marks may cover far more than its live cells, and are seldom wanted.
    lostStates = error
    states.keepsParity = true
    runs = readAll()
  }
  const { position, generation, notes } = comments
  const pattern = position ? runs.pattern.translate(...position) : runs.pattern
  if (pattern.bounds && !liesWithin(pattern.bounds, MAX_INPUT_INTEGER)) {
    throw faultAt(text, body, 'The pattern reaches past the limit of 2^511 on coordinates.')
  }
  const source: Source = {
    kind: 'file',
    pattern,
    generation,
    notes: notes.finish(),
    rule: header?.rule ?? comments.rule,
    ruleFile: runs.end === undefined ? undefined : ruleFileAfter(text, runs.end, budget),
    states: states.withPlaces(text, budget),
    lostStates,
    keepsHistory: comments.keepsHistory,
    headerSize: position ? undefined : header?.size,
  }
  const isShort = header && runs.end === undefined && runs.rows < header.size.height
  return isShort ? { ...source, warnings: [truncated(runs.rows, header.size.height)] } : source
}
