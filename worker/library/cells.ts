/** Cells as a Uint8Array: a byte for each cell, 0 or 1, row after row from the top. */

import { evolveBytes } from '../engine/finite/bytes.ts'
import { paintPattern } from '../engine/view.ts'
import {
  Budget,
  checkGridSize,
  type Edges,
  type FiniteGrid,
  InvalidRequestError,
  isFiniteGrid,
  type Rule,
  requireLifeLike,
  type Universe,
} from '../life/index.ts'
import { checkBudget, checkMembers, checkUniverse, type Integer } from './arguments.ts'
import { type CellView, checkCellArray, checkCount, checkSide, checkView } from './cell-array.ts'
import { readUniverse } from './read.ts'

/** Fills `target` with a view of a universe, and returns it. Beyond a finite grid's edges it gets 0. */
export function toCells<Target extends Uint8Array>(
  universe: Universe,
  target: Target,
  view: CellView,
  budget: Budget = new Budget(),
): Target {
  const [{ pattern }, viewport] = [checkUniverse(universe), checkView(target, view)]
  checkBudget(budget)
  if (target.length > 0) paintPattern(pattern, target, viewport, budget)
  return target
}

export interface StepCellsOptions {
  readonly width: Integer
  readonly height: Integer
  /** Default: `B3/S23`. */
  readonly rule?: string
  /** Default: `dead`, beyond which nothing lives. `wrap` makes a torus. */
  readonly edges?: Exclude<Edges, 'infinite'>
  /** Instead of `edges`: any of Golly's grids, of this width and height. */
  readonly grid?: string
  /** Where the result goes, so that `cells` stays as it is. Default: `cells` itself. */
  readonly target?: Uint8Array
}

const STEP_MEMBERS = ['width', 'height', 'rule', 'edges', 'grid', 'target']

type Texts = Pick<StepCellsOptions, 'rule' | 'edges' | 'grid'>

interface Setting {
  readonly texts: Texts
  readonly rule: Rule
  /** Its size means nothing unless `hasSize`. */
  readonly grid: FiniteGrid
  readonly hasSize: boolean
}

/** Reading a rule costs more than stepping a small board, and a caller's boards mostly share one. */
let lastSetting: Setting | undefined

function settingOf({ rule, edges, grid }: Texts): Setting {
  const last = lastSetting?.texts
  if (lastSetting && last?.rule === rule && last?.edges === edges && last?.grid === grid) return lastSetting
  const hasSize = (grid !== undefined && grid !== null) || (typeof rule === 'string' && rule.includes(':'))
  const universe = readUniverse({ points: [], rule, grid, edges: hasSize ? edges : (edges ?? 'dead') })
  if (!isFiniteGrid(universe.grid)) {
    const cure = 'Set edges to dead or wrap, or use readUniverse and evolve.'
    throw new InvalidRequestError(`An array cannot hold the infinite plane. ${cure}`, hasSize ? 'grid' : 'edges')
  }
  lastSetting = { texts: { rule, edges, grid }, rule: universe.rule, grid: universe.grid, hasSize }
  return lastSetting
}

function gridOf({ grid, hasSize }: Setting, width: number, height: number): FiniteGrid {
  checkGridSize(width, height)
  if (!hasSize) return { topology: grid.topology, width, height }
  if (grid.width === width && grid.height === height) return grid
  throw new InvalidRequestError(
    `The grid is ${grid.width} x ${grid.height}, but width and height say ${width} x ${height}. Make them agree.`,
    'grid',
  )
}

/**
 * Advances a finite grid by 0 to 2^256 generations, in place or into `options.target`, and returns the array that holds
 * the result. No pattern is built on the way, so it is the quickest call for many small boards. If it throws, no cell
 * has changed.
 *
 * @example stepCells(cells, 1, { width: 25, height: 25, edges: 'wrap' })
 */
export function stepCells(
  cells: Uint8Array,
  generations: Integer,
  options: StepCellsOptions,
  budget: Budget = new Budget(),
): Uint8Array {
  checkMembers(options, STEP_MEMBERS, 'options')
  const [width, height] = [checkSide(options.width, 'width'), checkSide(options.height, 'height')]
  const target = options.target ?? cells
  checkCellArray(cells, width, height, 'cells')
  checkCellArray(target, width, height, 'target')
  const setting = settingOf(options)
  const rule = requireLifeLike(setting.rule, 'stepCells')
  evolveBytes(cells, target, rule, gridOf(setting, width, height), checkCount(generations), checkBudget(budget))
  return target
}
