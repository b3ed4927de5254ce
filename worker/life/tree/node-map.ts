import type { Budget } from '../budget.ts'
import { pooledArray } from '../pooled-array.ts'
import { FREE_PROBES, WORK_PER_PROBE } from './probes.ts'

/** What `get` returns for a key that has no value. */
export const ABSENT = -1

/**
 * A memo for walks over a tree: positive 31-bit keys to values of 0 or more. It takes a quarter of
 * the memory of a `Map`, which matters beside a million nodes.
 */
export class NodeMap {
  /** Key and value side by side, open addressing; key 0 is a vacant slot. */
  #slots: Int32Array = pooledArray(Int32Array, 128)
  #count = 0
  readonly #budget: Budget | undefined

  /** Long searches are recorded in `budget`, and never refused here. Give one wherever a caller can choose the keys. */
  constructor(budget?: Budget) {
    this.#budget = budget
  }

  get(key: number): number {
    const slot = this.#find(key)
    return this.#slots[slot] === key ? this.#slots[slot + 1] : ABSENT
  }

  /** Adds a key that is absent, and returns its value. */
  add(key: number, value: number): number {
    this.#put(key, value)
    if (++this.#count * 8 > this.#slots.length * 3) {
      const old = this.#slots
      this.#slots = new Int32Array(old.length * 2)
      for (let slot = 0; slot < old.length; slot += 2) if (old[slot] !== 0) this.#put(old[slot], old[slot + 1])
    }
    return value
  }

  get size(): number {
    return this.#count
  }

  /** Forgets every key, and keeps the memory for the next walk. */
  clear(): void {
    if (this.#count > 0) this.#slots.fill(0)
    this.#count = 0
  }

  #find(key: number): number {
    const slots = this.#slots
    const mask = slots.length - 2
    let slot = (Math.imul(key, 0x9e3779b1) >>> Math.clz32(mask)) & mask
    let probes = 0
    for (; slots[slot] !== key && slots[slot] !== 0; probes++) slot = (slot + 2) & mask
    if (probes > FREE_PROBES) this.#budget?.record((probes - FREE_PROBES) * WORK_PER_PROBE)
    return slot
  }

  #put(key: number, value: number): void {
    const slot = this.#find(key)
    this.#slots[slot] = key
    this.#slots[slot + 1] = value
  }
}
