/** Finite grids: the dense and the sparse engine on every topology, and the choice between them. */

import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { DenseRun } from '../../worker/engine/finite/dense.ts'
import { SparseRun } from '../../worker/engine/finite/sparse.ts'
import { evolve, evolveWithinBudget, startRun } from '../../worker/engine/index.ts'
import { Workspace } from '../../worker/engine/machine.ts'
import { Budget, BudgetExceededError, CONWAY } from '../../worker/life/index.ts'
import { parseGrid } from '../../worker/rules/index.ts'
import { universeOf } from '../formats/texts.ts'
import {
  BLOCK,
  cellsOf,
  fromCells,
  GLIDER,
  GLIDER_GUN,
  moved,
  picture,
  R_PENTOMINO,
  SEEDED,
  sorted,
  soup,
} from '../support/cells.ts'
import { bytesOf, cellsOfBytes, referenceGrid } from '../support/reference-grid.ts'
import { nearLife, randomTable, totalistic } from '../support/rules.ts'

const LIGHT_SPEED = totalistic([1], [1])

const TOPOLOGIES = {
  plane: (w, h) => `P${w},${h}`,
  torus: (w, h) => `T${w},${h}`,
  'torus shifted along x': (w, h, shift) => `T${w}+${shift},${h}`,
  'torus shifted along y': (w, h, shift) => `T${w},${h}-${shift}`,
  'Klein bottle twisted along x': (w, h, shift) => `K${w}*+${shift},${h}`,
  'Klein bottle twisted along y': (w, h, shift) => `K${w},${h}*+${shift}`,
  'cross-surface': (w, h) => `C${w},${h}`,
  sphere: (w) => `S${w}`,
}

/** Cells moved to a place, and wrapped into the grid as on a torus, so that they lie across its edges and corners. */
const wrapped = (cells, x, y, { width, height }) =>
  sorted(moved(cells, x + 99 * width, y + 99 * height).map(([a, b]) => [a % width, b % height]))

const cellsIn = (run) => cellsOf(run.snapshot(new Budget()))

function denseAfter({ pattern, rule, grid }, generations) {
  const dense = new DenseRun(pattern, rule, grid, new Budget())
  dense.advance(generations, new Budget())
  return cellsIn(dense)
}

describe.each([
  ['dense', DenseRun],
  ['sparse', SparseRun],
])('the %s engine', (_, Engine) => {
  // Around one and two tiles, with and without the ring.
  const side = fc.constantFrom(1, 2, 3, 7, 28, 29, 30, 31, 58, 59, 60, 61, 95, 130)
  const rule = fc.constantFrom(CONWAY, CONWAY, LIGHT_SPEED, totalistic([3, 4], [0, 2]), randomTable(1), nearLife(1, 9))
  const nearEdge = fc.oneof(fc.integer({ min: -12, max: 1 }), fc.nat(130))
  const soups = fc.array(fc.tuple(fc.integer(), nearEdge, nearEdge), { minLength: 1, maxLength: 3 })

  it.each(Object.entries(TOPOLOGIES))('agrees with the reference on a %s', async (_, notationOf) => {
    const agrees = (width, height, shift, rule, soups, pieces) => {
      const grid = parseGrid(notationOf(width, height, shift))
      let cells = sorted(soups.flatMap(([seed, x, y]) => wrapped(soup(11, 11, seed), x, y, grid)))
      const run = new Engine(fromCells(cells), rule, grid, new Budget())
      for (const generations of pieces) {
        run.advance(BigInt(generations), new Budget())
        cells = cellsOfBytes(referenceGrid(bytesOf(cells, grid), rule, grid, generations), grid.width)
        expect(cellsIn(run).join(' ')).toBe(cells.join(' '))
        expect(run.population(new Budget())).toBe(BigInt(cells.length))
        expect(run.bounds(new Budget())).toEqual(fromCells(cells).bounds)
      }
    }
    const pieces = fc.array(fc.nat(25), { minLength: 2, maxLength: 3 })
    await fc.assert(fc.property(side, side, fc.nat(40), rule, soups, pieces, agrees), { ...SEEDED, numRuns: 50 })
  })

  it.each(['T5,3', 'T126,40', 'T127,33', 'T300,70', 'K2100*,45', 'T4300,20'])(
    'shows any view of %s',
    async (notation) => {
      const grid = parseGrid(notation)
      const run = new Engine(fromCells(soup(grid.width, grid.height, 1, 0.15)), CONWAY, grid, new Budget())
      run.advance(1n, new Budget())
      const cells = cellsOfBytes(
        referenceGrid(bytesOf(soup(grid.width, grid.height, 1, 0.15), grid), CONWAY, grid, 1),
        grid.width,
      )
      const shows = (left, top, width, height, scale) => {
        const [x, y] = [Math.floor(left / scale), Math.floor(top / scale)]
        const [bigX, bigY, bigWidth, bigHeight] = [x, y, width, height].map((value) => BigInt(value * scale))
        const viewport = { window: { x: bigX, y: bigY, width: bigWidth, height: bigHeight }, scale: BigInt(scale) }
        const expected = cellsOfBytes(bytesOf(cells, { x: left, y: top, width, height, scale }), width)
        const target = new Uint8Array(width * height).fill(1)
        run.paint(target, viewport, new Budget())
        expect(cellsOfBytes(target, width).join(' ')).toBe(expected.join(' '))
        expect(target.every((byte) => byte <= 1)).toBe(true)
        expect(cellsOf(run.view(viewport, new Budget())).join(' ')).toBe(moved(expected, x, y).join(' '))
      }
      const [corner, length] = [(max) => fc.integer({ min: -40, max }), (max) => fc.integer({ min: 1, max })]
      const scale = fc.constantFrom(1, 1, 2, 4, 16, 64, 2 ** 15, 2 ** 40)
      await fc.assert(
        fc.property(corner(grid.width), corner(grid.height), length(400), length(90), scale, shows),
        SEEDED,
      )
      shows(0, 0, grid.width, grid.height, 1)
    },
  )

  it('finds the true period, so that any generation is near', () => {
    const cells = [...GLIDER, ...moved(picture(['OOO']), 40, 10)]
    const run = new Engine(fromCells(cells), CONWAY, parseGrid('T70,70'), new Budget())
    expect(run.advance(280n * 2n ** 200n, new Budget(1e7))).toBe(280n * 2n ** 200n)
    expect(run.period).toBe(280n)
    expect(cellsIn(run)).toEqual(sorted(cells))
  })

  it('watches for a given landmark, and is not misled by a part of it', () => {
    const grid = parseGrid('T70,70')
    const periodWith = (cells) => {
      const landmark = { pattern: fromCells(cells), age: 40n }
      const run = new Engine(fromCells(moved(GLIDER, 10, 10)), CONWAY, grid, new Budget(), undefined, landmark)
      run.advance(600n, new Budget())
      return run.period
    }
    expect(periodWith(GLIDER)).toBe(280n)
    expect(periodWith([...GLIDER, [65, 5]])).toBeUndefined()
    expect(periodWith(GLIDER.slice(1))).toBeUndefined()
  })

  it.each([-1, 8, 2 ** 40])('refuses a cell at x = %i, outside the grid', (x) => {
    expect(() => new Engine(fromCells([[x, 0]]), CONWAY, parseGrid('T8,8'), new Budget())).toThrow(/outside/)
  })
})

describe.each(Object.entries(TOPOLOGIES))('a large %s', (_, notationOf) => {
  it('gives the cells of the dense engine, whichever engines it goes through', () => {
    const grid = parseGrid(notationOf(300, 270, 9))
    for (const [cells, rule, counts] of [
      [moved(R_PENTOMINO, 100, 90), CONWAY, [50n, 1500n, 10n ** 4n]],
      [wrapped(soup(40, 40, 3), -20, -20, grid), CONWAY, [1n, 3001n]],
      [soup(270, 270, 4), CONWAY, [20_001n]],
      [moved(R_PENTOMINO, 100, 90), LIGHT_SPEED, [90n, 91n, 400n]],
    ]) {
      const start = universeOf(cells, { rule, grid })
      for (const generations of counts) {
        expect(cellsOf(evolve(start, generations, new Budget()).pattern).join(' ')).toBe(
          denseAfter(start, generations).join(' '),
        )
      }
    }
  })

  it('costs what a glider does, before and after it meets an edge', () => {
    const start = universeOf(moved(GLIDER, 8000, 7000), { grid: parseGrid(notationOf(8192, 8192, 9)) })
    const { population } = evolve(start, 40_000n, new Budget(1e7)).pattern
    expect(population).toBe(start.grid.topology === 'plane' ? 4n : 5n)
  })
})

describe('a sparse pattern on a large grid', () => {
  it.each([1_040_000n, 2n ** 200n + 1_040_000n])('laps a torus, to generation %s', (generations) => {
    const start = universeOf(moved(GLIDER, 100, 100), { grid: parseGrid('T8192,8192') })
    expect(cellsOf(evolve(start, generations, new Budget(3e7)).pattern)).toEqual(moved(GLIDER, 6148, 6148))
  })

  it('finds a period that is longer than any one of a series of runs', () => {
    const start = universeOf(GLIDER, { grid: parseGrid('T8192,8192') })
    const target = 2n ** 100n + 400n
    let [now, runs] = [start, 0]
    for (; now.generation < target && runs < 100; runs++) {
      now = evolveWithinBudget(now, target - now.generation, new Budget(500_000), start)
    }
    expect(runs).toBeGreaterThan(3)
    expect(cellsOf(now.pattern)).toEqual(moved(GLIDER, 100, 100))
  })

  it('is looked at for the cost of its cells', () => {
    const budget = new Budget()
    const run = startRun(universeOf(BLOCK, { grid: parseGrid('P8192,8192') }), budget)
    for (let frame = 0; frame < 100; frame++) {
      run.advance(1n, budget)
      expect([run.population(budget), run.bounds(budget).width]).toEqual([4n, 2n])
      expect(cellsOf(run.snapshot(budget))).toEqual(BLOCK)
    }
    // One generation of the dense engine would take 1.6e6.
    expect(budget.spent).toBeLessThan(1.5e6)
  })

  it('leaves the dense engine once it has thinned out', () => {
    const lone = Array.from({ length: 128 * 128 }, (_, i) => [(i % 128) * 16 + 8, (i >> 7) * 16 + 8])
    const start = universeOf([...lone, ...GLIDER], { grid: parseGrid('T2048+1,2048') })
    // The dense engine would take 2.3e9.
    const end = evolve(start, 20_000n, new Budget(5e7))
    expect(cellsOf(end.pattern)).toEqual(
      cellsOf(evolve({ ...start, pattern: fromCells(GLIDER) }, 20_000n, new Budget()).pattern),
    )
  })

  it('moves to the dense engine once it has spread', () => {
    const start = universeOf(R_PENTOMINO, { rule: totalistic([1, 2], [1]), grid: parseGrid('T512,512') })
    const [chosen, dense] = [new Budget(), new Budget()]
    evolve(start, 3000n, chosen)
    new DenseRun(start.pattern, start.rule, start.grid, dense).advance(3000n, dense)
    expect(chosen.spent).toBeLessThan(dense.spent * 1.2)
  })

  it('runs on the plane while it is large and far from every edge, and meets the edges as ever', () => {
    const guns = Array.from({ length: 6 }, (_, i) => moved(GLIDER_GUN, 2000 + i * 64, 2600)).flat()
    const start = universeOf(guns, { grid: parseGrid('K4096*,4096') })
    const [chosen, alone] = [new Budget(), new Budget()]
    const cells = cellsOf(evolve(start, 6500n, chosen).pattern)
    const sparse = new SparseRun(start.pattern, CONWAY, start.grid, alone)
    sparse.advance(6500n, alone)
    expect(cells.join(' ')).toBe(cellsIn(sparse).join(' '))
    expect(chosen.spent).toBeLessThan(alone.spent)
  })
})

it('refuses a grid that the budget cannot pay for, before it takes any memory', () => {
  const start = universeOf(GLIDER, { rule: totalistic([0, 3], [2, 3]), grid: parseGrid('T8192,8192') })
  const workspace = new Workspace()
  expect(() => startRun(start, new Budget(5e6), { workspace })).toThrow(BudgetExceededError)
  expect(workspace.bytes).toBeLessThan(2 ** 20)
})
