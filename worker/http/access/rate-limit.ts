/** The limit on requests from one address. Each request is counted at most once, and before any costly work. */

import { TryLaterError } from '../../memory/try-later.ts'
import { logFault } from '../log.ts'
import type { RouteContext } from '../route.ts'
import { addressOf, isLoopback } from './client.ts'

/** The binding does not say when its period ends, and the longest is a minute. */
const RETRY_SECONDS = 60

const IPV6_GROUPS = 8
const NETWORK_GROUPS = 4

/** An IPv6 subscriber has a whole /64 to choose addresses from, so that counts as one. */
function keyOf(address: string): string {
  if (address.includes('.')) return address
  const [head, tail = []] = address.split('::').map((half) => (half ? half.split(':') : []))
  const zeros = Array.from({ length: IPV6_GROUPS - head.length - tail.length }, () => '0')
  return `${[...head, ...zeros, ...tail].slice(0, NETWORK_GROUPS).join(':')}::/64`
}

/** The address that this request counts against; undefined if it counts against none. */
export function limitedAddress(c: RouteContext): string | undefined {
  return c.env?.RATE_LIMITER && !isLoopback(c.req.raw, c.env) ? addressOf(c.req.raw) : undefined
}

const charges = new WeakMap<Request, Promise<void>>()

async function count(c: RouteContext, address: string): Promise<void> {
  const key = keyOf(address)
  // A limiter that is down must not take the service with it.
  const outcome = await c.env.RATE_LIMITER?.limit({ key }).catch((error: unknown) => logFault(c, 'rate-limiter', error))
  if (outcome?.success === false) {
    throw new TryLaterError('rate-limited', `Too many requests have come from ${key}.`, RETRY_SECONDS)
  }
}

/** Counts the request, unless it is exempt or counted already. @throws TryLaterError if it is one too many. */
export function charge(c: RouteContext): Promise<void> | undefined {
  const address = limitedAddress(c)
  if (!address) return undefined
  const charged = charges.get(c.req.raw) ?? count(c, address)
  charges.set(c.req.raw, charged)
  return charged
}
