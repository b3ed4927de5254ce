import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { census } from 'edgelife'
import { expect, it, onTestFinished } from 'vitest'
import { getJson, statusWhen } from '../jobs/caller.ts'
import { startServer } from '../support/server.ts'

it('goes on after SIGKILL, to the census of an uninterrupted run', { timeout: 300_000 }, async () => {
  const state = await mkdtemp(join(tmpdir(), 'edgelife-'))
  const settings = { state, vars: { JOB_SLICE_BUDGET: 2e7, MAX_SEARCH_WORKERS: 3 } }
  let server = await startServer(settings)
  onTestFinished(async () => {
    await server.stop()
    await rm(state, { recursive: true })
  })
  const fields = { seed: 'k_killed', start: 7, count: 3000 }

  const started = await fetch(`${server.url}/v1/searches`, { method: 'POST', body: JSON.stringify(fields) })
  const path = started.headers.get('Location')
  const before = await statusWhen(server.url + path, ({ soups }) => soups > 300)
  await server.crash()
  expect(before.status).toBe('running')
  await expect(fetch(server.url + path)).rejects.toThrow()

  server = await startServer(settings)
  expect((await getJson(server.url + path)).soups).toBeGreaterThanOrEqual(before.soups)
  expect(await statusWhen(server.url + path)).toMatchObject({ status: 'done', soups: fields.count })
  expect(await getJson(`${server.url}${path}/result`)).toEqual(census(fields))
})
