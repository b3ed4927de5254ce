/** What the browser tests share: one Worker for the whole run, Chromium, and pages that note what goes wrong. */

import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest'
import { launchChromium } from '../support/chromium.ts'

/** The Worker that serves the site and the API, without a slash at the end. */
export const ORIGIN = inject('origin')

export { launchChromium }

/**
 * Keeps a browser for the calling file, and returns `open(path, options)`, which gives a page for one test.
 * That test fails if the page throws, logs an error or asks anything of another host.
 * `expected` matches the errors that it provokes on purpose; the other options are Playwright's, for a context.
 */
export function useBrowser() {
  let browser
  beforeAll(async () => {
    browser = await launchChromium()
  })
  afterAll(() => browser?.close())

  return async function open(path, { expected = undefined, ...options } = {}) {
    const context = await browser.newContext({ baseURL: ORIGIN, viewport: { width: 1280, height: 900 }, ...options })
    const faults = []
    context.on('weberror', (event) => faults.push(event.error().message))
    context.on('console', (line) => line.type() === 'error' && faults.push(`${line.text()} ${line.location().url}`))
    context.on('request', (request) => new URL(request.url()).origin === ORIGIN || faults.push(request.url()))
    onTestFinished(async () => {
      await context.close()
      expect(faults.filter((fault) => !expected?.test(fault))).toEqual([])
    })
    const page = await context.newPage()
    await page.goto(path)
    return page
  }
}
