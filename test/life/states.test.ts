import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { paintPattern } from '../../worker/engine/view.ts'
import { Budget, crop, reframe } from '../../worker/life/index.ts'
import { layersFor } from '../../worker/life/tree/states.ts'
import { transform } from '../../worker/life/tree/transform.ts'
import { zoomOut } from '../../worker/life/tree/zoom.ts'
import { SEEDED } from '../support/cells.ts'
import { fromStates, stateSoup, statesOf } from '../support/states.ts'

const side = fc.integer({ min: 1, max: 40 })
const arbitraryStates = fc
  .tuple(side, side, fc.constantFrom(2, 3, 4, 9, 256), fc.integer())
  .map(([width, height, states, seed]) => stateSoup(width, height, states, seed))

const forAnyCells = (check) => fc.property(arbitraryStates, (cells) => check(fromStates(cells), cells))
const RUNS = { ...SEEDED, numRuns: 30 }

const WINDOW = { x: 3n, y: -2n, width: 20n, height: 21n }
const isInWindow = ([x, y]) => x >= 3 && x < 23 && y < 19

it('counts each cell once, whatever its state', async () => {
  await fc.assert(
    forAnyCells((pattern, cells) => {
      expect(pattern.population).toBe(BigInt(cells.length))
      expect(statesOf(pattern.mask)).toEqual(cells.map(([x, y]) => [x, y, 1]))
    }),
    RUNS,
  )
})

it('keeps the states through a move, a crop, a new frame and a turn', async () => {
  await fc.assert(
    forAnyCells((pattern, cells) => {
      const budget = new Budget()
      expect(statesOf(pattern.translate(5, -7))).toEqual(cells.map(([x, y, state]) => [x + 5, y - 7, state]))
      expect(statesOf(crop(pattern, WINDOW, budget))).toEqual(cells.filter(isInWindow))
      expect(statesOf(reframe(pattern, -(2n ** 60n) - 3n, -77n, 62, budget))).toEqual(cells)
      const swapped = transform(pattern, 'swap-xy', { x: 0n, y: 0n, width: 40n, height: 40n }, budget)
      expect(statesOf(swapped)).toEqual(statesOf(fromStates(cells.map(([x, y, state]) => [y, x, state]))))
    }),
    RUNS,
  )
})

it('paints the states, and zooms out to state 1', async () => {
  await fc.assert(
    forAnyCells((pattern, cells) => {
      const [painted, expected] = [new Uint8Array(20 * 21).fill(9), new Uint8Array(20 * 21)]
      paintPattern(
        reframe(pattern, -(2n ** 60n), -5n, 62, new Budget()),
        painted,
        { window: WINDOW, scale: 1n },
        new Budget(),
      )
      for (const [x, y, state] of cells.filter(isInWindow)) expected[(y + 2) * 20 + x - 3] = state
      expect(painted).toEqual(expected)
      expect(statesOf(zoomOut(pattern, 4n, new Budget()))).toEqual(statesOf(zoomOut(pattern.mask, 4n, new Budget())))
    }),
    RUNS,
  )
})

it('needs a layer for each binary digit of the last state less one', () => {
  expect([2, 3, 4, 5, 6, 129, 130, 256].map(layersFor)).toEqual([1, 2, 3, 3, 4, 8, 9, 9])
})
