import { type Box, type Budget, boxOf, crop, isFiniteGrid, type Universe } from '../life/index.ts'
import { powerOfTwo } from '../life/integers.ts'
import { widenToScale, zoomBox, zoomOut } from '../life/tree/zoom.ts'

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

  constructor(window: Box | undefined, scale: bigint) {
    this.scale = scale
    this.window = window && widenToScale(window, scale)
    this.zoomedWindow = window && zoomBox(window, scale)
  }

  /** What is seen of a frame. Zoomed out, a finite grid becomes a smaller plane, whose edges mean nothing. */
  of(frame: Universe, budget: Budget): Universe {
    const { window, scale } = this
    const pattern = zoomOut(window ? crop(frame.pattern, window, budget) : frame.pattern, scale, budget)
    if (scale === 1n || !isFiniteGrid(frame.grid)) return { ...frame, pattern }
    const { width, height } = zoomBox(boxOf(frame.grid), scale)
    return { ...frame, pattern, grid: { topology: 'plane', width: Number(width), height: Number(height) } }
  }
}
