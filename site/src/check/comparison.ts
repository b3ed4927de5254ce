/** The input, the output and the right answer side by side, with the cells at fault marked and explained. */

import type { Edges } from '../../../worker/api-types.ts'
import { make } from '../playground/dom.ts'
import { type BoardFigure, boardFigure } from './board-figure.ts'
import { type Cell, type Marks, marksOf } from './marks.ts'
import type { Board, Difference } from './verdict.ts'
import { cellName, LABELS, sizeOf, widthOf } from './words.ts'

const MAX_LISTED = 8

export interface Comparison {
  readonly input: Board
  readonly actual: Board
  readonly expected: Board
  readonly edges: Edges
  /** The API's account of the wrong cells, as far as there is one. */
  readonly explained: readonly Difference[]
}

function sizeNote({ actual, expected }: Comparison, { extra, missing }: Marks): Node[] {
  if (sizeOf(actual) === sizeOf(expected)) return []
  const notes = [`Your output has ${sizeOf(actual)}, and should have ${sizeOf(expected)}.`]
  if (extra.length > 0) notes.push('The cells that are struck out should not be there.')
  if (missing.length > 0) notes.push('The expected cells with a dashed border are missing from it.')
  return [make('p', {}, notes.join(' '))]
}

function markNeighbours(figure: BoardFigure, { input, edges }: Comparison, { x, y }: Cell): void {
  const wrap = (at: number, side: number): number => (edges === 'wrap' ? (at + side) % side : at)
  for (let i = 0; i < 9; i++) {
    const cell = { x: wrap(x + (i % 3) - 1, widthOf(input)), y: wrap(y + Math.floor(i / 3) - 1, input.length) }
    figure.cellAt(cell)?.classList.add(i === 4 ? 'chosen' : 'near')
  }
}

export function comparisonOf(comparison: Comparison): Node[] {
  const { input, actual, expected, edges, explained } = comparison
  const marks = marksOf(actual, expected)
  const { offset, wrong, extra, missing } = marks
  const inOutput = ({ x, y }: Cell): Cell => ({ x: x + offset.x, y: y + offset.y })
  const first = wrong.at(0)
  const given = boardFigure(LABELS.board, input, edges === 'infinite' ? undefined : first)
  const output = boardFigure(LABELS.actual, actual, first && inOutput(first))
  const answer = boardFigure('Expected', expected, first ?? missing.at(0))
  const boards = make('div', { className: 'boards' }, given.figure, output.figure, answer.figure)
  const pointed = make('p', { className: 'pointed', ariaLive: 'polite' })

  function point(cell: Cell): void {
    const [{ x, y }, at] = [cell, inOutput(cell)]
    const explanation = explained.find((one) => one.x === x && one.y === y)?.explanation ?? ''
    for (const element of boards.querySelectorAll('.chosen, .near')) element.classList.remove('chosen', 'near')
    for (const element of [output.cellAt(at), answer.cellAt(cell)]) element?.classList.add('chosen')
    const fact = `The cell in ${cellName(at)} is ${actual[at.y][at.x]}, and should be ${expected[y][x]}.`
    pointed.textContent = `${fact} ${explanation}`
    // Cropping moves an infinite board, and after several generations a cell depends on more than its neighbours.
    if (edges !== 'infinite' && explanation) markNeighbours(given, comparison, cell)
  }

  for (const cell of extra) output.cellAt(cell)?.classList.add('extra')
  for (const cell of missing) answer.cellAt(cell)?.classList.add('missing')
  for (const cell of wrong) {
    for (const element of [output.cellAt(inOutput(cell)), answer.cellAt(cell)]) {
      element?.classList.add('wrong')
      element?.addEventListener('pointerenter', () => point(cell))
    }
  }
  const nodes = [boards, ...sizeNote(comparison, marks)]
  if (!first) return nodes

  point(first)
  const buttons = wrong.slice(0, MAX_LISTED).map((cell) => {
    const button = make('button', { type: 'button' }, cellName(inOutput(cell)))
    for (const type of ['click', 'focus']) button.addEventListener(type, () => point(cell))
    return button
  })
  const more = wrong.length > MAX_LISTED ? [`and ${(wrong.length - MAX_LISTED).toLocaleString('en')} more`] : []
  const list = make('div', { className: 'row wrong-cells' }, 'Wrong cells:', ...buttons, ...more)
  return [...nodes, pointed, ...(wrong.length > 1 ? [list] : [])]
}
