/** What is seen of a pattern through a window, at a scale. */

import { type Box, type Budget, crop, type Pattern } from '../life/index.ts'
import { markLiveCells } from '../life/tree/leaves.ts'
import { markStates } from '../life/tree/states.ts'
import { zoomBox, zoomOut } from '../life/tree/zoom.ts'

/** The cell (x, y) of a view stands for the square of side `scale` at (x * scale, y * scale). */
export interface Viewport {
  /** In true cells. Its corner and its size are multiples of `scale`. */
  readonly window: Box
  /** A power of two. */
  readonly scale: bigint
}

export const viewOf = (pattern: Pattern, { window, scale }: Viewport, budget: Budget): Pattern =>
  zoomOut(crop(pattern, window, budget), scale, budget)

/**
 * Fills `target`, which has just that length, with the view, row after row: each cell's state, or when zoomed out, 1 for
 * a square that holds a live cell.
 */
export function paintPattern(pattern: Pattern, target: Uint8Array, viewport: Viewport, budget: Budget): void {
  const box = zoomBox(viewport.window, viewport.scale)
  target.fill(0)
  const raster = { bytes: target, start: 0, cellBytes: 1, rowBytes: Number(box.width) }
  const view = viewOf(pattern, viewport, budget)
  if (view.planes.length > 0) markStates(view, box, raster, budget)
  else markLiveCells(view, box, raster, 1, budget)
}
