/** Opens what the attributes say, reports what is wrong, and carries on once it has been put right. */

import type { ApiError, Source } from './api.ts'
import { RELOADING, type Settings } from './attributes.ts'
import type { Controller } from './controller.ts'
import { toBox } from './geometry.ts'

export interface LoadOptions {
  /** Generations to run before the first frame. */
  readonly start?: number | bigint
  /** The generation that the given cells are to count as, in place of the file's own. */
  readonly generation?: number | bigint
  /** Leaves the camera where it is. */
  readonly keepView?: boolean
}

/** Its rejection is no unhandled one, since most pages never look at `ready`. */
function promiseOfFrame(): PromiseWithResolvers<void> {
  const first = Promise.withResolvers<void>()
  first.promise.catch(() => {})
  return first
}

export class Loader {
  /** Whether play was stopped by a fault, or has yet to start, and so should go on once that is over. */
  owesPlay = false
  readonly #settings: Settings
  readonly #controller: Controller
  #first = promiseOfFrame()
  /** A player that is to be drawn on or panned is not ready until it can be. */
  #extending: Promise<void> | undefined
  #isRejected = false
  #hasOpened = false
  #isOpening = false
  /** The latest load, or attempt to open, if it failed. */
  #again: (() => void) | undefined
  #error: ApiError | undefined
  #hasFault = false

  constructor(settings: Settings, controller: Controller) {
    this.#settings = settings
    this.#controller = controller
  }

  get ready(): Promise<void> {
    return this.#first.promise
  }

  async shown(): Promise<void> {
    if (this.#extending) await this.#extending
    this.#first.resolve()
  }

  connected(): void {
    this.#extend()
    if (!this.#hasOpened) this.#openSoon()
  }

  /** Without a name, it is the frames inside the element that have changed. */
  changed(name?: string): void {
    if (!this.#hasOpened) return
    this.#extend()
    const { timeline, engines, world } = this.#controller
    if (name === 'engine') engines.choose()
    if (name && RELOADING.includes(name)) this.#openSoon()
    else if (this.#settings.fault) this.#reportFault()
    else {
      if (name === 'window') this.#controller.frame(timeline.frame?.bounds ?? null, world)
      if (this.#hasFault || (name === 'engine' && this.#error)) this.#recover()
    }
    timeline.refresh()
  }

  reconnected(): void {
    if (this.#error?.code === 'unreachable') this.#recover()
  }

  /**
   * Comes before whatever the viewer asks for. It clears the last error, and tries again if nothing could be shown.
   * Says whether the attributes allow it.
   */
  begin(): boolean {
    if (this.#isOpening && document.readyState !== 'loading') this.#openNow()
    if (this.#reportFault()) return false
    this.#clearError()
    if (!this.#controller.timeline.frame) this.#retry()
    return true
  }

  open(): void {
    const { source, start, firstFrames } = this.#settings
    const controller = this.#controller
    this.#hasOpened = true
    this.#isOpening = false
    this.#again = () => this.open()
    if (this.#reportFault()) return
    if (!firstFrames) return void this.load(source, { start })
    const { bounds } = firstFrames.frames[0]
    this.#again = undefined
    this.#clearError()
    controller.playback.start = start
    controller.timeline.adopt(source, firstFrames, start)
    controller.frame(bounds && toBox(bounds), controller.world)
    controller.engines.choose()
  }

  async load(source: Source, options: LoadOptions): Promise<boolean> {
    const { timeline, playback } = this.#controller
    const start = BigInt(options.start ?? 0)
    const generation = options.generation === undefined ? undefined : BigInt(options.generation)
    this.#hasOpened = true
    this.#isOpening = false
    this.#again = undefined
    this.#clearError()
    const isShown = await this.#controller.jump(() => timeline.load(source, start, { ...options, generation }))
    if (isShown) playback.start = start
    else if (!timeline.frame && !timeline.busy) this.#again ??= () => this.load(source, options)
    return isShown
  }

  failed(error: ApiError): void {
    const controller = this.#controller
    const { playback, timeline } = controller
    this.#error = error
    this.owesPlay ||= playback.isPlaying && (this.#hasFault || !timeline.frame || error.code === 'unreachable')
    playback.pause()
    if (!timeline.frame) {
      this.#first.reject(error)
      this.#isRejected = true
    }
    if (controller.emit('error', error)) controller.showError(error)
  }

  /** Waits for the parser to reach the children, or for a script to set the other attributes. */
  #openSoon(): void {
    if (this.#isRejected) this.#clearError()
    this.#isOpening = true
    const open = () => this.#isOpening && this.#openNow()
    if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', open)
    else queueMicrotask(open)
  }

  #extend(): void {
    if (this.#settings.needsExtras) this.#extending = this.#controller.extend()
  }

  #openNow(): void {
    this.owesPlay ||= !this.#hasOpened && this.#settings.playsAtOnce
    this.open()
    this.#payPlay()
  }

  #reportFault(): boolean {
    const { fault } = this.#settings
    this.#hasFault = fault !== undefined
    // A listener may well set another attribute, which must not report the same fault for ever.
    if (fault && fault.message !== this.#error?.message) this.failed(fault)
    return this.#hasFault
  }

  #clearError(): void {
    if (this.#isRejected) this.#first = promiseOfFrame()
    this.#isRejected = false
    this.#error = undefined
    this.#controller.showError()
  }

  #retry(): void {
    const again = this.#again
    this.#again = undefined
    again?.()
  }

  #recover(): void {
    this.#hasFault = false
    this.#clearError()
    this.#retry()
    this.#payPlay()
    this.#controller.timeline.resume()
  }

  #payPlay(): void {
    if (!this.owesPlay || this.#hasFault) return
    this.owesPlay = false
    this.#controller.playback.play()
  }
}
