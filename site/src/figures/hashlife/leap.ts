import { four, leap, nine } from '../../examples/hashlife/leap.ts'
import { fromBoard, type Square, toBoard } from '../../examples/hashlife/quadtree.ts'
import { build, looksOf, toneOf } from '../parts/boards.ts'
import type { Look, Point } from '../parts/cell-grid.ts'
import { Figure } from '../parts/figure.ts'

const SIDE = 8

/** The top-left cell of the future of leap i, counting the nine and then the four. */
function cornerOf(i: number): Point {
  const [index, across, margin] = i < 9 ? [i, 3, 1] : [i - 9, 2, 2]
  return { x: margin + 2 * (index % across), y: margin + 2 * Math.floor(index / across) }
}

/** Whether a cell lies in leap i's 2 × 2 future, or within `reach` of it. */
function covers(i: number, reach: number, x: number, y: number): boolean {
  const corner = cornerOf(i)
  return [x - corner.x, y - corner.y].every((offset) => offset >= -reach && offset < 2 + reach)
}

/** The thirteen leaps of 4 × 4 squares that make one leap of an 8 × 8. */
class LeapFigure extends Figure {
  protected render(): void {
    const current = this.position() - 1
    const halfway = nine(fromBoard(this.board, 3)).map(leap)
    const futures = four(halfway).map(leap)
    const markSource = (isHere: boolean, x: number, y: number) =>
      isHere && covers(current, 1, x, y) ? 'near' : undefined
    const draw = (squares: Square[], first: number) =>
      build<Look>(SIDE, SIDE, (x, y) => {
        const index = squares.findIndex((_, i) => covers(first + i, 0, x, y))
        if (index < 0) return { tone: 'absent' }
        if (first + index > current) return { tone: 'unknown', text: '·' }
        const corner = cornerOf(first + index)
        return {
          tone: toneOf(toBoard(squares[index])[y - corner.y][x - corner.x]),
          mark: first + index === current ? 'focus' : markSource(first === 0 && current >= 9, x, y),
        }
      })
    this.show(
      'start',
      looksOf(this.board, (x, y) => ({ mark: markSource(current < 9, x, y) })),
    )
    this.show('halfway', draw(halfway, 0))
    this.show('future', draw(futures, 9))
    this.say(
      current < 9
        ? `Leap ${current + 1} of the nine: a 4 × 4 square of the present gives 2 × 2 cells of generation 1.`
        : `Leap ${current - 8} of the four: a 4 × 4 square of generation 1 gives 2 × 2 cells of generation 2.`,
    )
  }
}

customElements.define('leap-figure', LeapFigure)
