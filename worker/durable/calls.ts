/** Calls to Durable Objects, which fail now and then: at a deployment, when an object moves, or under load. */

import { TryLaterError } from '../memory/try-later.ts'

/** The waits before the second and the third try. Each is stretched by a random factor of up to two. */
const BACKOFF_MS = [50, 200]

const RETRY_SECONDS = 5

/** The object that keeps the slots. It shares the jobs' namespace, so a deployment needs no second binding. */
const SLOTS_NAME = 'slots'

/** Any other name is no job's, and must not reach the object that keeps the slots. */
const ID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/

/** As much of a Durable Object namespace as is used, so that the app needs none of Cloudflare's types. */
export interface Namespace<Stub> {
  getByName(name: string): Stub
}

export interface SlotsHandle {
  claimSlot(id: string, count: number): Promise<boolean>
}

const isMarked = (error: unknown, mark: 'retryable' | 'overloaded'): boolean =>
  error instanceof Error && Reflect.get(error, mark) === true

/**
 * `call` must be safe to repeat. Each try gets a new stub, since one that has thrown may stay broken.
 * @throws TryLaterError if the object is overloaded, which a retry would make worse, or stays out of reach.
 */
export async function callObject<Stub, Result>(
  namespace: Namespace<Stub>,
  name: string,
  call: (stub: Stub) => Promise<Result>,
): Promise<Result> {
  for (let retries = 0; ; retries++) {
    try {
      return await call(namespace.getByName(name))
    } catch (error) {
      if (isMarked(error, 'overloaded')) throw new TryLaterError('busy', 'Jobs are overloaded.', RETRY_SECONDS)
      if (!isMarked(error, 'retryable')) throw error
      if (retries === BACKOFF_MS.length) throw new TryLaterError('busy', 'Jobs cannot be reached.', RETRY_SECONDS)
      await new Promise((resolve) => setTimeout(resolve, BACKOFF_MS[retries] * (1 + Math.random())))
    }
  }
}

/** As `callObject`, for an id that a caller gave. Undefined if no job could have it. */
export const callJob = async <Stub, Result>(
  namespace: Namespace<Stub>,
  id: string,
  call: (stub: Stub) => Promise<Result>,
): Promise<Result | undefined> => (ID.test(id) ? callObject(namespace, id, call) : undefined)

/** @throws TryLaterError if `count` of that kind are running already. */
export async function claimSlot(
  namespace: Namespace<SlotsHandle>,
  id: string,
  count: number,
  kind: 'jobs' | 'searches',
): Promise<void> {
  if (await callObject(namespace, SLOTS_NAME, (slots) => slots.claimSlot(id, count))) return
  const cause = `The limit on running ${kind} is ${count}, and it is reached. One must end or be cancelled first.`
  throw new TryLaterError('busy', cause, RETRY_SECONDS)
}
