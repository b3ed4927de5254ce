/** Cutting, turning and writing cells, whatever their rule and grid. */

import { type Pattern, readUniverse, toText, transform, type Universe } from 'edgelife'
import type { Box, Cell } from '../../player/geometry.ts'

export type Size = Pick<Box, 'width' | 'height'>
export type Turn = 'rot90' | 'rot270' | 'flip-x' | 'flip-y'

/** A refusal that is already in the visitor's words. */
export class Refusal extends Error {}

/** Golly misreads RLE whose coordinates are larger. */
const MAX_RLE_COORDINATE = 10n ** 9n

export const BLANK = readUniverse({ points: [] })

/** A rule with every state, for cells that are only being carried. */
export const ANY_STATES = '/2/256'
const BLANK_WITH_STATES = readUniverse({ points: [], rule: ANY_STATES })

const hasStates = (pattern: Pattern): boolean => pattern.planes.length > 0

export const withStates = (pattern: Pattern): Universe => ({ ...BLANK_WITH_STATES, pattern })

/** Under Life where that will do, since its files are smaller. */
export const onPlane = (pattern: Pattern): Universe =>
  hasStates(pattern) ? withStates(pattern) : { ...BLANK, pattern }

/** The cells with each state from 2 on replaced. It rewrites a macrocell's smallest nodes, so any population will do. */
export function restated(pattern: Pattern, stateFor: (state: number) => number): Pattern {
  if (!hasStates(pattern)) return pattern
  const rewrite = (states: string): string =>
    states.replace(/\d+/g, (state) => (Number(state) < 2 ? state : String(stateFor(Number(state)))))
  return readUniverse({ pattern: toText(onPlane(pattern), 'macrocell').replace(/(?<=^1 ).*/gm, rewrite) }).pattern
}

export function cellsIn(pattern: Pattern, window: Box): Pattern {
  return readUniverse({ pattern: toText(onPlane(pattern), 'macrocell', { window }) }).pattern
}

/** Cells in a box whose top-left cell is (0, 0), after the box has been turned with its corner kept there. */
export function turned(pattern: Pattern, { width, height }: Size, turn: Turn): Pattern {
  const { bounds } = pattern
  if (!bounds) return pattern
  const { x: left, y: top } = bounds
  const [right, bottom] = [width - left - bounds.width, height - top - bounds.height]
  const corners: Record<Turn, Cell> = {
    rot90: { x: bottom, y: left },
    rot270: { x: top, y: right },
    'flip-x': { x: right, y: top },
    'flip-y': { x: left, y: bottom },
  }
  return transform(onPlane(pattern), turn).pattern.translate(corners[turn].x - left, corners[turn].y - top)
}

export function fitsRle({ bounds, population }: Pattern, maxPopulation: bigint): boolean {
  const edges = bounds ? [bounds.x, bounds.y, bounds.x + bounds.width, bounds.y + bounds.height] : []
  return population <= maxPopulation && edges.every((at) => at < MAX_RLE_COORDINATE && -at < MAX_RLE_COORDINATE)
}

/** RLE, which people can read, up to a population. Past it a macrocell, whose size follows the distinct detail. */
export const fileOf = (universe: Universe, maxPopulation = 20_000n): string =>
  toText(universe, fitsRle(universe.pattern, maxPopulation) ? 'rle' : 'macrocell')
