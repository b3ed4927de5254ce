import { expect, it } from 'vitest'
import { evolve } from '../../worker/engine/index.ts'
import { Budget, CONWAY, crop, INFINITE, MIB, Pattern, reframe, TooLargeError } from '../../worker/life/index.ts'
import { zoomOut } from '../../worker/life/tree/zoom.ts'
import { fromCells, GLIDER, seededRandom } from '../support/cells.ts'

const SIDE = 5000
const random = seededRandom(1970)

/** Nearly every square is distinct, which makes a tree of over 3 MiB. */
const DETAILED = fromCells(Array.from({ length: 5e5 }, () => [0, 0].map(() => Math.floor(random() * SIDE))))

const madeFrom = (bytes, { words, root, level, x, y }) => new Pattern(words, root, level, x, y, bytes)
const square = (side) => ({ x: 1n, y: 1n, width: BigInt(side), height: BigInt(side) })

it.each([
  ['a window', (pattern) => crop(pattern, square(SIDE - 2), new Budget())],
  ['a move', (pattern) => reframe(pattern, -1n, -1n, 14, new Budget())],
  ['a zoom', (pattern) => zoomOut(pattern.translate(1n, 1n), 2n, new Budget())],
])('%s counts its source, and is refused where there is no room beside that', (_, derive) => {
  expect(derive(madeFrom(10 * MIB, DETAILED)).sourceBytes).toBeGreaterThan(13 * MIB)
  expect(() => derive(madeFrom(20 * MIB, DETAILED))).toThrow(TooLargeError)
})

it('always has room for a small window', () => {
  const windowOf = (pattern) => crop(pattern, square(3000), new Budget()).population
  expect(windowOf(madeFrom(24 * MIB, DETAILED))).toBe(windowOf(DETAILED))
})

it("counts a run's input, but not the runs before it", () => {
  const pattern = madeFrom(MIB, fromCells(GLIDER))
  const end = evolve({ pattern, rule: CONWAY, grid: INFINITE, generation: 0n }, 1n, new Budget())
  expect(end.pattern.sourceBytes).toBe(pattern.words.buffer.byteLength)
})
