import { readFile } from 'node:fs/promises'
import { AxeBuilder } from '@axe-core/playwright'
import { expect, it } from 'vitest'
import { census, readUniverse, toPoints, writeCensus } from '../../worker/library.ts'
import { eventually } from './player-support.ts'
import { controlsOf, OFFLINE } from './playground/support.ts'
import { useBrowser } from './support.ts'

const openPage = useBrowser()

/** More soups than any machine finishes during a test. */
const ENDLESS = 1e9

async function open(plan = {}, options = {}) {
  const page = await openPage(`/search/?${new URLSearchParams(plan)}`, options)
  const button = (name) => page.getByRole('button', { name, exact: true })
  const soups = async () => Number((await page.locator('#soups').textContent()).replaceAll(',', ''))
  const ready = () => page.locator('#plan:not([inert])').waitFor()
  await ready()
  return {
    page,
    button,
    soups,
    ready,
    says: (text) => page.getByRole('status').getByText(text).waitFor({ timeout: 100_000 }),
    shown: () => page.locator('#census li').evaluateAll((cards) => cards.map(({ dataset }) => dataset.apgcode)),
    async grows() {
      const before = await soups()
      await eventually(soups).toBeGreaterThan(before)
    },
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent('download'), button(name).click()])
      return readFile(await file.path(), 'utf8')
    },
  }
}

it('runs what the form says by keyboard, shows the rarest first, and downloads the census', async () => {
  const plan = { seed: '<b>k_', rule: 'B36/S23', symmetry: 'D2_+1', count: 30 }
  const { page, says, shown, download } = await open({ seed: 'old', count: plan.count })
  const calls = []
  page.on('request', (request) => /\/v1\/(?!limits)/.test(request.url()) && calls.push(request.url()))
  await page.getByLabel('Rule', { exact: true }).fill('highlife')
  await page.getByLabel('Symmetry').selectOption(plan.symmetry)
  await page.getByLabel('Seed', { exact: true }).fill(plan.seed)
  await page.keyboard.press('Enter')
  await says('Done')

  const expected = census(plan)
  expect(await download('Download CSV')).toBe(writeCensus(expected, 'csv'))
  expect(await download('Download as apgsearch text')).toBe(writeCensus(expected, 'apgsearch'))
  const counts = new Map(expected.census.map(({ apgcode, count }) => [apgcode, count]))
  expect((await shown()).map((apgcode) => counts.get(apgcode))).toEqual([...counts.values()].reverse())
  await page.getByRole('radio', { name: 'All' }).focus()
  await page.keyboard.press('ArrowRight')
  expect((await shown()).toSorted()).toEqual([...counts.keys()].filter((code) => code.startsWith('xs')).sort())
  expect(await page.locator('[data-apgcode="xs4_33"] path').getAttribute('d')).toMatch(/^(M[^M]+){4}$/)
  expect(calls).toEqual([])
})

it("opens an object's soup in the playground, with its rule and symmetry, and comes Back to the census", async () => {
  const plan = { seed: 'k_link', rule: 'B36/S23', symmetry: 'D4_+1', count: 5 }
  const { page, button, says, shown } = await open(plan)
  await button('Start').click()
  await says('Done')
  const cards = await shown()
  await page.locator('#census a').first().click()

  const playground = controlsOf(page)
  await playground.idle()
  expect(await page.locator('#rule').inputValue()).toBe(plan.rule)
  await playground.press('Pause')
  const [soup] = census(plan).census.find(({ apgcode }) => apgcode === cards[0]).samples
  const points = toPoints(readUniverse({ soup, symmetry: plan.symmetry })).map((point) => point.map(Number))
  await playground.shows({ points, rule: plan.rule }, (await playground.player.moment()).generation)

  await page.goBack()
  await says('Done')
  expect(await shown()).toEqual(cards)
})

it('goes on through a reload, Back and a cut connection, and counts each soup once', async () => {
  const plan = { seed: 'k_reload', count: ENDLESS }
  const { page, button, says, soups, grows, ready, download } = await open(plan, { expected: OFFLINE })
  await button('Start').click()
  await grows()
  for (const leave of [() => page.reload(), () => page.goto('/manual/jobs/').then(() => page.goBack())]) {
    const before = await soups()
    await leave()
    await ready()
    expect(await soups()).toBeGreaterThanOrEqual(before)
    await grows()
  }
  await page.context().setOffline(true)
  await button('Stop').click()
  await button('Continue').click()
  await grows()
  await button('Stop').click()
  await says('Stopped')
  expect(await download('Download CSV')).toBe(writeCensus(census({ ...plan, count: await soups() }), 'csv'))

  await page.context().setOffline(false)
  const stopped = await soups()
  await page.goto('/search/')
  await says('Stopped')
  expect(await soups()).toBe(stopped)
})

it('keeps earlier searches, and goes Back to them', async () => {
  const { page, button, says, download } = await open({ seed: 'k_first', count: 3 })
  await button('Start').click()
  await says('Done')
  await button('New seed').click()
  await button('Start').click()
  await page.getByRole('link', { name: 'B3/S23, C1, seed k_first' }).waitFor()
  await page.goBack()
  await eventually(() => page.getByLabel('Seed', { exact: true }).inputValue()).toBe('k_first')
  expect(await download('Download CSV')).toBe(writeCensus(census({ seed: 'k_first', count: 3 }), 'csv'))
})

it('follows a search on the server through a reload and a cut connection, and stops it', async () => {
  const { page, button, says, grows, soups } = await open({ seed: 'k_server', count: ENDLESS }, { expected: OFFLINE })
  await page.getByRole('radio', { name: 'The server' }).check()
  const [started] = await Promise.all([page.waitForResponse('**/v1/searches'), button('Start').click()])
  const path = started.headers().location
  try {
    await grows()
    await page.reload()
    await says('Searching on the server')
    await page.context().setOffline(true)
    await button('Stop').click()
    await says('stops as soon as it can')
    await page.context().setOffline(false)
    await says('Stopped')
    expect(await (await page.request.get(path)).json()).toMatchObject({ status: 'cancelled', soups: await soups() })
  } finally {
    await page.context().setOffline(false)
    await page.request.delete(path)
  }
})

it('offers no server where searches are closed, and says so if a link asks for it', async () => {
  const { page, button, ready } = await open({}, { expected: /401/ })
  await page.route('**/v1/limits', (route) => route.fulfill({ json: { searches: false } }))
  await page.route('**/v1/searches', (route) => route.fulfill({ status: 401, json: { code: 'unauthorized' } }))
  await Promise.all([page.waitForResponse('**/v1/limits'), page.reload()])
  await ready()
  expect(await page.locator('#where').isVisible()).toBe(false)
  await page.goto('/search/?seed=k_&where=server')
  await button('Start').click()
  await page.getByText('Search in this browser instead.').waitFor()
})

it.each([
  ['rule', 'B9/S23', '9'],
  ['rule', 'B0/S8', 'B0'],
  ['seed', 'k'.repeat(101), 'at most 100 characters'],
])('says what is wrong with a %s, and puts the cursor there', async (field, value, words) => {
  const { page, button } = await open()
  await page.locator(`#${field}`).fill(value)
  await button('Start').click()
  await eventually(() => page.locator('#fault').textContent()).toContain(words)
  expect(await page.evaluate(() => document.activeElement.id)).toBe(field)
  expect(await page.locator('#findings').isVisible()).toBe(false)
})

/** As the release that brought version 1 stored it. Never change this. */
const VERSION_1 = [
  'edgelife-search:["browser","B3/S23","C1","k_old"]',
  '{"version":1,"plan":{"rule":"B3/S23","seed":"k_old","symmetry":"C1","count":1000,"where":"browser"},' +
    '"census":{"seed":"k_old","rule":"B3/S23","symmetry":"C1","soups":2,"census":[' +
    '{"apgcode":"xs4_33","name":"block","count":7,"samples":["k_old0"]},' +
    '{"apgcode":"xp2_7","name":"blinker","count":3,"samples":["k_old0"]},' +
    '{"apgcode":"xq4_153","name":"glider","count":1,"samples":["k_old0"]}],' +
    '"unsettled":["k_old1"],"unsettledCount":1},"savedAt":1798216000000}',
]

it('opens a record of version 1, accessibly in both themes and on a phone', async () => {
  const { page, says, shown } = await open({}, { viewport: { width: 320, height: 700 } })
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), VERSION_1)
  await page.reload()
  await says('Stopped after 2 of 1,000 soups.')
  expect(await shown()).toEqual(['xq4_153', 'xp2_7', 'xs4_33'])
  expect(await page.getByRole('link', { name: 'k_old1' }).getAttribute('href')).toContain('/playground/?soup=k_old1&')
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320)
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme })
    await page.locator(`html[data-theme="${colorScheme}"]`).waitFor()
    expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([])
  }
})

it("leaves a later release's record alone, and says that the census is not kept", async () => {
  const { page, button, says } = await open({ seed: 'k_old', count: 2 })
  const [key, later] = [VERSION_1[0], '{"version":2}']
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, later])
  await button('Start').click()
  await says('Done')
  await page.getByText('cannot keep the census').waitFor()
  expect(await page.evaluate((key) => localStorage.getItem(key), key)).toBe(later)
})
