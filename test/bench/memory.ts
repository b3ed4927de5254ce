/**
 * `npm run bench:memory [-- NAMES] [--garbage]`: the app's memory at the worst inputs, against a Worker's 128 MB.
 * NAMES is a regular expression that picks cases.
 *
 * The local Workers runtime enforces no limit and cannot be sampled during a computation, so the same app runs here
 * under Node, whose V8 keeps the same objects. Each case has its own process. Memory is sampled as the body comes
 * in, as work is counted and as the answer goes out. "Held" collects garbage before each sample, which gives the
 * figure that must fit; `--garbage` also leaves collection to V8, which is in no hurry on a large machine.
 */

import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { buildSync } from 'esbuild'
import { MAX_ENGINE_BYTES, MIB } from '../../worker/life/index.ts'
import { LARGEST_BODIES } from './largest-bodies.ts'

/** A Worker has 128 MB. The rest is for the runtime's own objects, and for garbage that is not yet collected. */
const MOST_BYTES = 120e6

function main() {
  const folder = mkdtempSync(join(tmpdir(), 'edgelife-memory-'))
  const file = join(folder, 'body')
  // Bundled, as it is deployed. Run from its sources, Node would hold each file's text twice, with its types and without.
  const entryPoints = [join(import.meta.dirname, 'memory-case.ts')]
  const output = { outdir: folder, outExtension: { '.js': '.mjs' }, format: 'esm', splitting: true }
  buildSync({ entryPoints, bundle: true, minify: true, platform: 'browser', external: ['node:*'], ...output })
  const run = (settings) => {
    const flags = ['--expose-gc', '--no-concurrent-array-buffer-sweeping']
    const printed = execFileSync(process.execPath, [
      ...flags,
      join(folder, 'memory-case.mjs'),
      JSON.stringify(settings),
    ])
    // The app's log comes first.
    return JSON.parse(String(printed).trim().split('\n').at(-1))
  }
  const mib = (bytes) => Number((bytes / MIB).toFixed(1))
  const wanted = new RegExp(positionals[0] ?? '')
  const rows = {}
  try {
    for (const { name, path = 'evolve', query, copies = 1, beside = 0, isJob, isSearch, make } of LARGEST_BODIES) {
      if (!wanted.test(name)) continue
      const body = make()
      writeFileSync(file, body)
      const settings = { file, target: `/v1/${path}?${query}`, copies, beside, isJob, isSearch }
      const { peak, outcome, isFault } = run({ ...settings, collects: true })
      const total = peak + MAX_ENGINE_BYTES
      if (total >= MOST_BYTES || isFault) process.exitCode = 1
      rows[name] = { body: mib(body.length), outcome, held: mib(peak), total: mib(total) }
      if (options.garbage) rows[name].withGarbage = mib(run({ ...settings, collects: false }).peak)
      console.error(`${name}: ${mib(peak)} MiB held, ${outcome}`)
    }
  } finally {
    rmSync(folder, { recursive: true })
  }
  console.table(rows)
  console.log(
    `In MiB. total adds the engine's cap of ${mib(MAX_ENGINE_BYTES)}, and must stay under ${mib(MOST_BYTES)}.`,
  )
}

const { values: options, positionals } = parseArgs({
  options: { garbage: { type: 'boolean' } },
  allowPositionals: true,
})
main()
