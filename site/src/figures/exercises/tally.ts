import { step, tally } from '../../examples/infinite/live-cells.ts'
import { build, counted, looksOf, markAround, placeOf, toneOf } from '../parts/boards.ts'
import type { Look } from '../parts/cell-grid.ts'
import { Figure } from '../parts/figure.ts'

/** Live cells add to their neighbours' counts one by one. The slider's last place applies the rules. */
class TallyFigure extends Figure {
  protected render(): void {
    const points = this.board.flatMap((row, y) => row.flatMap((cell, x) => (cell ? [{ x, y }] : [])))
    const keys = points.map(({ x, y }) => `${x},${y}`)
    const visited = this.position(keys.length + 1)
    const counts = tally(keys.slice(0, visited))
    const current = points[visited - 1]
    const next = visited > keys.length ? step(new Set(keys)) : undefined

    // The tally reaches one cell past the board on every side.
    const looks = build<Look>(this.board[0].length + 2, this.board.length + 2, (column, row) => {
      const [x, y] = [column - 1, row - 1]
      const text = counts.get(`${x},${y}`)
      return { tone: text ? toneOf(next?.has(`${x},${y}`) ?? false) : 'absent', text, mark: markAround(current, x, y) }
    })
    this.show(
      'cells',
      looksOf(this.board, (x, y) => (current?.x === x && current.y === y ? { mark: 'focus' } : {})),
    )
    this.show('tally', looks)
    const size = `The tally holds ${counted(counts.size, 'cell')}`
    if (next) this.say(`${size}, and the rules keep ${next.size} for the next generation.`)
    else if (current) this.say(`The cell at ${placeOf(current)} adds 1 to each of its neighbours. ${size}.`)
    else this.say('The tally starts empty.')
  }
}

customElements.define('tally-figure', TallyFigure)
