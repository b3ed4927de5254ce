import type { Budget } from '../budget.ts'
import { Pattern } from '../pattern.ts'
import { EMPTY, TreeBuilder } from './nodes.ts'
import { PLANE_SHARE, RowBuilder } from './row-builder.ts'

/** A RowBuilder for cells with states. A bit plane costs nothing until a cell needs it. */
export class StateRowBuilder {
  /** Cells that are added to this alone are in state 1. */
  readonly live: RowBuilder
  readonly #planes: RowBuilder[] = []
  readonly #budget: Budget
  readonly #tree: TreeBuilder

  constructor(budget: Budget) {
    this.#budget = budget
    this.#tree = new TreeBuilder(budget)
    this.live = new RowBuilder(budget, this.#tree)
  }

  /** Puts `length` cells in a state of 1 or more, from (x, y) rightwards. */
  addRun(x: number, y: number, length: number, state: number): void {
    this.live.addRun(x, y, length)
    for (let bits = state - 1, plane = 0; bits !== 0; bits >>= 1, plane++) {
      if (plane === this.#planes.length) this.#planes.push(new RowBuilder(this.#budget, this.#tree, PLANE_SHARE))
      if (bits & 1) this.#planes[plane].addRun(x, y, length)
    }
  }

  /** Ends the builder's use. */
  finish(): Pattern {
    if (this.#planes.length === 0) return this.live.finish()
    const [root, level] = this.live.finishRoot()
    const planes = this.#planes.map((plane) => {
      let [node, reached] = plane.finishRoot()
      for (; reached < level; reached++) node = this.#tree.branch(node, EMPTY, EMPTY, EMPTY)
      return node
    })
    return new Pattern(this.#tree.finish(), [root, ...planes], level, 0n, 0n).prepayMeasuring(this.#budget)
  }
}
