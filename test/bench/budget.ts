/**
 * `npm run bench:budget [-- NAMES] [--profile paid|free]`: CPU time against counted work, for the most awkward legal
 * requests. NAMES is a regular expression that picks rows of awkward-requests.ts. It fails if a warm request takes more
 * than twice its budget's time, at a nanosecond a unit, or is answered with a 5xx.
 *
 * The app runs here under Node, with each profile's variables from wrangler.toml, since the local Workers runtime does
 * not report CPU time. The time is this thread's alone, so other load on the machine adds little to it.
 */

import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { unstable_readConfig as readConfig } from 'wrangler'
import { app } from '../../worker/app.ts'
import { limitsIn } from '../../worker/http/bindings.ts'
import { Budget } from '../../worker/life/index.ts'
import { AWKWARD_REQUESTS } from './awkward-requests.ts'

const WORK_PER_MS = 1e6
const MOST_BUDGETS = 2

/** A batch of rounds ends at either of these. A row's first batch warms up, and its second is timed. */
const BATCH_MS = 150
const MOST_ROUNDS = 30

/** A request this long warms itself up, so it is sent again only if it fails. */
const LONG_MS = 300

const PROFILES = { free: 'free', paid: undefined }

const varsOf = (env) => readConfig({ config: join(import.meta.dirname, '..', '..', 'wrangler.toml'), env }).vars

/** The most that any budget of the request in hand has spent, which is the request's own. */
let counted = 0
const { record } = Budget.prototype
Budget.prototype.record = function (units) {
  record.call(this, units)
  if (this.spent > counted) counted = this.spent
}

function cpuMs() {
  const { user, system } = process.threadCpuUsage()
  return (user + system) / 1000
}

async function send(target, body, vars) {
  const headers = { 'Cache-Control': 'no-store', ...(body && { 'Content-Length': body.length }) }
  counted = 0
  const response = await app.request(target, { method: body ? 'POST' : 'GET', headers, body }, vars)
  const answer = await response.bytes()
  const outcome = response.ok ? `${answer.length} bytes` : JSON.parse(Buffer.from(answer)).code
  return { work: counted, outcome, isFault: response.status >= 500 }
}

/** The mean over several rounds, since the system counts a thread's time in ticks of a few milliseconds. */
async function timeRounds(action) {
  const start = cpuMs()
  for (let rounds = 1; ; rounds++) {
    const result = await action()
    const total = cpuMs() - start
    if (total >= BATCH_MS || rounds === MOST_ROUNDS) return { ...result, ms: total / rounds }
  }
}

async function measure({ path = 'evolve', query = '', make }, vars) {
  const limits = limitsIn(vars)
  const body = make && Buffer.from(make(limits.maxBodyBytes))
  if (body?.length > limits.maxBodyBytes) throw new Error(`The body has ${body.length} bytes, which is not legal`)
  const batch = () => timeRounds(() => send(`/v1/${path}?${query}`, body, vars))
  const first = await batch()
  const isLongAndWithin = first.ms > LONG_MS && first.ms * WORK_PER_MS <= MOST_BUDGETS * limits.workBudget
  const warm = isLongAndWithin ? first : await batch()
  return { ...warm, budgets: (warm.ms * WORK_PER_MS) / limits.workBudget }
}

const { values: options, positionals } = parseArgs({ options: { profile: { type: 'string' } }, allowPositionals: true })
const wanted = new RegExp(positionals[0] ?? '')
const line = (first, ...rest) =>
  process.stdout.write(`${first.padEnd(52)}${rest.map((cell) => cell.padStart(11)).join('')}\n`)
const failures = []

for (const profile of options.profile ? [options.profile] : Object.keys(PROFILES)) {
  if (!(profile in PROFILES)) throw new Error(`There is no profile ${profile}. Use free or paid.`)
  const vars = varsOf(PROFILES[profile])
  line(`The ${profile} profile: ${vars.WORK_BUDGET / WORK_PER_MS} ms`, 'CPU ms', 'counted ms', 'ns a unit', 'budgets')
  for (const row of AWKWARD_REQUESTS.filter(({ name }) => wanted.test(name))) {
    const { ms, work, budgets, outcome, isFault } = await measure(row, vars)
    const fails = budgets > MOST_BUDGETS || isFault
    if (fails) failures.push(`${profile}: ${row.name}`)
    const rate = work > 0 ? ((ms * WORK_PER_MS) / work).toFixed(1) : '-'
    line(
      row.name,
      ms.toFixed(1),
      (work / WORK_PER_MS).toFixed(1),
      rate,
      budgets.toFixed(2),
      `  ${outcome}${fails ? '  FAILS' : ''}`,
    )
  }
}
if (failures.length > 0) {
  console.error(`Past ${MOST_BUDGETS} budgets, or a fault:\n${failures.join('\n')}`)
  process.exitCode = 1
}
