import type { FiniteGrid } from '../../life/index.ts'
import { bitLength, max, min } from '../../life/integers.ts'
import type { Viewport } from '../view.ts'

/** At this scale and beyond, any grid is one square. */
const MOST_SHIFT = 15

/** The part of a view that lies on a finite grid, in plain numbers. */
export interface Clip {
  /** In cells of the grid. The corner is a multiple of the scale. */
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
  /** The scale is 2^shift. */
  readonly shift: number
}

/** A clip, and where it goes in an array that holds the whole view. */
export interface PlacedClip extends Clip {
  /** The index of its top-left square. */
  readonly start: number
  /** The squares in a row of the whole view. */
  readonly stride: number
}

/** How many squares cover so many cells. */
export const squaresOver = (cells: number, shift: number): number => ((cells - 1) >> shift) + 1

export const wholeGrid = ({ width, height }: FiniteGrid): PlacedClip => ({
  x: 0,
  y: 0,
  width,
  height,
  shift: 0,
  start: 0,
  stride: width,
})

/** Undefined if the window misses the grid. */
export function clipToGrid({ window, scale }: Viewport, grid: FiniteGrid): PlacedClip | undefined {
  const [x, y] = [max(window.x, 0n), max(window.y, 0n)]
  const width = min(window.x + window.width, BigInt(grid.width)) - x
  const height = min(window.y + window.height, BigInt(grid.height)) - y
  if (width <= 0n || height <= 0n) return undefined
  const stride = Number(window.width / scale)
  return {
    x: Number(x),
    y: Number(y),
    width: Number(width),
    height: Number(height),
    shift: Math.min(bitLength(scale) - 1, MOST_SHIFT),
    start: Number((y - window.y) / scale) * stride + Number((x - window.x) / scale),
    stride,
  }
}
