import { describe, expect, it } from 'vitest'
import { app } from '../../worker/app.ts'
import { batchOperation, evolveOperation } from '../../worker/operations/index.ts'
import { ask, callWith, expectRefusal, post } from './support.ts'

const glider = { operation: 'evolve', pattern: 'glider' }
const BLINKER = [[1, 1, 1]]

const alone = ({ operation, ...fields }, env) => ask(operation, fields, env)
const answersTo = async (requests, env) => (await ask('batch', { requests }, env)).answers

/** As a client does it: sends again whatever was not answered. */
async function inRounds(requests, env) {
  const rounds = []
  for (let done = 0; done < requests.length; done += rounds.at(-1).length) {
    rounds.push(await answersTo(requests.slice(done), env))
    expect(rounds.at(-1).length).toBeGreaterThan(0)
  }
  return rounds
}

const GOOD = [
  { operation: 'evolve', board: BLINKER, edges: 'wrap', width: 5, height: 5, rule: null },
  { operation: 'evolve', pattern: 'x = 3, y = 3\nbo$2bo$3o!', generations: '1e18', integers: 'string' },
  { operation: 'evolve', parts: [{ pattern: 'glider' }, { board: BLINKER, x: 9 }] },
  { operation: 'frames', soup: 'a', count: 3, resume: true },
  { operation: 'analyze', pattern: 'pulsar' },
  { operation: 'check', board: BLINKER, actual: '1 1 1', edges: 'dead' },
]

it('answers each request as its own route does', async () => {
  const lookUps = [
    { operation: 'exercises', exercise: 'bounded', count: 1 },
    { operation: 'patterns', q: 'gosper' },
    { operation: 'pattern', name: 'glider' },
  ]
  const paths = ['exercises/bounded?count=1', 'patterns?q=gosper', 'patterns/glider']
  const answers = await Promise.all([
    ...GOOD.map((request) => alone(request)),
    ...paths.map(async (path) => (await app.request(`/v1/${path}`)).json()),
  ])
  const requests = [...GOOD, ...lookUps]
  expect(answers.filter(({ code }) => code)).toEqual([])
  expect(await ask('batch', JSON.stringify({ requests }, null, 2))).toEqual({ answers })
  expect(callWith(batchOperation, { requests })).toEqual({ answers })

  const body = new FormData()
  body.append('requests', new File([JSON.stringify(requests)], 'requests.json'))
  expect(await (await app.request('/v1/batch', { method: 'POST', body })).json()).toEqual({ answers })
  expect(await answersTo([])).toEqual([])
})

it("puts a refusal in its place, in the front end's words", async () => {
  const bad = [
    { ...glider, pattern: 'glidr' },
    { ...glider, pattern: 'gosper-glider-gun', generations: '1e18', format: 'points' },
  ]
  const answers = await answersTo([...bad, glider])
  for (const i of [0, 2]) expect(answers[i]).toEqual(await alone([...bad, glider][i]))
  expect(answers[1]).toMatchObject({
    status: 422,
    code: 'output-too-large',
    detail: expect.stringContaining('format=none'),
  })

  const plain = callWith(batchOperation, { requests: [...bad, glider] }).answers
  expect(plain[0]).toEqual({ code: 'unknown-pattern', detail: answers[0].detail, suggestions: answers[0].suggestions })
  expect([plain[1].code, plain[1].detail.includes('format='), plain[2]]).toEqual([
    'output-too-large',
    false,
    answers[2],
  ])
})

it.each([
  [null, /must be an object/],
  [[glider], /must be an object/],
  [{ pattern: 'glider' }, /operation is missing.*evolve/],
  [{ operation: 'batch', requests: [glider] }, /"batch".*one of evolve/],
  [{ ...glider, operation: 'renderPng' }, /one of evolve/],
  [{ ...glider, generation: 4 }, /Did you mean generations/],
  [{ ...glider, generations: -1 }, /generations is -1/],
])('refuses the request %j, and goes on', async (request, words) => {
  const requests = [request, glider]
  const expected = [{ code: 'invalid-request', detail: expect.stringMatching(words) }, { population: 5 }]
  expect(await answersTo(requests)).toMatchObject(expected)
  expect(callWith(batchOperation, { requests }).answers).toMatchObject(expected)
})

it.each([
  [{}, 'invalid-request', /requests is missing/],
  [{ requests: glider }, 'invalid-request', /must be a list/],
  [{ requests: Array(10_001).fill({}) }, 'too-large', /10000/],
])('refuses batch %# whole', (fields, code, words) => expectRefusal(batchOperation, fields, code, words))

it('passes integers on to the requests that do not set it', async () => {
  const fields = { requests: [glider, { ...glider, integers: 'auto' }], integers: 'string' }
  for (const { answers } of [await ask('batch', fields), callWith(batchOperation, fields)]) {
    expect(answers.map(({ population }) => population)).toEqual(['5', 5])
  }
})

it('takes 5,000 boards of 25 x 25 in and out at once', async () => {
  const start = (i) => ({ soup: `${i}`, soupSize: 25, edges: 'dead', format: 'board' })
  const boards = Array.from({ length: 7 }, (_, i) => callWith(evolveOperation, { ...start(i), generations: 0 }).board)
  const later = Array.from({ length: 7 }, (_, i) => callWith(evolveOperation, { ...start(i), generations: 5 }).board)
  const request = (_, i) => ({ operation: 'evolve', board: boards[i % 7], edges: 'dead', generations: 5 })
  const answers = await answersTo(Array.from({ length: 5000 }, request))
  expect(answers.length).toBe(5000)
  expect(answers.findIndex(({ board }, i) => `${board}` !== `${later[i % 7]}`)).toBe(-1)
})

describe('what the requests share', () => {
  it.each([
    { operation: 'evolve', pattern: 'acorn', generations: 5206, format: 'none' },
    { operation: 'evolve', pattern: 'acorn', generations: 5206, format: 'none', partial: true },
    { operation: 'frames', pattern: 'acorn', count: 200, format: 'none', resume: true },
    { operation: 'analyze', pattern: 'r-pentomino' },
  ])('never cuts short %j', async (request) => {
    const env = { WORK_BUDGET: 6e7 }
    const rounds = await inRounds(Array(80).fill(request), env)
    expect(rounds.length).toBeGreaterThan(1)
    expect(new Set(rounds.flat().map((answer) => JSON.stringify(answer)))).toEqual(
      new Set([JSON.stringify(await alone(request))]),
    )
  })

  it('refuses a request that outruns the whole budget, and leaves the rest for later', async () => {
    const endless = { operation: 'evolve', soup: 'a', rule: 'B34/S34', soupSize: 99, generations: '1e9' }
    const rounds = await inRounds([glider, endless, glider], { WORK_BUDGET: 2e7 })
    expect(rounds.flat().map(({ code }) => code)).toEqual([undefined, 'budget-exceeded', undefined])
  })

  it.each([
    { operation: 'patterns', q: 'e e e e z' },
    { operation: 'pattern', name: 'no such pattern' },
  ])('counts the look through the library for %j', async (request) => {
    expect((await answersTo(Array(30).fill(request), { WORK_BUDGET: 1e7 })).length).toBeLessThan(15)
  })

  it('keeps to one output limit', async () => {
    const env = { MAX_ANSWER_BYTES: 50_000 }
    const request = (side) => ({ ...glider, edges: 'dead', width: side, height: side, format: 'board' })
    const requests = [100, 100, 100, 200, 10].map(request)
    expect((await (await post('batch', { requests }, env)).bytes()).length).toBeLessThan(50_000)
    const widths = (await inRounds(requests, env)).map((round) => round.map(({ width, code }) => width ?? code))
    expect(widths).toEqual([[100, 100], [100], ['output-too-large', 10]])
  })

  it('ends a long list at a large pattern, which needs its memory', async () => {
    const large = { operation: 'evolve', soup: 'a', soupSize: 3000, generations: 0, format: 'none' }
    const body = JSON.stringify({ requests: [glider, large, glider] })
    expect((await ask('batch', body)).answers.length).toBe(3)
    const { answers } = await ask('batch', body + ' '.repeat(2 ** 21))
    expect(answers.map(({ bounds }) => bounds.width)).toEqual([3, 3000])
  })
})
