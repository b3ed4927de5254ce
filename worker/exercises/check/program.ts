/** A Life program, described by the choices that its author can get wrong. `simulate.ts` runs one. */

import { type Edges, type LifeLikeRule, typicalNeighbourhood } from '../../life/index.ts'
import type { FlatBoard } from './flat-board.ts'

/** A place that is read when a cell's neighbours are counted. A live cell there adds `weight`. */
export interface Neighbour {
  readonly dx: number
  readonly dy: number
  readonly weight: number
}

/** In reading order. */
export const EIGHT_NEIGHBOURS: readonly Neighbour[] = [-1, 0, 1]
  .flatMap((dy) => [-1, 0, 1].map((dx) => ({ dx, dy, weight: 1 })))
  .filter(({ dx, dy }) => dx !== 0 || dy !== 0)

/** What a program reads at and past one side of its board. */
export type Edge =
  | 'dead'
  | 'alive'
  | 'wrap'
  /** The outermost row or column again. */
  | 'clamp'
  /** The second from the outside, or the only one. */
  | 'reflect'
  /** At the top and left: the one at `abs(-1)`, which is dead if there is none. */
  | 'abs'
  /** At the top and left: the one at `-1 % size`. In most languages that is -1, and dead, unless the size is 1. */
  | 'remainder'
  /** Dead, and so is the outermost row or column. */
  | 'tight'
  /** As `tight`, but the outermost cells still count one another. */
  | 'tight-across'
  /** At the top and left: the outermost cells read the Python slice `[-1:2]`, which is nearly always empty. */
  | 'slice'
  /** At the left and right: the far end of the row before or after. */
  | 'spill'
  /** As `spill`, but only from a row that is on the board. */
  | 'spill-within'

export const SIDES = ['top', 'bottom', 'left', 'right'] as const
export type Side = (typeof SIDES)[number]

/** What a program takes for its width and height: the right ones, one of them for both, or each for the other. */
export type Sizes = 'own' | 'height' | 'width' | 'swapped'

/** A number for a cell that stays dead, dies, is born and survives. The index is its old state plus twice its new. */
export type ByFate = readonly [staysDead: number, dies: number, isBorn: number, survives: number]

/** How a program makes room on the infinite plane. */
export interface Growth {
  /** The rings of dead cells that it adds at the start. */
  readonly margin: number | 'one for each generation'
  /** The sides on which it adds a row or column before each generation. */
  readonly sides: readonly Side[]
  readonly crops: 'each generation' | 'at the end' | 'never'
}

export const FIXED_SIZE: Growth = { margin: 0, sides: [], crops: 'never' }
export const FITTED: Growth = { margin: 0, sides: SIDES, crops: 'each generation' }

export interface Program extends Readonly<Record<Side, Edge>> {
  readonly neighbours: readonly Neighbour[]
  /**
   * The offset (0, 0) is `skipped` or `counted`; or it is counted and the cell is then `subtracted`; or any neighbour
   * whose place turns out to be the cell's own is `excluded`.
   */
  readonly self: 'skipped' | 'counted' | 'subtracted' | 'excluded'
  /** Bit n is set if a cell is born, or survives, with a count of n. */
  readonly birth: number
  readonly survival: number
  /** Takes their place for a rule that does more than count. Each neighbour's weight is then its bit in the index. */
  readonly table: Uint8Array | undefined
  /** Whether a place that is past two sides at once can be alive. */
  readonly hasCorners: boolean
  /** Whether the count is taken around (y, x) in place of (x, y). */
  readonly swapsIndices: boolean
  /** The size in the test of a neighbour's place, and that in the loops over the cells. */
  readonly bounds: Sizes
  readonly loops: Sizes
  /** Whether a place that passes that test but is off the board spoils the count, as JavaScript's `undefined` does. The cell is then as good as unvisited. */
  readonly readsUndefined: boolean
  /** The sides whose outermost cells the loops leave out. */
  readonly skipped: readonly Side[]
  readonly unvisited: 'kept' | 'cleared'
  /** With `whole rows`, a row is written only once all its cells are worked out. */
  readonly order: 'rows' | 'columns' | 'backwards' | 'whole rows'
  /** What a cell adds to later counts once it has had its turn. Undefined if that is its old state, as it should be. */
  readonly leaves: ByFate | undefined
  /** How many generations pass before `leaves` applies. */
  readonly soundGenerations: number
  /** What becomes of the board before each generation. */
  readonly load: ((board: FlatBoard) => FlatBoard) | undefined
  /** What is kept of a new generation. `older` is the one before `old`, if there is one. */
  readonly store: ((next: FlatBoard, old: FlatBoard, older: FlatBoard | undefined) => FlatBoard) | undefined
  readonly growth: Growth

  // The rest leave the working out of a generation alone.

  /** How many generations it runs, of those asked for. */
  readonly runs: ((generations: bigint) => bigint) | undefined
  /** What it writes in the last generation, if not 0 and 1. */
  readonly values: ByFate | undefined
  /** What becomes of the board as it is returned. */
  readonly finish: ((board: FlatBoard) => FlatBoard) | undefined
  /** Whether it may return any number of dead rows and columns around the live cells. */
  readonly isCropLoose: boolean
}

/** Markers and wide neighbourhoods can give counts past 8. Any past this one are taken for it. */
export const MAX_COUNT = 30

export const isCounting = (rule: LifeLikeRule): boolean => rule.class === 'conway' || rule.class === 'totalistic'

function countsOf({ table }: LifeLikeRule, isAlive: boolean): number {
  let counts = 0
  for (let count = 0; count <= 8; count++) counts |= table[typicalNeighbourhood(isAlive, count)] << count
  return counts
}

const NEIGHBOURS_AS_BITS = EIGHT_NEIGHBOURS.map(({ dx, dy }) => ({ dx, dy, weight: 256 >> (3 * dy + dx + 4) }))

/** The program with no mistake. */
export function soundProgram(rule: LifeLikeRule, edges: Edges): Program {
  const edge = edges === 'wrap' ? 'wrap' : 'dead'
  return {
    neighbours: isCounting(rule) ? EIGHT_NEIGHBOURS : NEIGHBOURS_AS_BITS,
    self: 'skipped',
    birth: countsOf(rule, false),
    survival: countsOf(rule, true),
    table: isCounting(rule) ? undefined : rule.table,
    top: edge,
    bottom: edge,
    left: edge,
    right: edge,
    hasCorners: true,
    swapsIndices: false,
    bounds: 'own',
    loops: 'own',
    readsUndefined: false,
    skipped: [],
    unvisited: 'kept',
    order: 'rows',
    leaves: undefined,
    soundGenerations: 0,
    load: undefined,
    store: undefined,
    growth: edges === 'infinite' ? FITTED : FIXED_SIZE,
    runs: undefined,
    values: undefined,
    finish: undefined,
    isCropLoose: false,
  }
}

export const widthBy = (sizes: Sizes, { width, height }: FlatBoard): number =>
  sizes === 'own' || sizes === 'width' ? width : height

export const heightBy = (sizes: Sizes, { width, height }: FlatBoard): number =>
  sizes === 'own' || sizes === 'height' ? height : width
