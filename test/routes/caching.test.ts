import { describe, expect, it, vi } from 'vitest'
import { app } from '../../worker/app.ts'
import { Budget } from '../../worker/life/index.ts'
import { answerOf, GLIDER, gzip, ORIGIN, post, postJson, send } from './client.ts'

const NO_STORE = { headers: { 'Cache-Control': 'no-store' } }

/** The cache outlives a test, so each asks for a generation of its own. */
let lastGeneration = 3000
const costly = (rest = 'format=none') =>
  `/v1/evolve?pattern=acorn&rule=B2/S&edges=wrap&width=512&height=512&generations=${++lastGeneration}&${rest}`

async function tagOf(sending) {
  const response = await sending
  await response.arrayBuffer()
  expect(response.status).toBe(200)
  expect(response.headers.get('ETag')).toMatch(/^"[\da-f]{64}"$/)
  return response.headers.get('ETag')
}

/** The response, and the most work that any budget had counted. */
async function withWork(sending) {
  const record = vi.spyOn(Budget.prototype, 'record')
  const response = await sending()
  const work = Math.max(0, ...record.mock.contexts.map(({ spent }) => spent))
  record.mockRestore()
  return { response, work }
}

/** What any request is charged before it computes, and a trial's worth. */
const LITTLE_WORK = 3e9 / 256 + 1e7

describe('the ETag', () => {
  it('is the same however the input is sent or spelt', async () => {
    const board = JSON.stringify(GLIDER)
    const tags = [
      await tagOf(send(`/v1/evolve?board=${board}&generations=1000&rule=B3/S23`)),
      await tagOf(postJson({ generations: '1e3', rule: '23/3', board: GLIDER })),
      await tagOf(post(await gzip(` ${board}\n`), 'generations=1,000')),
    ]
    expect(new Set(tags).size).toBe(1)
  })

  it('differs with each thing that an answer depends on', async () => {
    const asked = [
      ...['', 'generations=2', 'until=2', 'rule=B36/S23', 'format=points', 'window=0,0,2,2', 'integers=string'],
      ...['partial=true', 'grid=T8,8', 'grid=T8,9', 'grid=P8,8', 'grid=K8*,8', 'grid=K8,8*', 'grid=T8+1,8'],
    ].map((query) => post('3o!', query))
    const bodies = [
      ...['4o!', '#N a\n3o!', '#N b\n3o!', '#O a\n3o!', '#C a\n3o!', '[[1,1,1]]', '{"points":[[0,0],[1,0],[2,0]]}'],
      ...['Pos=16,0', 'Pos=0,16', 'Pos=0,0 Gen=1'].map((place) => `#CXRLE ${place}\nx = 3, y = 1\n3o!`),
    ].map((body) => post(body))
    const routes = ['evolve.rle', 'evolve.mc', 'frames', 'analyze', 'render.svg', 'render.png', 'render.gif'].map(
      (route) => send(`/v1/${route}?pattern=3o!`),
    )
    const limits = [{ WORK_BUDGET: '2e9' }, { MAX_ANSWER_BYTES: '100000' }].map((vars) => post('3o!', '', vars))
    const plain = ['patterns', 'patterns?q=gun', 'patterns/acorn', 'patterns/block', 'openapi.json'].map((path) =>
      send(`/v1/${path}`),
    )
    const tags = await Promise.all([...asked, ...bodies, ...routes, ...limits, ...plain].map(tagOf))
    expect(new Set(tags).size).toBe(tags.length)
  })

  it('differs when reading has left another part of the budget', async () => {
    const vars = { WORK_BUDGET: '1e8' }
    expect(await tagOf(post('[[1]]', '', vars))).not.toBe(await tagOf(post('[[1]]'.padEnd(1e6), '', vars)))
  })

  it.each([(tag) => tag, (tag) => `"other", W/${tag}`])('is checked before any computing: %s', async (spell) => {
    const path = costly()
    const tag = await tagOf(send(path))
    const { response, work } = await withWork(() => send(path, { headers: { 'If-None-Match': spell(tag) } }))
    expect([response.status, response.headers.get('ETag'), await response.text()]).toEqual([304, tag, ''])
    expect(work).toBeLessThan(1e6)
  })

  it.each(['/v1/patterns/acorn', '/v1/evolve?pattern=glider'])('of %s gives 304 only if it matches', async (path) => {
    const statusFor = async (tag) => (await send(path, { headers: { 'If-None-Match': tag } })).status
    expect([await statusFor(await tagOf(send(path))), await statusFor('"other"')]).toEqual([304, 200])
  })
})

describe('the cache', () => {
  it.each(['format=none', 'format=board'])('keeps a costly answer, with %s', async (format) => {
    const path = costly(format)
    const first = await send(path)
    const { response: second, work } = await withWork(() => send(path))
    expect(second.headers.get('Cache-Status')).toBe('edgelife; hit')
    expect(work).toBeLessThan(LITTLE_WORK)
    for (const name of ['ETag', 'Content-Type', 'Cache-Control', 'Access-Control-Allow-Origin']) {
      expect(second.headers.get(name)).toBe(first.headers.get(name))
    }
    expect(await second.text()).toBe(await first.text())
  })

  it.each([
    ['a cheap answer', '/v1/evolve?pattern=glider', {}, 2],
    ['no-store', costly(), NO_STORE, 0],
  ])('is left alone for %s', async (_, path, init, hashes) => {
    const spies = [
      vi.spyOn(caches.default, 'match'),
      vi.spyOn(caches.default, 'put'),
      vi.spyOn(crypto.subtle, 'digest'),
    ]
    await answerOf(send(path, init))
    const counts = spies.map(({ mock }) => mock.calls.length)
    vi.restoreAllMocks()
    expect(counts).toEqual([0, 0, hashes])
  })

  it('changes no answer, not even where the budget stops', async () => {
    const path = '/v1/evolve?pattern=acorn&rule=B2/S&grid=T512,512&generations=1e9&partial=true'
    const vars = { WORK_BUDGET: '6e7' }
    const uncached = await answerOf(send(path, NO_STORE, vars))
    expect(uncached.complete).toBe(false)
    expect([await answerOf(send(path, {}, vars)), await answerOf(send(path, {}, vars))]).toEqual([uncached, uncached])
  })

  it('may fail without harm', async () => {
    const log = vi.spyOn(console, 'error').mockImplementation(() => {})
    for (const method of ['match', 'put']) vi.spyOn(caches.default, method).mockRejectedValue(new Error('Down'))
    await answerOf(send(costly()))
    expect(log.mock.calls.map(([{ part }]) => part)).toEqual(['cache', 'cache'])
    vi.restoreAllMocks()
  })

  it('is filled after the answer, where the runtime allows that', async () => {
    const context = { waitUntil: vi.fn() }
    const path = ORIGIN + costly()
    await answerOf(app.request(path, {}, {}, context))
    await context.waitUntil.mock.calls[0][0]
    expect((await app.request(path)).headers.get('Cache-Status')).toBe('edgelife; hit')
  })
})

it('answers a costly HEAD without doing the work', async () => {
  const path = costly()
  const { response, work } = await withWork(() => send(path, { method: 'HEAD' }))
  const whole = await withWork(() => send(path))
  expect([work < LITTLE_WORK, whole.work < LITTLE_WORK]).toEqual([true, false])
  expect(response.headers.get('Content-Type')).toBe('application/json')
  expect(await tagOf(response)).toBe(await tagOf(whole.response))
})

it.each([
  ['/v1/render.png?pattern=glider', {}, 'public, max-age=3600'],
  ['/v1/patterns', {}, 'public, max-age=3600'],
  ['/v1/patterns', NO_STORE, 'no-store'],
  ['/v1/limits', {}, 'no-store'],
  ['/v1/jobs/none', {}, 'no-store'],
  ['/v1/evolve?pattern=?', {}, 'no-store'],
  ['/v1/check', { method: 'POST', body: '{"board":[[1]],"actual":[[0]],"edges":"dead"}' }, 'no-store'],
])('says how long %s may be kept', async (path, init, value) => {
  expect((await send(path, init)).headers.get('Cache-Control')).toBe(value)
})
