import { type ArrayType, pooledArray } from './pooled-array.ts'

type Numbers = Uint8Array | Uint32Array | Float64Array

const FIRST_CAPACITY = 32

/** Room for so many items is kept when a list is cleared. */
const KEPT_CAPACITY = 4096

/** A typed array that grows as it is pushed to. */
export class NumberList<T extends Numbers> {
  /** Valid below `length`. Replaced as the list grows. */
  items: T
  length = 0
  readonly #Items: ArrayType<T>

  constructor(Items: ArrayType<T>) {
    this.#Items = Items
    this.items = pooledArray(Items, FIRST_CAPACITY)
  }

  push(value: number): void {
    if (this.length === this.items.length) {
      const grown = pooledArray(this.#Items, this.length * 2)
      grown.set(this.items)
      this.items = grown
    }
    this.items[this.length++] = value
  }

  /** Frees the room past the last item, if that is large. */
  trim(): void {
    if (this.items.length - this.length > KEPT_CAPACITY) this.items = this.items.slice(0, this.length) as T
  }

  /** Empties the list, and frees its array if that is large. */
  clearAndShrink(): void {
    this.length = 0
    if (this.items.length > KEPT_CAPACITY) this.items = new this.#Items(KEPT_CAPACITY)
  }
}
