/** Opening and driving the playground from a test. */

import { readFile } from 'node:fs/promises'
import { cellsAt, eventually, playerIn } from '../player-support.ts'
import { useBrowser } from '../support.ts'

export const GLIDER = { pattern: 'glider' }

/** The errors that the browser logs while its connection is cut. */
export const OFFLINE = /ERR_INTERNET_DISCONNECTED|ERR_FAILED/

export const pointsOf = (cells) => cells.map((cell) => cell.split(',').map(Number))

/** The controls of a page that shows the playground. */
export function controlsOf(page) {
  const player = playerIn(page)
  const button = (name) => page.getByRole('button', { name, exact: true })
  const idle = () => page.locator('#playground:not([inert])[data-busy="false"]').waitFor({ state: 'attached' })
  /** Waits for any change that it makes, unless told not to. */
  async function press(name, { waits = true } = {}) {
    await button(name).click()
    if (waits) await idle()
  }
  return {
    page,
    player,
    button,
    idle,
    press,
    notice: () =>
      page.locator('#notice').evaluate((notice) => (notice.hidden ? '' : notice.firstElementChild.textContent)),
    shows: (input, generation) =>
      eventually(() => player.moment().catch(() => {})).toEqual({
        generation: BigInt(generation),
        cells: cellsAt(input, generation),
      }),
    has: (cells) => eventually(async () => (await player.cells()).toSorted()).toEqual(cells.toSorted()),
    async keys(...keys) {
      for (const key of keys) await page.keyboard.press(key)
    },
    async reload() {
      await page.reload()
      await idle()
    },
    /** `goBack` alone also resolves when the page that is being left changes its address. */
    async back() {
      await Promise.all([page.waitForEvent('load'), page.goBack()])
      await idle()
    },
    async jump(target) {
      await page.getByLabel('Jump to generation').fill(target)
      await button('Go').click()
    },
    async choose(name) {
      await page.locator('#choose').click()
      await page.getByLabel('Search the patterns').fill(name)
      await page.locator('#results:not([aria-busy]) .entry', { has: page.getByText(name, { exact: true }) }).click()
      await idle()
    },
    async copy(name) {
      await page.locator('#copied').evaluate((field) => Object.assign(field, { value: '' }))
      await button(name).click()
      await eventually(() => page.locator('#copied').inputValue()).not.toBe('')
      return page.locator('#copied').inputValue()
    },
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent('download'), button(`Download ${name}`).click()])
      return readFile(await file.path(), 'latin1')
    },
  }
}

/** Returns `playground(link, options)`. Reduced motion keeps the page still until the test plays it. */
export function usePlayground() {
  const open = useBrowser()
  return async function playground(link = '', { before = undefined, ...options } = {}) {
    const permissions = ['clipboard-read', 'clipboard-write']
    const page = await open('about:blank', { reducedMotion: 'reduce', permissions, ...options })
    page.setDefaultTimeout(60_000)
    await before?.(page)
    await page.goto(`/playground/${link}`)
    const controls = controlsOf(page)
    await controls.idle()
    return controls
  }
}

/** Holds back every call to the API's `evolve`, until the function that it returns is called. */
export async function holdEvolve(page) {
  const gate = Promise.withResolvers()
  await page.route('**/v1/evolve*', async (route) => {
    await gate.promise
    await route.continue().catch(() => {})
  })
  return gate.resolve
}
