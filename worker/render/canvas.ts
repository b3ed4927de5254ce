/** Drawing cells as pixels, for PNG and GIF. */

import type { Budget, Pattern } from '../life/index.ts'
import { DRAWING, forEachLitRun, type Layout } from './layout.ts'
import type { Colour, Palette } from './palette.ts'

/** A pixel is a byte that holds one of these, or a further value of a longer table of colours. */
const DEAD = 0
export const ALIVE = 1
export const GRIDLINE = 2

export const BACKGROUND_INDEX = DEAD

const WORK_PER_PIXEL = 0.5
const WORK_PER_LINE = 40

/** The colour of each value of a pixel. A transparent background is left black. */
export const baseColoursOf = ({ background, foreground, gridline }: Palette): Colour[] => [
  background ?? [0, 0, 0],
  foreground,
  gridline,
]

const MAX_INKS = 256

const distance = (a: Colour, b: Colour): number => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2
const WORK_PER_DISTANCE = 20

/**
 * Finds a pixel's value for each state. Those from 2 on get the values from `first` on, whose colours are `added`.
 * A byte has too few for the most states, so then the colours that are most alike share one.
 */
export function inksOfStates({ states }: Palette, first: number, budget: Budget): { inks: number[]; added: Colour[] } {
  const excess = first + states.length - 2 - MAX_INKS
  const shares = new Map<number, number>()
  if (excess > 0) {
    budget.spend((states.length ** 2 / 2) * WORK_PER_DISTANCE, DRAWING)
    const pairs = states.slice(2).map((colour, i) => {
      const gaps = states.slice(1, i + 2).map((earlier) => distance(colour, earlier))
      const gap = Math.min(...gaps)
      return { state: i + 2, nearest: gaps.indexOf(gap) + 1, gap }
    })
    for (const { state, nearest } of pairs.sort((a, b) => a.gap - b.gap).slice(0, excess)) shares.set(state, nearest)
  }
  const inks = [DEAD, ALIVE]
  const added: Colour[] = []
  for (let state = 2; state < states.length; state++) {
    const shared = shares.get(state)
    inks.push(shared ? inks[shared] : first + added.push(states[state]) - 1)
  }
  return { inks, added }
}

/** How far the camera stands right of and below the window's corner, in parts of a cell from 0 up to 1. */
export interface Slide {
  readonly x: number
  readonly y: number
}

const NO_SLIDE: Slide = { x: 0, y: 0 }

/** The first pixel of each cell along one side. There is one cell more, for a slide to reveal, and then its end. */
function edgesOf(cells: number, pixels: number, slide: number): Int32Array {
  const shift = Math.floor((slide * pixels) / cells)
  return Int32Array.from({ length: cells + 2 }, (_, i) =>
    Math.max(0, Math.min(pixels, Math.floor((i * pixels) / cells) - shift)),
  )
}

export interface Layer {
  readonly pattern: Pattern
  /** The value of its pixels, by state. */
  readonly inks: readonly number[]
}

/** Two-state cells in one colour. */
export const plainLayer = (pattern: Pattern, ink: number): Layer => ({ pattern, inks: [DEAD, ink] })

/** Fills `pixels`, which holds the layout's rows from the top. A grid line takes a cell's first row and column. */
export function drawLayers(
  layers: readonly Layer[],
  layout: Layout,
  pixels: Uint8Array,
  budget: Budget,
  slide = NO_SLIDE,
): void {
  const { window, columns, rows, width, height, hasGridlines } = layout
  budget.spend(width * height * WORK_PER_PIXEL + (width + height) * WORK_PER_LINE, DRAWING)
  const [lefts, tops] = [edgesOf(columns, width, slide.x), edgesOf(rows, height, slide.y)]
  const [moreColumns, moreRows] = [BigInt(slide.x > 0), BigInt(slide.y > 0)]
  const seen = { ...window, width: window.width + moreColumns, height: window.height + moreRows }

  // Only the first line of pixels in each row of cells is drawn. The others are copies of it.
  pixels.fill(DEAD)
  for (const { pattern, inks } of layers) {
    forEachLitRun(pattern, { ...layout, window: seen }, budget, (column, row, length, state) => {
      const line = tops[row] * width
      const ink = inks[state]
      for (let at = line + lefts[column], end = line + lefts[column + length]; at < end; at++) pixels[at] = ink
    })
  }
  for (let row = 0; row <= rows && tops[row] < height; row++) {
    const line = tops[row] * width
    if (hasGridlines) for (let i = 1; lefts[i] < width; i++) pixels[line + lefts[i]] = GRIDLINE
    for (let y = tops[row] + 1; y < tops[row + 1]; y++) pixels.copyWithin(y * width, line, line + width)
    if (hasGridlines && row > 0) pixels.fill(GRIDLINE, line, line + width)
  }
}
