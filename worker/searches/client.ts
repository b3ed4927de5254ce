/** Searches as a front end uses them. Undefined means that there is no such search. All may throw TryLaterError. */

import { callJob, callObject, claimSlot } from '../durable/calls.ts'
import { Lease } from '../memory/in-flight.ts'
import { TryLaterError } from '../memory/try-later.ts'
import type { Answer } from '../operations/index.ts'
import type { IntegerStyle } from '../operations/schemas/integer.ts'
import type { Allowance } from './ledger.ts'
import type { Order, Progress, SearchBindings } from './search.ts'

type Searches = SearchBindings['SEARCHES']

const STUCK_RETRY_SECONDS = 60
const NO_ROOM_RETRY_SECONDS = 1

export async function startSearch(
  searches: Searches,
  order: Omit<Order, 'id'>,
  allowance: Allowance,
  maxRunningSearches: number,
): Promise<Progress> {
  const id = crypto.randomUUID()
  await claimSlot(searches, id, maxRunningSearches, 'searches')
  const progress = await callObject(searches, id, (object) => object.start({ ...order, id }, allowance))
  if (!progress) throw new Error('A search was gone as soon as it had started')
  return progress
}

/** A search that cannot go on is never passed off as running. */
export async function searchProgress(searches: Searches, id: string): Promise<Progress | undefined> {
  const progress = await callJob(searches, id, (object) => object.progress())
  if (!progress?.isStuck) return progress
  const cause =
    `The search is held up after ${progress.search.soups} soups, because the server's storage takes no writes. ` +
    'It goes on when they work again.'
  throw new TryLaterError('busy', cause, STUCK_RETRY_SECONDS)
}

export const cancelSearch = (searches: Searches, id: string): Promise<Progress | undefined> =>
  callJob(searches, id, (object) => object.cancel())

/** The census so far. The coordinator writes it, since a request on the free plan has no time for a large one. */
export async function searchResult(searches: Searches, id: string, style?: IntegerStyle): Promise<Answer | undefined> {
  const search = (await callJob(searches, id, (object) => object.progress()))?.search
  if (!search) return undefined
  const memory = new Lease()
  try {
    memory.hold(search.bytes)
    const answer = await callObject(searches, id, (object) => object.result(style ?? search.order.integers))
    if (answer !== 'no-room') return answer
    throw new TryLaterError('busy', "Other requests leave no memory for the search's census.", NO_ROOM_RETRY_SECONDS)
  } finally {
    memory.end()
  }
}
