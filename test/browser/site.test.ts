/** A newcomer's first tasks: the front page, the gallery, search, and a wrong address. */

import { expect, it } from 'vitest'
import { listPatterns } from '../../worker/library.ts'
import { ORIGIN, useBrowser } from './support.ts'

const open = useBrowser()

const PATIENCE = { timeout: 30_000 }

it('shows a living pattern on the front page, even without the API', async () => {
  const page = await open('/404', { viewport: { width: 375, height: 667 } })
  await page.route(/\/v1\/(?!player\.js)/, () => {})
  await page.goto('/')
  const player = page.locator('life-player').first()
  const generation = () => player.evaluate((element) => Number(element.generation ?? 0))
  await expect.poll(generation, PATIENCE).toBeGreaterThan(0)
  const first = await generation()
  await expect.poll(generation, PATIENCE).toBeGreaterThan(first)
})

it('shows and copies a curl line for the host that served it', async () => {
  const page = await open('/', { permissions: ['clipboard-read', 'clipboard-write'] })
  const shown = await page.locator('pre').first().textContent()
  expect(shown).toContain(`curl '${ORIGIN}/v1/`)
  await page.getByTitle('Copy to clipboard').first().click()
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText()), PATIENCE).toBe(shown)
})

it('shows the whole library in the gallery without calling the API', async () => {
  const page = await open('/404')
  const calls = []
  page.on('request', (request) => request.url().includes('/v1/') && calls.push(request.url()))
  await page.goto('/gallery/')
  const names = await page.locator('main h3').allTextContents()
  expect(names.sort()).toEqual(
    listPatterns('', { allRules: true })
      .map(({ name }) => name)
      .sort(),
  )
  expect(
    await page
      .locator('main img')
      .first()
      .evaluate((image) => image.decode().then(() => image.naturalWidth)),
  ).toBeGreaterThan(0)
  expect(calls).toEqual([])
})

it('filters the gallery, and opens a pattern in the playground', async () => {
  const page = await open('/gallery/')
  await page.getByLabel('Filter the patterns').fill('no such thing')
  expect(await page.locator('main').getByRole('heading', { level: 2 }).count()).toBe(0)
  expect(await page.locator('#count').textContent()).toBe('No patterns')
  await page.getByLabel('Filter the patterns').fill('LWSS')
  await page.getByRole('link', { name: 'lightweight-spaceship' }).click()
  await page.waitForURL('**/playground/**')
  const source = () => page.locator('life-player').evaluate((player) => player.source?.pattern)
  await expect.poll(source, PATIENCE).toBe('lightweight-spaceship')
})

it('keeps the gallery still for a reader who prefers that, until they ask', async () => {
  const page = await open('/gallery/', { reducedMotion: 'reduce' })
  const picture = () =>
    page
      .locator('main img')
      .first()
      .evaluate(({ currentSrc }) => currentSrc)
  await expect.poll(picture, PATIENCE).toMatch(/\.svg$/)
  await page.getByLabel('Animate').check()
  await expect.poll(picture, PATIENCE).toMatch(/\.gif$/)
  await page.getByLabel('Animate').uncheck()
  await expect.poll(picture, PATIENCE).toMatch(/\.svg$/)
})

async function searchFor(query) {
  const page = await open('/tutorial/')
  // Starlight makes the search box when the browser is first idle.
  await page.locator('dialog input').waitFor({ state: 'attached' })
  await page.getByRole('button', { name: 'Search' }).click()
  await page.getByRole('dialog').getByRole('textbox').fill(query)
  return page
}

it('finds a page by searching', async () => {
  const page = await searchFor('Klein bottle')
  await page.getByRole('dialog').getByRole('link', { name: 'Rules and grids' }).click()
  await page.waitForURL('**/manual/rules/')
})

it.each([
  ['torus', '/manual/rules/'],
  ['rate limit', '/manual/caching/'],
])('a search for %s leads with the advice', async (query, path) => {
  const page = await searchFor(query)
  expect(await page.getByRole('dialog').getByRole('link').first().getAttribute('href')).toBe(path)
})

it('has a page for a wrong address, and a problem for a wrong route', async () => {
  const page = await open('/404', { expected: /404.*\/nothing/ })
  expect((await page.goto('/nothing/here')).status()).toBe(404)
  expect(await page.getByRole('heading', { level: 1 }).textContent()).toContain('Nothing lives here')
  expect(await (await fetch(`${ORIGIN}/v1/nothing`)).json()).toMatchObject({ code: 'not-found' })
})
