/** The fast path against `analyze`, soup by soup. */

import { describe, expect, it } from 'vitest'
import { analyze } from '../../worker/analysis/index.ts'
import { censusRule, MAX_SOUP_WORK, tallySoups } from '../../worker/census/index.ts'
import { SoupRun } from '../../worker/engine/index.ts'
import { SYMMETRIES, soupOf } from '../../worker/formats/soup.ts'
import { Budget, CONWAY, INFINITE } from '../../worker/life/index.ts'

const LIFE = { seed: 'k_test', rule: 'B3/S23', symmetry: 'C1' }

const countsOf = (objects) => objects.map(({ apgcode, count }) => [apgcode, count])

function fast(series, start, budget = new Budget()) {
  const { soups, objects, unsettled } = tallySoups({ ...series, start, count: 1 }, budget)
  expect(soups).toBe(1)
  return unsettled.length > 0 ? 'unsettled' : countsOf(objects)
}

function analysed({ seed, rule, symmetry }, number) {
  const pattern = soupOf(seed + number, { symmetry }, new Budget())
  const fate = analyze({ pattern, rule: censusRule(rule), grid: INFINITE, generation: 0n }, new Budget(MAX_SOUP_WORK))
  return fate.certain ? countsOf(fate.census ?? []) : 'unsettled'
}

function expectAgreement(series, count) {
  let objects = 0
  for (let number = 0; number < count; number++) {
    const counts = fast(series, number)
    expect(counts, `soup ${number}`).toEqual(analysed(series, number))
    if (counts !== 'unsettled') objects += counts.length
  }
  expect(objects).toBeGreaterThan(0)
}

describe('a soup leaves what analyze finds', () => {
  it("under Conway's rule", () => expectAgreement(LIFE, 1000))

  it.each(SYMMETRIES.slice(1))('with the symmetry %s', (symmetry) => expectAgreement({ ...LIFE, symmetry }, 10))

  it.each([
    ['B36/S125', 400],
    ['B368/S245', 100],
    ['B2/S34H', 300],
    ['B2-a/S12', 100],
    ['B2/S013V', 20],
    ['B3/S2-i34q', 30],
    ['B3678/S34678', 100],
  ])('under %s', (rule, count) => expectAgreement({ ...LIFE, rule }, count))

  it('where something catches up with a glider that was escaping', () => {
    const isCaught = (number) => {
      const budget = new Budget()
      const run = new SoupRun(soupOf(LIFE.seed + number, {}, budget), CONWAY, true, budget)
      return run.advance(0, 10_000, 10_000, budget) === 'glider-caught'
    }
    const numbers = Array.from({ length: 4000 }, (_, i) => 1000 + i).filter(isCaught)
    expect(numbers.length).toBeGreaterThan(0)
    for (const number of numbers) expect(fast(LIFE, number), `soup ${number}`).toEqual(analysed(LIFE, number))
  })
})

it('counts the objects of a soup that is at rest from the start', () => {
  const { population } = soupOf('k_test0', {}, new Budget())
  expect(fast({ ...LIFE, rule: 'B/S012345678' }, 0)).toEqual([['xs1_1', Number(population)]])
})

it.each(['B1/S', 'B2/S', 'B34/S34', 'B3/S12345'])('gives up within a millisecond of work where %s explodes', (rule) => {
  for (let number = 0; number < 5; number++) expect(fast({ ...LIFE, rule }, number, new Budget(1e6))).toBe('unsettled')
})
