/**
 * A Worker in which the real coordinator, on its real storage, serves simulated workers by a simulated clock.
 * Calls queue for the coordinator, and each takes as long on that clock as it really took.
 */

import { LEASE_MS } from '../../../worker/searches/ledger.ts'
import { SearchObject } from '../../../worker/searches/search-object.ts'
import { seededRandom } from '../../support/cells.ts'
import { MARKER, madeUpTally } from './tallies.ts'

const WORK_PER_SOUP = 4e5
const WORK_PER_MS = 1e6

/** The chances for each range: its worker dies for good, restarts, reports after its lease, or reports twice. */
const FAULTS = { dies: 0.002, restarts: 0.01, late: 0.002, twice: 0.01 }
const RESTART_MS = 2000

/** So far ahead that the runtime itself fires no alarm. */
const EPOCH = Date.UTC(2100, 0)

let world

Date.now = () => Math.round(world?.now ?? EPOCH)

/** Counts the rows that Cloudflare would bill as written. */
function countRows(storage) {
  for (const [owner, name] of [
    [storage.kv, 'put'],
    [storage.kv, 'delete'],
    [storage, 'setAlarm'],
  ]) {
    const method = owner[name].bind(owner)
    owner[name] = (...values) => {
      const result = method(...values)
      if (result !== false) world.rows++
      return result
    }
  }
}

export class Coordinator extends SearchObject {
  constructor(ctx, env) {
    countRows(ctx.storage)
    super(ctx, { ...env, SEARCH_WORKERS: { getByName: () => ({ wake: async (_, worker) => world.wake(worker) }) } })
  }

  /** When the next alarm is due. */
  async ring() {
    await this.alarm()
    return this.ctx.storage.getAlarm()
  }
}

class World {
  now = EPOCH
  rows = 0
  requests = 0
  busyMs = 0
  /** The reports that counted, in order. */
  counted = []
  soups = 0
  waits = []
  #events = []
  #awake = new Set()
  #random = seededRandom(1970)
  #search

  constructor(search) {
    this.#search = search
  }

  /** The latest event is first, so the next is popped. */
  at(time, act) {
    this.#events.splice(this.#events.findLastIndex((event) => event.time > time) + 1, 0, { time, act })
  }

  /** There and back, 20 to 200 ms. */
  #delay = () => 20 + 180 * this.#random() ** 2

  async #call(method, ...values) {
    const began = performance.now()
    const answer = await this.#search[method](...values)
    const ms = performance.now() - began
    this.now += ms
    this.busyMs += ms
    this.requests++
    return answer
  }

  /** A worker's post and its alarm are two rows, and so are their deletions. */
  wake(worker) {
    this.requests++
    this.rows += 4
    if (this.#awake.has(worker)) return
    this.#awake.add(worker)
    this.#ringWorker(worker, this.now)
  }

  #ringWorker(worker, time) {
    this.requests++
    this.rows++
    this.at(time + this.#delay(), () => this.#lease(worker))
  }

  async #lease(worker) {
    const lease = await this.#call('lease', worker)
    const happens = (fault) => this.#random() < FAULTS[fault]
    if (!lease || happens('dies')) return this.#awake.delete(worker)
    const { start, count } = lease.range
    const soups = Math.min(count, Math.ceil(lease.work / WORK_PER_SOUP))
    // Machines differ in speed by a quarter either way.
    const ms = ((soups * WORK_PER_SOUP) / WORK_PER_MS) * (0.75 + this.#random() / 2)
    if (happens('restarts')) return this.#ringWorker(worker, this.now + ms * this.#random() + RESTART_MS)
    const due = this.now + ms + this.#delay() + (happens('late') ? 1.5 * LEASE_MS : 0)
    const report = { start, tally: madeUpTally(start, soups, this.#random), work: soups * WORK_PER_SOUP }
    if (happens('twice')) this.at(due + 10 * this.#delay(), () => this.#report(report))
    this.at(due, async () => {
      await this.#report(report)
      this.#ringWorker(worker, this.now)
    })
  }

  async #report(report) {
    if ((await this.#call('report', report)) !== 'counted') return
    this.soups += report.tally.soups
    const { start, tally } = report
    this.counted.push({ start, soups: tally.soups, total: this.soups, at: this.now, busyMs: this.busyMs })
  }

  async ring() {
    const due = await this.#call('ring')
    this.at(due, () => this.ring())
  }

  async runUntil(count) {
    while (this.soups < count) {
      const { time, act } = this.#events.pop()
      this.now = Math.max(this.now, time)
      this.waits.push(this.now - time)
      await act()
    }
  }
}

async function simulate(namespace, { workers, count, slice }) {
  const id = crypto.randomUUID()
  const search = namespace.getByName(id)
  world = new World(search)
  const range = { seed: 'k_simulated', start: 0, count, rule: 'B3/S23', symmetry: 'C1' }
  await search.start({ id, range, integers: 'auto' }, { total: 1e15, slice, workers })
  await world.ring()
  await world.runUntil(count)

  const { counted, rows, requests, waits } = world
  const { census } = JSON.parse(await new Blob((await search.result('auto')).chunks).text())
  const inOrder = counted.toSorted((a, b) => a.start - b.start)
  const isExact =
    inOrder.every(({ start, soups }, i) => start + soups === (inOrder[i + 1]?.start ?? count)) &&
    census.find(({ apgcode }) => apgcode === MARKER).count === count
  const { status, spent } = (await search.progress()).search
  // The start has short ranges, and the end waits for lost leases.
  const [from, to] = [0.2, 0.8].map((share) => counted.findIndex(({ total }) => total >= share * count))
  const gained = (figure) => counted[to][figure] - counted[from][figure]
  return {
    isExact: isExact && status === 'done',
    soupsPerSecond: (1000 * gained('total')) / gained('at'),
    idealPerSecond: (workers * 1000 * WORK_PER_MS) / WORK_PER_SOUP,
    rangesPerSecond: (1000 * (to - from)) / gained('at'),
    msPerRange: gained('busyMs') / (to - from),
    busy: gained('busyMs') / gained('at'),
    meanWaitMs: waits.reduce((sum, ms) => sum + ms) / waits.length,
    seconds: (world.now - EPOCH) / 1000,
    ranges: counted.length,
    lostWork: spent / (count * WORK_PER_SOUP) - 1,
    rows,
    requests,
  }
}

export default { fetch: async (request, env) => Response.json(await simulate(env.SEARCHES, await request.json())) }
