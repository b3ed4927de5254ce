/**
 * What a search is, to front ends and to its Durable Objects alike. `Search` is stored as it stands, and outlives a
 * deployment: a field may be added as optional, but any other change is a new version, with a converter for the old.
 */

import type { SoupRange, Tally } from '../census/index.ts'
import type { Namespace, SlotsHandle } from '../durable/calls.ts'
import { MIB } from '../life/index.ts'
import type { Answer } from '../operations/index.ts'
import type { IntegerStyle } from '../operations/schemas/integer.ts'
import type { Allowance, Ledger } from './ledger.ts'

export const SEARCH_VERSION = 1

/** The most that a search's census may take as an answer. It takes less in storage. */
export const MAX_SEARCH_BYTES = 4 * MIB

export interface Order {
  readonly id: string
  readonly range: SoupRange
  readonly integers: IntegerStyle
}

export interface Search extends Ledger {
  readonly version: number
  readonly order: Order
  /** How many tallies are stored. The census is all of them merged. */
  readonly tallies: number
  /** Their `answerBytes`, added up. */
  readonly bytes: number
  /** For how long the coordinator's alarms have come without a soup being counted, in milliseconds. */
  readonly silentMs: number
}

export interface Progress {
  readonly search: Omit<Search, 'ranges'>
  /** How many workers hold a lease. */
  readonly workers: number
  /** Whether the search is running, has lost its alarm, and cannot store a new one. */
  readonly isStuck: boolean
}

/** A lease as its worker sees it. Work is in the units of `Budget`. */
export interface Assignment {
  readonly range: SoupRange
  readonly work: number
  readonly slice: number
}

/** The tally of the soups from `start` on, which may be fewer than were leased. */
export interface Report {
  readonly start: number
  readonly tally: Tally
  readonly work: number
}

/** A search's coordinator. Undefined means that there is no such search, or no longer. Any call may be repeated. */
export interface SearchHandle extends SlotsHandle {
  start(order: Order, allowance: Allowance): Promise<Progress | undefined>
  progress(): Promise<Progress | undefined>
  cancel(): Promise<Progress | undefined>
  /** The census so far. */
  result(integers: IntegerStyle): Promise<Answer | 'no-room' | undefined>
  /** Undefined too if there is nothing for that worker to do. */
  lease(worker: number): Promise<Assignment | undefined>
  /** After `no-room` the report is still wanted. */
  report(report: Report): Promise<'counted' | 'ignored' | 'no-room'>
}

export interface WorkerHandle {
  /** Has it take leases from the search, as the worker of that number, until there are none. */
  wake(search: string, worker: number): Promise<void>
}

export interface SearchBindings {
  readonly SEARCHES: Namespace<SearchHandle>
  readonly SEARCH_WORKERS: Namespace<WorkerHandle>
}

/** In JSON, beside its apgcode and its samples: an entry's member names, its name and its count. */
const BYTES_PER_ENTRY = 128

/** At least the size of the tally's lists in an answer, where each soup is a whole seed. */
export function answerBytes({ objects, unsettled }: Tally, { seed, start, count }: SoupRange): number {
  const bytesPerSeed = new TextEncoder().encode(JSON.stringify(seed + (start + count))).length + 1
  return objects.reduce(
    (bytes, { apgcode, samples }) => bytes + BYTES_PER_ENTRY + apgcode.length + samples.length * bytesPerSeed,
    unsettled.length * bytesPerSeed,
  )
}
