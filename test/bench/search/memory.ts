/** The memory benchmark's case of a search: a coordinator whose census is full merges it, and writes its answer. */

import { EMPTY_TALLY } from '../../../worker/census/tally.ts'
import { MIB } from '../../../worker/life/index.ts'
import { Coordinator } from '../../../worker/searches/coordinator.ts'
import { newLedger } from '../../../worker/searches/ledger.ts'
import { answerBytes, MAX_SEARCH_BYTES, SEARCH_VERSION } from '../../../worker/searches/search.ts'

const OBJECTS_PER_REPORT = 100

/** `sample` is told how many bytes stand for storage, which is no part of a Worker's memory. */
export async function fillSearch({ seed, samples }, sample) {
  const rows = new Map()
  const kv = {
    get: (key) => rows.get(key),
    put: (key, value) => rows.set(key, value),
    delete: (key) => rows.delete(key),
  }
  const coordinator = new Coordinator({ kv, transactionSync: (write) => write(), setAlarm() {} }, async () => {})
  const range = { seed, start: 0, count: 9999, rule: 'B3/S23', symmetry: 'C1' }
  const ledger = newLedger(range.count, { total: 1e15, slice: 5e8, workers: 1 })
  await coordinator.start({ ...ledger, version: SEARCH_VERSION, order: { range }, tallies: 0, bytes: 0, silentMs: 0 })

  // Whatever is merged or written passes through here, while all that it was made from is still held.
  const { encode } = TextEncoder.prototype
  TextEncoder.prototype.encode = function (text) {
    const bytes = encode.call(this, text)
    if (bytes.length > 1000 && isFull) sample([...rows.values()].reduce((sum, { length = 0 }) => sum + length, 0))
    return bytes
  }
  let [objects, isFull] = [0, false]
  for (let lease = await coordinator.lease(0); lease; lease = await coordinator.lease(0)) {
    const { start } = lease.range
    const entry = () => ({ apgcode: `xs9_${(objects++).toString(36)}`, count: 10, samples: Array(samples).fill(start) })
    const tally = { ...EMPTY_TALLY, soups: 1, objects: Array.from({ length: OBJECTS_PER_REPORT }, entry) }
    isFull = coordinator.current().bytes + 3 * answerBytes(tally, range) > MAX_SEARCH_BYTES
    await coordinator.report({ start, tally, work: 1 })
  }
  const bytes = coordinator.result('auto').chunks.reduce((sum, { length }) => sum + length, 0)
  return `${objects - OBJECTS_PER_REPORT} objects, ${(bytes / MIB).toFixed(1)} MiB`
}
