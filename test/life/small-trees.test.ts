/** The short ways that small patterns take, against plain lists of cells. */

import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { paintPattern } from '../../worker/engine/view.ts'
import { Budget, BudgetExceededError } from '../../worker/life/index.ts'
import { pooledArray } from '../../worker/life/pooled-array.ts'
import { arbitraryCells, fromCells, soup } from '../support/cells.ts'
import { forAll } from '../support/properties.ts'

it('pooled arrays start as zeros and never overlap, whatever their types and sizes', async () => {
  const kinds = fc.tuple(fc.constantFrom(Uint8Array, Uint32Array, Float64Array), fc.nat(600))
  await forAll(fc.array(kinds, { maxLength: 100, size: 'max' }), (wanted) => {
    const arrays = wanted.map(([Type, length], i) => {
      const array = pooledArray(Type, length)
      expect([array.length, array.some(Boolean)]).toEqual([length, false])
      return array.fill(i + 1)
    })
    expect(arrays.every((array, i) => array.every((item) => item === i + 1))).toBe(true)
  })
})

it.each([3, 15, 31, 70])('measures cells within %i of the origin', async (reach) => {
  await forAll(fc.tuple(arbitraryCells(reach), fc.nat(2)), ([cells, first]) => {
    fc.pre(cells.length > 0)
    const pattern = fromCells(cells)
    // Whichever is asked for first finds the others too.
    expect(pattern[['population', 'bounds', 'leafCount'][first]]).toBeTruthy()
    const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => cell[axis]))
    const [x, y] = [Math.min(...xs), Math.min(...ys)]
    const box = [x, y, Math.max(...xs) - x + 1, Math.max(...ys) - y + 1]
    const leaves = cells.map(([x, y]) => `${(x - Number(pattern.x)) >> 4},${(y - Number(pattern.y)) >> 4}`)
    expect(Object.values(pattern.bounds).map(Number)).toEqual(box)
    expect([pattern.population, pattern.leafCount].map(Number)).toEqual([cells.length, new Set(leaves).size])
  })
})

it.each([0n, 2n ** 40n, -(2n ** 200n)])('paints the cells in a window near %i', async (far) => {
  await forAll(arbitraryCells(40), (cells) => {
    const window = { x: far - 21n, y: far - 9n, width: 50n, height: 30n }
    const [target, expected] = [new Uint8Array(1500).fill(7), new Uint8Array(1500)]
    paintPattern(fromCells(cells).translate(far, far), target, { window, scale: 1n }, new Budget())
    for (const [x, y] of cells) if (x >= -21 && x < 29 && y >= -9 && y < 21) expected[(y + 9) * 50 + x + 21] = 1
    expect(target).toEqual(expected)
  })
})

it('counts the cells that it paints', () => {
  const [pattern, window] = [fromCells(soup(256, 256, 1, 0.5)), { x: 0n, y: 0n, width: 256n, height: 256n }]
  const paint = () => paintPattern(pattern, new Uint8Array(256 * 256), { window, scale: 1n }, new Budget(50_000))
  expect(paint).toThrow(BudgetExceededError)
})
