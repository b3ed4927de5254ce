import * as z from 'zod'
import { type Format, requireFormatFor, write, writeDefault, writeState } from '../../formats/index.ts'
import type { Frame } from '../../frames/frame.ts'
import { DEFAULT_COUNT, type FrameVisitor, MAX_FRAMES, visitAffordableFrames } from '../../frames/sequence.ts'
import { MAX_SCALE, MAX_SCALE_EXPONENT, View } from '../../frames/view.ts'
import { Budget, BudgetExceededError, backgroundOf, OutputTooLargeError, type Universe } from '../../life/index.ts'
import { isScale } from '../../life/tree/zoom.ts'
import { type Answer, jsonAnswer } from '../answer.ts'
import { AnswerList, type ListEnd } from '../answer-list.ts'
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
import {
  Background,
  Colours,
  Figures,
  RuleAndGrid,
  Warnings,
  writeColours,
  writeFigures,
  writeRuleAndGrid,
} from '../schemas/universe.ts'

/** The part of the budget that is held back for writing `next`. */
const NEXT_SHARE = 0.15

/** Room in an answer for all but the cells of one frame. Its twenty integers have some 160 digits at most. */
const FIGURES_BYTES = 4096
/** And beside that for each state's colour. */
const COLOUR_BYTES = 10

const headBytesOf = ({ rule }: Universe): number => FIGURES_BYTES + (rule.states > 2 ? rule.states * COLOUR_BYTES : 0)

/** For a frame's figures as JSON. Turning long integers into digits takes most of it. */
const WORK_PER_FRAME = 1000
const WORK_PER_FIGURE_BYTE = 10
/** For setting up the writer of a frame's cells. */
const WORK_PER_WRITER = 20_000

/** Between two copies of the whole state for `next` to fall back on, frames get this many times the work of one. */
const FALLBACK_SPACING = 10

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
        'and is 1 if any cell in it is not 0. `window`, `population` and `bounds` stay in true cells. Default 1.',
    ),
  resume: booleanField.optional().describe('Adds `next`, from which another request goes on.'),
})

const FrameSchema = z
  .object({
    ...Figures.shape,
    background: Background,
    board: Board.optional().describe('The window, else a finite grid whole, else cropped to the live cells.'),
    points: Points.optional(),
    pattern: z.string().optional().describe('The file, for a file format.'),
  })
  .meta({ id: 'Frame' })

export const Frames = z
  .object({
    ...RuleAndGrid.shape,
    colours: Colours,
    format: z.enum(FORMAT_NAMES).describe('That of every frame.'),
    scale: Integer,
    window: z
      .object(Bounds.shape)
      .optional()
      .describe('The window that was asked for, widened to multiples of `scale`.'),
    frames: z.array(FrameSchema).min(1),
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
  /**
   * Visits the frames, and with `resume` one more, for as long as `visit` returns true and the budget and the memory
   * last, but at least one.
   */
  visitEach(visit: FrameVisitor): void
}

function run({ universe, options }: Input, context: Context): FrameSeries {
  const { start = 0n, step = 1n, count = DEFAULT_COUNT, scale = 1n, window, resume } = options
  requireFormatFor(universe.rule, options.format)
  const budget = context.budget.share(context.budget.remaining * (resume ? 1 - NEXT_SHARE : 1))
  const schedule = { start, step, count: resume ? count + 1 : count }
  return {
    view: new View(universe, window, scale),
    budget,
    visitEach: (visit) => visitAffordableFrames(universe, schedule, budget, visit),
  }
}

/** Writes frames as JSON for as long as they fit. */
class Batch {
  readonly list = new AnswerList()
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
  add(frame: Frame): boolean {
    const { universe, options, integers } = this.#input
    const isFirst = this.list.count === 0
    // Half of the answer is kept for `next`, unless the first frame needs it.
    const room = this.#maxBytes / (options.resume && !isFirst ? 2 : 1)
    const limit = room - headBytesOf(universe) - this.list.byteLength
    if (limit < 0) return false
    const { generation } = frame
    const background = backgroundOf({ rule: universe.rule, grid: universe.grid, generation })
    const figures = JSON.stringify(
      Object.assign(writeFigures({ pattern: frame, generation }, integers), { background }),
    )
    this.#budget.record(WORK_PER_FRAME + figures.length * WORK_PER_FIGURE_BYTE)
    if (this.format === 'none') {
      this.list.addObject(figures)
      return true
    }
    try {
      const { format, chunks } = this.#writeCells(frame, limit)
      this.format ??= format
      if (format !== this.format) return false
      this.list.addObject(figures, { name: memberOf(format), chunks })
      return true
    } catch (error) {
      if (!(error instanceof OutputTooLargeError)) throw error
      if (!isFirst) return false
      const { population, bounds } = frame
      throw new OutputTooLargeError(`${error.message} A larger scale helps too.`, population, bounds, error.formats)
    }
  }

  #writeCells(frame: Frame, limit: number): { format: Format; chunks: Uint8Array[] } {
    const { options, kind, integers } = this.#input
    this.#budget.record(WORK_PER_WRITER)
    const seen = this.#view.of(frame)
    const style = { limit, window: this.#view.zoomedWindow, integers, json: true }
    const { format } = this
    // RLE that nobody asked for must give way once Golly would misread it, and that ends the batch.
    if (!format || format === 'none' || (format === 'rle' && !options.format)) {
      return writeDefault(seen, kind, style, this.#budget)
    }
    return { format, chunks: write(seen, format, style, this.#budget) }
  }
}

/**
 * Adds frames, and returns the state one step after the last, if the run got there.
 *
 * A run that stops between two frames cannot go back. So a frame's whole state is copied now and then, more often as the
 * budget nears its end, and the latest copy then serves in place of the frames from it on.
 */
function fillForResuming(batch: Batch, series: FrameSeries, count: number): Universe | undefined {
  const { list } = batch
  const { budget } = series
  let latest: { readonly state: Universe; readonly end: ListEnd } | undefined
  let copyDueAt = 0
  const copy = (frame: Frame): void => {
    const spentBefore = budget.spent
    latest = { state: frame.universe(), end: { count: list.count, byteLength: list.byteLength } }
    copyDueAt = budget.spent + Math.min((budget.spent - spentBefore) * FALLBACK_SPACING, budget.remaining / 2)
  }
  series.visitEach((frame, index) => {
    if (index > 0 && budget.spent >= copyDueAt) copy(frame)
    if (index < count && batch.add(frame)) return true
    copy(frame)
    return false
  })
  if (latest) list.cutBackTo(latest.end)
  return latest?.state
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
  const { count = DEFAULT_COUNT, scale = 1n, resume } = options
  const batch = new Batch(input, series, limits.maxAnswerBytes)
  if (!resume) series.visitEach((frame) => batch.add(frame))
  const next = resume && fillForResuming(batch, series, count)

  const room = limits.maxAnswerBytes - headBytesOf(universe) - batch.list.byteLength
  const written: Record<string, Uint8Array[] | null> = { frames: batch.list.finish() }
  if (resume) written.next = next ? writeNext(next, room, budget) : null
  const head: Omit<z.infer<typeof Frames>, 'frames'> = {
    ...writeRuleAndGrid(universe, integers),
    colours: writeColours(universe.rule),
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
