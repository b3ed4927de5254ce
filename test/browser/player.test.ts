/** The player as others use it: one script tag, on a page from another origin with a strict policy. */

import { gzipSync } from 'node:zlib'
import { expect, it, onTestFinished } from 'vitest'
import { startServer } from '../support/server.ts'
import { useEmbed } from './player-embed.ts'
import { cellsAt, eventually, expectPlayTo, holdAnswer, playerIn, refreshes } from './player-support.ts'
import { ORIGIN, useBrowser } from './support.ts'

const open = useBrowser()
const embed = useEmbed(open)
const GUN = { pattern: 'gosper-glider-gun' }

it('is under 15 KB gzipped', async () => {
  const script = await (await fetch(`${ORIGIN}/v1/player.js`)).text()
  expect(script).toContain('customElements.define')
  expect(gzipSync(script).length).toBeLessThan(15_000)
})

it.each(['', 'type="module"'])('plays and paints from one script tag %s', async (script) => {
  const { player } = await embed('<life-player pattern="glider" speed="60" autoplay></life-player>', { script })
  await expectPlayTo(player, 8, { pattern: 'glider' })
  const [painted, expected] = await player.element.evaluate((element) => {
    element.pause()
    element.style.setProperty('--life-live', 'rgb(255, 0, 0)')
    return new Promise((resolve) => {
      element.overlay = (context, { rect }) => {
        const { x, y } = element.bounds
        const row = (top) => [0n, 1n, 2n].map((left) => rect(x + left, y + top))
        const isRed = ({ x, y, size }) => Number(context.getImageData(x + size / 2, y + size / 2, 1, 1).data[1] === 0)
        resolve([[0n, 1n, 2n].map((top) => row(top).map(isRed)), element.toBoard()])
      }
    })
  })
  expect(painted).toEqual(expected)
})

it('asks for frames ahead, in few requests, through 150 ms of latency', async () => {
  const asked = []
  const { page, player } = await embed(
    '<life-player engine="api" pattern="gosper-glider-gun" speed="60"></life-player>',
  )
  await player.get('ready')
  await page.route('**/v1/frames*', async (route) => {
    asked.push(await player.get('generation'))
    await new Promise((resolve) => setTimeout(resolve, 150))
    await route.continue()
  })
  await player.element.evaluate((element) => {
    element.shown = []
    element.addEventListener('life-frame', () => {
      if (element.shown.push(Number(element.generation)) === 250) element.pause()
    })
    element.play()
  })
  await expectPlayTo(player, 250, GUN)
  expect(await player.get('shown')).toEqual(Array.from({ length: 250 }, (_, i) => i + 1))
  expect(asked).toHaveLength(2)
  // The first batch ends at generation 240.
  expect(asked[1]).toBeLessThan(240n)
})

it('plays on, and steps back, when batches are short', async () => {
  const shorten = (route) =>
    route.continue({
      url: route
        .request()
        .url()
        .replace(/count=\d\d+/, 'count=3'),
    })
  const html = '<life-player engine="api" pattern="gosper-glider-gun" start="100" speed="60" autoplay></life-player>'
  const { page, player } = await embed(html, { prepare: (page) => page.route('**/v1/frames*', shorten) })
  await expectPlayTo(player, 115, GUN)
  await page.getByRole('button', { name: 'Reset' }).click()
  await eventually(() => player.get('generation')).toBe(100n)
  await page.getByRole('button', { name: 'Step back' }).click()
  await eventually(() => player.moment()).toEqual({ generation: 99n, cells: cellsAt(GUN, 99) })
})

it("plays on past what one request can reach under the free plan's budget", async () => {
  const small = await startServer({ vars: { WORK_BUDGET: 5e6 } })
  onTestFinished(small.stop)
  const html = `<life-player engine="api" api="${small.url}" pattern="acorn" step="50" speed="60" autoplay></life-player>`
  const { player } = await embed(html, { refused: `^${small.url}` })
  expect((await fetch(`${small.url}/v1/evolve?pattern=acorn&generations=8000`)).status).toBe(422)
  await expectPlayTo(player, 8000, { pattern: 'acorn' })
})

it.each([429, 503])('waits for as long as a %i says, and tries again', async (status) => {
  const { page, player } = await embed('<life-player engine="api" pattern="glider"></life-player>', {
    refused: `${status}`,
  })
  await player.get('ready')
  await page.clock.install()
  await page.clock.pauseAt(Date.now() + 60_000)
  const headers = { 'Retry-After': '30', 'Access-Control-Allow-Origin': '*', 'Access-Control-Expose-Headers': '*' }
  let calls = 0
  await page.route('**/v1/evolve*', (route) =>
    calls++ ? route.continue() : route.fulfill({ status, headers, json: {} }),
  )
  const logged = page.waitForEvent('requestfinished')
  const arrival = player.element.evaluate((element) => element.seek(1000))
  await logged
  for (let second = 0; second < 25; second++) await page.clock.runFor(1000)
  expect(calls).toBe(1)
  await page.clock.runFor(10_000)
  await page.clock.resume()
  expect(await arrival).toBe(true)
})

it('lets no late answer overwrite a drawing', async () => {
  const { page, player } = await embed('<life-player pattern="blinker" editable></life-player>')
  await player.get('ready')
  const answer = await holdAnswer(page, 'frames')
  await page.getByRole('button', { name: 'Step', exact: true }).click()
  await answer.asked
  await player.click(0, 3)
  await answer.release()
  expect(await player.moment()).toEqual({ generation: 0n, cells: [...cellsAt({ pattern: 'blinker' }, 0), '0,3'] })
})

it.each([
  { attributes: 'edges="wrap" width="9" height="7"', fields: { edges: 'wrap', width: 9, height: 7 } },
  { attributes: 'grid="K10*,7" rule="B36/S23"', fields: { grid: 'K10*,7', rule: 'B36/S23' } },
  { attributes: 'grid="S9"', fields: { grid: 'S9' } },
])('keeps a drawing in its place, on its grid: $attributes', async ({ attributes, fields }) => {
  const { player } = await embed(`<life-player ${attributes} editable></life-player>`)
  await player.get('ready')
  await player.drag([0, 0], [4, 0])
  await player.click(1, 0)
  await player.click(3, 1)
  const points = [0, 2, 3, 4].map((x) => [x, 0]).concat([[3, 1]])
  expect(await player.cells()).toEqual(points.map(String))
  await player.element.evaluate((element) => element.seek(2))
  expect(await player.cells()).toEqual(cellsAt({ points, ...fields }, 2))
})

it('keeps the cells out of view when a large pattern is drawn on', async () => {
  const html = '<life-player pattern="gosper-glider-gun" start="60000" window="0,-10,40,24" editable></life-player>'
  const { player } = await embed(html)
  await player.get('ready')
  const whole = cellsAt(GUN, 60_000)
  expect((await player.cells()).length).toBeLessThan(100)
  await player.click(2, -8)
  await eventually(() => player.cells()).toEqual(['2,-8', ...whole])
})

it('waits while it is off screen', async () => {
  const html =
    '<life-player pattern="glider" speed="60" autoplay></life-player><canvas width="1" height="3000"></canvas>'
  const { page, player } = await embed(html)
  await expectPlayTo(player, 2, { pattern: 'glider' })
  await page.evaluate(() => scrollTo(0, 2000))
  await refreshes(page, 10)
  const stoppedAt = await player.get('generation')
  await refreshes(page, 20)
  expect(await player.get('generation')).toBe(stoppedAt)
  await page.evaluate(() => scrollTo(0, 0))
  await expectPlayTo(player, stoppedAt + 2n, { pattern: 'glider' })
})

it('does not play by itself under reduced motion, but does when asked', async () => {
  const html = '<life-player pattern="glider" speed="60" autoplay></life-player>'
  const { page, player } = await embed(html, { reducedMotion: 'reduce' })
  await player.get('ready')
  expect(await player.get('playing')).toBe(false)
  await page.getByRole('button', { name: 'Play' }).click()
  await expectPlayTo(player, 2, { pattern: 'glider' })
})

it("shows the API's message as text, and recovers when the attribute is mended", async () => {
  const { page, player } = await embed('<life-player pattern="glider" rule="<b>x"></life-player>', { refused: '400' })
  await eventually(() => page.getByRole('alert').textContent()).toContain('<b>x')
  await player.element.evaluate((element) => element.removeAttribute('rule'))
  await eventually(() => player.get('population')).toBe(5n)
  expect(await page.getByRole('alert').count()).toBe(0)
})

it("loops a figure of the site's own without calling the API", async () => {
  const page = await open('about:blank')
  const calls = []
  page.on('request', (request) => request.url().includes('/v1/') && calls.push(request.url()))
  await page.goto('/manual/embedding/')
  await playerIn(page).element.evaluate((element) => element.remove())
  const player = playerIn(page, 'life-player[loop]')
  await player.canvas.scrollIntoViewIfNeeded()
  await player.element.evaluate(async (element) => {
    await element.seek(90)
    element.play()
    await new Promise((resolve) => element.addEventListener('life-frame', () => element.generation === 3n && resolve()))
  })
  await expectPlayTo(player, 3, { pattern: 'glider', edges: 'wrap', width: 24, height: 8 })
  expect(calls).toEqual([])
})
