/**
 * The account of the memory that requests and jobs hold: bodies coming in, patterns that are read, answers going out,
 * and the checkpoints of a running slice. All that run in one isolate share its 128 MB, so the total is capped.
 *
 * Nothing here waits for a timer or for its holder. The runtime may drop a request without running its `finally`,
 * so whoever needs room takes it from those that have stalled.
 */

import { MIB } from '../life/index.ts'
import { TryLaterError } from './try-later.ts'

export const MAX_BYTES_IN_FLIGHT = 18 * MIB

/** Less than this is not counted, so that a small request is never refused. */
export const MIN_COUNTED_BYTES = 256 * 1024

/** A transfer has stalled when it falls this far behind the least rate. Being ahead of that rate earns no more. */
const MAX_LAG_MS = 10_000

/** The least rate of a transfer: 128 kB a second. */
const BYTES_PER_MS = 128

/** A stalled transfer must catch up by as much as this to count as moving again, so a trickle does not revive it. */
const MAX_CATCH_UP_MS = 1000

/** The greatest share of elapsed time that is discounted, so that transfers stall even in an isolate that never rests. */
const MAX_DISCOUNTED_SHARE = 0.75

const WORK_PER_MS = 1e6
const RETRY_SECONDS = 1

const leases = new Set<Lease>()
let heldBytes = 0
const clock = { ms: 0, readAt: 0, discountMs: 0 }

export const bytesInFlight = (): number => heldBytes

let isolate: string | undefined

/** Tells whether two ends of a call share this account. Made on first use, as start-up code has no random numbers. */
export function isolateId(): string {
  isolate ??= crypto.randomUUID()
  return isolate
}

/** No byte can move while the isolate computes, and that time must not count against any client. */
export function discountWork(units: number): void {
  clock.discountMs = Math.min(MAX_LAG_MS, clock.discountMs + units / WORK_PER_MS)
}

/** Milliseconds, less those that are discounted. A Worker's own clock shows computing only after its next I/O. */
function now(): number {
  const elapsed = Math.max(0, Date.now() - clock.readAt)
  const discounted = Math.min(clock.discountMs, elapsed * MAX_DISCOUNTED_SHARE)
  clock.readAt = Date.now()
  clock.discountMs -= discounted
  clock.ms += elapsed - discounted
  return clock.ms
}

export const stalled = (): TryLaterError =>
  new TryLaterError('busy', 'The request stalled, and another needed its memory.', RETRY_SECONDS)

/** One holder's share of the bytes in flight. */
export class Lease {
  #bytes = 0
  #stallsAt = 0
  #isEvicted = false
  readonly #onEvict: (() => void) | undefined

  /** `onEvict` frees the memory. It runs within another request, so it may do no I/O. */
  constructor(onEvict?: () => void) {
    this.#onEvict = onEvict
  }

  get isEvicted(): boolean {
    return this.#isEvicted
  }

  /** Holds so many bytes from now on, if there is room. */
  tryHold(bytes: number): boolean {
    if (this.#isEvicted) return false
    if (this.#bytes === 0) {
      if (bytes < MIN_COUNTED_BYTES) return true
      this.#stallsAt = now() + MAX_LAG_MS
    }
    const fits = (): boolean => heldBytes - this.#bytes + bytes <= MAX_BYTES_IN_FLIGHT
    for (const other of leases) {
      if (fits()) break
      if (other !== this && other.#stallsAt < now()) other.#evict()
    }
    if (!fits()) return false
    heldBytes += bytes - this.#bytes
    this.#bytes = bytes
    leases.add(this)
    return true
  }

  /** @throws TryLaterError if there is no room. */
  hold(bytes: number): void {
    if (this.tryHold(bytes)) return
    if (this.#isEvicted) throw stalled()
    const cause =
      `The request needs ${bytes} bytes of memory, and others hold ${heldBytes - this.#bytes} ` +
      `of the ${MAX_BYTES_IN_FLIGHT} that all share.`
    throw new TryLaterError('busy', cause, RETRY_SECONDS)
  }

  /** Notes that the client has sent or taken so many bytes. */
  moved(bytes: number): void {
    const time = now()
    const from = Math.max(time - MAX_CATCH_UP_MS, this.#stallsAt)
    this.#stallsAt = Math.min(time + MAX_LAG_MS, from + bytes / BYTES_PER_MS)
  }

  /** Gives the bytes back. Calling it again does no harm. */
  end(): void {
    heldBytes -= this.#bytes
    this.#bytes = 0
    leases.delete(this)
  }

  #evict(): void {
    this.end()
    this.#isEvicted = true
    this.#onEvict?.()
  }
}
