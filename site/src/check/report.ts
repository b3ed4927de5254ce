/** The findings about a pasted output, as part of the page. */

import type { Edges } from '../../../worker/api-types.ts'
import { make } from '../playground/dom.ts'
import { boardFigure } from './board-figure.ts'
import { comparisonOf } from './comparison.ts'
import { diagnosisOf, EDGE_NAMES } from './diagnosis.ts'
import type { Board, Findings } from './verdict.ts'
import { counted, LABELS, sizeName, sizeOf } from './words.ts'

export interface Actions {
  checkUnder(edges: Edges): void
  tryBoard(board: Board): void
}

function headline({ correct, correctUnder, causes, wrongSize, differenceCount }: Findings): string {
  if (correct) return 'Correct: every cell matches'
  // An output that is not cropped is often right for dead edges too, and the cropping is the likelier fault.
  const isUncropped = causes.some(({ id }) => id === 'not-cropped')
  if (correctUnder?.length && !isUncropped) return 'Right for other edges than the ones chosen'
  if (wrongSize) return 'The output is the wrong size'
  return `${counted(differenceCount, 'cell')} ${differenceCount === 1 ? 'is' : 'are'} wrong`
}

function otherEdges({ correctUnder = [], edges }: Findings, { checkUnder }: Actions): Node[] {
  return correctUnder.map((other) =>
    make(
      'div',
      { className: 'other-edges stack' },
      make('p', {}, `Your output is right for ${EDGE_NAMES[other]}. It was checked for ${EDGE_NAMES[edges]}.`),
      make(
        'button',
        { type: 'button', onclick: () => checkUnder(other) },
        `Check for ${EDGE_NAMES[other].split(',')[0]}`,
      ),
    ),
  )
}

function boardsOf({ correct, input, actual, expected, edges, differences, wrongSize }: Findings): Node[] {
  const row = (title: string, board: Board): Node =>
    make('div', { className: 'boards' }, boardFigure(LABELS.board, input).figure, boardFigure(title, board).figure)
  if (correct) return [row(LABELS.actual, expected)]
  if (actual) return comparisonOf({ input, actual, expected, edges, explained: differences })
  const size = wrongSize
    ? ` It has ${sizeName(wrongSize.actual.height, wrongSize.actual.width)}, and should have ${sizeOf(expected)}.`
    : ''
  return [row('Expected', expected), make('p', {}, `Your output differs in too many cells to be drawn.${size}`)]
}

export function reportOf(findings: Findings, actions: Actions): Node[] {
  const { correct } = findings
  return [
    make('h3', { className: `headline ${correct ? 'right' : 'mistaken'}`, tabIndex: -1 }, headline(findings)),
    ...otherEdges(findings, actions),
    ...boardsOf(findings),
    ...(correct ? [] : diagnosisOf(findings, actions.tryBoard)),
  ]
}
