import { expect, it } from 'vitest'
import { answerOf, GLIDER, problemOf, send } from './client.ts'

const get = (query, vars = {}) => send(`/v1/analyze?${new URLSearchParams(query)}`, {}, vars)

it('names a spaceship that is posted as a board', async () => {
  expect(await answerOf(send('/v1/analyze', { method: 'POST', body: JSON.stringify({ board: GLIDER }) }))).toEqual({
    kind: 'spaceship',
    certain: true,
    period: 4,
    displacement: { x: 1, y: 1 },
    speed: 'c/4 diagonal',
    apgcode: 'xq4_153',
    name: 'glider',
    rule: 'B3/S23',
    edges: 'infinite',
  })
})

it('writes every integer as a string on request', async () => {
  expect(await answerOf(get({ pattern: '3o$bo!', integers: 'string' }))).toMatchObject({
    kind: 'settles',
    lifespan: '9',
    population: '12',
    census: [{ apgcode: 'xp2_7', name: 'blinker', count: '4' }],
  })
})

it('keeps a lifespan past 2^53 exact', async () => {
  const pattern = '#CXRLE Pos=0,0 Gen=100000000000000000000\nx = 2, y = 1\n2o!'
  expect(await answerOf(get({ pattern }))).toMatchObject({ kind: 'dies', lifespan: '100000000000000000001' })
})

it('takes a rule and a grid', async () => {
  const answer = await answerOf(get({ pattern: 'glider', rule: 'B36/S23', edges: 'wrap', width: 8, height: 8 }))
  expect(answer).toMatchObject({ kind: 'spaceship', cycle: 32, rule: 'B36/S23', grid: 'T8,8' })
})

it('answers undecided, not an error, when the budget runs out', async () => {
  const answer = await answerOf(get({ pattern: 'acorn' }, { WORK_BUDGET: 2e6 }))
  expect(answer).toMatchObject({ kind: 'undecided', certain: false })
  const later = await answerOf(send(`/v1/evolve?pattern=acorn&generations=${answer.generation}`))
  expect(answer.generation).toBeGreaterThan(0)
  expect(answer.population).toBe(later.population)
})

it('points from generations to /v1/evolve', async () => {
  const problem = await problemOf(get({ pattern: 'glider', generations: 4 }))
  expect(problem).toMatchObject({ code: 'invalid-request', field: 'generations' })
  expect(problem.detail).toContain('/v1/evolve')
})

it('keeps the fractions among the details numbers, whatever the style of integers', async () => {
  const { details } = await answerOf(get({ pattern: 'blinker', details: true, integers: 'string' }))
  expect(details).toMatchObject({ heat: 4, volatility: 0.8, mod: '1', envelope: { width: '3' } })
})
