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

/** Between them they tell apart mistakes that differ only in a detail: which count, which neighbour, which side. */
const DETAIL_CASES: readonly FixedCase[] = [
  {
    name: 'live and dead cells with every number of neighbours',
    picture: '.O...OOOO ...O.OOO. .......OO ....OOOOO ..O.OOOOO .O..O.OOO ..OOOOOOO',
  },
  {
    name: 'a tall board that is busy on every side',
    picture: '...OO. .OO... O..... .O..O. O.OO.. OO.O.O O...OO OOOOOO .OOOO.',
  },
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
  { name: 'the first row and column count as neighbours', picture: '...O OOO. OO..', exposes: 'tight-bounds' },
  { name: 'an edge is not counted twice', picture: '.... ..O. .O..', exposes: 'clamped-edges' },
  { name: 'a row does not run on into the next', picture: 'OO.. ...O O...', exposes: 'row-spill' },
  { name: 'what lies outside is not alive', picture: '...O O.OO ..O.', exposes: 'live-edges' },
  { name: 'the width is not the height', picture: '.O.O .OOO ..O.', exposes: 'swapped-size' },
  { name: 'each of the eight neighbours counts once', picture: '.OOO ..O. O...', exposes: 'wrong-neighbours' },
  { name: 'the counts for birth and survival are exact', picture: '.O.O .OO. ....', exposes: 'wrong-rule' },
  { name: 'a live cell is 1', picture: '.OOO .OOO O.OO', exposes: 'other-live-value' },
  { name: 'each row is an array of its own', picture: '..O. OO.O .O..', exposes: 'shared-rows' },
  ...DETAIL_CASES,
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
  { name: 'only the outside is cropped', picture: 'OOOO. OOO.O .O... .OO.O', exposes: 'over-cropped' },
  {
    name: 'each generation starts from the one before',
    picture: 'OOOO ...O .OOO',
    generations: 3,
    exposes: 'one-generation',
  },
  { name: 'the counts for birth and survival are exact', picture: 'O..O ..O. OOOO', exposes: 'wrong-rule' },
  { name: 'each of the eight neighbours counts once', picture: '..O. O.OO ....', exposes: 'wrong-neighbours' },
  ...DETAIL_CASES,
]

export const TORUS_CASES: readonly FixedCase[] = [
  ...RULE_CASES,
  ...SHAPE_CASES,
  { name: 'generation 0 is the board itself', picture: '.O.. ..O. OOO.', generations: 0 },
  { name: 'a blinker lies across the left and right edges', picture: '..... ..... OO..O ..... .....' },
  { name: 'a blinker lies across the top and bottom edges', picture: '..O.. ..O.. ..... ..... ..O..' },
  { name: 'a blinker at the foot of a tall board', picture: '.... .... .... .... .O.. .O.. .O.. ....' },
  { name: 'a blinker at the end of a wide board', picture: '........ ....OOO. ........ ........' },
  { name: 'the four corners are a block', picture: 'O...O ..... ..... O...O' },
  {
    name: 'a glider comes back to where it began',
    picture: '.O.... ..O... OOO... ...... ...... ......',
    generations: 24,
  },
  { name: 'opposite edges touch', picture: '.O.O OO.. ....', exposes: 'dead-edges' },
  { name: 'the bottom and right edges wrap too', picture: 'O.O. OOO. OO..', exposes: 'negative-index' },
  { name: 'index -1 is the last, not the second', picture: 'O..O ..O. ...O', exposes: 'clamped-edges' },
  { name: 'a row wraps round to its own start', picture: '..O.. ..OO. OOO.. OO...', exposes: 'row-spill' },
  { name: 'the width is not the height', picture: '.O.. O... O..O', exposes: 'swapped-size' },
  {
    name: 'all cells change at once, in every generation',
    picture: '.OO. .... .OOO',
    generations: 2,
    exposes: 'in-place-update',
  },
  {
    name: 'nothing is left of an earlier generation',
    picture: '..... .OO.O .O.O. OO.O.',
    generations: 3,
    exposes: 'stale-cells',
  },
  { name: 'a cell is not its own neighbour', picture: '.O.. OO.. ...O', exposes: 'counts-self' },
  { name: 'each of the eight neighbours counts once', picture: 'OO.. O.OO ....', exposes: 'wrong-neighbours' },
  ...DETAIL_CASES,
]
