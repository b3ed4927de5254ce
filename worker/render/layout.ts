/** How a window's cells map to a picture's pixels. */

import { type Box, type Budget, crop, forEachRun, lowestBit, type Origin, type Pattern } from '../life/index.ts'
import { bitLength, powerOfTwo } from '../life/integers.ts'
import { LEAF_SIDE, leafRow } from '../life/tree/nodes.ts'
import { forEachLayeredLeaf } from '../life/tree/states.ts'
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
const WORK_PER_LAYER_OF_RUN = 6
const WORK_PER_LEAF = 200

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

type RunVisitor = (column: number, row: number, length: number, state: number) => void

/** Leaf by leaf, so a run also ends at a leaf's edge. */
function forEachRunOfState(pattern: Pattern, origin: Origin, budget: Budget, visit: RunVisitor): void {
  const { words } = pattern
  forEachLayeredLeaf(pattern, origin, budget, (leaf, x, y) => {
    let runs = 0
    for (let row = 0; row < LEAF_SIDE; row++) {
      for (let rest = leafRow(words, leaf[0], row); rest !== 0; runs++) {
        const first = lowestBit(rest)
        let state = 1
        let alike = rest
        for (let layer = 1; layer < leaf.length; layer++) {
          const bits = leafRow(words, leaf[layer], row)
          const digit = (bits >> first) & 1
          state += digit << (layer - 1)
          alike &= digit ? bits : ~bits
        }
        // Adding the lowest bit carries through the lowest run, and leaves a bit just past its end.
        const end = lowestBit(alike + (1 << first))
        visit(x + first, y + row, end - first, state)
        rest &= -1 << end
      }
    }
    budget.spend(WORK_PER_LEAF + runs * (WORK_PER_RUN + leaf.length * WORK_PER_LAYER_OF_RUN), DRAWING)
  })
}

/** Visits each horizontal run of lit squares in a window, by its first column and its row. Zoomed out, all are in state 1. */
export function forEachLitRun(
  pattern: Pattern,
  { window, scale }: Pick<Layout, 'window' | 'scale'>,
  budget: Budget,
  visit: RunVisitor,
): void {
  const seen = zoomOut(crop(pattern, window, budget), scale, budget)
  if (seen.planes.length > 0) {
    forEachRunOfState(seen, window, budget, visit)
    return
  }
  let runs = 0
  forEachRun(seen, zoomBox(window, scale), budget, (column, row, length) => {
    visit(column, row, length, 1)
    runs++
  })
  budget.spend(runs * WORK_PER_RUN, DRAWING)
}
