import type { Box } from './box.ts'
import { powerOfTwo } from './integers.ts'
import { leafPopulation, margin, type Side, sumOverLeaves } from './tree/measure.ts'
import { EMPTY, LEAF_LEVEL, LEAF_WORDS, type Node } from './tree/nodes.ts'

/**
 * A set of live cells at exact places. Immutable. Its cost follows its distinct detail, not its
 * size: a kilobyte can hold 10^15 cells. The fields marked internal are for Edgelife's own readers,
 * writers and engines, and may change in any release.
 */
export class Pattern {
  static readonly EMPTY: Pattern = new Pattern(new Uint32Array(LEAF_WORDS), EMPTY, LEAF_LEVEL, 0n, 0n)

  /** @internal The nodes, laid out as tree/nodes.ts describes. */
  readonly words: Uint32Array
  /** @internal */
  readonly root: Node
  /** @internal The root's level, LEAF_LEVEL or more. */
  readonly level: number
  /** @internal With `y`, the root's top-left cell. */
  readonly x: bigint
  /** @internal */
  readonly y: bigint
  /** @internal The bytes of the trees that this one was made from, which its maker is taken to hold still. */
  readonly sourceBytes: number

  #population: bigint | undefined
  #leafCount: bigint | undefined
  #bounds: Box | undefined

  /** @internal */
  constructor(words: Uint32Array, root: Node, level: number, x: bigint, y: bigint, sourceBytes = 0) {
    this.words = words
    this.root = root
    this.level = level
    this.x = x
    this.y = y
    this.sourceBytes = sourceBytes
  }

  /** @internal The memory of this tree and its sources, beside which another made from it must fit. */
  get lineageBytes(): number {
    return this.sourceBytes + this.words.buffer.byteLength
  }

  /** @internal The same cells, as the result of running `source`. The source's own sources are of the past. */
  after(source: Pattern): Pattern {
    return new Pattern(this.words, this.root, this.level, this.x, this.y, source.words.buffer.byteLength)
  }

  get isEmpty(): boolean {
    return this.root === EMPTY
  }

  get population(): bigint {
    this.#population ??= sumOverLeaves(this.words, this.root, this.level, leafPopulation)
    return this.#population
  }

  /** @internal How many 16 x 16 squares hold a live cell: what it costs to visit the pattern place by place. */
  get leafCount(): bigint {
    this.#leafCount ??= sumOverLeaves(this.words, this.root, this.level, () => 1)
    return this.#leafCount
  }

  /** The smallest box around the live cells; null if there are none. */
  get bounds(): Box | null {
    if (this.isEmpty) return null
    if (!this.#bounds) {
      const from = (side: Side): bigint => margin(this.words, this.root, this.level, side)
      const [left, top, size] = [from('left'), from('top'), powerOfTwo(this.level)]
      const [width, height] = [size - left - from('right'), size - top - from('bottom')]
      this.#bounds = { x: this.x + left, y: this.y + top, width, height }
    }
    return this.#bounds
  }

  translate(dx: bigint, dy: bigint): Pattern {
    if (dx === 0n && dy === 0n) return this
    return new Pattern(this.words, this.root, this.level, this.x + dx, this.y + dy, this.sourceBytes)
  }
}
