/** How a window's cells map to a picture's pixels. */

import { type Box, type Budget, crop, forEachRun, type Pattern } from '../life/index.ts'
import { bitLength, powerOfTwo } from '../life/integers.ts'
import { zoomBox, zoomOut } from '../life/tree/zoom.ts'
import { longerSide } from './framing.ts'
import { DEFAULT_SIZE, type PictureOptions } from './options.ts'
import type { Palette } from './palette.ts'

/** Pixels for each cell: the fewest at which grid lines are drawn unasked, and at all. */
const GRIDLINES_FROM = 6
const GRIDLINES_POSSIBLE_FROM = 3

/** Past this scale no object keeps its shape, so a square gets two pixels, to keep a lone one visible. */
const MAX_DETAILED_SCALE = 16n

const WORK_PER_RUN = 50

export const DRAWING = 'drawing the picture'

/** The window fills the picture exactly, so cells may differ by a pixel in size. */
export interface Layout {
  readonly window: Box
  /** The side of the square of cells that each column and row stands for. */
  readonly scale: bigint
  readonly columns: number
  readonly rows: number
  /** In pixels, as is `height`. */
  readonly width: number
  readonly height: number
  readonly hasGridlines: boolean
}

function scaleToFit(window: Box, squares: number): bigint {
  let scale = powerOfTwo(Math.max(0, bitLength(longerSide(window) / BigInt(squares)) - 1))
  while (longerSide(zoomBox(window, scale)) > squares) scale *= 2n
  return scale
}

/** The part of a layout that does not depend on the colours. */
export function sizeOf(window: Box, { size = DEFAULT_SIZE }: PictureOptions): Omit<Layout, 'hasGridlines'> {
  const finest = scaleToFit(window, size)
  const scale = finest > MAX_DETAILED_SCALE ? scaleToFit(window, size >> 1) : finest
  const zoomed = zoomBox(window, scale)
  const [columns, rows] = [Number(zoomed.width), Number(zoomed.height)]
  const pitch = size / Math.max(columns, rows)
  return { window, scale, columns, rows, width: Math.round(columns * pitch), height: Math.round(rows * pitch) }
}

export function layOut(window: Box, options: PictureOptions, palette: Palette): Layout {
  const sized = sizeOf(window, options)
  const pitch = Math.max(sized.width, sized.height) / Math.max(sized.columns, sized.rows)
  const wantsGridlines = options.gridlines ?? (palette.background !== null && pitch >= GRIDLINES_FROM)
  return { ...sized, hasGridlines: wantsGridlines && pitch >= GRIDLINES_POSSIBLE_FROM && sized.scale === 1n }
}

/** Visits each horizontal run of lit squares in a window, in reading order, by its first column and its row. */
export function forEachLitRun(
  pattern: Pattern,
  { window, scale }: Pick<Layout, 'window' | 'scale'>,
  budget: Budget,
  visit: (column: number, row: number, length: number) => void,
): void {
  const seen = zoomOut(crop(pattern, window, budget), scale, budget)
  let runs = 0
  forEachRun(seen, zoomBox(window, scale), budget, (column, row, length) => {
    visit(column, row, length)
    runs++
  })
  budget.spend(runs * WORK_PER_RUN, DRAWING)
}
