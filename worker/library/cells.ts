/** Cells as a Uint8Array: a byte for each cell's state, row after row from the top. */

import { evolveBytes } from '../engine/finite/bytes.ts'
import { evolve } from '../engine/index.ts'
import { paintPattern } from '../engine/view.ts'
import {
  Budget,
  boxOf,
  checkGridSize,
  type Edges,
  type FiniteGrid,
  InvalidRequestError,
  isFiniteGrid,
  isLifeLike,
  type Rule,
  type Universe,
} from '../life/index.ts'
import { checkBudget, checkMembers, checkUniverse, type Integer } from './arguments.ts'
import {
  type CellView,
  checkCellArray,
  checkCount,
  checkSide,
  checkStates,
  checkView,
  patternOfCells,
} from './cell-array.ts'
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
  /** The text of one of Golly's `.rule` files. It is the rule unless `rule` names another. */
  readonly ruleFile?: string
  /** Whether a History rule runs with its seven states. */
  readonly history?: boolean
  /** Default: `dead`, beyond which nothing lives. `wrap` makes a torus. */
  readonly edges?: Exclude<Edges, 'infinite'>
  /** Instead of `edges`: any of Golly's grids, of this width and height. */
  readonly grid?: string
  /** Where the result goes, so that `cells` stays as it is. Default: `cells` itself. */
  readonly target?: Uint8Array
}

const STEP_MEMBERS = ['width', 'height', 'rule', 'ruleFile', 'history', 'edges', 'grid', 'target']

type Texts = Pick<StepCellsOptions, 'rule' | 'ruleFile' | 'history' | 'edges' | 'grid'>

interface Setting {
  readonly texts: Texts
  readonly rule: Rule
  /** Its size means nothing unless `hasSize`. */
  readonly grid: FiniteGrid
  readonly hasSize: boolean
}

/** Reading a rule costs more than stepping a small board, and a caller's boards mostly share one. */
let lastSetting: Setting | undefined

function settingOf({ rule, ruleFile, history, edges, grid }: Texts): Setting {
  const last = lastSetting?.texts
  const isSameRule = last?.rule === rule && last?.ruleFile === ruleFile && last?.history === history
  if (lastSetting && isSameRule && last?.edges === edges && last?.grid === grid) return lastSetting
  const hasSize = (grid !== undefined && grid !== null) || (typeof rule === 'string' && rule.includes(':'))
  const universe = readUniverse({
    points: [],
    rule,
    ruleFile,
    history,
    grid,
    edges: hasSize ? edges : (edges ?? 'dead'),
  })
  if (!isFiniteGrid(universe.grid)) {
    const cure = 'Set edges to dead or wrap, or use readUniverse and evolve.'
    throw new InvalidRequestError(
      `An array cannot hold ${universe.grid.topology === 'infinite' ? 'the infinite plane' : 'an infinite strip'}. ${cure}`,
      hasSize ? 'grid' : 'edges',
    )
  }
  lastSetting = { texts: { rule, ruleFile, history, edges, grid }, rule: universe.rule, grid: universe.grid, hasSize }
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
 * the result. Under a Life-like rule no pattern is built on the way, so it is the quickest call for many small boards.
 * If it throws, no cell has changed.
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
  const [{ rule }, grid, count] = [setting, gridOf(setting, width, height), checkCount(generations)]
  checkBudget(budget)
  if (isLifeLike(rule)) evolveBytes(cells, target, rule, grid, count, budget)
  else if (cells.length > 0) {
    checkStates(cells, rule)
    const end = evolve(
      { pattern: patternOfCells(cells, width, rule, budget), rule, grid, generation: 0n },
      count,
      budget,
    )
    paintPattern(end.pattern, target, { window: boxOf(grid), scale: 1n }, budget.overdraft())
  }
  return target
}
