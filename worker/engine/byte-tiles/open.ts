/** Tells the kernels a rule and a grid. */

import {
  type Budget,
  type CountInterval,
  edgesOf,
  fillsEmptySpace,
  type Grid,
  halfWidthAt,
  isFiniteGrid,
  isInfinitePlane,
  type LargerThanLifeRule,
  type Rule,
  rangeOf,
} from '../../life/index.ts'
import { SEAM_WORDS, seamsOf } from '../finite/seams.ts'
import { type Machine, outOfMemory } from '../machine.ts'
import type { ByteTileKernels } from './kernels.ts'

const FAMILIES = { generations: 0, 'larger-than-life': 1, tree: 2 }

const LEAST_SIDE = 64
const MOST_SIDE = 512

const WORK_PER_OPENING = 5000
const WORK_PER_BAND = 60
const WORK_PER_TREE_ENTRY = 1

/** A tile's halo is gathered and summed with it, so the tile is several times as wide as the range. */
export const tileSideFor = (rule: Rule): number =>
  Math.min(MOST_SIDE, Math.max(LEAST_SIDE, 2 ** Math.ceil(Math.log2(rangeOf(rule) * 16))))

/** Rows of a neighbourhood, counted from its first, whose half-width changes by `growth` from each to the next. */
type Band = [top: number, bottom: number, halfWidth: number, growth: number]

function bandsOf(rule: LargerThanLifeRule): Band[] {
  const { range } = rule
  if (rule.shape === 'von-neumann') {
    return [
      [0, range, 0, 1],
      [range + 1, 2 * range, range - 1, -1],
    ]
  }
  const bands: Band[] = []
  for (let row = 0; row <= 2 * range; row++) {
    const [last, halfWidth] = [bands.at(-1), halfWidthAt(rule, row - range)]
    if (last?.[2] === halfWidth) last[1] = row
    else bands.push([row, row, halfWidth, 0])
  }
  return bands
}

function openSums(kernels: ByteTileKernels, rule: LargerThanLifeRule, budget: Budget): void {
  const bands = bandsOf(rule)
  const most = (2 * rule.range + 1) ** 2
  const [births, survivals] = [rule.births, rule.survivals].map((intervals): CountInterval[] =>
    intervals.filter(([first, last]) => first <= Math.min(last, most)),
  )
  budget.record((rule.range + bands.length) * WORK_PER_BAND)
  const isDiagonal = rule.shape === 'von-neumann'
  if (!kernels.byteTilesOpenSums(isDiagonal, bands.length, births.length, survivals.length)) throw outOfMemory()
  for (const band of bands) kernels.byteTilesAddBand(...band)
  for (const [first, last] of [...births, ...survivals]) kernels.byteTilesAddInterval(first, Math.min(last, most))
}

function setGrid(machine: Machine<ByteTileKernels>, kernels: ByteTileKernels, rule: Rule, grid: Grid): void {
  const hasSeams = isFiniteGrid(grid) && edgesOf(grid) === 'other'
  if (hasSeams && rangeOf(rule) > 1) throw new Error('A twisted or shifted grid takes only rules of range 1')
  if (fillsEmptySpace(rule) && !isFiniteGrid(grid)) throw new Error('This rule with B0 needs a finite grid')
  if (isInfinitePlane(grid)) return
  const seams = hasSeams ? seamsOf(grid) : []
  machine.words.set(seams, kernels.SEAMS.value >> 2)
  const wraps = grid.topology === 'tube' || edgesOf(grid) === 'wrap'
  kernels.byteTilesSetGrid(grid.width, grid.height, wraps, seams.length / SEAM_WORDS)
  if (fillsEmptySpace(rule)) kernels.byteTilesWakeAll()
}

/** Starts an empty grid that takes at most `maxBytes`. */
export function openByteTiles(
  machine: Machine<ByteTileKernels>,
  rule: Rule,
  grid: Grid,
  maxBytes: number,
  budget: Budget,
): void {
  budget.record(WORK_PER_OPENING)
  machine.call(budget, (kernels) => {
    const family = FAMILIES[rule.class === 'tree' || rule.class === 'larger-than-life' ? rule.class : 'generations']
    if (!kernels.byteTilesOpen(maxBytes, family, rule.states, rangeOf(rule), tileSideFor(rule))) throw outOfMemory()
    if (rule.class === 'larger-than-life') openSums(kernels, rule, budget)
    if (rule.class === 'tree') {
      const { entries, root, neighbours } = rule.tree
      const address = kernels.byteTilesOpenTree(entries.length, root, neighbours)
      if (address === 0) throw outOfMemory()
      machine.words.set(entries, address >> 2)
      budget.record(entries.length * WORK_PER_TREE_ENTRY)
    }
    setGrid(machine, kernels, rule, grid)
  })
}
