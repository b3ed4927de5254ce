import { futures, jump } from '../../examples/hashlife/leap.ts'
import { fromBoard, squares } from '../../examples/hashlife/quadtree.ts'
import { boardOf, build, counted, looksOf } from '../parts/boards.ts'
import { Figure } from '../parts/figure.ts'

const [COLUMNS, ROWS] = [38, 11]
/** The smallest square that holds the widest pattern on offer. */
const LEVEL = 6

/** Runs the article's HashLife to a far generation, and counts the leaps that it works out. */
class JumpFigure extends Figure {
  protected override act(action: string): void {
    super.act(action)
    if (action === 'reset') this.find<HTMLSelectElement>('pattern').selectedIndex = 0
  }

  protected render(): void {
    const exponent = this.position()
    const board = boardOf(this.find<HTMLSelectElement>('pattern').value)
    // From nothing each time, or the count would depend on what was asked before. No figure keeps a square.
    squares.clear()
    futures.clear()
    const { population } = jump(fromBoard(board, LEVEL), exponent)
    const [left, top] = [(COLUMNS - board[0].length) >> 1, (ROWS - board.length) >> 1]
    this.show('start', looksOf(build(COLUMNS, ROWS, (x, y) => board[y - top]?.[x - left] ?? 0)))
    this.say((2n ** BigInt(exponent)).toLocaleString('en'), 'generation')
    this.say(population.toLocaleString('en'), 'population')
    this.say(`Reaching generation 2^${exponent} took the futures of ${counted(futures.size, 'square')}.`)
  }
}

customElements.define('jump-figure', JumpFigure)
