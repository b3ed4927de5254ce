import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { evolve, readUniverse, toFrames, toPoints } from '../../worker/library.ts'
import { Budget } from '../../worker/life/index.ts'
import { widenToScale, zoomOut } from '../../worker/life/tree/zoom.ts'
import { arbitraryCells, exactCellsOf, fromCells, GLIDER_GUN, SEEDED, sorted } from '../support/cells.ts'

const offset = fc.oneof(fc.bigInt(-40n, 40n), fc.bigInt(-(2n ** 70n), 2n ** 70n))

it('lights exactly the squares that hold a live cell, wherever the tree lies', async () => {
  const exponent = fc.oneof(fc.bigInt(0n, 8n), fc.bigInt(0n, 80n))
  await fc.assert(
    fc.property(arbitraryCells(600), offset, offset, exponent, (cells, dx, dy, k) => {
      const zoomed = zoomOut(fromCells(cells).translate(dx, dy), 1n << k, new Budget())
      expect(exactCellsOf(zoomed)).toEqual(
        sorted(cells.map(([x, y]) => [(BigInt(x) + dx) >> k, (BigInt(y) + dy) >> k])),
      )
    }),
    { ...SEEDED, numRuns: 400 },
  )
})

it('widens a box outwards on both sides of the origin', () => {
  expect(widenToScale({ x: -1n, y: 8n, width: 2n, height: 8n }, 8n)).toEqual({ x: -8n, y: 8n, width: 16n, height: 8n })
})

it('zooms out on 10^11 cells for the work of a few thousand nodes', () => {
  const far = evolve(readUniverse({ points: GLIDER_GUN }), 10n ** 12n)
  const [{ seen }] = toFrames(far, { count: 1, scale: 2 ** 32 }, new Budget(5e6))
  const squares = toPoints(seen)
  // The stream runs down the diagonal at a quarter of a cell for each generation.
  expect(squares.at(-1)).toEqual([58n, 58n])
  expect(squares.every(([x, y]) => x - y === 0n || x - y === 1n)).toBe(true)
})
