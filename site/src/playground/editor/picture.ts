import type { Raster } from '../../player/frames/frame.ts'

/** A canvas with one pixel for each of a raster's cells: the live ones in a CSS colour, the rest clear. */
export function canvasOf({ width, height, cells }: Raster, colour: string): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  const context = canvas.getContext('2d')
  if (!context) return canvas
  const image = context.createImageData(width, height)
  for (let i = 0; i < cells.length; i++) image.data[4 * i + 3] = cells[i] && 255
  context.putImageData(image, 0, 0)
  Object.assign(context, { globalCompositeOperation: 'source-in', fillStyle: colour }).fillRect(0, 0, width, height)
  return canvas
}
