import { type Run, readRuns } from '../../examples/rle.ts'
import type { Board } from '../../examples/rules.ts'
import { build, counted, looksOf } from '../parts/boards.ts'
import { Figure } from '../parts/figure.ts'

const [COLUMNS, ROWS] = [12, 6]

function rleOf(board: Board): string {
  const rows = board.map((row) =>
    row
      .map((cell) => (cell ? 'o' : 'b'))
      .join('')
      .replace(/b+$/, ''),
  )
  const marks = rows.join('$').replace(/\$+$/, '')
  return `${marks.replace(/(.)\1+/g, (run, tag) => run.length + tag)}!`
}

function describe({ text, cells, alive }: Run): string {
  if (!text.endsWith('$')) return `“${text}” is ${counted(cells.length, alive ? 'live cell' : 'dead cell')}.`
  return `“${text}” goes down ${counted(Number(text.slice(0, -1) || 1), 'row')}, and back to the left.`
}

/** RLE and its cells. Editing either changes the other, and the slider reads a run at a time. */
class RleFigure extends Figure {
  /** The text when last drawn. New text is read to its end. */
  #drawn: string | undefined

  constructor() {
    super()
    // Captured, so that the text is new before the figure is drawn from it.
    this.addEventListener(
      'cell-edit',
      ({ detail: { x, y, alive } }) => {
        this.board[y][x] = Number(alive)
        this.#input.value = rleOf(this.board)
      },
      { capture: true },
    )
  }

  get #input(): HTMLInputElement {
    return this.find('text')
  }

  protected override act(action: string): void {
    super.act(action)
    if (action === 'clear') this.#input.value = '!'
    if (action === 'reset') this.#drawn = undefined
  }

  protected render(): void {
    const text = this.#input.value
    // The example reader trusts its input: it would skip a stray letter, and list every cell of a huge run.
    const fault = /[^\dbo$\s]|\d{3,}/.exec(text.split('!')[0].replace(/\s/g, ''))
    const runs = fault ? [] : [...readRuns(text)]
    if (text !== this.#drawn) {
      this.position(runs.length + 1)
      this.find<HTMLInputElement>('slider').valueAsNumber = runs.length + 1
    }
    this.#drawn = text
    const read = this.position()
    const liveIn = (some: Run[]) => some.flatMap(({ cells, alive }) => (alive ? cells.map(String) : []))
    const [live, shown] = [liveIn(runs), new Set(liveIn(runs.slice(0, read)))]
    const current: Run | undefined = runs[read - 1]
    const marked = new Set(current?.cells.map(String))
    this.board = build(COLUMNS, ROWS, (x, y) => Number(live.includes(`${x},${y}`)))
    const board = build(COLUMNS, ROWS, (x, y) => Number(shown.has(`${x},${y}`)))
    this.show(
      'cells',
      looksOf(board, (x, y) => (marked.has(`${x},${y}`) ? { mark: 'focus' } : {})),
    )

    const outside = live.length - this.board.flat().filter(Boolean).length
    if (fault) this.say(`This figure cannot read “${fault[0]}”. Use b, o, $ and !, with counts below 100.`)
    else if (current) this.say(describe(current))
    else if (read === 0) this.say('Reading starts at the top left.')
    else this.say(`${counted(live.length, 'live cell')} in all${outside ? `, with ${outside} outside this grid` : ''}.`)
  }
}

customElements.define('rle-figure', RleFigure)
