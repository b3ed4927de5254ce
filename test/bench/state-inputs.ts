/** The benchmarks' rows for reading and writing cells with states. */

import { MIB } from '../../worker/life/index.ts'
import { seededRandom } from '../support/cells.ts'

const RULE = 'rule=/2/256&generations=0'
const HEADER = 'x = 0, y = 0, rule = /2/256\n'

/** `head`, then as many items as fit, then `tail`. */
const filled =
  (head, item, tail = '') =>
  (room) => {
    const [items, random] = [[], seededRandom(1970)]
    for (let left = room - head.length - tail.length; ; ) {
      const next = item(random, items.length)
      left -= next.length
      if (left < 0) return head + items.join('') + tail
      items.push(next)
    }
  }

const stateFrom = (random, states = 256) => 1 + Math.floor(random() * (states - 1))

function letters(state, prefixes = 'pqrstuvwxy') {
  return (prefixes[Math.floor((state - 1) / 24) - 1] ?? '') + String.fromCharCode(65 + ((state - 1) % 24))
}

const rleRow = (states, width) => (random) =>
  `${Array.from({ length: width }, () => letters(stateFrom(random, states))).join('')}$`
const rleSoup = (states, width = 2048) => filled(HEADER, rleRow(states, width), '!')
const smaller = (make, part) => (room) => make(room / part)

/** Every line is one more distinct square. */
function macrocell(room) {
  const random = seededRandom(1970)
  const lines = ['[M2]', '#R /2/256']
  let count = 0
  const node = (level) => {
    const children = [0, 1, 2, 3].map(() =>
      level === 1 ? stateFrom(random) : count < Math.min(650_000, room / 24) ? node(level - 1) : 0,
    )
    lines.push(`${level} ${children.join(' ')}`)
    return ++count
  }
  node(11)
  return lines.join('\n')
}

/** A few distinct leaves over a vast square. */
const tiled = (level) => () =>
  [
    '[M2]',
    '#R /2/256',
    '1 255 2 255 128',
    ...Array.from({ length: level - 1 }, (_, i) => `${i + 2}${` ${i + 1}`.repeat(4)}`),
  ].join('\n')

const TABLE = '@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n'
const longTable = (room) => `x = 1, y = 1\nB!\n${TABLE}${'#\n'.repeat(Math.min(MIB, room) / 2 - 100)}`

const point = (side) => (random) => `[${Math.floor(random() * side)},${Math.floor(random() * side)},255],`

const INPUTS = [
  ['RLE in 256 states', 'format=none', rleSoup(256)],
  ['RLE in 3 states', 'format=none', rleSoup(3)],
  ['RLE of one high state', 'format=none', filled(HEADER, () => `${'yO'.repeat(2000)}$`)],
  ['RLE of long runs', 'format=none', filled(HEADER, () => '40000yO$')],
  ['RLE of wide rows', 'format=none', rleSoup(256, 60_000)],
  ['RLE of lone cells', 'format=none', filled(HEADER, (_, i) => (i % 40_000 === 0 ? '16$' : '31.yO'))],
  ['History, folded', 'rule=LifeHistory&format=none', rleSoup(6)],
  [
    'a board',
    'format=none',
    filled(
      '[',
      (random) => `[${Array.from({ length: 1000 }, () => stateFrom(random, 4))}],`,
      `[${'0,'.repeat(999)}0]]`,
    ),
  ],
  ['CSV', 'format=none', filled('', () => `${'255,'.repeat(999)}9\n`)],
  ['one row of digits', 'format=none', filled('', () => '2222')],
  ['one row of zeros', 'format=none', filled('2', () => '0000')],
  ['a picture', 'format=none', filled('', () => `${'.O..'.repeat(250)}\n`)],
  ['a column of digits', 'format=none', filled('', () => '2\n')],
  ['titles with numbers', 'format=none', filled('', () => `${'Take 2 of 3 '.repeat(16)}\n`, '2,3')],
  ['dense points', 'format=none', filled('{"points":[', point(1000), '[0,0,255]]}')],
  ['scattered points', 'format=none', filled('{"points":[', point(1e7), '[0,0,255]]}')],
  ['macrocell', 'format=none', macrocell],
  [
    'MCell',
    'format=none',
    filled('#MCell\n', (random) =>
      `#L ${Array.from({ length: 999 }, () => letters(stateFrom(random, 4)))}$\n`.replaceAll(',', ''),
    ),
  ],
  ['MCell settings', 'format=none', filled('#MCell\n', () => '#WRAP 1\n')],
  ['dbLife', 'format=none', filled('!\n', () => `${'2O.O.'.repeat(400)}\n`)],
  ['dbLife after plaintext', 'format=none', filled('!\n', () => 'O\n', '2O')],
  ['at signs after RLE', 'format=none', filled('o!', () => '\n@')],
  ['rule comments', 'format=none', filled('[M2]\n#@ @RULE T\n', () => '#@ \n')],
  ...['rle', 'macrocell', 'board', 'points'].flatMap((format) => [
    [`a soup as ${format}`, `format=${format}`, smaller(rleSoup(256), 4)],
    [`a soup of 3 states as ${format}`, `format=${format}`, smaller(rleSoup(3), 2)],
    [`a tiled square as ${format}`, `format=${format}`, tiled(11)],
  ]),
  [
    'lone cells as macrocell',
    'format=macrocell',
    filled(HEADER, (random, i) =>
      i > 80_000 ? ' ' : i % 300 === 0 ? '37$' : `${stateFrom(random)}.${letters(stateFrom(random))}`,
    ),
  ],
].map(([name, query, make]) => ({
  name: `states: ${name}`,
  query: query.includes('rule=') ? `${query}&generations=0` : `${RULE}&${query}`,
  make,
}))

export const AWKWARD_STATE_INPUTS = [
  ...INPUTS,
  ...['rle', 'macrocell'].map((format) => ({
    name: `states: a long table in each frame as ${format}`,
    path: 'frames',
    query: `count=10000&format=${format}`,
    make: longTable,
  })),
]

export const LARGEST_STATE_INPUTS = INPUTS.filter(
  ({ name }) => !/tiled|settings|signs|dbLife|CSV|long runs|one high/.test(name),
).map((row) => ({ ...row, make: () => row.make(16 * MIB - 1024) }))
