/** What the player's attributes mean. */

import type { FramesAnswer } from '../../../worker/api-types.ts'
import { ApiError, SOURCE_FIELDS, type Source } from './api.ts'
import { type Box, clamp, parseBox, parseInteger, toBox } from './geometry.ts'

/** A change to one of these starts the player afresh. HTML reports attributes in lower case. */
export const RELOADING: readonly string[] = [...SOURCE_FIELDS, 'start', 'api'].map((name) => name.toLowerCase())
export const ATTRIBUTES = [
  ...RELOADING,
  ...'window step count speed rest engine colour label editable zoomable tool'.split(' '),
]

/** The first of each is the default. */
const CHOICES = { engine: ['auto', 'api', 'browser'], colour: ['plain', 'age', 'change'] } as const
export type EngineChoice = (typeof CHOICES.engine)[number]
export type Colouring = (typeof CHOICES.colour)[number]

const DEFAULT_SPEED = 10
const MAX_SPEED = 60
const LEAST = { start: 0n, step: 1n, count: 1n }

/** A module script is never the current one. The site's own pages have neither, and are on the API's origin. */
const script = document.currentScript ?? document.querySelector('script[src*="/v1/player.js"]')
const SCRIPT = new URL(script?.getAttribute('src') ?? '', document.baseURI)

/** Undefined unless the text is an answer of `/v1/frames` with `format=rle`. */
function parseFrames(json: string): FramesAnswer | undefined {
  try {
    const answer: FramesAnswer = JSON.parse(json)
    // The conversions throw on anything but whole numbers.
    for (const { generation, population, bounds, pattern } of answer.frames) {
      if (BigInt(generation) < 0n || BigInt(population) < 0n || !/^x = /m.test(pattern ?? '')) return undefined
      if (bounds) toBox(bounds)
    }
    if (answer.window) toBox(answer.window)
    return answer.rule && answer.frames[0] && BigInt(answer.scale ?? 1) > 0n ? answer : undefined
  } catch {
    return undefined
  }
}

export class Settings {
  readonly #element: HTMLElement
  /** The attributes that the frames in the page were made for. */
  #framesKey: string | undefined
  #parsed: { json?: string; frames?: FramesAnswer } = {}

  constructor(element: HTMLElement) {
    this.#element = element
  }

  get origin(): string {
    return this.#text('api')?.replace(/\/$/, '') ?? SCRIPT.origin
  }

  /** Where the player's other scripts are: beside this one, unless it is a copy. */
  get home(): string {
    return SCRIPT.pathname === '/v1/player.js' ? SCRIPT.origin : this.origin
  }

  get source(): Source {
    const source: Source = Object.fromEntries(
      SOURCE_FIELDS.map((name) => [name, this.#text(name)]).filter(([, value]) => value !== undefined),
    )
    return source.pattern || source.board || source.points ? source : { ...source, points: [] }
  }

  get start(): bigint {
    return this.#integer('start') ?? 0n
  }

  get step(): bigint {
    return this.#integer('step') ?? 1n
  }

  get window(): Box | undefined {
    return parseBox(this.#text('window') ?? '')
  }

  get speed(): number {
    return clamp(this.#positive('speed') ?? DEFAULT_SPEED, 0.01, MAX_SPEED)
  }

  get restMs(): number {
    return 1000 * (this.#positive('rest') ?? Number.POSITIVE_INFINITY)
  }

  get loops(): boolean {
    return this.#element.hasAttribute('loop')
  }

  get engine(): EngineChoice {
    return CHOICES.engine.find((choice) => choice === this.#text('engine')) ?? 'auto'
  }

  get colouring(): Colouring {
    return CHOICES.colour.find((choice) => choice === this.#text('colour')) ?? 'plain'
  }

  get canDraw(): boolean {
    return this.#element.hasAttribute('editable') && this.#text('tool') !== 'pan'
  }

  get needsExtras(): boolean {
    return this.#element.matches('[editable], [zoomable], [colour]')
  }

  get playsAtOnce(): boolean {
    return this.#element.hasAttribute('autoplay') && !matchMedia('(prefers-reduced-motion: reduce)').matches
  }

  get label(): string {
    const keys = this.canDraw ? 'Space plays, arrows move, Enter draws.' : 'Space plays.'
    return `${(this.#text('label') ?? "Conway's Game of Life").replace(/\.$/, '')}. ${keys}`
  }

  /** The frames in the page, for as long as the attributes are those that it came with. */
  get firstFrames(): FramesAnswer | undefined {
    const key = JSON.stringify([this.source, `${this.start} ${this.step}`])
    this.#framesKey ??= key
    return key === this.#framesKey ? this.#inlineFrames : undefined
  }

  /** The API never sees these attributes as written, so it cannot be the one to refuse them. */
  get fault(): ApiError | undefined {
    const refuse = (name: string, cure: string) =>
      new ApiError(`${name} is "${this.#text(name)}". It must be ${cure}.`, 'invalid-request')
    for (const name of ['start', 'step', 'count'] as const) {
      if (this.#text(name) && this.#integer(name) === undefined)
        return refuse(name, `${LEAST[name]} or more, and whole`)
    }
    for (const name of ['speed', 'rest']) {
      if (this.#text(name) && !this.#positive(name)) return refuse(name, 'a number above 0')
    }
    for (const [name, choices] of Object.entries<readonly string[]>(CHOICES)) {
      if (!choices.includes(this.#text(name) ?? choices[0])) return refuse(name, `one of ${choices.join(', ')}`)
    }
    if (this.#text('window') && !this.window) return refuse('window', 'x,y,width,height')
    if (this.#inlineFrames || !this.#parsed.json) return undefined
    const cure = 'They must be an answer of /v1/frames with format=rle.'
    return new ApiError(`The frames inside this player cannot be read. ${cure}`, 'invalid-request')
  }

  /** The offset of the last frame, if there is a last. */
  end(start: bigint): bigint | undefined {
    const count = this.#integer('count')
    return count && start + (count - 1n) * this.step
  }

  get #inlineFrames(): FramesAnswer | undefined {
    const json = this.#element.querySelector('script[type="application/json"]')?.textContent ?? ''
    if (json !== this.#parsed.json) this.#parsed = { json, frames: parseFrames(json) }
    return this.#parsed.frames
  }

  #positive(name: string): number | undefined {
    const value = Number(this.#text(name))
    return value > 0 ? value : undefined
  }

  #text(name: string): string | undefined {
    const text = this.#element.getAttribute(name)
    return text === '' && name === 'history' ? 'true' : text || undefined
  }

  #integer(name: keyof typeof LEAST): bigint | undefined {
    const value = parseInteger(this.#text(name) ?? '')
    return value !== undefined && value >= LEAST[name] ? value : undefined
  }
}
