/** What `get` returns for a key that has no value. */
export const ABSENT = -1

/**
 * A memo for walks over a tree: positive 31-bit keys to values of 0 or more. It takes a quarter of
 * the memory of a `Map`, which matters beside a million nodes.
 */
export class NodeMap {
  /** Key and value side by side, open addressing; key 0 is a vacant slot. */
  #slots = new Int32Array(128)
  #count = 0

  get(key: number): number {
    const slot = find(this.#slots, key)
    return this.#slots[slot] === key ? this.#slots[slot + 1] : ABSENT
  }

  /** Adds a key that is absent, and returns its value. */
  add(key: number, value: number): number {
    put(this.#slots, key, value)
    if (++this.#count * 8 > this.#slots.length * 3) {
      const old = this.#slots
      this.#slots = new Int32Array(old.length * 2)
      for (let slot = 0; slot < old.length; slot += 2) if (old[slot] !== 0) put(this.#slots, old[slot], old[slot + 1])
    }
    return value
  }
}

function find(slots: Int32Array, key: number): number {
  const mask = slots.length - 2
  let slot = (Math.imul(key, 0x9e3779b1) >>> Math.clz32(mask)) & mask
  while (slots[slot] !== key && slots[slot] !== 0) slot = (slot + 2) & mask
  return slot
}

function put(slots: Int32Array, key: number, value: number): void {
  const slot = find(slots, key)
  slots[slot] = key
  slots[slot + 1] = value
}
