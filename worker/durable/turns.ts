/**
 * Jobs that share an isolate share its thread, so they run their slices in turn, first come first served.
 *
 * Nothing here reads the clock, which on Cloudflare stands still during computation. Waiters poll, because the runtime
 * may drop an object without running its `finally`, and a chain of promises would then never move again.
 */

const POLL_MS = 10

/** A turn that outlasts this many of a waiter's polls was dropped. They take longer than the longest default slice. */
export const MAX_POLLS_PER_TURN = 1000

/** The first is the one whose turn it is. */
const queue: symbol[] = []

function leave(ticket: symbol): void {
  if (queue.includes(ticket)) queue.splice(queue.indexOf(ticket), 1)
}

/** Runs `work` once every earlier caller has finished. `wait` is the runtime's timer. */
export async function inTurn(work: () => Promise<void>, wait: (ms: number) => Promise<void>): Promise<void> {
  const ticket = Symbol()
  queue.push(ticket)
  try {
    for (let first = queue[0], polls = 0; queue.indexOf(ticket) > 0; ) {
      await wait(POLL_MS)
      if (queue[0] !== first) [first, polls] = [queue[0], 0]
      else if (++polls >= MAX_POLLS_PER_TURN) leave(first)
    }
    await work()
  } finally {
    leave(ticket)
  }
}
