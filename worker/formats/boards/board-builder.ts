import { type Budget, type Pattern, RowBuilder } from '../../life/index.ts'
import { NumberList } from '../../life/number-list.ts'
import { boardSource, type Size, type Source } from '../source.ts'
import { COMMA, ONE } from '../text/bytes.ts'
import { MARK_ADVICE } from './marks.ts'
import type { CellSink } from './sink.ts'

/** Builds a pattern from every cell of each row in turn. A row counts only once it is ended. */
export class BoardBuilder implements CellSink {
  readonly takesNumbers = false
  readonly firstCells = undefined
  width = 0
  readonly #rows: RowBuilder
  /** The open row's full words of 32 cells, and the cells after those. */
  readonly #words = new NumberList(Uint32Array)
  #bits = 0

  constructor(budget: Budget) {
    this.#rows = new RowBuilder(budget)
  }

  /** @param state 1 for a live cell, 0 for a dead one. */
  add(state: number): void {
    this.#bits |= state << (this.width & 31)
    if ((++this.width & 31) !== 0) return
    this.#words.push(this.#bits)
    this.#bits = 0
  }

  /** Adds the cells from `start` on that are each `0,` or `1,`, as nearly all of JSON's are. Returns where they end. */
  addDigits(text: Uint8Array, start: number): number {
    let at = start
    let { width } = this
    let bits = this.#bits
    for (; at + 1 < text.length && (text[at] | 1) === ONE && text[at + 1] === COMMA; at += 2) {
      bits |= (text[at] & 1) << (width & 31)
      if ((++width & 31) !== 0) continue
      this.#words.push(bits)
      bits = 0
    }
    this.width = width
    this.#bits = bits
    return at
  }

  /** Puts the open row at `y`, below all earlier rows. */
  endRow(y: number): void {
    const { items, length } = this.#words
    for (let i = 0; i < length; i++) this.#rows.addBits(i * 32, y, items[i])
    this.#rows.addBits(length * 32, y, this.#bits)
    this.dropRow()
  }

  dropRow(): void {
    this.#words.length = 0
    this.#bits = 0
    this.width = 0
  }

  adviceFor(): string {
    return MARK_ADVICE
  }

  finish(): Pattern {
    return this.#rows.finish()
  }

  toSource(size: Size): Source {
    return boardSource(this.finish(), size)
  }
}
