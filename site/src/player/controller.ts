/** Joins a player's parts: it turns their changes into pictures, words and events. */

import type { ApiError, World } from './api.ts'
import type { Settings } from './attributes.ts'
import { Drawing } from './drawing.ts'
import { Engines } from './engines/engines.ts'
import type { Feed } from './frames/feed.ts'
import { Timeline } from './frames/timeline.ts'
import { type Box, type Cell, grouped } from './geometry.ts'
import { extras, loadExtras } from './on-demand.ts'
import { Playback } from './playback.ts'
import { buildShell, type Shell } from './view/shell.ts'
import { Stage } from './view/stage.ts'

/** What the buttons and keys call: the element's own methods. */
interface Host extends HTMLElement {
  play(): void
  pause(): void
  step(frames: number): void
  reset(): void
  fit(): void
}

export class Controller {
  readonly stage: Stage
  readonly engines: Engines
  readonly timeline: Timeline
  readonly playback: Playback
  readonly drawing: Drawing
  pointer: Cell | null = null
  readonly host: Host
  readonly settings: Settings
  readonly shell: Shell
  #shown: { readonly feed?: Feed; readonly offset: bigint } = { offset: 0n }
  /** How many are under way. The frame that one lands on has been framed already. */
  #jumps = 0
  #state = ''
  #watchesInput = false

  constructor(host: Host, settings: Settings, failed: (error: ApiError) => void) {
    this.host = host
    this.settings = settings
    this.shell = buildShell(host, (command) => {
      if (command === 'play') this.toggle()
      else if (command === 'reset') host.reset()
      else host.step(command === 'step' ? 1 : -1)
    })
    this.stage = new Stage(this)
    const changed = () => this.#changed(false)
    this.engines = new Engines({ settings, changed, switched: () => this.emit('engine') })
    this.timeline = new Timeline(this.engines, {
      step: () => settings.step,
      pace: () => (this.playback.clock.isTicking ? settings.speed : 0),
      end: () => this.playback.end,
      sight: () => this.stage.camera,
      aim: ({ bounds }, world, isNew) => {
        if (isNew || !this.stage.framing.shows(bounds)) this.frame(bounds, world)
      },
      changed: (isNewFrame) => this.#changed(isNewFrame),
      failed,
    })
    this.playback = new Playback(settings, this.timeline, this.engines, (ms) => {
      if (extras?.glide(this.stage.framing, ms)) this.stage.redraw()
    })
    this.drawing = new Drawing(this.timeline, (runs) => {
      this.playback.start = 0n
      this.stage.framing.stay()
      this.showError()
      this.timeline.draw(runs)
      this.emit('edit')
    })
    for (const type of ['pointerenter', 'focusin']) host.addEventListener(type, () => this.extend())
  }

  get world(): World | undefined {
    return this.timeline.feed?.world
  }

  get waiting(): string | null {
    return (this.timeline.busy && this.engines.waiting) || null
  }

  /** Gets the extras, unless they are here already, and puts them to use. */
  async extend(): Promise<void> {
    const loaded = extras ?? (await loadExtras(this.settings.home))
    if (!loaded || this.#watchesInput) return
    this.#watchesInput = true
    loaded.watchInput(this)
    this.stage.redraw()
  }

  frame(bounds: Box | null, world?: World): void {
    this.stage.frame(bounds, world, this.settings.window)
  }

  /** The camera does not follow the frame that a jump lands on. */
  jump(travel: () => Promise<boolean>): Promise<boolean> {
    this.#jumps++
    this.stage.framing.stay()
    return travel().finally(() => this.#jumps--)
  }

  /** The viewer, or a script, has taken the camera. */
  moved(): void {
    this.stage.framing.release()
    this.timeline.resume()
    this.emit('view')
  }

  /** Without an error, clears the last one. */
  showError(error?: ApiError): void {
    Object.assign(this.shell.error, { hidden: !error, textContent: error?.message ?? '' })
  }

  /** Says whether the default action stands. */
  emit(name: string, detail?: object): boolean {
    return this.host.dispatchEvent(new CustomEvent(`life-${name}`, { bubbles: true, cancelable: !!detail, detail }))
  }

  toggle(): void {
    if (this.playback.isPlaying) this.host.pause()
    else this.host.play()
  }

  async #follow(): Promise<void> {
    if (!extras) await this.extend()
    const { cells } = this.timeline
    if (cells) extras?.follow(this.stage.framing, cells, this.playback.isPlaying)
  }

  #showFrame(): void {
    const { feed, cells } = this.timeline
    if (!cells) return
    const { offset, generation, population, background } = cells.frame
    const advance = feed === this.#shown.feed ? offset - this.#shown.offset : undefined
    this.#shown = { feed, offset }
    this.stage.show(cells, advance)
    if (advance && !this.#jumps && this.stage.framing.isFollowing) this.#follow()
    this.shell.figures.textContent = `Generation ${grouped(generation)} · ${grouped(population)} ${background ? 'dead' : 'alive'}`
    this.emit('frame')
  }

  #changed(isNewFrame: boolean): void {
    const { canvas, status, progress, showPlaying } = this.shell
    this.stage.redraw()
    if (canvas.ariaLabel !== this.settings.label) canvas.ariaLabel = this.settings.label
    if (isNewFrame) this.#showFrame()
    const [{ isPlaying }, { busy }, { waiting }] = [this.playback, this.timeline, this]
    const state = `${isPlaying}${busy}${waiting}`
    if (state === this.#state) return
    this.#state = state
    showPlaying(isPlaying)
    progress.hidden = !busy
    status.textContent = waiting
    this.emit('state')
  }
}
