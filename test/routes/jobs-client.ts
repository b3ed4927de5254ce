/** Jobs as a caller with the token sees them, and a way into their storage. */

import { runInDurableObject } from 'cloudflare:test'
import { env } from 'cloudflare:workers'
import { expect } from 'vitest'
import { seededRandom, soup } from '../support/cells.ts'
import { answerOf, send } from './client.ts'

export const TOKEN = 'a long secret'

export const ENDLESS = { points: soup(64, 64, 1), rule: 'B34/S34', edges: 'wrap', generations: '1e18' }

export const ask = (path, init = {}, vars = {}) =>
  send(`/v1/jobs${path}`, { headers: { Authorization: `Bearer ${TOKEN}` }, ...init }, { JOBS_TOKEN: TOKEN, ...vars })

/** The new job's id. Its slices are short, so that a small run takes several. */
export async function start(fields, vars = {}) {
  const response = await ask('', { method: 'POST', body: JSON.stringify(fields) }, { JOB_SLICE_BUDGET: 2e6, ...vars })
  const { id, detail } = await response.json()
  expect(response.status, detail).toBe(202)
  return id
}

/** The first status that `isWanted`, or else the last. */
export async function statusWhen(id, isWanted = () => false) {
  for (;;) {
    const job = await answerOf(ask(`/${id}`))
    if (job.status !== 'running' || isWanted(job)) return job
    await scheduler.wait(10)
  }
}

export const objectOf = (id) => env.JOBS.getByName(id)

export const inside = (id, look) => runInDurableObject(objectOf(id), (object, { storage }) => look(storage, object))

export const keysOf = (id) => inside(id, ({ kv }) => [...kv.list()].map(([key]) => key))

/** Writes a job's storage directly, and sets no alarm. Gives its id. */
export async function store(entries) {
  const id = crypto.randomUUID()
  await inside(id, ({ kv }) => {
    for (const [key, value] of Object.entries(entries)) kv.put(key, value)
  })
  return id
}

/** RLE of a square in which no two leaves are alike: 36 bytes or so of tree for each 256 cells. */
export function sparseNoise(side, rule) {
  const random = seededRandom(1)
  const piece = () => {
    const gap = 1 + Math.floor(random() * 14)
    return `${gap}bo${15 - gap}b`
  }
  const rows = Array.from({ length: side / 2 }, () => Array.from({ length: side / 16 }, piece).join(''))
  return `x = ${side}, y = ${side}, rule = ${rule}\n${rows.join('2$\n')}!`
}
