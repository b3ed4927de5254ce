import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { app } from '../../worker/app.ts'
import { isLoopback } from '../../worker/http/access/client.ts'
import { answerOf, gzip, ORIGIN, problemOf, send } from './client.ts'

const SMALL = '/v1/evolve?pattern=glider'
const COSTLY = '/v1/evolve?pattern=acorn&grid=T512,512&generations=4000&format=none'

/** A request as the runtime hands it over. These addresses are only text in a header. */
const from = (address, init = {}) => ({ ...init, cf: {}, headers: { 'CF-Connecting-IP': address, ...init.headers } })
const remote = (init) => from('192.0.2.1', init)
const posting = (body) => remote({ method: 'POST', body, headers: { 'Content-Length': body.length } })

const limiter = (success) => ({ RATE_LIMITER: { limit: vi.fn(async () => ({ success })) } })

const LOCAL = { LISTENS_ON_LOOPBACK: 'true' }

let log
beforeEach(() => {
  log = vi.spyOn(console, 'info').mockImplementation(() => {})
})
afterEach(() => vi.restoreAllMocks())

describe('a loopback caller', () => {
  it.each([
    [true, 'http://127.0.0.1:8787/', from('127.0.0.1')],
    [true, 'http://localhost/', from('::1')],
    [false, 'http://localhost/', remote()],
    [false, 'http://localhost.example/', from('127.0.0.1')],
    [false, 'http://localhost/', { headers: { 'CF-Connecting-IP': '127.0.0.1' } }],
    [false, 'http://localhost/', from('127.0.0.1', { headers: { 'X-Forwarded-For': '192.0.2.1' } })],
  ])('%#: is %s at %s', (expected, url, init) => {
    expect(isLoopback(new Request(url, init), LOCAL)).toBe(expected)
    expect(isLoopback(new Request(url, init), {})).toBe(false)
  })

  it('has no rate limit', async () => {
    await answerOf(
      app.fetch(new Request(`http://127.0.0.1${SMALL}`, from('127.0.0.1')), { ...limiter(false), ...LOCAL }),
    )
  })
})

describe('the rate limit', () => {
  const REQUESTS = [
    ['a small answer', () => [SMALL, remote()]],
    ['a costly one', () => [`${COSTLY}&integers=string`, remote({ headers: { 'Cache-Control': 'no-store' } })]],
    ['a small body', () => ['/v1/evolve', posting('3o!')]],
    ['a large body', () => ['/v1/evolve', posting('[[1]]'.padEnd(1e5))]],
    ['a bad request', () => ['/v1/evolve?pattern=?', remote()]],
    ['the library', () => ['/v1/patterns', remote()]],
    ['the limits', () => ['/v1/limits', remote()]],
  ]

  it.each(REQUESTS)('counts %s once', async (_, make) => {
    const vars = limiter(true)
    expect((await send(...make(), vars)).status).toBeLessThan(429)
    expect(vars.RATE_LIMITER.limit.mock.calls).toEqual([[{ key: '192.0.2.1' }]])
  })

  it.each(REQUESTS)('refuses %s, and says when to come back', async (_, make) => {
    const response = await send(...make(), limiter(false))
    expect(response.headers.get('Retry-After')).toBe('60')
    expect(await problemOf(response)).toMatchObject({ status: 429, code: 'rate-limited' })
    expect(log.mock.calls.map(([{ event }]) => event)).toEqual(['problem'])
  })

  it('spares cache hits and 304s', async () => {
    const tag = (await send(COSTLY)).headers.get('ETag')
    const vars = limiter(false)
    expect((await send(COSTLY, remote(), vars)).status).toBe(200)
    expect((await send(COSTLY, remote({ headers: { 'If-None-Match': tag } }), vars)).status).toBe(304)
    expect(vars.RATE_LIMITER.limit).not.toHaveBeenCalled()
  })

  it('does not spare one whose body is costly to read', async () => {
    const body = await gzip('[[1]]'.padEnd(4e6))
    const tag = (await send('/v1/evolve', posting(body), limiter(true))).headers.get('ETag')
    const again = posting(body)
    again.headers['If-None-Match'] = tag
    expect((await send('/v1/evolve', again, limiter(true))).status).toBe(304)
    expect((await send('/v1/evolve', again, limiter(false))).status).toBe(429)
  })

  it.each(['2001:db8::1', '2001:db8:0:0:a:b:c:d', '2001:db8::a:0:0:1'])('counts %s by its network', async (address) => {
    const vars = limiter(true)
    await send(SMALL, from(address), vars)
    expect(vars.RATE_LIMITER.limit).toHaveBeenCalledWith({ key: '2001:db8:0:0::/64' })
  })

  it('lets requests through when the limiter fails', async () => {
    const faults = vi.spyOn(console, 'error').mockImplementation(() => {})
    await answerOf(send(SMALL, remote(), { RATE_LIMITER: { limit: () => Promise.reject(new Error('Down')) } }))
    expect(faults.mock.calls[0][0]).toMatchObject({ event: 'fault', part: 'rate-limiter', error: 'Error: Down' })
  })

  it('works with the real binding', async () => {
    const statuses = new Set()
    // More than two periods' worth, since one may end on the way.
    for (let i = 0; i < 1300 && !statuses.has(429); i++)
      statuses.add((await send('/v1/limits', from('192.0.2.9'))).status)
    expect([...statuses]).toEqual([200, 429])
    await answerOf(send('/v1/limits', from('192.0.2.10')))
  })
})

it('logs the route and the outcome, and nothing that the caller sent', async () => {
  const init = remote({ headers: { Authorization: 'Bearer private' } })
  await send('/v1/patterns/private', init)
  await send(`${COSTLY}&window=1,2,3,4`, init)
  expect(log.mock.calls).toEqual([
    [{ event: 'problem', method: 'GET', route: '/v1/patterns/:name', status: 404, code: 'unknown-pattern' }],
    [{ event: 'computed', method: 'GET', route: '/v1/evolve', work: expect.any(Number) }],
  ])
})

it('lets any page embed a picture, and runs nothing in it', async () => {
  const { headers } = await send('/v1/render.svg?pattern=glider', { headers: { Origin: `${ORIGIN}:1` } })
  expect(headers.get('Cross-Origin-Resource-Policy')).toBe('cross-origin')
  expect(headers.get('Content-Security-Policy')).toMatch(/^default-src 'none';.*sandbox$/)
})
