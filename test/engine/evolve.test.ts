/** The choice of engine, and what callers see when the budget or the memory ends. */

import { describe, expect, it } from 'vitest'
import { HashLifeRun } from '../../worker/engine/hashlife/run.ts'
import { evolve, evolveWithinBudget, startRun, withRun } from '../../worker/engine/index.ts'
import { Workspace } from '../../worker/engine/machine.ts'
import { TileRun } from '../../worker/engine/tiles/run.ts'
import { Budget, CONWAY, INFINITE, MIB, RowBuilder } from '../../worker/life/index.ts'
import { refusalOf, universeOf } from '../formats/texts.ts'
import {
  cellsOf,
  GLIDER,
  GLIDER_GUN,
  moved,
  PUFFER_TRAIN,
  picture,
  seededRandom,
  sorted,
  soup,
} from '../support/cells.ts'
import { reference } from '../support/reference.ts'
import { totalistic } from '../support/rules.ts'

function expectEngineUsable() {
  expect(cellsOf(evolve(universeOf(GLIDER), 4n, new Budget()).pattern)).toEqual(moved(GLIDER, 1, 1))
  expect(evolve(universeOf(GLIDER), 2n ** 70n, new Budget()).pattern.bounds.x).toBe(2n ** 68n)
}

describe('a small job', () => {
  it('takes little memory and little work', () => {
    const [budget, workspace] = [new Budget(), new Workspace()]
    expect(startRun(universeOf(GLIDER), budget, { workspace }).advance(4n, budget)).toBe(4n)
    expect(workspace.bytes).toBeGreaterThan(0)
    expect(workspace.bytes).toBeLessThan(5 * MIB)
    expect(budget.spent).toBeLessThan(20_000)
  })
})

describe('choosing between tiles and HashLife', () => {
  /** The work of the automatic choice as a share of one engine's, having checked that they agree. */
  function shareOfWork(Engine, start, generations) {
    const [chosen, fixed] = [new Budget(), new Budget()]
    const cells = cellsOf(evolve(start, generations, chosen).pattern)
    const run = new Engine(start.pattern, start.rule, fixed)
    run.advance(generations, fixed)
    expect(cells).toEqual(cellsOf(run.snapshot(fixed)))
    return chosen.spent / fixed.spent
  }

  it('leaves a gun to HashLife', () => {
    expect(shareOfWork(TileRun, universeOf(GLIDER_GUN), 20_000n)).toBeLessThan(0.05)
  })

  it('stays on HashLife while it learns a puffer, whose growth would cost tiles more and more', () => {
    expect(shareOfWork(HashLifeRun, universeOf(PUFFER_TRAIN), 2n ** 14n)).toBeLessThan(1.3)
  })

  it.each([1, 2, 3, 4, 5])('beats both on soup %i, by starting on tiles and ending on HashLife', (seed) => {
    expect(shareOfWork(HashLifeRun, universeOf(soup(256, 256, seed)), 200_000n)).toBeLessThan(0.8)
    expect(shareOfWork(TileRun, universeOf(soup(256, 256, seed)), 200_000n)).toBeLessThan(0.3)
  })

  it('goes back to tiles when chaos keeps growing', () => {
    expect(
      shareOfWork(HashLifeRun, universeOf(soup(32, 32, 1), { rule: totalistic([3, 4], [3, 4]) }), 2500n),
    ).toBeLessThan(0.6)
  })

  it('does not sink the budget into one step of an explosion', () => {
    const start = universeOf(soup(8, 8, 1), { rule: totalistic([1], [1]) })
    const reached = evolveWithinBudget(start, 10n ** 9n, new Budget(3e8)).generation
    const onTiles = new TileRun(start.pattern, start.rule, new Budget()).advance(10n ** 9n, new Budget(3e8))
    expect(Number(reached)).toBeGreaterThan(Number(onTiles) * 0.8)
  })

  describe('for a run that is taken in pieces', () => {
    function workOf(load, step, count) {
      const budget = new Budget()
      const run = load(budget)
      for (let i = 0; i < count; i++) {
        run.advance(step, budget)
        run.population(budget)
      }
      return { work: budget.spent, population: run.population(budget) }
    }

    function shareOfTiles(start, step, count, options) {
      const chosen = workOf((budget) => startRun(start, budget, options), step, count)
      const tiles = workOf((budget) => new TileRun(start.pattern, start.rule, budget), step, count)
      expect(chosen.population).toBe(tiles.population)
      return chosen.work / tiles.work
    }

    it.each([{ horizon: 30_000n }, {}])('reaches HashLife on a gun, given %o', (options) => {
      expect(shareOfTiles(universeOf(GLIDER_GUN), 100n, 300, options)).toBeLessThan(0.2)
    })

    it('loses little to tiles on chaos that is taken a generation at a time', () => {
      const start = universeOf(soup(32, 32, 1), { rule: totalistic([3, 4], [3, 4]) })
      expect(shareOfTiles(start, 1n, 2000, { horizon: 2000n })).toBeLessThan(1.15)
    })

    it('reaches a far generation on many small budgets', () => {
      const run = startRun(universeOf(soup(64, 64, 1)), new Budget())
      for (let i = 0; i < 400; i++) run.advance(10n ** 9n - run.elapsed, new Budget(1e6))
      expect(run.elapsed).toBe(10n ** 9n)
    })
  })

  it('starts on HashLife when the cells are too far apart for tiles', () => {
    const cells = [...GLIDER, ...moved(GLIDER, 2 ** 40, 0)]
    expect(cellsOf(evolve(universeOf(cells), 4n, new Budget()).pattern)).toEqual(sorted(moved(cells, 1, 1)))
  })

  it('falls back on HashLife when tiles run out of memory', () => {
    // Each cell needs a tile of its own, and the memory holds fewer than this.
    const random = seededRandom(1)
    const scattered = Array.from({ length: 250_000 }, (_, i) => [
      (i % 500) * 64 + Math.floor(random() * 32),
      Math.floor(i / 500) * 64 + Math.floor(random() * 32),
    ])
    const start = universeOf(scattered, { rule: totalistic([3], [0]) })
    expect(() => new TileRun(start.pattern, start.rule, new Budget())).toThrow(/memory/)
    expect(cellsOf(evolve(start, 3n, new Budget()).pattern)).toEqual(sorted(scattered))
    expectEngineUsable()
  })
})

describe('a finite grid that repeats', () => {
  const torus = (width, height) => ({ topology: 'torus', width, height })

  it('reaches any generation', () => {
    // A glider is back where it began after four generations for each cell of the way round.
    const [grid, period] = [torus(13, 9), 4n * 13n * 9n]
    const end = evolve(universeOf(GLIDER, { grid }), period * 10n ** 60n + 77n, new Budget(1e6))
    expect(cellsOf(end.pattern)).toEqual(reference(GLIDER, CONWAY, grid, 77))
  })

  it('is not taken to repeat before it does', () => {
    const [cells, grid] = [soup(20, 16, 3), torus(20, 16)]
    const late = evolve(universeOf(cells, { grid }), 1201n, new Budget())
    expect(cellsOf(late.pattern)).toEqual(reference(cells, CONWAY, grid, 1201))
  })
})

describe('when the budget ends', () => {
  const start = universeOf(soup(100, 100, 2), { generation: 500n })

  it('evolve says which generation was reached', () => {
    const error = refusalOf(() => evolve(start, 10n ** 6n, new Budget(1e6)))
    expect(error).toMatchObject({ code: 'budget-exceeded', message: expect.stringContaining(String(error.generation)) })
    expect(error.generation).toBe(evolveWithinBudget(start, 10n ** 6n, new Budget(1e6)).generation)
    expect(error.generation).toBeGreaterThan(600n)
    expectEngineUsable()
  })

  it('going on from each partial result ends as one run does', () => {
    const target = 100_500n
    let [now, parts] = [start, 0]
    for (; now.generation < target; parts++) now = evolveWithinBudget(now, target - now.generation, new Budget(5e5))
    expect(parts).toBeGreaterThan(3)
    expect(cellsOf(now.pattern)).toEqual(cellsOf(evolve(start, 100_000n, new Budget()).pattern))
  })

  it('a budget too small to load the pattern leaves it as it was', () => {
    expect(evolveWithinBudget(start, 5n, new Budget(10))).toBe(start)
    expect(refusalOf(() => evolve(start, 5n, new Budget(10)))).toMatchObject({
      code: 'budget-exceeded',
      generation: 500n,
    })
  })

  it('still lifes and blinkers need none of it', () => {
    const blinker = picture(['...', 'OOO'])
    expect(cellsOf(evolve(universeOf(blinker), 2n ** 256n, new Budget(10_000)).pattern)).toEqual(blinker)
  })
})

describe('when the memory ends', () => {
  it.each([8 * MIB, 72 * MIB])('a run says at which generation, having used its %i bytes and no more', (bytes) => {
    // Patches of noise under a rule that fills the plane with more.
    const [builder, random] = [new RowBuilder(new Budget()), seededRandom(1)]
    const side = Math.round(18 * Math.sqrt(bytes / MIB)) * 200
    for (let y = 0; y < side; y += y % 200 === 7 ? 193 : 1) {
      for (let x = 0; x < side; x += 200) builder.addBits(x, y, Math.floor(random() * 256))
    }
    const start = { pattern: builder.finish(), rule: totalistic([1, 2], [2, 5]), grid: INFINITE, generation: 7n }
    const [budget, workspace] = [new Budget(), new Workspace(bytes)]
    const error = refusalOf(() => withRun(start, budget, (run) => run.advance(500n, budget), { workspace }))
    expect(error.code).toBe('memory-exceeded')
    expect(error.generation).toBeGreaterThan(7n)
    expect(workspace.bytes).toBeGreaterThan(bytes * 0.97)
    expect(workspace.bytes).toBeLessThanOrEqual(bytes)
    const glider = startRun(universeOf(GLIDER), budget, { workspace })
    glider.advance(2n ** 70n, budget)
    expect(glider.bounds(budget).x).toBe(2n ** 68n)
  })
})
