import type { Box } from './box.ts'
import { TooLargeError } from './errors.ts'
import { MAX_GRID_CELLS, MAX_GRID_SIDE } from './limits.ts'

/** How a finite grid's edges are joined. The names and meanings are Golly's. */
export type Topology = 'plane' | 'torus' | 'klein-bottle' | 'cross-surface' | 'sphere'

/** A finite grid. Its top-left cell is (0, 0). */
export interface FiniteGrid {
  readonly topology: Topology
  readonly width: number
  readonly height: number
  /** The coordinate that is mirrored on crossing a Klein bottle's twisted edges: `x` for top and bottom. */
  readonly twist?: 'x' | 'y'
  /** How far x slides on crossing the top and bottom edges. At most one of the two shifts is set. */
  readonly shiftX?: number
  /** How far y slides on crossing the left and right edges. */
  readonly shiftY?: number
}

export interface InfiniteGrid {
  readonly topology: 'infinite'
}

/**
 * Infinite one way, whose side is 0, as in Golly. The other way it runs from 0, between dead edges on a strip and
 * joined ones on a tube.
 */
export interface StripGrid {
  readonly topology: 'strip' | 'tube'
  readonly width: number
  readonly height: number
  /** These three let a program read them of any grid that is not the infinite plane. */
  readonly twist?: undefined
  readonly shiftX?: undefined
  readonly shiftY?: undefined
}

export type Grid = InfiniteGrid | FiniteGrid | StripGrid

export const INFINITE: InfiniteGrid = { topology: 'infinite' }

export const isInfinitePlane = (grid: Grid): grid is InfiniteGrid => grid.topology === 'infinite'

export const isStrip = (grid: Grid): grid is StripGrid => grid.topology === 'strip' || grid.topology === 'tube'

export const isFiniteGrid = (grid: Grid): grid is FiniteGrid => !isInfinitePlane(grid) && !isStrip(grid)

/** The three grids that have a plain name: the infinite plane, a finite plane, and a torus. */
export const EDGES = ['infinite', 'dead', 'wrap'] as const
export type Edges = (typeof EDGES)[number]

export function edgesOf(grid: Grid): Edges | 'other' {
  if (isInfinitePlane(grid)) return 'infinite'
  if (grid.topology === 'plane') return 'dead'
  return grid.topology === 'torus' && !grid.shiftX && !grid.shiftY ? 'wrap' : 'other'
}

export function boxOf(grid: FiniteGrid): Box {
  return { x: 0n, y: 0n, width: BigInt(grid.width), height: BigInt(grid.height) }
}

/** On a strip or a tube, the box from edge to edge. On any other grid, the box as it is. */
export function fromEdgeToEdge(grid: Grid, box: Box): Box {
  if (!isStrip(grid)) return box
  return grid.width > 0 ? { ...box, x: 0n, width: BigInt(grid.width) } : { ...box, y: 0n, height: BigInt(grid.height) }
}

/** What a board shows: the grid's whole extent where that is finite, and the live cells' where it is not. */
export const boardBoxOf = (grid: Grid, bounds: Box | null): Box | null =>
  isFiniteGrid(grid) ? boxOf(grid) : bounds && fromEdgeToEdge(grid, bounds)

/** @throws TooLargeError if no finite grid may have this size. */
export function checkGridSize(width: number | bigint, height: number | bigint): void {
  const cure = 'Use a smaller grid, or infinite edges.'
  if (width > MAX_GRID_SIDE || height > MAX_GRID_SIDE) {
    const message = `A ${width} x ${height} grid is past the limit of ${MAX_GRID_SIDE} cells on a side. ${cure}`
    throw new TooLargeError(message, MAX_GRID_SIDE)
  }
  if (Number(width) * Number(height) > MAX_GRID_CELLS) {
    const message = `A ${width} x ${height} grid is past the limit of ${MAX_GRID_CELLS} cells. ${cure}`
    throw new TooLargeError(message, MAX_GRID_CELLS)
  }
}

const modulo = (value: number, side: number): number => ((value % side) + side) % side

/**
 * The cell that is seen at (x, y), a place in the ring just outside the grid; null if it is always dead.
 * This is the whole meaning of a topology.
 */
export function cellSeenAt(grid: FiniteGrid, x: number, y: number): [x: number, y: number] | null {
  const { topology, width, height, shiftX = 0, shiftY = 0 } = grid
  if (topology === 'plane') return null
  // -1 past the left or top edge, 1 past the right or bottom edge, else 0.
  const pastX = Math.floor(x / width)
  const pastY = Math.floor(y / height)
  if (topology === 'sphere') {
    const [nearX, nearY] = [x - pastX, y - pastY]
    return pastX !== 0 && pastY !== 0 ? [nearX, nearY] : [nearY, nearX]
  }
  const mirrorsX = pastY !== 0 && (topology === 'cross-surface' || grid.twist === 'x')
  const mirrorsY = pastX !== 0 && (topology === 'cross-surface' || grid.twist === 'y')
  return [
    modulo(mirrorsX ? width - 1 - x - shiftX : x + pastY * shiftX, width),
    modulo(mirrorsY ? height - 1 - y - shiftY : y + pastX * shiftY, height),
  ]
}
