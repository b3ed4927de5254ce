import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { Budget, BudgetExceededError, evolve, readUniverse, stepCells, toBoard, toCells } from '../../worker/library.ts'
import { cellsOf, GLIDER, moved, SEEDED, soup } from '../support/cells.ts'
import { bytesOf, cellsOfBytes, referenceGrid } from '../support/reference-grid.ts'

const soupBytes = (width, height, seed) => bytesOf(soup(width, height, seed), { width, height })
const refusal = (field) => expect.objectContaining({ code: 'invalid-request', field })

describe('stepCells', () => {
  function expectReference(options, generations) {
    const { width, height, rule, edges, grid } = options
    const cells = soupBytes(width, height, width + height)
    const start = readUniverse({ board: cells, width, height, rule, grid, edges: grid ? undefined : (edges ?? 'dead') })
    const expected = referenceGrid(cells, start.rule, start.grid, generations).join('')
    const target = new Uint8Array(cells.length).fill(9)
    expect(stepCells(cells, generations, { ...options, target })).toBe(target)
    expect(target.join('')).toBe(expected)
    expect(stepCells(cells, generations, options)).toBe(cells)
    expect(cells.join('')).toBe(expected)
  }

  it('agrees with the reference on any size, rule and edges, in place and into another array', async () => {
    const options = fc.record({
      width: fc.oneof(fc.integer({ min: 1, max: 40 }), fc.constantFrom(111, 112, 126, 127, 128, 254, 255, 400)),
      height: fc.integer({ min: 1, max: 20 }),
      rule: fc.constantFrom(undefined, 'B36/S23', 'B03/S23', 'B2-a/S12'),
      edges: fc.constantFrom(undefined, 'dead', 'wrap'),
    })
    await fc.assert(fc.property(options, fc.nat(10), expectReference), SEEDED)
  })

  it.each([
    { width: 2046, height: 5, edges: 'wrap' },
    { width: 2047, height: 40, edges: 'wrap' },
    { width: 16_384, height: 9 },
    { width: 3, height: 16_384, edges: 'wrap' },
    { width: 30, height: 21, grid: 'K30*+1,21' },
  ])('agrees with the reference on %o', (options) => expectReference(options, 2))

  it('reaches a far generation of a large, thin board', () => {
    const size = { width: 1000, height: 1000 }
    const cells = stepCells(
      bytesOf(GLIDER, size),
      4000n * 10n ** 30n + 40n,
      { ...size, edges: 'wrap' },
      new Budget(2e7),
    )
    expect(cellsOfBytes(cells, 1000)).toEqual(moved(GLIDER, 10, 10))
  })

  it('takes a board in the middle of a larger array, and an empty one', () => {
    const all = Uint8Array.of(7, 0, 0, 0, 1, 1, 1, 0, 0, 0, 7)
    stepCells(all.subarray(1, 10), 1, { width: 3, height: 3 })
    expect([...all]).toEqual([7, 0, 1, 0, 0, 1, 0, 0, 1, 0, 7])
    expect(stepCells(new Uint8Array(0), 5, { width: 0, height: 0 })).toHaveLength(0)
  })

  it('changes nothing when the budget runs out', () => {
    const cells = soupBytes(100, 100, 1)
    expect(() => stepCells(cells, 1000, { width: 100, height: 100 }, new Budget(50_000))).toThrow(BudgetExceededError)
    expect(cells).toEqual(soupBytes(100, 100, 1))
  })

  it.each([
    ['cells', { width: 3 }],
    ['height', { height: undefined }],
    ['width', { width: -2, height: -2 }],
    ['target', { target: new Uint8Array(5) }],
    ['edges', { edges: 'infinite' }],
    ['edges', { edges: 'torus' }],
    ['edge', { edge: 'wrap' }],
    ['grid', { grid: 'T4,1' }],
  ])('refuses a bad %s', (field, options) => {
    expect(() => stepCells(new Uint8Array(4), 1, { width: 2, height: 2, ...options })).toThrow(refusal(field))
  })

  it.each([0, 89_999])('refuses a byte that is no cell, at %i, and changes nothing', (index) => {
    const cells = soupBytes(300, 300, 1).fill(2, index, index + 1)
    const before = cells.slice()
    expect(() => stepCells(cells, 1, { width: 300, height: 300 })).toThrow(`cells[${index}] is 2`)
    expect(cells).toEqual(before)
  })
})

describe('a Uint8Array as a board', () => {
  const board = soupBytes(37, 21, 1)

  it.each([{}, { edges: 'wrap' }, { grid: 'K50*,40' }])('reads as its rows do, with %o', (options) => {
    const rows = Array.from({ length: 21 }, (_, y) => [...board.subarray(y * 37, (y + 1) * 37)])
    const flat = readUniverse({ board, width: 37, height: 21, ...options })
    const nested = readUniverse({ board: rows, ...options })
    expect([flat.grid, toBoard(flat)]).toEqual([nested.grid, toBoard(nested)])
  })

  it.each([
    ['width', { board, height: 21 }],
    ['board', { board, width: 37, height: 20 }],
    ['board', { board: Uint8Array.of(0, 49), width: 2, height: 1 }],
  ])('refuses a bad %s', (field, input) => expect(() => readUniverse(input)).toThrow(refusal(field)))

  it.each([1, 4, 32])('is filled from a universe at scale %i', (scale) => {
    const universe = evolve(readUniverse({ board, width: 37, height: 21 }), 30)
    const view = { x: -9, y: -3, width: 30, height: 19, scale }
    expect(toCells(universe, new Uint8Array(30 * 19).fill(5), view)).toEqual(bytesOf(cellsOf(universe.pattern), view))
  })
})
