/** The canvas: its size, its colours, and one picture at most for each screen refresh. */

import type { World } from '../api.ts'
import type { Colouring } from '../attributes.ts'
import type { FrameCells } from '../frames/cells.ts'
import type { Raster } from '../frames/frame.ts'
import { type Box, type Cell, gridBox, intersect } from '../geometry.ts'
import { extras } from '../on-demand.ts'
import { Camera } from './camera.ts'
import { Framing } from './framing.ts'
import { paint } from './paint.ts'
import { type Colours, makePalette, type Palette } from './palette.ts'
import type { Shell } from './shell.ts'

/** What an overlay is given. Its units are CSS pixels. */
export interface OverlayView {
  readonly width: number
  readonly height: number
  readonly colours: Colours
  /** Where a cell is drawn. */
  rect(x: number | bigint, y: number | bigint): { x: number; y: number; size: number }
}

export type Overlay = (context: CanvasRenderingContext2D, view: OverlayView) => void

/** What a picture needs beside the cells. */
interface Setting {
  readonly world?: World
  readonly colouring: Colouring
  readonly cursor: Cell | null
}

export class Stage {
  readonly camera = new Camera()
  readonly framing = new Framing(this.camera)
  overlay: Overlay | null = null
  readonly #shell: Shell
  readonly #setting: () => Setting
  #cells: FrameCells | undefined
  /** What was painted for the frame before, which colouring by history compares with. */
  #before: Raster | undefined
  #colouring: Colouring = 'plain'
  #palette: { readonly key: string; readonly palette: Palette } | undefined
  #request = 0

  constructor(shell: Shell, setting: () => Setting) {
    this.#shell = shell
    this.#setting = setting
    shell.probe.addEventListener('transitionrun', () => this.redraw())
  }

  /** Reports changes of size, until the signal says to stop. */
  watch(signal: AbortSignal, resized: () => void): void {
    const sizes = new ResizeObserver(() => {
      if (this.#measure()) this.framing.refit()
      resized()
    })
    sizes.observe(this.#shell.canvas)
    signal.addEventListener('abort', () => sizes.disconnect())
  }

  /** Gives the stage the shape of `window` or of a finite grid, and fits the camera. */
  frame(bounds: Box | null, world?: World, window?: Box): void {
    const shape = window ?? gridBox(world)
    this.#shell.stage.style.setProperty('--shape', shape ? `${shape.width}/${shape.height}` : null)
    this.#measure()
    this.framing.frame(bounds, world, window)
  }

  /** `relation` is that of the new frame to the one that was shown: the same generation, a later one, or neither. */
  show(cells: FrameCells, relation: 'same' | 'next' | 'other'): void {
    if (relation !== 'same') this.#before = relation === 'next' && this.#hasHistory ? this.#rasterise() : undefined
    this.#cells = cells
  }

  redraw(): void {
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0
      this.#draw()
    })
  }

  get #hasHistory(): boolean {
    const { colouring } = this.#setting()
    if (colouring !== this.#colouring) this.#before = undefined
    this.#colouring = colouring
    return colouring !== 'plain'
  }

  /** Says whether the size has changed. */
  #measure(): boolean {
    const { camera } = this
    const { width, height } = this.#shell.canvas.getBoundingClientRect()
    if (!width || !height || (width === camera.width && height === camera.height)) return false
    Object.assign(camera, { width, height })
    return true
  }

  #rasterise(): Raster | undefined {
    const { box: view, scale } = this.camera
    const bounds = this.#cells?.frame.bounds
    // A history must tell dead cells from those that were out of view, so it needs the whole view.
    const box = this.#hasHistory ? view : bounds && intersect(view, bounds)
    const raster = box ? this.#cells?.rasterise({ box, scale }) : undefined
    if (raster && this.#before) extras?.colourByHistory(raster, this.#before, this.#colouring)
    return raster
  }

  #draw(): void {
    const { camera } = this
    const { canvas } = this.#shell
    const context = canvas.getContext('2d')
    if (!context) return
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio))
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    // The stylesheet puts the custom properties into real ones, so that the browser resolves `light-dark()` and such.
    const style = getComputedStyle(canvas)
    const { color: alive, textDecorationColor: dead, columnRuleColor: grid, caretColor: accent } = style
    const colours = { alive, dead, grid, accent }
    const setting = this.#setting()
    const key = alive + accent + setting.colouring
    if (this.#palette?.key !== key) this.#palette = { key, palette: makePalette(colours, setting.colouring) }
    paint(context, camera, { ...setting, raster: this.#rasterise(), palette: this.#palette.palette }, colours)
    if (!this.#cells) return
    context.save()
    try {
      this.overlay?.(context, {
        width: camera.width,
        height: camera.height,
        colours,
        rect: (x, y) => ({ x: camera.left(BigInt(x)), y: camera.top(BigInt(y)), size: camera.zoom }),
      })
    } finally {
      context.restore()
    }
  }
}
