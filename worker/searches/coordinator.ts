/** Keeps one search: leases its soups to workers, counts their reports, and wakes the workers that have stopped. */

import { mergeTallies, type Tally } from '../census/index.ts'
import { Keeper } from '../durable/keeper.ts'
import { failed } from '../durable/lifecycle.ts'
import { logJobFault } from '../durable/log.ts'
import { Lease, MAX_BYTES_IN_FLIGHT } from '../memory/in-flight.ts'
import type { Answer } from '../operations/index.ts'
import type { IntegerStyle } from '../operations/schemas/integer.ts'
import { tallyAnswer } from './answer.ts'
import { count, idleWorkers, lease, withoutExpiredLeases } from './ledger.ts'
import { type Assignment, answerBytes, MAX_SEARCH_BYTES, type Report, type Search } from './search.ts'
import { SearchStore } from './store.ts'

/** How often leases are checked. Reports need no alarm, so a healthy search hardly waits for one. */
export const CHECK_MS = 30_000

/** One alarm may make only so many calls. The rest are woken by the next, which then comes sooner. */
const WAKES_PER_ALARM = 100
const WAKE_MS = 1000

export const MAX_SILENT_MS = 3_600_000

/** With more, reading the census would take too long. */
export const MAX_TALLIES = 64

/** Memory for merging tallies and writing them, for each byte of their answer. The answer itself is its reader's. */
const MEMORY_PER_BYTE = (MAX_BYTES_IN_FLIGHT - MAX_SEARCH_BYTES) / MAX_SEARCH_BYTES

/** Runs `work` if the account of memory has room for a census of so many bytes. */
function ifRoom<Result>(bytes: number, work: () => Result): Result | 'no-room' {
  const memory = new Lease()
  try {
    return memory.tryHold(Math.min(bytes, MAX_SEARCH_BYTES) * MEMORY_PER_BYTE) ? work() : 'no-room'
  } finally {
    memory.end()
  }
}

/** From reading the record to saving it nothing is awaited, so no other call comes between. */
export class Coordinator extends Keeper<Search, Tally> {
  readonly #store: SearchStore
  readonly #wake: (search: string, worker: number) => Promise<void>

  constructor(storage: DurableObjectStorage, wake: (search: string, worker: number) => Promise<void>) {
    const store = new SearchStore(storage)
    super(storage, store)
    this.#store = store
    this.#wake = wake
  }

  async lease(worker: number): Promise<Assignment | undefined> {
    const before = this.#store.job()
    if (!before) return undefined
    const { ledger: search, grant } = lease(before, worker, Date.now())
    if (search !== before) await this.#save(search)
    if (!grant) return undefined
    const range = { ...search.order.range, start: search.order.range.start + grant.first, count: grant.count }
    return { range, work: grant.work, slice: search.allowance.slice }
  }

  async report({ start, tally, work }: Report): Promise<'counted' | 'ignored' | 'no-room'> {
    const before = this.#store.job()
    const counted = before && count(before, start - before.order.range.start, tally.soups, work)
    if (!before || !counted) return 'ignored'
    const search = { ...counted, silentMs: 0 }
    const bytes = search.bytes + answerBytes(tally, search.order.range)
    if (bytes > MAX_SEARCH_BYTES || search.tallies === MAX_TALLIES) {
      return ifRoom(bytes, () => this.#merge(before, search, tally))
    }
    await this.#save({ ...search, tallies: search.tallies + 1, bytes }, tally)
    return 'counted'
  }

  result(integers: IntegerStyle): Answer | 'no-room' | undefined {
    const search = this.current()
    if (!search) return undefined
    return ifRoom(search.bytes, () =>
      tallyAnswer(mergeTallies(this.#store.tallies(search)), search.order.range, integers),
    )
  }

  protected async advance(): Promise<void> {
    const before = this.#store.job()
    if (!before) return
    let search = withoutExpiredLeases(before, Date.now())
    if (search.status === 'running' && search.silentMs >= MAX_SILENT_MS) {
      const detail = `No worker has reported for ${MAX_SILENT_MS / 60_000} minutes. The server's log may have the cause.`
      search = failed(search, { code: 'internal-error', detail })
    }
    const idle = idleWorkers(search)
    const delayMs = idle.length > WAKES_PER_ALARM ? WAKE_MS : CHECK_MS
    await this.commit({ ...search, silentMs: search.silentMs + delayMs }, undefined, delayMs)
    // From a random place, so that workers which never wake cannot keep the others asleep.
    const from = Math.floor(Math.random() * idle.length)
    const chosen = [...idle.slice(from), ...idle.slice(0, from)].slice(0, WAKES_PER_ALARM)
    await Promise.all(chosen.map((worker) => this.#wake(search.order.id, worker).catch(logJobFault)))
  }

  /** A report that would make the census too large ends the search without it, so what is counted stays exact. */
  async #merge(before: Search, search: Search, tally: Tally): Promise<'counted' | 'ignored'> {
    const merged = mergeTallies([mergeTallies(this.#store.tallies(before)), tally])
    const bytes = answerBytes(merged, search.order.range)
    if (bytes <= MAX_SEARCH_BYTES) {
      await this.#save({ ...search, tallies: 1, bytes }, merged)
      return 'counted'
    }
    const detail = `After ${before.soups} soups the census has no room for more objects: it may take ${MAX_SEARCH_BYTES} bytes.`
    await this.commit(failed(before, { code: 'memory-exceeded', detail }))
    return 'ignored'
  }

  /** The alarm of a search that goes on stays as it is, since setting it costs a row. */
  async #save(search: Search, tally?: Tally): Promise<void> {
    if (search.status === 'running') this.#store.save(search, tally)
    else await this.commit(search, tally)
  }
}
