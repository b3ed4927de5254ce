/**
 * Debian's Firefox and WebKit behind one small interface: `goto(url)`, `evaluate(function, ...values)`,
 * `click(x, y)` in the viewport's pixels, and `close()`. Values go both ways as JSON, so no bigints.
 */

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import puppeteer from 'puppeteer-core'
import { vi } from 'vitest'
import { freePort } from '../bench/load-heap.ts'

async function firefox() {
  const executablePath = process.env.FIREFOX ?? '/usr/bin/firefox-esr'
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 100_000 })
  const page = await browser.newPage()
  await page.setViewport({ width: 1280, height: 900 })
  return {
    goto: (url) => page.goto(url),
    evaluate: (run, ...values) => page.evaluate(run, ...values),
    click: (x, y) => page.mouse.click(x, y),
    close: () => browser.close(),
  }
}

/** WebKitGTK has no headless mode, so it gets a virtual screen. Its driver speaks classic WebDriver. */
async function webkit() {
  const port = await freePort()
  const driver = spawn('xvfb-run', ['--auto-servernum', 'WebKitWebDriver', `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
  })
  await once(driver, 'spawn')
  const stop = () => process.kill(-driver.pid)
  async function command(path, body, method = body ? 'POST' : 'GET') {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) })
    const { value } = await response.json()
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`)
    return value
  }
  async function begin() {
    await vi.waitFor(() => command('status'), { timeout: 60_000 })
    return `session/${(await command('session', { capabilities: {} })).sessionId}`
  }
  const session = await begin().catch((error) => {
    stop()
    throw error
  })
  return {
    goto: (url) => command(`${session}/url`, { url }),
    evaluate: (run, ...args) => command(`${session}/execute/sync`, { script: `return (${run})(...arguments)`, args }),
    click(x, y) {
      const move = { type: 'pointerMove', x: Math.round(x), y: Math.round(y) }
      const actions = [move, { type: 'pointerDown', button: 0 }, { type: 'pointerUp', button: 0 }]
      return command(`${session}/actions`, { actions: [{ type: 'pointer', id: 'mouse', actions }] })
    },
    close: () => command(session, undefined, 'DELETE').finally(stop),
  }
}

export const OTHER_BROWSERS = { firefox, webkit }
