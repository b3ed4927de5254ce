/** What every engine must do, whatever its technique. */

import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { DenseRun } from '../../worker/engine/finite/dense.ts'
import { HashLifeRun } from '../../worker/engine/hashlife/run.ts'
import { startRun } from '../../worker/engine/index.ts'
import { Workspace } from '../../worker/engine/machine.ts'
import { TileRun } from '../../worker/engine/tiles/run.ts'
import { Budget, CONWAY, INFINITE } from '../../worker/life/index.ts'
import {
  arbitraryCells,
  cellsOf,
  exactCellsOf,
  fromCells,
  GLIDER,
  moved,
  picture,
  SEEDED,
  soup,
} from '../support/cells.ts'
import { arbitraryViewport, expectReadings } from '../support/readings.ts'
import { reference } from '../support/reference.ts'
import { nearLife, randomTable, totalistic } from '../support/rules.ts'

const finite = (topology) => (width, height) => ({ topology, width, height })
const infinite = () => INFINITE
const chosen = (pattern, rule, grid, budget) => startRun({ pattern, rule, grid, generation: 0n }, budget)
const dense = (...all) => new DenseRun(...all)

const TINY = new Workspace(128 * 1024)

const ENGINES = [
  { name: 'dense, dead edges', gridOf: finite('plane'), load: dense },
  { name: 'dense, wrapping edges', gridOf: finite('torus'), load: dense },
  { name: 'tiles', gridOf: infinite, load: (pattern, rule, _, budget) => new TileRun(pattern, rule, budget) },
  { name: 'HashLife', gridOf: infinite, load: (pattern, rule, _, budget) => new HashLifeRun(pattern, rule, budget) },
  {
    name: 'HashLife in a tiny arena',
    gridOf: infinite,
    load: (pattern, rule, _, budget) => new HashLifeRun(pattern, rule, budget, TINY),
  },
  { name: 'the automatic choice, infinite', gridOf: infinite, load: chosen },
  { name: 'the automatic choice, finite', gridOf: finite('torus'), load: chosen },
]

const RULES = [
  CONWAY,
  totalistic([3, 6, 7, 8], [3, 4, 6, 7, 8]),
  totalistic([1, 4], [0, 2, 5]),
  randomTable(1),
  nearLife(1, 16),
  nearLife(2, 17),
]

const FACTS = [
  { fact: 'nothing stays nothing', before: [], generations: 5, after: [] },
  { fact: 'a lone cell dies', before: ['O'], generations: 1, after: [] },
  { fact: 'a corner becomes a block', before: ['OO', 'O.'], generations: 1, after: ['OO', 'OO'] },
  { fact: 'a blinker turns', before: ['...', 'OOO'], generations: 1001, after: ['.O', '.O', '.O'] },
  {
    fact: 'a glider moves diagonally',
    before: ['.O.', '..O', 'OOO'],
    generations: 4,
    after: ['', '..O', '...O', '.OOO'],
  },
]

/** Around the side of a leaf, a tile, a block, a 64-bit half and a vector, with and without ghost cells. */
const AWKWARD_SIDES = [
  1, 2, 3, 15, 16, 17, 27, 28, 29, 31, 32, 33, 55, 56, 57, 62, 63, 64, 65, 125, 126, 127, 128, 129, 254, 255, 256, 257,
  383,
]

const counts = fc.uniqueArray(fc.integer({ min: 0, max: 8 }))
const arbitraryRule = fc.oneof(
  fc.constant(CONWAY),
  fc.tuple(counts, counts).map(([births, survivals]) => totalistic(births.filter(Boolean), survivals)),
  fc.integer().map(randomTable),
  fc.tuple(fc.integer(), fc.nat(20)).map(([seed, exceptions]) => nearLife(seed, exceptions)),
)

describe.each(ENGINES)('$name', ({ gridOf, load }) => {
  function after(cells, rule, grid, generations) {
    const run = load(fromCells(cells), rule, grid, new Budget())
    expect(run.advance(BigInt(generations), new Budget())).toBe(BigInt(generations))
    return cellsOf(run.snapshot(new Budget()))
  }

  function expectReference(cells, rule, grid, generations) {
    expect(after(cells, rule, grid, generations)).toEqual(reference(cells, rule, grid, generations))
  }

  it.each(FACTS)('$fact', (row) => {
    expect(after(picture(row.before), CONWAY, gridOf(8, 8), row.generations)).toEqual(picture(row.after))
  })

  it.each(RULES)('decides every 3 x 3 neighbourhood under $name', (rule) => {
    const cells = []
    for (let neighbourhood = 0; neighbourhood < 512; neighbourhood++) {
      for (let i = 0; i < 9; i++) {
        if ((neighbourhood >> i) & 1)
          cells.push([(neighbourhood % 32) * 5 + (i % 3), (neighbourhood >> 5) * 5 + Math.floor(i / 3)])
      }
    }
    expectReference(cells, rule, gridOf(160, 80), 1)
  })

  it.each(AWKWARD_SIDES)('is right at the edges of a soup with a side of %i', (side) => {
    const rule = RULES[side % RULES.length]
    for (const [width, height] of [
      [side, 4],
      [3, side],
    ]) {
      expectReference(soup(width, height, side), CONWAY, gridOf(width, height), 5)
      expectReference(soup(width, height, side), rule, gridOf(width, height), 3)
    }
  })

  it('agrees with the reference on any cells, rule and count, taken in any pieces', async () => {
    await fc.assert(
      fc.property(arbitraryCells(12), arbitraryRule, fc.array(fc.nat(11), { maxLength: 3 }), (around, rule, pieces) => {
        const grid = gridOf(48, 49)
        let cells = moved(around, 12, 12)
        const run = load(fromCells(cells), rule, grid, new Budget())
        for (const generations of pieces) {
          run.advance(BigInt(generations), new Budget())
          cells = reference(cells, rule, grid, generations)
          expect(cellsOf(run.snapshot(new Budget()))).toEqual(cells)
          expect(run.population(new Budget())).toBe(BigInt(cells.length))
        }
      }),
      { ...SEEDED, numRuns: 40 },
    )
  })

  it('counts, bounds, views and paints the cells of its snapshot, after any steps', async () => {
    const looks = fc.array(fc.tuple(fc.nat(9), arbitraryViewport), { minLength: 1, maxLength: 6 })
    await fc.assert(
      fc.property(arbitraryCells(40), fc.constantFrom(...RULES.slice(0, 3)), looks, (around, rule, steps) => {
        const run = load(fromCells(moved(around, 40, 40)), rule, gridOf(131, 110), new Budget())
        for (const [generations, viewport] of steps) {
          run.advance(BigInt(generations), new Budget())
          expectReadings(run, viewport)
        }
      }),
      SEEDED,
    )
  })

  it('stops at an exact generation when the budget ends, and goes on from there', () => {
    const [cells, grid] = [soup(20, 20, 5), gridOf(24, 24)]
    const run = load(fromCells(cells), CONWAY, grid, new Budget())
    let stops = 0
    for (let expected = cells; run.elapsed < 150n; stops++) {
      const generations = run.advance(150n - run.elapsed, new Budget(4000))
      expected = reference(expected, CONWAY, grid, Number(generations))
      if (generations > 0n) expect(cellsOf(run.snapshot(new Budget()))).toEqual(expected)
    }
    expect(stops).toBeGreaterThan(3)
  })

  it('does nothing on a spent budget', () => {
    expect(load(fromCells(GLIDER), CONWAY, gridOf(8, 8), new Budget()).advance(4n, new Budget(0))).toBe(0n)
  })

  it('counts the same work whatever ran before', () => {
    const work = () => {
      const budget = new Budget()
      load(fromCells(soup(30, 30, 2)), CONWAY, gridOf(40, 40), budget).advance(300n, budget)
      return budget.spent
    }
    const first = work()
    after(soup(60, 60, 3), randomTable(3), gridOf(200, 70), 20)
    expect(work()).toBe(first)
  })

  it('refuses to go on once another pattern is loaded, and leaves its snapshots whole', () => {
    const run = load(fromCells(GLIDER), CONWAY, gridOf(8, 8), new Budget())
    const snapshot = run.snapshot(new Budget())
    load(fromCells(soup(8, 8, 1)), CONWAY, gridOf(8, 8), new Budget())
    expect(() => run.advance(1n, new Budget())).toThrow(/ended/)
    expect(cellsOf(snapshot)).toEqual(GLIDER)
  })

  if (gridOf === infinite) {
    it.each([0n, -1n, 2n ** 31n - 5n, -(2n ** 53n), 2n ** 511n])('keeps absolute positions near %s', (place) => {
      const exact = (cells) => cells.map(([x, y]) => [BigInt(x) + place, BigInt(y) - place])
      const run = load(fromCells(exact(soup(10, 10, 4))), CONWAY, INFINITE, new Budget())
      run.advance(37n, new Budget())
      expect(exactCellsOf(run.snapshot(new Budget()))).toEqual(exact(reference(soup(10, 10, 4), CONWAY, INFINITE, 37)))
      for (const scale of [1n, 4n, 2n ** 20n, 2n ** 33n, 2n ** 520n]) {
        const [x, y] = [(place / scale - 8n) * scale, (-place / scale - 8n) * scale]
        expectReadings(run, { window: { x, y, width: 20n * scale, height: 17n * scale }, scale })
      }
    })

    it.each([
      [1, 1],
      [1, -1],
      [-1, 1],
      [-1, -1],
    ])('carries a glider far in the direction (%i, %i)', (dx, dy) => {
      const glider = GLIDER.map(([x, y]) => [x * dx + 0, y * dy + 0])
      expect(after(glider, CONWAY, INFINITE, 40_000)).toEqual(
        cellsOf(fromCells(moved(glider, 10_000 * dx, 10_000 * dy))),
      )
    })
  } else {
    it('runs a rule that fills empty space', () => {
      expectReference(soup(130, 5, 6), totalistic([0, 3], [2, 8]), gridOf(130, 5), 5)
    })
  }
})
