import { env } from 'cloudflare:workers'
import { describe, expect, it } from 'vitest'
import { app } from '../../worker/app.ts'
import { soup } from '../support/cells.ts'
import { answerOf, GLIDER, GLIDER_RLE, gzip, postJson, problemOf, send } from './client.ts'
import { ask, ENDLESS, inside, keysOf, start, statusWhen, TOKEN } from './jobs-client.ts'

const UNKNOWN_ID = '00000000-0000-4000-8000-000000000000'

describe('a job', () => {
  it('is accepted with its place, and ends with a time to expire', async () => {
    const body = await gzip(`#CXRLE Gen=100\n${GLIDER_RLE}`)
    const response = await ask('?generations=2^64', { method: 'POST', body })
    const job = await response.json()
    const target = String(2n ** 64n + 100n)
    expect(response.status).toBe(202)
    expect(response.headers.get('Location')).toBe(`/v1/jobs/${job.id}`)
    expect(job).toEqual({ id: job.id, status: 'running', start: 100, generation: 100, target, population: 5, work: 0 })

    const end = await statusWhen(job.id)
    expect(end).toMatchObject({ status: 'done', start: 100, generation: target, target, population: 5 })
    expect((Date.parse(end.expires) - Date.now()) / 3_600_000).toBeCloseTo(24, 0)
    for (const path of [`/${job.id}`, `/${job.id}/result`]) {
      expect((await ask(path)).headers.get('Cache-Control')).toBe('no-store')
    }
  })

  it.each([
    { board: GLIDER },
    { board: [[]], edges: 'dead', generations: 5 },
    { board: GLIDER, generations: 0, format: 'none' },
    { points: soup(128, 128, 1), generations: 5000, window: '0,0,50,50', integers: 'string' },
    { pattern: `#N Named\n#C With a comment\n#CXRLE Gen=3\n${GLIDER_RLE}`, until: 1000 },
    { pattern: 'gosper-glider-gun', generations: '1e10' },
    {
      parts: [
        { pattern: 'acorn', generations: 3, transform: 'rot90' },
        { board: GLIDER, x: 40 },
      ],
      generations: 99,
    },
    { soup: 'a', symmetry: 'C4_1', edges: 'wrap', generations: 99, format: 'csv' },
    { pattern: 'glider', grid: 'T100,101', generations: '1e30', format: 'points', partial: true },
  ])('answers request %# as evolve does', async (fields) => {
    const id = await start(fields)
    await statusWhen(id)
    expect(await answerOf(ask(`/${id}/result`))).toEqual(await answerOf(postJson(fields)))
  })

  it('gives its result in another form when the first does not fit', async () => {
    const id = await start({ pattern: 'gosper-glider-gun', generations: '1e6', format: 'board' })
    await statusWhen(id)
    expect(await problemOf(ask(`/${id}/result`))).toMatchObject({ code: 'output-too-large' })
    const small = await answerOf(ask(`/${id}/result?window=0,0,3,2&integers=string`))
    expect(small).toMatchObject({ generation: '1000000', board: { length: 2 } })
    expect(await problemOf(ask(`/${id}/result`, {}, { WORK_BUDGET: 1000 }))).toMatchObject({ code: 'budget-exceeded' })
  })

  it('can be cancelled, and keeps the generation that it reached', async () => {
    const id = await start(ENDLESS)
    await statusWhen(id, ({ generation }) => generation > 0)
    expect(await problemOf(ask(`/${id}/result`))).toMatchObject({ status: 409, code: 'job-unfinished' })

    const job = await answerOf(ask(`/${id}`, { method: 'DELETE' }))
    expect(job.status).toBe('cancelled')
    expect((await problemOf(ask(`/${id}/result`))).detail).toContain(`cancelled, at generation ${job.generation}`)
    const { points } = await answerOf(postJson({ ...ENDLESS, generations: job.generation }))
    expect(await answerOf(ask(`/${id}/result?partial=true`))).toMatchObject({ complete: false, points })
    expect(await answerOf(ask(`/${id}`, { method: 'DELETE' }))).toEqual(job)
  })

  it('stays done when it is cancelled too late', async () => {
    const id = await start({ board: GLIDER })
    const job = await statusWhen(id)
    expect(await answerOf(ask(`/${id}`, { method: 'DELETE' }))).toEqual(job)
  })

  it('fails at the cap on its work, and can be gone on from', async () => {
    const id = await start(ENDLESS, { JOB_BUDGET: 7e6 })
    const { status, error, generation, work } = await statusWhen(id)
    expect([status, error.code]).toEqual(['failed', 'budget-exceeded'])
    expect(error.detail).toContain(`budget of 7000000 ran out at generation ${generation}`)
    expect(error).toEqual({ code: error.code, detail: expect.stringContaining('partial=true') })
    expect(await inside(id, ({ kv }) => kv.get('job').failure.detail)).not.toContain('partial')
    expect(work / 7e6).toBeCloseTo(1, 1)
    expect(await problemOf(ask(`/${id}/result`))).toMatchObject({ status: 422, ...error, generation })

    const { next, remaining } = await answerOf(ask(`/${id}/result?partial=true`))
    expect(BigInt(remaining)).toBe(10n ** 18n - BigInt(generation))
    const { points } = await answerOf(postJson({ ...ENDLESS, generations: generation + 1 }))
    expect(await answerOf(postJson({ pattern: next, format: 'points' }))).toMatchObject({ points })
  })
})

describe('bad requests', () => {
  it.each([
    [{ pattern: 'glidr' }, 'unknown-pattern'],
    [{ board: GLIDER, generations: 1, until: 1 }, 'invalid-request'],
    [{ board: GLIDER, rule: 'JvN29' }, 'unsupported-rule'],
  ])('refuses %j at once', async (fields, code) => {
    expect(await problemOf(ask('', { method: 'POST', body: JSON.stringify(fields) }))).toMatchObject({ code })
  })

  it.each([
    ['GET', `/${UNKNOWN_ID}`],
    ['DELETE', `/${UNKNOWN_ID}`],
    ['GET', `/${UNKNOWN_ID}/result`],
    ['GET', `/${'x'.repeat(5000)}`],
    ['GET', '/%ff/result'],
    ['GET', '/slots'],
  ])('finds no job for request %#, and stores nothing', async (method, path) => {
    expect(await problemOf(ask(path, { method }))).toMatchObject({ status: 404, code: 'not-found' })
    expect(await keysOf(UNKNOWN_ID)).toEqual([])
  })

  it('starts nothing by GET', async () => {
    expect((await ask('?pattern=glider')).headers.get('Allow')).toBe('POST, OPTIONS')
  })

  it('refuses a field that only the start takes', async () => {
    expect(await problemOf(ask(`/${UNKNOWN_ID}/result?generations=4`))).toMatchObject({ field: 'generations' })
  })
})

describe('who may use jobs', () => {
  const from = (address, headers = {}) => ({ cf: {}, headers: { 'CF-Connecting-IP': address, ...headers } })
  const page = (Origin, site, Authorization = '') =>
    from('127.0.0.1', { Origin, 'Sec-Fetch-Site': site, Authorization })
  const bearing = (token) => from('192.0.2.1', { Authorization: token })

  it.each([
    ['loopback, with no token set', undefined, from('127.0.0.1'), true],
    ['loopback, with an empty token set', '', from('127.0.0.1'), true],
    ['loopback, with a token set', TOKEN, from('127.0.0.1'), false],
    ["the server's own page", undefined, page('http://127.0.0.1', 'same-origin'), true],
    ['an address typed into a browser', undefined, from('127.0.0.1', { 'Sec-Fetch-Site': 'none' }), true],
    ["another site's page", undefined, page('https://example.org', 'cross-site'), false],
    ['a page on another port', undefined, page('http://127.0.0.1:3000', 'same-site'), false],
    ['a sandboxed page in an old browser', undefined, from('127.0.0.1', { Origin: 'null' }), false],
    ["another site's image", undefined, from('127.0.0.1', { 'Sec-Fetch-Site': 'cross-site' }), false],
    ["another site's page with the token", TOKEN, page('https://example.org', 'cross-site', `Bearer ${TOKEN}`), true],
    ['a remote caller', undefined, from('192.0.2.1', { 'X-Forwarded-For': '127.0.0.1' }), false],
    ['an address that no runtime vouches for', undefined, { headers: { 'CF-Connecting-IP': '127.0.0.1' } }, false],
    ['any token, with none set', undefined, bearing('Bearer undefined'), false],
    ['an empty token, with an empty one set', '', bearing('Bearer '), false],
    ['the token', TOKEN, bearing(`bearer ${TOKEN}`), true],
    ['most of the token', TOKEN, bearing(`Bearer ${TOKEN.slice(0, -1)}`), false],
    ['the token in another scheme', TOKEN, bearing(`Basic ${TOKEN}`), false],
  ])('%s', async (_, JOBS_TOKEN, init, isOpen) => {
    const request = (method, path) =>
      app.fetch(new Request(`http://127.0.0.1/v1/${path}`, { ...init, method }), {
        ...env,
        JOBS_TOKEN,
        LISTENS_ON_LOOPBACK: 'true',
      })
    const answers = [
      await request('POST', 'jobs?pattern=glider&generations=0'),
      await request('GET', `jobs/${UNKNOWN_ID}`),
      await request('DELETE', `jobs/${UNKNOWN_ID}`),
      await request('GET', `jobs/${UNKNOWN_ID}/result`),
    ]
    expect(answers.map(({ status }) => status)).toEqual(isOpen ? [202, 404, 404, 404] : [401, 401, 401, 401])
    expect(answers[0].headers.get('WWW-Authenticate')).toBe(isOpen ? null : 'Bearer')
    const limits = await request('GET', 'limits')
    expect([(await limits.json()).jobs, limits.headers.get('Cache-Control')]).toEqual([isOpen, 'no-store'])
  })

  it('nobody without a token, where the server may listen beyond loopback', async () => {
    const request = new Request('http://127.0.0.1/v1/jobs?pattern=glider', { ...from('127.0.0.1'), method: 'POST' })
    expect((await app.fetch(request, env)).status).toBe(401)
  })

  it('nobody, without the binding', async () => {
    const init = { headers: { Authorization: `Bearer ${TOKEN}` } }
    const problem = await problemOf(ask('?pattern=glider', { method: 'POST' }, { JOBS: undefined }))
    expect(problem.detail).toContain('no JOBS binding')
    expect((await answerOf(send('/v1/limits', init, { JOBS_TOKEN: TOKEN, JOBS: undefined }))).jobs).toBe(false)
    expect((await app.request('/v1/jobs', { method: 'POST' })).status).toBe(404)
  })
})
