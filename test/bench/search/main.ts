/**
 * `npm run bench:search [-- NAMES]`: a search's real coordinator against simulated workers, to find where it saturates.
 * NAMES is a regular expression that picks rows. It fails if a soup is not counted exactly once.
 */

import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { unstable_startWorker as startWorker } from 'wrangler'

/** Shorter slices make shorter ranges, and so ask as much of the coordinator as more workers would. */
const ROWS = {
  '16 workers': { workers: 16, count: 1e7, slice: 5e8 },
  '100 workers': { workers: 100, count: 1e7, slice: 5e8 },
  '1,000 workers': { workers: 1000, count: 6e7, slice: 5e8 },
  '1,000 at twice the rate': { workers: 1000, count: 3e7, slice: 2.5e8 },
}

const wanted = new RegExp(process.argv[2] ?? '')
const state = mkdtempSync(join(tmpdir(), 'edgelife-search-'))
const worker = await startWorker({
  config: join(import.meta.dirname, 'wrangler.toml'),
  dev: { server: { hostname: '127.0.0.1', port: 0 }, inspector: false, persist: state, watch: false, logLevel: 'warn' },
})

const percent = (share) => `${Math.round(100 * share)}%`
const tenths = (value) => Number(value.toFixed(1))

try {
  const table = {}
  for (const [name, row] of Object.entries(ROWS).filter(([name]) => wanted.test(name))) {
    const response = await fetch(await worker.url, { method: 'POST', body: JSON.stringify(row) })
    if (!response.ok) throw new Error(`${name}: ${await response.text()}`)
    const run = await response.json()
    if (!run.isExact) process.exitCode = 1
    console.error(`${name}: ${Math.round(run.soupsPerSecond)} soups a second, ${tenths(run.msPerRange)} ms a range`)
    table[name] = {
      exact: run.isExact,
      'soups/s': Math.round(run.soupsPerSecond),
      'of ideal': percent(run.soupsPerSecond / run.idealPerSecond),
      'ranges/s': tenths(run.rangesPerSecond),
      'ms/range': tenths(run.msPerRange),
      busy: percent(run.busy),
      'wait ms': Math.round(run.meanWaitMs),
      'whole s': Math.round(run.seconds),
      'lost work': percent(run.lostWork),
      'soups/range': Math.round(row.count / run.ranges),
      'rows/range': tenths(run.rows / run.ranges),
      'requests/range': tenths(run.requests / run.ranges),
    }
  }
  console.table(table)
  console.log(
    'Rates are from a fifth to four fifths of the soups. busy is the share of that time that the coordinator works.',
  )
} finally {
  await worker.dispose()
  rmSync(state, { recursive: true, force: true })
}
