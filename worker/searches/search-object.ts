import { DurableObject } from 'cloudflare:workers'
import { callObject } from '../durable/calls.ts'
import { holderState, Slots } from '../durable/slots.ts'
import type { Answer } from '../operations/index.ts'
import type { IntegerStyle } from '../operations/schemas/integer.ts'
import { Coordinator } from './coordinator.ts'
import { type Allowance, busyWorkers, newLedger } from './ledger.ts'
import {
  type Assignment,
  type Order,
  type Progress,
  type Report,
  SEARCH_VERSION,
  type SearchBindings,
  type SearchHandle,
} from './search.ts'

/**
 * One search's coordinator. It lives in storage alone, so the object may be evicted, moved or killed at any moment.
 * One object of this class holds no search, and keeps the slots of all the others.
 */
export class SearchObject extends DurableObject<SearchBindings> implements SearchHandle {
  readonly #coordinator = new Coordinator(this.ctx.storage, (id, worker) =>
    callObject(this.env.SEARCH_WORKERS, `${id}/${worker}`, (object) => object.wake(id, worker)),
  )
  readonly #slots = new Slots(this.ctx.storage, async (id) =>
    holderState((await this.env.SEARCHES.getByName(id).progress())?.search),
  )

  async start(order: Order, allowance: Allowance): Promise<Progress | undefined> {
    const ledger = newLedger(order.range.count, allowance)
    await this.#coordinator.start({ ...ledger, version: SEARCH_VERSION, order, tallies: 0, bytes: 0, silentMs: 0 })
    return this.progress()
  }

  async progress(): Promise<Progress | undefined> {
    const isArmed = await this.#coordinator.rearm()
    const current = this.#coordinator.current()
    if (!current) return undefined
    const { ranges: _, ...search } = current
    const isRunning = search.status === 'running'
    return { search, workers: isRunning ? busyWorkers(current).size : 0, isStuck: isRunning && !isArmed }
  }

  async cancel(): Promise<Progress | undefined> {
    await this.#coordinator.cancel()
    return this.progress()
  }

  async result(integers: IntegerStyle): Promise<Answer | 'no-room' | undefined> {
    return this.#coordinator.result(integers)
  }

  lease(worker: number): Promise<Assignment | undefined> {
    return this.#coordinator.lease(worker)
  }

  report(report: Report): Promise<'counted' | 'ignored' | 'no-room'> {
    return this.#coordinator.report(report)
  }

  claimSlot(id: string, count: number): Promise<boolean> {
    return this.#slots.claim(id, count)
  }

  override alarm(): Promise<void> {
    return this.ctx.storage.kv.get('search') ? this.#coordinator.alarm() : this.#slots.alarm()
  }
}
