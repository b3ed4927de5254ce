import { DurableObject } from 'cloudflare:workers'
import { EMPTY_TALLY, mergeTallies } from '../census/index.ts'
import { callObject } from '../durable/calls.ts'
import { logJobFault } from '../durable/log.ts'
import { unsavedSlice } from '../durable/runner.ts'
import { TryLaterError } from '../memory/try-later.ts'
import { LEASE_MS } from './ledger.ts'
import { type Assignment, answerBytes, type Report, type SearchBindings, type WorkerHandle } from './search.ts'
import { REPORT_BYTES, runSlice } from './slice.ts'

/** A worker that shares its thread reports what it has by then, in good time before its lease ends. */
const SHIFT_MS = LEASE_MS / 4

/** The waits before a report is sent again to a coordinator that is busy. Each is stretched by up to two. */
const RESEND_MS = [500, 2000, 8000, 20_000]

/** All that a worker stores, under this key. Losing it costs nothing: the coordinator wakes the worker again. */
const KEY = 'post'

interface Post {
  readonly search: string
  readonly worker: number
}

/** As much of the range as the work, the time and the room allow. */
async function run({ range, work: mostWork, slice }: Assignment): Promise<Report> {
  const endsAt = Date.now() + SHIFT_MS
  let [tally, work] = [EMPTY_TALLY, 0]
  const hasMore = (): boolean => tally.soups < range.count && work < mostWork
  while (hasMore() && Date.now() < endsAt && answerBytes(tally, range) < REPORT_BYTES) {
    const rest = { ...range, start: range.start + tally.soups, count: range.count - tally.soups }
    const outcome = await unsavedSlice(() => runSlice(rest, Math.min(slice, mostWork - work)))
    if (!outcome) continue
    tally = mergeTallies([tally, outcome.tally])
    work += outcome.work
  }
  return { start: range.start, tally, work }
}

/** One worker of one search. Each alarm takes a lease, runs it and reports. Nothing is stored in between. */
export class SearchWorkerObject extends DurableObject<SearchBindings> implements WorkerHandle {
  async wake(search: string, worker: number): Promise<void> {
    this.ctx.storage.kv.put<Post>(KEY, { search, worker })
    await this.ctx.storage.setAlarm(Date.now())
  }

  /** After a fault it stops as it does at the end, so that it never leaves storage behind. */
  override async alarm(): Promise<void> {
    const post = this.ctx.storage.kv.get<Post>(KEY)
    if (post && (await this.#work(post).catch(logJobFault))) await this.ctx.storage.setAlarm(Date.now())
    else await this.ctx.storage.deleteAll()
  }

  /** Whether there may be more to do. */
  async #work({ search, worker }: Post): Promise<boolean> {
    const assignment = await callObject(this.env.SEARCHES, search, (object) => object.lease(worker))
    if (!assignment) return false
    const report = await run(assignment)
    for (const ms of RESEND_MS) {
      if (await this.#send(search, report)) return true
      await scheduler.wait(ms * (1 + Math.random()))
    }
    return this.#send(search, report)
  }

  async #send(search: string, report: Report): Promise<boolean> {
    try {
      return (await callObject(this.env.SEARCHES, search, (object) => object.report(report))) !== 'no-room'
    } catch (error) {
      if (error instanceof TryLaterError) return false
      throw error
    }
  }
}
