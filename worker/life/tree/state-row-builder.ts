import type { Budget } from '../budget.ts'
import { Pattern } from '../pattern.ts'
import { EMPTY } from './nodes.ts'
import { RowBuilder, RowStore } from './row-builder.ts'

/** A RowBuilder for cells with states. A bit plane costs nothing until a cell needs it. */
export class StateRowBuilder {
  /** Cells that are added to this alone are in state 1. */
  readonly live: RowBuilder
  readonly #planes: RowBuilder[] = []
  readonly #budget: Budget
  readonly #store: RowStore

  constructor(budget: Budget) {
    this.#budget = budget
    this.#store = new RowStore(budget)
    this.live = new RowBuilder(budget, this.#store)
  }

  /** Puts `length` cells in a state of 1 or more, from (x, y) rightwards. */
  addRun(x: number, y: number, length: number, state: number): void {
    this.live.addRun(x, y, length)
    for (let bits = state - 1, plane = 0; bits !== 0; bits >>= 1, plane++) {
      if (plane === this.#planes.length) {
        this.#store.makeRoomForStates()
        this.#planes.push(new RowBuilder(this.#budget, this.#store))
      }
      if (bits & 1) this.#planes[plane].addRun(x, y, length)
    }
  }

  /** Ends the builder's use. */
  finish(): Pattern {
    if (this.#planes.length === 0) return this.live.finish()
    const { tree } = this.#store
    const [root, level] = this.live.finishRoot()
    const planes = this.#planes.map((plane) => {
      let [node, reached] = plane.finishRoot()
      for (; reached < level; reached++) node = tree.branch(node, EMPTY, EMPTY, EMPTY)
      return node
    })
    return new Pattern(tree.finish(), [root, ...planes], level, 0n, 0n).prepayMeasuring(this.#budget)
  }
}
