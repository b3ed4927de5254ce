import * as z from 'zod'
import { type Board, boardOfPattern } from '../exercises/board.ts'
import { FORMATS, type Format, write } from '../formats/index.ts'
import {
  type Budget,
  boxOf,
  crop,
  forEachCell,
  isFiniteGrid,
  OutputTooLargeError,
  type Universe,
} from '../life/index.ts'
import { choiceField, windowField } from '../operations/schemas/fields.ts'
import {
  type CellWindow,
  checkOptions,
  checkOptionsAndBudget,
  checkUniverse,
  type OptionsAndBudget,
} from './arguments.ts'
import { LIMITS, MAX_POINTS } from './limits.ts'

export type TextFormat = Exclude<Format, 'board' | 'points'>

export interface WriteOptions {
  /** Only the cells inside are written, and a board is exactly this rectangle. */
  readonly window?: CellWindow
}

const WriteFields = z.object({ window: windowField.optional() })

const FormatField = z.object({
  format: choiceField(FORMATS.filter((format) => format !== 'board' && format !== 'points')),
})

type Rest = OptionsAndBudget<WriteOptions>

/** A finite grid whole; else cropped to the live cells, and `[[]]` if there are none. */
export function toBoard(universe: Universe, budget?: Budget): Board
export function toBoard(universe: Universe, options: WriteOptions, budget?: Budget): Board
export function toBoard(universe: Universe, ...rest: Rest): Board {
  const { pattern, grid } = checkUniverse(universe)
  const [{ window }, budget] = checkOptionsAndBudget(WriteFields, ...rest)
  if (window) return boardOfPattern(crop(pattern, window, budget), window, budget)
  return boardOfPattern(pattern, isFiniteGrid(grid) ? boxOf(grid) : pattern.bounds, budget)
}

/** The live cells, sorted by y, then x. */
export function toPoints(universe: Universe, budget?: Budget): [x: bigint, y: bigint][]
export function toPoints(universe: Universe, options: WriteOptions, budget?: Budget): [x: bigint, y: bigint][]
export function toPoints(universe: Universe, ...rest: Rest): [x: bigint, y: bigint][] {
  const whole = checkUniverse(universe).pattern
  const [{ window }, budget] = checkOptionsAndBudget(WriteFields, ...rest)
  const pattern = window ? crop(whole, window, budget) : whole
  if (pattern.population > MAX_POINTS) {
    const fault = `${pattern.population} live cells are past the limit of ${MAX_POINTS} points.`
    const cure = 'Use a smaller window, or toText with macrocell.'
    throw new OutputTooLargeError(`${fault} ${cure}`, whole.population, whole.bounds, ['macrocell'])
  }
  const points: [bigint, bigint][] = []
  forEachCell(pattern, budget, (x, y) => points.push([x, y]))
  return points
}

/**
 * A pattern file, with the comments of the one that was read. RLE and macrocell carry the rule, grid, position and
 * generation, so reading one goes on exactly.
 */
export function toText(universe: Universe, format: TextFormat, budget?: Budget): string
export function toText(universe: Universe, format: TextFormat, options: WriteOptions, budget?: Budget): string
export function toText(universe: Universe, format: TextFormat, ...rest: Rest): string {
  const checked = checkUniverse(universe)
  checkOptions(FormatField, { format })
  const [{ window }, budget] = checkOptionsAndBudget(WriteFields, ...rest)
  const decoder = new TextDecoder()
  const chunks = write(checked, format, { limit: LIMITS.maxAnswerBytes, window, notes: checked.notes }, budget)
  return chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join('')
}
