/** Entity tags. They are made from the input, so that one can be checked before its answer is computed. */

import { VERSION } from '#version'
import type { Pattern } from '../../life/index.ts'
import type { RouteContext } from '../route.ts'

/** For SHA-256 on a processor without instructions for it. */
const WORK_PER_BYTE = 3

/** An answer changes only with a deployment, so this is how long a browser may go on showing the earlier one's. */
const REUSABLE = 'public, max-age=3600'

const encoder = new TextEncoder()
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'))

async function sha256(data: Uint8Array | Uint32Array): Promise<string> {
  let hex = ''
  for (const byte of new Uint8Array(await crypto.subtle.digest('SHA-256', data))) hex += HEX[byte]
  return hex
}

const withBigints = (_: string, value: unknown): unknown => (typeof value === 'bigint' ? `${value}n` : value)

export const workOfHashing = ({ words }: Pattern): number => words.byteLength * WORK_PER_BYTE

/** A hash of the version, the cells, and `facts`: plain data that holds all else that the answer depends on. */
export async function keyOf(facts: readonly unknown[], pattern?: Pattern): Promise<string> {
  const cells = pattern && [await sha256(pattern.words), pattern.layers, pattern.level, pattern.x, pattern.y]
  return sha256(encoder.encode(JSON.stringify([VERSION, cells, facts], withBigints)))
}

export const forbidsStoring = (c: RouteContext): boolean =>
  /(?:^|,)\s*no-store\s*(?:,|$)/i.test(c.req.raw.headers.get('Cache-Control') ?? '')

/** Marks an answer as the one for this key. Without a key it stays unmarked, and so is not stored. */
export function tagged(answer: Response, key: string | undefined): Response {
  if (!key) return answer
  answer.headers.set('ETag', `"${key}"`)
  answer.headers.set('Cache-Control', REUSABLE)
  return answer
}

/** A 304, if the caller has this answer already. Weak tags count, since Cloudflare weakens one when it compresses. */
export function notModified(c: RouteContext, key: string | undefined): Response | undefined {
  const isKnown = key && c.req.raw.headers.get('If-None-Match')?.includes(`"${key}"`)
  return isKnown ? tagged(new Response(null, { status: 304 }), key) : undefined
}
