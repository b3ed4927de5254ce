import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  censusOfTally,
  EMPTY_TALLY,
  MAX_UNSETTLED,
  mergeTallies,
  tallyOfCensus,
  tallySoups,
} from '../../worker/census/index.ts'
import { Budget } from '../../worker/life/index.ts'

const LIFE = { seed: 'k_test', rule: 'B3/S23', symmetry: 'C1' }
/** Most of its soups explode, and the others leave a few objects. */
const MIXED = { seed: 'k_test', rule: 'B35678/S5678', symmetry: 'C1' }

const tally = (series, start, count, budget = new Budget(), maxBytes) =>
  tallySoups({ ...series, start, count }, budget, maxBytes)

it('is the same however a range is split, and in whatever order the parts are merged', async () => {
  const whole = tally(LIFE, 5, 60)
  expect(whole.objects[0].samples).toHaveLength(10)
  const cuts = fc.uniqueArray(fc.integer({ min: 6, max: 64 }), { minLength: 1, maxLength: 8 })
  await fc.assert(
    fc.asyncProperty(cuts, fc.nat(8), async (places, middle) => {
      const sorted = [5, ...places.toSorted((a, b) => a - b), 65]
      const parts = [...places, 5].map((start) => tally(LIFE, start, sorted[sorted.indexOf(start) + 1] - start))
      expect(mergeTallies([mergeTallies(parts.slice(middle)), ...parts.slice(0, middle)])).toEqual(whole)
    }),
    { numRuns: 10 },
  )
})

it('keeps the first unsettled soups, and counts them all', () => {
  const seeds = { ...LIFE, rule: 'B2/S' }
  const merged = mergeTallies([tally(seeds, 70, 60), EMPTY_TALLY, tally(seeds, 0, 70)])
  expect(merged).toEqual(tally(seeds, 0, 130))
  expect(merged).toEqual({
    soups: 130,
    objects: [],
    unsettled: Array.from({ length: MAX_UNSETTLED }, (_, number) => number),
    unsettledCount: 130,
  })
})

it('comes back whole from JSON, and from its census', () => {
  const series = { ...LIFE, seed: 'ends in 12' }
  const original = tally(series, 10 ** 15, 20)
  expect(JSON.parse(JSON.stringify(original))).toStrictEqual(original)
  expect(tallyOfCensus(censusOfTally(original, series))).toEqual(original)
})

describe('where it ends early', () => {
  it.each([LIFE, MIXED])('holds just the first soups under $rule, each with its usual verdict', (series) => {
    for (const units of [1e3, 3e6, 1e7]) {
      const some = tally(series, 0, 1e6, new Budget(units))
      expect(some.soups).toBeLessThan(1e6)
      expect(some).toEqual(tally(series, 0, some.soups))
    }
  })

  it('does not depend on what earlier ranges have left in memory', () => {
    const run = () => {
      const budget = new Budget()
      tally(LIFE, 0, 100, budget)
      return [budget.spent, tally(LIFE, 0, 1e6, new Budget(2e7))]
    }
    // A range under another rule leaves nothing of use.
    tally(MIXED, 0, 1)
    const cold = run()
    tally(LIFE, 50, 500)
    expect(run()).toEqual(cold)
  })

  it('fits the room that it is given', () => {
    const series = { ...LIFE, seed: '"é'.repeat(20) }
    const some = tally(series, 0, 1000, new Budget(), 8000)
    const { census, unsettled } = censusOfTally(some, series)
    expect(Buffer.byteLength(JSON.stringify([census, unsettled]))).toBeLessThanOrEqual(8000)
    expect(some.soups).toBeGreaterThan(5)
    expect(some).toEqual(tally(series, 0, some.soups))
  })
})
