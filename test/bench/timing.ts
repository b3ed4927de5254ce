/** The two stopwatches: a request to the local Worker, and bgolly as a process. */

import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { RULES_FOLDER } from '../support/samples.ts'

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length)

/** Has the Worker compute every answer afresh. */
const UNCACHED = { 'cache-control': 'no-store' }

/** Milliseconds until the whole answer has arrived, and the answer. */
export async function timeRequest(url, body, headers = UNCACHED) {
  const start = performance.now()
  const response = await fetch(url, { method: body ? 'POST' : 'GET', body, headers })
  const bytes = await response.arrayBuffer()
  const ms = performance.now() - start
  const text = () => new TextDecoder().decode(bytes)
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${text()}`)
  return { ms, answer: response.headers.get('content-type').includes('json') ? JSON.parse(text()) : bytes }
}

export async function timeEvolve(server, body, query) {
  const { ms, answer } = await timeRequest(
    `${server.url}/v1/evolve?${new URLSearchParams({ format: 'none', ...query })}`,
    body,
  )
  return { ms, population: BigInt(answer.population) }
}

/** The populations and bounds of `count` generations, `step` apart, without their cells. */
export async function timeFrames(server, body, step, count) {
  const query = new URLSearchParams({ format: 'none', step, count })
  const { ms, answer } = await timeRequest(`${server.url}/v1/frames?${query}`, body)
  return { ms, populations: answer.frames.map(({ population }) => BigInt(population)) }
}

/** bgolly prints a generation and its population after each step. One step of the whole count is its fastest way there. */
export async function timeGolly(path, algorithm, generations, step = generations) {
  const options = ['-a', algorithm, '-m', String(generations), ...(step > 0n ? ['-i', String(step)] : [])]
  const start = performance.now()
  const { stdout } = await promisify(execFile)('bgolly', ['-s', RULES_FOLDER, ...options, path])
  const ms = performance.now() - start
  const lines = [...stdout.replaceAll(',', '').matchAll(/^(\d+): (\d+)$/gm)]
  const reached = lines.at(-1)?.[1]
  if (reached !== String(generations)) throw new Error(`bgolly stopped at generation ${reached} of ${path}`)
  const populations = lines.map(([, , population]) => BigInt(population))
  return { ms, populations, population: populations.at(-1) }
}

/**
 * Runs the contenders in turn, round after round, so that a noisy moment hits them all alike.
 * The first round only warms up. Gives each one's median and range in milliseconds, and its last result.
 */
export async function inTurn(rounds, contenders) {
  const results = contenders.map(() => [])
  for (let round = 0; round <= rounds; round++) {
    for (const [i, contender] of contenders.entries()) results[i].push(await contender())
  }
  return results.map((all) => {
    const times = all.slice(1).map(({ ms }) => ms)
    return { ...all.at(-1), ms: median(times), leastMs: Math.min(...times), mostMs: Math.max(...times) }
  })
}
