import { countNeighbours, step } from '../../examples/rules.ts'
import { counted, looksOf } from '../parts/boards.ts'
import { FATES, fateOf } from '../parts/fates.ts'
import { Figure } from '../parts/figure.ts'

/** One cell among its neighbours, beside the rule that applies to it. */
class OneCellFigure extends Figure {
  protected render(): void {
    const alive = this.board[1][1] === 1
    const neighbours = countNeighbours(this.board, 1, 1)
    const fate = fateOf(alive, neighbours)
    const isMiddle = (x: number, y: number) => x === 1 && y === 1
    const now = looksOf(this.board, (x, y) => (isMiddle(x, y) ? { mark: 'focus', text: neighbours } : {}))
    const next = looksOf(step(this.board), (x, y) =>
      isMiddle(x, y) ? { mark: 'focus' } : { tone: 'unknown', text: '·' },
    )
    this.show('now', now)
    this.show('next', next)
    for (const [i, item] of [...this.find('fates').children].entries()) item.ariaCurrent = String(i === fate)
    const state = `${alive ? 'alive' : 'dead'} with ${counted(neighbours, 'live neighbour')}`
    this.say(`The middle cell is ${state}, so it ${FATES[fate].outcome}.`)
  }
}

customElements.define('one-cell-figure', OneCellFigure)
