import { type Box, type Cell, clamp } from '../geometry.ts'

/** The centre is held in 2^-16ths of a cell, so that a pan of one pixel is exact at any distance from the origin. */
const BITS = 16n
const UNIT = 2 ** 16
const MIN_ZOOM = 2 ** -490
const MAX_ZOOM = 96

/** The point in the middle of the view is (x + dx, y + dy), with `dx` and `dy` from 0 to 1. `zoom` is pixels to a cell. */
export interface CameraState extends Cell {
  readonly dx: number
  readonly dy: number
  readonly zoom: number
}

/** Which cells lie under which pixels. All pixels here are CSS pixels from the canvas's top left. */
export class Camera {
  width = 1
  height = 1
  /** Pixels to a cell. */
  zoom = 16
  #x = 0n
  #y = 0n

  get state(): CameraState {
    const fraction = (value: bigint): number => Number(BigInt.asUintN(Number(BITS), value)) / UNIT
    return { x: this.#x >> BITS, y: this.#y >> BITS, dx: fraction(this.#x), dy: fraction(this.#y), zoom: this.zoom }
  }

  set state({ x, y, dx, dy, zoom }: CameraState) {
    if (!(zoom > 0) || !Number.isFinite(dx + dy)) {
      throw new RangeError(`The camera has zoom ${zoom}, dx ${dx} and dy ${dy}. Give numbers, with zoom above 0.`)
    }
    this.#x = (x << BITS) + BigInt(Math.round(dx * UNIT))
    this.#y = (y << BITS) + BigInt(Math.round(dy * UNIT))
    this.zoom = clamp(zoom, MIN_ZOOM, Math.max(MAX_ZOOM, this.width, this.height))
  }

  /** Whether a box is in view, and clear of the edges by this share of the view's sides. */
  shows(box: Box, inset = 0): boolean {
    const [right, down] = this.offsetOf(box)
    const fits = (offset: number, cells: bigint, side: number): boolean =>
      Math.abs(offset) + (Number(cells) * this.zoom) / 2 <= side * (0.5 - inset) + 0.01
    return fits(right, box.width, this.width) && fits(down, box.height, this.height)
  }

  left(x: bigint): number {
    return (Number((x << BITS) - this.#x) / UNIT) * this.zoom + this.width / 2
  }

  top(y: bigint): number {
    return (Number((y << BITS) - this.#y) / UNIT) * this.zoom + this.height / 2
  }

  cellAt(left: number, top: number): Cell {
    return {
      x: (this.#x + this.#span(left - this.width / 2)) >> BITS,
      y: (this.#y + this.#span(top - this.height / 2)) >> BITS,
    }
  }

  /** The cells that are wholly or partly in view. */
  get box(): Box {
    const { x, y } = this.cellAt(0.01, 0.01)
    const end = this.cellAt(this.width - 0.01, this.height - 0.01)
    return { x, y, width: end.x - x + 1n, height: end.y - y + 1n }
  }

  /** The least power of two of cells that spans a pixel. */
  get scale(): bigint {
    return 1n << BigInt(Math.max(0, Math.ceil(-Math.log2(this.zoom))))
  }

  /** How many pixels a box's centre lies from the view's. */
  offsetOf({ x, y, width, height }: Box): [right: number, down: number] {
    return [
      this.left(x) + (Number(width) * this.zoom - this.width) / 2,
      this.top(y) + (Number(height) * this.zoom - this.height) / 2,
    ]
  }

  centre({ x, y, width, height }: Box): void {
    this.#x = (2n * x + width) << (BITS - 1n)
    this.#y = (2n * y + height) << (BITS - 1n)
  }

  fit(box: Box, maxZoom = Number.POSITIVE_INFINITY): void {
    this.centre(box)
    this.zoom = Math.min(this.width / Number(box.width), this.height / Number(box.height), maxZoom)
  }

  pan(right: number, down: number): void {
    this.#x += this.#span(right)
    this.#y += this.#span(down)
  }

  /** The cell under the given pixel stays there. */
  zoomBy(factor: number, left = this.width / 2, top = this.height / 2): void {
    const [right, down] = [left - this.width / 2, top - this.height / 2]
    this.pan(right, down)
    this.zoom = clamp(this.zoom * factor, MIN_ZOOM, MAX_ZOOM)
    this.pan(-right, -down)
  }

  #span(pixels: number): bigint {
    return BigInt(Math.round((pixels / this.zoom) * UNIT))
  }
}
