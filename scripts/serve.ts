/**
 * Serves the site and the API from the local Workers runtime, on 127.0.0.1 and the port in `PORT` (0 for any free one).
 *
 *     --watch           rebuild and reload on change
 *     --var NAME=VALUE  set one of the Worker's variables; may be repeated
 *     --inspect PORT    open the runtime's inspector, on 127.0.0.1
 *     --state FOLDER    where the runtime keeps its storage
 */

import { execFileSync } from 'node:child_process'
import { watch } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { unstable_startWorker as startWorker } from 'wrangler'
import { buildSite, SITE_FOLDERS } from './build-site.ts'

const ROOT = join(import.meta.dirname, '..')
const DEFAULT_PORT = 8787

/** Editors save a file in several steps. */
const SETTLE_MS = 100

const { values: options } = parseArgs({
  options: {
    watch: { type: 'boolean', default: false },
    var: { type: 'string', multiple: true, default: [] },
    state: { type: 'string' },
    inspect: { type: 'string' },
  },
})

function fail(message: string): never {
  process.stderr.write(`${message}\n`)
  process.exit(1)
}

function toBinding(setting: string): [string, { type: 'plain_text'; value: string }] {
  const [, name, value] = /^(\w+)=(.*)$/s.exec(setting) ?? fail(`--var takes NAME=VALUE, not "${setting}".`)
  return [name, { type: 'plain_text', value }]
}

/** Wrangler watches what it bundles and serves. This covers the sources that those are built from. */
function rebuildOnChange(folder: string, build: () => void): void {
  let timer: NodeJS.Timeout | undefined
  watch(folder, { recursive: true }, () => {
    clearTimeout(timer)
    timer = setTimeout(() => {
      try {
        build()
      } catch {
        process.stderr.write('The build failed. Waiting for the next change.\n')
      }
    }, SETTLE_MS)
  })
}

const port = Number(process.env.PORT || DEFAULT_PORT)
if (!Number.isInteger(port) || port < 0 || port > 65_535) fail(`PORT is 0 to 65535, not "${process.env.PORT}".`)

buildSite()
const worker = await startWorker({
  config: join(ROOT, 'wrangler.toml'),
  // The Worker cannot see which address it listens on. This must stay true of `hostname` below.
  bindings: Object.fromEntries(['LISTENS_ON_LOOPBACK=true', ...options.var].map(toBinding)),
  dev: {
    server: { hostname: '127.0.0.1', port },
    inspector: options.inspect ? { hostname: '127.0.0.1', port: Number(options.inspect) } : false,
    persist: options.state,
    watch: options.watch,
    liveReload: options.watch,
    logLevel: options.watch ? 'log' : 'warn',
  },
})

async function stop(): Promise<void> {
  await worker.dispose()
  process.exit()
}

// `disconnect` means that a parent which forked this has gone.
for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) process.on(event, stop)

// Wrangler reports these only as events, and would otherwise wait for ever.
worker.raw.on('error', (event: Error | { cause: Error }) => {
  const { message } = event instanceof Error ? event : event.cause
  fail(`${message}\nThe server on port ${port} failed. If that port is taken, set PORT to another.`)
})
if (!options.watch) worker.raw.on('buildFailed', () => fail('The Worker did not build.'))

if (options.watch) {
  for (const folder of SITE_FOLDERS) rebuildOnChange(folder, buildSite)
  // This renews the version in the cache keys too, whichever source changed.
  rebuildOnChange(join(ROOT, 'worker'), () => {
    execFileSync(process.execPath, [join(ROOT, 'scripts', 'build-kernels.ts')], { stdio: 'inherit' })
  })
}

const { origin } = await worker.url
// The port opens before the Worker has loaded, and holds requests until it has.
await (await fetch(`${origin}/v1/limits`)).arrayBuffer()
console.log(`Edgelife is ready on ${origin}`)
process.send?.(origin)
