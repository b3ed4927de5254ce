import { type Box, isInfinitePlane, isStrip, type Pattern, type Universe } from '../life/index.ts'
import { powerOfTwo } from '../life/integers.ts'
import { widenToScale, zoomBox } from '../life/tree/zoom.ts'
import type { Frame } from './frame.ts'

/** Wider than any pattern or window. */
export const MAX_SCALE_EXPONENT = 520
export const MAX_SCALE = powerOfTwo(MAX_SCALE_EXPONENT)

/** Which cells a frame shows, and at what scale. */
export class View {
  readonly scale: bigint
  /** In the pattern's coordinates, widened to whole squares. */
  readonly window: Box | undefined
  /** The same rectangle in zoomed cells. */
  readonly zoomedWindow: Box | undefined
  readonly #initial: Universe

  /** `initial` is the universe that the frames come from. */
  constructor(initial: Universe, window: Box | undefined, scale: bigint) {
    this.#initial = initial
    this.scale = scale
    this.window = window && widenToScale(window, scale)
    this.zoomedWindow = window && zoomBox(window, scale)
  }

  /** What is seen of a frame. Zoomed out, a grid with edges becomes a smaller plane or strip, whose edges mean nothing. */
  of(frame: Frame): Universe {
    const seen = { ...this.#initial, pattern: this.#cellsOf(frame), generation: frame.generation }
    if (this.scale === 1n || isInfinitePlane(seen.grid)) return seen
    const [width, height] = [seen.grid.width, seen.grid.height].map((side) =>
      Number((BigInt(side) + this.scale - 1n) / this.scale),
    )
    return { ...seen, grid: { topology: isStrip(seen.grid) ? 'strip' : 'plane', width, height } }
  }

  #cellsOf(frame: Frame): Pattern {
    const { scale } = this
    const window = this.window ?? (scale > 1n && frame.bounds && widenToScale(frame.bounds, scale))
    return window ? frame.view({ window, scale }) : frame.universe().pattern
  }
}
