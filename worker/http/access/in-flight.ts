/**
 * The memory that requests hold while they wait: bodies coming in, patterns that are read, answers going out.
 * All requests of an isolate share its 128 MB, so together they may hold only so much.
 *
 * Nothing here waits for a timer or for its holder. The runtime may drop a request without running its `finally`,
 * so whoever needs room takes it from those that have stalled.
 */

import { MIB } from '../../life/index.ts'
import { TryLaterError } from './try-later.ts'

export const MAX_BYTES_IN_FLIGHT = 24 * MIB

/** Less than this is not counted, so that a small request is never refused. */
export const MIN_COUNTED_BYTES = 256 * 1024

/** A transfer starts with this much time in hand, and can never save up more. */
const PATIENCE_MS = 10_000

/** Each byte that moves earns time at this rate: about 128 kB a second keeps a transfer going. */
const BYTES_PER_MS = 128

/** A transfer that has stalled must make up this much, so that a trickle does not revive it. */
const MOST_OWED_MS = 1000

/** However much is computed, the rest of the time counts, so that a stalled client is found out in the end. */
const MOST_EXCUSED_SHARE = 0.75

const WORK_PER_MS = 1e6
const RETRY_SECONDS = 1

const leases = new Set<Lease>()
let heldBytes = 0
const clock = { ms: 0, readAt: 0, excusedMs: 0 }

export const bytesInFlight = (): number => heldBytes

/** No byte can move while the isolate computes, and that time must not count against any client. */
export function excuseWork(units: number): void {
  clock.excusedMs = Math.min(PATIENCE_MS, clock.excusedMs + units / WORK_PER_MS)
}

/** Milliseconds, less those that are excused. A Worker's own clock shows computing only after its next I/O. */
function now(): number {
  const elapsed = Math.max(0, Date.now() - clock.readAt)
  const excused = Math.min(clock.excusedMs, elapsed * MOST_EXCUSED_SHARE)
  clock.readAt = Date.now()
  clock.excusedMs -= excused
  clock.ms += elapsed - excused
  return clock.ms
}

export const stalled = (): TryLaterError =>
  new TryLaterError('busy', 'The request stalled, and another needed its memory.', RETRY_SECONDS)

/** One holder's share of the bytes in flight. */
export class Lease {
  #bytes = 0
  #stallsAt = 0
  #isEvicted = false
  readonly #letGo: (() => void) | undefined

  /** `letGo` frees the memory on eviction. It runs within another request, so it may do no I/O. */
  constructor(letGo?: () => void) {
    this.#letGo = letGo
  }

  get isEvicted(): boolean {
    return this.#isEvicted
  }

  /** Holds so many bytes from now on, if there is room. */
  tryHold(bytes: number): boolean {
    if (this.#isEvicted) return false
    if (this.#bytes === 0) {
      if (bytes < MIN_COUNTED_BYTES) return true
      this.#stallsAt = now() + PATIENCE_MS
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
    const from = Math.max(time - MOST_OWED_MS, this.#stallsAt)
    this.#stallsAt = Math.min(time + PATIENCE_MS, from + bytes / BYTES_PER_MS)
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
    this.#letGo?.()
  }
}
