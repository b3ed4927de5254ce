/** The numbers below a size, in sets that can be merged: a union-find forest. */
export class Partition {
  readonly #parents: Int32Array

  constructor(size: number) {
    this.#parents = new Int32Array(size)
    for (let i = 0; i < size; i++) this.#parents[i] = i
  }

  /** The member that stands for its set, until the next merge. */
  find(member: number): number {
    const parents = this.#parents
    let at = member
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]]
      at = parents[at]
    }
    return at
  }

  merge(a: number, b: number): void {
    this.#parents[this.find(a)] = this.find(b)
  }

  /** The items by set, where item i is the member `first + i`. Keyed by what `find` gives. */
  sort<T>(items: readonly T[], first = 0): Map<number, T[]> {
    const sets = new Map<number, T[]>()
    items.forEach((item, i) => {
      const root = this.find(first + i)
      if (!sets.get(root)?.push(item)) sets.set(root, [item])
    })
    return sets
  }
}
