/** After this many time-outs in a row, the solution most likely never ends. */
const PATIENCE = 3

/**
 * How long each case may take. Every case is run, so an endless loop would cost the whole limit some fifty times. After
 * a few time-outs in a row the limit therefore shrinks, until a case ends in time. The test has failed by then, so its
 * verdict never depends on the shorter limit.
 */
export class TimeLimit {
  readonly #full: number
  #timeOutsInARow = 0
  #slowest = 0
  #startedAt = 0

  constructor(seconds: number) {
    this.#full = seconds
  }

  get #seconds(): number {
    if (this.#timeOutsInARow < PATIENCE) return this.#full
    return Math.min(this.#full, Math.max(this.#full / 10, 2 * this.#slowest))
  }

  /** Begins a case, and gives the seconds that it may take. */
  start(): number {
    this.#startedAt = performance.now()
    return this.#seconds
  }

  endedInTime(): void {
    this.#timeOutsInARow = 0
    this.#slowest = Math.max(this.#slowest, (performance.now() - this.#startedAt) / 1000)
  }

  /** Gives the words for it. */
  timedOut(): string {
    const detail = `No answer within ${Number(this.#seconds.toPrecision(2))} s.`
    this.#timeOutsInARow++
    return detail
  }
}
