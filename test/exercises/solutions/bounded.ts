/**
 * Wrong solutions to LeetCode 289, as source code. Each is a right solution with a learner's slips typed into it, and
 * knows nothing of the checker. A row has the ids that should be named, the slip, the source, and words to expect.
 */

/** Replaces each text, which must be there, with the one after it. */
export function edit(source, ...pairs) {
  let edited = source
  for (let i = 0; i < pairs.length; i += 2) {
    if (!edited.includes(pairs[i])) throw new Error(`The solution has no ${pairs[i]}`)
    edited = edited.replace(pairs[i], pairs[i + 1])
  }
  return edited
}

export const COPY = `
  const m = board.length, n = board[0].length
  const old = board.map((row) => [...row])
  for (let i = 0; i < m; i++) for (let j = 0; j < n; j++) {
    let live = 0
    for (let di = -1; di <= 1; di++) for (let dj = -1; dj <= 1; dj++) {
      if (di === 0 && dj === 0) continue
      let r = i + di, c = j + dj
      if (r >= 0 && r < m && c >= 0 && c < n) live += old[r][c]
    }
    if (old[i][j] === 1 && (live < 2 || live > 3)) board[i][j] = 0
    if (old[i][j] === 0 && live === 3) board[i][j] = 1
  }
  return board`

const MARKERS = `
  const dirs = [[-1,-1],[-1,0],[-1,1],[0,-1],[0,1],[1,-1],[1,0],[1,1]]
  board.forEach((row, y) => row.forEach((cell, x) => {
    let count = 0
    for (const [dy, dx] of dirs) {
      const v = board[y + dy]?.[x + dx] ?? 0
      if (v === 1 || v === 3) count++
    }
    if (cell === 1 && (count < 2 || count > 3)) row[x] = 3
    else if (cell === 0 && count === 3) row[x] = 2
  }))
  return board.map((row) => row.map((v) => (v === 1 || v === 2 ? 1 : 0)))`

const FRESH = `
  const h = board.length, w = board[0].length
  const next = Array.from({ length: h }, () => Array(w).fill(0))
  const at = (y, x) => (y < 0 || y >= h || x < 0 || x >= w ? 0 : board[y][x])
  for (let y = 0; y < h; y++) for (let x = 0; x < w; x++) {
    const n = at(y-1,x-1) + at(y-1,x) + at(y-1,x+1) + at(y,x-1) + at(y,x+1) + at(y+1,x-1) + at(y+1,x) + at(y+1,x+1)
    next[y][x] = n === 3 || (n === 2 && board[y][x] === 1) ? 1 : 0
  }
  return next`

const BITS = `
  const m = board.length, n = board[0].length
  for (let i = 0; i < m; i++) for (let j = 0; j < n; j++) {
    let lives = 0
    for (let x = Math.max(i - 1, 0); x <= Math.min(i + 1, m - 1); x++)
      for (let y = Math.max(j - 1, 0); y <= Math.min(j + 1, n - 1); y++) lives += board[x][y] & 1
    lives -= board[i][j] & 1
    if (lives === 3 || (lives === 2 && board[i][j] === 1)) board[i][j] |= 2
  }
  return board.map((row) => row.map((v) => v >> 1))`

const GUARDS = `
  const m = board.length - 1, n = board[0].length - 1
  return board.map((row, i) => row.map((cell, j) => {
    const up = i > 0, down = i < m, left = j > 0, right = j < n
    let k = 0
    if (up) k += board[i-1][j] + (left ? board[i-1][j-1] : 0) + (right ? board[i-1][j+1] : 0)
    if (down) k += board[i+1][j] + (left ? board[i+1][j-1] : 0) + (right ? board[i+1][j+1] : 0)
    k += (left ? row[j-1] : 0) + (right ? row[j+1] : 0)
    return +(k === 3 || (cell && k === 2))
  }))`

/** `slice` takes a negative start as Python does. */
const SLICES = `
  return board.map((row, i) => row.map((cell, j) => {
    const k = board.slice(i - 1, i + 2).flatMap((r) => r.slice(j - 1, j + 2)).reduce((a, b) => a + b, 0) - cell
    return +(k === 3 || (cell && k === 2))
  }))`

const TEST = 'if (r >= 0 && r < m && c >= 0 && c < n) live += old[r][c]'
const AT = '(y < 0 || y >= h || x < 0 || x >= w ? 0 : board[y][x])'
const SHALLOW = ['board.map((row) => [...row])', '[...board]']
const NO_SKIP = ['if (di === 0 && dj === 0) continue', '']
const PYTHON_INDEX = [TEST, 'if (r < m && c < n) live += old.at(r).at(c)']
const CLAMP = [TEST, 'live += old[Math.min(m - 1, Math.max(0, r))][Math.min(n - 1, Math.max(0, c))]']
const MODULO = [TEST, 'live += old[(r + m) % m][(c + n) % n]']
const ONE_ROW = ['Array.from({ length: h }, () => Array(w).fill(0))', 'Array(h).fill(Array(w).fill(0))']
const NO_SECOND_PASS = ['(v === 1 || v === 2 ? 1 : 0)', 'v']

export const BOUNDED = [
  ['in-place-update', 'copies only the outer list', edit(COPY, ...SHALLOW), 'row by row'],
  [
    'in-place-update',
    'has no copy, and goes by columns',
    edit(
      COPY,
      ...SHALLOW,
      'for (let i = 0; i < m; i++) for (let j = 0; j < n; j++)',
      'for (let j = 0; j < n; j++) for (let i = 0; i < m; i++)',
    ),
    'column by column',
  ],
  [
    'in-place-update',
    'replaces each row when it is done',
    edit(GUARDS, '=> row.map(', '=> board[i] = row.map('),
    'whole row',
  ],
  ['counts-self', 'never skips the middle', edit(COPY, ...NO_SKIP)],
  ['counts-self', 'forgets to subtract the cell', edit(BITS, 'lives -= board[i][j] & 1', '')],
  ['wraps-edges', 'indexes modulo the size', edit(COPY, ...MODULO)],
  [
    'wraps-edges',
    'takes a remainder that can be negative',
    edit(COPY, TEST, 'live += old[r % m]?.[c % n] ?? 0'),
    'bottom and right',
  ],
  ['negative-index', 'tests only the upper bounds', edit(COPY, ...PYTHON_INDEX)],
  [
    'negative-index',
    'forgets c >= 0',
    edit(COPY, TEST, 'if (r >= 0 && r < m && c < n) live += old[r].at(c)'),
    'Column -1',
  ],
  ['negative-index', 'slices from i - 1', SLICES, 'slice'],
  ['tight-bounds', 'tests > 0', edit(COPY, 'r >= 0', 'r > 0', 'c >= 0', 'c > 0'), 'the first row and the first column'],
  ['tight-bounds', 'tests < n - 1', edit(COPY, 'c < n)', 'c < n - 1)'), 'of the last column are'],
  ['tight-bounds', 'ends its window early', edit(BITS, 'm - 1)', 'm - 2)', 'n - 1)', 'n - 2)')],
  ['tight-bounds', 'guards with i > 1', edit(GUARDS, 'i > 0', 'i > 1', 'j > 0', 'j > 1')],
  ['clamped-edges', 'clamps each index', edit(COPY, ...CLAMP)],
  [
    'clamped-edges',
    'takes the size of an index',
    edit(FRESH, AT, 'board[Math.abs(y)]?.[Math.abs(x)] ?? 0'),
    'mirrored',
  ],
  [
    'row-spill',
    'flattens the board',
    edit(FRESH, AT, 'flat[y * w + x] ?? 0', 'const at', 'const flat = board.flat(), at'),
  ],
  ['live-edges', 'tests !== 0', edit(COPY, TEST, 'if (old[r]?.[c] !== 0) live++')],
  [
    'skips-border',
    'loops over the inside',
    edit(COPY, 'i = 0; i < m', 'i = 1; i < m - 1', 'j = 0; j < n', 'j = 1; j < n - 1'),
    'stay as they were',
  ],
  [
    'skips-border',
    'stops a row and a column short',
    edit(FRESH, 'y < h; y++', 'y < h - 1; y++', 'x < w; x++', 'x < w - 1; x++'),
    'the last row and the last column',
  ],
  [
    'skips-border',
    'adds undefined',
    edit(FRESH, AT, '(board[y] ? board[y][x] : 0)'),
    'the first column and the last column',
  ],
  [
    'swapped-size',
    'takes the board for square',
    edit(COPY, 'board[0].length', 'board.length', 'live += old[r][c]', 'live += old[r][c] ?? 0'),
  ],
  [
    'swapped-size',
    'tests columns against the height',
    edit(COPY, 'c < n) live += old[r][c]', 'c < m) live += old[r][c] ?? 0'),
  ],
  [
    'swapped-size',
    'swaps the bounds, and crashes on some boards',
    edit(COPY, 'r < m && c >= 0 && c < n', 'r < n && c >= 0 && c < m'),
  ],
  [
    'wrong-neighbours',
    'leaves out an offset',
    edit(MARKERS, ',[1,1]]', ']'),
    'The neighbour below and to the right is never counted.',
  ],
  [
    'wrong-neighbours',
    'mistypes a sign',
    edit(FRESH, 'at(y+1,x-1)', 'at(y-1,x-1)'),
    'above and to the left is counted twice',
  ],
  ['wrong-neighbours', 'skips with or', edit(COPY, 'di === 0 && dj', 'di === 0 || dj'), 'share a side'],
  ['wrong-neighbours', 'skips equal offsets', edit(COPY, 'di === 0 && dj === 0', 'di === dj')],
  ['wrong-neighbours', 'loops over range(-1, 1)', edit(COPY, 'di <= 1', 'di < 1', 'dj <= 1', 'dj < 1')],
  ['wrong-neighbours', 'breaks at the middle', edit(COPY, 'continue', 'break'), 'directly to the right'],
  ['wrong-neighbours', 'loops to <= 2', edit(COPY, 'di <= 1', 'di <= 2', 'dj <= 1', 'dj <= 2'), 'two steps away'],
  ['wrong-neighbours', 'mistypes two offsets', edit(MARKERS, '[-1,1],', '[-1,0],', '[1,-1]', '[0,-1]')],
  ['wrong-rule', 'kills at >= 3', edit(COPY, 'live > 3', 'live >= 3'), 'survives with 2 live'],
  ['wrong-rule', 'joins the tests with and', edit(COPY, 'live < 2 ||', 'live < 2 &&'), 'any number'],
  ['wrong-rule', 'gives birth at >= 3', edit(COPY, 'live === 3', 'live >= 3'), 'comes alive with 3 or more'],
  ['wrong-rule', 'ignores the old state', edit(FRESH, ' && board[y][x] === 1', ''), 'comes alive with 2 or 3'],
  ['wrong-rule', 'subtracts a cell that it never added', edit(COPY, 'let live = 0', 'let live = -old[i][j]'), '3 or 4'],
  ['wrong-rule', 'takes every marker for alive at the end', edit(MARKERS, 'v === 1 || v === 2', 'v > 0')],
  [
    'wrong-rule',
    'plays Day and Night',
    edit(FRESH, 'n === 3 || (n === 2 && board[y][x] === 1)', 'n === 3 || n > 5 || (n === 4 && board[y][x])'),
    '3, 4, 6, 7 or 8',
  ],
  ['markers-left', 'has no second pass', edit(MARKERS, ...NO_SECOND_PASS)],
  ['markers-left', 'clears only one marker', edit(MARKERS, NO_SECOND_PASS[0], '(v === 3 ? 0 : v)'), 'turns 2 into 1.'],
  ['markers-left', 'never shifts', edit(BITS, 'v >> 1', 'v'), '>>= 1'],
  ['markers-misread', 'counts only ones', edit(MARKERS, 'v === 1 || v === 3', 'v === 1'), 'marked to die'],
  ['markers-misread', 'counts whatever is not 0', edit(MARKERS, 'v === 1 || v === 3', 'v'), 'marked to be born'],
  ['markers-misread', 'adds the markers up', edit(MARKERS, 'if (v === 1 || v === 3) count++', 'count += v')],
  ['markers-misread', 'forgets the mask', edit(BITS, 'board[x][y] & 1', 'board[x][y]')],
  ['other-live-value', 'masks in place of shifting', edit(BITS, 'v >> 1', 'v & 2'), 'written as 2'],
  ['shared-rows', 'fills with one row', edit(FRESH, ...ONE_ROW)],
  [
    'shared-rows',
    'fills with one row, and writes only ones',
    edit(FRESH, ...ONE_ROW, 'next[y][x] = ', 'next[y][x] |= '),
  ],
  [
    'transposed',
    'builds columns',
    edit(FRESH, 'length: h }, () => Array(w)', 'length: w }, () => Array(h)', 'next[y][x]', 'next[x][y]'),
  ],
  ['unchanged', 'returns the old board', edit(FRESH, 'return next', 'return board')],
  ['unchanged', 'decodes with % 2', edit(MARKERS, NO_SECOND_PASS[0], 'v % 2')],
  ['counts-self in-place-update', 'has no copy and no skip', edit(COPY, ...SHALLOW, ...NO_SKIP)],
  ['counts-self wrong-neighbours', 'mistypes an offset as [0,0]', edit(MARKERS, '[0,1]', '[0,0]')],
  ['in-place-update negative-index', 'has no copy and no lower bounds', edit(COPY, ...SHALLOW, ...PYTHON_INDEX)],
  ['clamped-edges wrong-rule', 'clamps, and kills at <= 2', edit(COPY, ...CLAMP, 'live < 2', 'live <= 2')],
  [
    'markers-left markers-misread',
    'counts only ones, and has no second pass',
    edit(MARKERS, ...NO_SECOND_PASS, 'v === 1 || v === 3', 'v === 1'),
  ],
  [
    'tight-bounds wrong-neighbours',
    'tests > 0, and skips opposite offsets',
    edit(COPY, 'r >= 0', 'r > 0', 'di === 0 && dj === 0', 'di + dj === 0'),
  ],
  ['', 'never resets the count', edit(COPY, 'let live = 0', '', 'const old', 'let live = 0\nconst old')],
  ['', 'compares an offset with the place', edit(COPY, 'di === 0 && dj === 0', 'di === i && dj === j')],
  ['', 'visits every other column', edit(COPY, 'j++) {', 'j += 2) {')],
  ['', 'reads around (i, i)', edit(COPY, 'c = j + dj', 'c = i + dj')],
  ['', 'returns inside the outer loop', edit(COPY, 'i < m; i++', 'i < 1; i++')],
  ['', 'clears the last cell', edit(FRESH, 'return next', 'next[h - 1][w - 1] = 0; return next')],
  [
    '',
    'counts itself, and clears the first cell',
    edit(COPY, ...NO_SKIP, 'return board', 'board[0][0] = 0; return board'),
  ],
  ['', 'makes three mistakes', edit(COPY, ...SHALLOW, ...MODULO, 'live === 3', 'live >= 3')],
]
