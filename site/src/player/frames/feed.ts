/** One pattern's frames: those in hand, and how to get more from either engine. */

import type { EvolutionAnswer, FramesAnswer } from '../../../../worker/api-types.ts'
import { ApiError, encode, type Source, sendOnce, type World, worldOf } from '../api.ts'
import type { Engine } from '../engines/engines.ts'
import type { StateOptions } from '../engines/protocol.ts'
import { boxText, contains, grow, toBox } from '../geometry.ts'
import { extras } from '../on-demand.ts'
import { type Frame, type Sight, sizeOf } from './frame.ts'

export type { StateOptions }

/** Without `sight`, frames hold every cell. Fewer than `count` may come, but at least one. */
interface Order {
  readonly start: bigint
  readonly step: bigint
  readonly count: number
  readonly sight?: Sight
}

const MAX_FRAMES = 2000
const MAX_FRAME_BYTES = 32e6
const MAX_CHECKPOINTS = 12

const callOnce = async <Answer>(origin: string, ...given: Parameters<typeof encode>): Promise<Answer> =>
  (await sendOnce(origin, ...encode(...given))).json()

export class Feed {
  readonly source: Source
  world: World
  /** The generation at offset 0: a file may carry its own. */
  base = 0n
  readonly frames = new Map<bigint, Frame>()
  #bytes = 0
  /** Whole states, so that a request costs the same however long play has gone on. */
  readonly #checkpoints = new Map<bigint, string>()

  constructor(source: Source, world: World = { rule: 'B3/S23', edges: 'infinite' }) {
    this.source = source
    this.world = world
  }

  get(offset: bigint): Frame | undefined {
    return this.frames.get(offset)
  }

  add(batch: Omit<FramesAnswer, 'format'>, start: bigint, step: bigint): void {
    const scale = BigInt(batch.scale ?? 1)
    const window = batch.window && toBox(batch.window)
    let offset = start
    for (const figures of batch.frames) {
      const frame = this.#frameOf(figures, offset)
      const isWhole = !frame.bounds || (scale === 1n && (!window || contains(window, frame.bounds)))
      this.keep({ ...frame, rle: figures.pattern ?? '', scale, window: isWhole ? undefined : window })
      offset += step
    }
    this.world = worldOf(batch, /^@RULE.*/ms.exec(batch.frames[0].pattern ?? '')?.[0])
    this.checkpoint(offset, batch.next)
  }

  keep(frame: Frame): void {
    this.#drop(frame.offset)
    for (const oldest of this.frames.keys()) {
      // The frame that is shown and those just ahead of it stay, however large.
      if (this.frames.size < 4 || (this.frames.size < MAX_FRAMES && this.#bytes < MAX_FRAME_BYTES)) break
      this.#drop(oldest)
    }
    this.frames.set(frame.offset, frame)
    this.#bytes += sizeOf(frame)
  }

  async fetch({ start, step, count, sight }: Order, engine: Engine, signal: AbortSignal): Promise<void> {
    // The margin lets a short pan go on without another request.
    const wide = sight && { box: grow(sight.box, sight.box.width / 4n), scale: sight.scale }
    if (engine.ask) return this.keep((await engine.ask(this, { offset: start, cells: wide ?? 'all' })).frame)
    const [source, distance] = await this.#startForApi(start, signal)
    const view = wide && { window: boxText(wide.box), scale: wide.scale }
    const fields = { ...source, start: distance, step, count, format: 'rle', resume: count > 1, ...view }
    const batch = await callOnce<FramesAnswer>(engine.origin, 'frames', fields, signal)
    signal.throwIfAborted()
    this.add(batch, start, step)
  }

  /** The figures alone at an offset, which decide how to frame it. A long run is kept, so that it is paid for once. */
  async probe(offset: bigint, engine: Engine, signal: AbortSignal): Promise<Frame> {
    if (engine.ask) return (await engine.ask(this, { offset })).frame
    const [source, generations] = await this.#startForApi(offset, signal)
    const ask = (format: string) =>
      callOnce<EvolutionAnswer>(engine.origin, 'evolve', { ...source, generations, format }, signal)
    const answer = await ask(generations ? 'macrocell' : 'none').catch((error) => {
      if (error instanceof ApiError && error.code === 'output-too-large') return ask('none')
      throw error
    })
    // Only frames come with colours.
    this.world = { ...this.world, ...worldOf(answer) }
    this.checkpoint(offset, answer.pattern)
    return this.#frameOf(answer, offset)
  }

  async state(offset: bigint, file: StateOptions, engine: Engine, signal: AbortSignal): Promise<string> {
    if (engine.ask) return (await engine.ask(this, { offset, file })).text ?? ''
    const [source, generations] = await this.#startForApi(offset, signal)
    const fields = { ...source, generations, format: file.format, window: file.window && boxText(file.window) }
    return (await callOnce<EvolutionAnswer>(engine.origin, 'evolve', fields, signal)).pattern ?? ''
  }

  /** The same cells as another generation. Its source is a file that says so, and so means the same to the API. */
  async renumbered(generation: bigint, engine: Engine, signal: AbortSignal): Promise<Feed> {
    const file = await this.state(0n, { format: 'macrocell' }, engine, signal).finally(() => this.release())
    return new Feed({ pattern: file.replace(/^#G .*\n/m, '').replace('\n', `\n#G ${generation}\n`) })
  }

  /** Frees its simulation in the browser's engine. Another is made if it is needed. */
  release(): void {
    extras?.closeSimulation(this)
  }

  /** For the extras, which have another copy of the error's class. */
  refuse({ message, code }: { message: string; code: string }): never {
    throw new ApiError(message, code)
  }

  async #startForApi(offset: bigint, signal: AbortSignal): Promise<[Source, bigint]> {
    await extras?.handOver(this, offset, signal)
    return this.nearest(offset)
  }

  /** The latest known state at or before an offset, and the generations from there. */
  nearest(offset: bigint): [Source, bigint] {
    let best = 0n
    for (const known of this.#checkpoints.keys()) if (known <= offset && known > best) best = known
    return [best ? { pattern: this.#checkpoints.get(best) } : this.source, offset - best]
  }

  #frameOf({ generation, population, bounds, background }: FramesAnswer['frames'][number], offset: bigint): Frame {
    this.base = BigInt(generation) - offset
    const figures = { generation: BigInt(generation), population: BigInt(population), bounds: bounds && toBox(bounds) }
    return { ...figures, background, offset, scale: 1n }
  }

  checkpoint(offset: bigint, state?: string | null): void {
    if (state) this.#checkpoints.set(offset, state)
    const [oldest] = this.#checkpoints.keys()
    if (this.#checkpoints.size > MAX_CHECKPOINTS) this.#checkpoints.delete(oldest)
  }

  #drop(offset: bigint): void {
    const frame = this.frames.get(offset)
    this.#bytes -= frame ? sizeOf(frame) : 0
    this.frames.delete(offset)
  }
}
