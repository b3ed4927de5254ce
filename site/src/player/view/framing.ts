import type { World } from '../api.ts'
import { type Box, extentOf, gridBox, grow } from '../geometry.ts'
import type { Camera } from './camera.ts'

const MAX_FITTED_ZOOM = 22
const EMPTY: Box = { x: 0n, y: 0n, width: 1n, height: 1n }

/** What the camera is fitted to, and whether it follows the pattern, until the viewer takes it. */
export class Framing {
  isFollowing = false
  readonly camera: Camera
  /** What the camera is fitted to, or is gliding to. Absent once the viewer has moved it. */
  fitted: [box: Box, maxZoom?: number] | undefined
  isGliding = false
  /** When the subject was last looked for. */
  lookedAt = 0

  constructor(camera: Camera) {
    this.camera = camera
  }

  /** Frames `window`, else a finite grid, else the live cells with room around them or a strip's width, and follows those. */
  frame(bounds: Box | null, world?: World, window?: Box): void {
    const fixed = window ?? gridBox(world)
    const box = bounds ?? EMPTY
    this.fitted = fixed ? [fixed] : [extentOf(world, grow(box, (box.width + box.height) / 12n + 4n)), MAX_FITTED_ZOOM]
    this.isFollowing = !fixed
    this.refit()
  }

  /** For a change of the canvas's size, and to end a glide at once. */
  refit(): void {
    this.isGliding = false
    if (this.fitted) this.camera.fit(...this.fitted)
  }

  /** Whether a pattern is wholly in view, and more than a speck. */
  shows(bounds: Box | null): boolean {
    return !bounds || (this.camera.shows(bounds) && Number(bounds.width + bounds.height) * this.camera.zoom > 9)
  }

  /** The camera is the viewer's from now on. */
  release(): void {
    this.fitted = undefined
    this.isFollowing = this.isGliding = false
  }

  /** Stops a glide, so that the board holds still under a pen. */
  stay(): void {
    if (this.isGliding) this.fitted = undefined
    this.isGliding = false
  }
}
