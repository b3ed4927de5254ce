/**
 * The proof that a soup has become ash, with groups as small as they can be, so that nearly all are known shapes.
 *
 * `analyze` joins all that lies within range and runs it together, and a soup's ash has a new such group as often as
 * not. But let two groups stay in place and never touch, in any of their phases. Then neither sees the other, and all
 * that they can do together is give birth to a cell between them. The soup's own population shows whether they do.
 */

import { ANALYSING } from '../analysis/attempt.ts'
import { lastingGroups, type OrbitSource, recurringGroups } from '../analysis/fates/ash.ts'
import { encountersFrom, forEachClosePair, type Group, groupOf } from '../analysis/objects/group.ts'
import { type Shape, STRIDE_BITS } from '../analysis/objects/shape.ts'
import { MOST_SOUP_STEPS, type SoupRun } from '../engine/index.ts'
import type { Budget } from '../life/index.ts'

const WORK_PER_ISLAND = 200
const WORK_PER_CELL = 15
const WORK_PER_PAIR_OF_CELLS = 3

const COLUMN_MASK = 2 ** STRIDE_BITS - 1

/** From cells as `SoupRun` lists them. */
function islandOf(words: Uint32Array, start: number, end: number): Shape {
  const y = words[start] >>> 16
  let left = 0xffff
  let right = 0
  for (let i = start; i < end; i++) {
    left = Math.min(left, words[i] & 0xffff)
    right = Math.max(right, words[i] & 0xffff)
  }
  const cells: number[] = new Array(end - start)
  for (let i = start; i < end; i++)
    cells[i - start] = (((words[i] >>> 16) - y) << STRIDE_BITS) | ((words[i] & 0xffff) - left)
  return { x: left, y, width: right - left + 1, height: (words[end - 1] >>> 16) - y + 1, cells }
}

/** Whether a cell of one, in any phase, is next to a cell of the other in any phase. Both stay in place. */
function touch(a: Group, b: Group, budget: Budget): boolean {
  for (const one of a.orbit.phases) {
    for (const other of b.orbit.phases) {
      budget.spend(one.cells.length * other.cells.length * WORK_PER_PAIR_OF_CELLS, ANALYSING)
      const dx = a.shape.x + one.x - b.shape.x - other.x
      const dy = a.shape.y + one.y - b.shape.y - other.y
      for (const p of one.cells) {
        for (const q of other.cells) {
          const isBeside = Math.abs(dx + (p & COLUMN_MASK) - (q & COLUMN_MASK)) <= 1
          if (isBeside && Math.abs(dy + (p >> STRIDE_BITS) - (q >> STRIDE_BITS)) <= 1) return true
        }
      }
    }
  }
  return false
}

/** Whether the groups that stay close to each other leave each other alone. It advances the run to see. */
function areIndependent(groups: readonly Group[], run: SoupRun, budget: Budget): boolean {
  const periods = new Set<number>()
  let areApart = true
  forEachClosePair(groups, budget, (i, j) => {
    const { dx, dy, phases } = groups[i].orbit
    areApart &&= dx === 0 && dy === 0 && !touch(groups[i], groups[j], budget)
    periods.add(phases.length).add(groups[j].orbit.phases.length)
  })
  if (!areApart || periods.size === 0) return areApart
  for (let time = 1; time <= MOST_SOUP_STEPS; time++) {
    const population = groups.reduce((sum, { orbit: { phases } }) => sum + phases[time % phases.length].cells.length, 0)
    if (run.step(budget) !== population) return false
    if ([...periods].every((period) => time % period === 0)) return true
  }
  return false
}

/** Most often each island recurs alone, and none has to be joined with another. */
function groupsOf(islands: readonly Shape[], orbits: OrbitSource, budget: Budget): Group[] | undefined {
  const groups: Group[] = []
  for (const island of islands) {
    const orbit = orbits.of(island)
    if (!orbit) return recurringGroups(islands, orbits, budget)
    groups.push(groupOf(island, orbit, budget))
  }
  return groups
}

/** The groups of a run that has stopped with `repeats`; undefined if it cannot be shown to be ash yet. */
export function groupsOfAsh(run: SoupRun, orbits: OrbitSource, budget: Budget): readonly Group[] | undefined {
  const islands: Shape[] = []
  let work = 0
  run.forEachIsland(budget, (words, start, end) => {
    islands.push(islandOf(words, start, end))
    work += WORK_PER_ISLAND + (end - start) * WORK_PER_CELL
  })
  budget.spend(work, ANALYSING)
  const groups = groupsOf(islands, orbits, budget)
  if (!groups || !encountersFrom(groups, 0, budget).next().done) return undefined
  return areIndependent(groups, run, budget) ? groups : lastingGroups(groups, orbits, budget)
}
