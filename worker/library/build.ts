/**
 * Building patterns from others. Each function works on the tree, so its cost follows a pattern's distinct detail and
 * not its population. A result has the rule, grid, generation and notes of the first universe.
 */

import * as z from 'zod'
import {
  Budget,
  boardBoxOf,
  contains,
  edgesOf,
  fromEdgeToEdge,
  InvalidRequestError,
  isFiniteGrid,
  isInfinitePlane,
  isStrip,
  type Pattern,
  type Universe,
} from '../life/index.ts'
import * as sets from '../life/tree/combine.ts'
import { PatternEditor } from '../life/tree/editor.ts'
import * as turns from '../life/tree/transform.ts'
import { choiceField } from '../operations/schemas/fields.ts'
import { formatGrid } from '../rules/index.ts'
import { checkBudget, checkInteger, checkOptions, checkStatesExist, checkUniverse } from './arguments.ts'
import { checkCoordinate, checkState } from './cell-array.ts'
import { describeGrid, roomOf } from './room.ts'

export type { Transform } from '../life/tree/transform.ts'

/** The names of the eight turns and flips. */
export const TRANSFORMS: readonly turns.Transform[] = Object.freeze([...turns.TRANSFORMS])

const TransformField = z.object({ transform: choiceField(turns.TRANSFORMS) })

/** A live cell outside the grid is refused, never dropped. */
function withCells(universe: Universe, pattern: Pattern): Universe {
  const { grid } = universe
  const { bounds } = pattern
  if (!bounds || contains(roomOf(grid), bounds)) return { ...universe, pattern }
  if (isInfinitePlane(grid) || (isStrip(grid) && contains(fromEdgeToEdge(grid, bounds), bounds))) {
    throw new InvalidRequestError('Cells would lie past 2^511 from the origin. Keep them nearer.')
  }
  const { x, y, width, height } = bounds
  throw new InvalidRequestError(
    `Live cells would span from (${x}, ${y}) to (${x + width - 1n}, ${y + height - 1n}), outside ` +
      `${describeGrid(grid)}. Keep them inside, or use a larger grid.`,
  )
}

/** Moves the cells right by `dx` and down by `dy`. They do not wrap around a finite grid. */
export function translate(universe: Universe, dx: number | bigint, dy: number | bigint): Universe {
  const checked = checkUniverse(universe)
  return withCells(checked, checked.pattern.translate(dx, dy))
}

/**
 * Turns or flips the cells, and keeps the top-left corner of the box around them. A finite grid or a strip turns
 * as a whole. The rule is not turned.
 *
 * @example transform(readUniverse({ pattern: 'glider' }), 'rot90') // It now flies down and left.
 */
export function transform(universe: Universe, name: turns.Transform, budget: Budget = new Budget()): Universe {
  const checked = checkUniverse(universe)
  const { pattern, grid } = checked
  checkOptions(TransformField, { transform: name })
  checkBudget(budget)
  if (name === 'identity') return checked
  if (isInfinitePlane(grid)) {
    return pattern.bounds ? withCells(checked, turns.transform(pattern, name, pattern.bounds, budget)) : checked
  }
  if (isFiniteGrid(grid) && edgesOf(grid) === 'other') {
    throw new InvalidRequestError(
      `The grid ${formatGrid(grid)} has twisted, shifted or folded edges, which are not turned. ` +
        'Turn the cells on the infinite plane, and then put them on the grid.',
      'universe',
    )
  }
  const turned = turns.STEPS_OF[name].swaps ? { ...grid, width: grid.height, height: grid.width } : grid
  const box = boardBoxOf(grid, pattern.bounds)
  if (!box) return { ...checked, grid: turned }
  const cells = turns.transform(pattern, name, box, budget)
  // A strip's place along its length goes over to the other axis with it.
  return { ...checked, grid: turned, pattern: turned === grid ? cells : cells.translate(box.y - box.x, box.x - box.y) }
}

function combine(a: Universe, b: Universe, operation: sets.SetOperation, budget: Budget): Universe {
  const [first, second] = [checkUniverse(a), checkUniverse(b)]
  const pattern = sets.combine(first.pattern, second.pattern, operation, checkBudget(budget))
  if (second.rule.states > first.rule.states) checkStatesExist(pattern, first.rule, budget)
  return withCells(first, pattern)
}

/** The cells that are alive in either. One that is alive in both takes its state from `b`. */
export function union(a: Universe, b: Universe, budget: Budget = new Budget()): Universe {
  return combine(a, b, 'union', budget)
}

/** The cells that are alive in both, with their states in `a`. */
export function intersection(a: Universe, b: Universe, budget: Budget = new Budget()): Universe {
  return combine(a, b, 'intersection', budget)
}

/** The cells that are alive in `a` and not in `b`. */
export function difference(a: Universe, b: Universe, budget: Budget = new Budget()): Universe {
  return combine(a, b, 'difference', budget)
}

/** The cells in which the two differ, with their states in `union(a, b)`. */
export function symmetricDifference(a: Universe, b: Universe, budget: Budget = new Budget()): Universe {
  return combine(a, b, 'symmetricDifference', budget)
}

/** Whether every cell is in the same state in both. Rules, grids and generations are not compared. */
export function sameCells(a: Universe, b: Universe, budget: Budget = new Budget()): boolean {
  return sets.sameCells(checkUniverse(a).pattern, checkUniverse(b).pattern, checkBudget(budget))
}

/** A cell's state. It is 0 outside the grid. */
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
  const editor = new PatternEditor(checked.pattern, checked.rule.states)
  editor.setRow(
    checkCoordinate(x, 'x'),
    checkCoordinate(y, 'y'),
    [checkState(state, checked.rule)],
    checkBudget(budget),
  )
  const pattern = editor.pattern(budget)
  // The editor counts its work, but never refuses it.
  budget.spend(0, 'setting the cell')
  return withCells(checked, pattern)
}
