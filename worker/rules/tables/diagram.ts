/**
 * A table while it is being compiled: for each state of the centre, a decision diagram over the neighbours. Transitions
 * are added in their order, and each fills only what is still undecided. Most name one centre, and so touch few nodes.
 */

import { type Budget, type DecisionTree, MAX_STATES, MIB } from '../../life/index.ts'
import { buildTree, type Direction, MAX_TREE_BYTES } from './decision-tree.ts'
import { inTreeOrder, type Matcher, type StateSet } from './matchers.ts'
import { Nodes } from './nodes.ts'
import { COMPILING } from './section.ts'

/** With the nodes that earlier transitions left behind. */
export const MAX_DIAGRAM_BYTES = 4 * MIB
const MAX_ENTRIES = MAX_DIAGRAM_BYTES / Uint32Array.BYTES_PER_ELEMENT
/** Fewer entries than this are not worth collecting. */
const LEAST_GARBAGE = 2 ** 15

const UNDECIDED = MAX_STATES

const MEMO_BITS = 13
/** A memo is the transition's number, a node's offset, the matcher's progress, and the result. */
const MEMO_WORDS = 4

const WORK_PER_NODE = 160
const WORK_PER_ENTRY = 28
const WORK_PER_CHILD = 25

export class Diagram {
  readonly #directions: readonly Direction[]
  readonly #matcher: Matcher
  readonly #budget: Budget
  #nodes: Nodes
  /** By the centre's state. */
  #roots: Uint32Array
  /** By depth, the node that is being put together. */
  readonly #drafts: Uint32Array[]
  /** Results within one transition. A clash overwrites, which costs only work. */
  readonly #memos = new Uint32Array(MEMO_WORDS << MEMO_BITS)
  #transition = 0
  #output = 0
  #collectAt = LEAST_GARBAGE

  constructor(states: number, ring: readonly Direction[], matcher: Matcher, budget: Budget) {
    this.#directions = inTreeOrder(ring)
    this.#matcher = matcher
    this.#budget = budget
    this.#nodes = new Nodes(states, MAX_DIAGRAM_BYTES)
    this.#drafts = ring.map(() => new Uint32Array(states))
    const blank = this.#drafts.reduceRight(
      (below, draft, depth) => this.#nodes.add(draft.fill(below), depth),
      UNDECIDED,
    )
    this.#roots = new Uint32Array(states).fill(blank)
  }

  /** @throws TooLargeError */
  add(centres: StateSet, neighbours: readonly StateSet[], output: number): void {
    this.#transition++
    this.#output = output
    const progress = this.#matcher.start(neighbours)
    this.#budget.spend(centres.length * WORK_PER_CHILD, COMPILING)
    for (const centre of centres) this.#roots[centre] = this.#filled(this.#roots[centre], 0, progress)
    if (this.#nodes.length > this.#collectAt) this.#collect()
  }

  #filled(offset: number, depth: number, progress: number): number {
    const memos = this.#memos
    const memo = (Math.imul(offset + Math.imul(progress, 0x85ebca6b), 0x9e3779b1) >>> (32 - MEMO_BITS)) * MEMO_WORDS
    if (memos[memo] === this.#transition && memos[memo + 1] === offset && memos[memo + 2] === progress) {
      return memos[memo + 3]
    }
    // Growth replaces the array, but this node is in the old one too.
    const { states, entries } = this.#nodes
    const draft = this.#drafts[depth]
    const isLast = depth === this.#drafts.length - 1
    let isChanged = false
    let children = 0
    for (let state = 0; state < states; state++) {
      const entry = entries[offset + state]
      const next = this.#matcher.next(progress, depth, state)
      let filled = entry
      if (next !== 0 && !isLast) {
        filled = this.#filled(entry, depth + 1, next)
        children++
      } else if (next !== 0 && entry === UNDECIDED) filled = this.#output
      draft[state] = filled
      if (filled !== entry) isChanged = true
    }
    this.#budget.spend(WORK_PER_NODE + states * WORK_PER_ENTRY + children * WORK_PER_CHILD, COMPILING)
    const result = isChanged ? this.#nodes.add(draft, depth) : offset
    memos[memo] = this.#transition
    memos[memo + 1] = offset
    memos[memo + 2] = progress
    memos[memo + 3] = result
    return result
  }

  /** Keeps only the nodes that a root leads to. */
  #collect(): void {
    const { states, entries, length } = this.#nodes
    const kept = new Nodes(states, MAX_DIAGRAM_BYTES)
    const moved = new Int32Array(length / states).fill(-1)
    const copy = (offset: number, depth: number): number => {
      if (depth === this.#drafts.length) return offset
      if (moved[offset / states] < 0) {
        const draft = this.#drafts[depth]
        for (let state = 0; state < states; state++) draft[state] = copy(entries[offset + state], depth + 1)
        moved[offset / states] = kept.add(draft, depth)
      }
      return moved[offset / states]
    }
    this.#roots = this.#roots.map((root) => copy(root, 0))
    this.#nodes = kept
    this.#budget.spend(2 * kept.length * (WORK_PER_ENTRY + WORK_PER_NODE / states), COMPILING)
    this.#collectAt = kept.length + Math.min(kept.length + LEAST_GARBAGE, (MAX_ENTRIES - kept.length) / 2)
  }

  /**
   * A tree asks for the centre last, so it follows all the diagrams at once: each of its nodes stands for a row that has
   * one node of each. A cell that no transition matches keeps its state.
   */
  toTree(): DecisionTree {
    const { states, entries } = this.#nodes
    const rows = new Nodes(states, MAX_TREE_BYTES)
    const [draft] = this.#drafts
    return buildTree({
      states,
      neighbours: this.#directions.length > 4 ? 8 : 4,
      start: rows.add(this.#roots, 0),
      afterNeighbour: (row, state, direction) => {
        this.#budget.spend(WORK_PER_NODE + (states * WORK_PER_ENTRY) / 2, COMPILING)
        const depth = this.#directions.indexOf(direction)
        if (depth < 0) return row
        const above = rows.entries
        for (let centre = 0; centre < states; centre++) draft[centre] = entries[above[row + centre] + state]
        return rows.add(draft, depth + 1)
      },
      nextState: (row, centre) => (rows.entries[row + centre] === UNDECIDED ? centre : rows.entries[row + centre]),
    })
  }
}
