import { describe, expect, it } from 'vitest'
import { place, readPoints } from '../../worker/formats/index.ts'
import { Budget, INFINITE } from '../../worker/life/index.ts'
import { formatGrid } from '../../worker/rules/index.ts'
import { bytesOf, open, refusalOf, written } from './texts.ts'

const BOARD = '000\n011'
const FILE = '#CXRLE Pos=50,-9\nx = 2, y = 1\n2o!'
const ON_TORUS = 'x = 4, y = 3, rule = B3/S23:T9,8\n$b2o!'

const points = (json, options) => place(readPoints(bytesOf(json), new Budget()), options)

describe('placing cells on a grid', () => {
  it.each([
    ['a board is its own grid', BOARD, { edges: 'dead' }, 'P3,2', [1n, 1n]],
    ['a board sits top-left', BOARD, { edges: 'wrap', width: 9 }, 'T9,2', [1n, 1n]],
    ["a file's box is its grid", FILE, { edges: 'dead' }, 'P2,1', [0n, 0n]],
    ['a file is centred, rounding down', FILE, { grid: 'K7*,4' }, 'K7*,4', [2n, 1n]],
    ["a rule's suffix is a grid", FILE, { rule: 'B3/S23:S6' }, 'S6', [2n, 2n]],
    ['a file with a grid goes by its header', ON_TORUS, {}, 'T9,8', [3n, 4n]],
    ['a new rule keeps the grid', ON_TORUS, { rule: 'B2/S' }, 'T9,8', [3n, 4n]],
    ['new edges keep the size', ON_TORUS, { edges: 'dead' }, 'P9,8', [3n, 4n]],
    ['a new size keeps the edges', ON_TORUS, { width: 21 }, 'T21,8', [9n, 4n]],
    ['a header that is too big means top-left', 'x = 99, y = 1, rule = Life:P9,8\nb2o!', {}, 'P9,8', [1n, 0n]],
    ['Pos is counted from the middle', '#CXRLE Pos=-4,2\nx = 1, y = 1, rule = Life:P9,8\no!', {}, 'P9,8', [0n, 6n]],
    ['so are Life 1.06 cells', '#Life 1.06\n#R 23/3:T9,8\n-1 -1', {}, 'T9,8', [3n, 3n]],
  ])('%s', (_, text, options, spelling, [x, y]) => {
    const { grid, pattern } = open(text, options)
    expect(formatGrid(grid)).toBe(spelling)
    expect(pattern.bounds).toMatchObject({ x, y })
  })

  it('leaves points as they are written', () => {
    expect(points('[[5,1]]', { edges: 'wrap', width: 6, height: 6 }).pattern.bounds).toMatchObject({ x: 5n, y: 1n })
  })

  it('overrides a rule and a grid that it could not run', () => {
    const text = 'x = 2, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM:T0,9\n2o!'
    expect(open(text, { rule: 'HighLife', edges: 'infinite' })).toMatchObject({
      rule: { name: 'B36/S23' },
      grid: INFINITE,
    })
  })

  it.each(['[]', '[[]]'])('gives %s a grid of no cells, or of the size asked for', (board) => {
    expect(written(open(board, { edges: 'dead' }), 'board')).toBe('[[]]')
    expect(written(open(board, { edges: 'wrap', width: 2, height: 1 }), 'board')).toBe('[[0,0]]')
  })

  it('runs B0 wherever the background can be told', () => {
    expect(open(BOARD, { rule: 'B0/S', edges: 'dead' }).rule.name).toBe('B0/S')
    expect(open(BOARD, { rule: 'B0/S' }).grid.topology).toBe('infinite')
    expect(refusalOf(() => open(BOARD, { rule: 'B0/S:P0,9' })).code).toBe('unsupported-rule')
  })

  it.each([
    [BOARD, { width: 9 }, 'width'],
    [ON_TORUS, { edges: 'infinite', height: 9 }, 'height'],
    [BOARD, { edges: 'dead', width: 0 }, 'width'],
    [BOARD, { grid: 'T9,9', edges: 'wrap' }, 'edges'],
    [BOARD, { grid: 'T9,9', rule: 'Life:T8,8' }, 'grid'],
    [BOARD, { grid: 'Q9' }, 'grid'],
    ['x = 1, y = 1, rule = Life:S9\no!', { width: 8 }, 'width'],
    [BOARD, { edges: 'dead', width: 2 }, 'board'],
    [FILE, { grid: 'T1,1' }, 'pattern'],
  ])('refuses %j with %j', (text, options, field) => {
    expect(refusalOf(() => open(text, options))).toMatchObject({ code: 'invalid-request', field })
  })

  it('refuses cells outside the grid, never dropping them', () => {
    expect(refusalOf(() => points('[[-1,0]]', { grid: 'T9,9' })).field).toBe('points')
    expect(refusalOf(() => open('x = 0, y = 0, rule = Life:T4,4\n5o!')).code).toBe('invalid-pattern')
  })

  it('refuses a box that is too large for a grid', () => {
    expect(refusalOf(() => open(`o${10n ** 40n}bo!`, { edges: 'wrap' })).code).toBe('too-large')
  })
})
