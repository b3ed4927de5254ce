/** Work survives a reload, Back, a second tab and a cut connection, and the page says so when it cannot. */

import { expect, it } from 'vitest'
import { cellsAt, eventually } from '../player-support.ts'
import { controlsOf, GLIDER, holdEvolve, OFFLINE, usePlayground } from './support.ts'

const playground = usePlayground()
const ROW = ['0,0', '1,0', '2,0']

it('keeps the drawing, rule, generation, view and history through a reload and Back', async () => {
  const { page, player, press, has, reload, back } = await playground()
  await press('Clear')
  await player.drag([0, 0], [2, 0])
  await page.getByLabel('Well-known rules').selectOption('HighLife')
  await press('Step')
  await eventually(() => player.get('generation')).toBe(1n)
  await press('Zoom out')
  const read = async () => [await player.moment(), await player.get('world'), await player.get('camera')]
  const before = await read()

  await reload()
  expect(await read()).toEqual(before)
  await page.getByRole('link', { name: 'Tutorial' }).first().click()
  await page.waitForURL('**/tutorial/**')
  await back()
  expect(await read()).toEqual(before)

  await page.goto('/playground/?pattern=pulsar')
  await eventually(() => player.get('population')).toBe(48n)
  await back()
  expect(await read()).toEqual(before)
  await press('Undo')
  await has(ROW)
  expect(await player.get('world')).toMatchObject({ rule: 'B3/S23' })
  await eventually(() => new URL(page.url()).searchParams.get('pattern')).toMatch(/rule = B3\/S23\n3o!/)
})

it('keeps its place when the address changes while a reload is on its way', async () => {
  const { page, shows, idle } = await playground('?pattern=glider&start=4')
  const moved = new Promise((resolve) => page.on('framenavigated', () => page.url().includes('start=5') && resolve()))
  await page.route(/\/playground\/\?/, (route) => moved.then(() => route.continue()), { times: 1 })
  const loaded = page.waitForEvent('load')
  await page.getByRole('button', { name: 'Step', exact: true }).evaluate((step) => {
    location.reload()
    step.click()
  })
  await loaded
  await idle()
  expect(await page.locator('#generation').textContent()).toBe('5')

  // Followed anew, the link means what it says. While it is still the page's address, following it is another reload.
  await eventually(() => page.url()).toContain('start=5')
  await page.goto('/playground/?pattern=glider&start=4')
  await shows(GLIDER, 4)
})

it('keeps its history through a reload after a link to a heading', async () => {
  const { page, press, reload, shows } = await playground('?pattern=glider')
  await press('Clear')
  await eventually(() => page.url()).not.toContain('glider')
  await page.evaluate(() => location.assign('#_top'))
  await reload()
  await press('Undo')
  await shows(GLIDER, 0)
})

it('keeps two tabs apart, and offers the work of one that was closed', async () => {
  const first = await playground()
  await first.press('Clear')
  await first.player.drag([0, 0], [2, 0])
  await first.idle()
  const second = controlsOf(await first.page.context().newPage())
  await second.page.goto('/playground/')
  await second.idle()
  await second.has(ROW)
  await second.player.click(0, 3)
  await second.idle()
  await first.player.drag([0, -3], [1, -3])
  await first.idle()
  await second.reload()
  await first.reload()
  await second.has([...ROW, '0,3'])
  await first.has([...ROW, '0,-3', '1,-3'])

  await second.page.close()
  await first.page.locator('#choose').click()
  await first.page.getByText('Your earlier boards').click()
  await first.page.getByRole('button', { name: /^4 cells/ }).click()
  await first.has([...ROW, '0,3'])
})

it('edits, plays, jumps and downloads with the connection cut', async () => {
  const { page, player, press, shows, jump, choose, download } = await playground('', { expected: OFFLINE })
  await eventually(() => page.workers().length).toBe(2)
  await Promise.all(page.workers().map((worker) => worker.evaluate(() => true)))
  await page.context().setOffline(true)
  await choose('glider')
  await jump('100')
  await shows(GLIDER, 100)
  await player.click(24, 29)
  await press('Undo')
  await press('Step')
  await shows(GLIDER, 101)
  expect(cellsAt({ pattern: await download('RLE') }, 0)).toEqual(cellsAt(GLIDER, 101))
})

it('does not let a late answer overwrite what was done meanwhile', async () => {
  const { page, player, jump, notice, press, has, idle } = await playground('?pattern=glider')
  await page.getByLabel('Engine').selectOption('The server')
  const release = await holdEvolve(page)
  await jump('1000')
  await page.getByRole('progressbar', { name: 'Loading' }).waitFor({ state: 'attached' })
  await player.click(0, 5)
  expect(await notice()).toContain('A jump is under way')
  await press('Clear', { waits: false })
  release()
  await idle()
  await has([])
  expect(await player.get('generation')).toBe(0n)
})

it.each([
  ['forbidden', /lets the site store nothing/],
  ['full', /no room for the pattern/],
])('says so when storage is %s, and goes on working', async (fault, words) => {
  const before = (page) =>
    page.addInitScript((fault) => {
      const refuse = (name) => () => {
        throw new DOMException('Refused', name)
      }
      // The site's theme switch reads storage unguarded, so only the playground's own calls are refused.
      const { setItem } = Storage.prototype
      Storage.prototype.setItem = function (key, value) {
        if (key.startsWith('edgelife')) refuse('QuotaExceededError')()
        setItem.call(this, key, value)
      }
      if (fault === 'forbidden') Object.defineProperty(window, 'sessionStorage', { get: refuse('SecurityError') })
    }, fault)
  const { page, player, press, has } = await playground('', { before })
  expect(await page.locator('#unsaved').textContent()).toBe('')
  await press('Clear')
  await player.drag([0, 0], [2, 0])
  await has(ROW)
  expect(await page.locator('#unsaved').textContent()).toMatch(words)
  const asked = page.waitForEvent('dialog')
  await page.close({ runBeforeUnload: true })
  expect((await asked).type()).toBe('beforeunload')
  await (await asked).accept()
})

/** A record as version 1 writes it. It must open whole in every release. */
const VERSION_1 = {
  version: 1,
  moment: {
    source: GLIDER,
    elapsed: '8',
    checkpoint: { elapsed: '4', pattern: '#CXRLE Pos=1,1 Gen=4\nx = 3, y = 3\nbo$2bo$3o!' },
  },
  past: [{ source: { points: [[0, 0]], rule: 'B36/S23' }, elapsed: '0', reframes: true }],
  future: [{ source: { pattern: '3o!' }, elapsed: '0', reframes: false }],
  options: { engine: 'browser', colour: 'age', speed: 60, density: 0.5 },
  hasOwnView: true,
  camera: { x: '7', y: '-2', dx: 0.5, dy: 0.25, zoom: 9 },
  isPlaying: false,
  savedAt: 1,
  title: '5 cells at generation 8, B3/S23',
  isDemo: false,
}

it('opens a record of version 1, and passes over those that it cannot read', async () => {
  const records = {
    1: JSON.stringify(VERSION_1),
    2: JSON.stringify({ ...VERSION_1, version: 2, savedAt: 2, moment: { source: { pattern: 'acorn' }, elapsed: '0' } }),
    3: '{"version":1,"mom',
  }
  const before = (page) =>
    page.addInitScript((records) => {
      for (const [id, text] of Object.entries(records)) localStorage.setItem(`edgelife-playground:${id}`, text)
    }, records)
  const { page, player, shows, press, has } = await playground('', { before })
  await shows(GLIDER, 8)
  expect(await player.get('camera')).toEqual({ x: 7n, y: -2n, dx: 0.5, dy: 0.25, zoom: 9 })
  expect(await page.locator('#speed-text').textContent()).toBe('60/s')
  expect(await page.getByLabel('Colour').inputValue()).toBe('age')
  await press('Back to the start')
  await shows(GLIDER, 0)
  await press('Redo')
  await has(ROW)
  await press('Undo')
  await press('Undo')
  await has(['0,0'])
  expect(await page.evaluate(() => localStorage.getItem('edgelife-playground:2'))).toBe(records[2])
})
