/** The gallery's filter and anchors, and the pages that list a section. */

import { expect, it } from 'vitest'
import { useBrowser } from './support.ts'

const open = useBrowser()

const STILL = { reducedMotion: 'reduce' }

const filterOf = (page) => page.getByLabel('Filter the patterns')
const shownIn = (page) => page.locator('main li:not([hidden]) h3').allTextContents()

it.each([
  ['oscillators', 'pulsar', 'block'],
  ['still lifes', 'block', 'pulsar'],
  ["Kok's galaxy", 'koks-galaxy', 'pulsar'],
  ['Kok’s Galaxy', 'koks-galaxy', 'pulsar'],
  ['bee hive', 'beehive', 'pulsar'],
  ['Larger than Life', 'bosco', 'wireworld-diode'],
  ['rpentomino', 'r-pentomino', 'pulsar'],
])('the filter "%s" finds %s and not %s', async (query, found, other) => {
  const page = await open('/gallery/', STILL)
  await filterOf(page).fill(query)
  const shown = await shownIn(page)
  expect(shown).toContain(found)
  expect(shown).not.toContain(other)
})

it('offers links only to the kinds that the filter leaves', async () => {
  const page = await open('/gallery/', STILL)
  await filterOf(page).fill("Kok's galaxy")
  expect(await page.getByRole('navigation', { name: 'Kinds' }).getByRole('link').allTextContents()).toEqual([
    'Oscillators',
  ])
})

it('keeps the filter through Back and a reload', async () => {
  const page = await open('/gallery/', STILL)
  await filterOf(page).fill('gosper')
  const shown = await shownIn(page)
  await page.goto('/manual/')
  for (const move of [() => page.goBack(), () => page.reload()]) {
    await move()
    await expect.poll(() => filterOf(page).inputValue()).toBe('gosper')
    expect(await shownIn(page)).toEqual(shown)
  }
})

it.each([1280, 360])('an anchor shows its picture at %d px, whatever the filter', async (width) => {
  const page = await open('/gallery/?q=gosper#pulsar', { ...STILL, viewport: { width, height: 740 } })
  const header = await page.locator('header').first().boundingBox()
  const picture = page.locator('li:has(#pulsar) img')
  await expect.poll(async () => (await picture.boundingBox())?.y).toBeLessThan(300)
  expect((await picture.boundingBox()).y).toBeGreaterThanOrEqual(header.y + header.height)
  expect(await filterOf(page).inputValue()).toBe('')
})

it.each([
  ['/tutorial/', 'The four rules', '/tutorial/four-rules/'],
  ['/manual/', 'Quick start', '/manual/quick-start/'],
])('%s lists its pages', async (path, name, first) => {
  const page = await open(path)
  await page.locator('main').getByRole('link', { name }).click()
  await page.waitForURL(`**${first}`)
})
