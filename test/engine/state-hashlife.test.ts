/** What HashLife for states does beyond the contract in states.test.ts. */

import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { ByteTileRun } from '../../worker/engine/byte-tiles/run.ts'
import { startRun } from '../../worker/engine/index.ts'
import { Workspace } from '../../worker/engine/machine.ts'
import { StateHashLifeRun } from '../../worker/engine/state-hashlife/run.ts'
import { Budget, INFINITE, MemoryExceededError, Pattern } from '../../worker/life/index.ts'
import { TreeBuilder } from '../../worker/life/tree/nodes.ts'
import { SEEDED } from '../support/cells.ts'
import { expectReadings } from '../support/readings.ts'
import { fullTree, generations, totalistic } from '../support/rules.ts'
import { fromStates, referenceStates, stateSoup, statesOf } from '../support/states.ts'

const KIB = 1024
const BRAIN = generations(totalistic([2], []), 3)

/** Under Brian's Brain it moves north a cell in each generation. */
const SHIP = [
  [0, 0, 1],
  [1, 0, 1],
  [0, 1, 2],
  [1, 1, 2],
]

/** Each cell takes its northern neighbour's state, so everything moves south. */
function drift(states) {
  const entries = new Uint32Array((4 * states + 1) * states).map((_, i) => {
    const node = Math.floor(i / states)
    if (node === 4 * states) return (3 * states + (i % states)) * states
    return node < states ? node : (node - states) * states
  })
  return { name: 'drift', states, class: 'tree', tree: { neighbours: 4, entries, root: 4 * states * states } }
}

/** The neighbours make a number modulo 7, whose square decides. Any soup grows at full speed, and never repeats. */
function chaos(states, neighbours) {
  const entries = new Uint32Array((neighbours + 1) * 7 * states).map((_, i) => {
    const [level, sum, state] = [Math.floor(i / (7 * states)), Math.floor(i / states) % 7, i % states]
    return level === 0 ? (sum * sum + state) % states : ((level - 1) * 7 + ((sum * 3 + state) % 7)) * states
  })
  const tree = { neighbours, entries, root: neighbours * 7 * states }
  return { name: `chaos of ${neighbours} neighbours`, states, class: 'tree', tree }
}

function after(run, count, budget = new Budget()) {
  expect(run.advance(count, budget)).toBe(count)
  return run.snapshot(budget)
}

const hashLife = (cells, rule, bytes) =>
  new StateHashLifeRun(fromStates(cells), rule, new Budget(), bytes && new Workspace(bytes))
const tiles = (cells, rule) => new ByteTileRun(fromStates(cells), rule, INFINITE, new Budget())
const chosen = (cells, rule, horizon, budget = new Budget()) =>
  startRun({ pattern: fromStates(cells), rule, grid: INFINITE, generation: 0n }, budget, { horizon })

describe('far generations', () => {
  it('puts every state in its exact place at any count up to 2^256', async () => {
    const [cells, rule] = [Array.from({ length: 255 }, (_, i) => [i, 0, i + 1]), drift(256)]
    await fc.assert(
      fc.property(fc.bigInt({ min: 1n, max: 2n ** 256n }), (count) => {
        expect(statesOf(after(hashLife(SHIP, BRAIN), count).translate(0, count))).toEqual(SHIP)
        expect(statesOf(after(hashLife(cells, rule), count).translate(0, -count))).toEqual(cells)
      }),
      { ...SEEDED, numRuns: 3, examples: [[2n ** 256n], [2n ** 256n - 1n]] },
    )
  })

  it('loads, runs and counts a pattern that is too large to list', () => {
    const { words, layers } = fromStates(SHIP)
    const tree = new TreeBuilder(new Budget())
    const roots = layers.map((leaf) => {
      let node = tree.leaf(words, leaf)
      for (let level = 5; level <= 200; level++) node = tree.branch(node, node, node, node)
      return node
    })
    const run = new StateHashLifeRun(new Pattern(tree.finish(), roots, 200, 0n, 0n), BRAIN, new Budget(1e7))
    expect(run.advance(10n ** 30n, new Budget(1e9))).toBe(10n ** 30n)
    expect(run.population(new Budget())).toBe(4n * 4n ** 196n)
    const window = { x: 2n ** 150n, y: -(10n ** 30n), width: 16n, height: 16n }
    expect(statesOf(run.view({ window, scale: 1n }, new Budget()).translate(-window.x, -window.y))).toEqual(SHIP)
  })
})

// These are the least and the most states at which a tree is flattened, and the first at which it is not.
it.each([
  [2, 4],
  [9, 4],
  [10, 4],
  [2, 8],
  [4, 8],
  [5, 8],
])('is right in every neighbourhood of %i states and %i neighbours', (states, neighbours) => {
  const [cells, rule] = [stateSoup(90, 90, states, 1, 0.8), fullTree(1, states, neighbours)]
  expect(statesOf(after(hashLife(cells, rule), 19n))).toEqual(referenceStates(cells, rule, INFINITE, 19))
})

describe('a small memory', () => {
  it.each([generations(totalistic([2], [2, 3]), 3), chaos(5, 4), chaos(3, 8)])(
    'changes no cell under $name',
    (rule) => {
      const cells = stateSoup(16, 16, rule.states, 1)
      const [cramped, roomy] = [new Budget(), new Budget()]
      const run = hashLife(cells, rule, 256 * KIB)
      const expected = statesOf(after(tiles(cells, rule), 50n))
      expect(statesOf(after(run, 50n, cramped))).toEqual(expected)
      expectReadings(run, { window: { x: -20n, y: -20n, width: 60n, height: 60n }, scale: 2n })
      after(hashLife(cells, rule), 50n, roomy)
      // Only collecting garbage makes the difference.
      expect(cramped.spent).toBeGreaterThan(roomy.spent * 1.1)
    },
  )

  it('still holds the generation reached when the cells outgrow it', () => {
    const [cells, rule] = [stateSoup(16, 16, 3, 1), chaos(3, 8)]
    const run = hashLife(cells, rule, 160 * KIB)
    expect(() => run.advance(10_000n, new Budget())).toThrow(MemoryExceededError)
    expect(run.elapsed).toBeGreaterThan(8n)
    expect(statesOf(run.snapshot(new Budget()))).toEqual(statesOf(after(tiles(cells, rule), run.elapsed)))
  })

  it('refuses a pattern or a tree that does not fit', () => {
    expect(() => hashLife(stateSoup(200, 200, 3, 1), BRAIN, 128 * KIB)).toThrow(MemoryExceededError)
    expect(() => hashLife(SHIP, drift(256), 512 * KIB)).toThrow(MemoryExceededError)
  })
})

it.each([
  [3, 3],
  [5, 8],
  [255, 255],
])('refuses, under a rule of %i states, a cell in state %i', (states, state) => {
  const rule = generations(totalistic([2], []), states)
  expect(() => hashLife([[9, 9, state]], rule)).toThrow(/state that the rule lacks/)
  expect(statesOf(hashLife([[9, 9, states - 1]], rule).snapshot(new Budget()))).toEqual([[9, 9, states - 1]])
})

describe('the automatic choice', () => {
  it.each([2n ** 100n, undefined])('reaches HashLife on what is regular, with a horizon of %s', (horizon) => {
    const far = 2n ** 100n
    expect(statesOf(after(chosen(SHIP, BRAIN, horizon), far, new Budget(1e8)).translate(0, far))).toEqual(SHIP)
    expect(statesOf(after(chosen(SHIP, drift(3), horizon), far, new Budget(1e8)).translate(0, -far))).toEqual(SHIP)
  })

  it('leaves HashLife on chaos, for little more work than tiles alone take', () => {
    const [cells, rule] = [stateSoup(30, 30, 3, 1), chaos(3, 8)]
    const [choosing, alone] = [new Budget(), new Budget()]
    const expected = after(tiles(cells, rule), 150n, alone).population
    expect(after(chosen(cells, rule, 150n), 150n, choosing).population).toBe(expected)
    expect(choosing.spent).toBeLessThan(alone.spent * 1.5)
  })
})
