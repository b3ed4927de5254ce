/** A player that says what is wrong, and goes on once it is put right. */

import { expect, it } from 'vitest'
import { useEmbed } from './player-embed.ts'
import { eventually, expectPlayTo } from './player-support.ts'
import { useBrowser } from './support.ts'

const embedPage = useEmbed(useBrowser())
const embed = (attributes, options, inside = '') =>
  embedPage(`<life-player engine="api" pattern="glider" ${attributes}>${inside}</life-player>`, options)
const GLIDER = { pattern: 'glider' }
const API = /\/v1\/(frames|evolve)/
const headers = { 'Access-Control-Allow-Origin': '*', 'Access-Control-Expose-Headers': '*', 'Retry-After': '2' }
const status = (page) => page.locator('[part=status]').textContent()
const BAD = [
  ['start', '-1', '4'],
  ['step', '0', '2'],
  ['count', 'many', '900'],
  ['window', '1,2', '0,0,9,9'],
  ['speed', 'fast', '30'],
  ['colour', 'red', 'age'],
]

it.each(BAD)('names a bad %s, at first or set later, and plays once it is corrected', async (name, bad, good) => {
  const { page, player } = await embed(`${name}="${bad}" autoplay`)
  const set = (value) => player.element.evaluate((element, pair) => element.setAttribute(...pair), [name, value])
  for (const _ of ['at first', 'later']) {
    await eventually(() => page.getByRole('alert').textContent()).toContain(`${name} is "${bad}"`)
    await page.getByRole('button', { name: 'Play' }).click()
    expect(await page.getByRole('alert').count()).toBe(1)
    await set(good)
    await eventually(() => player.get('playing')).toBe(true)
    await expectPlayTo(player, 6, GLIDER)
    expect(await page.getByRole('alert').count()).toBe(0)
    await set(bad)
  }
})

it.each(['{', '{"frames":[]}', '{"rule":"B3/S23","frames":[{"generation":0,"population":1,"board":[[1]]}]}'])(
  'says that it cannot read the frames %s, and plays once they are gone',
  async (json) => {
    const { page, player } = await embed('autoplay', {}, `<script type="application/json">${json}</script>`)
    await eventually(() => page.getByRole('alert').textContent()).toContain('frames inside')
    await player.element.evaluate((element) => element.replaceChildren())
    await expectPlayTo(player, 2, GLIDER)
  },
)

it.each([
  ['a 429', (route) => route.fulfill({ status: 429, headers, json: {} }), 'busy'],
  ['a request that hangs', () => {}, 'slow'],
])('says so during %s, and then plays', async (_, answer, word) => {
  const prepare = (page) => page.route(API, answer, { times: 1 })
  const { page, player } = await embed('autoplay', { prepare, refused: '429' })
  await eventually(() => status(page)).toContain(word)
  await expectPlayTo(player, 2, GLIDER)
  expect(await status(page)).toBe('')
})

it('plays on after an outage of 3 s', async () => {
  const { page, player } = await embed('', { refused: 'ERR_' })
  await player.get('ready')
  await page.context().setOffline(true)
  await page.getByRole('button', { name: 'Play' }).click()
  await eventually(() => status(page)).toContain('cannot be reached')
  await page.waitForTimeout(3000)
  await page.context().setOffline(false)
  await expectPlayTo(player, 5, GLIDER)
})

it('rejects `ready` when the first load fails, and tries again at Play', async () => {
  const prepare = (page) => page.route(API, (route) => route.abort())
  const { page, player } = await embed('', { prepare, refused: 'ERR_' })
  expect(await player.element.evaluate((element) => element.ready.catch(({ code }) => code))).toBe('unreachable')
  expect(await page.getByRole('alert').textContent()).toContain('could not be reached')
  await page.unroute(API)
  await page.getByRole('button', { name: 'Play' }).click()
  await player.get('ready')
  await expectPlayTo(player, 2, GLIDER)
})
