import * as markers from '../../examples/bounded/markers.ts'
import * as naive from '../../examples/bounded/naive.ts'
import * as twoBits from '../../examples/bounded/two-bits.ts'
import { type Board, countNeighbours, step } from '../../examples/rules.ts'
import { counted, looksOf, markAround, placeOf } from '../parts/boards.ts'
import type { Look } from '../parts/cell-grid.ts'
import { Figure } from '../parts/figure.ts'
import { trace, type Write } from '../parts/trace.ts'

interface Method {
  gameOfLife(board: Board): void
  countNeighbours(board: Board, x: number, y: number): number
  /** For each value that a cell can hold. */
  readonly tones: readonly Look['tone'][]
  readonly names: readonly string[]
}

const METHODS: Readonly<Record<string, Method>> = {
  naive: { ...naive, countNeighbours, tones: ['dead', 'live'], names: ['0', '1'] },
  markers: { ...markers, tones: ['dead', 'live', 'born', 'dying'], names: ['0', '1', '2', '3'] },
  'two-bits': { ...twoBits, tones: ['dead', 'live', 'born', 'live'], names: ['00', '01', '10', '11'] },
}

/** Replays an in-place solution one assignment at a time. */
class SweepFigure extends Figure {
  get #method(): Method {
    return METHODS[this.dataset.variant ?? 'naive']
  }

  protected render(): void {
    const { gameOfLife, tones, names } = this.#method
    const writes = trace(this.board, gameOfLife)
    const done = this.position(writes.length)
    const write: Write | undefined = writes[done - 1]
    const [answer, columns, cells] = [step(this.board), this.board[0].length, this.board.flat().length]
    const isCounting = done <= cells && done < writes.length
    // A cell is finished once the last pass has been over it.
    const isWrong = (x: number, y: number, value: number) =>
      y * columns + x < done - (writes.length - cells) && value !== answer[y][x]
    const memory = looksOf(write?.after ?? this.board, (x, y, value) => {
      const mark = markAround(done < writes.length ? write : undefined, x, y)
      return {
        tone: tones[value],
        text: names[value],
        mark: isWrong(x, y, value) ? 'wrong' : isCounting || mark === 'focus' ? mark : undefined,
      }
    })
    this.show(
      'start',
      looksOf(this.board, (x, y) => ({ mark: isCounting ? markAround(write, x, y) : undefined })),
    )
    this.show('memory', memory)
    this.show('answer', looksOf(answer))

    const wrong = memory.flat().filter(({ mark }) => mark === 'wrong').length
    if (!write) this.say('Nothing has been written yet.')
    else if (isCounting) this.say(this.#describe(write, answer))
    else if (done === writes.length) this.say(`Finished, with ${counted(wrong, 'wrong cell')}.`)
    else {
      const { x, y, before, after } = write
      this.say(`Second pass: ${placeOf({ x, y })} held ${names[before[y][x]]} and now holds ${names[after[y][x]]}.`)
    }
  }

  #describe({ x, y, before, after }: Write, answer: Board): string {
    const [seen, real] = [this.#method.countNeighbours(before, x, y), countNeighbours(this.board, x, y)]
    const written = this.#method.names[after[y][x]]
    const act = `At ${placeOf({ x, y })} the loop counts ${counted(seen, 'live neighbour')} and writes ${written}.`
    if (seen === real) return `${act} The count is right.`
    const result = after[y][x] === answer[y][x] ? 'By luck the result is the same.' : 'The result is wrong.'
    return `${act} On the given board the cell has ${real}. ${result}`
  }
}

customElements.define('sweep-figure', SweepFigure)
