import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  Budget,
  BudgetExceededError,
  evolve,
  gameOfLife,
  getGeneration,
  InvalidRequestError,
  OutputTooLargeError,
  readUniverse,
  toBoard,
} from '../../worker/library.ts'
import { SEEDED } from '../support/cells.ts'

const rows = (...pictures) => pictures.map((row) => [...row].map((mark) => Number(mark === 'O')))
const GLIDER = Object.freeze(rows('.O.', '..O', 'OOO').map(Object.freeze))

const anyBoard = fc.integer({ min: 1, max: 20 }).chain((width) => {
  const row = fc.array(fc.constantFrom(0, 1), { minLength: width, maxLength: width })
  return fc.array(row, { minLength: 1, maxLength: 20 })
})

const BAD_BOARDS = [
  ['ragged rows', () => [[1, 1, 1], [1]], '[1] has 1 cells'],
  ['a 2', () => [[1], [2]], '[1][0] is 2'],
  ['a string', () => [[1, '1']], '[0][1] is "1"'],
  ['a hole', () => [[1], new Array(1)], '[1][0] is undefined'],
  ['a row that is no array', () => [[1], null], '[1] is null'],
  ['no array', () => undefined, 'is undefined'],
]

describe('getGeneration', () => {
  it.each([
    ['steps a glider', GLIDER, 1, rows('O.O', '.OO', '.O.')],
    ['takes a bigint', GLIDER, 10n ** 18n, GLIDER],
    ['grows past the input', rows('OOO'), 1, rows('O', 'O', 'O')],
    ['crops at generation 0', rows('....', '.O.O', '....'), 0, rows('O.O')],
    ['gives [[]] when all die', rows('O'), 1, [[]]],
    ['gives [[]] for dead cells', rows('..'), 0, [[]]],
    ['gives [[]] for no rows', [], 3, [[]]],
  ])('%s', (_, cells, generations, expected) => {
    expect(getGeneration(cells, generations)).toEqual(expected)
  })

  it('shares no row with its input', () => {
    expect(getGeneration(GLIDER, 0).some((row) => GLIDER.includes(row))).toBe(false)
  })

  it('agrees with gameOfLife on a board whose edges are never reached', async () => {
    const property = fc.property(anyBoard, fc.nat(6), (cells, generations) => {
      const padded = Array.from({ length: 34 }, (_, y) =>
        Array.from({ length: 34 }, (_, x) => cells[y - 7]?.[x - 7] ?? 0),
      )
      for (let i = 0; i < generations; i++) gameOfLife(padded)
      expect(getGeneration(cells, generations)).toEqual(getGeneration(padded, 0))
    })
    await fc.assert(property, SEEDED)
  })

  it.each(BAD_BOARDS)('refuses %s', (_, make, message) => {
    expect(() => getGeneration(make(), 1)).toThrow(InvalidRequestError)
    expect(() => getGeneration(make(), 1)).toThrow(message)
  })

  it.each([-1, 1.5, Number.NaN, 1e18, '4', undefined, 2n ** 256n + 1n])('refuses %s generations', (generations) => {
    expect(() => getGeneration(GLIDER, generations)).toThrow(expect.objectContaining({ field: 'generations' }))
  })

  it('refuses an answer too large for an array', () => {
    const parting = rows('OOO.....', 'O.......', '.O......', '........', '......O.', '.......O', '.....OOO')
    expect(() => getGeneration(parting, 40_000)).toThrow(OutputTooLargeError)
  })

  it('keeps to a budget', () => {
    expect(() => getGeneration(rows('.OO', 'OO.', '.O.'), 1000, new Budget(10_000))).toThrow(BudgetExceededError)
  })
})

describe('gameOfLife', () => {
  it.each([
    [rows('.O.', '..O', 'OOO', '...'), rows('...', 'O.O', '.OO', '.O.')],
    [rows('OO', 'O.'), rows('OO', 'OO')],
    [rows('OOO'), rows('.O.')],
    [[[]], [[]]],
    [[], []],
  ])("advances %j in the caller's arrays", (board, expected) => {
    const arrays = [...board]
    expect(gameOfLife(board)).toBeUndefined()
    expect(board).toEqual(expected)
    expect(board.every((row, y) => row === arrays[y])).toBe(true)
  })

  it('agrees with the engine', async () => {
    const property = fc.property(anyBoard, (board) => {
      const expected = toBoard(evolve(readUniverse({ board, edges: 'dead' }), 1))
      gameOfLife(board)
      expect(board).toEqual(expected)
    })
    await fc.assert(property, SEEDED)
  })

  const withRowTwice = (height, first, second) => () => {
    const board = Array.from({ length: height }, () => [1])
    return board.with(second, board[first])
  }

  it.each([
    ...BAD_BOARDS,
    ['one array as two rows', withRowTwice(3, 0, 2), 'board[0] and board[2] are the same array'],
    ['the same far apart', withRowTwice(10_000, 5000, 9999), 'board[5000] and board[9999]'],
    ['a frozen row', () => [[1], Object.freeze([1])], 'board[1] is frozen'],
  ])('refuses %s before any cell changes', (_, make, message) => {
    const board = make()
    expect(() => gameOfLife(board)).toThrow(InvalidRequestError)
    expect(() => gameOfLife(board)).toThrow(message)
    expect(board).toEqual(make())
  })

  it('changes nothing when the budget is too small', () => {
    const board = rows('OOO')
    expect(() => gameOfLife(board, new Budget(20))).toThrow(BudgetExceededError)
    expect(board).toEqual(rows('OOO'))
  })
})
