/** The worst that the limits allow: bodies in each shape and each way of sending, then the largest answers. */

import { gzipSync } from 'node:zlib'
import { MIB } from '../../worker/life/index.ts'
import { deepPopulations, farRow, MacrocellText } from '../support/awkward.ts'
import { seededRandom } from '../support/cells.ts'
import { LARGEST_BUILT_INPUTS } from './built-inputs.ts'
import { LARGEST_CHECKS } from './checks.ts'
import { LARGEST_RULE_FILES } from './rule-files.ts'
import { LARGEST_STATE_INPUTS } from './state-inputs.ts'
import { LARGEST_STATE_PICTURES } from './state-pictures.ts'
import { LARGEST_STATE_RUNS } from './state-runs.ts'

/** Leaves room for a form's or an object's own bytes. */
const CELL_BYTES = 16 * MIB - 1024

/** As many items as fit, with a separator between them. */
function fill(item, separator, room = CELL_BYTES) {
  const random = seededRandom(1970)
  const items = []
  for (let length = 0; ; ) {
    const next = item(random, items.length)
    length += next.length + separator.length
    if (length > room) return items.join(separator)
    items.push(next)
  }
}

const cells = (random, count, marks) => Array.from({ length: count }, () => marks[Number(random() < 0.375)])

const board = (width) => `[${fill((random) => `[${cells(random, width, '01')}]`, ',')}]`
const densePoints = () => `[${fill((_, i) => `[${i % 1300},${Math.floor(i / 1300)}]`, ',')}]`
const place = (random, side) => [Math.floor(random() * side), Math.floor(random() * side)]
const scatteredPoints = (side) => `[${fill((random) => `[${place(random, side)}]`, ',')}]`
const life106 = (side) => `#Life 1.06\n${fill((random) => place(random, side).join(' '), '\n')}`

/** Each line's end takes up to 4 bytes once a form has escaped it. */
const rle = () => `x = 0, y = 0\n${fill((random) => cells(random, 4096, 'bo').join(''), '$\n', CELL_BYTES - 16_384)}!`

/** Blocks strewn over the largest grid. They last, so the input's tree, the result's and the answer are all large. */
function blocks() {
  const random = seededRandom(1970)
  const row = () =>
    cells(random, 2048, ['....', 'oo..'])
      .join('')
      .replace(/\.+/g, (dead) => `${dead.length}b`)
  return `x = 0, y = 0\n${Array.from({ length: 2048 }, () => `${row()}$`.repeat(2)).join('2$\n')}!`
}

/** Blocks at any column, so that nearly every square is distinct: a tree near its limit that outlasts a run. */
function distinctBlocks(rows = 2100) {
  const random = seededRandom(1970)
  const row = () => Array.from({ length: 620 }, () => `${2 + Math.floor(random() * 25)}b2o`).join('')
  return `x = 0, y = 0\n${Array.from({ length: rows }, () => `${row()}$`.repeat(2)).join('2$\n')}!`
}

function soup(side) {
  const random = seededRandom(1970)
  return `x = 0, y = 0\n${Array.from({ length: side }, () => cells(random, side, 'bo').join('')).join('$\n')}!`
}

/** A file with comments below it, up to the limit on a body. */
const padded = (text) => `${text}\n${`#C ${'x'.repeat(996)}\n`.repeat((CELL_BYTES - text.length) / 1000)}`

/** Blocks far apart, which makes a tree of the most nodes: nearly all are branches. It outlasts a run. */
function sparseBlocks(count) {
  const random = seededRandom(1970)
  const row = () => Array.from({ length: 300 }, () => `${2 + Math.floor(random() * 30_000)}b2o`).join('')
  const rows = Array.from(
    { length: count / 300 },
    () => `${`${row()}$`.repeat(2)}${2 + Math.floor(random() * 30_000)}$`,
  )
  return `x = 0, y = 0\n${rows.join('')}!`
}

/** A macrocell file of the most nodes that a tree can hold. */
function mostNodes() {
  const [text, random] = [new MacrocellText(), seededRandom(1970)]
  const blocks = Array.from({ length: 9 }, (_, i) => text.block(`${'.'.repeat(i % 3)}**${'$'.repeat(i)}`))
  const pick = (nodes) => nodes[Math.floor(random() * nodes.length)]
  const above = (nodes, level) => text.branch(level, pick(nodes), pick(nodes), pick(nodes), pick(nodes))
  const leaves = blocks.flatMap((nw) => blocks.map((ne) => text.branch(4, nw, ne, 0, 0)))
  text.join(
    Array.from({ length: 480_000 }, () => above(leaves, 5)),
    5,
  )
  return String(text)
}

/** Rows of far-flung cells, whose nodes wait for their parents on several levels at once. */
const waitingRows = () =>
  `x = 0, y = 0\n${['1048576$', '524288$', '!'].map((end) => '99999999bo'.repeat(85_000) + end).join('')}`

/** A thin soup over the largest grid, which the rule B34/S34 keeps alive. */
function largestGrid() {
  const random = seededRandom(1970)
  const row = () => Array.from({ length: 512 }, () => cells(random, 4, 'ob').join('')).join('12b')
  const band = () => `${Array.from({ length: 6 }, row).join('$')}11$`
  return `x = 8192, y = 8192, rule = B34/S34:T8192,8192\n${Array.from({ length: 512 }, band).join('')}!`
}

const json = (name, value) => `{"${name}":${value}}`
const form = (name, value) =>
  `--edge\r\nContent-Disposition: form-data; name="${name}"; filename="cells"\r\n\r\n${value}\r\n--edge--\r\n`

function gzippedForm() {
  const [head, tail] = form('pattern', '\0').split('\0')
  return Buffer.concat([Buffer.from(head), gzipSync(life106(1e7), { level: 1 }), Buffer.from(tail)])
}

/** Of period 140. */
const PUFFER = '3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o'

/**
 * `path` is below /v1, and `evolve` by default. With `copies`, so many requests are sent at once. With `beside`, an
 * upload of so many bytes is under way throughout: the most that the limit on bytes in flight admits beside that case.
 * With `isJob`, the pattern is stored and slices of a job run on it, beside the largest upload that then has room.
 * With `isSearch`, the body says how to fill a search's census, which is then merged and written.
 */
export const LARGEST_BODIES = [
  ...LARGEST_BUILT_INPUTS,
  ...LARGEST_STATE_INPUTS,
  ...LARGEST_STATE_PICTURES,
  ...LARGEST_CHECKS,
  ...LARGEST_RULE_FILES,
  ...LARGEST_STATE_RUNS,
  { name: 'a glider, for the baseline', query: '', make: () => 'bo$2bo$3o!' },
  {
    name: 'two puffers on narrow leaves',
    query: 'generations=2^256&format=macrocell&partial=true',
    make: () => `${PUFFER}40$${PUFFER}!`,
  },
  { name: 'board, JSON', query: 'edges=wrap&format=rle', make: () => json('board', board(2896)) },
  { name: 'board, file', query: 'format=rle', make: () => board(2896) },
  { name: 'board, form', query: 'edges=dead&window=0,0,2000,2000', make: () => form('board', board(2896)) },
  { name: 'board of one column', query: 'format=none', make: () => json('board', board(1)) },
  { name: 'dense points, JSON', query: 'generations=0&format=rle', make: () => json('points', densePoints()) },
  { name: 'dense points, form', query: 'generations=0&window=0,0,1300,600', make: () => form('points', densePoints()) },
  { name: 'points over 8,000^2, JSON', query: '', make: () => json('points', scatteredPoints(8000)) },
  {
    name: 'points over 10,000^2, form',
    query: 'generations=0&format=rle',
    make: () => form('points', scatteredPoints(1e4)),
  },
  { name: 'points over 10,000^2, file', query: 'generations=0&format=rle', make: () => life106(1e4) },
  { name: 'points over 10^6^2, JSON', query: '', make: () => json('points', scatteredPoints(1e6)) },
  { name: 'points over 10^7^2, form', query: '', make: () => form('points', scatteredPoints(1e7)) },
  { name: 'points over 10^7^2, file', query: '', make: () => life106(1e7) },
  { name: 'points over 10^15^2, file', query: '', make: () => life106(1e15) },
  { name: 'blocks, RLE file', query: 'edges=dead&format=rle&window=0,0,8192,4500', make: blocks },
  { name: 'RLE, file', query: 'format=macrocell', make: rle },
  { name: 'RLE, gzipped file', query: 'format=macrocell', make: () => gzipSync(rle(), { level: 0 }) },
  { name: 'RLE, JSON', query: 'format=macrocell', make: () => json('pattern', JSON.stringify(rle())) },
  { name: 'RLE, url-encoded', query: 'format=macrocell', make: () => `pattern=${encodeURIComponent(rle())}` },
  { name: 'RLE, gzipped tightly', query: 'format=macrocell', make: () => gzipSync(rle()) },
  { name: 'window: all but a rim of blocks', query: 'edges=dead&format=macrocell&window=1,1,8190,8190', make: blocks },
  { name: 'window: a corner of blocks', query: 'edges=dead&format=rle&window=1,1,100,100', make: blocks },
  {
    name: 'window: all but a rim of points',
    query: 'generations=0&format=macrocell&window=9,9,9980,9980',
    make: () => life106(1e4),
  },
  { name: 'near-limit tree: figures', query: 'format=none', make: distinctBlocks },
  { name: 'near-limit tree: small window', query: 'format=rle&window=1,1,3000,3000', make: distinctBlocks },
  { name: 'near-limit tree: large window', query: 'format=rle&window=1,1,9900,9500', make: distinctBlocks },
  {
    name: 'a smaller tree, which leaves room for a large window',
    query: 'format=rle&window=1,1,9900,9500',
    make: () => distinctBlocks(1300),
  },
  { name: 'near-limit tree: macrocell', query: 'generations=0&format=macrocell', make: distinctBlocks },
  { name: 'near-limit tree: PNG', path: 'render.png', query: 'size=2048', make: distinctBlocks },
  { name: 'near-limit tree: PNG after a step', path: 'render.png', query: 'size=2048&start=1', make: distinctBlocks },
  {
    name: 'GIF: 40 frames of 2048^2',
    path: 'render.gif',
    query: 'edges=wrap&size=2048&count=40',
    make: () => soup(256),
  },
  { name: 'GIF: 1,000 frames', path: 'render.gif', query: 'edges=wrap&size=512&count=1000', make: () => soup(128) },
  {
    name: 'near-limit tree: PNG of changes',
    path: 'render.png',
    query: 'size=2048&changes=next',
    make: distinctBlocks,
  },
  { name: 'near-limit tree: details', path: 'analyze', query: 'details=true', make: distinctBlocks },
  {
    name: 'details of a tree of nearly 4 MiB',
    path: 'analyze',
    query: 'details=true',
    make: () => distinctBlocks(500),
  },
  { name: 'details of blocks', path: 'analyze', query: 'edges=dead&details=true', make: blocks },
  {
    name: 'strip: 100 generations',
    path: 'strip.png',
    query: 'size=2048&count=100&changes=next',
    make: () => soup(1024),
  },
  {
    name: 'SVG of counts',
    path: 'render.svg',
    query: 'edges=wrap&size=2048&neighbours=true&changes=next',
    make: () => soup(200),
  },
  { name: 'chart: 10,000 points', path: 'chart.svg', query: 'edges=wrap&count=10000', make: () => soup(256) },
  { name: 'GIF of blocks', path: 'render.gif', query: 'edges=dead&size=2048&count=4', make: blocks },
  { name: 'PNG of blocks', path: 'render.png', query: 'edges=dead&size=2048&start=1', make: blocks },
  { name: 'frames: 10,000', path: 'frames', query: 'edges=wrap&count=10000&format=board', make: () => soup(18) },
  {
    name: 'frames of blocks',
    path: 'frames',
    query: 'edges=dead&format=rle&window=1,1,8190,1400&resume=true',
    make: blocks,
  },
  { name: 'analysis of blocks', path: 'analyze', query: 'edges=dead', make: blocks },
  ...[
    ['ever new oscillators', 'B3678/S34678', 'D8_4'],
    ['ever new still lifes', 'B5678/S45678', 'D4_x1'],
    ['a slow explosion', 'B37/S23', 'D8_4'],
  ].map(([name, rule, symmetry]) => ({
    name: `census: ${name}`,
    path: 'census',
    query: 'count=1e9',
    make: () => JSON.stringify({ seed: '€'.repeat(100), rule, symmetry }),
  })),
  { name: 'at once: 6 boards', copies: 6, query: 'edges=wrap&format=rle', make: () => json('board', board(2896)) },
  {
    name: 'at once: 6 gzipped',
    copies: 6,
    query: 'edges=dead&format=rle&window=0,0,8192,4500',
    make: () => gzipSync(blocks()),
  },
  {
    name: 'at once: 12 large answers',
    copies: 12,
    query: 'edges=wrap&width=2000&height=2000&format=board',
    make: () => 'bo$2bo$3o!',
  },
  { name: 'a row of far-flung cells as RLE', query: 'generations=0&format=rle', make: () => farRow(486, 20) },
  { name: 'a long row as RLE', query: 'generations=0&format=rle', make: () => farRow(6, 17) },
  { name: 'a long row as points', query: 'generations=0&format=points', make: () => farRow(28, 17) },
  { name: 'huge populations', query: 'generations=0&format=none', make: () => deepPopulations(5).text },
  { name: 'most branches: a step, as macrocell', query: 'format=macrocell', make: () => sparseBlocks(114_000) },
  { name: 'search: most objects', isSearch: true, beside: 4 * MIB, make: () => '{"seed": "", "samples": 1}' },
  { name: 'search: most samples', isSearch: true, beside: 4 * MIB, make: () => '{"seed": "", "samples": 10}' },
  {
    name: 'search: longest seeds',
    isSearch: true,
    beside: 4 * MIB,
    make: () => `{"seed": "→${'k'.repeat(99)}", "samples": 10}`,
  },
  { name: 'job: near-limit tree', isJob: true, query: '', make: distinctBlocks },
  { name: 'job: most branches', isJob: true, query: '', make: () => sparseBlocks(114_000) },
  { name: 'job: the largest grid', isJob: true, query: '', make: largestGrid },
  {
    name: 'beside an upload: rows that wait',
    beside: 2 * MIB,
    query: 'generations=0&format=none',
    make: () => padded(waitingRows()),
  },
  {
    name: 'beside an upload: most branches',
    beside: 2 * MIB,
    query: 'generations=0&format=none',
    make: () => padded(sparseBlocks(114_000)),
  },
  {
    name: 'beside an upload: most nodes',
    beside: 2 * MIB,
    query: 'generations=0&format=none',
    make: () => padded(mostNodes()),
  },
  { name: 'beside an upload: points over 10^7^2', beside: 2 * MIB, query: '', make: () => life106(1e7) },
  { name: 'beside an upload: gzip in a form', beside: 2 * MIB, query: 'format=none', make: gzippedForm },
  {
    name: 'beside an upload: near-limit tree',
    beside: MIB / 2,
    path: 'render.png',
    query: 'size=2048&start=1',
    make: distinctBlocks,
  },
  {
    name: 'beside an upload: GIF',
    beside: 9 * MIB,
    path: 'render.gif',
    query: 'edges=wrap&size=2048&count=40',
    make: () => soup(256),
  },
]
