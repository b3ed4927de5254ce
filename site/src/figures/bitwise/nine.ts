import { addNine, nextRow } from '../../examples/bitwise.ts'
import { countNeighbours } from '../../examples/rules.ts'
import { counted, looksOf, markAround } from '../parts/boards.ts'
import { Figure } from '../parts/figure.ts'
import { bitOf, looksOfWord, wordOf } from '../parts/words.ts'

/** The total of each 3 × 3 square as three words, and the row that follows from them. */
class NineFigure extends Figure {
  protected render(): void {
    const [width, column] = [this.board[0].length, this.pointed.x]
    const [above, row, below] = this.board.map(wordOf)
    const { fours, twos, ones } = addNine(above, row, below)
    const next = nextRow(above, row, below)
    this.show(
      'rows',
      looksOf(this.board, (x, y) => ({ mark: markAround({ x: column, y: 1 }, x, y) })),
    )
    for (const [name, word] of Object.entries({ fours, twos, ones })) {
      this.show(name, looksOfWord(word, width, column, 'born'))
    }
    this.show('next', looksOfWord(next, width, column))
    const total = countNeighbours(this.board, column, 1) + this.board[1][column]
    const digits = [fours, twos, ones].map((word) => bitOf(word, width, column)).join('')
    const square = `The square holds ${counted(total, 'live cell')}, so the digits read ${digits}`
    const state = (word: number) => (bitOf(word, width, column) ? 'alive' : 'dead')
    this.say(
      `${square}${total > 7 ? ', without the eights' : ''}. Its middle is ${state(row)} now, and ${state(next)} next.`,
    )
  }
}

customElements.define('nine-figure', NineFigure)
