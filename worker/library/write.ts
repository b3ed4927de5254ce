import * as z from 'zod'
import { type Board, boardOfPattern } from '../exercises/board.ts'
import { FORMATS, type Format, write } from '../formats/index.ts'
import { type Budget, boardBoxOf, crop, forEachStateCell, OutputTooLargeError, type Universe } from '../life/index.ts'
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

/** A finite grid whole; else cropped to the live cells along each infinite side, and `[[]]` if there are none. */
export function toBoard(universe: Universe, budget?: Budget): Board
export function toBoard(universe: Universe, options: WriteOptions, budget?: Budget): Board
export function toBoard(universe: Universe, ...rest: Rest): Board {
  const { pattern, grid } = checkUniverse(universe)
  const [{ window }, budget] = checkOptionsAndBudget(WriteFields, ...rest)
  if (window) return boardOfPattern(crop(pattern, window, budget), window, budget)
  return boardOfPattern(pattern, boardBoxOf(grid, pattern.bounds), budget)
}

/** Under a rule with more than two states, the cell's state follows x and y. */
export type Point = [x: bigint, y: bigint] & { 2?: number }

/** The live cells, sorted by y, then x. */
export function toPoints(universe: Universe, budget?: Budget): Point[]
export function toPoints(universe: Universe, options: WriteOptions, budget?: Budget): Point[]
export function toPoints(universe: Universe, ...rest: Rest): Point[] {
  const { pattern: whole, rule } = checkUniverse(universe)
  const [{ window }, budget] = checkOptionsAndBudget(WriteFields, ...rest)
  const pattern = window ? crop(whole, window, budget) : whole
  if (pattern.population > MAX_POINTS) {
    const fault = `${pattern.population} live cells are past the limit of ${MAX_POINTS} points.`
    const cure = 'Use a smaller window, or toText with macrocell.'
    throw new OutputTooLargeError(`${fault} ${cure}`, whole.population, whole.bounds, ['macrocell'])
  }
  const points: Point[] = []
  forEachStateCell(pattern, budget, (x, y, state) => {
    const point: Point = [x, y]
    if (rule.states > 2) point[2] = state
    points.push(point)
  })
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
