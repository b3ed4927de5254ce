import { describe, expect, it, vi } from 'vitest'
import { app } from '../../worker/app.ts'
import { answerOf, problemOf, send } from './client.ts'

describe('routing', () => {
  it('names the nearest route in a 404', async () => {
    const problem = await problemOf(send('/v1/evolv'))
    expect(problem).toMatchObject({ status: 404, code: 'not-found' })
    expect(problem.detail).toContain('Did you mean /v1/evolve?')
  })

  it.each([
    ['PUT', '/v1/evolve', 'GET, POST, HEAD, OPTIONS'],
    ['POST', '/v1/limits', 'GET, HEAD, OPTIONS'],
  ])('answers %s %s with the methods allowed', async (method, path, allowed) => {
    const response = await send(path, { method })
    expect(response.headers.get('Allow')).toBe(allowed)
    expect(await problemOf(response)).toMatchObject({ status: 405, code: 'method-not-allowed' })
  })

  it.each(['/v1/evolve?pattern=3o!', '/v1/evolve.rle?pattern=3o!', '/v1/evolve'])(
    'answers HEAD %s as GET',
    async (path) => {
      const [head, get] = [await send(path, { method: 'HEAD' }), await send(path)]
      expect([head.status, [...head.headers], await head.text()]).toEqual([get.status, [...get.headers], ''])
    },
  )
})

describe('CORS', () => {
  it.each(['/v1/limits', '/v1/evolve?pattern=o!', '/v1/evolve', '/v1/nothing'])(
    'lets any origin read %s',
    async (path) => {
      expect((await send(path)).headers.get('Access-Control-Allow-Origin')).toBe('*')
    },
  )

  it('passes a preflight', async () => {
    const headers = { Origin: 'http://other.test', 'Access-Control-Request-Headers': 'content-type' }
    const response = await send('/v1/evolve', { method: 'OPTIONS', headers })
    expect(response.status).toBe(204)
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'access-control-allow-origin': '*',
      'access-control-allow-headers': 'content-type',
      'access-control-allow-methods': expect.stringContaining('POST'),
    })
  })
})

describe('/v1/limits', () => {
  it('gives the limits in force', async () => {
    expect(await answerOf(send('/v1/limits', {}, { WORK_BUDGET: '5e6' }))).toEqual({
      maxBodyBytes: 16 * 2 ** 20,
      maxAnswerBytes: 8 * 2 ** 20,
      maxGenerations: String(2n ** 256n),
      maxInputInteger: String(2n ** 511n),
      maxGridSide: 16_384,
      maxGridCells: 2 ** 26,
      maxPatternBytes: 10 * 2 ** 20,
      maxCheckCells: 2 ** 18,
      maxEngineBytes: 72 * 2 ** 20,
      maxFrames: 10_000,
      maxPictureSize: 2048,
      maxGifFrames: 1000,
      maxGifPixels: 2 ** 28,
      workBudget: 5e6,
      jobs: false,
      jobBudget: 6e11,
      maxJobBytes: 21 * 2 ** 20,
      maxRunningJobs: 16,
      searches: false,
      searchBudget: 1e15,
      maxRunningSearches: 4,
      maxSearchWorkers: 16,
      maxSearchBytes: 4 * 2 ** 20,
      jobKeptSeconds: 86_400,
    })
  })

  it('has the same defaults with no bindings at all', async () => {
    const path = '/v1/limits?integers=string'
    expect(await answerOf(app.request(path))).toEqual({ ...(await answerOf(send(path))), workBudget: '3000000000' })
  })

  it('refuses an unknown field', async () => {
    expect(await problemOf(send('/v1/limits?integer=string'))).toMatchObject({ status: 400, field: 'integer' })
  })
})

it("logs a fault of the server's, and keeps it from the caller", async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {})
  const problem = await problemOf(send('/v1/limits', {}, { WORK_BUDGET: 'plenty' }))
  expect(problem).toMatchObject({ status: 500, code: 'internal-error' })
  expect(problem.detail).not.toContain('plenty')
  expect(log.mock.calls[0][0]).toMatchObject({
    event: 'fault',
    error: expect.stringContaining('WORK_BUDGET is "plenty"'),
  })
  log.mockRestore()
})
