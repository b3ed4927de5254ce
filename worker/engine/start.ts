/** The one place where a rule's family and a grid decide the engine. */

import {
  type Budget,
  fillsEmptySpace,
  isFiniteGrid,
  isInfinitePlane,
  isLifeLike,
  type Universe,
} from '../life/index.ts'
import { type Load, startOnBackground } from './background.ts'
import { MOST_WATCHED_BYTES, RecurringRun } from './byte-tiles/recurring.ts'
import { ChoosingRun } from './choice.ts'
import { startFiniteRun } from './finite/run.ts'
import type { Workspace } from './machine.ts'
import type { Run } from './run.ts'

export interface RunOptions {
  /**
   * The same universe at this generation or before, whose return a finite grid watches for. That lets a series of runs
   * find a period that is longer than any one of them.
   */
  readonly landmark?: Universe
  /**
   * How many generations the caller means to run in all, if it will take them in pieces. The engine is chosen for that.
   * Default: a run is expected to go on for as long again as it has so far.
   */
  readonly horizon?: bigint
  /** Default: the shared one. */
  readonly workspace?: Workspace
}

/** Whether a later run would watch for this universe as its `landmark`. */
export const servesAsLandmark = ({ pattern, rule, grid }: Universe): boolean =>
  isFiniteGrid(grid) && (isLifeLike(rule) || pattern.words.byteLength <= MOST_WATCHED_BYTES)

/** Loads a universe into the engine that suits it. This ends any earlier run in the same workspace. */
export function startRun({ pattern, rule, grid, generation }: Universe, budget: Budget, options: RunOptions = {}): Run {
  const { landmark, workspace, horizon } = options
  const aged = landmark && { pattern: landmark.pattern, age: generation - landmark.generation }
  if (!isLifeLike(rule)) {
    return isInfinitePlane(grid) && rule.class !== 'larger-than-life'
      ? new ChoosingRun(pattern, rule, budget, workspace, horizon)
      : new RecurringRun(pattern, rule, grid, budget, workspace).inherit(aged)
  }
  if (pattern.planes.length > 0) throw new Error('A live cell is in a state that the rule lacks')
  if (isFiniteGrid(grid)) return startFiniteRun(pattern, rule, grid, budget, workspace, aged)
  const load: Load = isInfinitePlane(grid)
    ? (cells, under, loading) => new ChoosingRun(cells, under, loading, workspace, horizon)
    : (cells, under, loading) => new RecurringRun(cells, under, grid, loading, workspace)
  if (!fillsEmptySpace(rule)) return load(pattern, rule, budget)
  if (grid.topology === 'strip') throw new Error('A rule with B0 has no uniform background between dead edges')
  return startOnBackground(pattern, rule, generation, budget, load, isInfinitePlane(grid))
}
