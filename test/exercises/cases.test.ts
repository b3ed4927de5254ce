import { isDeepStrictEqual } from 'node:util'
import { check, exerciseCases } from 'edgelife'
import { describe, expect, it } from 'vitest'
import { casesOf } from '../../worker/exercises/cases.ts'
import { Budget } from '../../worker/life/index.ts'
import { BUGGY, SOUND } from './learners.ts'

describe.each([
  ['bounded', 'dead'],
  ['infinite', 'infinite'],
])('%s', (exercise, edges) => {
  const fixed = exerciseCases(exercise, { count: 0 })
  const programs = BUGGY.filter((buggy) => buggy.edges === edges)

  it('has the answers of a sound program', () => {
    for (const { board, generations, expected } of exerciseCases(exercise, { seed: 7, count: 100 })) {
      expect(SOUND[edges](board, generations)).toEqual(expected)
    }
  })

  it.each(programs)('catches, without random cases, a program that $bug ($id)', ({ id, program }) => {
    const caught = fixed.some(({ board, generations, expected }) => {
      // Some faults make a board grow without end, which only the long case would be slow to show.
      if (generations > 100) return false
      const actual = program(board, generations)
      return (
        !isDeepStrictEqual(actual, expected) &&
        check({ board, actual, edges, generations }).causes.some((cause) => cause.id === id)
      )
    })
    expect(caught).toBe(true)
  })

  it.each([...new Set(programs.map(({ id }) => id))])('has a case on which the checker singles out %s', (id) => {
    const { board, generations } = fixed.find(({ exposes }) => exposes === id)
    const actual = programs.find((buggy) => buggy.id === id).program(board, generations)
    const ids = check({ board, actual, edges, generations }).causes.map((cause) => cause.id)
    expect(ids).toEqual(id === 'unchanged' && generations === 1 ? [id, 'off-by-one'] : [id])
  })

  it('adds random cases that depend on the seed alone', () => {
    const cases = exerciseCases(exercise, { seed: 1, count: 5 })
    expect(cases).toHaveLength(fixed.length + 5)
    expect(new Set(cases.map(({ name }) => name)).size).toBe(cases.length)
    expect(exerciseCases(exercise, { seed: 1, count: 9 }).slice(0, -4)).toEqual(cases)
    expect(exerciseCases(exercise, { seed: 2, count: 5 })).not.toEqual(cases)
  })
})

it.each([
  ['exercise', () => exerciseCases('sphere')],
  ['seed', () => exerciseCases('bounded', { seed: 0.5 })],
  ['count', () => exerciseCases('bounded', { count: 1001 })],
])('refuses a bad %s', (field, call) => expect(call).toThrow(expect.objectContaining({ field })))

it.each(['bounded', 'infinite'])('says how many %s cases a small budget covers', (name) => {
  const make = (count) => casesOf(name, { count }, new Budget(5e6))
  let covered
  try {
    make(1000)
  } catch (error) {
    covered = Number(/covers (\d+) of these 1000/.exec(error.message)[1])
  }
  expect(covered).toBeGreaterThanOrEqual(20)
  expect(covered).toBeLessThan(200)
  expect(make(covered).at(-1).name).toBe(`random ${covered}`)
  expect(() => make(covered + 1)).toThrow(expect.objectContaining({ code: 'budget-exceeded' }))
})
