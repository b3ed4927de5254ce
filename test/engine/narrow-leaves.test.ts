/** HashLife on leaves of 10, 14 and 15 cells: cutting a tree to fit, leaping, finding the period, and giving up. */

import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { jumpOnNarrowLeaves, leafSideFor } from '../../worker/engine/hashlife/narrow-leaves.ts'
import { recut } from '../../worker/engine/hashlife/recut.ts'
import { HashLifeRun } from '../../worker/engine/hashlife/run.ts'
import { evolve, startRun } from '../../worker/engine/index.ts'
import { SHARED_WORKSPACE, Workspace } from '../../worker/engine/machine.ts'
import { guessPeriod, SAMPLE_GAP } from '../../worker/engine/period-guess.ts'
import { TileRun } from '../../worker/engine/tiles/run.ts'
import { sameCells } from '../../worker/library.ts'
import { Budget, CONWAY, INFINITE, MIB } from '../../worker/life/index.ts'
import { refusalOf, universeOf } from '../formats/texts.ts'
import {
  BLOCK,
  cellsOf,
  exactCellsOf,
  fromCells,
  GLIDER,
  GLIDER_GUN,
  moved,
  PUFFER_TRAIN,
  SEEDED,
  sorted,
  soup,
} from '../support/cells.ts'
import { reference } from '../support/reference.ts'
import { totalistic } from '../support/rules.ts'

function jump(cells, side, generations, { budget = new Budget(), workspace = SHARED_WORKSPACE } = {}) {
  return jumpOnNarrowLeaves(fromCells(cells), side, budget, workspace, (run, share) => run.advance(generations, share))
}

function onFullLeaves(cells, generations, budget = new Budget()) {
  const run = new HashLifeRun(fromCells(cells), CONWAY, budget)
  run.advance(generations, budget)
  return run.snapshot(budget)
}

const areAlike = (a, b) => sameCells({ ...universeOf([]), pattern: a }, { ...universeOf([]), pattern: b })

describe.each([10, 14, 15])('leaves of side %i', (side) => {
  const spread = (place) => Math.floor(place / side) * 16 + (place % side)

  // The largest takes several calls into the kernels, and makes their table grow.
  it.each([1, 16, 17, 100, 900])('take the cells of a soup of side %i, and give them back', (width) => {
    const cells = [[0, 0], ...soup(width, width, width).filter(([x, y]) => x + y > 0)]
    const narrow = recut(fromCells(cells), 16, side, new Budget(), SHARED_WORKSPACE)
    expect(cellsOf(narrow)).toEqual(sorted(cells.map((cell) => cell.map(spread))))
    expect(cellsOf(recut(narrow, side, 16, new Budget(), SHARED_WORKSPACE))).toEqual(sorted(cells))
  })

  it('give the cells that the rule does, at every count up to five leaps', () => {
    const start = moved(soup(70, 50, side), -33, -7)
    let cells = start
    for (let generations = 1; generations <= 5 * side; generations++) {
      cells = reference(cells, CONWAY, INFINITE, 1)
      expect(cellsOf(jump(start, side, BigInt(generations)).pattern)).toEqual(cells)
    }
  })

  it('agree with full leaves at any count', async () => {
    await fc.assert(
      fc.property(fc.nat(), fc.bigInt({ min: 1n, max: 2n ** 70n }), (seed, generations) => {
        const cells = soup(24, 24, seed)
        const expected = onFullLeaves(cells, generations)
        expect(areAlike(jump(cells, side, generations).pattern, expected)).toBe(true)
      }),
      { ...SEEDED, numRuns: 12 },
    )
  })

  it('put a glider in its exact place at 2^256', () => {
    const expected = sorted(GLIDER).map((cell) => cell.map((place) => BigInt(place) + 2n ** 254n))
    expect(exactCellsOf(jump(GLIDER, side, 2n ** 256n).pattern)).toEqual(expected)
  })

  it('keep their cells through collections', () => {
    const cells = soup(128, 128, 3)
    const { pattern, generations } = jump(cells, side, 3000n, { workspace: new Workspace(MIB) })
    expect(generations).toBe(3000n)
    expect(cellsOf(pattern)).toEqual(cellsOf(onFullLeaves(cells, 3000n)))
  })

  it('stop within the budget, at a generation whose cells are right', () => {
    const [cells, budget] = [soup(128, 128, 4), new Budget(1e7)]
    const { pattern, generations } = jump(cells, side, 10n ** 6n, { budget })
    expect(budget.remaining).toBeGreaterThan(0)
    expect(generations).toBeGreaterThan(100n)
    expect(generations).toBeLessThan(10n ** 6n)
    expect(cellsOf(pattern)).toEqual(cellsOf(onFullLeaves(cells, generations)))
  })
})

describe('a jump that cannot finish', () => {
  it('is refused by the cutting, if the budget or the memory ends there', () => {
    const pattern = fromCells(soup(900, 900, 1))
    expect(refusalOf(() => recut(pattern, 16, 15, new Budget(1e6), SHARED_WORKSPACE)).code).toBe('budget-exceeded')
    expect(refusalOf(() => recut(pattern, 16, 15, new Budget(), new Workspace(MIB / 2))).code).toBe('memory-exceeded')
  })

  it('goes nowhere if the cells do not fit', () => {
    const cells = soup(900, 900, 1)
    const { pattern, generations } = jump(cells, 15, 100n, { workspace: new Workspace(MIB / 2) })
    expect(generations).toBe(0n)
    expect(cellsOf(pattern)).toEqual(sorted(cells))
  })

  it('goes nowhere if the way back costs too much, and leaves some budget', () => {
    const budget = new Budget(1e7)
    const { pattern, generations } = jumpOnNarrowLeaves(
      fromCells(GLIDER_GUN),
      15,
      budget,
      SHARED_WORKSPACE,
      (run, share) => {
        run.advance(2n ** 200n, share)
        expect(run.elapsed).toBe(2n ** 200n)
        budget.record(budget.remaining - 1e6)
      },
    )
    expect(generations).toBe(0n)
    expect(cellsOf(pattern)).toEqual(sorted(GLIDER_GUN))
    expect(budget.remaining).toBeGreaterThan(0)
  })
})

describe('the side of a leaf', () => {
  function periodOf(cells) {
    const budget = new Budget()
    const tiles = new TileRun(fromCells(cells), CONWAY, budget)
    return guessPeriod(() => {
      tiles.advance(BigInt(SAMPLE_GAP), budget)
      return Number(tiles.population(budget))
    }, budget)
  }

  it.each([
    ['a gun', { period: 60, isPlain: true }, GLIDER_GUN],
    ['a puffer, through its smoke', { period: 140, isPlain: false }, PUFFER_TRAIN],
    ['a glider', { period: 4, isPlain: true }, GLIDER],
    ['chaos', undefined, soup(200, 200, 1)],
  ])('rests on the period that the population of %s shows: %o', (_, guess, cells) => {
    expect(periodOf(cells)).toEqual(guess)
  })

  it.each([
    [4, 16],
    [28, 14],
    [60, 15],
    [92, 16],
    [96, 16],
    [120, 15],
    [140, 14],
  ])('for period %i is %i', (period, side) => {
    for (const isPlain of [true, false]) expect(leafSideFor({ period, isPlain })).toBe(side)
  })

  it('for period 100 is 10, or 15 among chaos', () => {
    expect([true, false].map((isPlain) => leafSideFor({ period: 100, isPlain }))).toEqual([10, 15])
  })
})

describe('a long jump', () => {
  it('takes narrow leaves for a puffer of period 140, and far less work', () => {
    const [chosen, full] = [new Budget(), new Budget()]
    const { pattern } = evolve(universeOf(PUFFER_TRAIN), 10n ** 9n, chosen)
    expect(areAlike(pattern, onFullLeaves(PUFFER_TRAIN, 10n ** 9n, full))).toBe(true)
    expect(chosen.spent / full.spent).toBeLessThan(0.7)
  })

  it('can be read, and taken further than its horizon', () => {
    const [budget, horizon] = [new Budget(), 100_001n]
    const run = startRun(universeOf(GLIDER_GUN), budget, { horizon })
    expect(run.advance(horizon, budget)).toBe(horizon)
    const [population, bounds] = [run.population(budget), run.bounds(budget)]
    expect(run.advance(77n, budget)).toBe(77n)
    expect(cellsOf(run.snapshot(budget))).toEqual(cellsOf(onFullLeaves(GLIDER_GUN, horizon + 77n)))
    const expected = onFullLeaves(GLIDER_GUN, horizon)
    expect([population, bounds]).toEqual([expected.population, expected.bounds])
  })

  it("keeps full leaves under a rule that is not Conway's, whatever the period", () => {
    // The gun runs alike under both. They part only when its gliders reach the blocks.
    const rule = totalistic([3, 8], [2, 3, 8])
    const block = (i) => moved(BLOCK, 300 + (i % 20) * 5, 250 + Math.floor(i / 20) * 5)
    const cells = [...GLIDER_GUN, ...Array.from({ length: 400 }, (_, i) => block(i)).flat()]
    const tiles = new TileRun(fromCells(cells), rule, new Budget())
    tiles.advance(9000n, new Budget())
    const expected = cellsOf(tiles.snapshot(new Budget()))
    expect(expected).not.toEqual(cellsOf(onFullLeaves(cells, 9000n)))
    expect(cellsOf(evolve(universeOf(cells, { rule }), 9000n, new Budget()).pattern)).toEqual(expected)
  })
})
