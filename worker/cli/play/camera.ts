/** Which cells the screen shows. A dot is half of a character, and so about square. */

import type { CellView } from '../../library/cell-array.ts'
import type { Box } from '../../life/index.ts'

export interface Dots {
  readonly width: number
  readonly height: number
}

/** Enough to show any pattern whole. */
const MAX_SCALE = 2n ** 512n

/** The share of the screen that one key moves by. */
const PAN_DIVISOR = 8

export class Camera {
  /** The side of the square of cells that a dot stands for: a power of two. */
  scale = 1n
  /** The cell in the middle of the screen. */
  #x = 0n
  #y = 0n

  view({ width, height }: Dots): CellView & { x: bigint; y: bigint } {
    const { scale } = this
    const corner = (middle: bigint, dots: number): bigint => (middle & -scale) - BigInt(dots >> 1) * scale
    return { x: corner(this.#x, width), y: corner(this.#y, height), width, height, scale }
  }

  shows(box: Box, dots: Dots): boolean {
    const { x, y } = this.view(dots)
    const [right, bottom] = [x + BigInt(dots.width) * this.scale, y + BigInt(dots.height) * this.scale]
    return box.x >= x && box.y >= y && box.x + box.width <= right && box.y + box.height <= bottom
  }

  fit(box: Box, dots: Dots): void {
    this.#x = box.x + box.width / 2n
    this.#y = box.y + box.height / 2n
    this.scale = 1n
    while (this.scale < MAX_SCALE && !this.shows(box, dots)) this.scale *= 2n
  }

  /** @param right With `down`: -1, 0 or 1. */
  pan(right: number, down: number, { width, height }: Dots): void {
    this.#x += BigInt(right * Math.ceil(width / PAN_DIVISOR)) * this.scale
    this.#y += BigInt(down * Math.ceil(height / PAN_DIVISOR)) * this.scale
  }

  zoomIn(): void {
    if (this.scale > 1n) this.scale /= 2n
  }

  zoomOut(): void {
    if (this.scale < MAX_SCALE) this.scale *= 2n
  }
}
