/** Writing the format that reader.ts describes. */

import { type Box, type Budget, forEachRun, forEachStateRun, type Pattern } from '../../life/index.ts'
import { min } from '../../life/integers.ts'
import { cappedSumOverLeaves, leafPopulation, workOfMeasuring } from '../../life/tree/measure.ts'
import { LEAF_SIDE, LEAF_WORDS, type Node } from '../../life/tree/nodes.ts'
import { ruleWithGrid, toGollyCoordinates } from '../../rules/grid-notation.ts'
import { writeHistoryLine, writeRuleFile } from '../carried-rule.ts'
import { HASH_TAGS, noteLines } from '../notes.ts'
import { type Output, WRITING, type Writer } from '../output.ts'
import { listCells } from '../points/cell-list.ts'
import {
  requireReadableCells,
  requireReadableGeneration,
  requireReadablePlace,
  requireReadableRows,
} from '../read-back.ts'
import { CAPITAL_A, STATES_PER_PREFIX } from '../states.ts'
import { DOLLAR, DOT } from '../text/bytes.ts'
import { FAR } from './runs.ts'

const WORK_PER_RUN = 30
const WORK_PER_STATE_RUN = 100

const MAX_LINE_LENGTH = 70
const [SMALL_B, SMALL_O, BANG] = new TextEncoder().encode('bo!')

/** A state's one or two letters. A prefix is the higher byte. */
function symbolOf(state: number): number {
  const prefixes = Math.floor((state - 1) / STATES_PER_PREFIX)
  const letter = CAPITAL_A + state - 1 - prefixes * STATES_PER_PREFIX
  return prefixes === 0 ? letter : ((SMALL_O + prefixes) << 8) | letter
}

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
    const length = (count > 1 ? digitCount(count) : 0) + (symbol > 0xff ? 2 : 1)
    if (this.#column + length > MAX_LINE_LENGTH && this.#column > 0) {
      this.#output.endLine()
      this.#column = 0
    }
    if (count > 1) this.#output.integer(count)
    if (symbol > 0xff) this.#output.byte(symbol >> 8)
    this.#output.byte(symbol & 0xff)
    this.#column += length
  }
}

function writeNearRuns(pattern: Pattern, bounds: Box, hasStates: boolean, runs: RunWriter, budget: Budget): void {
  const [dead, work] = hasStates ? [DOT, WORK_PER_STATE_RUN] : [SMALL_B, WORK_PER_RUN]
  let [column, row] = [0, 0]
  const scan = hasStates ? forEachStateRun : forEachRun
  scan(pattern, bounds, budget, (x: number, y: number, length: number, state?: number) => {
    budget.spend(work, WRITING)
    if (y !== row) {
      runs.write(y - row, DOLLAR)
      column = 0
      row = y
    }
    runs.write(x - column, dead)
    runs.write(length, state ? symbolOf(state) : SMALL_O)
    column = x + length
  })
}

/** As `writeNearRuns`, for a pattern whose gaps are too wide for numbers. */
function writeFarRuns(pattern: Pattern, bounds: Box, hasStates: boolean, runs: RunWriter, budget: Budget): void {
  let [column, row, length, symbol] = [bounds.x, bounds.y, 0, SMALL_O]
  listCells(pattern, budget, (cellX, cellY, state) => {
    const next = hasStates ? symbolOf(state) : SMALL_O
    const [x, y] = [BigInt(cellX), BigInt(cellY)]
    if (x !== column || y !== row || next !== symbol) {
      runs.write(length, symbol)
      runs.write(y - row, DOLLAR)
      runs.write(x - (y === row ? column : bounds.x), hasStates ? DOT : SMALL_B)
      symbol = next
      length = 0
    }
    length++
    column = x + 1n
    row = y
  })
  runs.write(length, symbol)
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
  writeHistoryLine(content.rule, output)
  for (const line of noteLines(content.notes, HASH_TAGS)) output.line(line)
  output.line(`x = ${bounds.width}, y = ${bounds.height}, rule = ${ruleWithGrid(content)}`)
  const runs = new RunWriter(output)
  const writeRuns = isNear ? writeNearRuns : writeFarRuns
  writeRuns(pattern, bounds, content.rule.states > 2, runs, budget)
  runs.write(1, BANG)
  output.endLine()
  writeRuleFile(content.rule, output, budget)
}
