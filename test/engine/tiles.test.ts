import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { Workspace } from '../../worker/engine/machine.ts'
import { TileRun } from '../../worker/engine/tiles/run.ts'
import { paintPattern, viewOf } from '../../worker/engine/view.ts'
import { Budget, CONWAY, INFINITE, MemoryExceededError, MIB } from '../../worker/life/index.ts'
import { widenToScale } from '../../worker/life/tree/zoom.ts'
import {
  arbitraryCells,
  BLOCK,
  cellsOf,
  exactCellsOf,
  fromCells,
  GLIDER,
  moved,
  picture,
  SEEDED,
  soup,
} from '../support/cells.ts'
import { reference } from '../support/reference.ts'
import { nearLife, randomTable, totalistic } from '../support/rules.ts'

/** The engine's tables, and then room for about 150 tiles. */
const CRAMPED = 3 * MIB + 28 * 1024

const BLINKER = picture(['OOO'])

const load = (cells, rule = CONWAY, workspace = undefined) =>
  new TileRun(fromCells(cells), rule, new Budget(), workspace)

function workOf(action) {
  const budget = new Budget()
  action(budget)
  return budget.spent
}

/** Blinkers every 30 cells in a square with so many on a side, and a glider that flies away from them. */
function ashWithGlider(side) {
  const places = Array.from({ length: side }, (_, i) => i * 30)
  const blinkers = places.flatMap((y) => places.flatMap((x) => moved(BLINKER, -x, -y)))
  return [...blinkers, ...moved(GLIDER, 20, 20)]
}

function expectMeasuresOf(run, cells) {
  const pattern = fromCells(cells)
  expect([run.population(new Budget()), run.bounds(new Budget())]).toEqual([pattern.population, pattern.bounds])
}

describe('tiles', () => {
  it('show both phases of a sleeping blinker, wherever it lies across their edges', () => {
    for (let offset = 0; offset < 28; offset++) {
      const cells = [
        ...BLOCK,
        ...moved(BLINKER, 28 + offset, 28 + offset),
        ...moved(picture(['O', 'O', 'O']), 84 + offset, 5),
      ]
      const run = load(cells)
      run.advance(100n, new Budget())
      expect(run.hasSettled).toBe(true)
      for (let generation = 1; generation <= 4; generation++) {
        run.advance(1n, new Budget())
        const expected = reference(cells, CONWAY, INFINITE, generation)
        expect(cellsOf(run.snapshot(new Budget()))).toEqual(expected)
        expectMeasuresOf(run, expected)
      }
    }
  })

  it('let an oscillator of period 4 sleep, and keep its phase over any count', () => {
    const mold = picture(['...OO.', '..O..O', 'O..O.O', '....O.', 'O.OO..', '.O....'])
    expect(reference(mold, CONWAY, INFINITE, 2)).not.toEqual(mold)
    for (let rest = 0; rest < 4; rest++) {
      const run = load(mold)
      expect(run.advance(10n ** 30n + BigInt(rest), new Budget(1e6))).toBe(10n ** 30n + BigInt(rest))
      expect(cellsOf(run.snapshot(new Budget()))).toEqual(reference(mold, CONWAY, INFINITE, rest))
    }
  })

  it('keep the population and the bounds through any series of steps, asked for or not', async () => {
    const rules = fc.constantFrom(CONWAY, totalistic([3, 6], [2, 3]), nearLife(1, 5), randomTable(1))
    const steps = fc.array(fc.tuple(fc.integer({ min: 1, max: 7 }), fc.boolean()), { minLength: 4, maxLength: 10 })
    const property = fc.property(arbitraryCells(), rules, steps, (start, rule, series) => {
      const run = load(start, rule)
      let cells = start
      for (const [step, isAsked] of series) {
        run.advance(BigInt(step), new Budget())
        cells = reference(cells, rule, INFINITE, step)
        if (isAsked) expectMeasuresOf(run, cells)
      }
      expect(cellsOf(run.snapshot(new Budget()))).toEqual(cells)
    })
    await fc.assert(property, { ...SEEDED, numRuns: 40 })
  })

  it('run a counting rule whether or not 8 neighbours act as none do', () => {
    const cells = [...soup(20, 20, 1, 0.85), ...moved(soup(20, 20, 2, 0.15), 25, 0)]
    for (const births of [[3], [1, 3], [3, 8]]) {
      for (const survivals of [[2], [2, 7], [0, 2], [2, 8], [0, 2, 8]]) {
        const run = load(cells, totalistic(births, survivals))
        run.advance(2n, new Budget())
        expect(cellsOf(run.snapshot(new Budget()))).toEqual(
          reference(cells, totalistic(births, survivals), INFINITE, 2),
        )
      }
    }
  })

  it('keep the population and the bounds while a soup settles and its gliders leave empty tiles to be dropped', () => {
    const run = load(soup(150, 150, 3))
    let hasDropped = false
    for (let frame = 0; frame < 1500; frame++) {
      const tilesBefore = run.tileCount(new Budget())
      run.advance(frame < 500 ? 1n : frame % 50 === 0 ? 501n : 3n, new Budget())
      hasDropped ||= run.tileCount(new Budget()) < tilesBefore
      const { population, bounds } = run.snapshot(new Budget())
      expect([run.population(new Budget()), run.bounds(new Budget())]).toEqual([population, bounds])
    }
    expect(hasDropped).toBe(true)
  })

  it.each([1n, 3n])('spend on a frame %d generations on what changes, not what sleeps', (step) => {
    const workOfFrames = (side) => {
      const run = load(ashWithGlider(side))
      const frames = (budget) => {
        for (let i = 0; i < 20; i++) {
          run.advance(step, budget)
          run.bounds(budget)
        }
      }
      frames(new Budget())
      return workOf(frames)
    }
    // A hundred times the blinkers.
    expect(workOfFrames(100)).toBeLessThan(4 * workOfFrames(10))
  })

  it('spend on a window what lies in it', () => {
    const viewport = { window: { x: -128n, y: -128n, width: 128n, height: 128n }, scale: 2n }
    const [small, large] = [10, 100].map((side) => {
      const run = load(ashWithGlider(side))
      run.advance(11n, new Budget())
      const paint = (budget) => run.paint(new Uint8Array(64 * 64), viewport, budget)
      return [workOf(paint), workOf((budget) => run.view(viewport, budget))]
    })
    expect(large[0]).toBeLessThan(1.5 * small[0])
    expect(large[1]).toBeLessThan(1.5 * small[1])
  })

  function expectViewOf(run, pattern, box, scale) {
    const viewport = { window: widenToScale(box, scale), scale }
    expect(exactCellsOf(run.view(viewport, new Budget()))).toEqual(
      exactCellsOf(viewOf(pattern, viewport, new Budget())),
    )
    const length = Number((viewport.window.width / scale) * (viewport.window.height / scale))
    const [painted, expected] = [new Uint8Array(length).fill(7), new Uint8Array(length)]
    run.paint(painted, viewport, new Budget())
    paintPattern(pattern, expected, viewport, new Budget())
    expect(painted.findIndex((pixel, i) => pixel !== expected[i])).toBe(-1)
  }

  it('show any window at any scale, near the origin or far from it', async () => {
    const [corner, side] = [fc.bigInt(-150n, 100n), fc.bigInt(1n, 300n)]
    const boxes = fc.record({ x: corner, y: corner, width: side, height: side })
    const exponents = fc.oneof(fc.bigInt(0n, 7n), fc.constantFrom(0n, 31n, 32n, 33n, 200n))
    const places = fc.constantFrom(0n, 12_345n, 2n ** 32n, -(2n ** 200n))
    const property = fc.property(arbitraryCells(), fc.nat(3), boxes, exponents, places, (cells, age, box, k, far) => {
      const run = new TileRun(fromCells(cells).translate(far, -far), CONWAY, new Budget())
      run.advance(BigInt(age), new Budget())
      const pattern = fromCells(reference(cells, CONWAY, INFINITE, age)).translate(far, -far)
      expectViewOf(run, pattern, { ...box, x: box.x + far, y: box.y - far }, 1n << k)
    })
    await fc.assert(property, { ...SEEDED, numRuns: 400 })
  })

  it('show a window that takes several strips across and down', () => {
    const cells = soup(4300, 100, 1, 0.1)
    expectViewOf(load(cells), fromCells(cells), { x: -3n, y: -3n, width: 4200n, height: 90n }, 1n)
    expectViewOf(load(cells), fromCells(cells), { x: 7n, y: 3n, width: 3001n, height: 95n }, 1n)
  })

  it('hold cells a billion apart', () => {
    const cells = [...BLINKER, ...moved(BLINKER, 10 ** 9, 10 ** 9)]
    const run = load(cells)
    run.advance(6n, new Budget())
    expect(cellsOf(run.snapshot(new Budget()))).toEqual(cells)
    expectMeasuresOf(run, cells)
    expectViewOf(run, fromCells(cells), fromCells(cells).bounds, 2n ** 24n)
  })

  it('give back the memory of the space that a spaceship has left', () => {
    const run = load(GLIDER, CONWAY, new Workspace(CRAMPED))
    run.advance(100_000n, new Budget())
    expect(cellsOf(run.snapshot(new Budget()))).toEqual(moved(GLIDER, 25_000, 25_000))
  })

  it('stop at an exact generation when the memory is full', () => {
    const [cells, rule] = [soup(8, 8, 1), totalistic([2], [])]
    const run = load(cells, rule, new Workspace(CRAMPED))
    expect(() => run.advance(1000n, new Budget())).toThrow(MemoryExceededError)
    expect(run.elapsed).toBeGreaterThan(50n)
    const roomy = load(cells, rule)
    roomy.advance(run.elapsed, new Budget())
    const expected = cellsOf(roomy.snapshot(new Budget()))
    expect(cellsOf(run.snapshot(new Budget()))).toEqual(expected)
    expectMeasuresOf(run, expected)
  })
})
