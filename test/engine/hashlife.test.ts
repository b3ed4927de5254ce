import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { HashLifeRun } from '../../worker/engine/hashlife/run.ts'
import { Workspace } from '../../worker/engine/machine.ts'
import { TileRun } from '../../worker/engine/tiles/run.ts'
import { viewOf } from '../../worker/engine/view.ts'
import { Budget, BudgetExceededError, CONWAY, INFINITE, MemoryExceededError, Pattern } from '../../worker/life/index.ts'
import { TreeWriter } from '../../worker/life/tree/nodes.ts'
import {
  BLOCK,
  cellsOf,
  exactCellsOf,
  fromCells,
  GLIDER,
  GLIDER_GUN,
  moved,
  R_PENTOMINO,
  SEEDED,
  soup,
} from '../support/cells.ts'
import { expectReadings } from '../support/readings.ts'
import { reference } from '../support/reference.ts'
import { totalistic } from '../support/rules.ts'

const KIB = 1024

function after(Engine, cells, generations, { rule = CONWAY, memoryBytes, budget = new Budget() } = {}) {
  const run = new Engine(fromCells(cells), rule, budget, memoryBytes && new Workspace(memoryBytes))
  expect(run.advance(generations, budget)).toBe(generations)
  return run.snapshot(budget)
}

describe('far generations', () => {
  it('puts a glider in its exact place and phase at any count up to 2^256', async () => {
    await fc.assert(
      fc.property(fc.bigInt({ min: 1n, max: 2n ** 256n }), (generations) => {
        const phase = reference(GLIDER, CONWAY, INFINITE, Number(generations % 4n))
        const expected = phase.map((cell) => cell.map((coordinate) => BigInt(coordinate) + generations / 4n))
        expect(exactCellsOf(after(HashLifeRun, GLIDER, generations))).toEqual(expected)
      }),
      { ...SEEDED, numRuns: 30, examples: [[2n ** 256n], [2n ** 256n - 1n]] },
    )
  })

  it.each([10n ** 6n, 10n ** 18n, 2n ** 256n])(
    'counts five more cells from a gun for every 30 of %s generations',
    (generations) => {
      const early = reference(GLIDER_GUN, CONWAY, INFINITE, Number(generations % 30n) + 30)
      expect(after(HashLifeRun, GLIDER_GUN, generations).population).toBe(
        BigInt(early.length) + 5n * (generations / 30n - 1n),
      )
    },
  )

  it('runs cells that are 2^512 apart', () => {
    const at = (cells, place) => cells.map((cell) => cell.map((coordinate) => BigInt(coordinate) + place))
    const [far, generations] = [2n ** 511n, 2n ** 256n]
    const result = after(HashLifeRun, [...at(GLIDER, -far), ...at(GLIDER, far)], generations)
    expect(exactCellsOf(result)).toEqual([...at(GLIDER, generations / 4n - far), ...at(GLIDER, generations / 4n + far)])
  })

  it('takes little more work for a count that is no power of two', () => {
    const [awkward, round] = [new Budget(), new Budget()]
    after(HashLifeRun, R_PENTOMINO, 2n ** 30n - 1n, { budget: awkward })
    after(HashLifeRun, R_PENTOMINO, 2n ** 30n, { budget: round })
    expect(awkward.spent).toBeLessThan(round.spent * 1.5)
  })

  it('never takes a memo for one count as one for another, however many counts pass', () => {
    const run = new HashLifeRun(fromCells(GLIDER_GUN), CONWAY, new Budget())
    for (let i = 0; i < 800; i++) run.advance(BigInt(1 + (i % 7)), new Budget())
    const [cells, generations] = [cellsOf(run.snapshot(new Budget())), run.elapsed]
    expect(cells).toEqual(cellsOf(after(TileRun, GLIDER_GUN, generations)))
  })
})

describe('chaos, whose squares are stepped 64 x 64 at a time', () => {
  it.each([1, 2, 3])('gives the cells of the reference for soup %i', (seed) => {
    const cells = moved(soup(90, 70, seed), seed * 5, seed * 11)
    expect(cellsOf(after(HashLifeRun, cells, 64n))).toEqual(reference(cells, CONWAY, INFINITE, 64))
  })
})

describe('reading a run', () => {
  const viewportAt = (x, y, pixels, scale) => ({
    window: { x: (x / scale) * scale, y: (y / scale) * scale, width: pixels * scale, height: pixels * scale },
    scale,
  })

  it.each([2n ** 20n, 2n ** 31n + 1n, 2n ** 60n, 2n ** 256n - 1n])(
    'agrees with the snapshot of a gun at generation %s',
    (generations) => {
      const run = new HashLifeRun(fromCells(GLIDER_GUN), CONWAY, new Budget())
      run.advance(generations, new Budget())
      const snapshot = run.snapshot(new Budget())
      expect(run.population(new Budget())).toBe(snapshot.population)
      expect(run.bounds(new Budget())).toEqual(snapshot.bounds)
      for (const scale of [1n, 8n, 64n, 2n ** 14n, 2n ** 27n, 2n ** 250n]) {
        const viewport = viewportAt(generations / 8n, generations / 8n, 60n, scale)
        const seen = exactCellsOf(viewOf(snapshot, viewport, new Budget()))
        expect(seen).not.toEqual([])
        expect(exactCellsOf(run.view(viewport, new Budget()))).toEqual(seen)
      }
    },
  )

  it('stays right across collections, and when the records or the canvas are too small', () => {
    const run = new HashLifeRun(fromCells(soup(150, 150, 3)), CONWAY, new Budget(), new Workspace(160 * KIB))
    for (let i = 0; i < 24; i++) {
      run.advance(BigInt(i * 20 + 1), new Budget())
      expectReadings(run, viewportAt(-100n, -70n, 150n, 1n << BigInt(i % 8)))
    }
    const scattered = soup(300, 2, 1).map(([x, y]) => [x * 1001, y * 999])
    const detailed = new HashLifeRun(fromCells(scattered), CONWAY, new Budget(), new Workspace(160 * KIB))
    expectReadings(detailed, viewportAt(0n, 0n, 100n, 2048n))
  })

  it('does not fail to measure in place again at every generation', () => {
    const blocks = soup(150, 2, 1).flatMap(([x, y]) => moved(BLOCK, x * 1001, y * 999))
    const run = new HashLifeRun(fromCells(blocks), CONWAY, new Budget(), new Workspace(256 * KIB))
    const [reading, copying] = [new Budget(), new Budget()]
    run.population(new Budget())
    run.advance(1n, new Budget(1e8))
    expect(run.population(reading)).toBe(BigInt(blocks.length))
    run.snapshot(copying)
    expect(reading.spent).toBe(copying.spent)
  })

  it('takes work that follows the change and the window, not the pattern', () => {
    const blocks = soup(200, 200, 1).flatMap(([x, y]) => moved(BLOCK, x * 21, y * 21))
    const run = new HashLifeRun(fromCells([...blocks, ...moved(GLIDER, 5000, 5000)]), CONWAY, new Budget())
    const [reading, copying] = [new Budget(), new Budget()]
    for (const budget of [new Budget(), reading]) {
      run.advance(1n, new Budget())
      run.population(budget)
      run.bounds(budget)
      run.view(viewportAt(900n, 900n, 50n, 1n), budget)
      run.paint(new Uint8Array(64), viewportAt(0n, 0n, 8n, 1024n), budget)
    }
    run.snapshot(copying)
    expect(reading.spent).toBeLessThan(copying.spent / 10)
  })
})

describe('leaves that share one hash', () => {
  /** Distinct leaves for which the kernel's sum of two products is always the same. */
  function collidingPattern(count) {
    const tree = new TreeWriter()
    let nodes = Array.from({ length: count }, (_, i) => {
      const k = BigInt(i + 1)
      const rows = BigUint64Array.of(k * 0xc2b2ae3d27d4eb4fn, -k * 0x9e3779b97f4a7c15n, 0n, 0n)
      return tree.leaf(new Uint32Array(rows.buffer), 0)
    })
    let level = 4
    for (; nodes.length > 1; level++) {
      nodes = Array.from({ length: nodes.length / 4 }, (_, i) => tree.branch(...nodes.slice(i * 4, i * 4 + 4)))
    }
    return new Pattern(tree.finish(), nodes[0], level, 0n, 0n)
  }

  it('are charged for their probes, and loading stops near the end of the budget', () => {
    const budget = new Budget(5e7)
    expect(() => new HashLifeRun(collidingPattern(4 ** 8), CONWAY, budget)).toThrow(BudgetExceededError)
    expect(budget.spent).toBeLessThan(6e7)
  })
})

describe('garbage collection', () => {
  it('changes no cell, wherever it falls', async () => {
    const rules = fc.constantFrom(CONWAY, totalistic([3, 6], [2, 3]))
    await fc.assert(
      fc.property(
        fc.integer(),
        rules,
        fc.integer({ min: 104, max: 200 }),
        fc.bigInt({ min: 300n, max: 3000n }),
        (seed, rule, kib, generations) => {
          const cells = soup(32, 32, seed)
          const cramped = after(HashLifeRun, cells, generations, { rule, memoryBytes: kib * KIB })
          expect(cellsOf(cramped)).toEqual(cellsOf(after(TileRun, cells, generations, { rule })))
        },
      ),
      SEEDED,
    )
  })

  it('lets a run make many times the nodes that its memory holds', () => {
    const [cramped, roomy] = [new Budget(), new Budget()]
    const cells = soup(64, 64, 1)
    const result = after(HashLifeRun, cells, 10n ** 9n, { memoryBytes: 128 * KIB, budget: cramped })
    expect(exactCellsOf(result)).toEqual(exactCellsOf(after(HashLifeRun, cells, 10n ** 9n, { budget: roomy })))
    expect(cramped.spent).toBeGreaterThan(roomy.spent * 1.2)
  })

  it('gives up when the cells alone do not fit, and still holds the generation reached', () => {
    const [cells, rule] = [soup(16, 16, 1), totalistic([2], [])]
    const run = new HashLifeRun(fromCells(cells), rule, new Budget(), new Workspace(128 * KIB))
    expect(() => run.advance(10_000n, new Budget())).toThrow(MemoryExceededError)
    const [reached, generations] = [cellsOf(run.snapshot(new Budget())), run.elapsed]
    expect(generations).toBeGreaterThan(50n)
    expect(reached).toEqual(cellsOf(after(TileRun, cells, generations, { rule })))
  })

  it('refuses to load a pattern that does not fit', () => {
    expect(() => new HashLifeRun(fromCells(soup(800, 800, 1)), CONWAY, new Budget(), new Workspace(128 * KIB))).toThrow(
      MemoryExceededError,
    )
  })
})
