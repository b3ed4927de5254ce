import { env } from 'cloudflare:workers'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { describe, expect, it, vi } from 'vitest'
import { MAX_MESSAGE_BYTES } from '../../worker/http/mcp-route.ts'
import worker from '../../worker/index.ts'
import { MAX_TEXT_BYTES } from '../../worker/mcp/fit.ts'
import { bytesInFlight, Lease, MAX_BYTES_IN_FLIGHT } from '../../worker/memory/in-flight.ts'
import { PICTURES } from '../../worker/operations/any-picture.ts'
import { answerOf, GLIDER, ORIGIN, send } from './client.ts'

async function connect(vars = {}, mode = 'auto') {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } })
  const fetch = async (url, init) => worker.fetch(new Request(url, init), { ...env, ...vars })
  await client.connect(new StreamableHTTPClientTransport(new URL(`${ORIGIN}/mcp`), { fetch }))
  return client
}

async function ask(name, fields, vars = {}) {
  const { content, isError = false } = await (await connect(vars)).callTool({ name, arguments: fields })
  expect(content[0].text.length).toBeLessThanOrEqual(MAX_TEXT_BYTES)
  return { isError, ...JSON.parse(content[0].text) }
}

const postTo = (path, fields) => [path, { method: 'POST', body: JSON.stringify(fields) }]
const posted = (name, fields) => [name, fields, postTo(`/v1/${name}`, fields)]

/** Each tool, its arguments, and the request that must get the same answer. */
const CALLS = [
  posted('evolve', { pattern: 'gosper-glider-gun', generations: '1e18', format: 'none' }),
  posted('frames', { parts: [{ board: GLIDER }, { pattern: 'block', x: 9 }], count: 3 }),
  posted('analyze', { soup: 'k_abc123' }),
  posted('census', { seed: 'k_abc', count: 3 }),
  posted('check', { board: GLIDER, actual: GLIDER, edges: 'dead' }),
  posted('batch', { requests: [{ operation: 'analyze', pattern: 'pulsar' }] }),
  ['exercises', { exercise: 'bounded', count: 1 }, ['/v1/exercises/bounded?count=1']],
  ['patterns', { q: 'pulsar' }, ['/v1/patterns?q=pulsar']],
  ['pattern', { name: 'acorn' }, ['/v1/patterns/acorn']],
]

describe.each([
  ['auto', '2026-07-28'],
  ['legacy', '2025-11-25'],
])("the protocol's own client, negotiating as %s", (mode, revision) => {
  it('is offered just the tools that are called here, with schemas that stand alone', async () => {
    const client = await connect({}, mode)
    expect(client.getNegotiatedProtocolVersion()).toBe(revision)
    const { tools } = await client.listTools()
    expect(tools.map(({ name }) => name).sort()).toEqual(
      [...CALLS.map(([name]) => name), ...PICTURES.map(({ name }) => name)].sort(),
    )
    expect(tools[0].inputSchema.properties.generations.description).toContain('2^256')
    expect(JSON.stringify(tools)).not.toMatch(/\$ref|\/v1\//)
  })

  it.each(CALLS)('gets from %s what the API answers', async (name, fields, request) => {
    const { content } = await (await connect({}, mode)).callTool({ name, arguments: fields })
    expect(JSON.parse(content[0].text)).toEqual(await answerOf(send(...request)))
  })

  it.each(PICTURES.flatMap(({ name, formats }) => formats.map((format) => [name, format])))(
    "gets from %s the API's %s",
    async (name, format) => {
      const client = await connect({}, mode)
      const { content } = await client.callTool({ name, arguments: { pattern: 'gosper-glider-gun', format } })
      const expected = await send(`/v1/${name}.${format}?pattern=gosper-glider-gun`)
      const image = async () => ({ mimeType: `image/${format}`, data: (await expected.bytes()).toBase64() })
      expect(content).toMatchObject([format === 'svg' ? { text: await expected.text() } : await image()])
    },
  )

  it('gets an image from render by default', async () => {
    const { content } = await (await connect({}, mode)).callTool({ name: 'render', arguments: { pattern: 'glider' } })
    expect(content).toMatchObject([{ type: 'image', mimeType: 'image/png' }])
  })
})

describe('an answer', () => {
  it('is a refusal that names the cure, for a wrong argument', async () => {
    expect(await ask('evolve', { pattern: 'glidr' })).toMatchObject({ isError: true, code: 'unknown-pattern' })
    expect((await ask('evolve', { pattern: 'glider', generation: 4 })).detail).toContain('Did you mean generations?')
    expect((await ask('render', { pattern: 'glider', delay: 50 })).detail).toContain('ask for gif')
  })

  it('holds no more cells than a model can read', async () => {
    const answer = await ask('evolve', { pattern: 'glider', grid: 'T200,200', format: 'board' })
    expect(answer).toMatchObject({ isError: true, code: 'output-too-large', population: 5 })
    expect(answer.detail).toContain('set format to "none"')
  })

  it('holds the start of the library, and its total', async () => {
    const { patterns: all } = await answerOf(send('/v1/patterns'))
    const { patterns, total } = await ask('patterns', {})
    expect(patterns.length).toBeGreaterThan(20)
    expect(patterns).toEqual(all.slice(0, patterns.length))
    expect(total).toBe(all.length)
  })

  it('leaves out a large board whole, and keeps the first differences', async () => {
    const board = Array(150).fill(Array(150).fill(1))
    const answer = await ask('check', { board, actual: board, edges: 'wrap' })
    expect(answer).toMatchObject({ correct: false, differenceCount: 22_500, omitted: { expected: expect.any(String) } })
    expect(answer.expected).toBeUndefined()
    expect(answer.differences.length).toBeGreaterThan(10)
    expect(answer.omitted.differences).toContain(`the first ${answer.differences.length} of 1000`)
  })

  it("is under the API's budget", async () => {
    const fields = { pattern: 'acorn', generations: 5000, format: 'none' }
    expect(await ask('evolve', fields, { WORK_BUDGET: 1e5 })).toMatchObject({ isError: true, code: 'budget-exceeded' })
    expect(await ask('evolve', fields)).toMatchObject({ isError: false, generation: 5000 })
  })
})

describe('a request', () => {
  const LIST = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' })
  const HEADERS = { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' }
  const post = (body, headers = {}, vars = {}) =>
    send('/mcp', { method: 'POST', body, cf: {}, headers: { ...HEADERS, ...headers } }, vars)

  it.each([
    [200, ORIGIN, {}],
    [200, 'http://localhost:6274', {}],
    [200, 'http://127.0.0.1:6274', { LISTENS_ON_LOOPBACK: 'true' }],
    [403, ORIGIN, { LISTENS_ON_LOOPBACK: 'true' }],
    [403, 'https://other.example', {}],
    [403, 'http://localhost.other.example', {}],
    [403, 'null', {}],
  ])('gets %i from a page of %s, with %j', async (status, origin, vars) => {
    const response = await post(LIST, { Origin: origin }, vars)
    expect(response.status).toBe(status)
    expect(response.headers.get('Access-Control-Allow-Origin')).toBe(status === 200 ? origin : null)
  })

  it('counts once against the rate limit', async () => {
    const limit = vi.fn(async () => ({ success: false }))
    const response = await post(LIST, { 'CF-Connecting-IP': '192.0.2.1' }, { RATE_LIMITER: { limit } })
    expect([response.status, response.headers.get('Retry-After')]).toEqual([429, '60'])
    expect(limit.mock.calls).toEqual([[{ key: '192.0.2.1' }]])
  })

  it('needs room in the memory account if it is large, and gives that back', async () => {
    const large = LIST.padEnd(100_000)
    const other = new Lease()
    other.hold(MAX_BYTES_IN_FLIGHT)
    const statuses = [(await post(large)).status, (await post(LIST)).status]
    other.end()
    expect([...statuses, (await post(large)).status, bytesInFlight()]).toEqual([503, 200, 200, 0])
  })

  it.each([
    ['too large', 413, () => post(LIST.padEnd(MAX_MESSAGE_BYTES + 1))],
    ['not JSON', 400, () => post('{')],
    ['null', 400, () => post('null')],
    ['a list of messages', 400, () => post(`[${LIST}]`)],
    ['a GET', 405, () => send('/mcp')],
  ])('that is %s gets %i, as a JSON-RPC error', async (_, status, request) => {
    const response = await request()
    expect(response.status).toBe(status)
    expect(await response.json()).toMatchObject({ jsonrpc: '2.0', error: { message: expect.any(String) } })
  })
})
