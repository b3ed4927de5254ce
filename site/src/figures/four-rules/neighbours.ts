import { AROUND, type Board, countNeighbours, livesOn } from '../../examples/rules.ts'
import * as torus from '../../examples/wrap.ts'
import { counted, looksOf, placeOf } from '../parts/boards.ts'
import { FATES, fateOf } from '../parts/fates.ts'
import { Figure } from '../parts/figure.ts'

/** A board and its next generation. Pointing at a cell shows its neighbours and the rule that decides it. */
class NeighboursFigure extends Figure {
  get #wraps(): boolean {
    return this.dataset.variant === 'wrap'
  }

  #count(x: number, y: number): number {
    return (this.#wraps ? torus.countNeighbours : countNeighbours)(this.board, x, y)
  }

  #next(): Board {
    return this.board.map((row, y) => row.map((cell, x) => Number(livesOn(cell === 1, this.#count(x, y)))))
  }

  #isNeighbour(x: number, y: number): boolean {
    const place = (index: number, size: number) => (this.#wraps ? torus.wrap(index, size) : index)
    return AROUND.some(
      ([dx, dy]) =>
        place(this.pointed.x + dx, this.board[0].length) === x && place(this.pointed.y + dy, this.board.length) === y,
    )
  }

  protected override act(action: string): void {
    if (action === 'step') this.board = this.#next()
    else super.act(action)
  }

  protected render(): void {
    const isPointed = (x: number, y: number) => x === this.pointed.x && y === this.pointed.y
    const now = looksOf(this.board, (x, y, cell) => ({
      text: this.#count(x, y) || (cell ? 0 : ''),
      ...(this.#isNeighbour(x, y) && { mark: 'near' }),
      ...(isPointed(x, y) && { mark: 'focus' }),
    }))
    const next = looksOf(this.#next(), (x, y, cell) => ({
      ...(cell !== this.board[y][x] && (cell ? { tone: 'born', text: '+' } : { text: '×' })),
      ...(isPointed(x, y) && { mark: 'focus' }),
    }))
    this.show('now', now)
    this.show('next', next)

    const { x, y } = this.pointed
    const [alive, neighbours] = [this.board[y][x] === 1, this.#count(x, y)]
    const { name, outcome } = FATES[fateOf(alive, neighbours)]
    const state = `${alive ? 'alive' : 'dead'} with ${counted(neighbours, 'live neighbour')}`
    const rule = name === 'Otherwise' ? '' : `: ${name.toLowerCase()}`
    this.say(`The cell at ${placeOf(this.pointed)} is ${state}, so it ${outcome}${rule}.`)
  }
}

customElements.define('neighbours-figure', NeighboursFigure)
