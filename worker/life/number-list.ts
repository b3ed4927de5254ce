type Numbers = Uint32Array | Float64Array

/** Room for so many items is kept when a list is cleared. */
const KEPT_CAPACITY = 4096

/** A typed array that grows as it is pushed to. */
export class NumberList<T extends Numbers> {
  /** Valid below `length`. Replaced as the list grows. */
  items: T
  length = 0
  readonly #Items: new (
    length: number,
  ) => T

  constructor(Items: new (length: number) => T) {
    this.#Items = Items
    // 64 bytes or fewer stay on V8's own heap, where they are cheap to make.
    this.items = new Items(8)
  }

  push(value: number): void {
    if (this.length === this.items.length) {
      const grown = new this.#Items(this.length * 2)
      grown.set(this.items)
      this.items = grown
    }
    this.items[this.length++] = value
  }

  /** Empties the list, and frees its array if that is large. */
  clearAndShrink(): void {
    this.length = 0
    if (this.items.length > KEPT_CAPACITY) this.items = new this.#Items(KEPT_CAPACITY)
  }
}
