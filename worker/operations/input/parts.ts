/** The field `parts`: patterns that are each advanced, turned and placed, and then joined. */

import * as z from 'zod'
import { evolve } from '../../engine/index.ts'
import type { RuleChoice, RuleSource } from '../../formats/rule-choice.ts'
import { bareSource, type Source, type Warning } from '../../formats/source.ts'
import {
  type Budget,
  BudgetExceededError,
  CONWAY,
  EdgelifeError,
  ExhaustedError,
  fileOf,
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
  readonly source: RuleSource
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

/** The one rule that the parts name, or that the caller names for them. */
class SharedRule {
  found: Rule | undefined
  readonly #choice: RuleChoice
  readonly #budget: Budget
  readonly #spellings = new Set<string | undefined>()

  constructor(choice: RuleChoice, budget: Budget) {
    this.#choice = choice
    this.#budget = budget
  }

  see(source: RuleSource, index: number): void {
    if (source.ruleFile === undefined) {
      if (this.#spellings.has(source.rule)) return
      this.#spellings.add(source.rule)
    }
    const { found } = this
    const rule = inPart(index, () => this.#choice.namedBy(source))
    if (!rule || rule === found) return
    if (rule !== CONWAY) this.#budget.spend(WORK_PER_RULE, 'reading the parts')
    if (found && (found.name !== rule.name || fileOf(found) !== fileOf(rule))) {
      const other = found.name === rule.name ? 'another table of that name' : found.name
      const fault = `parts[${index}] is a file in the rule ${rule.name}, and an earlier part is in ${other}.`
      throw new InvalidRequestError(`${fault} Set rule or ruleFile to the one that is meant.`, 'parts')
    }
    this.found = rule
  }
}

function readPart(given: Arguments, states: number, trees: HeldTrees, context: Context): ReadPart {
  context.budget.spend(WORK_PER_PART, 'reading the parts')
  if (given.has('parts')) throw new InvalidRequestError('A part cannot have parts of its own. Put all in one list.')
  given.requireKnown(PART_FIELDS)
  const options = given.parse(PartOptions)
  const { pattern, warnings = [], ...source } = given.source(onlyOneOf(given, CELL_FIELDS, 'It'), context, { states })
  return { ...options, pattern: trees.hold(pattern), source, warnings }
}

function arrange(part: ReadPart, rule: Rule, choice: RuleChoice, trees: HeldTrees, budget: Budget): Pattern {
  const { generations = 0n, transform: name = 'identity', x = 0n, y = 0n } = part
  let pattern = choice.fit(part.pattern, part.source, rule)
  if (pattern !== part.pattern) pattern = trees.hold(pattern, part.pattern)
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

/** The joined cells, which are in the states of the rule already. */
export function readParts(given: Arguments, choice: RuleChoice, context: Context): { source: Source; rule: Rule } {
  const { budget } = context
  const list = given.list('parts', { most: MAX_PARTS, example: '[{"pattern": "glider", "x": 10}]' }, context)
  const trees = new HeldTrees(budget)
  const shared = new SharedRule(choice, budget)
  const { states } = choice
  const parts = Array.from({ length: list.length }, (_, i): ReadPart => {
    const part = inPart(i, () => readPart(list.at(i), states, trees, context))
    shared.see(part.source, i)
    // Each part may bring a table and notes, which are too much to hold for all.
    const { rule, states: firsts, lostStates, keepsHistory, showsAges } = part.source
    return { ...part, source: { rule, states: firsts, lostStates, keepsHistory, showsAges } }
  })
  const rule = choice.settle(
    shared.found ?? choice.namedBy({}) ?? CONWAY,
    parts.map(({ source }) => source),
  )
  const warnings = parts.flatMap((part, i) =>
    part.warnings.map(({ code, detail }) => ({ code, detail: `In parts[${i}]: ${detail}` })),
  )
  const placed: Pattern[] = []
  for (let part = parts.shift(); part; part = parts.shift()) {
    placed.push(inPart(placed.length, arrange.bind(null, part, rule, choice, trees, budget)))
  }
  const source = { ...bareSource('points', join(placed, trees, budget)), field: 'parts' }
  return { source: warnings.length > 0 ? { ...source, warnings } : source, rule }
}
