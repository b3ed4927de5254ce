/** Mistakes in what lies at and past the sides of the board, and in its size. */

import type { Edges } from '../../../life/index.ts'
import { type FlatBoard, framed } from '../flat-board.ts'
import { type Edge, FITTED, FIXED_SIZE, heightBy, SIDES, type Side, type Sizes, widthBy } from '../program.ts'
import {
  type Change,
  CLASSIC,
  COMMON,
  edgesOf,
  isSymmetric,
  linesOf,
  type Mistake,
  mistakeMaker,
  RARE,
  SIDE_SETS,
  UNCOMMON,
} from './mistake.ts'

const on = (sides: readonly Side[], edge: Edge): Change => Object.fromEntries(sides.map((side) => [side, edge]))

const BOUNDS_CURE = 'Read a neighbour only if 0 <= row < height and 0 <= column < width.'
const WRAP_CURE =
  'Here opposite edges are joined: read each neighbour at row (y + dy + height) % height and column ' +
  '(x + dx + width) % width.'
const GROW_CURE =
  'This universe has no edge: add a ring of dead cells before each generation, apply the rule to that ring too, and ' +
  'crop to the live cells afterwards.'

const cureFor = (edges: Edges): string =>
  edges === 'wrap' ? WRAP_CURE : `Everything outside the board is dead. ${BOUNDS_CURE}`

const isTopLeft = (sides: readonly Side[]): boolean => !sides.includes('bottom') && !sides.includes('right')
const isAxis = (sides: readonly Side[]): boolean => ['top,bottom', 'left,right'].includes(sides.join())

function negativeIndex(edges: Edges): Mistake[] {
  const make = mistakeMaker(
    'negative-index',
    'In Python board[-1] is the last row and raises no IndexError, so catching that error, or testing only the ' +
      `upper bound, misses it. ${cureFor(edges)}`,
  )
  const onlyTopLeft = 'the top and left edges wrap, but not the bottom and right'
  if (edges === 'wrap') return [make(CLASSIC, on(['bottom', 'right'], 'dead'), onlyTopLeft)]
  const sliced = mistakeMaker('negative-index', 'A slice from -1 starts at the far end. Start it at max(0, i - 1).')
  return [
    make(CLASSIC, on(['top', 'left'], 'wrap'), onlyTopLeft),
    make(UNCOMMON, { top: 'wrap' }, 'row -1 is read as the last row, though no other edge wraps'),
    make(UNCOMMON, { left: 'wrap' }, 'column -1 is read as the last column, though no other edge wraps'),
    ...SIDE_SETS.filter(isTopLeft).map((sides) =>
      sliced(
        UNCOMMON,
        { ...on(sides, 'slice'), self: 'subtracted' },
        `the cells of ${linesOf(sides)} look for their neighbours in the slice [-1:2], and find none`,
      ),
    ),
  ]
}

function wrapsEdges(): Mistake[] {
  const make = mistakeMaker('wraps-edges', `An index taken modulo the size does that. ${cureFor('dead')}`)
  const joined = 'opposite edges are joined'
  return [
    make(CLASSIC, on(SIDES, 'wrap'), joined),
    make(UNCOMMON, { ...on(SIDES, 'wrap'), self: 'excluded' }, joined),
    make(
      UNCOMMON,
      { ...on(['top', 'left'], 'remainder'), ...on(['bottom', 'right'], 'wrap') },
      'a neighbour past the bottom and right edges is read from the far side of the board',
    ),
    ...SIDE_SETS.filter((sides) => sides.length < 4 && !isTopLeft(sides)).map((sides) =>
      make(
        isAxis(sides) || isSymmetric(sides) ? UNCOMMON : RARE,
        on(sides, 'wrap'),
        `a neighbour past ${edgesOf(sides)} is read from the far side of the board`,
      ),
    ),
  ]
}

function unjoinedEdges(): Mistake[] {
  const make = mistakeMaker('dead-edges', `${WRAP_CURE} In most languages -1 % n is -1, so add the size first.`)
  return [
    ...SIDE_SETS.filter((sides) => sides.join() !== 'bottom,right').map((sides) =>
      make(
        sides.length === 4 ? CLASSIC : isAxis(sides) || isSymmetric(sides) ? COMMON : UNCOMMON,
        on(sides, 'dead'),
        `everything past ${edgesOf(sides)} is taken for dead`,
      ),
    ),
    make(COMMON, on(['top', 'left'], 'remainder'), 'everything past the top and left edges is taken for dead'),
    make(UNCOMMON, { hasCorners: false }, 'the edges wrap, but a corner cell never sees the opposite corner'),
    mistakeMaker(
      'wrong-neighbours',
      'Skip the offset (0, 0), and not every place that equals the one that the cell has.',
    )(
      UNCOMMON,
      { self: 'excluded' },
      'a neighbour that wraps round to the cell itself, on a board one cell wide or high, is not counted',
    ),
  ]
}

function cannotGrow(): Mistake[] {
  const make = mistakeMaker('dead-edges', GROW_CURE)
  const within = 'no cell can be born outside the board that was given'
  const wraps = mistakeMaker('wraps-edges', GROW_CURE)
  return [
    make(CLASSIC, { growth: FIXED_SIZE }, within),
    make(CLASSIC, { growth: { ...FIXED_SIZE, crops: 'at the end' } }, within),
    make(CLASSIC, { growth: { ...FITTED, sides: [] } }, 'the board is cropped, but never grows'),
    ...[1, 2, 3, 4, 5, 10].map((margin) =>
      make(
        margin === 1 ? COMMON : UNCOMMON,
        { growth: { margin, sides: [], crops: 'at the end' } },
        `the board gets a margin of ${margin} at the start, and no cell can be born past that`,
      ),
    ),
    ...SIDE_SETS.filter((sides) => sides.length < 4).flatMap((stuck) =>
      (['each generation', 'at the end'] as const).map((crops) =>
        make(
          isSymmetric(stuck) ? COMMON : UNCOMMON,
          { growth: { margin: 0, sides: SIDES.filter((side) => !stuck.includes(side)), crops } },
          `no cell can be born past ${edgesOf(stuck)}`,
        ),
      ),
    ),
    ...(['never', 'at the end'] as const).map((crops) =>
      wraps(
        COMMON,
        { ...on(SIDES, 'wrap'), growth: { ...FIXED_SIZE, crops } },
        'the board keeps its size, and its opposite edges are joined',
      ),
    ),
  ]
}

function tightBounds(): Mistake[] {
  const make = mistakeMaker(
    'tight-bounds',
    `Look for > 0 in place of >= 0, or < size - 1 in place of < size. ${BOUNDS_CURE}`,
  )
  return SIDE_SETS.flatMap((sides) => {
    const effect = (): string => `the cells of ${linesOf(sides)} are never counted as neighbours`
    const isLikely = isSymmetric(sides) || sides.length === 1
    return [
      make(isLikely ? COMMON : UNCOMMON, on(sides, 'tight'), effect),
      make(isLikely ? UNCOMMON : RARE, { ...on(sides, 'tight'), self: 'subtracted' }, effect),
      make(
        isLikely ? UNCOMMON : RARE,
        on(sides, 'tight-across'),
        () => `the cells of ${linesOf(sides)} are never counted by their neighbours further in`,
      ),
    ]
  })
}

function clampedEdges(edges: Edges): Mistake[] {
  const make = mistakeMaker('clamped-edges', cureFor(edges))
  return SIDE_SETS.flatMap((sides) => {
    const rarity = sides.length === 4 ? COMMON : isSymmetric(sides) || isAxis(sides) ? UNCOMMON : RARE
    const past = `an index past ${edgesOf(sides)}`
    const mirrored = `${past} is mirrored back onto the board, as abs(-1) is 1`
    const clamped = `${past} is moved back onto the board, as by min and max, so that cells there are counted again`
    return [
      make(rarity, on(sides, 'clamp'), clamped),
      make(rarity === COMMON ? UNCOMMON : RARE, { ...on(sides, 'clamp'), self: 'excluded' }, clamped),
      ...(isSymmetric(sides) ? [make(UNCOMMON, on(sides, 'reflect'), mirrored)] : []),
      ...(isSymmetric(sides) && isTopLeft(sides) ? [make(UNCOMMON, on(sides, 'abs'), mirrored)] : []),
    ]
  })
}

function rowSpill(edges: Edges): Mistake[] {
  const make = mistakeMaker(
    'row-spill',
    `Deal with the column before you work out row * width + column. ${cureFor(edges)}`,
  )
  const effect = 'the end of each row neighbours the start of the next, as in a flat array'
  return [
    make(COMMON, on(['left', 'right'], 'spill'), effect),
    make(UNCOMMON, on(['left', 'right'], 'spill-within'), effect),
    ...(['spill', 'spill-within'] as const).flatMap((edge) => [
      make(RARE, { left: edge }, 'column -1 is read as the end of the row before, as in a flat array'),
      make(RARE, { right: edge }, 'the column after the last is read as the start of the next row, as in a flat array'),
    ]),
  ]
}

function liveEdges(edges: Edges): Mistake[] {
  const make = mistakeMaker('live-edges', `A test such as cell !== 0 is true of undefined. ${cureFor(edges)}`)
  return SIDE_SETS.filter((sides) => sides.length === 4 || isAxis(sides)).map((sides) =>
    make(UNCOMMON, on(sides, 'alive'), `the places past ${edgesOf(sides)} are counted as alive`),
  )
}

function skipsBorder(): Mistake[] {
  const make = mistakeMaker(
    'skips-border',
    'Loop over every row and column, from 0 to the last, and test the place of each neighbour instead.',
  )
  const inside = (board: FlatBoard): FlatBoard =>
    framed(board, 1, 1, Math.max(0, board.width - 2), Math.max(0, board.height - 2))
  return [
    ...SIDE_SETS.flatMap((skipped) =>
      (['kept', 'cleared'] as const).map((unvisited) =>
        make(
          skipped.length === 4 ? CLASSIC : isSymmetric(skipped) ? COMMON : UNCOMMON,
          { skipped, unvisited },
          () =>
            `the rule is never applied to the cells of ${linesOf(skipped)}, which ` +
            (unvisited === 'kept' ? 'stay as they were' : 'all end up dead'),
        ),
      ),
    ),
    make(UNCOMMON, { finish: inside }, 'the outer ring is left out of the answer'),
  ]
}

const MISTAKEN_SIZES: readonly (readonly [Sizes, string])[] = [
  ['height', 'the height is used as the width too'],
  ['width', 'the width is used as the height too'],
  ['swapped', 'the width and the height are swapped'],
]

function swappedSize(): Mistake[] {
  const make = mistakeMaker(
    'swapped-size',
    'The height is the number of rows, and the width is the length of one row. A square board hides the difference.',
  )
  return MISTAKEN_SIZES.flatMap(([sizes, effect]) => {
    const resized = (board: FlatBoard): FlatBoard => framed(board, 0, 0, widthBy(sizes, board), heightBy(sizes, board))
    const inBounds = `${effect} where a neighbour's place is worked out`
    const rarity = sizes === 'height' ? COMMON : UNCOMMON
    return [
      make(COMMON, { bounds: sizes }, inBounds),
      ...(['kept', 'cleared'] as const).flatMap((unvisited) => [
        make(rarity, { bounds: sizes, loops: sizes, unvisited }, effect),
        make(UNCOMMON, { bounds: sizes, loops: sizes, unvisited, readsUndefined: true }, effect),
        make(UNCOMMON, { bounds: sizes, unvisited, readsUndefined: true }, inBounds),
        make(rarity, { loops: sizes, unvisited }, `${effect} in the loops over the cells`),
      ]),
      make(rarity, { load: resized }, `${effect}, so that the new board has another shape`),
      make(UNCOMMON, { finish: resized }, `${effect} where the new board is made`),
    ]
  })
}

export function edgeMistakes(edges: Edges): Mistake[] {
  const anywhere = [...negativeIndex(edges), ...clampedEdges(edges), ...rowSpill(edges), ...liveEdges(edges)]
  if (edges === 'wrap') return [...unjoinedEdges(), ...anywhere, ...skipsBorder(), ...swappedSize()]
  if (edges === 'dead') return [...wrapsEdges(), ...tightBounds(), ...anywhere, ...skipsBorder(), ...swappedSize()]
  // A ring of dead cells hides most of these, until the board fails to grow as well.
  const hidden = [...tightBounds(), ...anywhere, ...swappedSize()].filter(({ rarity }) => rarity <= COMMON)
  return [...cannotGrow(), ...hidden.map((mistake): Mistake => ({ ...mistake, rarity: UNCOMMON }))]
}
