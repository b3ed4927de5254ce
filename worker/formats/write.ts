/** Writing a universe in a given format, or in the best one that fits. */

import {
  type Box,
  type Budget,
  BudgetExceededError,
  boxOf,
  crop,
  isFiniteGrid,
  type Notes,
  OutputTooLargeError,
  type Universe,
} from '../life/index.ts'
import { writeBoard } from './boards/json.ts'
import { writePlaintext } from './boards/plaintext.ts'
import { writeMacrocell } from './macrocell/writer.ts'
import { NO_NOTES } from './notes.ts'
import { Output, OutputFull, type Subject, type Writer } from './output.ts'
import { liesWithin } from './points/cell-list.ts'
import { writePoints } from './points/json.ts'
import { writeLife106 } from './points/life-1-0x.ts'
import { writeRle } from './rle/rle.ts'
import type { Source } from './source.ts'
import { QUOTE } from './text/bytes.ts'

export const FORMATS = ['board', 'points', 'rle', 'plaintext', 'life106', 'macrocell'] as const
export type Format = (typeof FORMATS)[number]

const WRITERS: Record<Format, Writer> = {
  board: writeBoard,
  points: writePoints,
  rle: writeRle,
  plaintext: writePlaintext,
  life106: writeLife106,
  macrocell: writeMacrocell,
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

function subjectOf(universe: Universe, options: WriteOptions, budget: Budget): Subject {
  const { window, notes = NO_NOTES, integers = 'auto' } = options
  const pattern = window ? crop(universe.pattern, window, budget) : universe.pattern
  const box = window ?? (isFiniteGrid(universe.grid) ? boxOf(universe.grid) : pattern.bounds)
  const frame = box && box.width > 0n && box.height > 0n ? box : null
  return { ...universe, pattern, frame, notes, integers }
}

/** The chunks, or null if they pass the limit. A trial gives no chunks, and only says which. */
function attempt(
  subject: Subject,
  format: Format,
  { limit, json = false }: WriteOptions,
  budget: Budget,
  isTrial = false,
): Uint8Array[] | null {
  const escapes = json && format !== 'board' && format !== 'points'
  const output = new Output({ limit, escapes, isTrial }, budget)
  try {
    if (escapes) output.byte(QUOTE)
    WRITERS[format](subject, output, budget)
    if (escapes) output.byte(QUOTE)
    return output.finish()
  } catch (error) {
    if (error instanceof OutputFull) return null
    throw error
  }
}

function tooLarge(
  universe: Universe,
  subject: Subject,
  tried: readonly Format[],
  options: WriteOptions,
  budget: Budget,
): OutputTooLargeError {
  const fits = (format: Format): boolean => {
    try {
      return attempt(subject, format, options, budget, true) !== null
    } catch (error) {
      // The refusal stands even when there is no budget left to improve its advice.
      if (error instanceof BudgetExceededError) return false
      throw error
    }
  }
  // Macrocell is the likeliest to fit, so it is tried while there is most budget.
  const formats = FORMATS.toReversed()
    .filter((format) => !tried.includes(format) && fits(format))
    .reverse()
  const other = formats.length > 0 ? `another format (these would fit: ${formats.join(', ')}) or ` : ''
  return new OutputTooLargeError(
    `As ${tried.join(' or ')}, the answer's ${subject.pattern.population} live cells would pass the limit of ` +
      `${options.limit} bytes. Ask for ${other}a smaller window.`,
    universe.pattern.population,
    universe.pattern.bounds,
    formats,
  ).withRemedy('figures-only')
}

function writeFirstThatFits(
  universe: Universe,
  choose: (subject: Subject) => readonly Format[],
  options: WriteOptions,
  budget: Budget,
): { format: Format; chunks: Uint8Array[] } {
  const subject = subjectOf(universe, options, budget)
  const formats = choose(subject)
  for (const format of formats) {
    const chunks = attempt(subject, format, options, budget)
    if (chunks) return { format, chunks }
  }
  throw tooLarge(universe, subject, formats, options, budget)
}

const suitsRle = ({ pattern }: Subject): boolean => !pattern.bounds || liesWithin(pattern.bounds, MAX_RLE_COORDINATE)

/** @throws OutputTooLargeError past the limit, with the formats that would fit. */
export function write(universe: Universe, format: Format, options: WriteOptions, budget: Budget): Uint8Array[] {
  return writeFirstThatFits(universe, () => [format], options, budget).chunks
}

/** Answers a board with a board, points with points, and a file with RLE, or macrocell where RLE will not do. */
export function writeDefault(
  universe: Universe,
  kind: Source['kind'],
  options: WriteOptions,
  budget: Budget,
): { format: Format; chunks: Uint8Array[] } {
  const choose = (subject: Subject): Format[] =>
    kind !== 'file' ? [kind] : suitsRle(subject) ? ['rle', 'macrocell'] : ['macrocell']
  return writeFirstThatFits(universe, choose, options, budget)
}

/** The whole universe, whatever the window, as text from which a run goes on exactly; null past the limit. */
export function writeState(universe: Universe, options: WriteOptions, budget: Budget): Uint8Array[] | null {
  const subject = subjectOf(universe, { ...options, window: undefined }, budget)
  // RLE costs by the leaves in place, macrocell by the distinct nodes, at several times as much for each.
  const hasFewRepeats = subject.pattern.leafCount <= subject.pattern.words.length / 2
  const formats: Format[] = hasFewRepeats && suitsRle(subject) ? ['rle', 'macrocell'] : ['macrocell', 'rle']
  return attempt(subject, formats[0], options, budget) ?? attempt(subject, formats[1], options, budget)
}
