/** For each family of rule, the two engines that can run the infinite plane, and what the choice between them rests on. */

import {
  type Budget,
  type GenerationsRule,
  INFINITE,
  isLifeLike,
  type LifeLikeRule,
  type Pattern,
  type TreeRule,
} from '../life/index.ts'
import { LEAF_WORDS } from '../life/tree/nodes.ts'
import { ByteTileRun, mayFitByteTiles } from './byte-tiles/run.ts'
import { HashLifeRun, type QuadtreeRun } from './hashlife/run.ts'
import type { Workspace } from './machine.ts'
import type { Measures } from './measures.ts'
import { StateHashLifeRun } from './state-hashlife/run.ts'
import { mayFitTiles, TileRun } from './tiles/run.ts'

export type PlaneRule = LifeLikeRule | GenerationsRule | TreeRule
export type Tiles = TileRun | ByteTileRun
export type Engine = 'tiles' | 'hashLife'

interface Costs {
  /** HashLife needs time to meet the same things twice, so it is not tried on fewer generations than this. */
  readonly fewestGenerations: bigint
  /** HashLife has to work out even the ash that tiles let sleep, at about this much for each tile. */
  readonly learningWork: number
  /** Until tiles have been watched: their work for each leaf and generation, if none sleeps. */
  readonly tileWorkPerLeaf: number
}

export interface PlaneEngines extends Costs {
  readonly load: Record<Engine, (pattern: Pattern, budget: Budget) => Tiles | QuadtreeRun>
  /** Whether HashLife can have narrow leaves. */
  readonly hasNarrowLeaves: boolean
  mayFitTiles(measures: Measures): boolean
  /** The engine to start on. `horizon` is as in `RunOptions`. */
  firstFor(pattern: Pattern, horizon: bigint | undefined): Engine
}

const LIFE_LIKE: Costs = { fewestGenerations: 1000n, learningWork: 8000, tileWorkPerLeaf: 40 }
const GENERATIONS: Costs = { fewestGenerations: 1000n, learningWork: 200_000, tileWorkPerLeaf: 150 }
const TREE: Costs = { fewestGenerations: 64n, learningWork: 30_000, tileWorkPerLeaf: 1000 }

/** A pattern whose leaves occur this many times on average is cheaper as a tree from the start. */
const REPETITIVE = 32

const isRepetitive = ({ leafCount, words }: Pattern): boolean =>
  Number(leafCount) > (words.length / LEAF_WORDS) * REPETITIVE

export function planeEnginesFor(rule: PlaneRule, workspace: Workspace): PlaneEngines {
  if (isLifeLike(rule)) {
    return {
      ...LIFE_LIKE,
      load: {
        tiles: (pattern, budget) => new TileRun(pattern, rule, budget, workspace),
        hashLife: (pattern, budget) => new HashLifeRun(pattern, rule, budget, workspace),
      },
      hasNarrowLeaves: rule.class === 'conway',
      mayFitTiles,
      firstFor: (pattern) => (mayFitTiles(pattern) && !isRepetitive(pattern) ? 'tiles' : 'hashLife'),
    }
  }
  // Tiles follow a tree a cell at a time, and what is built under such rules is nearly always regular.
  const isLongTreeRun = (horizon = 0n): boolean => rule.class === 'tree' && horizon >= TREE.fewestGenerations
  return {
    ...(rule.class === 'tree' ? TREE : GENERATIONS),
    load: {
      tiles: (pattern, budget) => new ByteTileRun(pattern, rule, INFINITE, budget, workspace),
      hashLife: (pattern, budget) => new StateHashLifeRun(pattern, rule, budget, workspace),
    },
    hasNarrowLeaves: false,
    mayFitTiles: mayFitByteTiles,
    firstFor: (pattern, horizon) =>
      mayFitByteTiles(pattern) && !isRepetitive(pattern) && !isLongTreeRun(horizon) ? 'tiles' : 'hashLife',
  }
}
