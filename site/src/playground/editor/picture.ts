import type { Raster } from '../../player/frames/frame.ts'
import { type Coat, makePalette } from '../../player/view/palette.ts'

/** A canvas with one pixel for each of a raster's cells, and clear for dead ones. A state with no colour takes `other`. */
export function canvasOf(
  { width, height, cells }: Raster,
  colours: readonly (string | null)[] | undefined,
  other: string,
): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  const { rgba } = makePalette([...new Set(cells)].map((state): Coat => [state, colours?.[state] ?? other]))
  const pixels = Uint32Array.from(cells, (state) => rgba[state])
  canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0)
  return canvas
}
