/** A range of soups, shared out among threads. */

import { once } from 'node:events'
import type { Worker } from 'node:worker_threads'
import { mergeTallies, type SoupRange, type Tally } from '../../census/index.ts'
import { startThread } from './thread.ts'

/** A thread's parts start at this many soups, and double or halve until each takes about PART_MS. */
const FIRST_PART = 16
const PART_MS = 100

/**
 * Tallies the soups that `before` lacks, until all are done or the signal comes. The result, like each tally that
 * `report` is given, is always that of the range's first soups, so its `soups` is all that is needed to go on.
 */
export async function search(
  range: SoupRange,
  before: Tally,
  threadCount: number,
  signal: AbortSignal,
  report: (tally: Tally) => void,
): Promise<Tally> {
  let tally = before
  let handedOut = before.soups
  /** The parts that were finished before an earlier one, by how many soups come before each. */
  const waiting = new Map<number, Tally>()

  async function keepBusy(thread: Worker): Promise<void> {
    for (let size = FIRST_PART; handedOut < range.count; ) {
      const [first, began] = [handedOut, performance.now()]
      const count = Math.min(size, Math.ceil((range.count - first) / threadCount))
      handedOut += count
      thread.postMessage({ ...range, start: range.start + first, count })
      const [part] = await once(thread, 'message', { signal })
      size = performance.now() - began < PART_MS ? size * 2 : Math.ceil(size / 2)
      waiting.set(first, part)
      for (let next = waiting.get(tally.soups); next; next = waiting.get(tally.soups)) {
        waiting.delete(tally.soups)
        tally = mergeTallies([tally, next])
      }
      report(tally)
    }
  }

  const threads = Array.from(
    { length: Math.min(threadCount, Math.ceil((range.count - handedOut) / FIRST_PART)) },
    startThread,
  )
  try {
    await Promise.all(threads.map(keepBusy))
  } catch (error) {
    if (!signal.aborted) throw error
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()))
  }
  return tally
}
