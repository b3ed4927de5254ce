/** What a job keeps, and what it makes of alarms that come twice, late or never to an end. */

import { evictDurableObject, runDurableObjectAlarm } from 'cloudflare:test'
import { describe, expect, it, vi } from 'vitest'
import { JobStore } from '../../worker/jobs/store.ts'
import { soup } from '../support/cells.ts'
import { answerOf, post, postJson, problemOf } from './client.ts'
import { ask, inside, keysOf, objectOf, sparseNoise, start, statusWhen, store } from './jobs-client.ts'
import { ON_A_TORUS, ON_THE_PLANE, OUT_OF_WORK } from './jobs-released.ts'

const bytesOf = (hex) => Uint8Array.from(hex.match(/\w\w/g), (byte) => Number.parseInt(byte, 16))

/** Version 1 of the format, written out word by word. Never change this: add a later version beside it. */
const VERSION_1 = {
  job: {
    status: 'running',
    start: 60n,
    target: 108n,
    generation: 100n,
    population: 5n,
    allowance: { total: 6e11, slice: 5e8 },
    spent: 1234,
    pace: { slices: 3, length: 1 },
    attempts: 0,
  },
  presentation: {
    kind: 'file',
    notes: { name: 'Glider', comments: [] },
    window: { x: 0n, y: 0n, width: 20n, height: 20n },
    integers: 'auto',
  },
  state: {
    header: {
      version: 1,
      rule: 'B36/S23',
      grid: { topology: 'klein-bottle', width: 40, height: 30, twist: 'x', shiftX: 1 },
      generation: 100n,
      root: 16,
      level: 5,
      x: -13n,
      y: 7n,
    },
    bytes: 80,
  },
  // The empty node, a leaf with a glider in its corner, and a branch with that to the north-east.
  'state/0': bytesOf(`
    00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000
    02000400 07000000 00000000 00000000 00000000 00000000 00000000 00000000
    00000000 08000000 00000000 00000000`),
}

/** Version 2, likewise. Under its table, a cell takes the state of the one above it. */
const VERSION_2 = {
  job: { ...VERSION_1.job, population: 2n },
  presentation: { kind: 'points', integers: 'auto' },
  state: {
    header: {
      version: 2,
      rule: 'Fall',
      grid: { topology: 'tube', width: 0, height: 6 },
      generation: 100n,
      root: 8,
      level: 4,
      x: -13n,
      y: 0n,
      states: 3,
      planes: [16],
      hasTable: true,
    },
    bytes: 96,
  },
  // The empty node, a leaf with two live cells, and one with the second of them, which is thus in state 2.
  'state/0': bytesOf(`
    00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000
    03000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000
    02000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000`),
  table: { header: { neighbours: 4, root: 36, length: 39, colours: [0, 0xff0000, undefined] }, bytes: 167 },
  // A node for each state of N at the centre, at S, at E and at W; the root; and the start of a file.
  'table/0': bytesOf(`
    00000000 00000000 00000000 01000000 01000000 01000000 02000000 02000000 02000000
    00000000 00000000 00000000 03000000 03000000 03000000 06000000 06000000 06000000
    09000000 09000000 09000000 0c000000 0c000000 0c000000 0f000000 0f000000 0f000000
    12000000 12000000 12000000 15000000 15000000 15000000 18000000 18000000 18000000
    1b000000 1e000000 21000000
    4052554c 45204661 6c6c0a`),
}

/** Stores a job and wakes it. */
async function resume(entries) {
  const id = await store(entries)
  await inside(id, (storage) => storage.setAlarm(Date.now()))
  return statusWhen(id)
}

describe('a stored job', () => {
  it('of version 1 goes on', async () => {
    const job = await resume(VERSION_1)
    expect(job).toMatchObject({ status: 'done', start: 60, generation: 108, population: 5 })
    const result = await answerOf(ask(`/${job.id}/result`))
    expect(result).toMatchObject({ rule: 'B36/S23', grid: 'K40*+1,30', bounds: { x: 5, y: 9, width: 3, height: 3 } })
    expect(result.pattern).toMatch(/#N Glider\n.*\nbo\$2bo\$3o!/s)
  })

  it('of version 2 goes on, under the table that it holds', async () => {
    const { id } = await resume(VERSION_2)
    expect(await answerOf(ask(`/${id}/result`))).toMatchObject({
      generation: 108,
      rule: 'Fall',
      states: 3,
      grid: 'T0,6',
      points: [
        [-13, 2, 1],
        [-12, 2, 2],
      ],
    })
    expect((await answerOf(ask(`/${id}/result?format=rle`))).pattern).toMatch(/AB!\s*@RULE Fall\n$/)
  })

  it('of version 2 goes on with the states of History', async () => {
    const header = { ...VERSION_2.state.header, rule: 'LifeHistory', states: 7, hasTable: false }
    const { job, presentation, state, 'state/0': tree } = VERSION_2
    const { id } = await resume({ job, presentation, state: { ...state, header }, 'state/0': tree })
    expect(await answerOf(ask(`/${id}/result`))).toMatchObject({
      states: 7,
      points: [
        [-13, 0, 2],
        [-12, 0, 2],
      ],
    })
  })

  it('of a later version fails, and is not misread', async () => {
    const log = vi.spyOn(console, 'error').mockImplementation(() => {})
    const state = { ...VERSION_1.state, header: { ...VERSION_1.state.header, version: 99 } }
    const job = await resume({ ...VERSION_1, state })
    expect(job).toMatchObject({ status: 'failed', generation: 100, error: { code: 'internal-error' } })
    expect(JSON.stringify(log.mock.calls)).toContain('version 99')
    log.mockRestore()
  })

  it.each([
    [4, 'done'],
    [5, 'failed'],
  ])('whose slice was cut short %d times ends as %s', async (attempts, status) => {
    expect(await resume({ ...VERSION_1, job: { ...VERSION_1.job, attempts } })).toMatchObject({ status })
  })
})

describe('a job that commit e822719 stored', () => {
  it.each([ON_THE_PLANE, ON_A_TORUS])(
    'finishes as one run of $fields.generations does',
    async ({ fields, entries }) => {
      const { id, status } = await resume(entries)
      expect(status).toBe('done')
      expect(await answerOf(ask(`/${id}/result`))).toEqual(await answerOf(postJson(fields)))
      expect(await keysOf(id)).toEqual(['job', 'presentation', 'state', 'state/0'])
    },
  )

  it('shows its failure as it was, with the advice once', async () => {
    const { job } = OUT_OF_WORK.entries
    const { id, error } = await resume({ ...OUT_OF_WORK.entries, job: { ...job, expiresAt: Date.now() + 1e6 } })
    expect(error).toEqual(job.failure)
    expect(await problemOf(ask(`/${id}/result`))).toMatchObject(job.failure)
  })
})

describe('alarms', () => {
  it('do no harm when they come twice, or to a new object', async () => {
    const fields = { points: soup(200, 200, 1), rule: 'B34/S34', edges: 'wrap', generations: 20_000 }
    const id = await start(fields)
    await inside(id, (_, object) => Promise.all([object.alarm(), object.alarm(), object.alarm()]))
    await evictDurableObject(objectOf(id))
    const job = await statusWhen(id)
    expect(await runDurableObjectAlarm(objectOf(id))).toBe(true)
    expect(await statusWhen(id)).toEqual(job)
    expect(await answerOf(ask(`/${id}/result`))).toEqual(await answerOf(postJson(fields)))
    expect(await inside(id, (storage) => storage.getAlarm())).toBe(Date.parse(job.expires))
  })

  it('run no slice for a job that is cancelled as it wakes', async () => {
    const id = crypto.randomUUID()
    await inside(id, (storage, object) => {
      for (const [key, value] of Object.entries(VERSION_1)) storage.kv.put(key, value)
      return Promise.all([object.alarm(), object.cancel()])
    })
    expect(await statusWhen(id)).toMatchObject({ status: 'cancelled', generation: 100 })
  })

  it('delete a job that has expired', async () => {
    const { id } = await resume(VERSION_1)
    await inside(id, ({ kv }) => kv.put('job', { ...kv.get('job'), expiresAt: Date.now() - 1 }))
    expect(await problemOf(ask(`/${id}/result`))).toMatchObject({ code: 'not-found' })
    await runDurableObjectAlarm(objectOf(id))
    expect(await keysOf(id)).toEqual([])
  })
})

describe('checkpoints', () => {
  async function finish(body, query) {
    const { id } = await (await ask(query, { method: 'POST', body })).json()
    expect(await statusWhen(id)).toMatchObject({ status: 'done' })
    return id
  }

  it('larger than a row are stored in chunks', async () => {
    const [body, query] = [sparseNoise(4096, 'B3/S0'), 'generations=3&window=4000,4000,99,99']
    const id = await finish(body, `?${query}`)
    expect(await keysOf(id)).toEqual(['job', 'presentation', 'state', 'state/0', 'state/1', 'state/2'])
    expect(await answerOf(ask(`/${id}/result`))).toEqual(await answerOf(post(body, query)))
  })

  it('hold a rule file that is larger than a row, once', async () => {
    const table = '@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n010001\n100002\n110002\n'
    const fields = { points: [[0, 0, 1]], ruleFile: `@RULE Long\n${'€'.repeat(800_000)}\n${table}`, generations: 60 }
    const id = await finish(JSON.stringify(fields), '?format=rle')
    expect((await keysOf(id)).filter((key) => key.startsWith('table/'))).toHaveLength(3)
    expect((await objectOf(id).report()).stateBytes).toBeGreaterThan(2_400_000)
    expect(await answerOf(ask(`/${id}/result`))).toEqual(await answerOf(postJson({ ...fields, format: 'rle' })))
  })

  it('leave no chunk behind when they shrink', async () => {
    const id = await finish(sparseNoise(4096, 'B3/S23'), '')
    expect(await keysOf(id)).toEqual(['job', 'presentation', 'state', 'state/0'])
  })

  it('stay as they were when a save breaks off', async () => {
    const { id } = await resume(VERSION_1)
    const before = await answerOf(ask(`/${id}/result`))
    await inside(id, (storage) => {
      const state = { header: VERSION_1.state.header, tree: new Uint8Array(3e6) }
      expect(() => new JobStore(storage).save({ cannotBeStored() {} }, { state })).toThrow(/clone/)
    })
    expect(await answerOf(ask(`/${id}/result`))).toEqual(before)
  })
})
