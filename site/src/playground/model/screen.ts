/** Puts moments on the player, and reads them back. The player may be running a moment's checkpoint, not its source. */

import type { ApiError, Source } from '../../player/api.ts'
import type { LifePlayer } from '../../player/life-player.ts'
import type { Moment } from './state.ts'

export class Screen {
  readonly #player: LifePlayer
  /** What the player was given, and how many generations that lies after the moment's source. */
  #given: { readonly source: Source; readonly elapsed: bigint }
  #isWaiting = false
  #failure: ApiError | undefined

  /** `failed` is told of the errors that no call here is waiting for, such as those of play. */
  constructor(player: LifePlayer, failed: (error: ApiError) => void) {
    this.#player = player
    this.#given = { source: player.source, elapsed: 0n }
    player.addEventListener('life-error', (event) => {
      event.preventDefault()
      if (this.#isWaiting) this.#failure = event.detail
      else failed(event.detail)
    })
  }

  /** Undefined while another pattern is arriving. */
  get elapsed(): bigint | undefined {
    const player = this.#player
    return player.source === this.#given.source ? this.#given.elapsed + player.elapsed : undefined
  }

  /** At once, with no engine. */
  blank(): Moment {
    this.#player.pause()
    this.#player.setCells([])
    this.#given = { source: this.#player.source, elapsed: 0n }
    return { source: this.#player.source, elapsed: 0n }
  }

  /** @throws if it is refused or stopped. The pattern before then stays. */
  async show({ source, elapsed, checkpoint }: Moment, keepView: boolean, signal: AbortSignal): Promise<void> {
    const given =
      checkpoint && checkpoint.elapsed <= elapsed
        ? { source: { pattern: checkpoint.pattern }, elapsed: checkpoint.elapsed }
        : { source: { ...source }, elapsed: 0n }
    await this.#wait(() => this.#player.load(given.source, { start: elapsed - given.elapsed, keepView }), signal)
    this.#given = given
  }

  /** Goes to another moment of the pattern that is shown, from the nearest state before it. */
  async travel(moment: Moment, signal: AbortSignal): Promise<void> {
    const { elapsed, checkpoint } = moment
    const now = this.elapsed ?? 0n
    const isCheckpointNearer = checkpoint && checkpoint.elapsed <= elapsed && checkpoint.elapsed > now
    if (isCheckpointNearer || elapsed < this.#given.elapsed) return this.show(moment, elapsed + 1n === now, signal)
    await this.#wait(() => this.#player.seek(this.#player.generation + elapsed - now), signal)
  }

  async #wait(move: () => Promise<boolean>, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted()
    const cancel = (): void => this.#player.cancel()
    signal.addEventListener('abort', cancel)
    this.#isWaiting = true
    this.#failure = undefined
    const hasArrived = await move()
    this.#isWaiting = false
    signal.removeEventListener('abort', cancel)
    if (!hasArrived) throw this.#failure ?? new DOMException('Stopped', 'AbortError')
  }
}
