/** Writing a universe in a given format, or in the best one that fits. */

import {
  type Box,
  type Budget,
  BudgetExceededError,
  boardBoxOf,
  crop,
  InvalidRequestError,
  type Notes,
  OutputTooLargeError,
  type Pattern,
  quote,
  type Rule,
  TooLargeError,
  type Universe,
} from '../life/index.ts'
import { writeCsv } from './boards/csv.ts'
import { writeBoard } from './boards/json.ts'
import { writePlaintext } from './boards/plaintext.ts'
import { writeMacrocell } from './macrocell/writer.ts'
import { NO_NOTES } from './notes.ts'
import { type Content, Output, OutputFull, Unreadable, type Writer } from './output.ts'
import { liesWithin } from './points/cell-list.ts'
import { writePoints } from './points/json.ts'
import { writeLife106 } from './points/life-1-0x.ts'
import { writeRle } from './rle/writer.ts'
import type { Source } from './source.ts'
import { QUOTE } from './text/bytes.ts'

export const FORMATS = ['board', 'points', 'rle', 'plaintext', 'life106', 'macrocell', 'csv'] as const
export type Format = (typeof FORMATS)[number]

const WRITERS: Record<Format, Writer> = {
  board: writeBoard,
  points: writePoints,
  rle: writeRle,
  plaintext: writePlaintext,
  life106: writeLife106,
  macrocell: writeMacrocell,
  csv: writeCsv,
}

/** Golly misreads RLE whose coordinates pass this in size. */
const MAX_RLE_COORDINATE = 10n ** 9n

export interface WriteOptions {
  /** The most bytes that may be written. */
  readonly limit: number
  /** Only the cells inside are written, and a board is exactly this rectangle. */
  readonly window?: Box
  readonly notes?: Notes
  /** `string` quotes every coordinate of `points`; `auto` only those past 2^53 - 1 in size. */
  readonly integers?: 'auto' | 'string'
  /** Whether a file format comes as a JSON string. A board and points are JSON in any case. */
  readonly json?: boolean
}

const holds = (format: Format, rule: Rule): boolean =>
  rule.states === 2 || (format !== 'plaintext' && format !== 'life106')

/** @throws InvalidRequestError if the format has no way to write the rule's states. */
export function requireFormatFor(rule: Rule, format: Format | 'none' | undefined): void {
  if (!format || format === 'none' || holds(format, rule)) return
  throw new InvalidRequestError(
    `The format ${format} has only dead and live cells, but ${quote(rule.name)} has ${rule.states} states. ` +
      `Ask for one of ${FORMATS.filter((other) => holds(other, rule)).join(', ')}.`,
    'format',
  )
}

function contentOf(universe: Universe, options: WriteOptions, budget: Budget): Content {
  const { window, notes = NO_NOTES, integers = 'auto' } = options
  const pattern = window ? crop(universe.pattern, window, budget) : universe.pattern
  const box = window ?? boardBoxOf(universe.grid, pattern.bounds)
  const frame = box && box.width > 0n && box.height > 0n ? box : null
  const { rule, grid, generation } = universe
  return { pattern, rule, grid, generation, frame, notes, integers }
}

/** Why a format will not do: its text passes the limit, or else the reason why it could not be read back. */
type Obstacle = OutputFull | Unreadable

/** The chunks, or what stands in their way. With `countsOnly` there are no chunks, so it only tells which. */
function attempt(
  content: Content,
  format: Format,
  { limit, json = false }: WriteOptions,
  budget: Budget,
  countsOnly = false,
): Uint8Array[] | Obstacle {
  const escapes = json && format !== 'board' && format !== 'points'
  const output = new Output({ limit, escapes, countsOnly }, budget)
  try {
    if (escapes) output.byte(QUOTE)
    WRITERS[format](content, output, budget)
    if (escapes) output.byte(QUOTE)
    return output.finish()
  } catch (error) {
    if (error instanceof OutputFull || error instanceof Unreadable) return error
    // A tree that is too wide to list, or that outgrows its limit when it is moved, is too much for a reader as well.
    if (error instanceof TooLargeError) return new Unreadable('they are spread too widely or have too much detail')
    throw error
  }
}

function tooLarge(
  universe: Universe,
  content: Content,
  tried: readonly Format[],
  obstacle: Obstacle | undefined,
  options: WriteOptions,
  budget: Budget,
): OutputTooLargeError {
  const fits = (format: Format): boolean => {
    try {
      return Array.isArray(attempt(content, format, options, budget, true))
    } catch (error) {
      // The refusal stands even when there is no budget left to improve its advice.
      if (error instanceof BudgetExceededError) return false
      throw error
    }
  }
  // Macrocell is the likeliest to fit, so it is tried while there is most budget.
  const formats = ['macrocell' as const, ...FORMATS.filter((format) => format !== 'macrocell').reverse()]
    .filter((format) => !tried.includes(format) && holds(format, content.rule) && fits(format))
    .sort((a, b) => FORMATS.indexOf(a) - FORMATS.indexOf(b))
  const other = formats.length > 0 ? `another format (these would fit: ${formats.join(', ')}) or ` : ''
  const fault =
    obstacle instanceof Unreadable
      ? `could not be read back, since ${obstacle.message}`
      : `would pass the limit of ${options.limit} bytes`
  return new OutputTooLargeError(
    `As ${tried.join(' or ')}, the answer's ${content.pattern.population} live cells ${fault}. ` +
      `Ask for ${other}a smaller window.`,
    universe.pattern.population,
    universe.pattern.bounds,
    formats,
  ).withRemedy('figures-only')
}

function writeFirstThatFits(
  universe: Universe,
  choose: (content: Content) => readonly Format[],
  options: WriteOptions,
  budget: Budget,
): { format: Format; chunks: Uint8Array[] } {
  const content = contentOf(universe, options, budget)
  const formats = choose(content)
  let obstacle: Obstacle | undefined
  for (const format of formats) {
    const outcome = attempt(content, format, options, budget)
    if (Array.isArray(outcome)) return { format, chunks: outcome }
    obstacle = outcome
  }
  throw tooLarge(universe, content, formats, obstacle, options, budget)
}

const suitsRle = ({ pattern }: Content): boolean => !pattern.bounds || liesWithin(pattern.bounds, MAX_RLE_COORDINATE)

/** @throws OutputTooLargeError past the limit, or if the text could not be read back, with the formats that would fit. */
export function write(universe: Universe, format: Format, options: WriteOptions, budget: Budget): Uint8Array[] {
  requireFormatFor(universe.rule, format)
  return writeFirstThatFits(universe, () => [format], options, budget).chunks
}

/** Answers a board with a board, points with points, and a file with RLE, or macrocell where RLE will not do. */
export function writeDefault(
  universe: Universe,
  kind: Source['kind'],
  options: WriteOptions,
  budget: Budget,
): { format: Format; chunks: Uint8Array[] } {
  const choose = (content: Content): Format[] =>
    kind !== 'file' ? [kind] : suitsRle(content) ? ['rle', 'macrocell'] : ['macrocell']
  return writeFirstThatFits(universe, choose, options, budget)
}

/** About the work of writing one live cell of a chaotic pattern, with two states and with more. */
const WORK_PER_CELL = 45
const WORK_PER_STATE_CELL = 125

/** RLE costs by the leaves in place, macrocell by the distinct nodes, at several times as much for each. */
const hasFewRepeats = ({ leafCount, words }: Pattern): boolean => leafCount <= words.length / 2

/** About the work of writing a chaotic pattern within `limit` bytes. 0 for a regular one, whose cells say nothing of it. */
export function workOfWritingChaos(pattern: Pattern, limit: number): number {
  if (!hasFewRepeats(pattern)) return 0
  return Math.min(Number(pattern.population), limit) * (pattern.planes.length > 0 ? WORK_PER_STATE_CELL : WORK_PER_CELL)
}

/** The whole universe, whatever the window, as text from which a run goes on exactly; null if none can be written. */
export function writeState(universe: Universe, options: WriteOptions, budget: Budget): Uint8Array[] | null {
  const content = contentOf(universe, { ...options, window: undefined }, budget)
  const formats: Format[] =
    hasFewRepeats(content.pattern) && suitsRle(content) ? ['rle', 'macrocell'] : ['macrocell', 'rle']
  for (const format of formats) {
    const outcome = attempt(content, format, options, budget)
    if (Array.isArray(outcome)) return outcome
  }
  return null
}
