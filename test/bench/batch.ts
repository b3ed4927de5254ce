/** `npm run bench:batch`: 5,000 boards of 25 x 25 through the local Worker, in one request and in one request each. */

import { seededRandom } from '../support/cells.ts'
import { startServer } from '../support/server.ts'
import { inTurn } from './timing.ts'

const BOARDS = 5000
const ROUNDS = 3
const LEAST_RATIO = 20

/** So many are sent one at a time in a round, and the time is scaled up. */
const SINGLES = 500

const random = seededRandom(1970)
const line = (make) => Array.from({ length: 25 }, make)
const requests = Array.from({ length: BOARDS }, () => ({
  board: line(() => line(() => Number(random() < 0.375))),
  edges: 'dead',
}))
const batch = JSON.stringify({ requests: requests.map((fields) => ({ operation: 'evolve', ...fields })) })
const singles = requests.slice(0, SINGLES).map((fields) => JSON.stringify(fields))

// A server that is already running may be named instead.
const server = process.argv[2] ? { url: process.argv[2], stop() {} } : await startServer()

/** The time ends when the last byte has arrived. */
async function timePosts(path, bodies) {
  const start = performance.now()
  const texts = []
  for (const body of bodies) {
    const response = await fetch(server.url + path, { method: 'POST', body, headers: { 'Cache-Control': 'no-store' } })
    texts.push(await response.text())
  }
  return {
    ms: performance.now() - start,
    answers: texts.flatMap((text) => JSON.parse(text).answers ?? JSON.parse(text)),
  }
}

try {
  const [together, apart] = await inTurn(ROUNDS, [
    () => timePosts('/v1/batch', [batch]),
    () => timePosts('/v1/evolve', singles),
  ])
  const isSame = JSON.stringify(together.answers.slice(0, SINGLES)) === JSON.stringify(apart.answers)
  if (together.answers.length !== BOARDS || !isSame) throw new Error('The batch did not give every answer')
  const report = (title, { ms, leastMs, mostMs }, scale) =>
    console.log(
      `${title}: ${(ms * scale).toFixed(0)} ms (${(leastMs * scale).toFixed(0)} to ${(mostMs * scale).toFixed(0)})`,
    )
  report('One batch', together, 1)
  report('One request each', apart, BOARDS / SINGLES)
  const ratio = (apart.ms * BOARDS) / SINGLES / together.ms
  console.log(`${ratio.toFixed(1)} times as fast, by the medians of ${ROUNDS} rounds`)
  if (ratio < LEAST_RATIO) process.exitCode = 1
} finally {
  await server.stop()
}
