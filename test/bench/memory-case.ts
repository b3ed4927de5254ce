/** One case of the memory benchmark, in a process of its own. Its settings are its argument, as JSON. */

import { readFileSync } from 'node:fs'
import { Budget, isFiniteGrid, MIB, Pattern } from '../../worker/life/index.ts'

const CHUNK_BYTES = 64 * 1024
const WORK_PER_SAMPLE = 2e7

/** Keeps stalled uploads from the collector, as their connections would. */
const neighbours = []

/** One slice, as a Durable Object runs it. On a finite grid it also holds an earlier state, to find a cycle by. */
async function runJob(body, stallUpload, onStored) {
  const { place, readPattern } = await import('../../worker/formats/index.ts')
  const { limitsIn } = await import('../../worker/http/bindings.ts')
  const { FIRST_PACE } = await import('../../worker/jobs/pace.ts')
  const { OUTPUT_BYTES } = await import('../../worker/durable/runner.ts')
  const { runSlice } = await import('../../worker/jobs/slice.ts')
  const { MAX_BYTES_IN_FLIGHT } = await import('../../worker/memory/in-flight.ts')
  const state = place(readPattern(body, new Budget()), {})
  const { words } = state.pattern
  // Storage gives each checkpoint memory of its own.
  const saved = isFiniteGrid(state.grid) ? { ...state, pattern: copyOf(state.pattern) } : undefined
  const room = MAX_BYTES_IN_FLIGHT - OUTPUT_BYTES - words.byteLength * (saved ? 2 : 1)
  if (room > 0) await stallUpload(room)
  onStored()
  const { jobBudget: total, jobSliceBudget: slice } = limitsIn(undefined)
  const job = {
    status: 'running',
    start: 0n,
    target: 10n ** 9n,
    allowance: { total, slice },
    spent: 0,
    pace: FIRST_PACE,
  }
  const after = runSlice(job, state, saved).job
  return `${(words.byteLength / MIB).toFixed(1)} MiB stored, ${after.failure?.code ?? `generation ${after.generation}`}`
}

const copyOf = ({ words, root, level, x, y }) => new Pattern(words.slice(), root, level, x, y)

async function measure({ file, target, copies, beside, isJob, isSearch, collects }) {
  const body = readFileSync(file)
  const used = () => {
    if (collects) gc()
    const { heapUsed, arrayBuffers } = process.memoryUsage()
    return heapUsed + arrayBuffers
  }
  // Node's own objects and the client's copy of the body are no part of a Worker. The app's code is.
  // Node loads its own Response on first use.
  await new Response('').bytes()
  gc()
  const outside = used()
  const { app } = await import('../../worker/app.ts')
  await import('../../worker/http/mcp-route.ts')
  gc()
  let peak = 0
  const sample = (storedBytes = 0) => {
    peak = Math.max(peak, used() - outside - storedBytes)
  }

  const { record } = Budget.prototype
  let work = 0
  Budget.prototype.record = function (units) {
    record.call(this, units)
    work += units
    if (work < WORK_PER_SAMPLE) return
    work = 0
    sample()
  }

  /** An upload that never ends. The clock stands still, so that it keeps its share however long sampling takes. */
  async function stallUpload(bytes) {
    const now = Date.now()
    Date.now = () => now
    const { promise: isTaken, resolve } = Promise.withResolvers()
    let sent = 0
    const pull = (controller) => {
      const length = Math.min(CHUNK_BYTES, bytes - 1 - sent)
      sent += length
      if (length > 0) return controller.enqueue(new Uint8Array(length))
      neighbours.push(controller)
      resolve()
    }
    const stalled = new ReadableStream({ pull }, { highWaterMark: 0 })
    app.request('/v1/evolve', { method: 'POST', body: stalled, duplex: 'half', headers: { 'Content-Length': bytes } })
    await isTaken
  }

  if (isJob) {
    const outcome = await runJob(body, stallUpload, () => {
      peak = 0
    })
    return { peak, outcome, isFault: false }
  }
  if (beside > 0) await stallUpload(beside)
  if (isSearch) {
    const { fillSearch } = await import('./search/memory.ts')
    const outcome = await fillSearch(JSON.parse(body), sample)
    return { peak, outcome, isFault: false }
  }

  function send() {
    let sent = 0
    const stream = new ReadableStream({
      pull(controller) {
        if (sent % (2 * MIB) === 0) sample()
        if (sent >= body.length) return controller.close()
        controller.enqueue(new Uint8Array(body.subarray(sent, sent + CHUNK_BYTES)))
        sent += CHUNK_BYTES
      },
    })
    const headers = copies > 1 ? { 'Content-Length': body.length } : {}
    return app.request(target, { method: 'POST', body: stream, duplex: 'half', headers })
  }

  async function outcomeOf(response) {
    if (!response.ok) return (await response.json()).code
    let length = 0
    for await (const chunk of response.body) length += chunk.length
    return `${(length / MIB).toFixed(1)} MiB`
  }

  // No answer is read until all are there, as with the slowest clients.
  const responses = await Promise.all(Array.from({ length: copies }, send))
  sample()
  const groups = Map.groupBy(await Promise.all(responses.map(outcomeOf)), String)
  const outcome = [...groups].map(([name, { length }]) => (copies > 1 ? `${length} x ${name}` : name)).join(', ')
  return { peak, outcome, isFault: responses.some(({ status }) => status === 400 || status === 500) }
}

console.log(JSON.stringify(await measure(JSON.parse(process.argv[2]))))
