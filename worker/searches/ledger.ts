/**
 * Which soups of a search are counted, as pure functions of its stored record.
 *
 * Soups are numbered from 0. Those from `next` on were never leased. Below it, a soup is uncounted exactly if it lies
 * in one of `ranges`. A report counts only if a range still begins where it does, and counting it moves that beginning.
 * So a report may come twice, late or from anyone, and every soup still counts once. Leases only spare work.
 */

import { failed, type Lifecycle } from '../durable/lifecycle.ts'

/** A worker stops after a quarter of this, so that only a lost range is leased again. */
export const LEASE_MS = 120_000

/** The longest lease, in slices. By default 8 s, well within the 30 s of CPU that an alarm may take. */
export const MOST_SLICES = 16

/** A range whose lease is lost so often in a row is killing its workers. */
export const MAX_LOSSES = 10

/** A first guess, as for Conway's rule. A range that proves too long comes back in part. */
const FIRST_WORK_PER_SOUP = 4e5

/** The share of its work that a range is expected to take, so that most come back whole. */
const FILL = 0.9

/** Fewer soups are not worth another worker. */
const LEAST_SHARE = 100

/** At the start of a search, the reports that come in the time of one slice. */
const FIRST_REPORTS_PER_SLICE = 16

/** Leases grow with the search, until a worker has had this many of that length. */
const LEASES_SO_FAR = 8

/** What a search may use. Fixed when it starts. Work is in the units of `Budget`. */
export interface Allowance {
  readonly total: number
  readonly slice: number
  readonly workers: number
}

/** Uncounted soups. It is leased while it has `until`. */
export interface Range {
  readonly first: number
  readonly count: number
  /** Who holds it, or who lost it last. */
  readonly worker?: number
  /** When the lease ends, in milliseconds since 1970. */
  readonly until?: number
  /** The most work that its holder may do. */
  readonly work?: number
  /** How many leases in a row ended without a report. */
  readonly losses?: number
}

export interface Ledger extends Lifecycle {
  readonly allowance: Allowance
  /** How many soups there are, and how many are counted. */
  readonly count: number
  readonly soups: number
  readonly next: number
  readonly ranges: readonly Range[]
}

export type Grant = Required<Pick<Range, 'first' | 'count' | 'work'>>

export const newLedger = (count: number, allowance: Allowance): Ledger => ({
  status: 'running',
  spent: 0,
  allowance: { ...allowance, workers: Math.min(allowance.workers, Math.ceil(count / LEAST_SHARE)) },
  count,
  soups: 0,
  next: 0,
  ranges: [],
})

const isLeased = ({ until }: Range): boolean => until !== undefined

/** The work that is neither done nor promised to a worker. */
const workLeft = ({ allowance, spent, ranges }: Ledger): number =>
  ranges.reduce((left, { work = 0 }) => left - work, allowance.total - spent)

function settled<L extends Ledger>(ledger: L): L {
  const { soups, count, spent, allowance, ranges } = ledger
  if (soups === count) return { ...ledger, status: 'done' }
  if (spent >= allowance.total) {
    const detail = `The search's work budget of ${allowance.total} ran out after ${soups} soups.`
    return failed(ledger, { code: 'budget-exceeded', detail })
  }
  if (!ranges.some(({ losses = 0 }) => losses >= MAX_LOSSES)) return ledger
  const detail =
    `Workers lost the same soups ${MAX_LOSSES} times in a row. ` +
    'If the runtime stopped them for their CPU, the operator can lower JOB_SLICE_BUDGET.'
  return failed(ledger, { code: 'internal-error', detail })
}

/** Nobody knows how much of a lost lease's work was done, so all of it is charged. */
function withoutLeases<L extends Ledger>(ledger: L, isLost: (range: Range) => boolean): L {
  let { spent } = ledger
  const ranges = ledger.ranges.map((range) => {
    if (!isLeased(range) || !isLost(range)) return range
    const { first, count, worker, work = 0, losses = 0 } = range
    spent += work
    return { first, count, worker, losses: losses + 1 }
  })
  return spent === ledger.spent ? ledger : settled({ ...ledger, ranges, spent })
}

export const withoutExpiredLeases = <L extends Ledger>(ledger: L, now: number): L =>
  withoutLeases(ledger, ({ until = now }) => until <= now)

/** Short at first, so that a census shows soon; long later, and with many workers, so that reports are few. */
function workOfLease({ allowance: { slice, workers }, spent }: Ledger, losses = 0): number {
  const slices = Math.max(workers / FIRST_REPORTS_PER_SLICE, spent / (LEASES_SO_FAR * workers * slice))
  // The length may be what killed its last holder.
  return slice * Math.ceil(Math.min(MOST_SLICES, slices) / 2 ** losses)
}

function newRange(ledger: Ledger): Range {
  const { count, soups, next, spent, allowance } = ledger
  const affordable = (FILL * workOfLease(ledger)) / (soups > 0 ? spent / soups : FIRST_WORK_PER_SOUP)
  // Towards the end ranges shrink, so that all workers finish together.
  const share = Math.max(LEAST_SHARE, (count - soups) / allowance.workers)
  return { first: next, count: Math.min(count - next, Math.ceil(Math.min(affordable, share))) }
}

/** A worker gets back what it lost only as a last resort, since the fault may be its own. */
function rangeFor(ledger: Ledger, worker: number): Range | undefined {
  const free = ledger.ranges.filter((range) => !isLeased(range))
  const mayOpen = ledger.next < ledger.count && ledger.ranges.length < 2 * ledger.allowance.workers
  return free.find((range) => range.worker !== worker) ?? (mayOpen ? newRange(ledger) : free[0])
}

/** A worker has one lease at a time, so one that it still holds is lost. There is no grant if nothing is left for it. */
export function lease<L extends Ledger>(before: L, worker: number, now: number): { ledger: L; grant?: Grant } {
  if (before.status !== 'running') return { ledger: before }
  const ledger = withoutLeases(before, (range) => range.worker === worker)
  const range = ledger.status === 'running' ? rangeFor(ledger, worker) : undefined
  const work = Math.min(workOfLease(ledger, range?.losses), workLeft(ledger))
  if (!range || work <= 0) return { ledger }
  const { first, count } = range
  const ranges = [
    ...ledger.ranges.filter((other) => other !== range),
    { ...range, worker, until: now + LEASE_MS, work },
  ]
  return { ledger: { ...ledger, ranges, next: Math.max(ledger.next, first + count) }, grant: { first, count, work } }
}

/** Counts `soups` soups from `first` on, and frees the rest of their range. Undefined if they must not count. */
export function count<L extends Ledger>(ledger: L, first: number, soups: number, work: number): L | undefined {
  const range = ledger.ranges.find((other) => other.first === first)
  if (ledger.status !== 'running' || !range || !(soups > 0 && soups <= range.count)) return undefined
  const ranges = ledger.ranges.filter((other) => other !== range)
  if (soups < range.count) ranges.push({ first: first + soups, count: range.count - soups })
  return settled({ ...ledger, ranges, soups: ledger.soups + soups, spent: ledger.spent + work })
}

export const busyWorkers = ({ ranges }: Ledger): Set<number | undefined> =>
  new Set(ranges.filter(isLeased).map(({ worker }) => worker))

/** The workers that hold no lease, as many as there is something to do for. */
export function idleWorkers(ledger: Ledger): number[] {
  if (ledger.status !== 'running' || workLeft(ledger) <= 0) return []
  const busy = busyWorkers(ledger)
  const idle = Array.from({ length: ledger.allowance.workers }, (_, worker) => worker).filter((one) => !busy.has(one))
  if (ledger.next < ledger.count) return idle
  // Those who lost a range come last.
  const free = ledger.ranges.filter((range) => !isLeased(range))
  const losers = new Set(free.map(({ worker }) => worker))
  return idle.sort((a, b) => Number(losers.has(a)) - Number(losers.has(b))).slice(0, free.length)
}
