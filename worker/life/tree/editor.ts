import type { Budget } from '../budget.ts'
import { abs, bitLength, max, powerOfTwo } from '../integers.ts'
import { MAX_PATTERN_BYTES } from '../limits.ts'
import { Pattern } from '../pattern.ts'
import { ABSENT, NodeMap } from './node-map.ts'
import {
  BRANCH_WORDS,
  EMPTY,
  LEAF_LEVEL,
  LEAF_SIDE,
  LEAF_WORDS,
  leafRow,
  type Node,
  patternTooLarge,
  TreeBuilder,
} from './nodes.ts'
import { layersFor } from './states.ts'

const WORK_PER_NODE = 80

/** A copy of one leaf. Its place counts leaves from the corner of the pattern's root, and may lie outside the root. */
interface EditedLeaf {
  readonly column: bigint
  readonly row: bigint
  /** A leaf's words for each layer in turn. */
  readonly words: Uint32Array
}

/** A layer's leaf at a place that counts leaves from the root's corner. */
function leafAt({ words, level }: Pattern, root: Node, column: bigint, row: bigint): Node {
  const height = BigInt(level - LEAF_LEVEL)
  if (column >> height !== 0n || row >> height !== 0n) return EMPTY
  let node = root
  for (let digit = height - 1n; digit >= 0n && node !== EMPTY; digit--) {
    node = words[node + Number(((row >> digit) & 1n) * 2n + ((column >> digit) & 1n))]
  }
  return node
}

/** The pattern with some leaves replaced, in a root that has grown to hold them. */
function withLeaves(pattern: Pattern, leaves: readonly EditedLeaf[], budget: Budget): Pattern {
  const { words } = pattern
  const rootHeight = pattern.level - LEAF_LEVEL
  // The root doubles towards each leaf that lies outside, so the old root stays a node of the new tree.
  let [left, top, height] = [0n, 0n, rootHeight]
  for (const { column, row } of leaves) {
    for (; (column - left) >> BigInt(height) !== 0n || (row - top) >> BigInt(height) !== 0n; height++) {
      if (column < left) left -= powerOfTwo(height)
      if (row < top) top -= powerOfTwo(height)
    }
  }

  const tree = new TreeBuilder(budget.overdraft())
  const copies = new NodeMap(budget)
  const copy = (node: Node, height: number): Node => {
    if (node === EMPTY) return EMPTY
    const known = copies.get(node)
    if (known !== ABSENT) return known
    budget.record(WORK_PER_NODE)
    if (height === 0) return copies.add(node, tree.leaf(words, node))
    const child = (i: number): Node => copy(words[node + i], height - 1)
    return copies.add(node, tree.branch(child(0), child(1), child(2), child(3)))
  }

  let layer = 0
  /** Above the old root, `node` is that root if it lies in the square, and else empty. */
  const edit = (node: Node, height: number, x: bigint, y: bigint, inside: readonly EditedLeaf[]): Node => {
    if (inside.length === 0 && (node === EMPTY || height <= rootHeight)) return copy(node, height)
    budget.record(WORK_PER_NODE * (1 + inside.length))
    if (height === 0) return tree.leaf(inside[0].words, layer * LEAF_WORDS)
    const [middleX, middleY] = [x + powerOfTwo(height - 1), y + powerOfTwo(height - 1)]
    const quarterOf = (column: bigint, row: bigint): number => (row < middleY ? 0 : 2) + (column < middleX ? 0 : 1)
    const quarters: EditedLeaf[][] = [[], [], [], []]
    for (const leaf of inside) quarters[quarterOf(leaf.column, leaf.row)].push(leaf)
    const child = (i: number): Node => {
      const old = height <= rootHeight ? words[node + i] : i === quarterOf(0n, 0n) ? node : EMPTY
      return edit(old, height - 1, i & 1 ? middleX : x, i & 2 ? middleY : y, quarters[i])
    }
    return tree.branch(child(0), child(1), child(2), child(3))
  }

  const roots: Node[] = []
  for (; layer * LEAF_WORDS < leaves[0].words.length; layer++) {
    roots.push(edit(pattern.layers[layer] ?? EMPTY, height, left, top, leaves))
  }
  if (roots[0] === EMPTY) return Pattern.EMPTY
  const side = BigInt(LEAF_SIDE)
  const [x, y] = [pattern.x + left * side, pattern.y + top * side]
  return new Pattern(tree.finish(), roots, LEAF_LEVEL + height, x, y).prepayMeasuring(budget)
}

/**
 * A pattern whose cells can be changed. An edit only changes a copy of its leaf, and the tree is built again when it
 * is next asked for, so any number of edits in a row cost one walk over the tree.
 */
export class PatternEditor {
  #pattern: Pattern
  readonly #leaves = new Map<string, EditedLeaf>()
  #lastLeaf: EditedLeaf | undefined
  /** The most that the edited leaves can add to the tree. It is kept within the limit, so building cannot fail. */
  #addedBytes = 0

  readonly #layerCount: number

  /** @param states How many states the rule has. The caller sets no cell to any other. */
  constructor(pattern: Pattern, states = 2) {
    this.#pattern = pattern
    this.#layerCount = Math.max(layersFor(states), pattern.layers.length)
  }

  /** The cells with every edit so far. */
  pattern(budget: Budget): Pattern {
    if (this.#leaves.size === 0) return this.#pattern
    this.#pattern = withLeaves(this.#pattern, [...this.#leaves.values()], budget)
    this.#leaves.clear()
    this.#lastLeaf = undefined
    this.#addedBytes = 0
    return this.#pattern
  }

  /** A cell's state. */
  get(x: bigint, y: bigint): number {
    const pattern = this.#pattern
    const [dx, dy] = [x - pattern.x, y - pattern.y]
    const edited = this.#editedLeaf(dx >> 4n, dy >> 4n)
    const [words, roots] = [(edited ?? pattern).words, pattern.layers]
    let digits = 0
    for (let layer = 0; layer < this.#layerCount; layer++) {
      const leaf = edited ? layer * LEAF_WORDS : leafAt(pattern, roots[layer] ?? EMPTY, dx >> 4n, dy >> 4n)
      digits |= ((leafRow(words, leaf, Number(dy & 15n)) >> Number(dx & 15n)) & 1) << layer
    }
    return (digits >> 1) + (digits & 1)
  }

  /**
   * Sets a row of cells from (x, y) rightwards, each to its state.
   * @throws TooLargeError if the tree has no room. The row may then be set in part.
   */
  setRow(x: bigint, y: bigint, cells: ArrayLike<number>, budget: Budget): void {
    for (let done = 0; done < cells.length; ) {
      const [dx, dy] = [x + BigInt(done) - this.#pattern.x, y - this.#pattern.y]
      const leaf = this.#editedLeaf(dx >> 4n, dy >> 4n) ?? this.#copyLeaf(dx >> 4n, dy >> 4n)
      if (!leaf) {
        if (this.#leaves.size === 0) throw patternTooLarge()
        // Building the tree shows how much room there really is. It may move the root, so the place is found again.
        this.pattern(budget)
        continue
      }
      const [first, line] = [Number(dx & 15n), Number(dy & 15n)]
      for (let i = first; i < LEAF_SIDE && done < cells.length; i++, done++) {
        const bit = 1 << (i + (line & 1) * LEAF_SIDE)
        // A binary digit for each layer: 1 for a live cell, and then its state less one.
        let digits = cells[done] && 2 * cells[done] - 1
        for (let word = line >> 1; word < leaf.words.length; word += LEAF_WORDS, digits >>= 1) {
          leaf.words[word] = digits & 1 ? leaf.words[word] | bit : leaf.words[word] & ~bit
        }
      }
    }
  }

  #editedLeaf(column: bigint, row: bigint): EditedLeaf | undefined {
    if (this.#lastLeaf?.column !== column || this.#lastLeaf.row !== row) {
      this.#lastLeaf = this.#leaves.get(`${column},${row}`)
    }
    return this.#lastLeaf
  }

  /** Undefined if the tree might have no room for it. */
  #copyLeaf(column: bigint, row: bigint): EditedLeaf | undefined {
    const pattern = this.#pattern
    // At each level a leaf may need a new branch above it, and one above the old root.
    const levels = Math.max(pattern.level, bitLength(max(abs(column), abs(row)))) + 2
    const bytes = this.#layerCount * (LEAF_WORDS + 2 * levels * BRANCH_WORDS) * Uint32Array.BYTES_PER_ELEMENT
    if (pattern.words.byteLength + this.#addedBytes + bytes > MAX_PATTERN_BYTES) return undefined
    this.#addedBytes += bytes
    const leaf = { column, row, words: new Uint32Array(this.#layerCount * LEAF_WORDS) }
    pattern.layers.forEach((root, layer) => {
      const node = leafAt(pattern, root, column, row)
      for (let i = 0; i < LEAF_WORDS; i++) leaf.words[layer * LEAF_WORDS + i] = pattern.words[node + i]
    })
    this.#leaves.set(`${column},${row}`, leaf)
    return leaf
  }
}
