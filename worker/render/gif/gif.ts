/** Frames are drawn and compressed one at a time, so memory does not grow with their count beyond the file itself. */

import gifenc from 'gifenc'
import type { Frame } from '../../frames/frame.ts'
import { visitAffordableFrames, visitFrames } from '../../frames/sequence.ts'
import { type Budget, BudgetExceededError, TooLargeError, type Universe } from '../../life/index.ts'
import { BACKGROUND_INDEX, baseColoursOf, drawLayers, inksOfStates } from '../canvas.ts'
import { DRAWING, type Layout, layOut } from '../layout.ts'
import { type GifOptions, MAX_GIF_PIXELS } from '../options.ts'
import { type Colour, paletteOf } from '../palette.ts'
import { pictureTooLarge } from '../still.ts'
import { viewIn, zoomed } from '../view.ts'
import { type Camera, cameraAt, planAnimation } from './animation.ts'

const makeEncoder = typeof gifenc === 'function' ? gifenc : gifenc.GIFEncoder

/** The value after a canvas's own, and before those of further states. It is transparent, so the frame before shows through. */
const UNCHANGED = 3

/** What a viewer does with a frame before the next. */
const KEEP = 1
const CLEAR = 2

const TRAILER_BYTES = 1

const WORK_PER_FRAME = 30_000
const WORK_PER_PIXEL = 8
const WORK_PER_BYTE = 100

/** In milliseconds. A short loop is stretched towards LOOP_TIME, so that a blinker does not flash. */
const LOOP_TIME = 900
const LEAST_DEFAULT_DELAY = 60
const MOST_DEFAULT_DELAY = 400

const defaultDelay = (count: number): number =>
  Math.max(LEAST_DEFAULT_DELAY, Math.min(MOST_DEFAULT_DELAY, LOOP_TIME / count))

interface Colours {
  /** By the value of a pixel. */
  readonly table: readonly Colour[]
  readonly isOpaque: boolean
}

class GifFile {
  readonly #encoder = makeEncoder({ auto: false })
  readonly #chunks: Uint8Array[] = []
  #byteLength = TRAILER_BYTES
  readonly #layout: Layout
  readonly #colours: Colours
  readonly #delay: number
  /** What a viewer shows after the frames so far. */
  readonly #shown: Uint8Array

  constructor(layout: Layout, colours: Colours, delay: number) {
    this.#layout = layout
    this.#colours = colours
    this.#delay = delay
    this.#shown = new Uint8Array(layout.width * layout.height)
  }

  /** Overwrites `pixels`. Says whether the frame fitted within `limit` bytes; if not, no other may follow. */
  add(pixels: Uint8Array, limit: number, budget: Budget): boolean {
    budget.spend(WORK_PER_FRAME + pixels.length * WORK_PER_PIXEL, DRAWING)
    const first = this.#chunks.length === 0
    // A frame cannot make a pixel transparent again, so on a transparent background each is whole.
    const { table, isOpaque } = this.#colours
    if (first) this.#shown.set(pixels)
    else if (isOpaque) this.#keepChanges(pixels)
    if (first) this.#encoder.writeHeader()
    this.#encoder.writeFrame(pixels, this.#layout.width, this.#layout.height, {
      first,
      palette: first ? table : undefined,
      colorDepth: Math.ceil(Math.log2(table.length)),
      delay: this.#delay,
      transparent: true,
      transparentIndex: isOpaque ? UNCHANGED : BACKGROUND_INDEX,
      dispose: isOpaque ? KEEP : CLEAR,
    })
    const chunk = this.#encoder.bytes()
    this.#encoder.reset()
    budget.record(chunk.length * WORK_PER_BYTE)
    this.#byteLength += chunk.length
    if (this.#byteLength > limit) return false
    this.#chunks.push(chunk)
    return true
  }

  #keepChanges(pixels: Uint8Array): void {
    const shown = this.#shown
    for (let i = 0; i < pixels.length; i++) {
      if (pixels[i] === shown[i]) pixels[i] = UNCHANGED
      else shown[i] = pixels[i]
    }
  }

  finish(): Uint8Array[] {
    this.#encoder.finish()
    return [...this.#chunks, this.#encoder.bytes()]
  }
}

/** Refuses, before any is drawn, frames that cannot all be. */
function checkFrames(count: number, { width, height }: Layout, { generation }: Universe, budget: Budget): void {
  const frames = `${count === 1 ? 'One frame' : `${count} frames`} of ${width} x ${height} pixels`
  const cure = `Ask for a smaller ${count === 1 ? 'size' : 'count or size'}.`
  if (count * width * height > MAX_GIF_PIXELS) {
    throw new TooLargeError(`${frames} are past the limit of ${MAX_GIF_PIXELS} pixels in all. ${cure}`, MAX_GIF_PIXELS)
  }
  if (count * width * height * WORK_PER_PIXEL > budget.remaining) {
    throw new BudgetExceededError(`${frames} would take more than is left of the work budget. ${cure}`, generation)
  }
}

/** Takes from the run only what the camera sees. */
function drawFrame(
  frame: Frame,
  { dx, dy, slide }: Camera,
  layout: Layout,
  inks: readonly number[],
  pixels: Uint8Array,
  budget: Budget,
): void {
  const { window, scale } = layout
  if (scale > 1n && dx === 0n && dy === 0n) {
    drawLayers([{ pattern: viewIn(frame, layout, budget), inks }], zoomed(layout), pixels, budget)
    return
  }
  // A slide reveals part of one more column and row.
  const seen = { x: window.x + dx, y: window.y + dy, width: window.width + 1n, height: window.height + 1n }
  const cells = frame.view({ window: seen, scale: 1n }).translate(-dx, -dy)
  drawLayers([{ pattern: cells, inks }], layout, pixels, budget, scale === 1n ? slide : undefined)
}

/**
 * With a `count`, exactly those frames or an error. Without, the GIF is cut short where the limits require.
 * @param limit The most bytes that the file may have.
 */
export function renderGif(initial: Universe, options: GifOptions, limit: number, budget: Budget): Uint8Array[] {
  const palette = paletteOf(options, initial.rule)
  const base = baseColoursOf(palette)
  const { inks, added } = inksOfStates(palette, UNCHANGED + 1, budget)
  const colours = { table: [...base, base[BACKGROUND_INDEX], ...added], isOpaque: palette.background !== null }
  const animation = planAnimation(initial, options, budget)
  const { first, step, follows } = animation
  const layout = layOut(animation.window, options, palette)
  const isExact = options.count !== undefined
  checkFrames(isExact ? animation.count : 1, layout, first, budget)

  const pixels = new Uint8Array(layout.width * layout.height)
  const count = Math.min(animation.count, Math.floor(MAX_GIF_PIXELS / pixels.length))
  const file = new GifFile(layout, colours, options.delay ?? defaultDelay(count))
  const visitAll = isExact ? visitFrames : visitAffordableFrames
  visitAll(first, { start: 0n, step, count }, budget, (frame, index) => {
    drawFrame(frame, cameraAt(frame.generation, follows), layout, inks, pixels, budget)
    if (file.add(pixels, limit, budget)) return true
    if (isExact || index === 0) throw pictureTooLarge(frame, limit, 'Ask for a smaller count or size.')
    return false
  })
  return file.finish()
}
