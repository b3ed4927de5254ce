import type { World } from '../api.ts'
import type { Raster } from '../frames/frame.ts'
import { clamp, extentOf } from '../geometry.ts'
import type { Camera } from './camera.ts'
import type { Colours, Palette } from './palette.ts'

export interface Scene {
  /** Its bytes are places in the palette. */
  readonly raster: Raster | undefined
  readonly palette: Palette
  readonly world?: World
}

/** From this many pixels to a cell, there are grid lines. */
const DETAILED_ZOOM = 6
/** Below this many, rounded corners cannot be seen, and the grid lines alone divide the cells. */
const ROUNDED_ZOOM = 10

/** All players share these, since a picture is made in one turn. */
const scratch = document.createElement('canvas')
let pixels = new Uint32Array(0)

/** One pixel for each byte, stretched over the canvas in one call. */
function paintPixels(context: CanvasRenderingContext2D, camera: Camera, raster: Raster, { rgba }: Palette): void {
  const { width, height, cells } = raster
  if (pixels.length < cells.length) pixels = new Uint32Array(cells.length)
  const out = pixels
  for (let i = 0; i < cells.length; i++) out[i] = rgba[cells[i]]
  if (scratch.width < width) scratch.width = width
  if (scratch.height < height) scratch.height = height
  const bytes = new Uint8ClampedArray(out.buffer, 0, cells.length * 4)
  scratch.getContext('2d')?.putImageData(new ImageData(bytes, width, height), 0, 0)
  const side = camera.zoom * Number(raster.scale)
  // Just after a zoom, one square can be far larger than the canvas, and a browser draws nothing at such sizes.
  const within = (at: number): number => (side > 1e5 ? clamp(at, -1e5, 1e5) : at)
  const [left, top] = [camera.left(raster.x), camera.top(raster.y)]
  const [x, y] = [within(left), within(top)]
  context.imageSmoothingEnabled = false
  context.drawImage(
    scratch,
    0,
    0,
    width,
    height,
    x,
    y,
    within(left + width * side) - x,
    within(top + height * side) - y,
  )
}

/** A rounded square for each cell, in one path for each colour. */
function paintSquares(context: CanvasRenderingContext2D, camera: Camera, raster: Raster, { css }: Palette): void {
  const { zoom } = camera
  const ratio = context.canvas.width / camera.width
  const snap = (at: number): number => Math.round(at * ratio) / ratio
  const gap = snap(clamp(zoom / 24 - 0.1, 0, 2))
  const [left, top] = [camera.left(raster.x), camera.top(raster.y)]
  const paths: Path2D[] = []
  raster.cells.forEach((value, i) => {
    if (!value) return
    const [x, y] = [left + (i % raster.width) * zoom, top + Math.floor(i / raster.width) * zoom]
    // A cell's last row and column of pixels belong to the grid lines.
    const size = (from: number): number => snap(from + zoom) - snap(from) - 1 - 2 * gap
    paths[value] ??= new Path2D()
    paths[value].roundRect(snap(x) + gap, snap(y) + gap, size(x), size(y), zoom / 7)
  })
  paths.forEach((path, value) => {
    context.fillStyle = css[value]
    context.fill(path)
  })
}

/** It leaves the context ready to stroke in the accent colour. */
export function paint(context: CanvasRenderingContext2D, camera: Camera, scene: Scene, colours: Colours): void {
  const { width, height, zoom, box: view } = camera
  const ratio = context.canvas.width / width
  const snap = (pixels: number): number => Math.round(pixels * ratio) / ratio
  const left = (x: bigint): number => snap(clamp(camera.left(x), -9, width + 9))
  const top = (y: bigint): number => snap(clamp(camera.top(y), -9, height + 9))
  const area = extentOf(scene.world)
  const [x0, y0, x1, y1] = [left(area.x), top(area.y), left(area.x + area.width), top(area.y + area.height)]

  context.setTransform(ratio, 0, 0, ratio, 0, 0)
  context.clearRect(0, 0, width, height)
  context.fillStyle = colours.dead
  context.fillRect(x0, y0, x1 - x0, y1 - y0)

  const { raster, palette } = scene
  if (raster?.scale === 1n && zoom >= ROUNDED_ZOOM) paintSquares(context, camera, raster, palette)
  else if (raster) paintPixels(context, camera, raster, palette)

  if (zoom >= DETAILED_ZOOM) {
    context.fillStyle = colours.grid
    context.globalAlpha = clamp(zoom / 14, 0.6, 1)
    for (let x = view.x; x <= view.x + view.width; x++) {
      if (left(x) > x0 && left(x) < x1) context.fillRect(left(x) - 1, y0, 1, y1 - y0)
    }
    for (let y = view.y; y <= view.y + view.height; y++) {
      if (top(y) > y0 && top(y) < y1) context.fillRect(x0, top(y) - 1, x1 - x0, 1)
    }
    context.globalAlpha = 1
  }

  context.strokeStyle = colours.accent
  context.lineWidth = 2
  if (scene.world?.grid) {
    context.save()
    context.globalAlpha = 0.6
    // Cells can cross a dashed edge.
    if (scene.world.grid[0] !== 'P') context.setLineDash([6, 5])
    context.strokeRect(x0 + 1, y0 + 1, x1 - x0 - 2, y1 - y0 - 2)
    context.restore()
  }
}
