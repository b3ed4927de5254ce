/** Taking from a run only what a picture shows. */

import type { Frame } from '../frames/frame.ts'
import { type Budget, contains, Pattern } from '../life/index.ts'
import { widenToScale, zoomBox, zoomOut } from '../life/tree/zoom.ts'
import type { Layout } from './layout.ts'

/** The cells in a layout's window, zoomed out to its scale. */
export function viewIn(frame: Frame, { window, scale }: Layout, budget: Budget): Pattern {
  const widened = widenToScale(window, scale)
  // A run zooms whole squares, so it may not where one at the edge would show cells from beyond the window.
  const seen =
    contains(window, widened) || contains(window, frame.bounds ?? window)
      ? frame.view({ window: widened, scale })
      : zoomOut(frame.view({ window, scale: 1n }), scale, budget)
  // The trees that it was cut from are not kept.
  return seen.after(Pattern.EMPTY)
}

/** The layout for what `viewIn` returns. */
export const zoomed = (layout: Layout): Layout => ({
  ...layout,
  window: zoomBox(layout.window, layout.scale),
  scale: 1n,
})
