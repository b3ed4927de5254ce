import { build } from '../parts/boards.ts'
import type { Look } from '../parts/cell-grid.ts'
import { Figure } from '../parts/figure.ts'

const [VECTORS, LANES] = [8, 4]

/** Where the 32 rows of a block lie in eight vectors, and where the rows above and below them are. */
class LanesFigure extends Figure {
  protected render(): void {
    const vector = this.pointed.x
    const vectors = build<Look>(VECTORS, 1, (x) => ({
      tone: 'dead',
      text: x,
      mark: x === vector ? 'focus' : undefined,
    }))
    const rows = build<Look>(VECTORS, LANES, (x, lane) => {
      const row = x + lane * VECTORS
      const isBeside = [row - 1, row + 1].some(
        (other) => other >= 0 && other < VECTORS * LANES && other % VECTORS === vector,
      )
      return { tone: x === vector ? 'live' : 'dead', text: row, mark: isBeside ? 'near' : undefined }
    })
    this.show('vectors', vectors)
    this.show('rows', rows)
    const where = (other: number) =>
      other >= 0 && other < VECTORS ? `vector ${other}` : `vector ${(other + VECTORS) % VECTORS}, moved by one lane`
    this.say(`The rows above vector ${vector}'s are ${where(vector - 1)}. The rows below are ${where(vector + 1)}.`)
  }
}

customElements.define('lanes-figure', LanesFigure)
