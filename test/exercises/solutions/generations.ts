/** Wrong solutions to the two exercises that take a number of generations. The rows are as in `bounded.ts`. */

import { edit } from './bounded.ts'

const GRID = `
  const pad = (b) => [Array(b[0].length + 2).fill(0), ...b.map((r) => [0, ...r, 0]), Array(b[0].length + 2).fill(0)]
  function crop(b) {
    const ys = b.flatMap((r, y) => (r.includes(1) ? [y] : []))
    if (ys.length === 0) return [[]]
    const xs = b[0].flatMap((_, x) => (b.some((r) => r[x]) ? [x] : []))
    return b.slice(ys[0], ys.at(-1) + 1).map((r) => r.slice(xs[0], xs.at(-1) + 1))
  }
  function tick(b) {
    const out = b.map((r) => r.slice())
    for (let y = 0; y < b.length; y++) for (let x = 0; x < b[0].length; x++) {
      let n = -b[y][x]
      for (const dy of [-1, 0, 1]) for (const dx of [-1, 0, 1]) n += b[y + dy]?.[x + dx] ?? 0
      out[y][x] = n === 3 || (n === 2 && b[y][x]) ? 1 : 0
    }
    return out
  }
  let now = board
  for (let g = 0; g < generations; g++) now = crop(tick(pad(now)))
  return crop(now)`

const SET = `
  let live = new Set(board.flatMap((row, y) => row.flatMap((c, x) => (c ? [x + ',' + y] : []))))
  const around = [[-1,-1],[0,-1],[1,-1],[-1,0],[1,0],[-1,1],[0,1],[1,1]]
  for (let g = 0; g < generations; g++) {
    const counts = new Map()
    for (const key of live) for (const [dx, dy] of around) {
      const [x, y] = key.split(',').map(Number), k = x + dx + ',' + (y + dy)
      counts.set(k, (counts.get(k) ?? 0) + 1)
    }
    live = new Set([...counts].filter(([k, n]) => n === 3 || (n === 2 && live.has(k))).map(([k]) => k))
  }
  if (live.size === 0) return [[]]
  const xs = [...live].map((k) => +k.split(',')[0]), ys = [...live].map((k) => +k.split(',')[1])
  const span = (v) => Array.from({ length: Math.max(...v) - Math.min(...v) + 1 }, (_, i) => Math.min(...v) + i)
  return span(ys).map((y) => span(xs).map((x) => +live.has(x + ',' + y)))`

const NO_COPY = ['b.map((r) => r.slice())', 'b']
const NO_PAD = ['crop(tick(pad(now)))', 'tick(now)']
const SELF = ['let n = -b[y][x]', 'let n = 0']

export const INFINITE = [
  ['in-place-update', 'has no copy', edit(GRID, ...NO_COPY)],
  ['counts-self', 'starts the count at 0', edit(GRID, ...SELF)],
  ['dead-edges', 'never pads', edit(GRID, ...NO_PAD)],
  ['dead-edges', 'pads once', edit(GRID, ...NO_PAD, 'now = board', 'now = pad(board)'), 'margin of 1'],
  ['dead-edges', 'loops from 1', edit(GRID, 'y = 0', 'y = 1', 'x = 0', 'x = 1'), 'top and left'],
  [
    'dead-edges',
    'drops negative places',
    edit(SET, '.map(([k]) => k)', ".map(([k]) => k).filter((k) => !k.includes('-'))"),
  ],
  ['not-cropped', 'crops only in the loop', edit(GRID, 'return crop(now)', 'return now'), 'at generation 0'],
  ['not-cropped', 'returns [] for nothing', edit(SET, '[[]]', '[]'), 'when there are none'],
  ['not-cropped', 'leaves a ring around the answer', edit(GRID, 'return crop(now)', 'return pad(crop(now))')],
  ['over-cropped', 'filters out dead rows', edit(SET, 'span(ys).map', 'span(ys).filter((y) => ys.includes(y)).map')],
  ['over-cropped', 'leaves out the end of the range', edit(SET, 'Math.min(...v) + 1 }', 'Math.min(...v) }')],
  [
    'transposed',
    'builds columns',
    edit(SET, 'span(ys).map((y) => span(xs).map((x)', 'span(xs).map((x) => span(ys).map((y)'),
  ],
  ['off-by-one', 'loops to <=', edit(SET, 'g < generations', 'g <= generations'), 'one too many'],
  ['one-generation', 'steps the given board each time', edit(GRID, 'pad(now)', 'pad(board)')],
  [
    'wrong-rule',
    'looks only at live cells',
    edit(SET, 'n === 3 || (n === 2 && live.has(k))', 'live.has(k) && (n === 2 || n === 3)'),
    'never comes alive',
  ],
  [
    'wrong-neighbours',
    'has no diagonals',
    edit(SET, '[[-1,-1],[0,-1],[1,-1],[-1,0],[1,0],[-1,1],[0,1],[1,1]]', '[[0,-1],[-1,0],[1,0],[0,1]]'),
    'diagonal',
  ],
  ['counts-self dead-edges', 'never pads, and counts itself', edit(GRID, ...NO_PAD, ...SELF)],
  ['not-cropped off-by-one', 'loops from 1, and returns []', edit(SET, 'g = 0', 'g = 1', '[[]]', '[]')],
  ['', 'sorts places as text', edit(SET, 'span(ys).map', 'span(ys).sort().map')],
]

const WRAPPING = `
  const h = board.length, w = board[0].length
  const blank = () => board.map((row) => row.map(() => 0))
  let next = blank()
  for (let g = 0; g < generations; g++) {
    next = blank()
    for (let y = 0; y < h; y++) for (let x = 0; x < w; x++) {
      let n = 0
      for (let i = -1; i < 2; i++) for (let j = -1; j < 2; j++) if (i || j) n += board[(y + i + h) % h][(x + j + w) % w]
      next[y][x] = n === 3 || (n === 2 && board[y][x]) ? 1 : 0
    }
    board = next
  }
  return board`

const READ = 'board[(y + i + h) % h][(x + j + w) % w]'
const ONE_BUFFER = ['    next = blank()\n', '']

export const TORUS = [
  ['dead-edges', 'does not wrap', edit(WRAPPING, READ, 'board[y + i]?.[x + j] ?? 0')],
  [
    'dead-edges',
    'takes a remainder that can be negative',
    edit(WRAPPING, READ, 'board[(y + i) % h]?.[(x + j) % w] ?? 0'),
    'top and left',
  ],
  [
    'dead-edges',
    'wraps only the columns',
    edit(WRAPPING, READ, 'board[y + i]?.[(x + j + w) % w] ?? 0'),
    'top and bottom',
  ],
  ['negative-index', 'relies on index -1', edit(WRAPPING, READ, 'board.at(y + i)?.at(x + j) ?? 0')],
  [
    'clamped-edges',
    'mends the remainder with abs',
    edit(WRAPPING, READ, 'board[Math.abs((y + i) % h)][Math.abs((x + j) % w)]'),
  ],
  [
    'row-spill',
    'wraps the flat index',
    edit(WRAPPING, READ, 'board.flat()[((y + i) * w + x + j + 2 * w * h) % (w * h)]'),
  ],
  ['swapped-size', 'wraps columns at the height', edit(WRAPPING, '[(x + j + w) % w]', '[(x + j + h) % h] ?? 0')],
  ['in-place-update', 'makes the second board once', edit(WRAPPING, ...ONE_BUFFER), 'second generation'],
  [
    'stale-cells',
    'swaps two boards, and writes only ones',
    edit(WRAPPING, ...ONE_BUFFER, 'next[y][x] =', 'next[y][x] |=', 'board = next', ';[board, next] = [next, board]'),
  ],
  ['counts-self', 'never skips the middle', edit(WRAPPING, 'if (i || j) ', '')],
  ['wrong-neighbours', 'skips with and', edit(WRAPPING, 'i || j', 'i && j')],
  [
    'off-by-one wrong-rule',
    'loops from 1, and survives at 4',
    edit(WRAPPING, 'g = 0', 'g = 1', 'n === 2 &&', '(n === 2 || n === 4) &&'),
  ],
  ['', 'wraps one cell early', edit(WRAPPING, READ, 'board[(y + i + h) % (h - 1 || 1)][(x + j + w) % (w - 1 || 1)]')],
]
