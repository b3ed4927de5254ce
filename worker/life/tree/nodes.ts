import type { Budget } from '../budget.ts'
import { TooLargeError } from '../errors.ts'
import { MAX_PATTERN_BYTES, MAX_RETAINED_BYTES, MIB } from '../limits.ts'
import { pooledArray } from '../pooled-array.ts'
import { FREE_PROBES, WORK_PER_PROBE } from './probes.ts'

/**
 * The storage behind a pattern: a quadtree whose equal subtrees are stored once.
 *
 * A node of level k is a square of side 2^k, and is named by its offset in one array of 32-bit words.
 * A leaf (level 4) is 8 words: 16 rows of 16 bits from the top, two rows to a word with the upper row
 * in the low half, and the leftmost cell in the lowest bit. A branch is 4 words: its north-west,
 * north-east, south-west and south-east children. Levels are not stored; whoever descends counts them.
 *
 * Node 0 is the empty square of every level, and the only empty node. Its words are zero, so it
 * reads as a leaf or a branch alike.
 */
export type Node = number

export const EMPTY: Node = 0
export const LEAF_LEVEL = 4
export const LEAF_SIDE = 16
export const LEAF_WORDS = 8
export const BRANCH_WORDS = 4

export const NW = 0
export const NE = 1
export const SW = 2
export const SE = 3

/** One row of a leaf, as 16 bits. */
export function leafRow(words: Uint32Array, leaf: Node, row: number): number {
  return (words[leaf + (row >> 1)] >>> ((row & 1) << 4)) & 0xffff
}

const WORD_BYTES = Uint32Array.BYTES_PER_ELEMENT

/** A tree may have this much whatever it is made from: a window of 3,000 x 3,000 cells always fits. */
const LEAST_ROOM_BYTES = 2 * MIB

/** Less spare room than this is not worth a copy. */
const MIN_TRIMMED_BYTES = MIB

export function patternTooLarge(): TooLargeError {
  return new TooLargeError(
    `The pattern has too much distinct detail: its tree would pass the limit of ${MAX_PATTERN_BYTES / MIB} MiB. ` +
      'Use fewer cells, or cells that lie closer together.',
    MAX_PATTERN_BYTES,
  )
}

function noRoomBeside(sourceBytes: number, room: number): TooLargeError {
  return new TooLargeError(
    `The pattern already takes ${sourceBytes} bytes, which leaves ${room} for the part of it that is asked for. ` +
      'That is too few. Ask for a smaller window, or for the figures alone.',
    room,
  )
}

/** Appends nodes, children first. The caller sees to it that none is empty and no two are equal. */
export class TreeWriter {
  /** Replaced as the tree grows, so not to be held across a call that adds a node. */
  words: Uint32Array = new Uint32Array(256)
  protected length = LEAF_WORDS
  readonly #sourceBytes: number

  /** `sourceBytes` is the memory of the trees that this one is made from. */
  constructor(sourceBytes = 0) {
    this.#sourceBytes = sourceBytes
  }

  /** Appends the leaf whose 8 words start at `source[start]`. */
  leaf(source: Uint32Array, start: number): Node {
    const node = this.#allocate(LEAF_WORDS)
    const { words } = this
    for (let i = 0; i < LEAF_WORDS; i++) words[node + i] = source[start + i]
    return node
  }

  branch(nw: Node, ne: Node, sw: Node, se: Node): Node {
    const node = this.#allocate(BRANCH_WORDS)
    const { words } = this
    words[node + NW] = nw
    words[node + NE] = ne
    words[node + SW] = sw
    words[node + SE] = se
    return node
  }

  /** The words in use. Ends the writer's use. */
  finish(): Uint32Array {
    const { buffer } = this.words
    const bytes = this.length * WORD_BYTES
    // Node 20 has no `transfer`.
    if (buffer.byteLength - bytes >= MIN_TRIMMED_BYTES && buffer instanceof ArrayBuffer && buffer.transfer) {
      this.words = new Uint32Array(buffer.transfer(bytes))
    }
    return this.words.subarray(0, this.length)
  }

  #allocate(size: number): Node {
    const node = this.length
    if (node + size > this.words.length) {
      const room = Math.min(MAX_PATTERN_BYTES, Math.max(LEAST_ROOM_BYTES, MAX_RETAINED_BYTES - this.#sourceBytes))
      if ((node + size) * WORD_BYTES > room) {
        throw room === MAX_PATTERN_BYTES ? patternTooLarge() : noRoomBeside(this.#sourceBytes, room)
      }
      // Fourfold growth keeps the discarded arrays, which the heap frees late, to a third of the last.
      const grown = new Uint32Array(Math.min(room / WORD_BYTES, this.words.length * 4))
      grown.set(this.words)
      this.words = grown
    }
    this.length += size
    return node
  }
}

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1)
  return product ^ (product >>> 15)
}

function hashLeaf(source: Uint32Array, start: number): number {
  let hash = 1
  for (let i = 0; i < LEAF_WORDS; i++) hash = mix(hash, source[start + i])
  return hash
}

const hashBranch = (nw: Node, ne: Node, sw: Node, se: Node): number => mix(mix(mix(mix(2, nw), ne), sw), se)

/** Marks an index entry as a leaf's. Nodes are multiples of 4, so the bit is free. */
const LEAF_MARK = 1

/** Takes any nodes, and returns the one that is already there in place of an empty or an equal one. */
export class TreeBuilder extends TreeWriter {
  /** Open addressing with linear probing; 0 is a vacant slot. */
  #index: Int32Array = pooledArray(Int32Array, 64)
  #count = 0
  readonly #budget: Budget

  /** Only long searches of the index are charged to `budget`. The caller pays for each node. */
  constructor(budget: Budget, sourceBytes = 0) {
    super(sourceBytes)
    this.#budget = budget
  }

  override leaf(source: Uint32Array, start: number): Node {
    let any = 0
    for (let i = 0; i < LEAF_WORDS; i++) any |= source[start + i]
    if (any === 0) return EMPTY
    const { words } = this
    const index = this.#index
    const mask = index.length - 1
    const home = hashLeaf(source, start) & mask
    let slot = home
    for (; index[slot] !== 0; slot = (slot + 1) & mask) {
      if ((index[slot] & LEAF_MARK) === 0) continue
      const node = index[slot] - LEAF_MARK
      let same = 0
      while (same < LEAF_WORDS && words[node + same] === source[start + same]) same++
      if (same === LEAF_WORDS) break
    }
    this.#countProbes((slot - home) & mask)
    if (index[slot] !== 0) return index[slot] - LEAF_MARK
    const node = super.leaf(source, start)
    this.#enter(slot, node + LEAF_MARK)
    return node
  }

  override branch(nw: Node, ne: Node, sw: Node, se: Node): Node {
    if ((nw | ne | sw | se) === EMPTY) return EMPTY
    const { words } = this
    const index = this.#index
    const mask = index.length - 1
    const home = hashBranch(nw, ne, sw, se) & mask
    let slot = home
    for (; index[slot] !== 0; slot = (slot + 1) & mask) {
      const node = index[slot]
      if ((node & LEAF_MARK) !== 0) continue
      if (words[node] === nw && words[node + NE] === ne && words[node + SW] === sw && words[node + SE] === se) break
    }
    this.#countProbes((slot - home) & mask)
    if (index[slot] !== 0) return index[slot]
    const node = super.branch(nw, ne, sw, se)
    this.#enter(slot, node)
    return node
  }

  #countProbes(probes: number): void {
    if (probes > FREE_PROBES) this.#budget.spend((probes - FREE_PROBES) * WORK_PER_PROBE, 'building the pattern')
  }

  #enter(slot: number, entry: number): void {
    this.#index[slot] = entry
    if (++this.#count * 4 > this.#index.length * 3) this.#growIndex()
  }

  #growIndex(): void {
    const { words } = this
    const old = this.#index
    const index = new Int32Array(old.length * 2)
    const mask = index.length - 1
    for (let i = 0; i < old.length; i++) {
      const entry = old[i]
      if (entry === 0) continue
      const hash =
        entry & LEAF_MARK
          ? hashLeaf(words, entry - LEAF_MARK)
          : hashBranch(words[entry], words[entry + NE], words[entry + SW], words[entry + SE])
      let slot = hash & mask
      while (index[slot] !== 0) slot = (slot + 1) & mask
      this.#countProbes((slot - hash) & mask)
      index[slot] = entry
    }
    this.#index = index
  }
}
