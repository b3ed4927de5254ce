import { Budget, check, exerciseCases } from 'edgelife'
import { describe, expect, it } from 'vitest'
import { CAUSE_IDS } from '../../worker/exercises/check/index.ts'
import { mistakesOf } from '../../worker/exercises/check/mistakes/index.ts'
import { soundProgram } from '../../worker/exercises/check/program.ts'
import { generationsRun, simulate } from '../../worker/exercises/check/simulate.ts'
import { CONWAY } from '../../worker/life/index.ts'
import { SOUND } from './learners.ts'
import { SOLUTIONS } from './solutions/index.ts'

const EXERCISES = [
  ['bounded', 'dead'],
  ['infinite', 'infinite'],
  ['torus', 'wrap'],
]
const CASES = Object.fromEntries(EXERCISES.map(([exercise]) => [exercise, exerciseCases(exercise)]))
const FREE_PLAN_BUDGET = 5e6

const idsOf = (causes) => causes.map(({ id }) => id).sort()
const solution = (slip) => SOLUTIONS.find((one) => one.slip === slip)
const diagnose = ({ run, exercise, edges }, budget = new Budget()) =>
  check({ edges, cases: run(CASES[exercise]) }, budget)

/** It is in the family, but takes too long to simulate on the case of 1,501 generations. */
const TOO_COSTLY = solution('drops negative places')

describe('a whole run', () => {
  it('has a wrong solution for every cause', () => {
    expect(new Set(SOLUTIONS.flatMap(({ ids }) => ids))).toEqual(new Set(CAUSE_IDS))
  })

  it.each(SOLUTIONS.filter((one) => one !== TOO_COSTLY))(
    'names $ids for a $exercise solution that $slip',
    { timeout: 60_000 },
    (one) => {
      const { correct, causes, rivals } = diagnose(one)
      expect({ correct, ids: idsOf(causes), rivals }).toEqual({ correct: false, ids: one.ids, rivals: undefined })
      expect(causes.map(({ explanation }) => explanation).join(' ')).toContain(one.words)
    },
  )

  it('names nothing that it could not simulate, and says so', { timeout: 60_000 }, () => {
    expect(diagnose(TOO_COSTLY)).toMatchObject({ causes: [], untried: expect.arrayContaining(TOO_COSTLY.ids) })
  })

  it("keeps within the free plan's budget, where it is right or says what it left out", { timeout: 60_000 }, () => {
    const singles = SOLUTIONS.filter(({ ids }) => ids.length === 1)
    const named = SOLUTIONS.filter((one) => {
      const budget = new Budget(FREE_PLAN_BUDGET)
      const { causes, untried } = diagnose(one, budget)
      expect(budget.spent).toBeLessThanOrEqual(FREE_PLAN_BUDGET)
      if (causes.length > 0) expect(idsOf(causes)).toEqual(one.ids)
      else expect(untried).toEqual(expect.arrayContaining(one.ids))
      return causes.length > 0 && singles.includes(one)
    })
    expect(named.length / singles.length).toBeGreaterThan(0.9)
  })

  it('says under which other edges the outputs are right', () => {
    const runAs = (edges) =>
      CASES.torus.map(({ board, generations }) => ({ board, generations, actual: SOUND[edges](board, generations) }))
    expect(check({ edges: 'dead', cases: runAs('infinite') }).correctUnder).toEqual(['infinite'])
    expect(check({ edges: 'infinite', cases: runAs('wrap') }).correctUnder).toEqual(['wrap'])
    expect(check({ edges: 'wrap', cases: runAs('dead') }).correctUnder).toEqual(['dead'])
    expect(diagnose(solution('never skips the middle')).correctUnder).toBeUndefined()
  })
})

describe('one small board', () => {
  const board = JSON.parse('[[1,0,0],[0,1,0],[0,0,1]]')

  it('says only what each mistake would do', () => {
    const { causes, rivals } = check({ board, actual: '000\n000\n000', edges: 'dead' })
    expect(causes.length).toBeGreaterThan(1)
    for (const { explanation } of [...causes, ...rivals.flat()])
      expect(explanation).toMatch(/^This would be the output of a/)
  })

  it.each(['copies only the outer list', 'never skips the middle', 'counts only ones', 'tests > 0'])(
    'leads by tryNext to the mistake of a solution that %s',
    (slip) => {
      const { run, ids } = solution(slip)
      const cases = run([{ board, generations: 1 }])
      let verdict = check({ ...cases[0], edges: 'dead' })
      expect(verdict.tryNext).toBeDefined()
      while (verdict.tryNext && cases.length < 5) {
        cases.push(...run([{ board: verdict.tryNext, generations: 1 }]))
        verdict = check({ cases, edges: 'dead' })
      }
      expect([idsOf(verdict.causes), verdict.tryNext]).toEqual([ids, undefined])
    },
  )
})

describe.each(EXERCISES)('the fixed cases of %s', (exercise, edges) => {
  const fixed = exerciseCases(exercise, { count: 0 }).filter(({ generations }) => generations < 100)

  it.each(fixed.filter(({ exposes }) => exposes))('expose $exposes', ({ board, generations, exposes }) => {
    const programs = SOLUTIONS.filter((one) => one.exercise === exercise && one.ids.join() === exposes)
    const named = programs
      .flatMap(({ run }) => run([{ board, generations }]))
      .flatMap((one) => idsOf(check({ ...one, edges }).causes))
    // Those that have no solution here have one in learners.ts.
    expect(named.includes(exposes)).toBe(programs.length > 0)
  })

  it('tell apart all the mistakes that random cases do', { timeout: 120_000 }, () => {
    const random = exerciseCases(exercise, { seed: 5, count: 12 })
      .slice(-12)
      .filter(({ generations }) => generations < 8)
    const sound = soundProgram(CONWAY, edges)
    const outputsOn = (cases, program) =>
      cases
        .map(({ board, generations }) => {
          const flat = { width: board[0].length, height: board.length, cells: Uint8Array.from(board.flat()) }
          const { width, cells } = simulate(flat, generationsRun(program, BigInt(generations)), program, new Budget())
          return `${width}:${cells.join('')}`
        })
        .join()
    const family = [{ id: 'none', change: {} }, ...mistakesOf(sound, edges)].map(({ id, change }) => ({
      id,
      program: { ...sound, ...change },
    }))
    const confused = [...Map.groupBy(family, ({ program }) => outputsOn(fixed, program)).values()]
      .filter((alike) => new Set(alike.map(({ id }) => id)).size > 1)
      .filter((alike) => new Set(alike.map(({ program }) => outputsOn(random, program))).size > 1)
    expect(confused.map((alike) => [...new Set(alike.map(({ id }) => id))])).toEqual([])
  })
})
