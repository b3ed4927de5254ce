import * as z from 'zod'
import { evolve, evolveWithinBudget } from '../engine/index.ts'
import { byteLengthOf } from '../formats/chunks.ts'
import {
  type Format,
  requireFormatFor,
  type Source,
  type Warning,
  workOfWritingChaos,
  write,
  writeDefault,
  writeState,
} from '../formats/index.ts'
import {
  type Box,
  Budget,
  BudgetExceededError,
  backgroundOf,
  InvalidRequestError,
  MAX_GENERATIONS,
  MAX_INPUT_INTEGER,
  type Notes,
  type Universe,
} from '../life/index.ts'
import { type Answer, jsonAnswer, TEXT_TYPE } from './answer.ts'
import type { Context } from './operation.ts'
import { type PatternInput, patternOperation } from './pattern-operation.ts'
import {
  Board,
  booleanField,
  choiceField,
  FORMAT_NAMES,
  generationsField,
  memberOf,
  Points,
  windowField,
} from './schemas/fields.ts'
import { Integer, type IntegerStyle, integerField, writeInteger } from './schemas/integer.ts'
import { Background, Figures, RuleAndGrid, Warnings, writeFigures, writeRuleAndGrid } from './schemas/universe.ts'

/** The part of the budget that is held back from the run for each thing to write: the cells, and `next`. */
const WRITING_SHARE = 0.1

/** The most that writing takes for each byte of an answer, in the dearest format. */
const MOST_WORK_PER_BYTE = 100

/** Past this part of the budget, writing a partial answer is too dear. */
const MOST_WRITING_SHARE = 0.6
/** The part of the budget, beyond its end, for running again to an earlier generation, and as much for writing that. */
const RETREAT_SHARE = 0.25

/** Room in an answer for all but the cells. Its dozen integers have some 300 digits at most. */
const FIGURES_BYTES = 4096

const FileOptions = z.object({
  generations: generationsField.optional().describe('How many generations to advance: 0 to 2^256. Default 1.'),
  until: integerField(-MAX_INPUT_INTEGER, MAX_INPUT_INTEGER, 'of at most 2^511 in size')
    .optional()
    .describe('Instead of generations: the generation to reach, for a file that carries its own.'),
  window: windowField
    .optional()
    .describe('`x,y,width,height`: return only the cells inside. A board is then exactly that rectangle.'),
})

export const EvolveOptions = FileOptions.extend({
  format: choiceField(FORMAT_NAMES)
    .optional()
    .describe(
      '`none` gives the figures alone. Default: `board` for a board, `points` for points, else `rle`, or ' +
        '`macrocell` when RLE would pass the output limit or a coordinate passes 10^9 in size.',
    ),
  partial: booleanField
    .optional()
    .describe('When the work budget runs out, answer for the generation reached, with `remaining` and `next`.'),
})

export const Evolution = z
  .object({
    ...Figures.shape,
    ...RuleAndGrid.shape,
    background: Background,
    complete: z.boolean().describe('False only with `partial`, when the work budget ran out.'),
    remaining: Integer.optional().describe('Of an incomplete answer: how many generations are still to go.'),
    format: z.enum(FORMAT_NAMES),
    board: Board.optional().describe(
      'Whole where the grid is finite, and cropped to the live cells where it is not: `[[]]` if there are none.',
    ),
    points: Points.optional(),
    pattern: z.string().optional().describe('The file, for a file format.'),
    next: z
      .string()
      .nullable()
      .optional()
      .describe('Of an incomplete answer: the whole state, to send again as `pattern`. Null if past the output limit.'),
    warnings: Warnings,
  })
  .meta({ id: 'Evolution' })

export function generationsAsked(
  { generations, until }: z.output<typeof FileOptions>,
  { generation }: Universe,
): bigint {
  if (until === undefined) return generations ?? 1n
  if (generations !== undefined) {
    throw new InvalidRequestError('The request has both generations and until. Give one of them.', 'until')
  }
  if (until >= generation && until - generation <= MAX_GENERATIONS) return until - generation
  throw new InvalidRequestError(
    `until is ${until}, but the pattern is at generation ${generation}. Ask for that one, or up to 2^256 later.`,
    'until',
  )
}

/** What the run may spend, when `writings` things are to be written after it. */
const runBudget = (budget: Budget, writings: number): Budget =>
  budget.share(budget.remaining * (1 - writings * WRITING_SHARE))

/** How many things are written after the run: the cells, and `next`. */
const writingsFor = ({ format, partial }: z.output<typeof EvolveOptions>): number =>
  Number(format !== 'none') + Number(partial === true)

/**
 * The generation to answer for, when a run has stopped short. Under a small budget, a pattern that explodes can by then
 * cost more to write than it did to run. It is then run again, less far: its cells grow as the square of its age.
 */
function withinWritingBudget(start: Universe, end: Universe, writings: number, { budget, limits }: Context): Universe {
  const work = writings * workOfWritingChaos(end.pattern, limits.maxAnswerBytes)
  if (work <= budget.limit * MOST_WRITING_SHARE || end.pattern.population < 4n * start.pattern.population) return end
  const allowance = budget.limit * RETREAT_SHARE
  const generations = (end.generation - start.generation) / BigInt(Math.ceil(Math.sqrt(work / allowance)))
  const earlier = evolveWithinBudget(start, generations, new Budget(allowance, budget))
  return earlier.generation > start.generation ? earlier : end
}

/** Gives `writer` what is left, and never less than its share: a run's last step and its snapshot can overshoot. */
function writing<Written>(end: Universe, budget: Budget, writer: (budget: Budget) => Written, least = 0): Written {
  try {
    return writer(new Budget(Math.max(budget.remaining, budget.limit * WRITING_SHARE, least), budget))
  } catch (error) {
    if (!(error instanceof BudgetExceededError)) throw error
    throw new BudgetExceededError(
      `The work budget ran out while writing generation ${end.generation}. ` +
        'Ask for fewer generations, a smaller window, or the format macrocell.',
      end.generation,
    ).withRemedy('figures-only')
  }
}

/**
 * How the caller asked for the answer. Jobs store this as it stands, so a member may be added as optional, but none
 * may change its name or meaning.
 */
export interface Presentation {
  readonly kind: Source['kind']
  readonly notes?: Notes
  readonly warnings?: readonly Warning[]
  readonly format?: Format | 'none'
  readonly window?: Box
  readonly partial?: boolean
  readonly integers: IntegerStyle
}

export function presentationOf(input: PatternInput<z.output<typeof EvolveOptions>>): Presentation {
  const { universe, kind, warnings, integers, options } = input
  const { format, window, partial } = options
  requireFormatFor(universe.rule, format)
  return { kind, notes: universe.notes, warnings, format, window, partial, integers }
}

/** The answer for a run that has reached `end` on its way to the generation `target`. */
export function evolutionAnswer(
  end: Universe,
  target: bigint,
  presentation: Presentation,
  { budget, limits }: Context,
): Answer {
  const { kind, notes, warnings, format: asked, window, integers } = presentation
  const remaining = target - end.generation
  const style = { limit: limits.maxAnswerBytes - FIGURES_BYTES, notes, integers, json: true, window }
  // A partial answer is promised when the budget has run out, so writing it cannot be refused for want of budget.
  const least = remaining > 0n ? style.limit * MOST_WORK_PER_BYTE : 0
  const writeCells = (share: Budget): { format: Format | 'none'; chunks: Uint8Array[] } => {
    if (!asked) return writeDefault(end, kind, style, share)
    return { format: asked, chunks: asked === 'none' ? [] : write(end, asked, style, share) }
  }
  const { format, chunks } = writing(end, budget, writeCells, least)
  const written: Record<string, Uint8Array[] | null> = format === 'none' ? {} : { [memberOf(format)]: chunks }
  if (remaining > 0n) {
    const limit = style.limit - byteLengthOf(chunks)
    written.next = writing(end, budget, (share) => writeState(end, { ...style, limit }, share), least)
  }

  // Spreading two objects into one takes several times as long.
  const figures: z.infer<typeof Evolution> = Object.assign(
    writeFigures(end, integers),
    writeRuleAndGrid(end, integers),
    {
      background: backgroundOf(end),
      complete: remaining === 0n,
      remaining: remaining > 0n ? writeInteger(remaining, integers) : undefined,
      format,
      warnings,
    },
  )
  return jsonAnswer(figures, written)
}

export const evolveOperation = patternOperation({
  name: 'evolve',
  summary: 'A pattern at a later generation',
  options: EvolveOptions,
  answer: Evolution,
  run({ universe, options }, { budget }): Universe {
    requireFormatFor(universe.rule, options.format)
    const advance = options.partial ? evolveWithinBudget : evolve
    return advance(universe, generationsAsked(options, universe), runBudget(budget, writingsFor(options)))
  },
  write(end, input, context) {
    const { universe, options } = input
    const target = universe.generation + generationsAsked(options, universe)
    const shown = end.generation < target ? withinWritingBudget(universe, end, writingsFor(options), context) : end
    return evolutionAnswer(shown, target, presentationOf(input), context)
  },
})

export type FileFormat = Exclude<Format, 'board' | 'points'>

const fileOperation = (name: string, format: FileFormat, title: string) =>
  patternOperation({
    name,
    summary: `A pattern at a later generation, as ${title} file`,
    options: FileOptions,
    answer: TEXT_TYPE,
    run({ universe, options }, { budget }): Universe {
      requireFormatFor(universe.rule, format)
      return evolve(universe, generationsAsked(options, universe), runBudget(budget, 1))
    },
    write(end, { options }, { budget, limits }) {
      const style = { limit: limits.maxAnswerBytes, notes: end.notes, window: options.window }
      return { mediaType: TEXT_TYPE, chunks: writing(end, budget, (share) => write(end, format, style, share)) }
    },
  })

/** Evolve with a bare file as its answer, by the file's ending. */
export const EVOLVE_TO_FILE = {
  rle: fileOperation('evolveToRle', 'rle', 'an RLE'),
  cells: fileOperation('evolveToPlaintext', 'plaintext', 'a plaintext'),
  lif: fileOperation('evolveToLife106', 'life106', 'a Life 1.06'),
  mc: fileOperation('evolveToMacrocell', 'macrocell', 'a macrocell'),
}
