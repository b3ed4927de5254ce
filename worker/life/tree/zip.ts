/**
 * A pattern's layers as one tree, with a node for each distinct square of states. So what walks one tree can walk them all.
 *
 * A node is its four children, as in nodes.ts, and then the pattern's node in each layer. A leaf's children are 0.
 */

import type { Budget } from '../budget.ts'
import { MAX_PATTERN_BYTES } from '../limits.ts'
import type { Pattern } from '../pattern.ts'
import { pooledArray } from '../pooled-array.ts'
import { BRANCH_WORDS, EMPTY, LEAF_LEVEL, type Node, patternTooLarge } from './nodes.ts'
import { FREE_PROBES, WORK_PER_PROBE } from './probes.ts'
import type { Tree } from './scan.ts'

const WORK_PER_NODE = 300
const WORK_PER_LAYER = 50
const TASK = 'listing the cells'

/** Where in a node its layers begin. */
export const FIRST_LAYER = BRANCH_WORDS

const MAX_WORDS = MAX_PATTERN_BYTES / Uint32Array.BYTES_PER_ELEMENT

export interface ZippedTree extends Tree {
  /** The words of each node. */
  readonly nodeWords: number
}

class Zipper {
  words: Uint32Array = pooledArray(Uint32Array, 256)
  length: number
  readonly nodeWords: number
  /** Open addressing with linear probing, by a node's layers; 0 is a vacant slot. */
  #index: Int32Array = pooledArray(Int32Array, 32)
  readonly #source: Uint32Array
  readonly #budget: Budget

  constructor({ words, planes }: Pattern, budget: Budget) {
    this.nodeWords = this.length = FIRST_LAYER + 1 + planes.length
    this.#source = words
    this.#budget = budget
  }

  /** The node whose layers stand just past the last node's end, where it would go if it is new. */
  intern(level: number): Node {
    const node = this.length
    this.#budget.spend(WORK_PER_NODE + this.nodeWords * WORK_PER_LAYER, TASK)
    const slot = this.#slotOf(node)
    if (this.#index[slot] !== 0) return this.#index[slot]
    this.#index[slot] = node
    this.length += this.nodeWords
    this.#makeRoom()
    for (let quarter = 0; quarter < 4 && level > LEAF_LEVEL; quarter++) {
      const { words, length, nodeWords } = this
      for (let i = FIRST_LAYER; i < nodeWords; i++) words[length + i] = this.#source[words[node + i] + quarter]
      const child = words[length + FIRST_LAYER] === EMPTY ? EMPTY : this.intern(level - 1)
      this.words[node + quarter] = child
    }
    return node
  }

  #slotOf(node: Node): number {
    const { words, nodeWords } = this
    const index = this.#index
    let hash = 0
    for (let i = FIRST_LAYER; i < nodeWords; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[node + i], 0x9e3779b1)
    let slot = hash >>> Math.clz32(index.length - 1)
    let probes = 0
    for (; index[slot] !== 0; slot = (slot + 1) & (index.length - 1), probes++) {
      let same = FIRST_LAYER
      while (same < nodeWords && words[index[slot] + same] === words[node + same]) same++
      if (same === nodeWords) break
    }
    if (probes > FREE_PROBES) this.#budget.spend((probes - FREE_PROBES) * WORK_PER_PROBE, TASK)
    return slot
  }

  /** For one more node. */
  #makeRoom(): void {
    const { words, length, nodeWords } = this
    if (length + nodeWords > words.length) {
      if (words.length === MAX_WORDS) throw patternTooLarge()
      this.words = new Uint32Array(Math.min(MAX_WORDS, words.length * 4))
      this.words.set(words)
    }
    if ((length / nodeWords) * 4 <= this.#index.length * 3) return
    this.#index = new Int32Array(this.#index.length * 2)
    for (let node = nodeWords; node < length; node += nodeWords) this.#index[this.#slotOf(node)] = node
  }
}

/** It costs by the distinct squares. @throws TooLargeError if those pass the limit on a tree. */
export function zipLayers(pattern: Pattern, budget: Budget): ZippedTree {
  const { level, x, y } = pattern
  const zipper = new Zipper(pattern, budget)
  zipper.words.set(pattern.layers, zipper.length + FIRST_LAYER)
  const root = pattern.isEmpty ? EMPTY : zipper.intern(level)
  return { words: zipper.words.subarray(0, zipper.length), root, level, x, y, nodeWords: zipper.nodeWords }
}
