/** Who is calling, as far as that can be known. */

import type { Bindings } from '../bindings.ts'

const LOOPBACK_ADDRESS = /^(?:(?:::ffff:)?127(?:\.\d{1,3}){3}|::1)$/
const LOOPBACK_HOST = /^https?:\/\/(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::\d+)?\//

/** A proxy on the same machine connects from loopback on behalf of anyone. These are how it says so. */
const PROXY_HEADERS = ['Forwarded', 'X-Forwarded-For', 'X-Real-IP']

/**
 * The caller's address, or undefined where nothing vouches for it. Cloudflare overwrites the header, but under any
 * other host a caller can write it. `cf` tells the two apart: the runtime sets it, and no header can.
 */
export const addressOf = (request: Request): string | undefined =>
  (request.cf && request.headers.get('CF-Connecting-IP')) || undefined

/**
 * Whether the caller is on the server's own machine. Never true outside the Workers runtime.
 *
 * The local runtime keeps an address that the caller wrote, so it proves nothing unless the server listens on loopback
 * alone. The host must be loopback too, which keeps out a page whose own name has been pointed at 127.0.0.1.
 */
export const isLoopback = (request: Request, bindings: Bindings): boolean =>
  String(bindings.LISTENS_ON_LOOPBACK) === 'true' &&
  LOOPBACK_HOST.test(request.url) &&
  LOOPBACK_ADDRESS.test(addressOf(request) ?? '') &&
  !PROXY_HEADERS.some((name) => request.headers.has(name))

/**
 * Whether a browser sent the request for a page of another origin. A page can neither set nor remove these headers.
 * An image or a link sends no `Origin`, and an old browser no `Sec-Fetch-Site`, so both are read.
 */
export function isFromAnotherOrigin({ headers, url }: Request): boolean {
  const [origin, site] = [headers.get('Origin'), headers.get('Sec-Fetch-Site')]
  if (origin !== null && origin !== new URL(url).origin) return true
  return site !== null && site !== 'same-origin' && site !== 'none'
}
