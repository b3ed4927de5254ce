import { type Run, setCell } from './frames/runs.ts'
import type { Timeline } from './frames/timeline.ts'
import { type Cell, contains, gridBox } from './geometry.ts'

type Stroke = readonly [cells: Cell[], alive: boolean]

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

  async ink(cells: Cell[], alive: boolean): Promise<void> {
    const timeline = this.#timeline
    if (!timeline.frame || this.#strokes.push([cells, alive]) > 1) return
    const isWhole = !timeline.frame.window || (await timeline.completeFrame())
    const strokes = this.#strokes.splice(0)
    const shown = timeline.cells
    const changes = ([cells, alive]: Stroke) => cells.some((cell) => shown?.isAlive(cell) !== alive)
    if (shown && isWhole && strokes.some(changes)) this.#apply([...shown.runs], strokes)
  }

  replace(cells: Cell[]): void {
    this.#apply([], [[cells, true]])
  }

  #apply(runs: Run[], strokes: Stroke[]): void {
    const grid = gridBox(this.#timeline.feed?.world)
    for (const [cells, alive] of strokes) {
      for (const cell of cells) if (!grid || contains(grid, cell)) setCell(runs, cell, alive)
    }
    this.#drawn(runs)
  }
}
