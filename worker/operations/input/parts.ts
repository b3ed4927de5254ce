/** The field `parts`: patterns that are each advanced, turned and placed, and then joined. */

import * as z from 'zod'
import { evolve } from '../../engine/index.ts'
import { bareSource, type Source, type Warning } from '../../formats/source.ts'
import {
  type Budget,
  BudgetExceededError,
  CONWAY,
  EdgelifeError,
  ExhaustedError,
  fillsEmptySpace,
  INFINITE,
  InvalidRequestError,
  MAX_INPUT_INTEGER,
  MemoryExceededError,
  MIB,
  Pattern,
  type Rule,
  TooLargeError,
  UnsupportedRuleError,
} from '../../life/index.ts'
import { combine } from '../../life/tree/combine.ts'
import { TRANSFORMS, transform } from '../../life/tree/transform.ts'
import { parseBareRule, parseRule, splitSuffix } from '../../rules/notation.ts'
import { type Arguments, CELL_FIELDS, type Context } from '../operation.ts'
import { choiceField, generationsField } from '../schemas/fields.ts'
import { integerField } from '../schemas/integer.ts'
import { CELL_SCHEMAS, onlyOneOf } from './cells.ts'

export const MAX_PARTS = 1000

/** For the trees of all parts together. They are held beside the text that they come from, and a run's result. */
export const MAX_PARTS_BYTES = 4 * MIB

/** For checking a part's fields, and for what its reader and its run take whatever its size. */
const WORK_PER_PART = 60_000
const WORK_PER_COPIED_BYTE = 1
/** For reading a rule other than Conway's into its table. */
export const WORK_PER_RULE = 300_000

const JOINING = 'joining the parts'

const coordinateField = integerField(-MAX_INPUT_INTEGER, MAX_INPUT_INTEGER, 'of at most 2^511 in size').optional()

const PartOptions = z.object({
  generations: generationsField.optional().describe('First it is advanced so far, on the infinite plane. Default 0.'),
  transform: choiceField(TRANSFORMS)
    .optional()
    .describe('Then it is turned. `rot90` is clockwise, and `flip-x` changes left for right.'),
  x: coordinateField.describe('Then the box around its live cells is put with its top-left cell here. Default 0.'),
  y: coordinateField.describe('Default 0.'),
})

export const Part = z
  .object({ ...CELL_SCHEMAS, ...PartOptions.shape })
  .meta({ id: 'Part', description: 'One of board, points and pattern, and what to do with those cells.' })

const PART_FIELDS = Object.keys(Part.shape)

interface ReadPart extends z.output<typeof PartOptions> {
  readonly pattern: Pattern
  /** The rule that its file names, without a grid; empty if there is none. */
  readonly rule: string
  readonly warnings: readonly Warning[]
}

/** Counts the memory of the trees that are held. */
class HeldTrees {
  readonly #budget: Budget
  #bytes = 0

  constructor(budget: Budget) {
    this.#budget = budget
  }

  /** Holds `pattern` in place of `dropped`, as a copy that has no spare room. */
  hold({ words, layers, level, x, y }: Pattern, ...dropped: Pattern[]): Pattern {
    this.#bytes += dropped.reduce((bytes, old) => bytes - old.words.byteLength, words.byteLength)
    if (this.#bytes > MAX_PARTS_BYTES) {
      throw new TooLargeError(
        `The parts have too much distinct detail: together their trees pass the limit of ${MAX_PARTS_BYTES} bytes. ` +
          'Use fewer or smaller parts, or give the whole as one pattern.',
        MAX_PARTS_BYTES,
      )
    }
    this.#budget.spend(words.byteLength * WORK_PER_COPIED_BYTE, JOINING)
    return new Pattern(words.slice(), layers, level, x, y).prepayMeasuring(this.#budget)
  }
}

/** Says in any refusal which part it is about. */
function inPart<Result>(index: number, step: () => Result): Result {
  try {
    return step()
  } catch (error) {
    if (!(error instanceof EdgelifeError)) throw error
    const message = `In parts[${index}]: ${error.message}`
    if (error instanceof InvalidRequestError) throw new InvalidRequestError(message, 'parts')
    // The generation that a part has reached is not the request's, and no run can go on from it.
    if (error instanceof ExhaustedError) {
      throw error instanceof BudgetExceededError ? new BudgetExceededError(message) : new MemoryExceededError(message)
    }
    error.message = message
    throw error
  }
}

function readPart(given: Arguments, trees: HeldTrees, context: Context): ReadPart {
  context.budget.spend(WORK_PER_PART, 'reading the parts')
  if (given.has('parts')) throw new InvalidRequestError('A part cannot have parts of its own. Put all in one list.')
  given.requireKnown(PART_FIELDS)
  const options = given.parse(PartOptions)
  const { pattern, rule = '', warnings = [] } = given.source(onlyOneOf(given, CELL_FIELDS, 'It'), context)
  return { ...options, pattern: trees.hold(pattern), rule: splitSuffix(rule)[0], warnings }
}

/** The one rule that the parts' files name, else Conway's. */
function ruleOfFiles(parts: readonly ReadPart[], budget: Budget): Rule {
  const spellings = new Set([''])
  let found: Rule | undefined
  for (const [index, { rule: spelling }] of parts.entries()) {
    if (spellings.has(spelling)) continue
    spellings.add(spelling)
    const rule = inPart(index, () => parseBareRule(spelling, 'file'))
    if (rule !== CONWAY) budget.spend(WORK_PER_RULE, 'reading the parts')
    if (found && found.name !== rule.name) {
      const fault = `parts[${index}] is a file in the rule ${rule.name}, and an earlier part is in ${found.name}.`
      throw new InvalidRequestError(`${fault} Set rule to the one that is meant.`, 'parts')
    }
    found = rule
  }
  return found ?? CONWAY
}

function arrange(part: ReadPart, rule: Rule, trees: HeldTrees, budget: Budget): Pattern {
  const { generations = 0n, transform: name = 'identity', x = 0n, y = 0n } = part
  let { pattern } = part
  if (generations > 0n) {
    if (fillsEmptySpace(rule)) {
      throw new UnsupportedRuleError(
        `A part is advanced on the infinite plane, which the B0 rule ${rule.name} would fill. Leave out its generations.`,
      )
    }
    pattern = trees.hold(
      evolve({ pattern, rule, grid: INFINITE, generation: 0n }, generations, budget).pattern,
      pattern,
    )
  }
  const box = pattern.bounds
  if (!box) return pattern
  const turned = name === 'identity' ? pattern : trees.hold(transform(pattern, name, box, budget), pattern)
  const placed = turned.translate(x - box.x, y - box.y)
  const { width, height } = placed.bounds ?? box
  if (x + width - 1n <= MAX_INPUT_INTEGER && y + height - 1n <= MAX_INPUT_INTEGER) return placed
  throw new InvalidRequestError('Its cells would lie past the coordinate 2^511. Lower its x or y.')
}

/** Joins halves, so that a cell is copied some ten times at most, and not once for each later part. */
function join(patterns: Pattern[], trees: HeldTrees, budget: Budget): Pattern {
  if (patterns.length <= 1) return patterns.pop() ?? Pattern.EMPTY
  // Each is taken out of its list, so that it is freed once it has been joined.
  const second = join(patterns.splice(patterns.length >> 1), trees, budget)
  const first = join(patterns, trees, budget)
  return trees.hold(combine(first, second, 'union', budget), first, second)
}

/** @param ruleText The request's rule, which overrides those of the files. */
export function readParts(given: Arguments, ruleText: string | undefined, context: Context): Source {
  const { budget } = context
  const list = given.list('parts', { most: MAX_PARTS, example: '[{"pattern": "glider", "x": 10}]' }, context)
  const trees = new HeldTrees(budget)
  const parts = Array.from({ length: list.length }, (_, i) => inPart(i, () => readPart(list.at(i), trees, context)))
  const rule = ruleText === undefined ? ruleOfFiles(parts, budget) : parseRule(ruleText).rule
  const warnings = parts.flatMap((part, i) =>
    part.warnings.map(({ code, detail }) => ({ code, detail: `In parts[${i}]: ${detail}` })),
  )
  const placed: Pattern[] = []
  for (let part = parts.shift(); part; part = parts.shift()) {
    placed.push(inPart(placed.length, arrange.bind(null, part, rule, trees, budget)))
  }
  const source = { ...bareSource('points', join(placed, trees, budget)), rule: rule.name, field: 'parts' }
  return warnings.length > 0 ? { ...source, warnings } : source
}
