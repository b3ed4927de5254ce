/** Choosing the window when the caller gives none. */

import { type Box, boxOf, fromEdgeToEdge, type Grid, isFiniteGrid, type Universe } from '../life/index.ts'
import { max, min } from '../life/integers.ts'

/** The margin around the live cells is this part of their longer side, and at least MIN_MARGIN cells. */
const MARGIN_PARTS = 20n
const MIN_MARGIN = 3n
/** A picture's longer side is at most this many times its shorter. */
const MAX_ASPECT = 3n
/** How many times longer a side may become so that all cells get the same number of pixels. */
const MAX_STRETCH = 1.35
/** In pixels. Among cells this large one more does not show, while half a cell off centre does. */
const LARGE_CELL = 20

const ONE_CELL: Box = { x: 0n, y: 0n, width: 1n, height: 1n }

export const longerSide = ({ width, height }: Box): bigint => max(width, height)

export function grow({ x, y, width, height }: Box, margin: bigint): Box {
  return { x: x - margin, y: y - margin, width: width + 2n * margin, height: height + 2n * margin }
}

export function union(a: Box | null, b: Box | null): Box | null {
  if (!a || !b) return a ?? b
  const [x, y] = [min(a.x, b.x), min(a.y, b.y)]
  return { x, y, width: max(a.x + a.width, b.x + b.width) - x, height: max(a.y + a.height, b.y + b.height) - y }
}

/** The first count of cells from `least` on that divides the pixels evenly, if one is near. */
function evenCount(least: bigint, size: number): bigint {
  if (size / Number(least) >= LARGE_CELL) return least
  const most = Math.min(size, Number(least) * MAX_STRETCH)
  for (let cells = Number(least); cells <= most; cells++) if (size % cells === 0) return BigInt(cells)
  return least
}

/** A window with the bounds in its middle. With `within`, it is moved and cut so as to show nothing outside that. */
function frameAround(bounds: Box, size: number, within?: Box): Box {
  const padded = grow(bounds, max(MIN_MARGIN, longerSide(bounds) / MARGIN_PARTS))
  const longer = evenCount(longerSide(padded), size)
  const fit = (start: 'x' | 'y', side: 'width' | 'height'): [start: bigint, length: bigint] => {
    const extra = max(longer - longerSide(padded), longer / MAX_ASPECT - padded[side])
    // The shorter side is free, so it grows alike at both ends.
    const wanted = min(longer, padded[side] + extra + (extra % 2n))
    const length = within ? min(wanted, within[side]) : wanted
    const centred = padded[start] - (length - padded[side]) / 2n
    return [within ? max(within[start], min(centred, within[start] + within[side] - length)) : centred, length]
  }
  const [[x, width], [y, height]] = [fit('x', 'width'), fit('y', 'height')]
  return { x, y, width, height }
}

/** As `frameAround`, but all of a strip's finite side is shown, and nothing beyond it. */
export const frameOn = (grid: Grid, bounds: Box | null, size: number, within?: Box): Box =>
  fromEdgeToEdge(grid, frameAround(fromEdgeToEdge(grid, bounds ?? ONE_CELL), size, within))

/**
 * The window that does not depend on the cells: the caller's, else a finite grid whole. A picture needs an area, so a
 * grid without rows or columns, as the board `[]` makes, is shown with one.
 */
export function fixedWindow({ grid }: Universe, asked: Box | undefined): Box | undefined {
  if (asked || !isFiniteGrid(grid)) return asked
  const whole = boxOf(grid)
  return { ...whole, width: max(whole.width, 1n), height: max(whole.height, 1n) }
}
