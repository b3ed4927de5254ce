/** The engine in the browser, and when a player moves to it. */

import { expect, it } from 'vitest'
import { readUniverse, toBoard, toFrames } from '../../worker/library.ts'
import { POLICIES, useEmbed } from './player-embed.ts'
import { callsOf, cellsAt, eventually, expectPlayTo, playerIn } from './player-support.ts'
import { useBrowser } from './support.ts'

const open = useBrowser()
const embedUnder = useEmbed(open)
const embed = (attributes, options) =>
  embedUnder(`<life-player ${attributes}></life-player>`, { policy: POLICIES.engine, ...options })
const ACORN = { pattern: 'acorn' }
const GUN = { pattern: 'gosper-glider-gun' }
const API = /\/v1\/(frames|evolve)/
const headers = { 'Access-Control-Allow-Origin': '*', 'Access-Control-Expose-Headers': '*', 'Retry-After': '3600' }
const seek = (player, generation) => player.element.evaluate((element, to) => element.seek(to), generation)

it('plays, seeks both ways and steps back without the API', async () => {
  let calls
  const { player } = await embed('engine="browser" pattern="acorn" speed="60" autoplay', {
    prepare: (page) => (calls = callsOf(page)),
  })
  await expectPlayTo(player, 20, ACORN)
  await player.element.evaluate((element) => element.pause())
  for (const generation of [5000n, 700n]) {
    expect(await seek(player, generation)).toBe(true)
    expect(await player.moment()).toEqual({ generation, cells: cellsAt(ACORN, generation) })
  }
  await player.element.evaluate((element) => element.step(-1))
  await eventually(() => player.moment()).toEqual({ generation: 699n, cells: cellsAt(ACORN, 699) })
  expect(await player.get('runningEngine')).toBe('browser')
  expect(calls.filter((url) => API.test(url))).toEqual([])
})

it('reads fields as the API does, and refuses in its words', async () => {
  const fields = { board: [[1, 1, 1]], grid: 'K10*,7', rule: 'B36/S23' }
  const { page, player } = await embed('engine="browser" board="[[1,1,1]]" grid="K10*,7" rule="B36/S23" start="3"')
  await eventually(() => player.moment()).toEqual({ generation: 3n, cells: cellsAt(fields, 3) })
  expect(await player.element.evaluate((element) => element.load({ pattern: 'glidr' }))).toBe(false)
  expect(await page.getByRole('alert').textContent()).toContain('glidr')
  await seek(player, 4)
  expect(await player.cells()).toEqual(cellsAt(fields, 4))
})

it('shows a large pattern exactly, and keeps its far cells when it is drawn on', async () => {
  const { player } = await embed(
    'engine="browser" pattern="gosper-glider-gun" start="60000" window="0,-10,40,24" editable',
  )
  await player.get('ready')
  const window = { x: 0, y: -10, width: 40, height: 24 }
  const [{ universe }] = toFrames(readUniverse(GUN), { start: 60_000, count: 1 })
  expect(await player.element.evaluate((element) => element.toBoard())).toEqual(toBoard(universe, { window }))
  await player.click(2, -8)
  await eventually(() => player.cells()).toEqual(['2,-8', ...cellsAt(GUN, 60_000)])
})

it('says how far a long run has got, and abandons it', async () => {
  const input = { pattern: 'r-pentomino', rule: 'B34/S234' }
  const { player } = await embed('engine="browser" pattern="r-pentomino" rule="B34/S234"')
  await player.get('ready')
  const arrival = seek(player, 1e9)
  await eventually(async () => String(await player.get('waiting'))).toContain('At generation')
  await player.element.evaluate((element) => element.cancel())
  expect(await arrival).toBe(false)
  await seek(player, 5)
  expect(await player.cells()).toEqual(cellsAt(input, 5))
})

it.each([
  ['is over its quota', (route) => route.fulfill({ status: 429, headers, json: {} })],
  ['is out of budget', (route) => route.fulfill({ status: 422, headers, json: { code: 'budget-exceeded' } })],
  ['hangs', () => {}],
])('starts on the API, and moves when that %s', async (_, answer) => {
  const { page, player } = await embed('pattern="acorn" start="50" speed="60"', { refused: 'status of 4' })
  await player.get('ready')
  expect(await player.get('runningEngine')).toBe('api')
  await page.route(API, answer)
  await player.element.evaluate((element) => {
    element.addEventListener('life-engine', () => (element.movedTo = element.runningEngine))
    element.play()
  })
  await expectPlayTo(player, 70, ACORN)
  expect(await player.get('movedTo')).toBe('browser')
  await player.element.evaluate((element) => element.pause())
  await seek(player, 3)
  expect(await player.cells()).toEqual(cellsAt(ACORN, 3))
})

it('moves after a long unbroken play, and loads no engine before', async () => {
  let calls
  const prepare = async (page) => {
    calls = callsOf(page)
    await page.clock.install()
  }
  const { page, player } = await embed('pattern="blinker" autoplay', { prepare })
  await expectPlayTo(player, 3, { pattern: 'blinker' })
  expect(calls.filter((url) => url.includes('engine'))).toEqual([])
  await playFor(page, player, 40)
  await eventually(() => player.get('runningEngine')).toBe('browser')
})

it('hands its state back to the API', async () => {
  const { page, player } = await embed('engine="browser" pattern="acorn" start="3000"')
  await player.get('ready')
  const calls = callsOf(page)
  await player.element.evaluate((element) => element.setAttribute('engine', 'api'))
  await seek(player, 3001)
  expect(await player.cells()).toEqual(cellsAt(ACORN, 3001))
  expect(await player.get('runningEngine')).toBe('api')
  expect(calls.length).toBeGreaterThan(0)
  expect(calls.join()).not.toContain('pattern=acorn')
})

it.each(['strict', 'noWorker', 'noWasm'])('stays on the API under the policy %s', async (name) => {
  const options = { policy: POLICIES[name], refused: 'Content Security|Trusted|WebAssembly' }
  const { player } = await embed('engine="browser" pattern="acorn" speed="60" autoplay', options)
  await expectPlayTo(player, 5, ACORN)
  expect(await player.get('runningEngine')).toBe('api')
})

it("runs under the site's own policy", async () => {
  const player = playerIn(await open('/'))
  await player.element.evaluate((element) => element.setAttribute('engine', 'browser'))
  await eventually(() => player.get('runningEngine')).toBe('browser')
  await expectPlayTo(player, 1, GUN)
})

it.each(['api', 'browser'])('gives its state, and takes one at a generation, on engine %s', async (engine) => {
  const { player } = await embed(`engine="${engine}" pattern="gosper-glider-gun" start="400000"`)
  await player.get('ready')
  for (const format of ['rle', 'macrocell']) {
    const pattern = await player.element.evaluate((element, format) => element.getState({ format }), format)
    expect(readUniverse({ pattern }).generation).toBe(400_000n)
    expect(cellsAt({ pattern }, 0).join()).toBe(cellsAt(GUN, 400_000).join())
  }
  const camera = { x: 10n ** 20n, y: -3n, dx: 0.25, dy: 0.5, zoom: 3 }
  await player.element.evaluate((element, camera) => {
    element.camera = camera
    return element.load({ pattern: 'acorn' }, { generation: 77, keepView: true })
  }, camera)
  await player.element.evaluate((element) => element.load(element.source, { start: 3, keepView: true }))
  expect(await player.moment()).toEqual({ generation: 80n, cells: cellsAt(ACORN, 3) })
  expect(await player.get('camera')).toEqual(camera)
})

/** Runs the page's clock on, a second at a time, and lets each answer come. */
async function playFor(page, player, seconds) {
  for (let second = 0; second < seconds; second++) {
    await page.clock.runFor(1000)
    await eventually(() => player.get('busy')).toBe(false)
  }
}

it.each([
  ['/', 'life-player', 45],
  ['/tutorial/four-rules/', 'life-player[pattern=r-pentomino]', 105],
])(
  'calls the API from %s, and then makes no more requests',
  async (path, selector, seconds) => {
    const page = await open('about:blank', { viewport: { width: 360, height: 640 } })
    await page.clock.install()
    await page.goto(path)
    const calls = callsOf(page)
    const player = playerIn(page, selector)
    await player.canvas.scrollIntoViewIfNeeded()
    await player.element.evaluate((element) => element.play())
    await playFor(page, player, seconds)
    expect(calls.length).toBeGreaterThan(0)
    expect(calls.filter((url) => !API.test(url))).toEqual([])
    const made = calls.length
    await playFor(page, player, 20)
    expect(calls).toHaveLength(made)
    expect(await player.get('playing')).toBe(path === '/')
  },
  300_000,
)
