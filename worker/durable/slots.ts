/**
 * The cap on running jobs: a list of the jobs that hold a slot, kept by one Durable Object.
 *
 * A job never gives its slot back, since an object that dies could not. Instead the list asks the holders whether they
 * still run, whenever it is full and once an hour. Asking also re-arms a job that has lost its alarm.
 */

import type { Lifecycle } from './lifecycle.ts'

const KEY = 'slots'

const SWEEP_MS = 3_600_000

/** A slot is claimed before its job is stored. A job that has not appeared after this long never will. */
export const MAX_START_MS = 60_000

/** A holder that has failed to answer for this long loses its slot. */
export const MAX_SILENCE_MS = 600_000

interface Slot {
  readonly claimedAt: number
  /** When the holder first failed to answer, if it has not answered since. */
  readonly silentSince?: number
}

export type HolderState = 'running' | 'ended' | 'absent'

export function holderState(job: Lifecycle | undefined): HolderState {
  if (!job) return 'absent'
  return job.status === 'running' ? 'running' : 'ended'
}

/** The slot as it is to be kept, or undefined if it is free. */
function revised({ claimedAt, silentSince = Date.now() }: Slot, state: HolderState | 'silent'): Slot | undefined {
  if (state === 'silent') return Date.now() - silentSince < MAX_SILENCE_MS ? { claimedAt, silentSince } : undefined
  const isStarting = state === 'absent' && Date.now() - claimedAt < MAX_START_MS
  return state === 'running' || isStarting ? { claimedAt } : undefined
}

export class Slots {
  readonly #storage: DurableObjectStorage
  readonly #ask: (id: string) => Promise<HolderState>

  constructor(storage: DurableObjectStorage, ask: (id: string) => Promise<HolderState>) {
    this.#storage = storage
    this.#ask = ask
  }

  /** Whether the job now holds one of `count` slots. A repeated claim takes no second one. */
  async claim(id: string, count: number): Promise<boolean> {
    if (this.#read().size >= count) await this.#sweep()
    const slots = this.#read()
    if (slots.has(id)) return true
    if (slots.size >= count) return false
    this.#storage.kv.put(KEY, slots.set(id, { claimedAt: Date.now() }))
    if ((await this.#storage.getAlarm()) === null) await this.#storage.setAlarm(Date.now() + SWEEP_MS)
    return true
  }

  async alarm(): Promise<void> {
    await this.#sweep()
    if (this.#read().size > 0) await this.#storage.setAlarm(Date.now() + SWEEP_MS)
  }

  #read(): Map<string, Slot> {
    return this.#storage.kv.get<Map<string, Slot>>(KEY) ?? new Map()
  }

  async #sweep(): Promise<void> {
    const ids = [...this.#read().keys()]
    if (ids.length === 0) return
    const states = await Promise.all(ids.map((id) => this.#ask(id).catch(() => 'silent' as const)))
    // Read again, since other claims may have come while the holders answered.
    const slots = this.#read()
    for (const [index, id] of ids.entries()) {
      const slot = slots.get(id)
      const kept = slot && revised(slot, states[index])
      if (kept) slots.set(id, kept)
      else slots.delete(id)
    }
    this.#storage.kv.put(KEY, slots)
  }
}
