import { Console } from 'node:console'
import { PassThrough } from 'node:stream'
import { inspect } from 'node:util'
import { check, readUniverse, toBoard } from 'edgelife'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { rowsOf } from '../../worker/exercises/check/flat-board.ts'
import { readPrintedBoard } from '../../worker/exercises/check/index.ts'
import { Budget, EdgelifeError, quote } from '../../worker/life/index.ts'
import { SEEDED } from '../support/cells.ts'

const read = (text) => rowsOf(readPrintedBoard(new TextEncoder().encode(text), 'actual', new Budget()))

function tableOf(board) {
  const stream = new PassThrough()
  new Console(stream).table(board)
  return String(stream.read())
}

const MARKED = [
  ['JSON', '[[0,2,1],[3,0,1]]'],
  ['Python and Java', '[[0, 2, 1], [3, 0, 1]]\n'],
  ['Python, row by row', '[0, 2, 1]\r\n[3, 0, 1]\r\n'],
  ['Python tuples', '((0, 2, 1), (3, 0, 1))'],
  ['NumPy', '[[0 2 1]\n [3 0 1]]'],
  ['NumPy floats', '[[0. 2. 1.]\n [3. 0. 1.]]'],
  ['a NumPy repr', 'array([[0, 2, 1],\n       [3, 0, 1]], dtype=int8)'],
  ['a list of NumPy rows', '[array([0, 2, 1]), array([3, 0, 1], dtype=uint8)]'],
  ['NumPy scalars', '[[np.int64(0), np.int64(2), np.True_], [np.float64(3.0), 0, 1]]'],
  ['savetxt', '0.000000000000000000e+00 2.000000000000000000e+00 1.0e+00\n3.0e+00 0.0e+00 1.0e+00\n'],
  ['Go', '[[0 2 1] [3 0 1]]'],
  ['Go syntax', '[][]int{[]int{0, 2, 1}, []int{3, 0, 1}}'],
  ['a Go declaration', 'board := [][]int{\n\t{0, 2, 1},\n\t{3, 0, 1},\n}'],
  ['C#', 'int[,] board = new int[,] { { 0, 2, 1 }, { 3, 0, 1 } };'],
  ['jagged C#', 'new int[][] { new[] {0, 2, 1}, new int[] {3, 0, 1} }'],
  ['Node', '[ [ 0, 2, 1 ], [ 3, 0, 1 ] ]'],
  ['spaced rows', '0 2 1 \n3 0 1 \n\n'],
  ['tabbed rows', '0\t2\t1\t\n3\t0\t1\t\n'],
  ['joined rows', '0,2,1\n3,0,1'],
  ['quoted numbers', "[['0', '2', '1'], ['3', '0', '1']]"],
  ['bare digits', '021\n301'],
  ['a label', 'Output: [[0,2,1],[3,0,1]]'],
  ['a title', 'Generation 1:\n0 2 1\n3 0 1'],
  ['a title that ends in a number', 'Generation: 1\n021\n301'],
  ['a label with no colon', 'after step 1 [ [ 0, 2, 1 ], [ 3, 0, 1 ] ]'],
  ['console.table', tableOf(JSON.parse('[[0,2,1],[3,0,1]]'))],
  ["a browser's console.table", '(index)\t0\t1\t2\n0\t0\t2\t1\n1\t3\t0\t1\nArray(2)'],
  ['a code fence', '```\n0 2 1\n3 0 1\n```'],
]

it.each(MARKED)('reads %s', (_, text) => {
  expect(read(text)).toEqual(JSON.parse('[[0,2,1],[3,0,1]]'))
})

it.each([
  ['[[False, True], [True, False]]', '[[0,1],[1,0]]'],
  ['[[False  True]\n [ True False]]', '[[0,1],[1,0]]'],
  ['False True\nTrue False', '[[0,1],[1,0]]'],
  ["[['.', '#'], ['#', '.']]", '[[0,1],[1,0]]'],
  ['.O\nO.', '[[0,1],[1,0]]'],
  ['##\n#.', '[[1,1],[1,0]]'],
  ['[[-1 10]\n [ 0.5  0]]', '[[-1,10],[0.5,0]]'],
  ['1\n0', '[[1],[0]]'],
  ['1.0\n0.0', '[[1],[0]]'],
  ['1,1,\n1,1,', '[[1,1],[1,1]]'],
  ['["01", "10", "11"]', '[[0,1],[1,0],[1,1]]'],
  ['[0 2; 3 1]', '[[0,2],[3,1]]'],
  ['array([0, 2])\narray([3, 1])', '[[0,2],[3,1]]'],
  ['[0, 1, 0]', '[[0,1,0]]'],
  ['-1\n1', '[[-1],[1]]'],
  ['0 255\n255 0', '[[0,255],[255,0]]'],
  ['Next\n  \n #\n  \n', '[[0,0],[0,1],[0,0]]'],
  ['   \n   ', '[[0,0,0],[0,0,0]]'],
  ['# #\n# #', '[[1,1],[1,1]]'],
  ['░░██\n░░██', '[[0,0,1,1],[0,0,1,1]]'],
  [' # \n # \n # ', '[[0,1,0],[0,1,0],[0,1,0]]'],
  ['[]', '[]'],
  ['[[]]', '[[]]'],
  ['[ [], [] ]', '[[],[]]'],
  ['array([], shape=(0, 0), dtype=int64)', '[]'],
])('reads %j', (text, json) => expect(read(text)).toEqual(JSON.parse(json)))

it('reads rows that Node breaks over several lines', () => {
  const board = Array.from({ length: 3 }, (_, y) => Array.from({ length: 40 }, (_, x) => (x + y) % 4))
  expect(read(inspect(board))).toEqual(board)
})

it.each([
  ['', 'no cells'],
  ['[[0 1 ... 1 0]]', 'tolist'],
  [inspect([new Array(101).fill(0)]), 'JSON.stringify'],
  ['[[I@1b6d3586', 'deepToString'],
  ['[[I@1b6d3586, [I@4554617c]', 'deepToString'],
  ['System.Int32[][]', 'string.Join'],
  ['None', 'missing return'],
  ['[[0, undefined]]', 'index outside'],
  ['[[0,1],\n [1]]', "Line 2, column 3 of your program's output: This row has length 1"],
  ['# #\n #', 'keep those at the ends'],
  ['#   # #\n  #    ', 'unclear whether the blanks'],
  ['3 2\n.*\n*.', 'promises 3 rows of 2 cells, but the board has 2 of 2'],
  ['1-1\n-1-', 'second way'],
  ['[[0,1],[1,0]', 'ends inside'],
  ['[[0,,1]]', 'A cell is missing'],
  ['[[[0]]]', 'one list of rows'],
  ['0,,1', 'is not a cell'],
  ['.O\nO', 'has length 1'],
  ['[[010],[001]]', 'is not a cell'],
  ['[[1e999]]', 'is not a cell'],
  ['0 1\n1 0\n\n1 1\n0 0', 'follows the board'],
  ['[[0]]\n[[1]]', 'follows the board'],
  ['xo\nox', 'second way'],
])('refuses %j', (text, words) => {
  expect(() => read(text)).toThrow(
    expect.objectContaining({ field: 'actual', message: expect.stringContaining(words) }),
  )
})

it.each([
  ['one endless row', `[[${'0,'.repeat(2 ** 18 + 1)}`],
  ['endless empty rows', `[${'[],'.repeat(20_000)}`],
])('stops at %s', (_, text) => expect(() => read(text)).toThrow(expect.objectContaining({ code: 'too-large' })))

it('reads a whole board or refuses, whatever is cut from or put into a text', async () => {
  const edits = [fc.constantFrom(...MARKED), fc.nat(60), fc.nat(3), fc.constantFrom('', ...'[]{}(),;\n\r -.e7é\0')]
  await fc.assert(
    fc.property(...edits, ([, text], at, cut, put) => {
      try {
        expect(
          read(text.slice(0, at) + put + text.slice(at + cut))
            .flat()
            .every(Number.isFinite),
        ).toBe(true)
      } catch (error) {
        expect(error).toBeInstanceOf(EdgelifeError)
      }
    }),
    { ...SEEDED, numRuns: 5000 },
  )
})

const GLIDER = JSON.parse('[[0,1,0,0],[0,0,1,0],[1,1,1,0]]')
const drawn = (dead, live, between = '') =>
  GLIDER.map((row) => row.map((cell) => (cell ? live : dead)).join(between)).join('\n')

it.each([
  ...['◻◼', '□■', '⬜⬛', '░█', '-X', '-*', '_x', ' #', ' █'].map((marks) => drawn(...marks)),
  drawn('◻\ufe0f', '◼\ufe0f'),
  drawn('□', '■', ' '),
  drawn('-', 'X', ' '),
  drawn('░░', '██'),
  drawn('  ', '██'),
  `Generation 1:\n3 4\n${drawn('.', '*')}\n`,
  `board ${inspect(GLIDER)}`,
  tableOf(GLIDER),
])('reads %j alike as an output and as a pattern', (text) => {
  expect(read(text)).toEqual(GLIDER)
  expect(toBoard(readUniverse({ pattern: text, edges: 'dead' }))).toEqual(GLIDER)
})

it('takes 255 for life in the input, and keeps it in the output', () => {
  const board = drawn('0', '255', ' ')
  expect(toBoard(readUniverse({ pattern: board, edges: 'dead' }))).toEqual(GLIDER)
  expect(check({ board, actual: GLIDER, edges: 'dead', generations: 0 }).correct).toBe(true)
  expect(check({ board: '0 255 255\n0 255 255', actual: '0 255 255\n0 255 255', edges: 'dead' }).causes).toMatchObject([
    { id: 'other-live-value' },
  ])
})

it('reads a dead board of shades as the other board is read', () => {
  expect(check({ board: '█░░░', actual: '░░░░', edges: 'dead' }).correct).toBe(true)
  expect(check({ board: '██░░', actual: '░░░░', edges: 'dead' })).toMatchObject({ correct: true, expected: [[0, 0]] })
})

it.each(['é', '▲', '🙂', '👩‍👩‍👧'])('never shows half of %s', (character) => {
  for (const lead of ['', '?', '??', '???']) {
    expect(quote(lead + character.repeat(80)).replaceAll(character, '')).toBe(`"${lead}…"`)
    for (const text of [`${lead}${character.repeat(80)}`, `[[0]] ${lead}${character.repeat(80)}`]) {
      expect(() => read(text)).toThrow(expect.objectContaining({ message: expect.not.stringMatching(/\ufffd|\\ud/) }))
    }
  }
})
