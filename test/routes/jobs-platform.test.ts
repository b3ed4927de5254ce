/** Jobs under the conditions of Cloudflare itself, which the local runtime does not bring about. */

import { abortAllDurableObjects, runDurableObjectAlarm } from 'cloudflare:test'
import { env } from 'cloudflare:workers'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { MAX_POSTPONEMENTS } from '../../worker/durable/runner.ts'
import { MAX_SILENCE_MS, MAX_START_MS, Slots } from '../../worker/durable/slots.ts'
import { JobStore } from '../../worker/jobs/store.ts'
import { bytesInFlight, Lease, MAX_BYTES_IN_FLIGHT } from '../../worker/memory/in-flight.ts'
import { answerOf, problemOf, send } from './client.ts'
import { ask, ENDLESS, inside, objectOf, sparseNoise, start, statusWhen, store } from './jobs-client.ts'
import { ON_THE_PLANE } from './jobs-released.ts'

const { entries } = ON_THE_PLANE
const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 10 })
const cancel = (id) => answerOf(ask(`/${id}`, { method: 'DELETE' }))
const storedJob = (id) => inside(id, ({ kv }) => kv.get('job'))
const posting = { method: 'POST', body: '{"pattern": "glider"}' }

beforeEach(() => inside('slots', (storage) => storage.deleteAll()))
afterEach(() => {
  vi.restoreAllMocks()
  vi.useRealTimers()
  expect(bytesInFlight()).toBe(0)
})

describe('a job without an alarm', () => {
  it('goes on when its status is asked for', async () => {
    expect(await statusWhen(await store(entries))).toMatchObject({ status: 'done' })
  })

  it('goes on when nobody asks, at the hourly look at the slots', async () => {
    const id = await store(entries)
    await objectOf('slots').claimSlot(id, 1)
    expect(await runDurableObjectAlarm(objectOf('slots'))).toBe(true)
    await until(async () => expect((await storedJob(id)).status).toBe('done'))
  })

  it('is still deleted once it has ended', async () => {
    const expiresAt = Date.now() + 1e6
    const id = await store({ ...entries, job: { ...entries.job, status: 'cancelled', expiresAt } })
    await statusWhen(id)
    expect(await inside(id, (storage) => storage.getAlarm())).toBe(expiresAt)
  })
})

describe('failing storage', () => {
  const refuse = () => {
    throw new Error('The quota is gone')
  }

  it('makes the status busy, keeps the cells, and lets the job go on afterwards', async () => {
    const id = await store(entries)
    vi.spyOn(console, 'error').mockImplementation(() => {})
    vi.spyOn(JobStore.prototype, 'save').mockImplementation(refuse)
    await inside(id, async (storage, object) => {
      vi.spyOn(Object.getPrototypeOf(storage), 'setAlarm').mockImplementation(refuse)
      for (let tries = 0; tries < 7; tries++) await expect(object.alarm()).rejects.toThrow('quota')
    })
    expect(await problemOf(ask(`/${id}`))).toMatchObject({ code: 'busy', detail: expect.stringContaining('storage') })
    expect(await answerOf(ask(`/${id}/result?partial=true`))).toMatchObject({ complete: false })
    vi.restoreAllMocks()
    expect(await statusWhen(id)).toMatchObject({ status: 'done' })
  })

  it('ends a job whose checkpoint cannot be read, before the retries run out', async () => {
    const { 'state/0': _, ...damaged } = entries
    const id = await store(damaged)
    await inside(id, async (_, object) => {
      for (let tries = 0; tries < 5; tries++) await expect(object.alarm()).rejects.toThrow('missing')
      await object.alarm()
    })
    expect(await statusWhen(id)).toMatchObject({ status: 'failed', error: { code: 'internal-error' } })
  })
})

it('lets jobs take turns, with a pause before each slice, while the clock stands still', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const targets = [1n, 2n, 3n].map((n) => 10n ** 18n + n)
  const ids = []
  for (const target of targets) ids.push(await start({ ...ENDLESS, generations: String(target) }))
  for (const id of ids) await statusWhen(id, ({ generation }) => generation > 0)

  // This loop stands for a request, which needs the thread several times.
  const slices = []
  let ticks = 0
  const { save } = JobStore.prototype
  vi.spyOn(JobStore.prototype, 'save').mockImplementation(function (job, data) {
    if (data?.state) slices.push({ target: job.target, ticks })
    save.call(this, job, data)
  })
  for (; slices.length < 18; ticks++) await scheduler.wait(1)
  for (const id of ids) await cancel(id)

  for (const target of targets) expect(slices.filter((slice) => slice.target === target).length).toBeGreaterThan(3)
  for (let i = 1; i < slices.length; i++) expect(slices[i].ticks).toBeGreaterThan(slices[i - 1].ticks)
})

describe('an error from a Durable Object', () => {
  /** A namespace whose first stubs throw. With `afterWork`, the call arrives and only its answer is lost. */
  function failing(marks, count, { afterWork = false, only = () => true } = {}) {
    const getByName = vi.fn((name) => {
      const stub = env.JOBS.getByName(name)
      if (!only(name) || count-- <= 0) return stub
      const fail =
        (method) =>
        async (...values) => {
          if (afterWork) await stub[method](...values)
          throw Object.assign(new Error('Lost'), marks)
        }
      return new Proxy({}, { get: (_, method) => fail(method) })
    })
    return { JOBS: { getByName } }
  }

  it.each([
    [{ retryable: true }, 2, 200, 3],
    [{ retryable: true }, 9, 503, 3],
    [{ retryable: true, overloaded: true }, 9, 503, 1],
    [{}, 9, 500, 1],
  ])('%j, %d times, answers %d after %d stubs', async (marks, count, status, stubs) => {
    vi.spyOn(console, 'error').mockImplementation(() => {})
    const id = await start({ pattern: 'glider', generations: 0 })
    for (const method of ['GET', 'DELETE']) {
      const vars = failing(marks, count)
      const response = await ask(`/${id}`, { method }, vars)
      expect([response.status, response.headers.has('Retry-After')]).toEqual([status, status === 503])
      expect(vars.JOBS.getByName).toHaveBeenCalledTimes(stubs)
    }
  })

  it('takes no second slot when the answer to a claim is lost', async () => {
    const vars = { ...failing({ retryable: true }, 1, { afterWork: true }), MAX_RUNNING_JOBS: 1 }
    expect(await statusWhen(await start({ pattern: 'glider' }, vars))).toMatchObject({ status: 'done' })
  })

  it('does not restart a job when the answer to its start is lost', async () => {
    const saves = vi.spyOn(JobStore.prototype, 'save')
    const vars = failing({ retryable: true }, 1, { afterWork: true, only: (name) => name !== 'slots' })
    await statusWhen(await start({ pattern: 'glider' }, vars))
    expect(saves.mock.calls.filter(([, data]) => data?.presentation)).toHaveLength(1)
  })
})

describe('the cap on running jobs', () => {
  const vars = { MAX_RUNNING_JOBS: 2, JOB_SLICE_BUDGET: 2e6 }

  it('is shown, holds against starts at the same moment, and makes room when a job ends', async () => {
    expect(await answerOf(send('/v1/limits', {}, vars))).toMatchObject({ maxRunningJobs: 2 })
    const init = { method: 'POST', body: JSON.stringify(ENDLESS) }
    const responses = await Promise.all(Array.from({ length: 5 }, () => ask('', init, vars)))
    expect(responses.map(({ status }) => status).sort()).toEqual([202, 202, 503, 503, 503])
    const [first, second] = await Promise.all(responses.filter(({ ok }) => ok).map((response) => response.json()))

    await abortAllDurableObjects()
    expect((await problemOf(ask('', posting, vars))).detail).toContain('running jobs is 2')
    await cancel(first.id)
    await statusWhen(await start({ pattern: 'glider' }, vars))
    await statusWhen(await start({ pattern: 'glider' }, vars))
    await cancel(second.id)
  })

  it.each([
    ['was never stored', async () => 'absent', MAX_START_MS],
    ['no longer answers', () => Promise.reject(new Error('Dead')), MAX_SILENCE_MS],
  ])('takes back the slot of a job that %s', async (_, askHolder, ms) => {
    vi.useFakeTimers({ toFake: ['Date'] })
    await inside('slots', async (storage) => {
      const slots = new Slots(storage, askHolder)
      const claims = [await slots.claim('a', 1), await slots.claim('b', 1)]
      for (const step of [ms - 1, 1]) {
        vi.setSystemTime(Date.now() + step)
        claims.push(await slots.claim('b', 1))
      }
      expect(claims).toEqual([true, false, false, true])
    })
  })
})

describe('the memory that requests share', () => {
  async function whileHeld(bytes, during) {
    // The clock is stopped so that the lease never counts as stalled.
    vi.useFakeTimers({ toFake: ['Date'] })
    const lease = new Lease()
    lease.hold(bytes)
    await during().finally(() => lease.end())
  }

  it('keeps a slice waiting until there is room, which is no failed attempt', async () => {
    const id = await store(entries)
    await whileHeld(MAX_BYTES_IN_FLIGHT, () =>
      inside(id, async ({ kv }, object) => {
        for (let i = 0; i < 7; i++) await object.alarm()
        expect(kv.get('job')).toMatchObject({ status: 'running', generation: entries.job.generation, attempts: 0 })
      }),
    )
    expect(await statusWhen(id)).toMatchObject({ status: 'done' })
  })

  it('ends a job that never finds room', async () => {
    const id = await store({ ...entries, job: { ...entries.job, postponements: MAX_POSTPONEMENTS } })
    await whileHeld(MAX_BYTES_IN_FLIGHT, async () => {
      expect((await statusWhen(id)).error.detail).toMatch(/no memory for 10 minutes.*partial=true/)
    })
  })

  it('counts a fetched checkpoint once in each isolate', async () => {
    const id = await start({ pattern: sparseNoise(2048, 'B3/S23'), generations: 0, format: 'none' })
    const { stateBytes } = await objectOf(id).report()
    await whileHeld(MAX_BYTES_IN_FLIGHT - stateBytes, () => answerOf(ask(`/${id}/result`)))
    await whileHeld(MAX_BYTES_IN_FLIGHT - stateBytes + 1, async () => {
      expect(await objectOf(id).checkpointIfRoom({ isolate: 'another', bytes: stateBytes })).toBe('no-room')
    })
  })
})
