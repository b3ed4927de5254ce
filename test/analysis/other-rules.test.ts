/** Where there are no objects: more states, a wider range, B0 with infinite room, strips and tubes. */

import { expect, it } from 'vitest'
import { analyze, analyzeInDetail } from '../../worker/analysis/index.ts'
import { Budget, INFINITE } from '../../worker/life/index.ts'
import { parseRule } from '../../worker/rules/index.ts'
import { fromStates, referenceStates, stateSoup } from '../support/states.ts'

const cellsOf = (rows) =>
  rows.split('/').flatMap((row, y) => [...row].flatMap((state, x) => (state === '.' ? [] : [[x, y, Number(state)]])))

function universeOf(cells, text) {
  const { rule, grid = INFINITE } = parseRule(text)
  return { pattern: fromStates(cells), rule, grid, generation: 0n }
}

const recurs = (kind, period, x = 0n, y = 0n) => ({ kind, certain: true, period, displacement: { x, y } })

it.each([
  ['/2/3', '11/22', { ...recurs('spaceship', 1n, 0n, -1n), speed: 'c orthogonal' }],
  ['345/2/4', '.1./111/.1.', recurs('still-life', 1n)],
  ['/2/200', '1', { kind: 'dies', certain: true, lifespan: 199n }],
  // The same cells are live throughout, so only the states show the period.
  ['WireWorld', '.21/3..3/.33', recurs('oscillator', 6n)],
  ['WireWorld', '21333', { kind: 'settles', certain: true, lifespan: 5n, population: 5n }],
  ['Bosco', '111111/111111/111111/111111/111111/111111', recurs('still-life', 1n)],
  ['/2/3:T9,7', '11/22', { ...recurs('oscillator', 7n), cycle: 7n }],
  ['Life:T0,8', '.1./..1/111', { ...recurs('spaceship', 32n, 8n, 0n), speed: 'c/4 orthogonal' }],
  ['Life:P0,4', '11/11', recurs('still-life', 1n)],
  ['B01234567/S', '', { kind: 'dies', certain: true, lifespan: 0n }],
])('under %s, %s', (rule, rows, expected) => {
  expect(analyze(universeOf(cellsOf(rows), rule), new Budget(1e8))).toEqual(expected)
})

it('counts the background: a pattern that only flips with it has period 2', () => {
  // Every cell turns over in every generation, so the same cells always differ from the background.
  expect(analyze(universeOf(cellsOf('11'), 'B012345678/S'), new Budget(1e8))).toEqual(recurs('oscillator', 2n))
  expect(analyze(universeOf(cellsOf('11/11'), 'AntiLife'), new Budget(1e8))).toEqual(recurs('still-life', 1n))
  expect(analyze(universeOf(cellsOf('11'), 'AntiLife'), new Budget(1e8))).toMatchObject({ kind: 'dies', lifespan: 1n })
})

it('does not guess at ships that part', () => {
  expect(analyze(universeOf(cellsOf('11/22/../22/11'), '/2/3'), new Budget(1e7))).toMatchObject({ kind: 'undecided' })
})

it.each(['345/2/4:T6,5', '23/3/4:P7,7', 'WireWorld:K6*,6', 'R2,C3,M1,S4..9,B5..7,NN:T8,8'])(
  'finds the first repeat that the reference stepper does under %s',
  (text) => {
    for (let seed = 1; seed <= 6; seed++) {
      const cells = stateSoup(5, 5, 3, seed, 0.7)
      const universe = universeOf(cells, text)
      const seen = []
      let now = referenceStates(cells, universe.rule, universe.grid, 0)
      for (; !seen.includes(String(now)); now = referenceStates(now, universe.rule, universe.grid, 1))
        seen.push(String(now))
      const start = seen.indexOf(String(now))
      const cycle = now.length > 0 ? { cycle: BigInt(seen.length - start) } : { kind: 'dies' }
      expect(analyze(universe, new Budget(1e9))).toMatchObject({ ...cycle, ...(start && { lifespan: BigInt(start) }) })
    }
  },
)

it('gives only the details that are defined', () => {
  const detailsOf = (rows, rule) => analyzeInDetail(universeOf(cellsOf(rows), rule), new Budget(1e8)).details
  expect(detailsOf('11/22', '/2/3')).toEqual({ symmetry: 'D2_+2', minPopulation: 4n, maxPopulation: 4n })
  expect(detailsOf('.../111', 'Life:P0,3')).toEqual({
    symmetry: 'D4_+1',
    minPopulation: 3n,
    maxPopulation: 3n,
    heat: 4,
    envelope: { x: 0n, y: 0n, width: 3n, height: 3n },
    volatility: 0.8,
    strictVolatility: 0.8,
  })
})
