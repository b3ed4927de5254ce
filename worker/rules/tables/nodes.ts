/** The nodes of a decision diagram, each kept once. */

import { MIB, TooLargeError } from '../../life/index.ts'

const FIRST_CAPACITY = 64

/**
 * A node is one entry for each state, at a depth. It is known by the offset of its first entry, and nodes that are
 * equal have the same offset.
 */
export class Nodes {
  readonly states: number
  /** Replaced as it grows. */
  entries: Uint32Array
  /** How many entries are in use. */
  length = 0
  readonly #maxBytes: number
  /** The depth of each node, in the order of their offsets. */
  #depths = new Uint8Array(FIRST_CAPACITY)
  /** A hash table with linear probing, at most half full. A slot holds a node's number, from 1. */
  #slots = new Uint32Array(2 * FIRST_CAPACITY)

  constructor(states: number, maxBytes: number) {
    this.states = states
    this.entries = new Uint32Array(FIRST_CAPACITY * states)
    this.#maxBytes = maxBytes
  }

  /**
   * The offset of the node with these entries.
   * @throws TooLargeError
   */
  add(node: Uint32Array, depth: number): number {
    const { states, entries, length } = this
    const slots = this.#slots
    const last = slots.length - 1
    let slot = this.#hash(node, 0, depth) & last
    for (; slots[slot] !== 0; slot = (slot + 1) & last) {
      const offset = (slots[slot] - 1) * states
      let state = 0
      while (state < states && entries[offset + state] === node[state]) state++
      if (state === states && this.#depths[slots[slot] - 1] === depth) return offset
    }
    if (length + states > entries.length) {
      this.#grow()
      return this.add(node, depth)
    }
    for (let state = 0; state < states; state++) entries[length + state] = node[state]
    this.#depths[length / states] = depth
    slots[slot] = length / states + 1
    this.length += states
    return length
  }

  #hash(entries: Uint32Array, offset: number, depth: number): number {
    let hash = depth
    for (let at = offset; at < offset + this.states; at++) {
      hash = Math.imul(hash ^ entries[at], 0x9e3779b1)
      hash ^= hash >>> 15
    }
    return hash
  }

  #grow(): void {
    const { states, length } = this
    const most = this.#maxBytes / Uint32Array.BYTES_PER_ELEMENT
    if (length + states > most) {
      throw new TooLargeError(
        `The rule is too intricate: compiling it takes a decision tree of more than ${this.#maxBytes / MIB} MiB. ` +
          'Use fewer states or transitions.',
        this.#maxBytes,
      )
    }
    const [entries, depths] = [this.entries, this.#depths]
    this.entries = new Uint32Array(Math.min(2 * entries.length, most))
    this.entries.set(entries)
    this.#depths = new Uint8Array(2 * depths.length)
    this.#depths.set(depths)
    const slots = new Uint32Array(2 * this.#slots.length)
    const last = slots.length - 1
    for (let node = 0; node < length / states; node++) {
      let slot = this.#hash(entries, node * states, depths[node]) & last
      while (slots[slot] !== 0) slot = (slot + 1) & last
      slots[slot] = node + 1
    }
    this.#slots = slots
  }
}
