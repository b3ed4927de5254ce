/** Who is calling, as far as that can be known. */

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
 * Whether the caller is on the server's own machine. Never true outside the Workers runtime. The host must be
 * loopback too, which keeps out a page whose own name has been pointed at 127.0.0.1.
 */
export const isLoopback = (request: Request): boolean =>
  LOOPBACK_HOST.test(request.url) &&
  LOOPBACK_ADDRESS.test(addressOf(request) ?? '') &&
  !PROXY_HEADERS.some((name) => request.headers.has(name))
