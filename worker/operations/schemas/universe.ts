/** How answers describe a universe, apart from its cells. */

import * as z from 'zod'
import {
  EDGES,
  edgesOf,
  isFiniteGrid,
  isInfinitePlane,
  type Pattern,
  type Rule,
  type Universe,
} from '../../life/index.ts'
import { coloursOf, formatGrid, hasOwnColours } from '../../rules/index.ts'
import { Bounds, writeBounds } from './fields.ts'
import { Integer, type IntegerStyle, writeInteger } from './integer.ts'

/** What changes from one generation to the next. */
export const Figures = z.object({
  generation: Integer.describe("Counts on from the file's own."),
  population: Integer.describe('How many cells are not in state 0, inside the window or not.'),
  bounds: Bounds.nullable().describe('Null when no cell is alive.'),
})

export function writeFigures(
  { pattern, generation }: { pattern: Pick<Pattern, 'population' | 'bounds'>; generation: bigint },
  style: IntegerStyle,
): z.infer<typeof Figures> {
  return {
    generation: writeInteger(generation, style),
    population: writeInteger(pattern.population, style),
    bounds: writeBounds(pattern.bounds, style),
  }
}

export const Background = z
  .int()
  .min(0)
  .max(1)
  .optional()
  .describe('Of a B0 rule on an infinite grid: the state of empty space. The cells are those that differ from it.')

export const Warnings = z
  .array(
    z.object({
      code: z.string().describe('The list may grow: script-adds-cells, truncated-rle, rule-file-unused.'),
      detail: z.string(),
    }),
  )
  .readonly()
  .optional()
  .describe('Only where the input was read, but may not be what was meant.')

export const RuleAndGrid = z.object({
  rule: z.string().describe('The canonical spelling, without a grid.'),
  states: z.int().optional().describe('How many states the rule has, where that is more than two.'),
  edges: z.enum([...EDGES, 'other']).describe('`other` is any further grid of Golly; see `grid`.'),
  width: Integer.optional().describe('Of a finite grid.'),
  height: Integer.optional().describe('Of a finite grid.'),
  grid: z.string().optional().describe('A finite grid or a strip, as Golly spells it.'),
})

export function writeRuleAndGrid({ rule, grid }: Universe, style: IntegerStyle): z.infer<typeof RuleAndGrid> {
  const always = { rule: rule.name, states: rule.states > 2 ? rule.states : undefined, edges: edgesOf(grid) }
  if (isInfinitePlane(grid)) return always
  if (!isFiniteGrid(grid)) return { ...always, grid: formatGrid(grid) }
  const [width, height] = [writeInteger(grid.width, style), writeInteger(grid.height, style)]
  return { ...always, width, height, grid: formatGrid(grid) }
}

export const Colours = z
  .array(z.string().nullable())
  .optional()
  .describe(
    'A colour for each state, as `#rrggbb`, where the rule has more than two states or colours of its own. ' +
      'The first is the background, or null if the others show on any.',
  )

export function writeColours(rule: Rule): z.infer<typeof Colours> {
  const isOwn = hasOwnColours(rule)
  if (rule.states === 2 && !isOwn) return undefined
  return coloursOf(rule).map((colour, state) =>
    state > 0 || isOwn ? `#${colour.toString(16).padStart(6, '0')}` : null,
  )
}
