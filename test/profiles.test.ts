import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { unstable_readConfig as readConfig } from 'wrangler'
import manifest from '../package.json'
import { app } from '../worker/app.ts'
import { limitsIn } from '../worker/http/bindings.ts'
import { decodeGif } from './render/decode.ts'
import { soup } from './support/cells.ts'

/** The configuration that one of the package's scripts would deploy. */
function deployedBy(script) {
  const [, env] = /wrangler deploy --env=(\w*)$/.exec(manifest.scripts[script])
  return readConfig({ config: join(import.meta.dirname, '..', 'wrangler.toml'), env })
}

const [free, paid] = [deployedBy('deploy'), deployedBy('deploy:paid')]

it('deploys the full limits to the paid plan', () => {
  expect(limitsIn(paid.vars)).toEqual(limitsIn(undefined))
})

it('deploys one Worker with the same bindings to either plan', () => {
  for (const key of ['name', 'main', 'assets', 'exports', 'durable_objects', 'ratelimits', 'observability']) {
    expect(free[key], key).toEqual(paid[key])
  }
})

it.each([free, paid])('has logs on, but none that hold URLs, and takes no caller for a local one (%#)', (profile) => {
  expect(profile.observability).toMatchObject({ enabled: true, logs: { invocation_logs: false } })
  expect(profile.vars).not.toHaveProperty('LISTENS_ON_LOOPBACK')
})

it.each([
  ['MAX_RUNNING_JOBS', 101],
  ['MAX_SEARCH_WORKERS', 1001],
  ['MAX_BODY_BYTES', 2 ** 25],
  ['MAX_ANSWER_BYTES', 100],
  ['JOB_BUDGET', 'lots'],
  ['JOB_SLICE_BUDGET', 0],
])('tells the operator that %s cannot be %s', (name, value) => {
  expect(() => limitsIn({ [name]: value })).toThrow(`${name} is "${value}"`)
})

describe('the free profile', () => {
  const send = (path, body) => app.request(`/v1/${path}`, body && { method: 'POST', body }, free.vars)

  it('has no [limits] table, and a budget of half the 10 ms at most', () => {
    expect(free.limits).toBeUndefined()
    expect(limitsIn(free.vars).workBudget).toBeLessThanOrEqual(5e6)
  })

  it.each([
    'evolve?pattern=glider&generations=4',
    'evolve?pattern=r-pentomino&generations=1103',
    'evolve?pattern=gosper-glider-gun&generations=1e18&format=none',
    'frames?pattern=gosper-glider-gun&count=100',
    'render.svg?pattern=pulsar',
    'render.png?pattern=pulsar',
    'render.gif?pattern=glider&size=128',
    'render.gif?pattern=pulsar&size=200',
    'analyze?pattern=gosper-glider-gun',
    'exercises/bounded',
    'patterns',
  ])('answers %s just as the paid one does', async (path) => {
    const [here, there] = [await send(path), await app.request(`/v1/${path}`, {}, paid.vars)]
    expect(here.status).toBe(200)
    expect(Buffer.from(await here.arrayBuffer()).equals(Buffer.from(await there.arrayBuffer()))).toBe(true)
  })

  it('runs a longer life in parts', async () => {
    let part = { next: 'rabbits', complete: false }
    for (let calls = 0; !part.complete && calls < 20; calls++) {
      part = await (await send('evolve?until=17331&partial=true&format=none', part.next)).json()
    }
    expect(part).toMatchObject({ generation: 17_331, population: 1744 })
  })

  it('cuts a large GIF short, unless its count is given', async () => {
    const { frames } = decodeGif(await (await send('render.gif?pattern=glider')).bytes())
    expect(frames.length).toBeLessThan(4)
    expect(await (await send('render.gif?pattern=glider&count=4')).json()).toMatchObject({ code: 'budget-exceeded' })
  })

  it('plays a soup that fills a screen, in shorter batches', async () => {
    const response = await send(
      'frames?count=1000&resume=true&format=rle',
      JSON.stringify({ points: soup(128, 128, 1) }),
    )
    const { frames, next } = await response.json()
    expect(frames.length).toBeGreaterThan(5)
    expect(frames.length).toBeLessThan(1000)
    expect((await send('frames', next)).status).toBe(200)
  })

  it.each([
    ['budget-exceeded', 'evolve?pattern=rabbits&generations=17331'],
    ['output-too-large', 'evolve?pattern=glider&format=board&window=0,0,400,400'],
    ['too-large', 'evolve', `${'o'.repeat(2 ** 17)}!`],
  ])('answers with %s before the platform would step in', async (code, path, body) => {
    expect(await (await send(path, body)).json()).toMatchObject({ code })
  })
})
