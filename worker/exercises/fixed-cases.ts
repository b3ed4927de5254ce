/** The test cases that every seed shares: one for each rule, the awkward shapes, then one for each classic mistake. */

import type { CauseId } from './check/index.ts'

export interface FixedCase {
  readonly name: string
  /** Rows of `.` and `O`, with a space between them. */
  readonly picture: string
  /** Default 1. */
  readonly generations?: number
  readonly exposes?: CauseId
}

/** Each is about the middle cell. */
const RULE_CASES: readonly FixedCase[] = [
  { name: 'a live cell with one neighbour dies', picture: '... OO. ...' },
  { name: 'a live cell with two neighbours survives', picture: 'O.. .O. ..O' },
  { name: 'a live cell with three neighbours survives', picture: 'O.O .O. O..' },
  { name: 'a live cell with four neighbours dies', picture: 'O.O .O. O.O' },
  { name: 'a dead cell with three neighbours comes alive', picture: 'O.O ... O..' },
  { name: 'a dead cell with two neighbours stays dead', picture: 'O.. ... ..O' },
  { name: 'a dead cell with four neighbours stays dead', picture: 'O.O ... O.O' },
]

const SHAPE_CASES: readonly FixedCase[] = [
  { name: 'one live cell', picture: 'O' },
  { name: 'one dead cell', picture: '.' },
  { name: 'one row', picture: 'OOOO.' },
  { name: 'one column', picture: '. O O O O' },
  { name: 'a block that fills the board', picture: 'OO OO' },
  { name: 'all alive', picture: 'OOOO OOOO OOOO' },
  { name: 'all dead', picture: '... ... ... ...' },
  { name: 'taller than wide', picture: 'O. OO .O O. OO' },
]

// On each board of a mistake, the checker names that mistake and no other. The exception cannot be avoided: when one
// generation is asked for, one too few is the board unchanged.

export const BOUNDED_CASES: readonly FixedCase[] = [
  ...RULE_CASES,
  ...SHAPE_CASES,
  { name: 'all cells change at once', picture: '...O .OO.', exposes: 'in-place-update' },
  { name: 'a cell is not its own neighbour', picture: 'OO. ..O', exposes: 'counts-self' },
  { name: 'opposite edges do not touch', picture: '..O .OO', exposes: 'wraps-edges' },
  { name: 'nothing lies above or to the left', picture: 'O.O ..O', exposes: 'negative-index' },
  { name: 'the outer ring follows the rules too', picture: 'OO. ... .O.', exposes: 'skips-border' },
  { name: 'births and deaths end as 1 and 0', picture: 'O.. .OO', exposes: 'markers-left' },
  { name: 'a dying cell still counts as a neighbour', picture: '... OOO', exposes: 'markers-misread' },
  { name: 'rows stay rows', picture: 'OOO ...', exposes: 'transposed' },
  { name: 'exactly one generation passes', picture: '.OO. O... ....', exposes: 'off-by-one' },
  { name: 'the board itself changes', picture: '..O O.. ..O', exposes: 'unchanged' },
]

const GLIDER = '.O. ..O OOO'

export const INFINITE_CASES: readonly FixedCase[] = [
  ...RULE_CASES,
  ...SHAPE_CASES,
  { name: 'no cells at all', picture: '' },
  { name: 'generation 0 is cropped too', picture: '.... .OO. .O.. ....', generations: 0 },
  { name: 'generation 0 of a dead board', picture: '.. ..', generations: 0 },
  { name: 'everything dies before the last generation', picture: 'O.. .O. ..O', generations: 5 },
  { name: 'dead rows and columns between live cells stay', picture: 'OO..... OO..... ....... ....... .....OO .....OO' },
  { name: 'a glider leaves by the top left', picture: 'OOO O.. .O.', generations: 21 },
  { name: 'more generations than recursion allows', picture: GLIDER, generations: 1501 },
  { name: 'all cells change at once', picture: '... OOO', exposes: 'in-place-update' },
  { name: 'a cell is not its own neighbour', picture: 'O.. O.O', exposes: 'counts-self' },
  { name: 'cells are born outside the given board', picture: '... OOO', exposes: 'dead-edges' },
  { name: 'births and deaths end as 1 and 0', picture: 'OO. .O.', exposes: 'markers-left' },
  { name: 'a dying cell still counts as a neighbour', picture: '..O O.O', exposes: 'markers-misread' },
  { name: 'the answer is cropped on all four sides', picture: '.... .OO. .OO. ....', exposes: 'not-cropped' },
  { name: 'rows stay rows', picture: '..O O.O', exposes: 'transposed' },
  { name: 'exactly three generations pass', picture: 'OOO. .O..', generations: 3, exposes: 'off-by-one' },
  { name: 'the new board is returned', picture: 'O.. OO.', generations: 3, exposes: 'unchanged' },
]

export const TORUS_CASES: readonly FixedCase[] = [
  ...RULE_CASES,
  ...SHAPE_CASES,
  { name: 'generation 0 is the board itself', picture: '.O.. ..O. OOO.', generations: 0 },
  { name: 'a blinker lies across the left and right edges', picture: '..... ..... OO..O ..... .....' },
  { name: 'a blinker lies across the top and bottom edges', picture: '..O.. ..O.. ..... ..... ..O..' },
  { name: 'the four corners are a block', picture: 'O...O ..... ..... O...O' },
  {
    name: 'a glider comes back to where it began',
    picture: '.O.... ..O... OOO... ...... ...... ......',
    generations: 24,
  },
]
