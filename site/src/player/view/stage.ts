/** The canvas: its size, its colours, and one picture at most for each screen refresh. */

import type { World } from '../api.ts'
import type { Controller } from '../controller.ts'
import type { FrameCells } from '../frames/cells.ts'
import type { Raster } from '../frames/frame.ts'
import { type Box, gridBox, intersect } from '../geometry.ts'
import { extras } from '../on-demand.ts'
import { Camera } from './camera.ts'
import { Framing } from './framing.ts'
import { paint } from './paint.ts'
import { type Coat, type Colours, makePalette, type Palette } from './palette.ts'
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

export class Stage {
  readonly camera = new Camera()
  readonly framing = new Framing(this.camera)
  overlay: Overlay | null = null
  readonly #shell: Shell
  readonly #owner: Controller
  #cells: FrameCells | undefined
  #palette: { readonly key: string; readonly palette: Palette } | undefined
  #request = 0

  constructor(owner: Controller) {
    this.#owner = owner
    this.#shell = owner.shell
    this.#shell.probe.addEventListener('transitionrun', () => this.redraw())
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

  /** `advance` is the generations since the frame that was shown, if that was of the same pattern. */
  show(cells: FrameCells, advance?: bigint): void {
    extras?.remember(this.#owner, this.#cells, advance)
    this.#cells = cells
  }

  redraw(): void {
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0
      this.#draw()
    })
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
    const box = bounds && intersect(view, bounds)
    return box ? this.#cells?.rasterise({ box, scale }) : undefined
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
    const { world } = this.#owner
    const states = world?.colours ?? [null, alive]
    // A rule's own colours need the background that they were chosen for, on any page.
    const colours = { alive, dead, grid, accent, ...(states[0] && { dead: states[0], grid: '#8883' }) }
    const coats = states.map((colour, state): Coat => [state, colour])
    const raster = extras?.paintHistory(this.#owner, this.#cells, colours, coats) ?? this.#rasterise()
    const key = String(coats)
    if (this.#palette?.key !== key) this.#palette = { key, palette: makePalette(coats) }
    paint(context, camera, { world, raster, palette: this.#palette.palette }, colours)
    extras?.paintCursor(context, this.#owner)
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
