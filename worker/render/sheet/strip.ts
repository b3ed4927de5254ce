/** Successive generations side by side, all through one window, so that a move shows as a move. */

import { type Box, type Budget, InvalidRequestError, type Universe } from '../../life/index.ts'
import { fixedWindow, frameOn, longerSide } from '../framing.ts'
import { layOut } from '../layout.ts'
import { DEFAULT_STRIP_COUNT, DEFAULT_STRIP_SIZE, MIN_SIZE, type StripOptions } from '../options.ts'
import { withDrawingError } from '../still.ts'
import { zoomed } from '../view.ts'
import { widthOfText } from './digits.ts'
import { inksOf } from './inks.ts'
import { boundsOf, contentsOf, seriesOf } from './series.ts'
import type { Contents, Sheet } from './sheet.ts'

/** Unless the caller gives the columns, a strip that would be wider than this many heights wraps. */
const MAX_ASPECT = 7

/** The gap around each panel, and the room for its label, as parts of a panel's share of the size, and in pixels at least. */
const GAP_SHARE = 1 / 16
const MIN_GAP = 3
const LABEL_SHARE = 1 / 8
const MIN_LABEL_HEIGHT = 12

/** A side as a part of the longer one. */
const shareOf = (side: bigint, window: Box): number => Number((side << 20n) / longerSide(window)) / 2 ** 20

function defaultColumns(count: number, across: number, down: number): number {
  const most = Math.floor(Math.sqrt((MAX_ASPECT * count * down) / across))
  return Math.ceil(count / Math.ceil(count / Math.max(1, Math.min(count, most))))
}

/** Generations in full if all fit, else counted from the first, else none. */
function labelsOf(contents: readonly Contents[], width: number, height: number): string[] {
  const [first] = contents
  const spellings = [
    contents.map(({ generation }) => `${generation}`),
    contents.map(({ generation }) => `+${generation - first.generation}`),
  ]
  return spellings.find((labels) => labels.every((label) => widthOfText(label, height) <= width)) ?? []
}

export function planStrip(initial: Universe, options: StripOptions, budget: Budget): Sheet {
  const { count = DEFAULT_STRIP_COUNT, step = 1n, size = DEFAULT_STRIP_SIZE, labels: hasLabels = true } = options
  const inks = inksOf(initial.rule, options, true, budget)
  const series = seriesOf(initial, options, count, step, budget)
  const window =
    fixedWindow(initial, options.window) ?? frameOn(initial.grid, boundsOf(series, budget), Number.POSITIVE_INFINITY)

  const [across, down] = [shareOf(window.width, window), shareOf(window.height, window)]
  const columns = Math.min(count, options.columns ?? defaultColumns(count, across, down))
  const rows = Math.ceil(count / columns)
  const share = size / Math.max(columns, rows, DEFAULT_STRIP_COUNT)
  const gap = Math.max(MIN_GAP, Math.round(share * GAP_SHARE))
  const labelHeight = hasLabels ? Math.max(MIN_LABEL_HEIGHT, Math.round(share * LABEL_SHARE)) : 0
  // Each side is a pixel short of its room, since the layout rounds the shorter one.
  const [roomAcross, roomDown] = [(size - gap) / columns - gap - 1, (size - gap) / rows - gap - labelHeight - 1]
  const room = Math.floor(Math.min(roomAcross / across, roomDown / down))
  if (!(room >= MIN_SIZE) || Math.min(roomAcross, roomDown) < 1) {
    throw new InvalidRequestError(
      `size is ${size}, which leaves no room for ${count} generations, ${columns} to a row. ` +
        'Ask for a larger size, a smaller count or other columns.',
      'size',
    )
  }
  // Where little is lost by it, all cells get the same number of pixels.
  const spare = room % Number(longerSide(window))
  const sized = layOut(window, { ...options, size: spare < room / 3 ? room - spare : room }, inks.palette)
  const layout = { ...sized, width: Math.max(1, sized.width), height: Math.max(1, sized.height) }

  const contents = withDrawingError(series.base, () =>
    contentsOf(series, layout, inks, options.neighbours ?? false, budget),
  )
  const labels = hasLabels ? labelsOf(contents, layout.width, labelHeight) : []
  const [pitchX, pitchY] = [layout.width + gap, layout.height + labelHeight + gap]
  return {
    source: series.base,
    width: gap + columns * pitchX,
    height: gap + rows * pitchY,
    layout: zoomed(layout),
    inks,
    panels: contents.map((content, i) => ({
      ...content,
      left: gap + (i % columns) * pitchX,
      top: gap + Math.floor(i / columns) * pitchY,
      label: labels[i],
    })),
    isStrip: true,
    labelHeight,
  }
}
