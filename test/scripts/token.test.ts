import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { expect, it, onTestFinished } from 'vitest'

it("sets the deployed Worker's token from standard input, against a mock of Cloudflare's API", async () => {
  const writes = []
  const api = createServer(async (request, response) => {
    if (request.method !== 'GET') writes.push([request.method, request.url, JSON.parse(await text(request))])
    response.setHeader('Content-Type', 'application/json')
    response.end(JSON.stringify({ success: true, errors: [], messages: [], result: {} }))
  })
  await once(api.listen(0, '127.0.0.1'), 'listening')
  const settings = mkdtempSync(join(tmpdir(), 'edgelife-wrangler-'))
  onTestFinished(() => {
    api.close()
    rmSync(settings, { recursive: true })
  })

  const env = {
    ...process.env,
    XDG_CONFIG_HOME: settings,
    CLOUDFLARE_API_BASE_URL: `http://127.0.0.1:${api.address().port}`,
    CLOUDFLARE_API_TOKEN: 'mock',
    CLOUDFLARE_ACCOUNT_ID: 'mock',
    npm_config_update_notifier: 'false',
  }
  const running = promisify(execFile)('npm', ['run', 'deploy:token'], { cwd: join(import.meta.dirname, '../..'), env })
  running.child.stdin.end('a long secret\n')
  await running
  const secret = { name: 'JOBS_TOKEN', text: 'a long secret', type: 'secret_text' }
  expect(writes).toEqual([['PUT', '/accounts/mock/workers/scripts/edgelife/secrets', secret]])
})
