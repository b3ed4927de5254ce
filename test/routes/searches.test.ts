import { runDurableObjectAlarm, runInDurableObject } from 'cloudflare:test'
import { env } from 'cloudflare:workers'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { EMPTY_TALLY } from '../../worker/census/index.ts'
import { JOB_KEPT_SECONDS } from '../../worker/durable/lifecycle.ts'
import { bytesInFlight, Lease, MAX_BYTES_IN_FLIGHT } from '../../worker/memory/in-flight.ts'
import { CHECK_MS, MAX_SILENT_MS, MAX_TALLIES } from '../../worker/searches/coordinator.ts'
import { LEASE_MS } from '../../worker/searches/ledger.ts'
import { MAX_SEARCH_BYTES } from '../../worker/searches/search.ts'
import { runSlice } from '../../worker/searches/slice.ts'
import { SearchWorkerObject } from '../../worker/searches/worker-object.ts'
import { answerOf, problemOf, send } from './client.ts'
import { TOKEN } from './jobs-client.ts'
import { VERSION_1 } from './searches-released.ts'

const headers = { Authorization: `Bearer ${TOKEN}` }
const ask = (path, init = {}, vars = {}) =>
  send(`/v1/searches${path}`, { headers, ...init }, { JOBS_TOKEN: TOKEN, ...vars })
const posting = (fields) => ({ method: 'POST', body: JSON.stringify(fields) })
const cancel = (id) => answerOf(ask(`/${id}`, { method: 'DELETE' }))
const statusOf = (id) => answerOf(ask(`/${id}`))
const resultOf = (id) => answerOf(ask(`/${id}/result`))
const censusOf = (fields) => answerOf(send('/v1/census', posting(fields), { WORK_BUDGET: 1e11 }))
const objectOf = (id) => env.SEARCHES.getByName(id)
const inside = (stub, look) => runInDurableObject(stub, (_, { storage }) => look(storage))
const keysOf = (stub) => inside(stub, ({ kv }) => [...kv.list()].map(([key]) => key))
const until = (check) => vi.waitFor(check, { timeout: 100_000, interval: 10 })

async function start(fields, vars = {}) {
  const response = await ask('', posting(fields), { JOB_SLICE_BUDGET: 2e7, ...vars })
  const { id, detail } = await response.json()
  expect(response.status, detail).toBe(202)
  expect(response.headers.get('Location')).toBe(`/v1/searches/${id}`)
  return id
}

async function ended(id) {
  await until(async () => expect((await statusOf(id)).status).not.toBe('running'))
  return statusOf(id)
}

/** A search whose workers do nothing, so that the test can play them. */
async function startByHand(fields, vars) {
  const alarms = vi.spyOn(SearchWorkerObject.prototype, 'alarm').mockResolvedValue()
  const id = await start(fields, vars)
  await until(() => expect(alarms).toHaveBeenCalled())
  return { id, search: objectOf(id), letWorkersRun: () => alarms.mockRestore() }
}

const reportOn = ({ range }) => ({ start: range.start, ...runSlice(range, Number.POSITIVE_INFINITY) })

/** One soup that left so many objects, which no other has. */
function madeUp(start, objects) {
  const entry = (_, i) => ({ apgcode: `xs99_${start}z${i}`.padEnd(200, 'v'), count: 1, samples: [start] })
  return { start, work: 1, tally: { ...EMPTY_TALLY, soups: 1, objects: Array.from({ length: objects }, entry) } }
}

beforeEach(() => inside(objectOf('slots'), (storage) => storage.deleteAll()))
afterEach(() => {
  vi.restoreAllMocks()
  vi.useRealTimers()
  expect(bytesInFlight()).toBe(0)
})

it.each([
  { seed: 'k_many', start: 5, count: 250 },
  { seed: '"é', count: 20, rule: 'B36/S23', symmetry: 'D4_+1', integers: 'string' },
])('ends with the census of %j, and its workers leave no storage', async (fields) => {
  const id = await start(fields)
  const { soups, count, ...status } = await ended(id)
  expect(status).toMatchObject({ id, status: 'done', seed: fields.seed, expires: expect.any(String) })
  const expected = await censusOf(fields)
  expect([soups, count]).toEqual([expected.soups, expected.soups])
  expect(await resultOf(id)).toEqual(expected)
  await until(async () => expect(await keysOf(env.SEARCH_WORKERS.getByName(`${id}/0`))).toEqual([]))
})

it('gets through soups that each take more than a slice', async () => {
  const fields = { seed: 'k_', count: 2, rule: 'B2/S' }
  const id = await start(fields, { JOB_SLICE_BUDGET: 1 })
  expect(await ended(id)).toMatchObject({ status: 'done' })
  expect(await resultOf(id)).toEqual(await censusOf(fields))
})

describe('every soup counts once', () => {
  const fields = { seed: 'k_once', start: 1000, count: 120 }

  it('with a worker that never reports, or does so after the end', async () => {
    const { id, search, letWorkersRun } = await startByHand(fields)
    const lost = await search.lease(99)
    letWorkersRun()
    await runDurableObjectAlarm(search)
    const rest = { status: 'running', soups: fields.count - lost.range.count, workers: 1 }
    await until(async () => expect(await statusOf(id)).toMatchObject(rest))
    expect((await resultOf(id)).soups).toBe(rest.soups)

    for (const worker of [0, 1]) {
      await until(async () => expect(await keysOf(env.SEARCH_WORKERS.getByName(`${id}/${worker}`))).toEqual([]))
    }
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + LEASE_MS })
    await runDurableObjectAlarm(search)
    vi.useRealTimers()
    await runDurableObjectAlarm(env.SEARCH_WORKERS.getByName(`${id}/0`))
    expect(await ended(id)).toMatchObject({ status: 'done' })
    expect(await search.report(reportOn(lost))).toBe('ignored')
    expect(await resultOf(id)).toEqual(await censusOf(fields))
  })

  it('with a worker that reports twice, and two that report the same soups', async () => {
    const { id, search } = await startByHand(fields, { MAX_SEARCH_WORKERS: 1 })
    const seen = []
    for (let lease = await search.lease(0); lease; lease = await search.lease(0)) {
      const part = reportOn({ range: { ...lease.range, count: Math.ceil(lease.range.count / 2) } })
      seen.push(await Promise.all([part, part, reportOn(lease)].map((report) => search.report(report))))
    }
    expect(new Set(seen.map(String))).toEqual(new Set(['counted,ignored,ignored']))
    expect(await resultOf(id)).toEqual(await censusOf(fields))
  })

  it('when the tallies are merged in storage', async () => {
    const many = { ...fields, count: MAX_TALLIES + 3 }
    const { id, search } = await startByHand(many)
    for (let lease = await search.lease(0); lease; lease = await search.lease(0)) {
      await search.report(reportOn({ range: { ...lease.range, count: 1 } }))
    }
    expect(await keysOf(search)).toEqual(['search', 'tally/0', 'tally/1', 'tally/2'])
    expect(await resultOf(id)).toEqual(await censusOf(many))
  })
})

describe('the caps', () => {
  it('end a search whose work is spent, and keep its census', async () => {
    const id = await start({ seed: 'k_', count: 1e9 }, { SEARCH_BUDGET: 5e7 })
    const { status, error, soups } = await ended(id)
    expect([status, error.code]).toEqual(['failed', 'budget-exceeded'])
    expect(soups).toBeGreaterThan(0)
    expect((await resultOf(id)).soups).toBe(soups)
  })

  it('end a search with too many different objects, and keep all that was counted', async () => {
    const { id, search } = await startByHand({ seed: 'k_', count: 100 })
    for (let lease = await search.lease(0); lease; lease = await search.lease(0)) {
      await search.report(madeUp(lease.range.start, 3000))
    }
    expect(await statusOf(id)).toMatchObject({ status: 'failed', soups: 4, error: { code: 'memory-exceeded' } })
    const text = await (await ask(`/${id}/result`)).text()
    expect(text.length).toBeLessThan(MAX_SEARCH_BYTES)
    expect(JSON.parse(text).census).toHaveLength(12_000)
  })

  it('refuse one search too many, until another is cancelled', async () => {
    const vars = { MAX_RUNNING_SEARCHES: 1 }
    const { id, search } = await startByHand({ seed: 'k_', count: 1e9 }, vars)
    const lease = await search.lease(0)
    const refusal = await problemOf(ask('', posting({ seed: 'k_' }), vars))
    expect(refusal).toMatchObject({ code: 'busy', detail: expect.stringContaining('running searches is 1') })
    expect(await cancel(id)).toMatchObject({ status: 'cancelled', workers: 0 })
    expect(await search.lease(1)).toBeUndefined()
    expect(await search.report(madeUp(lease.range.start, 1))).toBe('ignored')
    await cancel(await start({ seed: 'k_' }, vars))
  })

  it('end a search whose workers never come', async () => {
    const { id, search } = await startByHand({ seed: 'k_' })
    for (let ms = 0; ms < MAX_SILENT_MS; ms += CHECK_MS) await runDurableObjectAlarm(search)
    expect((await statusOf(id)).error.detail).toContain('No worker has reported for 60 minutes')
  })

  it('keep a large census waiting while other requests hold the memory', async () => {
    const { id, search } = await startByHand({ seed: 'k_', count: 100 }, { JOB_SLICE_BUDGET: 5e8 })
    await search.lease(0)
    for (let soup = 0; soup < MAX_TALLIES; soup++) await search.report(madeUp(soup, 150))
    // The clock is stopped so that the lease never counts as stalled.
    vi.useFakeTimers({ toFake: ['Date'] })
    const others = new Lease()
    others.hold(MAX_BYTES_IN_FLIGHT - MAX_SEARCH_BYTES)
    try {
      expect(await problemOf(ask(`/${id}/result`))).toMatchObject({ code: 'busy' })
      expect(await search.report(madeUp(MAX_TALLIES, 1))).toBe('no-room')
    } finally {
      others.end()
    }
    expect(await search.report(madeUp(MAX_TALLIES, 1))).toBe('counted')
    expect((await resultOf(id)).census).toHaveLength(MAX_TALLIES * 150 + 1)
    await cancel(id)
  })
})

it('is deleted a day after it ends', async () => {
  const id = await start({ seed: 'k_', count: 1 })
  await ended(id)
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + JOB_KEPT_SECONDS * 1000 })
  expect(await problemOf(ask(`/${id}/result`))).toMatchObject({ code: 'not-found' })
  await runDurableObjectAlarm(objectOf(id))
  expect(await keysOf(objectOf(id))).toEqual([])
})

describe('a stored search', () => {
  async function store({ search, ...tallies }) {
    const id = crypto.randomUUID()
    await inside(objectOf(id), ({ kv }) => {
      kv.put('search', { ...search, order: { ...search.order, id } })
      for (const [key, json] of Object.entries(tallies)) kv.put(key, new TextEncoder().encode(json))
    })
    return id
  }

  it('of version 1 goes on, though it has lost its alarm', async () => {
    const id = await store(VERSION_1)
    expect(await ended(id)).toMatchObject({ status: 'done' })
    expect(await resultOf(id)).toEqual(await censusOf(VERSION_1.search.order.range))
  })

  it('of a later version is left as it is', async () => {
    const id = await store({ search: { ...VERSION_1.search, version: 99 } })
    await runInDurableObject(objectOf(id), (object) => expect(object.cancel()).rejects.toThrow('version 99'))
    expect(await inside(objectOf(id), ({ kv }) => kv.get('search').status)).toBe('running')
  })
})

describe('refusals', () => {
  const id = '00000000-0000-4000-8000-000000000000'
  const calls = [
    ['', posting({ seed: 'k_' })],
    [`/${id}`, {}],
    [`/${id}`, { method: 'DELETE' }],
    [`/${id}/result`, {}],
  ]
  const limits = (vars) => answerOf(send('/v1/limits', { headers }, { JOBS_TOKEN: TOKEN, ...vars }))

  it.each([[{ JOBS_TOKEN: 'another' }], [{ JOBS_TOKEN: undefined }]])('need the token (%j)', async (vars) => {
    for (const call of calls) expect(await problemOf(ask(...call, vars))).toMatchObject({ code: 'unauthorized' })
    expect(await limits(vars)).toMatchObject({ searches: false })
  })

  it.each(['SEARCHES', 'SEARCH_WORKERS'])('name the binding %s where it is missing, and jobs go on', async (name) => {
    for (const call of calls) {
      const problem = await problemOf(ask(...call, { [name]: undefined }))
      expect(problem).toMatchObject({ code: 'not-found', detail: expect.stringContaining(name) })
    }
    expect(await limits({ [name]: undefined })).toMatchObject({ jobs: true, searches: false })
    expect(await limits()).toMatchObject({ searches: true, maxSearchBytes: MAX_SEARCH_BYTES })
  })

  it.each([id, 'slots', `${id}/result`])('find no search at %s, and store nothing', async (path) => {
    expect((await problemOf(ask(`/${path}`))).detail).toContain('There is no search')
    expect(await keysOf(objectOf(id))).toEqual([])
  })

  it.each([
    [{}, 'seed'],
    [{ seed: 'k_', count: 1e9 + 1 }, 'count'],
    [{ seed: 'k_', rule: 'B0/S8' }, 'B0'],
  ])('say what is wrong with %j, and take no slot', async (fields, word) => {
    expect((await problemOf(ask('', posting(fields)))).detail).toContain(word)
    expect(await keysOf(objectOf('slots'))).toEqual([])
  })
})
