/**
 * The rows of the budget benchmark. A new operation adds its own here.
 *
 * `path` is below /v1, and `evolve` by default. `make` gives the body of a POST, and is told how many bytes the profile
 * allows, so that one row is as large as it may be on each.
 */

import { gzipSync } from 'node:zlib'
import {
  collidingSectors,
  deepPopulations,
  emptyBlocks,
  farRow,
  MacrocellText,
  manyBlocks,
  rowOfLeaves,
} from '../support/awkward.ts'
import { seededRandom } from '../support/cells.ts'
import { AWKWARD_BUILT_INPUTS } from './built-inputs.ts'
import { AWKWARD_CHECKS } from './checks.ts'
import { ANALYSES_AS_A_WHOLE, AWKWARD_RULE_FILES } from './rule-files.ts'
import { AWKWARD_STATE_INPUTS } from './state-inputs.ts'
import { AWKWARD_STATE_PICTURES } from './state-pictures.ts'
import { AWKWARD_STATE_RUNS } from './state-runs.ts'

/** `head`, then `unit` as often as fits, then `tail`. */
const repeated =
  (head, unit, tail = '') =>
  (room) =>
    head + unit.repeat(Math.floor((room - head.length - tail.length) / Buffer.byteLength(unit))) + tail

/** As `repeated`, with items that differ. */
const listed = (head, item, separator, tail) => (room) => {
  const [items, random] = [[], seededRandom(1970)]
  for (let left = room - head.length - tail.length; ; ) {
    const next = item(random, items.length)
    left -= next.length + separator.length
    if (left < 0) return head + items.join(separator) + tail
    items.push(next)
  }
}

const cells = (random, count, marks) => Array.from({ length: count }, () => marks[Number(random() < 0.375)])
const sideFor = (count) => Math.floor(Math.sqrt(count))
const place = (random, side) => [0, 0].map(() => Math.floor(random() * side))

function rows(side, marks, between = '') {
  const random = seededRandom(1970)
  return Array.from({ length: side }, () => cells(random, side, marks).join(between))
}

const soup = (side) => `x = 0, y = 0\n${rows(side, 'bo').join('$\n')}!`
const board = (side) => `[[${rows(side, '01', ',').join('],[')}]]`
const largeSoup = (room) => soup(sideFor(room) - 4)
/** Its reading leaves most of the budget for what follows. */
const middlingSoup = (room) => soup(sideFor(room / 8))
const deep = (room) => deepPopulations(room > 2 ** 20 ? 5 : 1).text
const FAR = 2n ** 510n

function tiled(block, levels) {
  const text = new MacrocellText()
  let node = text.block(block)
  for (let level = 4; level <= levels; level++) node = text.branch(level, node, node, node, node)
  return String(text)
}

const BLOCKS = '$.**$.**$'
const FORM_HEAD = '--edge\r\nContent-Disposition: form-data; name="pattern"\r\n\r\n'

const reading = (name, make) => ({ name: `read: ${name}`, query: 'generations=0&format=none', make })

const READING = [
  reading('a soup as RLE', largeSoup),
  reading('one long run', () => 'x=1,y=1\n8388608o!'),
  reading('many long runs', () => `x=1,y=1\n${'2097152o16$'.repeat(127)}!`),
  reading('a row of far-flung cells', repeated('x=1,y=1\n', '99999999bo', '!')),
  reading('a column of far-flung cells', repeated('x=1,y=1\n', 'o99999999$', '!')),
  reading('a column of near cells', repeated('x=1,y=1\n', 'o16$', '!')),
  reading('a long run after a far gap', () => `x=1,y=1\no${FAR}b4000000o!`),
  reading('far gaps', repeated('x=1,y=1\n', `${2n ** 480n}b`, 'o!')),
  reading('RLE of many states', repeated('x=1,y=1,rule=LifeSuper\n', 'A.pAB$', '!')),
  reading('RLE of blanks', repeated('x=1,y=1\n', 'o ', '!')),
  reading('RLE with a fault at its end', repeated('x=1,y=1\n', '\n', '?')),
  reading('comments', repeated('', '#C é\n', 'o!')),
  reading('long comments', repeated('', `#C ${'é'.repeat(900)}\n`, 'o!')),
  reading('comments among the runs', repeated('x=1,y=1\n', '#C\n', 'o!')),
  reading('one long #CXRLE line', repeated('#CXRLE ', 'pos', '\nx=1,y=1\no!')),
  reading('far positions', repeated('#CXRLE ', `Pos=${FAR},${FAR} `, '\nx=1,y=1\no!')),
  reading('rule lines', repeated('[M2]\n', `#R ${'B3/S23'.repeat(30)}History\n`, '*$')),
  reading('titles', repeated('', `${'A title, of sorts. '.repeat(10)}\n`, 'x=1,y=1\no!')),
  reading('remarks', repeated('xs4_33\n', `${'Ä remark, öf sorts. '.repeat(9)}\n`)),
  reading('empty lines', repeated('', '\n', 'o!')),
  reading('fences', repeated('', '<code>\n')),
  reading('leaves with one hash', (room) => rowOfLeaves(Math.min(2 ** 16, Math.floor(room / 65)), true)),
  reading('sectors with one hash', (room) => {
    const points = collidingSectors(Math.min(2 ** 15, room / 64)).map((point) => point.join(' '))
    return listed('#Life 1.06\n', (_, i) => points[i % points.length], '\n', '')(room)
  }),
  reading(
    'scattered points',
    listed('{"points":[[', (random) => String(place(random, 1e7)), '],[', ']]}'),
  ),
  reading(
    'far points',
    listed('{"points":[["', (_, i) => `${FAR + (BigInt(i % 9999) << 480n)}","${-FAR}`, '"],["', '"]]}'),
  ),
  reading('points as floats', repeated('{"points":[', '[1e0,1.0],', '[0,0]]}')),
  reading('Life 1.05', repeated('#Life 1.05\n', `${'*'.repeat(99)}\n`)),
  reading('Life 1.05 far off', repeated(`#Life 1.05\n#P ${FAR} ${FAR}\n`, '.\n', '*')),
  reading('Life 1.06 corners', repeated('#Life 1.05\n', `#P ${FAR} ${FAR}\n`)),
  reading('an apgcode', repeated('xp2_', 'v')),
  reading('a board', (room) => board(sideFor(room / 2) - 2)),
  reading('a board of one column', repeated('[', '[1],', '[1]]')),
  reading('a board of booleans', repeated('[[', 'true, ', 'true]]')),
  reading('a picture', (room) => rows(sideFor(room) - 1, '.O').join('\n')),
  reading('a picture of one column', repeated('!\n', 'O\n')),
  reading('a table', (room) => rows(sideFor(room / 2) - 1, '01', ';').join('\n')),
  reading('an array literal', repeated('b = [', '[1, 0],\n', '[1, 0]]')),
  reading('huge populations', deep),
  reading('macrocell blocks', (room) => manyBlocks(Math.floor(room / 90), false)),
  reading('macrocell of short lines', repeated('[M2]\n#FRAMES\n', '*\n')),
  reading('gzip of empty dynamic blocks', (room) => emptyBlocks(room / 32, 'dynamic')),
  reading('gzip of empty fixed blocks', (room) => emptyBlocks(room / 2, 'fixed')),
  reading('gzip of many members', (room) => Buffer.concat(Array(Math.floor(room / 21)).fill(gzipSync('o')))),
  reading('gzip of a soup', (room) => gzipSync(largeSoup(room))),
  reading('a gzip bomb', (room) => gzipSync(Buffer.alloc(4 * room))),
  reading('UTF-16', (room) => Buffer.from(`\ufeff#C ${'康'.repeat(room / 4)}\no!`, 'utf16le')),
  reading('JSON of escapes', repeated('{"pattern":"#C ', '\\u00e9', '\\no!"}')),
  reading('JSON of blanks', repeated('{', ' ', '"pattern":"glider"}')),
  reading('JSON of brackets', repeated('{"board":', '[')),
  reading('a form of escapes', repeated('pattern=%23C', '%41', '%0Ao!')),
  reading('a form of near boundaries', repeated(`${FORM_HEAD}o!`, '\r\n--edg', '\r\n--edge--')),
]

const writing = (name, format, make, more = '') => ({
  name: `write: ${name} as ${format}`,
  query: `generations=0&format=${format}${more}`,
  make,
})

const WRITING = [
  ...['board', 'points', 'rle', 'plaintext', 'life106', 'macrocell'].map((format) =>
    writing('a soup', format, middlingSoup),
  ),
  ...['rle', 'points', 'life106'].flatMap((format) => [
    writing('a row of far-flung cells', format, () => farRow(486, 20)),
    writing('a shorter one', format, () => farRow(486, 13)),
    writing('a long row', format, () => farRow(6, 17)),
    writing('tiled blocks', format, () => tiled(BLOCKS, 11)),
  ]),
  writing('a solid square', 'rle', () => tiled('********$'.repeat(8), 14)),
  writing('an empty window', 'board', () => 'o!', '&window=0,0,350,350'),
  writing('blocks with one hash', 'macrocell', (room) => manyBlocks(Math.min(2 ** 16, Math.floor(room / 90)), true)),
  writing('huge populations', 'macrocell', deep),
  writing('huge populations in a window', 'macrocell', deep, `&window=${-FAR},12345,${FAR},${FAR}`),
]

const EVOLVING = [
  { name: 'evolve: a soup', query: 'generations=1e9&format=none', make: middlingSoup },
  { name: 'evolve: a soup, in part', query: 'generations=1e9&partial=true', make: middlingSoup },
  { name: 'evolve: a soup on a torus', query: 'generations=1e9&edges=wrap&rule=B2/S&format=none', make: middlingSoup },
  { name: 'evolve: an explosion, in part', query: 'pattern=r-pentomino&rule=B2/S&generations=1e9&partial=true' },
  { name: 'evolve: a rule by table', query: 'pattern=acorn&rule=B2-a3/S12-k3&generations=1e9&format=none' },
  { name: 'evolve: a gun to 2^256', query: 'pattern=gosper-glider-gun&generations=2^256' },
  { name: 'evolve: a puffer on narrow leaves', query: 'pattern=puffer-2&generations=2^256&format=none' },
  { name: 'evolve: huge populations', query: 'generations=2^200&format=none', make: deep },
  { name: 'evolve: B0 on the largest torus', query: 'pattern=glider&rule=B0/S8&grid=T8192,8192&format=none' },
  {
    name: 'evolve: B0 there, in part',
    query: 'pattern=glider&rule=B0/S8&grid=T8192,8192&generations=1e9&partial=true',
  },
  { name: 'evolve: a glider on the largest sphere', query: 'pattern=glider&grid=S8192&generations=1e9&format=none' },
  { name: 'evolve: a full torus', query: 'edges=wrap&format=none', make: () => tiled(BLOCKS, 13) },
  {
    name: 'evolve: the narrowest torus',
    query: 'points=[[0,0]]&rule=B13/S1&grid=T1,16384&generations=1e9&format=none',
  },
]

const GUN = 'pattern=gosper-glider-gun'

const FRAMES = [
  ['a blinker', 'pattern=blinker&format=none'],
  ['a blinker as RLE', 'pattern=blinker&format=rle'],
  ['a gun as macrocell', `${GUN}&format=macrocell`],
  ['a far generation', `${GUN}&start=2^255&format=board&scale=2^248`],
  ['a huge step', `${GUN}&step=2^250&format=none`],
  ['a block in a large grid', 'points=[[0,0],[0,1],[1,0],[1,1]]&grid=P8192,8192&format=none'],
  ['a far glider in a window', `format=points&window=${FAR},${FAR},9,9`, () => `#CXRLE Pos=${FAR},${FAR}\nbo$2bo$3o!`],
  ['long comments', 'format=rle', (room) => `${`#C ${'é'.repeat(20)}\n`.repeat(Math.min(1000, room / 256))}3o!`],
  ['huge populations', 'format=none', deep],
  ['a soup, zoomed out', 'format=board&scale=4&resume=true', middlingSoup],
].map(([name, query, make]) => ({ name: `frames: ${name}`, path: 'frames', query: `count=10000&${query}`, make }))

const PICTURES = ['svg', 'png', 'gif'].flatMap((type) =>
  [
    ['an empty grid', 'board=[]&edges=dead'],
    ['the largest size', 'pattern=glider&size=2048&gridlines=true'],
    ['a soup', 'size=2048', middlingSoup],
    ['a small soup', 'edges=wrap&size=256', () => soup(64)],
    ['huge populations', '', deep],
    ['a far generation', `${GUN}&start=2^255`],
  ].map(([name, query, make]) => ({ name: `${type}: ${name}`, path: `render.${type}`, query, make })),
)

const ANIMATIONS = [
  ['1,000 frames of a soup', 'edges=wrap&count=1000', () => soup(128)],
  ['1,000 tiny frames', 'pattern=blinker&count=1000&size=16'],
  ['1,000 huge steps', `${GUN}&count=1000&step=2^240&size=64`],
].map(([name, query, make]) => ({ name: `gif: ${name}`, path: 'render.gif', query, make }))

const SHEETS = ['svg', 'png'].flatMap((type) =>
  [
    ['counts in every cell', 'render', 'edges=wrap&size=2048&neighbours=true&changes=next', () => soup(200)],
    ['changes in a soup', 'render', 'size=2048&changes=previous&start=1', middlingSoup],
    [
      'a strip with counts',
      'strip',
      'edges=wrap&size=2048&count=100&columns=10&neighbours=true&changes=next',
      () => soup(14),
    ],
    ['a strip of a soup', 'strip', 'size=2048&count=100&changes=next', middlingSoup],
    ['a strip of huge steps', 'strip', `${GUN}&count=100&step=2^240&changes=next`],
    ['a strip of huge populations', 'strip', 'count=100', deep],
  ].map(([name, route, query, make]) => ({ name: `${type}: ${name}`, path: `${route}.${type}`, query, make })),
)

const CHARTS = [
  ['a blinker', 'pattern=blinker'],
  ['a soup', '', middlingSoup],
  ['huge steps', `${GUN}&step=2^240`],
  ['huge populations', '', deep],
].map(([name, query, make]) => ({ name: `chart: ${name}`, path: 'chart.svg', query: `count=10000&${query}`, make }))

const DETAILS = [
  ['a dirty puffer', 'pattern=puffer-2'],
  ['a long period', 'pattern=60p312'],
  ['a long cycle', 'pattern=glider&grid=K200*,200'],
  ['many blocks', '', () => tiled(BLOCKS, 7)],
  ['a soup', '', middlingSoup],
].map(([name, query, make]) => ({ name: `details: ${name}`, path: 'analyze', query: `details=true&${query}`, make }))

const ANALYSES = [
  ['a methuselah', 'pattern=acorn'],
  ['an explosion', 'pattern=r-pentomino&rule=B2/S'],
  ['a soup', '', middlingSoup],
  ['a soup on a torus', 'edges=wrap', middlingSoup],
  ['many blocks', '', () => tiled(BLOCKS, 10)],
  ['huge populations', '', deep],
  ['far-flung cells', 'rule=B3/S023', () => farRow(486, 10)],
  ['a glider on the largest torus', 'pattern=glider&grid=T8192,8192'],
].map(([name, query, make]) => ({ name: `analyze: ${name}`, path: 'analyze', query, make }))

const CENSUSES = [
  ["Conway's rule", ''],
  ['a symmetry', 'symmetry=D8_1'],
  ['soups that die at once', 'rule=B/S'],
  ['soups of many objects', 'rule=B/S012345678&symmetry=C2_4'],
  ['a fast explosion', 'rule=B2/S'],
  ['a slow explosion', 'rule=B37/S23&symmetry=D8_4'],
  ['an explosion by table', 'rule=B2-a3/S12-k3'],
  ['replicators', 'rule=B36/S23&start=88'],
  ['long periods', 'rule=B3/S2-i34q'],
  ['ever new oscillators', 'rule=B3678/S34678&symmetry=D8_4'],
  ['ever new still lifes', 'rule=B5678/S45678&symmetry=D4_x1'],
].map(([name, query]) => ({ name: `census: ${name}`, path: 'census', query: `seed=abc&count=1e9&${query}` }))

const wrong = (side) => `{"board":${board(side)},"actual":${board(side)}}`

const CHECKS = [
  ['the largest boards', 'edges=dead', (room) => wrong(Math.min(512, sideFor(room / 4) - 2))],
  ['middling boards', 'edges=infinite', (room) => wrong(sideFor(room / 256))],
  ['many generations', 'edges=wrap&generations=1000000', () => wrong(16)],
  ['a long printout', 'edges=dead', repeated('{"board":[[1]],"actual":"', '1 \\n', '"}')],
].map(([name, query, make]) => ({ name: `check: ${name}`, path: 'check', query, make }))

const LOOKUPS = [
  { name: 'exercises: bounded', path: 'exercises/bounded', query: 'count=1000' },
  { name: 'exercises: infinite', path: 'exercises/infinite', query: 'count=1000' },
  { name: 'patterns: all', path: 'patterns' },
  { name: 'patterns: a long search', path: 'patterns', query: `q=${'glider+'.repeat(280)}` },
  { name: 'patterns: an unknown name', path: `patterns/${'glidr'.repeat(1000)}` },
  { name: 'limits', path: 'limits' },
  { name: 'the OpenAPI document', path: 'openapi.json' },
]

export const AWKWARD_REQUESTS = [
  ...READING,
  ...WRITING,
  ...EVOLVING,
  ...AWKWARD_STATE_RUNS,
  ...FRAMES,
  ...PICTURES,
  ...ANIMATIONS,
  ...SHEETS,
  ...AWKWARD_STATE_PICTURES,
  ...CHARTS,
  ...ANALYSES,
  ...ANALYSES_AS_A_WHOLE,
  ...AWKWARD_RULE_FILES,
  ...CENSUSES,
  ...DETAILS,
  ...CHECKS,
  ...AWKWARD_CHECKS,
  ...LOOKUPS,
  ...AWKWARD_BUILT_INPUTS,
  ...AWKWARD_STATE_INPUTS,
]
