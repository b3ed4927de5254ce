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

const WORK_PER_NODE = 80

/** A copy of one leaf. Its place counts leaves from the corner of the pattern's root, and may lie outside the root. */
interface EditedLeaf {
  readonly column: bigint
  readonly row: bigint
  readonly words: Uint32Array
}

/** The leaf at a place that counts leaves from the root's corner. */
function leafAt({ words, root, level }: Pattern, column: bigint, row: bigint): Node {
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

  /** Above the old root, `node` is that root if it lies in the square, and else empty. */
  const edit = (node: Node, height: number, x: bigint, y: bigint, inside: readonly EditedLeaf[]): Node => {
    if (inside.length === 0 && (node === EMPTY || height <= rootHeight)) return copy(node, height)
    budget.record(WORK_PER_NODE * (1 + inside.length))
    if (height === 0) return tree.leaf(inside[0].words, 0)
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

  const root = edit(pattern.root, height, left, top, leaves)
  if (root === EMPTY) return Pattern.EMPTY
  const side = BigInt(LEAF_SIDE)
  const [x, y] = [pattern.x + left * side, pattern.y + top * side]
  return new Pattern(tree.finish(), root, LEAF_LEVEL + height, x, y).prepayMeasuring(budget)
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

  constructor(pattern: Pattern) {
    this.#pattern = pattern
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

  get(x: bigint, y: bigint): number {
    const pattern = this.#pattern
    const [dx, dy] = [x - pattern.x, y - pattern.y]
    const edited = this.#editedLeaf(dx >> 4n, dy >> 4n)
    const [words, leaf] = edited ? [edited.words, 0] : [pattern.words, leafAt(pattern, dx >> 4n, dy >> 4n)]
    return (leafRow(words, leaf, Number(dy & 15n)) >> Number(dx & 15n)) & 1
  }

  /**
   * Sets a row of cells from (x, y) rightwards: alive for each byte that is not 0.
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
        leaf.words[line >> 1] = cells[done] ? leaf.words[line >> 1] | bit : leaf.words[line >> 1] & ~bit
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
    const bytes = (LEAF_WORDS + 2 * levels * BRANCH_WORDS) * Uint32Array.BYTES_PER_ELEMENT
    if (pattern.words.byteLength + this.#addedBytes + bytes > MAX_PATTERN_BYTES) return undefined
    this.#addedBytes += bytes
    const node = leafAt(pattern, column, row)
    const leaf = { column, row, words: pattern.words.slice(node, node + LEAF_WORDS) }
    this.#leaves.set(`${column},${row}`, leaf)
    return leaf
  }
}
