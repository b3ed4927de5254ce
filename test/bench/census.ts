/** How many soups /v1/census does in a second. */

import assert from 'node:assert/strict'
import { inTurn, timeRequest } from './timing.ts'

const SOUPS = 3000

/** Each round has new soups, as in a search. */
export async function censusFigures(server, rounds) {
  let start = -SOUPS
  const next = async () => {
    start += SOUPS
    const timed = await timeRequest(`${server.url}/v1/census?seed=k_bench&start=${start}&count=${SOUPS}`)
    assert.equal(timed.answer.soups, SOUPS)
    return timed
  }
  const [{ ms, leastMs, mostMs }] = await inTurn(rounds, [next])
  return { soups: SOUPS, ms, leastMs, mostMs, soupsPerSecond: Math.round((SOUPS * 1000) / ms) }
}
