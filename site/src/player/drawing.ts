import { type Run, setCell } from './frames/runs.ts'
import type { Timeline } from './frames/timeline.ts'
import { type Cell, contains, extentOf } from './geometry.ts'

type Stroke = readonly [cells: Cell[], state: number]

/** Turns strokes into a new pattern. */
export class Drawing {
  readonly #timeline: Timeline
  readonly #drawn: (runs: Run[]) => void
  /** Strokes that wait for the cells outside the view. */
  readonly #strokes: Stroke[] = []

  constructor(timeline: Timeline, drawn: (runs: Run[]) => void) {
    this.#timeline = timeline
    this.#drawn = drawn
  }

  async ink(cells: Cell[], state: number | boolean): Promise<void> {
    const timeline = this.#timeline
    if (!timeline.frame || this.#strokes.push([cells, Number(state)]) > 1) return
    const isWhole = !timeline.frame.window || (await timeline.completeFrame())
    const strokes = this.#strokes.splice(0)
    const shown = timeline.cells
    const changes = ([cells, state]: Stroke) => cells.some((cell) => shown?.stateAt(cell) !== state)
    if (shown && isWhole && strokes.some(changes)) this.#apply([...shown.runs], strokes)
  }

  replace(strokes: Stroke[]): void {
    this.#apply([], strokes)
  }

  #apply(runs: Run[], strokes: Stroke[]): void {
    const extent = extentOf(this.#timeline.feed?.world)
    for (const [cells, state] of strokes) {
      for (const cell of cells) if (contains(extent, cell)) setCell(runs, cell, state)
    }
    this.#drawn(runs)
  }
}
