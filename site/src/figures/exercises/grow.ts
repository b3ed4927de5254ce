import { crop, getGeneration, grow, step } from '../../examples/infinite/grow.ts'
import type { Board } from '../../examples/rules.ts'
import { build, looksOf, sizeText } from '../parts/boards.ts'
import type { Look } from '../parts/cell-grid.ts'
import { Figure } from '../parts/figure.ts'

const sizeOf = (board: Board): string => (board[0].length === 0 ? '[[]]' : sizeText(board.length, board[0].length))

/** One turn of the loop in `getGeneration`, stage by stage. */
class GrowFigure extends Figure {
  protected render(): void {
    const generation = this.position()
    const before = getGeneration(this.board, generation - 1)
    const grown = grow(before)
    const stepped = step(grown)
    const cropped = crop(stepped)

    // All stages are drawn to one scale, and each cell keeps its place from one to the next.
    const [width, height] = [grown[0].length, grown.length]
    const side = Math.max(5, width, height)
    const place = (looks: Look[][], left: number, top: number) =>
      build<Look>(side, side, (x, y) => looks[y - top]?.[x - left] ?? { tone: 'absent' })
    const markRing = (x: number, y: number): Partial<Look> =>
      x === 0 || y === 0 || x === width - 1 || y === height - 1 ? { mark: 'near' } : {}
    const top = stepped.findIndex((row) => row.includes(1))
    const left = stepped[0].findIndex((_, x) => stepped.some((row) => row[x] === 1))

    this.show('start', looksOf(this.board))
    this.show('before', place(looksOf(before), 1, 1))
    this.show('grown', place(looksOf(grown, markRing), 0, 0))
    this.show('stepped', place(looksOf(stepped, markRing), 0, 0))
    this.show('cropped', place(looksOf(cropped), left, top))
    this.say(
      `Generation ${generation}: ${sizeOf(before)} grows to ${sizeOf(grown)}, and is cropped to ${sizeOf(cropped)}.`,
    )
  }
}

customElements.define('grow-figure', GrowFigure)
