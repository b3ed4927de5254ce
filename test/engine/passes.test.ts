/** Byte tiles' passes of several generations, which only busy soups reach. */

import { describe, expect, it } from 'vitest'
import { ByteTileRun } from '../../worker/engine/byte-tiles/run.ts'
import { Workspace } from '../../worker/engine/machine.ts'
import { Budget, CONWAY, INFINITE } from '../../worker/life/index.ts'
import { generations, totalistic } from '../support/rules.ts'
import { fromStates, referenceStates, stateSoup, statesOf } from '../support/states.ts'

const BRAIN = generations(totalistic([2], []), 3)
const STAR_WARS = generations(totalistic([2], [3, 4, 5]), 4)

const load = (cells, rule, grid) => new ByteTileRun(fromStates(cells), rule, grid, new Budget(), new Workspace())
const cellsOf = (run) => statesOf(run.snapshot(new Budget()))
const torus = (width, height) => ({ topology: 'torus', width, height })

/** Half of it is alive, however many states the rule has. */
const soupFor = (rule, width, height) =>
  stateSoup(width, height, rule.states, 1).map(([x, y, state], i) => [x, y, i % 2 ? state : 1])

/** Single generations are never passes, and states.test.ts holds them to the reference. */
function oneByOne(cells, rule, grid, count, budget = new Budget()) {
  const run = load(cells, rule, grid)
  for (let i = 0; i < count; i++) run.advance(1n, budget)
  return cellsOf(run)
}

describe.each([
  BRAIN,
  STAR_WARS,
  generations(CONWAY, 5),
  generations(totalistic([3, 4, 8], [0, 2, 3, 4, 5]), 6),
  totalistic([3, 6], [2, 3]),
])('$name', (rule) => {
  it.each([
    [INFINITE, 128, 64],
    [torus(125, 119), 125, 119],
    [{ topology: 'tube', width: 0, height: 60 }, 128, 60],
  ])('gives the same cells in passes on %o', (grid, width, height) => {
    const cells = soupFor(rule, width, height)
    const run = load(cells, rule, grid)
    run.advance(40n, new Budget())
    expect(cellsOf(run)).toEqual(oneByOne(cells, rule, grid, 40))
  })

  it('takes less work in passes', () => {
    const [cells, grid] = [soupFor(rule, 128, 128), torus(128, 128)]
    const [inPasses, singly] = [new Budget(), new Budget()]
    const run = load(cells, rule, grid)
    run.advance(17n, inPasses)
    expect(cellsOf(run)).toEqual(oneByOne(cells, rule, grid, 17, singly))
    expect(inPasses.spent).toBeLessThan(singly.spent * 0.8)
  })
})

it('agrees with the reference after passes of every length', () => {
  const grid = torus(64, 50)
  let cells = soupFor(STAR_WARS, 64, 50)
  const run = load(cells, STAR_WARS, grid)
  for (let count = 1; count <= 18; count++) {
    run.advance(BigInt(count), new Budget())
    cells = referenceStates(cells, STAR_WARS, grid, count)
    expect(cellsOf(run)).toEqual(cells)
  }
})

it.each([
  { topology: 'plane', width: 64, height: 64 },
  { topology: 'strip', width: 0, height: 64 },
  { topology: 'klein-bottle', twist: 'x', width: 64, height: 64 },
])('keeps to the edges of %o', (grid) => {
  const cells = soupFor(BRAIN, 64, 64)
  const run = load(cells, BRAIN, grid)
  run.advance(20n, new Budget())
  expect(cellsOf(run)).toEqual(referenceStates(cells, BRAIN, grid, 20))
})

it('keeps awake the oscillators that end a pass as they began it', () => {
  const blinkers = Array.from({ length: 64 }, (_, i) =>
    [0, 1, 2].map((x) => [(i % 8) * 8 + 2 + x, (i >> 3) * 8 + 3, 1]),
  )
  const run = load(blinkers.flat(), CONWAY, torus(64, 64))
  run.advance(50n, new Budget())
  expect([run.hasSettled, cellsOf(run)]).toEqual([false, statesOf(fromStates(blinkers.flat()))])
})

it.each([1, 5, 30])('goes on by %i generations from a pass that the budget cut short', (count) => {
  const cells = soupFor(STAR_WARS, 192, 128)
  for (const work of [60_000, 150_000, 400_000]) {
    const run = load(cells, STAR_WARS, INFINITE)
    const reached = Number(run.advance(1000n, new Budget(work)))
    expect(cellsOf(run)).toEqual(oneByOne(cells, STAR_WARS, INFINITE, reached))
    run.advance(BigInt(count), new Budget())
    expect(cellsOf(run)).toEqual(oneByOne(cells, STAR_WARS, INFINITE, reached + count))
  }
})
