/** A blog on another origin, whose pages hold the player's script tag. */

import { once } from 'node:events'
import { createServer } from 'node:http'
import { afterAll, beforeAll } from 'vitest'
import { playerIn } from './player-support.ts'
import { ORIGIN } from './support.ts'

const BASE = "default-src 'none'; img-src data:; connect-src http://127.0.0.1:*"
export const POLICIES = {
  strict: `${BASE}; script-src ${ORIGIN}; require-trusted-types-for 'script'`,
  noWorker: `${BASE}; script-src ${ORIGIN} 'wasm-unsafe-eval'`,
  noWasm: `${BASE}; script-src ${ORIGIN}; worker-src blob:`,
  /** What the manual asks for. */
  engine: `${BASE}; script-src ${ORIGIN} 'wasm-unsafe-eval'; worker-src blob:`,
}

/** Returns `publish(html, options)`, which gives a page's address. */
export function useBlog() {
  const pages = []
  const blog = createServer((request, response) => {
    const { html = '', policy = BASE } = pages[request.url.slice(1)] ?? {}
    response.writeHead(200, { 'Content-Type': 'text/html', 'Content-Security-Policy': policy }).end(html)
  })
  beforeAll(() => once(blog.listen(0, '127.0.0.1'), 'listening'))
  afterAll(() => blog.close())

  return function publish(body, { script = '', policy = POLICIES.strict } = {}) {
    const head = '<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
    const html = `${head}<script ${script} src="${ORIGIN}/v1/player.js"></script>${body}`
    return `http://127.0.0.1:${blog.address().port}/${pages.push({ html, policy }) - 1}`
  }
}

/** Returns `embed(html, options)`. `prepare` runs before the page loads. `refused` allows for errors that it provokes. */
export function useEmbed(open) {
  const publish = useBlog()
  return async function embed(html, { prepare, refused = '$^', script, policy, ...options } = {}) {
    const address = publish(html, { script, policy })
    const expected = new RegExp(`^${address}$|^blob:|${refused}`)
    const page = await open('about:blank', { viewport: { width: 640, height: 600 }, expected, ...options })
    await prepare?.(page)
    await page.goto(address)
    return { page, player: playerIn(page) }
  }
}
