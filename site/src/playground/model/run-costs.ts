import type { LifePlayer } from '../../player/life-player.ts'
import { ask } from '../worker/client.ts'
import { charactersOf, type Moment } from './state.ts'

/** Under a Life-like rule, a run within all three is short, without being tried. */
const SURELY_SHORT = { elapsed: 5000n, population: 2000n, characters: 10_000 }

/** Which runs from one source take little work. It finds out by trying them on a small budget, and remembers. */
export class RunCosts {
  #longestShort = 0n
  #shortestLong: bigint | undefined
  #latest: Promise<unknown> = Promise.resolve()

  /** One at a time, so that each can use what the last found. */
  isShort(moment: Moment, { population, world }: LifePlayer): Promise<boolean> {
    const isSmall = population <= SURELY_SHORT.population && /^B[^/]*\/S[^/]*$/.test(world?.rule ?? '')
    const answer = this.#latest.then(() => this.#findOut(moment, isSmall))
    this.#latest = answer.catch(() => {})
    return answer
  }

  async #findOut(moment: Moment, isSmall: boolean): Promise<boolean> {
    const { source, elapsed } = moment
    if (elapsed <= this.#longestShort) return true
    if (this.#shortestLong !== undefined && elapsed >= this.#shortestLong) return false
    if (isSmall && charactersOf(moment) <= SURELY_SHORT.characters && elapsed <= SURELY_SHORT.elapsed) return true
    const isShort = await ask('isShortRun', source, elapsed)
    if (isShort) this.#longestShort = elapsed
    else this.#shortestLong = elapsed
    return isShort
  }
}
