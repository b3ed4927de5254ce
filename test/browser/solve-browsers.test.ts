/** The sandbox in the browsers other than Chromium, whose frames, workers and stack traces differ. */

import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest'
import { OTHER_BROWSERS } from './other-browsers.ts'
import { BOUNDED } from './solve-support.ts'
import { ORIGIN } from './support.ts'

vi.setConfig({ testTimeout: 240_000 })

describe.each(Object.keys(OTHER_BROWSERS))('in %s', (name) => {
  let browser
  beforeAll(async () => {
    browser = await OTHER_BROWSERS[name]()
    await browser.goto(`${ORIGIN}/check/`)
    await vi.waitUntil(() => browser.evaluate(() => Boolean(customElements.get('life-solve'))), { timeout: 60_000 })
  })
  afterAll(() => browser?.close())

  /** The code arrives as it does from another tab. */
  async function attempt(language, code) {
    await browser.evaluate(
      (language, code) => {
        document.querySelector(`life-solve input[value="${language}"]`).click()
        localStorage.setItem(`edgelife.solve.v1.code.bounded.${language}`, code)
        dispatchEvent(new StorageEvent('storage'))
        document.querySelector('life-solve .run').click()
      },
      language,
      code,
    )
    const textOf = (part) => browser.evaluate((part) => document.querySelector(`life-solve ${part}`).textContent, part)
    await expect.poll(() => textOf('.run'), { timeout: 200_000, interval: 300 }).toBe('Run')
    return textOf('.findings')
  }

  it("gives an exception's line, refuses a request, and runs again after an endless loop", async () => {
    expect(await attempt('typescript', 'type A = 1\nfunction gameOfLife(board: A) {\n  board[99][0]\n}')).toContain(
      'Line 3',
    )
    const request = `const r = new XMLHttpRequest(); r.open('GET', '${ORIGIN}/v1/limits', false)
      try { r.send() } catch {}
      console.log('status', r.status, 'origin', origin)`
    expect(await attempt('javascript', request)).toContain('status 0 origin null')
    expect(await attempt('javascript', 'for (;;);')).toContain('stopped after 5 seconds')
    expect(await attempt('javascript', BOUNDED.JavaScript)).toMatch(/^All \d+ cases pass/)
  })

  it('runs Python', async () => {
    expect(await attempt('python', BOUNDED.Python)).toMatch(/^All \d+ cases pass/)
  })
})
