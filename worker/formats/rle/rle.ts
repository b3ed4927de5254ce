/** Run-length encoding, with Golly's `#CXRLE` line for position and generation. */

import { type Box, type Budget, forEachRun, MAX_INPUT_INTEGER, type Pattern, quote } from '../../life/index.ts'
import { min } from '../../life/integers.ts'
import { cappedSumOverLeaves, leafPopulation, workOfMeasuring } from '../../life/tree/measure.ts'
import { LEAF_SIDE, LEAF_WORDS, type Node } from '../../life/tree/nodes.ts'
import { ruleWithGrid, toGollyCoordinates } from '../../rules/grid-notation.ts'
import { MAX_RULE_LENGTH } from '../../rules/notation.ts'
import { HASH_TAGS, NotesBuilder, noteLines } from '../notes.ts'
import { type Output, WRITING, type Writer } from '../output.ts'
import { liesWithin, listCells } from '../points/cell-list.ts'
import {
  requireReadableCells,
  requireReadableGeneration,
  requireReadablePlace,
  requireReadableRows,
} from '../read-back.ts'
import type { Source, Warning } from '../source.ts'
import { States } from '../states.ts'
import {
  blankLength,
  COMMA,
  DOLLAR,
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
import { FAR, readRuns } from './runs.ts'

const WORK_PER_DIRECTIVE = 5000
const WORK_PER_EXTENSION_BYTE = 25
const WORK_PER_RUN = 30

/** What the `#` lines of one file say. */
class Comments {
  readonly notes = new NotesBuilder()
  position: [x: bigint, y: bigint] | undefined
  generation = 0n
  rule: string | undefined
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
  const states = new States(text, header?.rule ?? comments.rule)
  const runs = readRuns(text, header?.end ?? body, states, (from, end) => comments.read(from, end), budget)
  const { position, generation, notes } = comments
  const pattern = position ? runs.pattern.translate(...position) : runs.pattern
  if (pattern.bounds && !liesWithin(pattern.bounds, MAX_INPUT_INTEGER)) {
    throw faultAt(text, body, 'The pattern reaches past the limit of 2^511 on coordinates.')
  }
  const headerSize = position ? undefined : header?.size
  const rule = header?.rule ?? comments.rule
  const source: Source = { kind: 'file', pattern, generation, notes: notes.finish(), rule, headerSize }
  const isShort = header && !runs.hasEnd && runs.rows < header.size.height
  return isShort ? { ...source, warnings: [truncated(runs.rows, header.size.height)] } : source
}

const MAX_LINE_LENGTH = 70
const [SMALL_B, SMALL_O, BANG] = new TextEncoder().encode('bo!')

function digitCount(count: number | bigint): number {
  return count < 10 ? 1 : count < 100 ? 2 : count < 1000 ? 3 : String(count).length
}

/** Writes runs, and breaks lines between them. */
class RunWriter {
  readonly #output: Output
  #column = 0

  constructor(output: Output) {
    this.#output = output
  }

  /** A count of 0 writes nothing. */
  write(count: number | bigint, symbol: number): void {
    if (count < 1) return
    const length = count > 1 ? digitCount(count) + 1 : 1
    if (this.#column + length > MAX_LINE_LENGTH && this.#column > 0) {
      this.#output.endLine()
      this.#column = 0
    }
    if (count > 1) this.#output.integer(count)
    this.#output.byte(symbol)
    this.#column += length
  }
}

function writeNearRuns(pattern: Pattern, bounds: Box, runs: RunWriter, budget: Budget): void {
  let [column, row] = [0, 0]
  forEachRun(pattern, bounds, budget, (x, y, length) => {
    budget.spend(WORK_PER_RUN, WRITING)
    if (y !== row) {
      runs.write(y - row, DOLLAR)
      column = 0
      row = y
    }
    runs.write(x - column, SMALL_B)
    runs.write(length, SMALL_O)
    column = x + length
  })
}

/** As `writeNearRuns`, for a pattern whose gaps are too wide for numbers. */
function writeFarRuns(pattern: Pattern, bounds: Box, runs: RunWriter, budget: Budget): void {
  let [column, row, length] = [bounds.x, bounds.y, 0]
  listCells(pattern, budget, (cellX, cellY) => {
    const [x, y] = [BigInt(cellX), BigInt(cellY)]
    if (x !== column || y !== row) {
      runs.write(length, SMALL_O)
      runs.write(y - row, DOLLAR)
      runs.write(x - (y === row ? column : bounds.x), SMALL_B)
      length = 0
    }
    length++
    column = x + 1n
    row = y
  })
  runs.write(length, SMALL_O)
}

/** Up to here, writing the runs costs less than estimating their length. */
const FEW_LEAVES = 64n

/** From here on, a pattern that is short as text is still refused if it has more leaves than the limit has bytes. */
const MANY_LEAVES = 2n ** 19n

const CHANGES = new Uint32Array(LEAF_WORDS)

/** One more than the number of times that a leaf's rows change between dead and alive. */
function changesPlusOne(words: Uint32Array, leaf: Node): number {
  for (let i = 0; i < LEAF_WORDS; i++) CHANGES[i] = (words[leaf + i] ^ (words[leaf + i] >>> 1)) & 0x7fff7fff
  return leafPopulation(CHANGES, 0) + 1
}

/** Refuses what cannot fit, from the tree alone. */
function expectRuns(pattern: Pattern, bounds: Box, output: Output, budget: Budget): void {
  budget.spend(workOfMeasuring(pattern.words, 0), WRITING)
  // Each change takes a byte at least: it ends a run, or starts a row.
  const sum = cappedSumOverLeaves(pattern.words, pattern.root, pattern.level, changesPlusOne)
  output.expect(sum - Number(pattern.leafCount))
  if (pattern.leafCount < MANY_LEAVES) return
  // Solid bars are short as text, but must still be walked leaf by leaf, and a row of leaves at once.
  output.expect(pattern.leafCount)
  output.expect(min(pattern.leafCount * BigInt(LEAF_SIDE), bounds.width))
}

export const writeRle: Writer = (content, output, budget) => {
  const pattern = toGollyCoordinates(content)
  const bounds = pattern.bounds ?? { x: 0n, y: 0n, width: 0n, height: 0n }
  if (content.pattern.leafCount > FEW_LEAVES) expectRuns(pattern, bounds, output, budget)
  requireReadablePlace(pattern)
  requireReadableGeneration(content.generation)
  const isNear = bounds.width < FAR && bounds.height < FAR
  if (isNear) requireReadableRows(pattern, bounds, budget)
  else requireReadableCells(pattern.translate(-bounds.x, -bounds.y), budget)
  // Golly heeds this line only if it comes first.
  output.line(`#CXRLE Pos=${bounds.x},${bounds.y}${content.generation > 0n ? ` Gen=${content.generation}` : ''}`)
  for (const line of noteLines(content.notes, HASH_TAGS)) output.line(line)
  output.line(`x = ${bounds.width}, y = ${bounds.height}, rule = ${ruleWithGrid(content)}`)
  const runs = new RunWriter(output)
  if (isNear) writeNearRuns(pattern, bounds, runs, budget)
  else writeFarRuns(pattern, bounds, runs, budget)
  runs.write(1, BANG)
  output.endLine()
}
