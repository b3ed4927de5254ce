/**
 * `<life-player pattern="glider" autoplay>` plays a pattern, with generations from the API or from the same engine in a
 * Web Worker. This is its public face; the manual's Embedding page describes each attribute, member and event.
 */

import { ApiError, type Source, type World } from './api.ts'
import { ATTRIBUTES, Settings } from './attributes.ts'
import { Controller } from './controller.ts'
import type { EngineName } from './engines/engines.ts'
import type { Gesture } from './extras/gestures.ts'
import type { StateOptions } from './frames/feed.ts'
import type { Travel } from './frames/timeline.ts'
import { type Box, type Cell, gridBox, toBox } from './geometry.ts'
import { Loader, type LoadOptions } from './loader.ts'
import type { CameraState } from './view/camera.ts'
import type { Overlay } from './view/stage.ts'

export type { Box, CameraState, Cell, EngineName, Gesture, LoadOptions, Overlay, Source, World }

type Whole = number | bigint
type WholeBox = Record<keyof Box, Whole>

const cellOf = (x: Whole, y: Whole): Cell => ({ x: BigInt(x), y: BigInt(y) })

const cellsUnknown = (): ApiError =>
  new ApiError('The player holds only a picture of these cells. Zoom in on them, or use getState().', 'cells-unknown')

export class LifePlayer extends HTMLElement {
  static observedAttributes = ATTRIBUTES
  readonly #settings = new Settings(this)
  readonly #controller: Controller = new Controller(this, this.#settings, (error) => this.#loader.failed(error))
  readonly #loader = new Loader(this.#settings, this.#controller)
  readonly #timeline = this.#controller.timeline
  readonly #playback = this.#controller.playback
  readonly #stage = this.#controller.stage
  #watching: AbortController | undefined

  constructor() {
    super()
    this.addEventListener('life-frame', () => this.#loader.shown())
    new MutationObserver(() => this.#loader.changed()).observe(this, {
      childList: true,
      characterData: true,
      subtree: true,
    })
  }

  connectedCallback(): void {
    this.#watching = new AbortController()
    const { signal } = this.#watching
    this.#playback.clock.watch(this)
    this.#stage.watch(signal, () => this.#timeline.refresh())
    addEventListener('online', () => this.#loader.reconnected(), { signal })
    this.#loader.connected()
  }

  disconnectedCallback(): void {
    this.#watching?.abort()
    this.#playback.clock.unwatch()
    // An element that is only being moved is back by then, and keeps its simulation.
    setTimeout(() => {
      if (this.isConnected) return
      if (this.runningEngine === 'browser' && this.#timeline.frame) this.#timeline.cancel()
      this.#timeline.feed?.release()
    })
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before !== now) this.#loader.changed(name)
  }

  /** Resolves at the first frame. If that fails it rejects, and a new promise stands for the next try. */
  get ready(): Promise<void> {
    return this.#loader.ready
  }
  get generation(): bigint {
    return this.#timeline.frame?.generation ?? 0n
  }
  get elapsed(): bigint {
    return this.#timeline.frame?.offset ?? 0n
  }
  get population(): bigint {
    return this.#timeline.frame?.population ?? 0n
  }
  get bounds(): Box | null {
    return this.#timeline.frame?.bounds ?? null
  }
  /** Under B0 with infinite room, the state of empty space. The cells are then those that differ from it. */
  get background(): number | undefined {
    return this.#timeline.frame?.background
  }
  get world(): World | undefined {
    return this.#controller.world
  }
  get source(): Source {
    return this.#timeline.feed?.source ?? this.#settings.source
  }
  get playing(): boolean {
    return this.#playback.isPlaying
  }
  get busy(): boolean {
    return this.#timeline.busy
  }
  /** Why it has been busy for long, in the viewer's words. */
  get waiting(): string | null {
    return this.#controller.waiting
  }
  get runningEngine(): EngineName {
    return this.#controller.engines.running
  }
  get pointer(): Cell | null {
    return this.#controller.pointer
  }
  /** Of a pattern with thousands, only those near the view. @throws ApiError if it holds only a zoomed-out picture. */
  get cells(): (Cell & { readonly state?: number })[] {
    const { cells } = this.#timeline
    if (cells?.frame.bounds && cells.frame.scale > 1n) throw cellsUnknown()
    const squares = cells?.squares() ?? []
    return this.world?.states ? squares.map((cell) => ({ ...cell, state: cells?.stateAt(cell) })) : squares
  }
  get view(): Box {
    return this.#stage.camera.box
  }
  set view(box: WholeBox) {
    this.#stage.frame(null, undefined, toBox(box))
    this.#timeline.resume()
  }
  get camera(): CameraState {
    return this.#stage.camera.state
  }
  set camera({ x, y, dx = 0, dy = 0, zoom }: { x: Whole; y: Whole; dx?: number; dy?: number; zoom: number }) {
    this.#stage.camera.state = { ...cellOf(x, y), dx, dy, zoom }
    this.#controller.moved()
  }
  /** Whether the camera keeps the pattern in view by itself. */
  get following(): boolean {
    return this.#stage.framing.isFollowing
  }
  get overlay(): Overlay | null {
    return this.#stage.overlay
  }
  set overlay(overlay: Overlay | null) {
    this.#stage.overlay = overlay
    this.redraw()
  }

  play(): void {
    if (this.#loader.begin()) this.#playback.play()
  }

  pause(): void {
    this.#loader.owesPlay = false
    this.#playback.pause()
  }

  step(frames = 1): void {
    const canStep = this.#loader.begin()
    this.pause()
    if (canStep) this.#playback.step(frames)
  }

  /** Says whether it got there. A generation before the pattern's own is taken as that one. */
  async seek(generation: Whole, options: Travel = {}): Promise<boolean> {
    if (!this.#loader.begin()) return false
    const offset = BigInt(generation) - (this.#timeline.feed?.base ?? 0n)
    return this.#controller.jump(() => this.#timeline.seek(offset < 0n ? 0n : offset, options))
  }

  /** Says whether it is shown. If it is refused, the pattern before stays. */
  load(source: Source, options: LoadOptions = {}): Promise<boolean> {
    return this.#loader.load(source, options)
  }

  /** The generation that is shown now, as a file with every cell, its place, the rule, the grid and the generation. */
  getState(options: { format?: StateOptions['format']; window?: WholeBox; signal?: AbortSignal } = {}) {
    const { format = 'macrocell', window, signal } = options
    return this.#timeline.state({ format, window: window && toBox(window) }, signal)
  }

  /** Back to the first frame of what the attributes say, without any drawing. */
  reset(): void {
    this.pause()
    this.#loader.open()
  }

  /** Gives up a slow `seek` or `load`. */
  cancel(): void {
    this.#timeline.cancel()
    this.pause()
  }

  fit(): void {
    this.#controller.frame(this.bounds, this.world)
    this.#timeline.resume()
    this.#controller.emit('view')
  }

  zoom(factor: number): void {
    this.#stage.camera.zoomBy(factor)
    this.#controller.moved()
  }

  /** Undefined if the player holds only a picture of that cell, or none. */
  isAlive(x: Whole, y: Whole): boolean | undefined {
    return this.#timeline.cells?.isAlive(cellOf(x, y))
  }

  /** The cell's state, where `isAlive` knows it. */
  getCell(x: Whole, y: Whole): number | undefined {
    return this.#timeline.cells?.stateAt(cellOf(x, y))
  }

  /**
   * Rows of states: of `box`, else of the `window`, else of a finite grid, else of the live cells' bounds.
   * @throws ApiError if any of those cells is not known.
   */
  toBoard(box?: WholeBox): number[][] {
    const area = box ? toBox(box) : (this.#settings.window ?? gridBox(this.world) ?? this.bounds)
    if (!area) return [[]]
    if (!this.#timeline.cells?.knows(area)) throw cellsUnknown()
    const range = (from: bigint, count: bigint) => Array.from({ length: Number(count) }, (_, i) => from + BigInt(i))
    const columns = range(area.x, area.width)
    return range(area.y, area.height).map((y) => columns.map((x) => this.getCell(x, y) ?? 0))
  }

  setCell(x: Whole, y: Whole, state: Whole | boolean = 1): void {
    this.#controller.drawing.ink([cellOf(x, y)], this.#checked(state))
  }

  /** Replaces all the cells, and keeps the rule, the grid and the view. */
  setCells(cells: Iterable<(Cell & { readonly state?: number }) | readonly Whole[]>): void {
    const strokes = Array.from(cells, (cell): [Cell[], number] => {
      const [x, y, state = 1] = 'x' in cell ? [cell.x, cell.y, cell.state] : cell
      return [[cellOf(x, y)], this.world?.states ? this.#checked(state) : 1]
    })
    this.#controller.drawing.replace(strokes)
  }

  redraw(): void {
    this.#stage.redraw()
  }

  /** Under two states, any true value is alive. */
  #checked(given: Whole | boolean): number {
    const [state, states] = [Number(given), this.world?.states]
    if (!states) return given ? 1 : 0
    if (state === (state & 255) && state < states) return state
    throw new ApiError(`state is "${given}". It must be 0 to ${states - 1}.`, 'invalid-request')
  }
}

/** A page may load the script twice, once for each embed that was pasted into it. */
export function define(): void {
  if (!customElements.get('life-player')) customElements.define('life-player', LifePlayer)
}

declare global {
  interface HTMLElementTagNameMap {
    'life-player': LifePlayer
  }
  interface HTMLElementEventMap {
    'life-error': CustomEvent<ApiError>
    'life-press': CustomEvent<Gesture>
    'life-drag': CustomEvent<Gesture>
    'life-release': CustomEvent<Gesture>
  }
}
