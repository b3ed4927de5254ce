/** The headers that every answer of the API carries. Hono's `secureHeaders` would forbid embedding its pictures. */

import type { MiddlewareHandler } from 'hono'

const HEADERS = Object.entries({
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Expose-Headers': 'ETag, Retry-After, Location, Cache-Status',
  'Cross-Origin-Resource-Policy': 'cross-origin',
  // Files and SVG carry the caller's text, which a browser must neither take for a page nor run.
  'X-Content-Type-Options': 'nosniff',
  'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox",
})

export const commonHeaders: MiddlewareHandler = async (c, next) => {
  await next()
  const { headers } = c.res
  for (const [name, value] of HEADERS) headers.set(name, value)
  // Only an answer that says otherwise may be kept: jobs and limits depend on the moment, and on who asks.
  if (!headers.has('Cache-Control')) headers.set('Cache-Control', 'no-store')
}
