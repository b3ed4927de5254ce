import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { MIB } from '../../worker/life/index.ts'
import { bytesInFlight } from '../../worker/memory/in-flight.ts'
import { answerOf, gzip, post, problemOf, send } from './client.ts'

const NO_STORE = { 'Cache-Control': 'no-store' }
const LARGE_ANSWER = '/v1/evolve?pattern=glider&grid=T2000,2000&format=board'
const LARGE_BODY = '[[1]]'.padEnd(12 * MIB)

/** A request whose body is sent by hand. By default enough has come for it to hold room for its whole length. */
async function upload(length, sent = length / 4 + 1) {
  const { promise: isRead, resolve } = Promise.withResolvers()
  let body
  const stream = new ReadableStream(
    {
      start(controller) {
        body = controller
      },
      pull: resolve,
    },
    { highWaterMark: 0 },
  )
  const response = send('/v1/evolve', { method: 'POST', body: stream, headers: { 'Content-Length': length } })
  async function write(text) {
    body.enqueue(new TextEncoder().encode(text))
    // A whole request, so that this one has had its turn.
    await send('/v1/limits')
  }
  await isRead
  await write(' '.repeat(sent))
  return {
    response,
    write,
    end: () => body.close(),
    drop: () => body.error(new Error('Connection lost')),
  }
}

const download = () => send(LARGE_ANSWER, { headers: NO_STORE })

const pass = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000)

beforeEach(() => vi.useFakeTimers({ toFake: ['Date'] }))
afterEach(() => {
  vi.useRealTimers()
  expect(bytesInFlight()).toBe(0)
})

describe('an upload', () => {
  it.each([10, 300_000, MIB, 3 * MIB])(
    'that declares 16 MiB and sends %d bytes holds room in proportion',
    async (sent) => {
      const first = await upload(16 * MIB, sent)
      expect(bytesInFlight()).toBeLessThan(4 * sent)
      await answerOf(send('/v1/evolve?pattern=acorn&grid=T512,512&generations=4000&format=none', { headers: NO_STORE }))
      const headers = { 'Content-Length': LARGE_BODY.length }
      await answerOf(send('/v1/evolve', { method: 'POST', body: LARGE_BODY, headers }))
      first.drop()
      await first.response
    },
  )

  it('ends in a buffer of the length that it declared', async () => {
    const first = await upload(5_000_001, 1000)
    for (let i = 0; i < 49; i++) await first.write(' '.repeat(100_000))
    expect(bytesInFlight()).toBe(5_000_001)
    await first.write('3o!')
    first.end()
    expect(await answerOf(first.response)).toMatchObject({ population: 3 })
  })

  it('makes another large one busy until it ends, but never a small request', async () => {
    const first = await upload(16 * MIB)
    const refused = await post(LARGE_BODY)
    expect(refused.headers.get('Retry-After')).toBe('1')
    expect(await problemOf(refused)).toMatchObject({ status: 503, code: 'busy' })
    expect(await problemOf(post(await gzip(LARGE_BODY)))).toMatchObject({ code: 'busy' })
    await answerOf(post('3o!'))
    await first.write('3o!')
    first.end()
    await answerOf(first.response)
    await answerOf(post(LARGE_BODY))
  })

  it('that is refused part of the way through is still read to its end', async () => {
    const first = await upload(16 * MIB)
    const chunks = Array(12).fill(new Uint8Array(MIB)).values()
    const body = new ReadableStream({
      pull(controller) {
        const { done, value } = chunks.next()
        if (done) controller.close()
        else controller.enqueue(value)
      },
    })
    expect(await problemOf(post(body))).toMatchObject({ code: 'busy' })
    expect(chunks.next().done).toBe(true)
    first.drop()
    await first.response
  })

  it('gives its bytes back when the client drops', async () => {
    const first = await upload(16 * MIB)
    expect(bytesInFlight()).toBe(16 * MIB)
    first.drop()
    expect(await problemOf(first.response)).toMatchObject({ status: 400 })
  })

  it.each([
    ['stalls', '', 'busy'],
    ['trickles', ' ', 'busy'],
    ['keeps up', ' '.repeat(512 * 1024), undefined],
  ])('that %s', async (_, piece, code) => {
    const first = await upload(16 * MIB)
    for (let i = 0; i < 20; i++) {
      pass(2)
      if (piece) await first.write(piece)
    }
    expect((await post(LARGE_BODY)).status).toBe(code ? 200 : 503)
    await first.write('3o!')
    if (!code) first.end()
    expect((await (await first.response).json()).code).toBe(code)
  })

  it('may stall for as long as nobody needs its room', async () => {
    const first = await upload(MIB)
    pass(3600)
    await answerOf(post(LARGE_BODY))
    await first.write('3o!')
    first.end()
    await answerOf(first.response)
  })

  it('gives its bytes back when it turns out too large', async () => {
    const body = ReadableStream.from(Array(17).fill(new Uint8Array(MIB)))
    expect(await problemOf(post(body))).toMatchObject({ code: 'too-large' })
  })
})

describe('a download', () => {
  it('is counted until it is read', async () => {
    const response = await download()
    expect(bytesInFlight()).toBeGreaterThan(8e6)
    expect((await response.json()).board).toHaveLength(2000)
  })

  it('gives its bytes back when the client drops', async () => {
    const reader = (await download()).body.getReader()
    await reader.read()
    await reader.cancel()
  })

  it('holds nothing after HEAD', async () => {
    await send('/v1/evolve?pattern=glider&grid=T500,500&format=board', { method: 'HEAD' })
  })

  it('that stalls is broken off when another needs its room', async () => {
    const [first, ...others] = [await download(), await download()]
    expect(await problemOf(download())).toMatchObject({ code: 'busy' })
    pass(60)
    await answerOf(download())
    await expect(first.body.getReader().read()).rejects.toThrow('stalled')
    for (const other of others) await answerOf(other)
  })
})
