/** Copying a pattern's layers into the kernel's one tree of bytes. */

import { type Budget, MIB, type Pattern } from '../../life/index.ts'
import { EMPTY, LEAF_LEVEL } from '../../life/tree/nodes.ts'
import { WORK_PER_PROBE } from '../../life/tree/probes.ts'
import { LOADING, loadChecker } from '../hashlife/copy.ts'
import { type Machine, outOfMemory } from '../machine.ts'
import type { StateHashLifeKernels } from './kernels.ts'

const WORK_PER_SQUARE = 60
const WORK_PER_LAYER = 25

/** With nine layers, this holds 98,000 distinct squares larger than a leaf; with three, 393,000. */
const MAX_MEMO_BYTES = 8 * MIB

/** The addresses of squares that have been copied, by the nodes of their layers. */
class Copies {
  /** Open addressing. A slot is a node for each layer and then the address, and is vacant if its first is EMPTY. */
  #slots: Uint32Array
  #count = 0
  readonly #layers: number
  readonly #budget: Budget

  constructor(layers: number, budget: Budget) {
    this.#layers = layers
    this.#budget = budget
    this.#slots = new Uint32Array(16 * (layers + 1))
  }

  /** EMPTY if the square, whose nodes start at `source[start]`, has not been added. */
  get(source: Uint32Array, start: number): number {
    return this.#slots[this.#find(source, start) + this.#layers]
  }

  add(source: Uint32Array, start: number, address: number): number {
    const layers = this.#layers
    this.#put(source, start, address)
    if (++this.#count * (layers + 1) * 4 > this.#slots.length * 3) {
      const old = this.#slots
      if (old.byteLength * 2 > MAX_MEMO_BYTES) throw outOfMemory()
      this.#slots = new Uint32Array(old.length * 2)
      for (let at = 0; at < old.length; at += layers + 1) if (old[at] !== EMPTY) this.#put(old, at, old[at + layers])
    }
    return address
  }

  #put(source: Uint32Array, start: number, address: number): void {
    const at = this.#find(source, start)
    for (let layer = 0; layer < this.#layers; layer++) this.#slots[at + layer] = source[start + layer]
    this.#slots[at + this.#layers] = address
  }

  #find(source: Uint32Array, start: number): number {
    const [slots, layers] = [this.#slots, this.#layers]
    const mask = slots.length / (layers + 1) - 1
    let hash = 0
    for (let layer = 0; layer < layers; layer++) {
      hash = Math.imul(hash ^ (hash >>> 15) ^ source[start + layer], 0x9e3779b1)
    }
    for (let slot = hash >>> Math.clz32(mask); ; slot = (slot + 1) & mask) {
      const at = slot * (layers + 1)
      let same = 0
      while (same < layers && slots[at + same] === source[start + same]) same++
      if (same === layers || slots[at] === EMPTY) return at
      this.#budget.spend(WORK_PER_PROBE, LOADING)
    }
  }
}

/** Returns the root's address. A root that is a leaf becomes the north-west child of a branch. */
export function copyStatesIn(
  pattern: Pattern,
  machine: Machine<StateHashLifeKernels>,
  kernels: StateHashLifeKernels,
  budget: Budget,
): number {
  const { words, layers: roots, level: rootLevel } = pattern
  const layers = roots.length
  const checked = loadChecker(kernels, budget)
  const copies = new Copies(layers, budget)
  /** For each level, the nodes of the square that is being copied. */
  const path = new Uint32Array((rootLevel + 1) * layers)
  const copyQuarter = (level: number, quarter: number): number => {
    for (let at = level * layers; at < (level + 1) * layers; at++) path[at - layers] = words[path[at] + quarter]
    return copy(level - 1)
  }
  const copy = (level: number): number => {
    const start = level * layers
    if (path[start] === EMPTY) return EMPTY
    budget.spend(WORK_PER_SQUARE + layers * WORK_PER_LAYER, LOADING)
    if (level === LEAF_LEVEL) {
      for (let layer = 0; layer < layers; layer++) {
        if (path[start + layer] === EMPTY) continue
        machine.post(words, path[start + layer])
        if (!kernels.stateHashAddLayer(layer)) throw new Error('A live cell is in a state that the rule lacks')
      }
      return checked(kernels.hashAddLayers())
    }
    const known = copies.get(path, start)
    if (known !== EMPTY) return known
    const address = kernels.hashAddBranch(
      copyQuarter(level, 0),
      copyQuarter(level, 1),
      copyQuarter(level, 2),
      copyQuarter(level, 3),
    )
    return copies.add(path, start, checked(address))
  }
  path.set(roots, rootLevel * layers)
  const address = copy(rootLevel)
  return rootLevel === LEAF_LEVEL ? checked(kernels.hashAddBranch(address, EMPTY, EMPTY, EMPTY)) : address
}
