/** The mistakes that the API found, and the board that would tell rival ones apart. */

import type { Edges } from '../../../worker/api-types.ts'
import { make } from '../playground/dom.ts'
import { boardFigure } from './board-figure.ts'
import type { Board, Verdict } from './verdict.ts'
import { withCode } from './words.ts'

const TITLES: Readonly<Record<string, string>> = {
  'in-place-update': 'Cells are overwritten too early',
  'counts-self': 'A cell counts itself',
  'wraps-edges': 'The edges wrap',
  'negative-index': 'Index -1 wraps around',
  'dead-edges': 'The edges are treated as dead',
  'skips-border': 'The border is skipped',
  'markers-left': 'Markers are left in the board',
  'markers-misread': 'A marker is misread',
  'not-cropped': 'The board is not cropped',
  transposed: 'Rows and columns are swapped',
  'off-by-one': 'The generations are off by one',
  unchanged: 'Nothing changed',
  'wrong-rule': 'Cells live or die at the wrong counts',
  'wrong-neighbours': 'The wrong neighbours are counted',
  'tight-bounds': 'The bounds test is too tight',
  'clamped-edges': 'Indices are clamped to the board',
  'row-spill': 'One row runs into the next',
  'swapped-size': 'Width and height are mixed up',
  'shared-rows': 'All rows are one array',
  'other-live-value': 'Live cells are not 1',
}

export const EDGE_NAMES: Readonly<Record<Edges, string>> = {
  dead: 'dead edges, as in LeetCode 289',
  infinite: 'an infinite board, as in the Codewars kata',
  wrap: 'wrapping edges, as on a torus',
}

const titleOf = ({ id }: { id: string }): string => TITLES[id] ?? 'Another mistake'

/** For one board, each cause is an explanation by itself. For a run of cases, they are one explanation together. */
function leadOf({ causes, total, untried }: Verdict): string {
  const isRun = total !== undefined
  const outputs = isRun ? 'your output in every case' : 'your output'
  if (causes.length === 1) return `This mistake would give exactly ${outputs}.`
  if (causes.length > 1) {
    return `${isRun ? 'Together, these mistakes' : 'Each of these mistakes'} would give exactly ${outputs}.`
  }
  if (untried.length > 0) return `No mistake was found that gives ${outputs}, but some took too long to try.`
  const advice = isRun ? 'Follow this case through your code by hand.' : 'Try one generation of a small board.'
  return `No mistake that the checker knows gives ${outputs}. ${advice}`
}

function boardToTry(board: Board, tryBoard?: (board: Board) => void): Node {
  const use = tryBoard && make('button', { type: 'button', onclick: () => tryBoard(board) }, 'Use as the input board')
  return make(
    'div',
    { className: 'stack try-next' },
    make('p', {}, 'More than one explanation fits so far. Your output for this board would tell them apart.'),
    make('div', { className: 'boards' }, boardFigure('A board to try', board).figure),
    make('p', { className: 'row' }, make('code', {}, JSON.stringify(board)), use ?? ''),
  )
}

/** @param tryBoard Takes the board that would tell rival mistakes apart, where the page can use one. */
export function diagnosisOf(verdict: Verdict, tryBoard?: (board: Board) => void): Node[] {
  const { causes, rivals = [], tryNext } = verdict
  const cards = causes.map((cause) =>
    make(
      'div',
      { className: 'cause' },
      make('h4', { className: 'heading' }, titleOf(cause)),
      make('p', {}, ...withCode(cause.explanation)),
    ),
  )
  const others = rivals.map((set) => make('li', {}, ...withCode(set.map((one) => one.explanation).join(' '))))
  return [
    make('p', {}, leadOf(verdict)),
    ...cards,
    ...(others.length > 0 ? [make('p', {}, 'So would each of these:'), make('ul', {}, ...others)] : []),
    ...(tryNext ? [boardToTry(tryNext, tryBoard)] : []),
  ]
}
