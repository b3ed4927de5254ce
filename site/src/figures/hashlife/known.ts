import { step } from '../../examples/rules.ts'
import { counted, looksOf } from '../parts/boards.ts'
import { Figure } from '../parts/figure.ts'

/** How much of a square's future the square alone decides. */
class KnownFigure extends Figure {
  protected render(): void {
    const [generations, side] = [this.position(), this.board.length]
    let later = this.board
    for (let i = 0; i < generations; i++) later = step(later)
    const isKnown = (x: number, y: number) => Math.min(x, y, side - 1 - x, side - 1 - y) >= generations
    this.show('start', looksOf(this.board))
    this.show(
      'later',
      looksOf(later, (x, y) => (isKnown(x, y) ? {} : { tone: 'unknown', text: '?' })),
    )
    const known = side - 2 * generations
    const part = known > 0 ? `${known} × ${known} cells are` : 'no cell is'
    this.say(`After ${counted(generations, 'generation')}, ${part} out of reach of whatever lies outside.`)
  }
}

customElements.define('known-figure', KnownFigure)
