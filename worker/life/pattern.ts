import type { Box } from './box.ts'
import type { Budget } from './budget.ts'
import { checkInteger } from './check-integer.ts'
import { powerOfTwo } from './integers.ts'
import {
  cappedSumOverLeaves,
  countCells,
  MOST_SMALL_LEVEL,
  margin,
  measureSmallTree,
  type Side,
  type TreeMeasures,
  workOfMeasuring,
} from './tree/measure.ts'
import { EMPTY, LEAF_LEVEL, LEAF_WORDS, type Node } from './tree/nodes.ts'

/** The nodes that hold one square: that of its live cells, and then one for each bit plane. */
export type Layers = readonly Node[]

export const MAX_LAYERS = 9

const NO_PLANES: readonly Node[] = []

/**
 * A set of live cells at exact places. Immutable. Its cost follows its distinct detail, not its
 * size: a kilobyte can hold 10^15 cells. The fields marked internal are for Edgelife's own readers,
 * writers and engines, and may change in any release.
 *
 * A live cell is one whose state is not 0. Where some are in other states than 1, further roots in the same tree hold
 * the binary digits of each state less one. So whatever only counts, bounds or zooms sees two states.
 */
export class Pattern {
  // With the class's own name here, the compiler emits an alias that is set only after this has run.
  static readonly EMPTY: Pattern = new this(new Uint32Array(LEAF_WORDS), EMPTY, LEAF_LEVEL, 0n, 0n)

  /** @internal The nodes, laid out as tree/nodes.ts describes. */
  readonly words: Uint32Array
  /** @internal */
  readonly root: Node
  /** @internal A root for each bit plane, the lowest first, over the same square as `root`. The last is never empty. */
  readonly planes: readonly Node[]
  /** @internal The root's level, LEAF_LEVEL or more. */
  readonly level: number
  /** @internal With `y`, the root's top-left cell. */
  readonly x: bigint
  /** @internal */
  readonly y: bigint
  /** @internal The bytes of the trees that this one was made from. The caller is assumed to keep those in memory. */
  readonly sourceBytes: number

  /** What has been measured so far. Patterns that share a tree share this, so that nothing is measured twice. */
  #measures: Partial<TreeMeasures> & { isPaidFor?: boolean } = {}
  #bounds: Box | undefined

  /** @internal */
  constructor(words: Uint32Array, roots: Node | Layers, level: number, x: bigint, y: bigint, sourceBytes = 0) {
    this.words = words
    this.root = typeof roots === 'number' ? roots : roots[0]
    this.planes = typeof roots === 'number' ? NO_PLANES : roots.slice(1, roots.findLastIndex(Boolean) + 1)
    this.level = level
    this.x = x
    this.y = y
    this.sourceBytes = sourceBytes
  }

  /** @internal */
  get layers(): Layers {
    return [this.root, ...this.planes]
  }

  /** @internal The same live cells, all in state 1. */
  get mask(): Pattern {
    return this.planes.length === 0 ? this : this.#withSameTree(this.x, this.y, this.sourceBytes, this.root)
  }

  /** @internal The memory of this tree and its sources. A tree that is made from this one must fit beside that. */
  get retainedBytes(): number {
    return this.sourceBytes + this.words.buffer.byteLength
  }

  /**
   * @internal The same cells, as the result of running `source`. Only the direct source counts towards the memory
   * limit: the caller no longer holds older ones.
   */
  after(source: Pattern): Pattern {
    return this.#withSameTree(this.x, this.y, source.words.buffer.byteLength)
  }

  /**
   * @internal Pays in advance for `population`, `leafCount` and `bounds`, which take no budget. Whoever makes a new
   * tree calls this. The work is recorded once for a tree, and never refused.
   */
  prepayMeasuring(budget: Budget): this {
    // All requests share the empty pattern, and none may see what another has paid.
    if (this.isEmpty || !this.#measures.isPaidFor) budget.record(workOfMeasuring(this.words, this.level))
    this.#measures.isPaidFor = true
    return this
  }

  get isEmpty(): boolean {
    return this.root === EMPTY
  }

  get population(): bigint {
    this.#measures.population ??= this.#measureIfSmall()?.population ?? countCells(this.words, this.root, this.level)
    return this.#measures.population
  }

  /**
   * @internal How many 16 x 16 squares hold a live cell: what it costs to visit the pattern place by place.
   * It stops at 2^53 - 1.
   */
  get leafCount(): bigint {
    this.#measures.leafCount ??=
      this.#measureIfSmall()?.leafCount ?? BigInt(cappedSumOverLeaves(this.words, this.root, this.level, () => 1))
    return this.#measures.leafCount
  }

  /** The smallest box around the live cells; null if there are none. */
  get bounds(): Box | null {
    if (this.isEmpty) return null
    if (!this.#bounds) {
      this.#measures.box ??= this.#measureIfSmall()?.box ?? this.#measureBox()
      const { x, y, width, height } = this.#measures.box
      this.#bounds = { x: this.x + x, y: this.y + y, width, height }
    }
    return this.#bounds
  }

  translate(dx: number | bigint, dy: number | bigint): Pattern {
    const [right, down] = [checkInteger(dx, 'dx'), checkInteger(dy, 'dy')]
    return right === 0n && down === 0n ? this : this.#withSameTree(this.x + right, this.y + down, this.sourceBytes)
  }

  #measureIfSmall(): TreeMeasures | undefined {
    if (this.level > MOST_SMALL_LEVEL || this.isEmpty) return undefined
    return Object.assign(this.#measures, measureSmallTree(this.words, this.root, this.level))
  }

  #measureBox(): Box {
    const from = (side: Side): bigint => margin(this.words, this.root, this.level, side)
    const [x, y, size] = [from('left'), from('top'), powerOfTwo(this.level)]
    return { x, y, width: size - x - from('right'), height: size - y - from('bottom') }
  }

  #withSameTree(x: bigint, y: bigint, sourceBytes: number, roots: Node | Layers = this.layers): Pattern {
    const pattern = new Pattern(this.words, roots, this.level, x, y, sourceBytes)
    pattern.#measures = this.#measures
    return pattern
  }
}
