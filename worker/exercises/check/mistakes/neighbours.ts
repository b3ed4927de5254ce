/** Mistakes in which places are counted, and how often. */

import { EIGHT_NEIGHBOURS, type Neighbour } from '../program.ts'
import { CLASSIC, COMMON, listOf, type Mistake, mistakeMaker, RARE, type Rarity, UNCOMMON } from './mistake.ts'

const NAMES = [
  'above and to the left',
  'directly above',
  'above and to the right',
  'directly to the left',
  'directly to the right',
  'below and to the left',
  'directly below',
  'below and to the right',
]

/** By the neighbours' indices. */
const GROUP_NAMES: Readonly<Record<string, string>> = {
  '0257': 'the four diagonal neighbours',
  '1346': 'the four neighbours that share a side with the cell',
  '012': 'the three neighbours above',
  '567': 'the three neighbours below',
  '035': 'the three neighbours to the left',
  '247': 'the three neighbours to the right',
  '24567': 'the five neighbours below or to the right',
  '01235': 'the five neighbours above or to the left',
  '01234567': 'all eight neighbours',
}

const wrongNeighbours = mistakeMaker(
  'wrong-neighbours',
  'Count each of the eight once: the row and column offsets are -1, 0 and 1 in every pairing but (0, 0). Check the ' +
    'list of offsets for a slip, the ends of both loops, and the test that skips the cell itself.',
)

function clauseFor(weights: string, weight: string, fate: string): string[] {
  const indices = [...weights].flatMap((one, i) => (one === weight ? [i] : []))
  if (indices.length === 0) return []
  const group = GROUP_NAMES[indices.join('')] ?? listOf(indices.map((i) => `the neighbour ${NAMES[i]}`))
  return [`${group} ${indices.length === 1 ? 'is' : 'are'} ${fate}`]
}

/** @param weights How often each of the eight is counted, as digits in reading order. */
function weighted(rarity: Rarity, weights: string): Mistake {
  const neighbours: Neighbour[] = []
  for (const [i, { dx, dy }] of EIGHT_NEIGHBOURS.entries()) {
    if (weights[i] !== '0') neighbours.push({ dx, dy, weight: Number(weights[i]) })
  }
  return wrongNeighbours(rarity, { neighbours }, () =>
    [...clauseFor(weights, '0', 'never counted'), ...clauseFor(weights, '2', 'counted twice')].join(', and '),
  )
}

const SOUND = '11111111'
const INDICES = [...SOUND].map((_, i) => i)
const withWeight = (weights: string, i: number, weight: number): string =>
  `${weights.slice(0, i)}${weight}${weights.slice(i + 1)}`

const LIKELY_WEIGHTS: readonly (readonly [Rarity, readonly string[]])[] = [
  [COMMON, INDICES.map((i) => withWeight(SOUND, i, 0))],
  // No diagonals; `dx != 0 && dy != 0`; `range(-1, 1)`; `dx != dy`; `dx + dy != 0`.
  [COMMON, ['01011010', '10100101', '11010000', '01111110', '11011011']],
  // One loop that starts late or ends early, or both that start late; a row or column that is skipped with the cell.
  [UNCOMMON, ['11111000', '11010110', '00011111', '01101011', '00001011', '11100111', '10111101', '11110000']],
  // A slip in one offset, which lands on another neighbour; or an offset that is listed twice.
  [UNCOMMON, INDICES.flatMap((i) => INDICES.map((j) => withWeight(withWeight(SOUND, i, 0), j, 2)))],
  // A wrong sign for a whole row or column.
  [UNCOMMON, ['22211000', '00011222', '21020210', '01202012']],
]

const LIKELY = new Set([SOUND, ...LIKELY_WEIGHTS.flatMap(([, all]) => all)])

/** Loops whose offsets run from `first` to `last`. */
function square(first: number, last: number): Mistake {
  const offsets = Array.from({ length: last - first + 1 }, (_, i) => first + i)
  const neighbours = offsets
    .flatMap((dy) => offsets.map((dx) => ({ dx, dy, weight: 1 })))
    .filter(({ dx, dy }) => dx || dy)
  return wrongNeighbours(
    UNCOMMON,
    { neighbours },
    `the row and column offsets run from ${first} to ${last}, so that cells two steps away are counted`,
  )
}

export const neighbourMistakes = (): Mistake[] => [
  mistakeMaker('counts-self', 'Skip the offset (0, 0), or subtract the cell from the sum.')(
    CLASSIC,
    { self: 'counted' },
    'all nine cells of the 3 x 3 square are counted, so that a live cell has itself as one neighbour too many',
  ),
  ...LIKELY_WEIGHTS.flatMap(([rarity, all]) => all.map((weights) => weighted(rarity, weights))),
  square(-1, 2),
  square(-2, 2),
  square(0, 2),
]

/** Every other way to count each neighbour up to `most` times. They are made one at a time, as there are thousands. */
export function* otherWeights(most: 1 | 2): Generator<Mistake> {
  for (let code = 0; code < (most + 1) ** 8; code++) {
    const weights = code.toString(most + 1).padStart(8, '0')
    if (!LIKELY.has(weights) && (most === 1 || weights.includes('2'))) yield weighted(RARE, weights)
  }
}
