/** Play, pause and step: which frame is due, where a loop turns round, and when the API has served long enough. */

import type { Settings } from './attributes.ts'
import { Clock } from './clock.ts'
import type { Engines } from './engines/engines.ts'
import type { Timeline } from './frames/timeline.ts'

/** With `engine="auto"`, play leaves the API after this long unbroken, or once it has lost this much time waiting. */
const LONG_PLAY_MS = 30_000
const BEHIND_MS = 1500
/** Each millisecond on time makes up for this much waiting, so that rare delays never add up. */
const RECOVERY = 0.1

export class Playback {
  readonly clock = new Clock((ms) => this.#tick(ms))
  /** The offset of the first frame. */
  start = 0n
  isPlaying = false
  /** Play waits while a stroke lasts. */
  isHeld = false
  readonly #settings: Settings
  readonly #timeline: Timeline
  readonly #engines: Engines
  readonly #ticked: (ms: number) => void
  #due = 0
  #playedMs = 0
  #behindMs = 0

  constructor(settings: Settings, timeline: Timeline, engines: Engines, ticked: (ms: number) => void) {
    this.#settings = settings
    this.#timeline = timeline
    this.#engines = engines
    this.#ticked = ticked
  }

  /** The offset of the last frame, if there is a last. */
  get end(): bigint | undefined {
    return this.#settings.end(this.start)
  }

  play(): void {
    if (this.#isAtEnd) this.#timeline.seek(this.start)
    this.isPlaying = true
    this.#due = 0.5
    this.#playedMs = this.#behindMs = 0
    this.clock.want(!this.isHeld)
    this.#timeline.resume()
  }

  pause(): void {
    this.isPlaying = false
    this.clock.want(false)
    this.#timeline.refresh()
  }

  hold(isHeld: boolean): void {
    this.isHeld = isHeld
    this.#playedMs = 0
    this.clock.want(this.isPlaying && !isHeld)
    this.#timeline.refresh()
  }

  step(frames: number): void {
    const { end, start } = this
    const { step, loops } = this.#settings
    const { target } = this.#timeline
    const goal = target + BigInt(frames) * step
    if (end !== undefined && loops && target >= start && (goal > end || goal < start)) {
      const length = end - start + step
      this.#timeline.seek(start + ((((goal - start) % length) + length) % length), { keepView: true })
    } else if (frames < 0 || !this.#isAtEnd) this.#timeline.move(frames)
  }

  get #isAtEnd(): boolean {
    const { end } = this
    return end !== undefined && this.#timeline.target >= end
  }

  #tick(ms: number): void {
    const timeline = this.#timeline
    const isShown = timeline.target === timeline.frame?.offset
    this.#playedMs += ms
    this.#behindMs = Math.max(0, this.#behindMs + (isShown || !timeline.frame ? -ms * RECOVERY : ms))
    // A loop over frames that are in hand costs nothing, so it neither rests nor needs another engine.
    if (timeline.isFetching) {
      if (this.#playedMs > this.#settings.restMs) return void this.pause()
      if (this.#playedMs > LONG_PLAY_MS || this.#behindMs > BEHIND_MS) this.#engines.moveToBrowser()
    }
    // The slack keeps 60 frames a second from missing a refresh that comes a hair early.
    this.#due = Math.min(this.#due + (ms / 1000) * this.#settings.speed, 2)
    if (this.#due > 0.95 && isShown) {
      this.#due -= 1
      if (!this.#isAtEnd) timeline.move(1)
      else if (!this.#settings.loops) this.pause()
      else if (!timeline.busy) timeline.seek(this.start, { keepView: true })
    }
    this.#ticked(ms)
  }
}
