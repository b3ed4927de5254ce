import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import {
  count,
  idleWorkers,
  LEASE_MS,
  lease,
  MAX_LOSSES,
  MOST_SLICES,
  newLedger,
  withoutExpiredLeases,
} from '../../worker/searches/ledger.ts'

const ALLOWANCE = { total: 1e15, slice: 4e7, workers: 4 }
const WORK_PER_SOUP = 4e5

const event = fc.oneof(
  fc.record({ type: fc.constant('lease'), worker: fc.nat(3) }),
  // Any grant that was ever made may be reported, again and again, whole or in part.
  fc.record({ type: fc.constant('report'), grant: fc.nat(), share: fc.constantFrom(0, 0.01, 0.5, 1, 1, 1) }),
  fc.record({ type: fc.constant('wait'), ms: fc.constantFrom(1, LEASE_MS) }),
)

it('counts every soup exactly once, whatever is lost, repeated or late', async () => {
  const property = fc.property(fc.integer({ min: 1, max: 3000 }), fc.array(event, { size: '+1' }), (soups, events) => {
    let [ledger, now] = [newLedger(soups, ALLOWANCE), 0]
    const [times, grants] = [new Uint8Array(soups), []]
    function take(worker) {
      const outcome = lease(ledger, worker, now)
      ledger = outcome.ledger
      if (outcome.grant) grants.push(outcome.grant)
      return outcome.grant
    }
    function report({ first, count: leased }, share) {
      const done = Math.ceil(leased * share)
      const after = count(ledger, first, done, done * WORK_PER_SOUP)
      if (after) for (let i = first; i < first + done; i++) times[i]++
      ledger = after ?? ledger
    }
    for (const { type, worker, grant, share, ms } of events) {
      if (type === 'lease') take(worker)
      else if (type === 'report' && grants.length > 0) report(grants[grant % grants.length], share)
      else if (type === 'wait') now += ms
      ledger = withoutExpiredLeases(ledger, now)
      expect(ledger.ranges.length).toBeLessThanOrEqual(2 * ALLOWANCE.workers)
    }
    fc.pre(ledger.status !== 'failed')
    ledger = withoutExpiredLeases(ledger, now + LEASE_MS)
    while (ledger.status === 'running') report(take(idleWorkers(ledger)[0]), 1)
    expect(ledger).toMatchObject({ status: 'done', soups, ranges: [] })
    expect(new Set(times)).toEqual(new Set([1]))
  })
  await fc.assert(property)
})

it("gives a lost range to another worker, and charges the lost lease's work", () => {
  const first = lease(newLedger(10_000, ALLOWANCE), 0, 0)
  expect(withoutExpiredLeases(first.ledger, LEASE_MS - 1)).toBe(first.ledger)
  const expired = withoutExpiredLeases(first.ledger, LEASE_MS)
  expect(expired.spent).toBe(first.grant.work)
  expect(lease(expired, 0, LEASE_MS).grant.first).toBe(first.grant.count)
  expect(lease(expired, 1, LEASE_MS).grant).toEqual(first.grant)
})

it('fails when the same soups are lost again and again', () => {
  let ledger = newLedger(1, ALLOWANCE)
  for (let i = 0; i < MAX_LOSSES; i++) ledger = lease(ledger, 0, 0).ledger
  expect(ledger.status).toBe('running')
  expect(lease(ledger, 0, 0)).toEqual({ ledger: expect.objectContaining({ status: 'failed' }) })
})

it('promises no more work than is left, and fails once it is spent', () => {
  let ledger = newLedger(10_000, { ...ALLOWANCE, total: 1.5 * ALLOWANCE.slice })
  const grants = [0, 1, 2].map((worker) => {
    const outcome = lease(ledger, worker, 0)
    ledger = outcome.ledger
    return outcome.grant
  })
  expect(grants.map((grant) => grant?.work)).toEqual([ALLOWANCE.slice, ALLOWANCE.slice / 2, undefined])
  expect(idleWorkers(ledger)).toEqual([])
  for (const { first, work } of grants.slice(0, 2)) ledger = count(ledger, first, 10, work)
  expect(ledger).toMatchObject({ status: 'failed', soups: 20, failure: { code: 'budget-exceeded' } })
})

it('lengthens leases as the search goes on, up to a limit', () => {
  let ledger = newLedger(1e6, ALLOWANCE)
  const slices = []
  while (ledger.status === 'running') {
    const { ledger: leased, grant } = lease(ledger, 0, 0)
    slices.push(grant.work / ALLOWANCE.slice)
    ledger = count(leased, grant.first, grant.count, grant.count * WORK_PER_SOUP)
  }
  expect([slices[0], slices.at(-1)]).toEqual([1, MOST_SLICES])
  expect(slices).toEqual(slices.toSorted((a, b) => a - b))
})
