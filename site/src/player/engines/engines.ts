/** Which engine a player uses, and what happens when the API refuses, fails or keeps it waiting. */

import { ApiError, asksToWait, unreachable, waitFor } from '../api.ts'
import type { EngineChoice } from '../attributes.ts'
import type { BrowserEngine } from '../extras/browser-engine.ts'
import type { Feed } from '../frames/feed.ts'
import { grouped } from '../geometry.ts'
import { extras, loadExtras } from '../on-demand.ts'
import type { Answer, Question } from './protocol.ts'

export type EngineName = 'api' | 'browser'

/** For one attempt at some work: `ask` if the browser's engine is running, else the API at `origin`. */
export interface Engine {
  readonly origin: string
  readonly ask?: (feed: Feed, question: Question) => Promise<Answer>
}

export type Work<T> = (engine: Engine, signal: AbortSignal) => Promise<T>

interface Owner {
  readonly settings: { readonly origin: string; readonly home: string; readonly engine: EngineChoice }
  switched(): void
  /** `waiting` has changed. */
  changed(): void
}

/** Refusals that come from the server's limits, and not from the pattern. */
const LIMIT_CODES = ['budget-exceeded', 'memory-exceeded', 'too-large', 'output-too-large']
const MAX_RETRIES = 5
const FIRST_RETRY_MS = 500
/** A request's whole work budget takes about three seconds. */
const SLOW_MS = 4000
/** Each retry gets this much longer, so that a large upload on a slow line succeeds in the end. */
const TIMEOUT_MS = 12_000
/** Between two downloads of the engine that the player tries unasked. */
const DOWNLOAD_GAP_MS = 10_000

const isPassing = (error: ApiError): boolean =>
  error.code === 'unreachable' || asksToWait(error) || (error.status ?? 0) >= 500

const abortOf = (signal: AbortSignal): Promise<unknown> =>
  new Promise((resolve) => signal.addEventListener('abort', resolve))

export class Engines {
  readonly #owner: Owner
  #browser: BrowserEngine | undefined
  #loading: Promise<void> | undefined
  #loadedAt = Number.NEGATIVE_INFINITY
  /** Each is aborted by a change of engine, and begun again on the other. */
  readonly #attempts = new Set<AbortController>()
  readonly #notes = new Map<AbortSignal, string>()

  constructor(owner: Owner) {
    this.#owner = owner
  }

  get running(): EngineName {
    return this.#browser ? 'browser' : 'api'
  }

  /** Why some work is taking long, in the viewer's words. */
  get waiting(): string | undefined {
    return [...this.#notes].findLast(([signal]) => !signal.aborted)?.[1]
  }

  /** Follows a change of the `engine` attribute. */
  choose(): void {
    const { engine } = this.#owner.settings
    this.#loadedAt = Number.NEGATIVE_INFINITY
    if (engine === 'api') this.#use(undefined)
    if (engine === 'browser') this.moveToBrowser()
  }

  /** Resolves once it has moved, or has found that it may not or cannot. */
  async moveToBrowser(): Promise<void> {
    const { settings } = this.#owner
    if (settings.engine === 'api' || this.#browser) return
    if (!this.#loading && Date.now() - this.#loadedAt >= DOWNLOAD_GAP_MS) {
      this.#loading = loadExtras(settings.home)
        .then((extras) => extras?.loadBrowserEngine(settings.home))
        .then((engine) => {
          this.#loading = undefined
          if (!engine) this.#loadedAt = Date.now()
          else if (settings.engine !== 'api') this.#use(engine)
        })
    }
    await this.#loading
  }

  /** Tries until the work is done, is refused for good, has failed too often, or is aborted. */
  async run<T>(work: Work<T>, signal: AbortSignal): Promise<T> {
    const { settings } = this.#owner
    try {
      for (let retries = 0; ; retries++) {
        if (this.#browser && !this.#browser.isWorking) this.#use(undefined)
        if (settings.engine === 'browser' && !this.#browser) await this.moveToBrowser()
        const browser = this.#browser
        const delay = retries ? FIRST_RETRY_MS * 2 ** (retries - 1) : 0
        try {
          return await this.#attempt(work, signal, delay, TIMEOUT_MS * (retries + 1))
        } catch (thrown) {
          signal.throwIfAborted()
          const error = thrown instanceof ApiError ? thrown : unreachable()
          if (!browser && LIMIT_CODES.includes(error.code)) await this.moveToBrowser()
          if (browser !== this.#browser) retries = -1
          else if (browser || !isPassing(error) || retries === MAX_RETRIES) throw error
          else {
            this.#note(signal, `The server ${error.status ? 'has a fault' : 'cannot be reached'}. Trying again…`)
            this.moveToBrowser()
          }
        }
      }
    } finally {
      this.#note(signal, undefined)
    }
  }

  async #attempt<T>(work: Work<T>, signal: AbortSignal, delay: number, timeout: number): Promise<T> {
    signal.throwIfAborted()
    const [{ origin }, browser] = [this.#owner.settings, this.#browser]
    const attempt = new AbortController()
    const abort = (): void => attempt.abort()
    const timers: ReturnType<typeof setTimeout>[] = []
    const after = (ms: number, act: (value?: unknown) => void) => timers.push(setTimeout(act, ms))
    const fallBehind = (why: string): void => {
      this.#note(signal, why)
      this.moveToBrowser()
    }
    this.#attempts.add(attempt)
    signal.addEventListener('abort', abort)
    try {
      if (!browser) {
        const asked = waitFor(origin)
        if (asked) fallBehind(`The server is busy. Trying again in ${grouped(Math.ceil(asked / 1000))} s…`)
        const wait = asked || delay
        if (wait) await Promise.race([new Promise((resolve) => after(wait, resolve)), abortOf(attempt.signal)])
        attempt.signal.throwIfAborted()
        after(SLOW_MS, () => fallBehind('The server is slow to answer. Still trying…'))
        after(timeout, abort)
      }
      const ask = browser && extras?.askerOf(browser, attempt.signal, (note) => this.#note(signal, note))
      return await work({ origin, ask }, attempt.signal)
    } finally {
      for (const timer of timers) clearTimeout(timer)
      this.#attempts.delete(attempt)
      signal.removeEventListener('abort', abort)
    }
  }

  #use(engine: BrowserEngine | undefined): void {
    if (engine === this.#browser) return
    this.#browser = engine
    this.#notes.clear()
    for (const attempt of this.#attempts) attempt.abort()
    this.#owner.switched()
  }

  #note(signal: AbortSignal, note: string | undefined): void {
    if (note === this.#notes.get(signal)) return
    if (note) this.#notes.set(signal, note)
    else this.#notes.delete(signal)
    this.#owner.changed()
  }
}
