/** Calls to Durable Objects, which fail now and then: at a deployment, when an object moves, or under load. */

import { TryLaterError } from '../memory/try-later.ts'

/** The waits before the second and the third try. Each is stretched by a random factor of up to two. */
const BACKOFF_MS = [50, 200]

const RETRY_SECONDS = 5

/** The object that keeps the slots. It shares the jobs' namespace, so a deployment needs no second binding. */
const SLOTS_NAME = 'slots'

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

/** @throws TryLaterError if `count` jobs are running already. */
export async function claimSlot(namespace: Namespace<SlotsHandle>, id: string, count: number): Promise<void> {
  if (await callObject(namespace, SLOTS_NAME, (slots) => slots.claimSlot(id, count))) return
  const cause = `The limit on running jobs is ${count}, and it is reached. One must end or be cancelled first.`
  throw new TryLaterError('busy', cause, RETRY_SECONDS)
}
