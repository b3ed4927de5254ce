import * as z from 'zod'
import { type Format, write, writeDefault, writeState } from '../../formats/index.ts'
import { DEFAULT_COUNT, forEachAffordableFrame, MAX_FRAMES, seek } from '../../frames/sequence.ts'
import { MAX_SCALE, MAX_SCALE_EXPONENT, View } from '../../frames/view.ts'
import { Budget, BudgetExceededError, OutputTooLargeError, type Universe } from '../../life/index.ts'
import { isScale } from '../../life/tree/zoom.ts'
import { type Answer, jsonAnswer } from '../answer.ts'
import type { Context } from '../operation.ts'
import { type PatternInput, patternOperation } from '../pattern-operation.ts'
import {
  Board,
  Bounds,
  booleanField,
  choiceField,
  FORMAT_NAMES,
  memberOf,
  Points,
  windowField,
  writeBounds,
} from '../schemas/fields.ts'
import { rangeField, startField, stepField } from '../schemas/frame-fields.ts'
import { Integer, integerField, writeInteger } from '../schemas/integer.ts'
import { Figures, RuleAndGrid, Warnings, writeFigures, writeRuleAndGrid } from '../schemas/universe.ts'
import { FrameList } from './frame-list.ts'

/** The part of the budget that is held back for writing `next`. */
const NEXT_SHARE = 0.15

/** Room in an answer for all but the cells of one frame. Its twenty integers have some 160 digits at most. */
const FIGURES_BYTES = 4096

/** For a frame's figures as JSON, and for setting up its writer. */
const WORK_PER_FRAME = 15_000

const SCALES = `that is a power of two from 1 to 2^${MAX_SCALE_EXPONENT}, such as 16 or 2^40`

const Options = z.object({
  start: startField,
  count: rangeField(1, MAX_FRAMES).describe(
    `How many frames at most: 1 to ${MAX_FRAMES}. Default ${DEFAULT_COUNT}. Fewer come, but at least one, when ` +
      'the work budget or the output limit is near.',
  ),
  step: stepField,
  format: choiceField(FORMAT_NAMES)
    .optional()
    .describe("`none` gives the figures alone. Default: as evolve's would be for the first frame."),
  window: windowField
    .optional()
    .describe('`x,y,width,height`: return only the cells inside. A board is then exactly that rectangle.'),
  scale: integerField(1n, MAX_SCALE, SCALES)
    .refine(isScale, { error: `it must be a whole number ${SCALES}` })
    .optional()
    .describe(
      'A power of two. The returned cell (x, y) then stands for the square of that side at (x * scale, y * scale), ' +
        'and is alive if any cell in it is. `window`, `population` and `bounds` stay in true cells. Default 1.',
    ),
  resume: booleanField.optional().describe('Adds `next`, from which another request goes on.'),
})

const Frame = z
  .object({
    ...Figures.shape,
    board: Board.optional().describe('The window, else a finite grid whole, else cropped to the live cells.'),
    points: Points.optional(),
    pattern: z.string().optional().describe('The file, for a file format.'),
  })
  .meta({ id: 'Frame' })

export const Frames = z
  .object({
    ...RuleAndGrid.shape,
    format: z.enum(FORMAT_NAMES).describe('That of every frame.'),
    scale: Integer,
    window: z
      .object(Bounds.shape)
      .optional()
      .describe('The window that was asked for, widened to multiples of `scale`.'),
    frames: z.array(Frame).min(1),
    next: z
      .string()
      .nullable()
      .optional()
      .describe(
        'With `resume`: the whole state one step after the last frame, to send as `pattern`. Null if that is past ' +
          'the output limit or the work budget.',
      ),
    warnings: Warnings,
  })
  .meta({ id: 'Frames' })

type Input = PatternInput<z.output<typeof Options>>

/** Frames are run as they are visited, so that they need not all be held at once. */
export interface FrameSeries {
  readonly view: View
  /** The part of the budget that is for running the frames and showing them. */
  readonly budget: Budget
  /** Visits frames for as long as `visit` returns true and the budget and the memory last, but at least one. */
  visitEach(visit: (frame: Universe, index: number) => boolean): void
}

function run({ universe, options }: Input, context: Context): FrameSeries {
  const { start = 0n, step = 1n, scale = 1n, window, resume } = options
  const budget = context.budget.share(context.budget.remaining * (resume ? 1 - NEXT_SHARE : 1))
  const first = seek(universe, start, budget)
  return {
    view: new View(window, scale),
    budget,
    visitEach: (visit) => forEachAffordableFrame(first, step, budget, visit),
  }
}

/** Writes frames as JSON for as long as they fit. */
class Batch {
  readonly list = new FrameList()
  /** Settled by the first frame, unless it was asked for. */
  format: Format | 'none' | undefined
  readonly #input: Input
  readonly #maxBytes: number
  readonly #view: View
  readonly #budget: Budget

  constructor(input: Input, { view, budget }: FrameSeries, maxBytes: number) {
    this.#maxBytes = maxBytes
    this.format = input.options.format
    this.#input = input
    this.#view = view
    this.#budget = budget
  }

  /** Says whether the frame was added. @throws OutputTooLargeError if it is the first, and does not fit. */
  add(frame: Universe): boolean {
    const { options, integers } = this.#input
    const isFirst = this.list.count === 0
    // Half of the answer is kept for `next`, unless the first frame needs it.
    const room = this.#maxBytes / (options.resume && !isFirst ? 2 : 1)
    const limit = room - FIGURES_BYTES - this.list.byteLength
    if (limit < 0) return false
    this.#budget.record(WORK_PER_FRAME)
    const figures = writeFigures(frame, integers)
    if (this.format === 'none') {
      this.list.add(figures)
      return true
    }
    try {
      const { format, chunks } = this.#writeCells(frame, limit)
      this.format ??= format
      if (format !== this.format) return false
      this.list.add(figures, { name: memberOf(format), chunks })
      return true
    } catch (error) {
      if (!(error instanceof OutputTooLargeError)) throw error
      if (!isFirst) return false
      const { population, bounds } = frame.pattern
      throw new OutputTooLargeError(`${error.message} A larger scale helps too.`, population, bounds, error.formats)
    }
  }

  #writeCells(frame: Universe, limit: number): { format: Format; chunks: Uint8Array[] } {
    const { options, kind, integers } = this.#input
    const seen = this.#view.of(frame, this.#budget)
    const style = { limit, window: this.#view.zoomedWindow, integers, json: true }
    const { format } = this
    // RLE that nobody asked for must give way once Golly would misread it, and that ends the batch.
    if (!format || format === 'none' || (format === 'rle' && !options.format)) {
      return writeDefault(seen, kind, style, this.#budget)
    }
    return { format, chunks: write(seen, format, style, this.#budget) }
  }
}

/** Adds frames, and with `resume` returns the one after the last, if the run got there. */
function fill(batch: Batch, series: FrameSeries, { options }: Input): Universe | undefined {
  const { count = DEFAULT_COUNT, resume } = options
  let latest: Universe | undefined
  let latestIndex = 0
  series.visitEach((frame, index) => {
    latest = frame
    latestIndex = index
    return index < count && batch.add(frame) && (resume === true || index + 1 < count)
  })
  if (!resume) return undefined
  if (latestIndex === batch.list.count) return latest
  // The run stopped short of another frame, so the last one serves as `next`.
  if (latestIndex === 0) return undefined
  batch.list.dropLast()
  return latest
}

function writeNext(next: Universe, limit: number, budget: Budget): Uint8Array[] | null {
  try {
    // A run's last step and its snapshot can overshoot, which must not take this share away.
    const share = new Budget(Math.max(budget.remaining, budget.limit * NEXT_SHARE), budget)
    return writeState(next, { limit, notes: next.notes, json: true }, share)
  } catch (error) {
    if (error instanceof BudgetExceededError) return null
    throw error
  }
}

function writeFrames(series: FrameSeries, input: Input, { budget, limits }: Context): Answer {
  const { universe, options, integers, warnings } = input
  const { scale = 1n, resume } = options
  const batch = new Batch(input, series, limits.maxAnswerBytes)
  const next = fill(batch, series, input)

  const room = limits.maxAnswerBytes - FIGURES_BYTES - batch.list.byteLength
  const written: Record<string, Uint8Array[] | null> = { frames: batch.list.finish() }
  if (resume) written.next = next ? writeNext(next, room, budget) : null
  const head: Omit<z.infer<typeof Frames>, 'frames'> = {
    ...writeRuleAndGrid(universe, integers),
    format: batch.format ?? 'none',
    scale: writeInteger(scale, integers),
    window: writeBounds(series.view.window ?? null, integers) ?? undefined,
    warnings,
  }
  return jsonAnswer(head, written)
}

export const framesOperation = patternOperation({
  name: 'frames',
  summary: 'Many generations in one answer, for players and graphs',
  options: Options,
  answer: Frames,
  run,
  write: writeFrames,
})
