/** What every engine for more states, wider ranges and strips must do. */

import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { ByteTileRun } from '../../worker/engine/byte-tiles/run.ts'
import { startRun } from '../../worker/engine/index.ts'
import { Workspace } from '../../worker/engine/machine.ts'
import { StateHashLifeRun } from '../../worker/engine/state-hashlife/run.ts'
import { Budget, CONWAY, INFINITE, MemoryExceededError } from '../../worker/life/index.ts'
import { GLIDER, SEEDED } from '../support/cells.ts'
import { arbitraryViewport, expectReadings } from '../support/readings.ts'
import { generations, largerThanLife, randomTable, randomTree, totalistic } from '../support/rules.ts'
import { fromStates, referenceStates, stateSoup, statesOf } from '../support/states.ts'

const BRAIN = generations(totalistic([2], []), 3)
const STAR_WARS = generations(totalistic([2], [3, 4, 5]), 4)

const NEAR_RULES = [
  BRAIN,
  STAR_WARS,
  generations(randomTable(1), 21),
  generations(totalistic([3, 4], [2, 3, 4]), 256),
  randomTree(1, 5, 4),
  randomTree(2, 3, 8),
  randomTree(3, 256, 8),
]
const WIDE_RULES = [
  largerThanLife(1, 'von-neumann'),
  largerThanLife(2, 'moore', 4),
  largerThanLife(3, 'von-neumann', 3),
  largerThanLife(5, 'circular'),
  // One interval of each kind has a loop of its own, in lanes of 8 bits and of 16.
  { ...largerThanLife(4, 'moore', 3), name: 'range 4, one interval', births: [[12, 30]] },
  { ...largerThanLife(8, 'moore'), name: 'range 8, one interval', births: [[40, 110]] },
]

const chosen = (pattern, rule, grid, budget) => startRun({ pattern, rule, grid, generation: 0n }, budget)
const byteTiles = (...all) => new ByteTileRun(...all)
const hashLifeIn = (workspace) => (pattern, rule, _, budget) => new StateHashLifeRun(pattern, rule, budget, workspace)
const moved = (cells, dx, dy) => cells.map(([x, y, state]) => [x + dx, y + dy, state])

function expectReference(load, cells, rule, grid, count) {
  const run = load(fromStates(cells), rule, grid, new Budget())
  expect(run.advance(BigInt(count), new Budget())).toBe(BigInt(count))
  expect(statesOf(run.snapshot(new Budget()))).toEqual(referenceStates(cells, rule, grid, count))
}

const ON_THE_PLANE = [
  { name: 'byte tiles', load: byteTiles, rules: [...NEAR_RULES, ...WIDE_RULES] },
  { name: 'HashLife', load: hashLifeIn(), rules: NEAR_RULES },
  { name: 'HashLife in a tiny arena', load: hashLifeIn(new Workspace(224 * 1024)), rules: NEAR_RULES },
  { name: 'the automatic choice', load: chosen, rules: [...NEAR_RULES, ...WIDE_RULES] },
]

describe.each(ON_THE_PLANE)('$name', ({ load, rules }) => {
  it.each(rules)('agrees with the reference under $name', (rule) => {
    expectReference(load, moved(stateSoup(70, 9, rule.states, 1), -3, 59), rule, INFINITE, 9)
    expectReference(load, [], rule, INFINITE, 9)
  })

  it('agrees with the reference and with its own snapshot, after any steps', async () => {
    const side = fc.integer({ min: 1, max: 20 })
    const looks = fc.array(fc.tuple(fc.nat(5), arbitraryViewport), { minLength: 1, maxLength: 4 })
    await fc.assert(
      fc.property(fc.constantFrom(...rules), side, side, fc.integer(), looks, (rule, width, height, seed, steps) => {
        let cells = moved(stateSoup(width, height, rule.states, seed), seed % 40, (seed >> 8) % 40)
        const run = load(fromStates(cells), rule, INFINITE, new Budget())
        for (const [count, viewport] of steps) {
          run.advance(BigInt(count), new Budget())
          cells = referenceStates(cells, rule, INFINITE, count)
          expectReadings(run, viewport)
          expectReadings(run, { window: { x: -9n, y: -7n, width: 40n, height: 30n }, scale: 1n })
          expect(statesOf(run.snapshot(new Budget()))).toEqual(cells)
        }
      }),
      { ...SEEDED, numRuns: 40 },
    )
  })

  it.each([rules[0], rules.at(-1)])('stops at an exact generation under $name, and goes on from there', (rule) => {
    const cells = stateSoup(20, 20, rule.states, 5)
    const run = load(fromStates(cells), rule, INFINITE, new Budget())
    let stops = 0
    for (let expected = cells; run.elapsed < 12n; stops++) {
      const count = run.advance(12n - run.elapsed, new Budget(4000))
      expected = referenceStates(expected, rule, INFINITE, Number(count))
      if (stops < 20 || count > 0n) expect(statesOf(run.snapshot(new Budget()))).toEqual(expected)
    }
    expect(stops).toBeGreaterThan(3)
  })

  it('counts the same work whatever ran before', () => {
    const work = (rule) => {
      const budget = new Budget()
      load(fromStates(stateSoup(30, 30, rule.states, 2)), rule, INFINITE, budget).advance(30n, budget)
      return budget.spent
    }
    expect(rules.toReversed().map(work).toReversed()).toEqual(rules.map(work))
  })

  it.each([-1n, 2n ** 31n - 5n, -(2n ** 53n), 2n ** 511n])('keeps absolute positions near %s', (place) => {
    const cells = stateSoup(10, 10, 4, 4)
    const run = load(fromStates(cells).translate(place, -place), STAR_WARS, INFINITE, new Budget())
    run.advance(17n, new Budget())
    const expected = referenceStates(cells, STAR_WARS, INFINITE, 17)
    expect(statesOf(run.snapshot(new Budget()).translate(-place, place))).toEqual(expected)
    for (const scale of [1n, 4n, 2n ** 33n, 2n ** 520n]) {
      const [x, y] = [(place / scale - 8n) * scale, (-place / scale - 8n) * scale]
      expectReadings(run, { window: { x, y, width: 20n * scale, height: 17n * scale }, scale })
    }
  })
})

describe('byte tiles on a grid', () => {
  const PLAIN = ['plane', 'torus']
  const SIDES = [
    [1, 1],
    [2, 5],
    [17, 3],
    [64, 4],
    [3, 65],
    [130, 6],
  ]

  it.each([STAR_WARS, randomTree(2, 3, 8), ...WIDE_RULES])('is right at the edges under $name', (rule) => {
    for (const [width, height] of SIDES) {
      const cells = stateSoup(width, height, rule.states, width, 0.7)
      for (const topology of PLAIN) expectReference(chosen, cells, rule, { topology, width, height }, 4)
      for (const topology of ['strip', 'tube']) {
        if (width < 20) expectReference(chosen, moved(cells, 0, -7), rule, { topology, width, height: 0 }, 4)
        if (height < 20) expectReference(chosen, moved(cells, -7, 0), rule, { topology, width: 0, height }, 4)
      }
    }
  })

  it.each([
    { topology: 'torus', shiftX: 5 },
    { topology: 'torus', shiftY: -3 },
    { topology: 'klein-bottle', twist: 'x' },
    { topology: 'klein-bottle', twist: 'y', shiftY: 1 },
    { topology: 'cross-surface' },
    { topology: 'sphere' },
  ])('carries a change across the seams of %o', (shape) => {
    const rule = randomTree(2, 3, 8)
    expectReference(chosen, stateSoup(6, 6, 3, 1), rule, { ...shape, width: 6, height: 6 }, 12)
    // The far side of each seam is asleep until the cells get there.
    const grid = { ...shape, width: 70, height: 70 }
    for (const [x, y] of [
      [0, 0],
      [64, 20],
      [30, 64],
      [64, 64],
    ]) {
      expectReference(chosen, moved(stateSoup(6, 6, 3, x + y, 0.8), x, y), rule, grid, 4)
    }
  })

  it.each([generations(totalistic([0, 2], [1, 8]), 3), { ...largerThanLife(2, 'moore', 3), births: [[0, 3]] }])(
    'fills empty space under $name',
    (rule) => {
      for (const topology of PLAIN) expectReference(chosen, [[1, 1, 1]], rule, { topology, width: 135, height: 7 }, 5)
    },
  )

  it.each(['strip', 'tube'])('runs a two-state rule on a %s', (topology) => {
    expectReference(chosen, stateSoup(20, 9, 2, 3), CONWAY, { topology, width: 0, height: 9 }, 30)
  })

  it('refuses a cell outside the grid, and a state that the rule lacks', () => {
    const grid = { topology: 'torus', width: 8, height: 8 }
    expect(() => chosen(fromStates([[8, 0, 1]]), BRAIN, grid, new Budget())).toThrow(/outside the grid/)
    expect(() => chosen(fromStates([[0, 0, 3]]), BRAIN, grid, new Budget())).toThrow(/state that the rule lacks/)
    expect(() => chosen(fromStates([[0, 0, 2]]), CONWAY, grid, new Budget())).toThrow(/state that the rule lacks/)
  })

  it('keeps a whole generation when the memory runs out', () => {
    const pattern = fromStates(stateSoup(60, 60, 3, 1))
    const run = new ByteTileRun(pattern, BRAIN, INFINITE, new Budget(), new Workspace(256 * 1024))
    expect(() => run.advance(10_000n, new Budget())).toThrow(MemoryExceededError)
    const roomy = new ByteTileRun(pattern, BRAIN, INFINITE, new Budget())
    roomy.advance(run.elapsed, new Budget())
    expect(run.elapsed).toBeGreaterThan(0n)
    expect(statesOf(run.snapshot(new Budget()))).toEqual(statesOf(roomy.snapshot(new Budget())))
  })
})

describe('the ranges at which a lane is full', () => {
  it.each([
    [7, 'moore'],
    [8, 'moore'],
    [127, 'moore'],
    [128, 'moore'],
    [130, 'von-neumann'],
    [500, 'circular'],
  ])('count a full neighbourhood of range %i, %s, exactly', (range, shape) => {
    const grid = { topology: 'torus', width: 2, height: 1 }
    const cells = [[0, 0, 1]]
    const line = Array.from({ length: 2 * range + 1 }, (_, i) => i - range)
    const reach = { moore: Math.max, 'von-neumann': (a, b) => a + b, circular: Math.hypot }[shape]
    const countFrom = (parity) =>
      line
        .filter((dx) => (dx & 1) === parity)
        .reduce((sum, dx) => sum + line.filter((dy) => reach(Math.abs(dx), Math.abs(dy)) < range + 0.5).length, 0)
    const [even, odd] = [countFrom(0), countFrom(1)]
    const after = (start, births, survivals) => {
      const run = chosen(fromStates(start), { ...largerThanLife(range, shape), births, survivals }, grid, new Budget())
      run.advance(1n, new Budget())
      return statesOf(run.snapshot(new Budget()))
    }
    const both = [...cells, [1, 0, 1]]
    expect(after(cells, [[odd, odd]], [[even, even]])).toEqual(both)
    expect(after(both, [], [[even + odd, even + odd]])).toEqual(both)
    expect(after(both, [], [[0, even + odd - 1]])).toEqual([])
  })
})

describe('a return of the cells', () => {
  const FAR = 10n ** 30n
  const glider = GLIDER.map(([x, y]) => [x, y, 1])
  const LIFE = { ...largerThanLife(1, 'moore'), births: [[3, 3]], survivals: [[3, 4]] }

  function far(cells, rule, grid, count) {
    const run = chosen(fromStates(cells), rule, grid, new Budget())
    expect(run.advance(count, new Budget(1e8))).toBe(count)
    return run.snapshot(new Budget())
  }

  it('takes a spaceship of Larger than Life any distance', () => {
    const pattern = far(glider, LIFE, INFINITE, 4n * FAR + 1n).translate(-FAR, -FAR)
    expect(statesOf(pattern)).toEqual(referenceStates(glider, LIFE, INFINITE, 1))
  })

  it('moves it only along a tube', () => {
    const pattern = far(glider, CONWAY, { topology: 'tube', width: 0, height: 7 }, 28n * FAR + 4n)
    expect(statesOf(pattern.translate(-7n * FAR, 0))).toEqual(moved(glider, 1, 1))
  })

  it('tells apart generations that differ only in their states', () => {
    // Every cell counts from 1 to 7, over and over, whatever its neighbours.
    const states = 8
    const entries = Uint32Array.from({ length: 5 * states }, (_, i) =>
      i < states ? i && (i % 7) + 1 : (Math.floor(i / states) - 1) * states,
    )
    const rule = { name: 'clock', states, class: 'tree', tree: { neighbours: 4, entries, root: 4 * states } }
    const grid = { topology: 'torus', width: 5, height: 5 }
    expect(statesOf(far([[2, 2, 1]], rule, grid, 7n * FAR + 3n))).toEqual([[2, 2, 4]])
  })
})
