import { describe, expect, it } from 'vitest'
import { answerOf, problemOf, send } from './client.ts'

const FREE = { WORK_BUDGET: 5e6, MAX_ANSWER_BYTES: 262_144 }

const get = (query, vars) => send(`/v1/census?${query}`, {}, vars)

it('counts what /v1/analyze finds in the same soups', async () => {
  const setting = 'rule=HighLife&symmetry=D2_+1'
  const { census, ...figures } = await answerOf(get(`seed=k_abc&start=41&count=1&${setting}`))
  expect(figures).toEqual({
    seed: 'k_abc',
    rule: 'B36/S23',
    symmetry: 'D2_+1',
    soups: 1,
    unsettled: [],
    unsettledCount: 0,
  })
  const analysis = await answerOf(send(`/v1/analyze?soup=k_abc41&${setting}`))
  expect(census).toEqual(analysis.census.map((entry) => ({ ...entry, samples: ['k_abc41'] })))
})

it('gives one answer and one ETag by GET and by POST', async () => {
  const [byGet, byPost] = await Promise.all([
    get('seed=k_abc&count=20&rule=Life'),
    send('/v1/census', { method: 'POST', body: JSON.stringify({ seed: 'k_abc', count: '2e1' }) }),
  ])
  expect(byPost.headers.get('ETag')).toBe(byGet.headers.get('ETag'))
  expect(await answerOf(byPost)).toEqual(await answerOf(byGet))
})

it('names the soups that explode', async () => {
  expect(await answerOf(get('seed=s&count=2&rule=B2/S&integers=string'))).toMatchObject({
    soups: '2',
    census: [],
    unsettled: ['s0', 's1'],
    unsettledCount: '2',
  })
})

describe('past a limit', () => {
  it.each([FREE, { MAX_ANSWER_BYTES: 8192 }])('answers for the first soups under %j', async (vars) => {
    const seed = 'k'.repeat(100)
    const some = await answerOf(get(`seed=${seed}&count=1e9`, vars))
    expect(JSON.stringify(some).length).toBeLessThan(vars.MAX_ANSWER_BYTES)
    expect(some).toEqual(await answerOf(get(`seed=${seed}&count=${some.soups}`)))
  })

  it('says how to go on if not even one is done', async () => {
    const { code, detail } = await problemOf(get('seed=k_abc&start=3', { WORK_BUDGET: 1e4 }))
    expect([code, detail]).toEqual(['budget-exceeded', expect.stringMatching(/"k_abc3".*start to 4/)])
  })
})

it.each([
  ['count=3', 'invalid-request', 'seed is missing'],
  ['seed=a%0Ab', 'invalid-request', 'one line'],
  [`seed=${'k'.repeat(101)}`, 'invalid-request', 'at most 100'],
  ['seed=k&count=0', 'invalid-request', 'from 1 to 10^9'],
  ['seed=k&start=-1', 'invalid-request', 'from 0'],
  ['seed=k&pattern=glider', 'invalid-request', '/v1/analyze'],
  ['seed=k&rule=B3/S23:T20,20', 'invalid-request', 'infinite plane'],
  ['seed=k&rule=B03/S23', 'unsupported-rule', 'without B0'],
  ['seed=k&rule=B2/S/C3', 'unsupported-rule', 'two states'],
])('refuses %s', async (query, code, words) => {
  expect(await problemOf(get(query))).toMatchObject({ code, detail: expect.stringContaining(words) })
})
