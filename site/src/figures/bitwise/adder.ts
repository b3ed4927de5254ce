import { carry, sum } from '../../examples/bitwise.ts'
import { looksOf } from '../parts/boards.ts'
import { Figure } from '../parts/figure.ts'
import { bitOf, looksOfWord, wordOf } from '../parts/words.ts'

/** Three words, added column by column. */
class AdderFigure extends Figure {
  protected render(): void {
    const [width, column] = [this.board[0].length, this.pointed.x]
    const [a, b, c] = this.board.map(wordOf)
    const [high, low] = [carry(a, b, c), sum(a, b, c)]
    this.show(
      'inputs',
      looksOf(this.board, (x, _, text) => ({ text, mark: x === column ? 'near' : undefined })),
    )
    this.show('carry', looksOfWord(high, width, column, 'born'))
    this.show('sum', looksOfWord(low, width, column, 'born'))
    const [twos, ones] = [bitOf(high, width, column), bitOf(low, width, column)]
    const terms = this.board.map((row) => row[column]).join(' + ')
    this.say(`${terms} = ${2 * twos + ones}, which is ${twos}${ones} in binary: carry ${twos}, sum ${ones}.`)
  }
}

customElements.define('adder-figure', AdderFigure)
