import { expect, it } from 'vitest'
import { Budget, EdgelifeError } from '../../worker/life/index.ts'
import { refusalOf } from '../formats/texts.ts'

it.each([Number.NaN, '1000', null, 1000n, {}])('refuses the limit %s as the fault of the caller', (limit) => {
  expect(refusalOf(() => new Budget(limit))).toMatchObject({ code: 'invalid-request', field: 'budget' })
})

it.each([Number.NaN, -1, undefined])('refuses the amount %s as a fault of its own, and counts nothing', (units) => {
  const budget = new Budget(100)
  for (const use of [() => budget.record(units), () => budget.spend(units, 'testing'), () => budget.share(units)]) {
    const error = refusalOf(use)
    expect(error).not.toBeInstanceOf(EdgelifeError)
    expect(error.message).toContain(String(units))
  }
  expect(budget.remaining).toBe(100)
})

it('has all left of no limit, even after infinite work', () => {
  const budget = new Budget()
  budget.record(Number(2n ** 1024n))
  expect(budget.remaining).toBe(Number.POSITIVE_INFINITY)
})
