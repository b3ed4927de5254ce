import { addAcross } from '../../examples/bitwise.ts'
import { counted } from '../parts/boards.ts'
import { Figure } from '../parts/figure.ts'
import { bitOf, looksOfWord, wordOf } from '../parts/words.ts'

/** A row added to itself shifted both ways. */
class AcrossFigure extends Figure {
  protected render(): void {
    const [width, column] = [this.board[0].length, this.pointed.x]
    const row = wordOf(this.board[0])
    const { west, east, ones, twos } = addAcross(row)
    for (const [name, word] of Object.entries({ west, row, east })) this.show(name, looksOfWord(word, width, column))
    for (const [name, word] of Object.entries({ twos, ones })) this.show(name, looksOfWord(word, width, column, 'born'))
    const total = 2 * bitOf(twos, width, column) + bitOf(ones, width, column)
    this.say(`Column ${column} and its two side neighbours hold ${counted(total, 'live cell')}.`)
  }
}

customElements.define('across-figure', AcrossFigure)
