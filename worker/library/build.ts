/**
 * Building patterns from others. Each function works on the tree, so its cost follows a pattern's distinct detail and
 * not its population. A result has the rule, grid, generation and notes of the first universe.
 */

import * as z from 'zod'
import {
  Budget,
  boxOf,
  contains,
  edgesOf,
  InvalidRequestError,
  isFiniteGrid,
  MAX_INPUT_INTEGER,
  type Pattern,
  type Universe,
} from '../life/index.ts'
import * as sets from '../life/tree/combine.ts'
import { PatternEditor } from '../life/tree/editor.ts'
import * as turns from '../life/tree/transform.ts'
import { choiceField } from '../operations/schemas/fields.ts'
import { formatGrid } from '../rules/index.ts'
import { checkBudget, checkInteger, checkOptions, checkUniverse } from './arguments.ts'
import { checkCoordinate, checkState } from './cell-array.ts'

export type { Transform } from '../life/tree/transform.ts'

/** The names of the eight turns and flips. */
export const TRANSFORMS: readonly turns.Transform[] = Object.freeze([...turns.TRANSFORMS])

const TransformField = z.object({ transform: choiceField(turns.TRANSFORMS) })

/** The cells that a reader takes. */
const PLANE = {
  x: -MAX_INPUT_INTEGER,
  y: -MAX_INPUT_INTEGER,
  width: 2n * MAX_INPUT_INTEGER + 1n,
  height: 2n * MAX_INPUT_INTEGER + 1n,
}

/** A live cell outside the grid is refused, never dropped. */
function withCells(universe: Universe, pattern: Pattern): Universe {
  const { grid } = universe
  const { bounds } = pattern
  if (!bounds || contains(isFiniteGrid(grid) ? boxOf(grid) : PLANE, bounds)) return { ...universe, pattern }
  if (!isFiniteGrid(grid))
    throw new InvalidRequestError('Cells would lie past 2^511 from the origin. Keep them nearer.')
  const { x, y, width, height } = bounds
  throw new InvalidRequestError(
    `Live cells would span from (${x}, ${y}) to (${x + width - 1n}, ${y + height - 1n}), outside the ` +
      `${grid.width} x ${grid.height} grid, whose top-left cell is (0, 0). Keep them inside, or use a larger grid.`,
  )
}

/** Moves the cells right by `dx` and down by `dy`. They do not wrap around a finite grid. */
export function translate(universe: Universe, dx: number | bigint, dy: number | bigint): Universe {
  const checked = checkUniverse(universe)
  return withCells(checked, checked.pattern.translate(dx, dy))
}

/**
 * Turns or flips the cells, and keeps the top-left corner of the box around them. A finite grid turns as a whole.
 * The rule is not turned.
 *
 * @example transform(readUniverse({ pattern: 'glider' }), 'rot90') // It now flies down and left.
 */
export function transform(universe: Universe, name: turns.Transform, budget: Budget = new Budget()): Universe {
  const checked = checkUniverse(universe)
  const { pattern, grid } = checked
  checkOptions(TransformField, { transform: name })
  checkBudget(budget)
  if (name === 'identity') return checked
  if (!isFiniteGrid(grid)) {
    return pattern.bounds ? withCells(checked, turns.transform(pattern, name, pattern.bounds, budget)) : checked
  }
  if (edgesOf(grid) === 'other') {
    throw new InvalidRequestError(
      `The grid ${formatGrid(grid)} has twisted, shifted or folded edges, which are not turned. ` +
        'Turn the cells on the infinite plane, and then put them on the grid.',
      'universe',
    )
  }
  const turned = turns.STEPS_OF[name].swaps ? { ...grid, width: grid.height, height: grid.width } : grid
  return { ...checked, grid: turned, pattern: turns.transform(pattern, name, boxOf(grid), budget) }
}

function combine(a: Universe, b: Universe, operation: sets.SetOperation, budget: Budget): Universe {
  const [first, second] = [checkUniverse(a), checkUniverse(b)]
  return withCells(first, sets.combine(first.pattern, second.pattern, operation, checkBudget(budget)))
}

/** The cells that are alive in either. */
export function union(a: Universe, b: Universe, budget: Budget = new Budget()): Universe {
  return combine(a, b, 'union', budget)
}

/** The cells that are alive in both. */
export function intersection(a: Universe, b: Universe, budget: Budget = new Budget()): Universe {
  return combine(a, b, 'intersection', budget)
}

/** The cells that are alive in `a` and not in `b`. */
export function difference(a: Universe, b: Universe, budget: Budget = new Budget()): Universe {
  return combine(a, b, 'difference', budget)
}

/** The cells in which the two differ. */
export function symmetricDifference(a: Universe, b: Universe, budget: Budget = new Budget()): Universe {
  return combine(a, b, 'symmetricDifference', budget)
}

/** Whether the same cells are alive, in the same places. Rules, grids and generations are not compared. */
export function sameCells(a: Universe, b: Universe, budget: Budget = new Budget()): boolean {
  return sets.sameCells(checkUniverse(a).pattern, checkUniverse(b).pattern, checkBudget(budget))
}

/** 1 for a live cell, 0 for a dead one or one outside a finite grid. */
export function getCell(universe: Universe, x: number | bigint, y: number | bigint): number {
  return new PatternEditor(checkUniverse(universe).pattern).get(checkInteger(x, 'x'), checkInteger(y, 'y'))
}

/** A universe in which one cell is changed. Each call copies the tree, so for many cells use a `Simulation`. */
export function setCell(
  universe: Universe,
  x: number | bigint,
  y: number | bigint,
  state: number | boolean,
  budget: Budget = new Budget(),
): Universe {
  const checked = checkUniverse(universe)
  const editor = new PatternEditor(checked.pattern)
  editor.setRow(checkCoordinate(x, 'x'), checkCoordinate(y, 'y'), [checkState(state)], checkBudget(budget))
  const pattern = editor.pattern(budget)
  // The editor counts its work, but never refuses it.
  budget.spend(0, 'setting the cell')
  return withCells(checked, pattern)
}
