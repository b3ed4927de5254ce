/** One generation, as either engine gives it. An offset counts generations from the pattern as it was given. */

import { type Box, type Cell, contains } from '../geometry.ts'

/** A byte for each square of side `scale`, row after row, from the cell (x, y). It is the cell's state, and 0 is dead. */
export interface Raster extends Cell {
  readonly scale: bigint
  readonly width: number
  readonly height: number
  readonly cells: Uint8Array
}

export interface Frame {
  readonly offset: bigint
  readonly generation: bigint
  readonly population: bigint
  readonly bounds: Box | null
  /** Under B0 with infinite room, the state of empty space. The frame's cells are those that differ from it. */
  readonly background?: number
  /** Frames wait as text, which is some fifty times smaller than their runs. */
  readonly rle?: string
  /** In place of `rle`, for a large pattern in the browser's engine. The rest of the window is dead. */
  readonly raster?: Raster
  /** Each of its cells stands for a square of this side. */
  readonly scale: bigint
  /** The part that it holds. Absent if `rle` holds every cell. */
  readonly window?: Box
}

/** What a viewer can see. */
export interface Sight {
  readonly box: Box
  readonly scale: bigint
}

export const covers = ({ window, scale }: Frame, sight: Sight): boolean =>
  !window || (scale <= sight.scale && contains(window, sight.box))

/** In bytes. */
export const sizeOf = ({ rle, raster }: Frame): number => rle?.length ?? raster?.cells.length ?? 0

/** `box` is aligned to `scale`. */
export function emptyRaster(box: Box, scale: bigint): Raster {
  const [width, height] = [Number(box.width / scale), Number(box.height / scale)]
  return { x: box.x, y: box.y, scale, width, height, cells: new Uint8Array(width * height) }
}

/** Copies the part that two rasters of one scale have in common. */
export function copyRaster(from: Raster, to: Raster): void {
  const [right, down] = [Number((from.x - to.x) / to.scale), Number((from.y - to.y) / to.scale)]
  const [first, end] = [Math.max(0, right), Math.min(to.width, right + from.width)]
  for (let row = Math.max(0, down); first < end && row < Math.min(to.height, down + from.height); row++) {
    const start = (row - down) * from.width - right
    to.cells.set(from.cells.subarray(start + first, start + end), row * to.width + first)
  }
}
