/** The rows of the budget and memory benchmarks for parts, soups, flat boards and batches. */

import { MIB } from '../../worker/life/index.ts'
import { seededRandom } from '../support/cells.ts'

/** As many items as the field and the body's limit allow. */
const listOf =
  (field, most, item) =>
  (room = 16 * MIB) => {
    const [items, random] = [[], seededRandom(1970)]
    for (let left = room - 32; items.length < most; ) {
      const next = JSON.stringify(item(random, items.length))
      left -= next.length + 1
      if (left < 0) break
      items.push(next)
    }
    return `{"${field}":[${items}]}`
  }

const parts = (item) => listOf('parts', 1000, item)
const requests = (item) => listOf('requests', 10_000, item)
const evolving = (item) => requests((random, i) => ({ operation: 'evolve', ...item(random, i) }))

const board = (random, side) =>
  Array.from({ length: side }, () => Array.from({ length: side }, () => Number(random() < 0.375)))
const scattered = (random, count, side) =>
  Array.from({ length: count }, () => [0, 0].map(() => Math.floor(random() * side)))
const ruleOf = (i) =>
  `B3${i & 1 ? '6' : ''}/S23${(i >> 1).toString(4).replace(/./g, (digit, at) => ['4a', '4e', '5c', '6n'][(+digit + at) % 4])}`

function flat(room = 16 * MIB) {
  const side = Math.floor(Math.sqrt(room / 2 - 32))
  return JSON.stringify({ board: board(seededRandom(1970), side).flat(), width: side, height: side })
}

/** Fills the body to its limit, so that all of it is held while the work is done. */
const padded = (make) => () => make().padEnd(16 * MIB - 1024)

const FIGURES = 'generations=0&format=none'

const PARTS = [
  [
    'gliders',
    parts((_, i) => ({ pattern: 'glider', generations: 5, transform: 'rot90', x: i * 37, y: (i * i) % 999 })),
  ],
  ['far apart', parts((_, i) => ({ pattern: 'o!', x: `${7n ** BigInt(i + 200) % 2n ** 510n}`, y: `-2^${i % 511}` }))],
  [
    'boards over each other',
    parts((random, i) => ({ board: board(random, 88), transform: 'rot270', x: i % 61, y: i % 53 })),
  ],
  ['streams out of step', parts((_, i) => ({ pattern: 'gosper-glider-gun', generations: '2^40', x: i * 101 }))],
  ['many rules', parts((_, i) => ({ pattern: `x = 1, y = 1, rule = B36/S23${' '.repeat(i % 99)}History\no!` }))],
  ['scattered points', listOf('parts', 1, (random) => ({ points: scattered(random, 5000, 1e7) }))],
].map(([name, make]) => ({ name: `parts: ${name}`, query: FIGURES, make }))

const SOUPS = [
  ['the largest', 'soupSize=4096'],
  ['the largest, with a symmetry', 'soupSize=4096&symmetry=D8_4'],
  ['the largest, with a density', 'soupSize=4096&density=0.3'],
  ['small, with all three', 'soupSize=150&density=0.3&symmetry=C4_1'],
].map(([name, fields]) => ({ name: `soup: ${name}`, query: `soup=a&${fields}&${FIGURES}`, make: () => '' }))

const BATCHES = [
  ['boards', evolving((random) => ({ board: board(random, 25), edges: 'dead' }))],
  ['one cell each', evolving(() => ({ points: [[0, 0]], format: 'none' }))],
  ['names', evolving(() => ({ pattern: 'glider' }))],
  ['rules', evolving((_, i) => ({ soup: `${i}`, rule: ruleOf(i), format: 'none' }))],
  ['rules in files', evolving((_, i) => ({ pattern: `x = 1, y = 1, rule = ${ruleOf(i)}\no!` }))],
  ['far cells', evolving(() => ({ parts: [{ pattern: 'o!', x: '2^510' }, { pattern: 'o!' }], generations: 0 }))],
  ['unknown names', evolving((_, i) => ({ pattern: `a rather long name that no pattern has ${i}` }))],
  ['unknown fields', evolving((_, i) => ({ [`generatoins${i}`]: 1 }))],
  ['analyses of blocks', requests(() => ({ operation: 'analyze', board: JSON.parse('[[1,1],[1,1]]') }))],
  ['analyses in rules', requests((_, i) => ({ operation: 'analyze', points: [[0, 0]], rule: ruleOf(i) }))],
  ['analyses of soups', requests((_, i) => ({ operation: 'analyze', soup: `${i}` }))],
  ['frames', requests(() => ({ operation: 'frames', pattern: 'glider', count: 2 }))],
  [
    'checks',
    requests((random) => ({ operation: 'check', board: board(random, 4), actual: board(random, 4), edges: 'dead' })),
  ],
  ['searches', requests((_, i) => ({ operation: 'patterns', q: `${'e '.repeat(50)}z${i}` }))],
  ['exercises', requests(() => ({ operation: 'exercises', exercise: 'infinite', count: 0 }))],
].map(([name, make]) => ({ name: `batch: ${name}`, path: 'batch', query: '', make }))

const FLAT = { name: 'flat board', query: 'edges=wrap&format=rle', make: flat }

export const AWKWARD_BUILT_INPUTS = [...PARTS, ...SOUPS, FLAT, ...BATCHES]

const whole = (field, item) => padded(listOf(field, 1, item))
const oneRequest = (fields) => whole('requests', (random) => ({ operation: 'evolve', ...fields(random) }))

export const LARGEST_BUILT_INPUTS = [
  FLAT,
  PARTS[1],
  PARTS[2],
  SOUPS[2],
  BATCHES[0],
  {
    name: 'parts: a near-limit tree',
    query: FIGURES,
    make: whole('parts', (random) => ({ points: scattered(random, 1.3e6, 1e4) })),
  },
  {
    name: 'parts: large ones, turned and joined',
    query: FIGURES,
    make: padded(
      listOf('parts', 2, (random, i) => ({
        points: scattered(random, 1e5, 3500),
        transform: 'rot90',
        x: i * 3601,
        y: i,
      })),
    ),
  },
  {
    name: 'batch: a near-limit tree',
    path: 'batch',
    query: '',
    make: oneRequest((random) => ({
      points: scattered(random, 1.3e6, 1e4),
      generations: 0,
      format: 'macrocell',
      window: '9,9,9980,9980',
    })),
  },
  {
    name: 'batch: a tree that grows, after large answers',
    path: 'batch',
    query: '',
    make: padded(
      listOf('requests', 2, (random, i) =>
        i === 0
          ? { operation: 'evolve', soup: 'a', soupSize: 1900, generations: 0, format: 'board' }
          : {
              operation: 'evolve',
              points: scattered(random, 8000, 9000),
              rule: 'B1/S1',
              generations: 45,
              format: 'macrocell',
              window: '9,9,8900,8900',
            },
      ),
    ),
  },
]
