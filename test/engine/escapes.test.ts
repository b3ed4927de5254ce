/** Gliders that the tile engine sets aside once nothing can reach them. */

import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { HashLifeRun } from '../../worker/engine/hashlife/run.ts'
import { evolve } from '../../worker/engine/index.ts'
import { Machine, SHARED_WORKSPACE } from '../../worker/engine/machine.ts'
import { TileRun } from '../../worker/engine/tiles/run.ts'
import { Budget, CONWAY, INFINITE } from '../../worker/life/index.ts'
import { universeOf } from '../formats/texts.ts'
import {
  BLOCK,
  EASTWARD_SHIP,
  exactCellsOf,
  fromCells,
  GLIDER,
  moved,
  picture,
  R_PENTOMINO,
  SEEDED,
  sorted,
  soup,
} from '../support/cells.ts'
import { arbitraryViewport, expectReadings } from '../support/readings.ts'
import { reference } from '../support/reference.ts'
import { totalistic } from '../support/rules.ts'

const ACORN = picture(['.O', '...O', 'OO..OOO'])
const PHASES = [0, 1, 2, 3].map((generations) => reference(GLIDER, CONWAY, INFINITE, generations))

const mirrored = (cells, sides) => cells.map(([x, y]) => [sides & 1 ? -x : x, sides & 2 ? -y : y])

function withEscapes(cells, generations, { rule = CONWAY, budget = new Budget() } = {}) {
  const run = new TileRun(fromCells(cells), rule, budget)
  run.letGlidersEscape()
  expect(run.advance(generations, budget)).toBe(generations)
  return run
}

/** How many gliders the kernel would take at once. The corner of the cells is that of a tile. */
function escapesAmong(cells) {
  new TileRun(fromCells(cells), CONWAY, new Budget())
  return new Machine(CONWAY, SHARED_WORKSPACE).call(new Budget(), (kernels) => kernels.tilesFindEscapes())
}

function expectAsHashLife(cells, generations, options = {}) {
  const got = exactCellsOf(withEscapes(cells, generations, options).snapshot(new Budget()))
  const run = new HashLifeRun(fromCells(cells), options.rule ?? CONWAY, new Budget())
  run.advance(generations, new Budget())
  expect(got).toEqual(exactCellsOf(run.snapshot(new Budget())))
}

describe('escaped gliders', () => {
  it.each([0n, 1n, 2n, 3n])('cost nothing, and are in their places at 2^200 + %i', (extra) => {
    for (const sides of [0, 1, 2, 3]) {
      expectAsHashLife(mirrored(R_PENTOMINO, sides), 2n ** 200n + extra, { budget: new Budget(1e6) })
    }
  })

  it('go together when they fly abreast, though none leads the others', () => {
    const line = Array.from({ length: 40 }, (_, i) => moved(GLIDER, i * 28, -i * 28)).flat()
    expectAsHashLife([...line, ...moved(BLOCK, -9, -9)], 10n ** 9n, { budget: new Budget(1e7) })
  })

  it('show in every reading', async () => {
    await fc.assert(
      fc.property(fc.nat(), fc.bigInt({ min: 600n, max: 3000n }), arbitraryViewport, (seed, generations, viewport) => {
        expectReadings(withEscapes([...soup(16, 16, seed), ...moved(GLIDER, 60, 60)], generations), viewport)
      }),
      { ...SEEDED, numRuns: 30 },
    )
  })

  it('leave a soup as it would have been', async () => {
    await fc.assert(
      fc.property(fc.nat(), fc.bigInt({ min: 1n, max: 6000n }), (seed, generations) => {
        expectAsHashLife(soup(48, 48, seed), generations)
      }),
      { ...SEEDED, numRuns: 40 },
    )
  })

  it('let tiles see a methuselah to its end, for under half the work of HashLife', () => {
    const [chosen, fixed] = [new Budget(), new Budget()]
    const { pattern } = evolve(universeOf(ACORN), 10n ** 9n, chosen)
    const run = new HashLifeRun(fromCells(ACORN), CONWAY, fixed)
    run.advance(10n ** 9n, fixed)
    expect(exactCellsOf(pattern)).toEqual(exactCellsOf(run.snapshot(fixed)))
    expect(chosen.spent / fixed.spent).toBeLessThan(0.5)
  })
})

describe('a glider stays on the tiles', () => {
  it.each([0, 1, 2, 3])('if a block lies far ahead, in direction %i', (sides) => {
    expectAsHashLife(mirrored([...GLIDER, ...moved(BLOCK, 500, 501)], sides), 2500n)
  })

  it('if a ship from far to one side will cross its path', () => {
    for (let lag = 0; lag < 12; lag++) expectAsHashLife([...GLIDER, ...moved(EASTWARD_SHIP, -400 + lag, 400)], 2500n)
  })

  it('if it is about to touch another across the edge of a tile', () => {
    const counts = { apart: 0, touching: 0 }
    for (const [first, second] of PHASES.flatMap((a) => PHASES.map((b) => [a, b]))) {
      for (let x = 272; x < 280; x++) {
        const pair = [...moved(first, x, 290), ...moved(second, 280, 290)]
        const fliesOn = String(reference(pair, CONWAY, INFINITE, 4)) === String(sorted(moved(pair, 1, 1)))
        const found = escapesAmong([...BLOCK, ...pair])
        if (fliesOn) counts.apart += found
        else counts.touching += found
      }
    }
    expect(counts.apart).toBeGreaterThan(0)
    expect(counts.touching).toBe(0)
  })

  it('if it is just ahead of one that may be hit', () => {
    const inTile = (column) => moved(GLIDER, column * 28 + 9, 9)
    expect(escapesAmong([...BLOCK, ...inTile(4)])).toBe(1)
    expect(escapesAmong([...BLOCK, ...inTile(2), ...inTile(4)])).toBe(0)
    expect(escapesAmong([...BLOCK, ...inTile(2), ...inTile(5)])).toBe(1)
  })

  it('in any crowd of gliders, ships and blocks, for as long as it can be hit', async () => {
    const place = fc.integer({ min: -15, max: 15 }).map((i) => i * 11)
    const object = fc.tuple(fc.constantFrom(...PHASES, ...PHASES, EASTWARD_SHIP, BLOCK), fc.nat(3), place, place)
    await fc.assert(
      fc.property(fc.array(object, { minLength: 2, maxLength: 24 }), (objects) => {
        expectAsHashLife(
          objects.flatMap(([cells, sides, x, y]) => moved(mirrored(cells, sides), x, y)),
          1500n,
        )
      }),
      { ...SEEDED, numRuns: 200 },
    )
  })

  it('under another rule, where faster things may catch it', () => {
    const budget = new Budget(1e6)
    const run = new TileRun(fromCells(GLIDER), totalistic([3, 6], [2, 3]), budget)
    run.letGlidersEscape()
    expect(run.advance(10n ** 9n, budget)).toBeLessThan(10n ** 6n)
  })
})
