/** MCell's own format: `#` lines that give the family, the rule and the board, and `#L` lines of runs. */

import {
  type Budget,
  MAX_STATES,
  type Pattern,
  quote,
  StateRowBuilder,
  UnsupportedRuleError,
} from '../../life/index.ts'
import { MAX_RULE_LENGTH } from '../../rules/notation.ts'
import { NotesBuilder } from '../notes.ts'
import { FAR } from '../rle/runs.ts'
import type { Size, Source } from '../source.ts'
import { CAPITAL_A, isStateLetter, noSuchState, STATES_PER_PREFIX, StateLog } from '../states.ts'
import {
  blankLength,
  DOLLAR,
  DOT,
  describeAt,
  faultAt,
  HASH,
  hasWord,
  headOf,
  isDigit,
  isLetter,
  lineEnd,
  READING,
  skipBlanks,
  skipSpace,
  ZERO,
} from '../text/bytes.ts'
import { requireOnlyProse, WORK_PER_JUDGED_LINE } from '../text/prose.ts'

const WORK_PER_BYTE = 15
const WORK_PER_RUN = 70
const WORK_PER_PLANE = 30

const [SMALL_A, SMALL_J] = new TextEncoder().encode('aj')

/** The families whose rules are spelt as Golly spells them. */
const PLAIN_GAMES = ['life', 'generations', 'larger than life']

/** The rules of other families that are built in, by their `#RULE` in lower case. */
const BUILT_IN = new Map([
  ['wireworld', 'WireWorld'],
  ['1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3', 'WireWorld'],
])

/** The `#L` lines, which join into one stream. */
class Runs {
  readonly states = new StateLog()
  readonly #rows: StateRowBuilder
  readonly #text: Uint8Array
  readonly #budget: Budget
  #x = 0
  #y = 0
  #count = 0
  /** Where the pending count starts, or -1. */
  #countAt = -1

  constructor(text: Uint8Array, budget: Budget) {
    this.#text = text
    this.#budget = budget
    this.#rows = new StateRowBuilder(budget)
  }

  read(start: number, end: number): void {
    const text = this.#text
    for (let at = start; at < end; at++) {
      const byte = text[at]
      if (isDigit(byte)) {
        if (this.#countAt < 0) this.#countAt = at
        this.#count = this.#count * 10 + byte - ZERO
      } else if (byte === DOT) {
        this.#x += this.#takeCount(this.#x)
      } else if (byte === DOLLAR) {
        this.#y += this.#takeCount(this.#y)
        this.#x = 0
      } else if (isStateLetter(byte)) {
        this.#addRun(byte - CAPITAL_A + 1, at)
      } else if (byte >= SMALL_A && byte <= SMALL_J && isStateLetter(text[at + 1])) {
        this.#addRun((byte - SMALL_A + 1) * STATES_PER_PREFIX + text[at + 1] - CAPITAL_A + 1, at++)
      } else if (blankLength(text, at) > 0 && (this.#countAt < 0 || skipBlanks(text, at) === end)) {
        at = skipBlanks(text, at) - 1
      } else {
        const cure = 'Cells are counts, "." (dead), the states "A" to "X" and "aA" to "jO", and "$" (next row).'
        throw faultAt(text, at, `${describeAt(text, at)} has no meaning here in an MCell file. ${cure}`)
      }
    }
  }

  finish(): Pattern {
    if (this.#countAt < 0) return this.#rows.finish()
    throw faultAt(this.#text, this.#countAt, 'The cells end in a count, so the file seems cut short. Send all of it.')
  }

  #takeCount(from: number): number {
    if (this.#countAt < 0) return 1
    const count = this.#count
    if (count === 0 || from + count >= FAR) {
      throw faultAt(
        this.#text,
        this.#countAt,
        'A count must be 1 or more, and keep the cells within 2^48 of the corner.',
      )
    }
    this.#count = 0
    this.#countAt = -1
    return count
  }

  #addRun(state: number, at: number): void {
    if (state >= MAX_STATES) throw faultAt(this.#text, at, noSuchState(state))
    if (state > 1) this.states.see(state, at)
    this.#budget.spend(WORK_PER_RUN + (32 - Math.clz32(state - 1)) * WORK_PER_PLANE, READING)
    const length = this.#takeCount(this.#x)
    this.#rows.addRun(this.#x, this.#y, length, state)
    this.#x += length
  }
}

/** What the other lines say. */
class Settings {
  game = 'Life'
  rule = ''
  gollyRule = ''
  board: Size | undefined
  wraps = false

  read(text: Uint8Array, start: number): void {
    const [, tag = '', value = ''] = /^#(\w+)\s*(.*?)\s*$/s.exec(headOf(text, start, MAX_RULE_LENGTH)) ?? []
    const wrong = (form: string): Error =>
      faultAt(text, start, `${quote(headOf(text, start))} is unclear. Write it as ${form}.`)
    switch (tag.toUpperCase()) {
      case 'GAME':
        this.game = value
        break
      case 'RULE':
        this.rule = (this.rule + value).slice(0, MAX_RULE_LENGTH + 1)
        break
      case 'GOLLY':
        this.gollyRule = value
        break
      case 'BOARD': {
        const [, width, height] = /^([1-9]\d{0,8}) ?x ?([1-9]\d{0,8})$/i.exec(value) ?? []
        if (!width) throw wrong('#BOARD 100x80')
        this.board = { width: Number(width), height: Number(height) }
        break
      }
      case 'WRAP':
        if (value !== '0' && value !== '1') throw wrong('#WRAP 0 or #WRAP 1')
        this.wraps = value === '1'
        break
      case 'DIV':
        if (/^#SYSTEM\W*act=1/i.test(value)) {
          throw new UnsupportedRuleError(
            'This MCell file turns on diversities, such as noise or a black hole, which Edgelife does not run. ' +
              'Take out its #DIV lines to run it without them.',
          )
        }
    }
  }

  /** As an RLE header would give it. */
  get ruleWithGrid(): string {
    const { game, board } = this
    const isPlain = PLAIN_GAMES.includes(game.toLowerCase())
    const own = this.rule || (game.toLowerCase() === 'life' ? 'B3/S23' : '')
    const rule = this.gollyRule || (isPlain ? own : BUILT_IN.get(own.toLowerCase()))
    if (!rule) {
      throw new UnsupportedRuleError(
        `This is an MCell file of the family ${quote(game)}, ${isPlain ? 'but it has no #RULE' : 'which Edgelife does not run'}. ` +
          'It runs Life, Generations, Larger than Life and WireWorld, or the rule that a #GOLLY line names.',
      )
    }
    return board && !rule.includes(':') ? `${rule}:${this.wraps ? 'T' : 'P'}${board.width},${board.height}` : rule
  }
}

/** In Golly's coordinates, where MCell would put the cells: in the middle of the board, or just past it. */
function centred(pattern: Pattern, { width, height }: Size): Pattern {
  if (!pattern.bounds) return pattern
  const shift = (side: number, extent: bigint): bigint => ((BigInt(side) + 1n - extent) >> 1n) - BigInt(side >> 1)
  return pattern.translate(shift(width, pattern.bounds.width), shift(height, pattern.bounds.height))
}

/** Reads the file whose `#MCell` line is at `start`. */
export function readMcell(text: Uint8Array, start: number, budget: Budget): Source {
  budget.spend((text.length - start) * WORK_PER_BYTE, READING)
  const [runs, settings, notes] = [new Runs(text, budget), new Settings(), new NotesBuilder()]
  for (let at = start, end = start; at < text.length; at = skipSpace(text, end)) {
    end = lineEnd(text, at)
    if (text[at] !== HASH) {
      requireOnlyMcellProse(text, at, budget)
      break
    }
    if (hasWord(text, at, '#l') && (at + 2 === end || blankLength(text, at + 2) > 0)) {
      runs.read(skipBlanks(text, at + 2), end)
    } else if (!isLetter(text[at + 2])) {
      notes.addHashLine(text, at, end)
    } else {
      budget.spend(WORK_PER_JUDGED_LINE, READING)
      settings.read(text, at)
    }
  }
  const { ruleWithGrid: rule, board } = settings
  const cells = runs.finish()
  const pattern = board ? centred(cells, board) : cells
  const states = runs.states.withPlaces(text, budget)
  return { kind: 'file', pattern, generation: 0n, notes: notes.finish(), rule, states, showsAges: true }
}

/** Remarks may follow the file. A line that was broken in two must not pass for one, and hide the cells after it. */
function requireOnlyMcellProse(text: Uint8Array, from: number, budget: Budget): void {
  const isRuns = /^(?:[\d.$]|[a-j]?[A-X])+\s*$/.test(headOf(text, from))
  let at = from
  while (at < text.length && !hasWord(text, at, '#l ')) at = skipSpace(text, lineEnd(text, at))
  if (isRuns || at < text.length) {
    throw faultAt(
      text,
      from,
      `${quote(headOf(text, from))} lacks the "#" that starts each line of an MCell file. Join it to the line above.`,
    )
  }
  requireOnlyProse(text, from, budget)
}
