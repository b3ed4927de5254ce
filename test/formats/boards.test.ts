import { describe, expect, it } from 'vitest'
import { readBoard, readPoints } from '../../worker/formats/index.ts'
import { Budget } from '../../worker/life/index.ts'
import { cellsOf, exactCellsOf, picture } from '../support/cells.ts'
import { bytesOf, cellsIn, read, refusalOf } from './texts.ts'

/** With a dead last row and column, which only a board's size can show. */
const CELLS = picture(['.OO.', 'O...', '....'])
const SIZE = { width: 4, height: 3 }

describe('typed boards', () => {
  it.each([
    '0110\n1000\n0000',
    '0 1 1 0\n1  0 0 0\n0 0 0 0',
    '0, 1, 1, 0,\n1, 0, 0, 0,\n0, 0, 0, 0',
    '"0";"1";"1";"0"\n"1";"0";"0";"0"\n"0";"0";"0";"0"',
    'sep=;\n0;1;1;0\n1;0;0;0\n0;0;0;0',
    'My board,,,\n,,,\nA,B,C,D\n0,1,1,0\n1,0,0,0\n0,0,0,0\n,,,\n,,,',
    'FALSE\tTRUE\tTRUE\tFALSE\nTRUE\tFALSE\tFALSE\tFALSE\nFALSE\tFALSE\tFALSE\tFALSE',
    '\t1\t1\t\n1\t\t\t\n\t\t\t\n',
    ',x,x\nx\n,,,',
    '0.0e+00 1.0e+00 1E+00 0E+00\n1. 0. 0. 0.\n0.0 0.0 0.0 0.0',
    '0110\n\n1000\n\n0000',
    '.**.\n*...\n....',
    '. O O .\nO . . .\n. . . .',
    '# A comment\n.##.\n#...\n....',
    '# A comment\n#\n0110\n1000\n0000',
    '.OO.\n    O...\n    ....',
    '[[0,1,1,0],[1,0,0,0],[0,0,0,0]]',
    '[\n  [\n    0,\n    1,\n    1,\n    0\n  ],[1,0,0,0],[0,0,0,0],\n]',
    '[[0. 1. 1. 0.]\n [1. 0. 0. 0.]\n [0. 0. 0. 0.]]',
    'array([[0, 1, 1, 0],\n  [1, 0, 0, 0],\n  [0, 0, 0, 0]], dtype=uint8)',
    'const board = [ // start\n[0,1,1,0], // top\n[1,0,0,0],\n[0,0,0,0]];',
    'x = ((0,1,1,0),(1,0,0,0),(0,0,0,0))',
    'int[][] b = new int[][]{{0,1,1,0},{1,0,0,0},{0,0,0,0}};',
    'int b[3][4] =\n{{0,1,1,0},{1,0,0,0},{0,0,0,0}};',
    '[][]int{{0,1,1,0},{1,0,0,0},{0,0,0,0}}',
    'vec![vec![false,true,true,false],vec![true,false,false,false],vec![false,false,false,false]]',
    '[0 1 1 0; 1 0 0 0; 0 0 0 0]',
    '[0, 1, 1, 0]\n[1, 0, 0, 0]\n[0, 0, 0, 0]\n',
    '[".OO.", "O...", "...."]',
    "[['.','#','#','.'],['#','.','.','.'],['.','.','.','.']]",
  ])('reads %j', (text) => {
    expect(read(text)).toMatchObject({ kind: 'board', size: SIZE })
    expect(cellsIn(text)).toEqual(CELLS)
  })

  it.each([
    ['###', ['OOO']],
    ['###\n#\n.#', ['OOO', 'O', '.O']],
    ['Title\n###\n#..', ['OOO', 'O']],
    ['\t\t\n\t1\n\t\t1', ['', '.O', '..O']],
    ['1\n0\n1', ['O', '', 'O']],
    ['O\n\nOO', ['O', '', 'OO']],
    ['[]', []],
    ['[[]]', []],
  ])('reads %j', (text, rows) => expect(cellsIn(text)).toEqual(picture(rows)))

  it.each([
    ['010\n01\n111', 2, 1, 'length 2'],
    ['0,1,0\n0,2,1', 2, 3, '"2"'],
    ['0,1,0\n0,1,NaN', 2, 5, '"NaN"'],
    ['0,1,0\nNaN,1,0', 2, 1, '"NaN"'],
    ['none,1,0\n0,1,0', 1, 1, '"none"'],
    ['#DIV/0!,1,0\n0,1,0', 1, 1, '"#DIV/0!"'],
    ['0,1,0\n#N/A,1,0', 2, 1, '"#N/A"'],
    ['x,y\n0,1\n1,1', 1, 1, '"x,y"'],
    ['0,1\n1,about 0', 2, 3, '"about 0"'],
    ['10 11\n11 10', 1, 1, '"10"'],
    ['010\n111\n\n010\n111', 4, 1, 'empty line'],
    ['0,1\n,\n1,1', 2, 1, 'empty line'],
    ['Step one\n010\nStep two\n111', 4, 1, 'after the pattern'],
    ['.0.\n000', 1, 1, 'second way'],
    ['xox\nooo', 1, 1, 'second way'],
    [' O\n  O\nOOO', 2, 1, 'blanks'],
    ['O O\nO O', 1, 1, 'blanks'],
    ['#.?#\n.##.', 1, 3, '"?"'],
    ['[[0,1],[1]]', 1, 9, 'length 1'],
    ['[[0,1],[1,2]]', 1, 11, '"2"'],
    ['[[0,,1],[1,0]]', 1, 4, 'missing'],
    ['[[0 1 ... 1 0]]', 1, 7, '"..."'],
    ['[[0,1],[1,0]', 1, 13, 'ends inside'],
    ['[0,1,1,0]', 1, 1, 'flat list'],
    ['[[[0,1]],[[1,0]]]', 1, 12, 'one list of rows'],
    ['[[0,1]]\n[[1,0]]', 2, 1, 'after the pattern'],
    ['[0,1]\n[1,1]\n\n[1,0]\n[0,0]', 4, 1, 'after the pattern'],
  ])('refuses %j', (text, line, column, cause) => {
    const error = refusalOf(() => read(text))
    expect(error).toMatchObject({ code: 'invalid-pattern', line, column })
    expect(error.message).toContain(cause)
  })
})

describe('the board field', () => {
  const board = (json) => readBoard(bytesOf(json), new Budget())

  it('takes digits, booleans and any JSON spacing', () => {
    const source = board(' [[0,1, true,0 ],\r\n\t[1.0,false,0,0],[0,0,0,0]] ')
    expect(source).toMatchObject({ kind: 'board', size: SIZE })
    expect(cellsOf(source.pattern)).toEqual(CELLS)
  })

  it.each([
    ['[[0,1],[1]]', 'board[1] has length 1'],
    ['[[0,1],[1,2]]', 'board[1][1] is "2"'],
    ['[[0,10]]', 'board[0][1] is "10"'],
    ['[["1"]]', 'without quotes'],
    ['[[0,1,]]', 'board[0][2]'],
    ['[0,1]', 'expected "["'],
    ['[[0 1]]', 'expected ","'],
    ['[[1]', 'the end of the text'],
    ['[[1]] 1', 'nothing more'],
  ])('refuses %s', (json, cause) => {
    expect(refusalOf(() => board(json))).toMatchObject({
      code: 'invalid-request',
      field: 'board',
      message: expect.stringContaining(cause),
    })
  })
})

describe('the points field', () => {
  const points = (json) => exactCellsOf(readPoints(bytesOf(json), new Budget()).pattern)

  it('takes numbers and strings, in any order, and a cell twice', () => {
    const far = 2n ** 511n
    expect(points(`[[3.0, 1e2], ["${far}", "-${far}"], [-9007199254740991, -0], ["3", 100]]`)).toEqual([
      [far, -far],
      [-9007199254740991n, 0n],
      [3n, 100n],
    ])
  })

  it.each([
    ['[[9007199254740992,0]]', 'Quote it'],
    ['[[1e30,0]]', 'Quote it'],
    [`[["${2n ** 511n + 1n}",0]]`, '2^511'],
    ['[[0,0],[1.5,0]]', 'points[1] holds "1.5"'],
    ['[[1.00000000000000000001,0]]', 'not a whole number'],
    ['[["",0]]', 'not a whole number'],
    ['[[1]]', 'two coordinates'],
    ['[[1,2,3]]', 'The rule has two states'],
    ['[[1,2,1,1]]', 'over three numbers'],
    ['[{"x":1,"y":2}]', 'expected "["'],
  ])('refuses %s', (json, cause) => {
    expect(refusalOf(() => points(json))).toMatchObject({
      code: 'invalid-request',
      field: 'points',
      message: expect.stringContaining(cause),
    })
  })
})
