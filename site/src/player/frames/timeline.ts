/**
 * Which frame is shown, and the requests that keep the next ones coming. There is one task at a time, and whatever
 * the viewer does next aborts it, so a late answer cannot overwrite anything newer.
 */

import type { FramesAnswer } from '../../../../worker/api-types.ts'
import { ApiError, type Source, sleep, unreachable, type World } from '../api.ts'
import type { Engines, Work } from '../engines/engines.ts'
import { clamp, grouped } from '../geometry.ts'
import { FrameCells } from './cells.ts'
import { Feed, type StateOptions } from './feed.ts'
import { covers, type Frame, type Sight, sizeOf } from './frame.ts'
import { boundsOf, type Run, writeRuns } from './runs.ts'

export interface Travel {
  /** Leaves the camera alone. */
  readonly keepView?: boolean
}

export interface Viewer {
  step(): bigint
  /** Frames a second while playing, else 0. */
  pace(): number
  /** The offset past which there are no frames, if there is one. */
  end(): bigint | undefined
  sight(): Sight
  /** Aims the camera at a frame whose cells have yet to come. */
  aim(frame: Frame, world: World, isNew: boolean): void
  changed(isNewFrame: boolean): void
  failed(error: ApiError): void
}

/** Up to this population frames come whole, so that panning and drawing need no request. */
const WHOLE_POPULATION = 4000n
/** Up to this one, a frame that is jumped to comes whole rather than zoomed out, so that its cells can be read. */
const READABLE_POPULATION = 50_000n
/** A batch of whole frames spans this many generations, or doubles the pattern's age: that bounds how far it grows. */
const WHOLE_SPAN = 256
const MAX_EDITABLE_POPULATION = 200_000n
const BATCH_SECONDS = 4
const BATCH_CHARACTERS = 1e6
const MIN_BATCH = 32
const MAX_BATCH = 240
/** However short the batches, a player stays under the API's ten requests a second. */
const REQUEST_GAP_MS = 125
/** The browser's engine makes one frame at a time, and stays this many ahead. */
const BROWSER_LOOKAHEAD = 2
/** From this pace on, the next frame will show a moved view sooner than the engine could go back to redo this one. */
const FLEETING_PACE = 10

export class Timeline {
  feed: Feed | undefined
  frame: Frame | undefined
  cells: FrameCells | undefined
  /** The offset to show as soon as its frame is in hand. */
  target = 0n
  readonly #viewer: Viewer
  readonly #engines: Engines
  #task: AbortController | undefined
  /** Whether the task is one that the viewer asked for, and not a fetch ahead. */
  #isAsked = false
  /** After an error nothing is fetched until the viewer acts again. */
  #isHalted = false
  /** Which way the viewer last stepped by hand. */
  #heading = 0
  #fetchedAt = 0

  constructor(engines: Engines, viewer: Viewer) {
    this.#engines = engines
    this.#viewer = viewer
  }

  get isFetching(): boolean {
    return this.#task !== undefined
  }

  get busy(): boolean {
    return this.isFetching && (this.#isAsked || !this.#serves(this.feed?.get(this.target)))
  }

  /** Starts from frames that are already in hand. */
  adopt(source: Source, batch: Omit<FramesAnswer, 'format'>, start: bigint): void {
    const feed = new Feed(source)
    feed.add(batch, start, this.#viewer.step())
    this.cancel()
    this.#land(feed, start)
  }

  /** What is shown stays until the new pattern has come, and for good if it is refused. */
  async load(source: Source, start: bigint, { keepView, generation }: Travel & { generation?: bigint }) {
    let feed = new Feed(source)
    const isShown = await this.#start(true, async (signal) => {
      if (generation !== undefined) {
        const given = feed
        feed = await this.#run((...attempt) => given.renumbered(generation, ...attempt), signal)
      }
      await this.#travel(feed, start, keepView, signal)
    })
    if (feed !== this.feed) feed.release()
    return isShown
  }

  async seek(offset: bigint, { keepView }: Travel = {}): Promise<boolean> {
    const { feed } = this
    const frame = feed?.get(offset)
    if (!feed) return false
    if (!frame) return this.#start(true, (signal) => this.#travel(feed, offset, keepView, signal))
    this.cancel()
    if (!keepView) this.#viewer.aim(frame, feed.world, false)
    this.#land(feed, offset)
    return true
  }

  /** The frame that is shown now, as a file. It is no task, so play goes on meanwhile. */
  async state(options: StateOptions, signal = new AbortController().signal): Promise<string> {
    const { feed, frame } = this
    if (!feed || !frame) throw new ApiError('No pattern is shown yet. Wait for `ready`.', 'cells-unknown')
    try {
      return await this.#engines.run((...attempt) => feed.state(frame.offset, options, ...attempt), signal)
    } finally {
      if (feed !== this.feed) feed.release()
    }
  }

  /** Moves by whole frames, at once if the frame is in hand. */
  move(frames: number): void {
    if (this.#isAsked) return
    const offset = this.target + BigInt(frames) * this.#viewer.step()
    this.target = offset < 0n ? 0n : offset
    this.#heading = this.#viewer.pace() ? 0 : Math.sign(frames)
    this.resume()
  }

  /** Replaces the pattern by a drawing, at generation 0, or at 1 where that keeps a blinking background alive. */
  draw(runs: Run[]): void {
    const { world } = this.feed ?? new Feed({})
    const background = this.frame?.background
    const generation = background && this.frame ? this.frame.generation & 1n : 0n
    const pattern = writeRuns(runs, world, generation)
    const population = runs.reduce((sum, run) => sum + run[2], 0n)
    const feed = new Feed({ pattern }, world)
    feed.base = generation
    feed.keep({ offset: 0n, generation, population, bounds: boundsOf(runs), background, rle: pattern, scale: 1n })
    this.cancel()
    this.#land(feed, 0n)
  }

  /** Gets the cells outside the view too, which a drawing must keep. Says whether they came. */
  completeFrame(): Promise<boolean> {
    const { feed, frame } = this
    return this.#start(true, async (signal) => {
      if (!feed || !frame) return
      if (frame.population > MAX_EDITABLE_POPULATION) {
        const limit = grouped(MAX_EDITABLE_POPULATION)
        throw new ApiError(`This pattern is too large to draw on: the limit is ${limit} live cells.`, 'too-large')
      }
      await this.#run((...attempt) => feed.fetch({ start: frame.offset, step: 1n, count: 1 }, ...attempt), signal)
      this.#land(feed, frame.offset)
    })
  }

  cancel(): void {
    this.#task?.abort()
    this.#task = undefined
    this.#isAsked = false
    this.#heading = 0
    this.target = this.frame?.offset ?? 0n
  }

  resume(): void {
    this.#isHalted = false
    this.refresh()
  }

  /** Shows the target if it is in hand, and fetches the first frame that will be missed. */
  refresh(): void {
    const { feed } = this
    const frame = feed?.get(this.target)
    const isNewFrame = frame !== undefined && frame !== this.frame
    if (isNewFrame) {
      this.frame = frame
      this.cells = new FrameCells(frame)
    }
    if (feed && !this.#task && !this.#isHalted) this.#fetchMissing(feed)
    this.#viewer.changed(isNewFrame)
  }

  #serves(frame: Frame | undefined): frame is Frame {
    const isFleeting = this.#engines.running === 'browser' && this.#viewer.pace() >= FLEETING_PACE
    return frame !== undefined && (isFleeting || covers(frame, this.#viewer.sight()))
  }

  #fetchMissing(feed: Feed): void {
    const viewer = this.#viewer
    const [step, pace, end] = [viewer.step(), viewer.pace(), viewer.end()]
    const isApi = this.#engines.running === 'api'
    const affordable = clamp(BATCH_CHARACTERS / ((this.frame && sizeOf(this.frame)) || 1), 2, MAX_BATCH)
    const size = Math.ceil(Math.min(Math.max(pace * BATCH_SECONDS, MIN_BATCH), affordable))
    const apiLookahead = pace ? size / 2 : this.#heading > 0 ? Math.min(4, size / 2) : 0
    const lookahead = isApi ? apiLookahead : pace ? BROWSER_LOOKAHEAD : 0
    let start = this.target
    let latest = this.frame
    for (let ahead = 0; ; ahead++, start += step) {
      if (ahead > lookahead || (ahead > 0 && end !== undefined && start > end)) return
      const frame = feed.get(start)
      if (!this.#serves(frame)) break
      latest = frame
    }
    const isSmall = (latest?.population ?? 0n) <= WHOLE_POPULATION
    const most = isSmall ? clamp(Math.ceil(Math.max(Number(start), WHOLE_SPAN) / Number(step)), 2, size) : size
    const count = isApi && (pace || this.#heading) ? most : 1
    if (this.#heading < 0) start -= step * BigInt(Math.min(count - 1, Number(start / step)))
    // A short batch may not reach the target from behind, so the next one starts at it.
    this.#heading = 0
    this.#start(false, async (signal) => {
      if (isApi) await sleep(clamp(this.#fetchedAt + REQUEST_GAP_MS - Date.now(), 0, REQUEST_GAP_MS))
      this.#fetchedAt = Date.now()
      const sight = isSmall ? undefined : viewer.sight()
      await this.#run((...attempt) => feed.fetch({ start, step, count, sight }, ...attempt), signal)
    })
  }

  async #travel(feed: Feed, offset: bigint, keepView: boolean | undefined, signal: AbortSignal): Promise<void> {
    const figures = await this.#run((...attempt) => feed.probe(offset, ...attempt), signal)
    const aim = () => keepView || this.#viewer.aim(figures, feed.world, feed !== this.feed)
    const isSmall = figures.population <= WHOLE_POPULATION
    // A large pattern's window depends on the camera. A small one's does not, so the old picture can stay still.
    if (!isSmall) aim()
    const seen = this.#viewer.sight()
    const sight = isSmall || (seen.scale > 1n && figures.population <= READABLE_POPULATION) ? undefined : seen
    await this.#run((...attempt) => feed.fetch({ start: offset, step: 1n, count: 1, sight }, ...attempt), signal)
    if (isSmall) aim()
    this.#land(feed, offset)
  }

  async #run<T>(work: Work<T>, signal: AbortSignal): Promise<T> {
    const result = await this.#engines.run(work, signal)
    signal.throwIfAborted()
    return result
  }

  #land(feed: Feed, offset: bigint): void {
    if (feed !== this.feed) this.feed?.release()
    this.feed = feed
    this.target = offset
    this.resume()
  }

  async #start(isAsked: boolean, work: (signal: AbortSignal) => Promise<void>): Promise<boolean> {
    if (isAsked) this.cancel()
    const task = new AbortController()
    this.#task = task
    this.#isAsked = isAsked
    if (isAsked) this.#viewer.changed(false)
    let failure: ApiError | undefined
    try {
      await work(task.signal)
    } catch (error) {
      failure = error instanceof ApiError ? error : unreachable()
    }
    if (task.signal.aborted) return false
    this.#task = undefined
    this.#isAsked = false
    if (failure) {
      this.#isHalted = true
      this.cancel()
      this.#viewer.failed(failure)
    }
    this.refresh()
    return !failure
  }
}
