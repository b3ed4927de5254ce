import { env } from 'cloudflare:workers'
import { expect, it } from 'vitest'
import worker from '../../worker/index.ts'

it.each([
  ['identity', '127.0.0.1', { LISTENS_ON_LOOPBACK: 'true' }],
  [null, '192.0.2.1', { LISTENS_ON_LOOPBACK: 'true' }],
  [null, '127.0.0.1', {}],
])('the encoding is %s for a caller at %s, with %j', async (encoding, address, vars) => {
  for (const path of ['/v1/evolve?pattern=glider', '/v1/nowhere', '/mcp']) {
    const request = new Request(`http://127.0.0.1${path}`, { cf: {}, headers: { 'CF-Connecting-IP': address } })
    const response = await worker.fetch(request, { ...env, ...vars })
    expect(response.headers.get('Content-Encoding'), path).toBe(encoding)
  }
})
