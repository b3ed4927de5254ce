/** Edgelife beside itself: costs that should stay in proportion. */

import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { samplePath } from '../support/samples.ts'
import { inTurn, timeEvolve, timeRequest } from './timing.ts'

/** Small requests differ by microseconds, so they need many rounds. */
const SMALL_ROUNDS = 1500

/** As any caller sends them, so that the cost of the ETag counts. Answers this cheap are never cached. */
export async function smallRequest(server) {
  const [glider, limits] = await inTurn(SMALL_ROUNDS, [
    () => timeRequest(`${server.url}/v1/evolve?pattern=bo$2bo$3o!&generations=4`, undefined, {}),
    () => timeRequest(`${server.url}/v1/limits`, undefined, {}),
  ])
  return { gliderMs: glider.ms, limitsMs: limits.ms, ratio: glider.ms / limits.ms }
}

/** 10^9 generations against 2^30. */
export async function awkwardCounts(server, rounds) {
  const rows = []
  for (const name of ['HashLife/gotts-dots.mc', 'HashLife/mosquito5.mc', 'Life/Breeders/rake-breeder.rle']) {
    const body = readFileSync(samplePath(name))
    const [awkward, round] = await inTurn(rounds, [
      () => timeEvolve(server, body, { generations: '10^9' }),
      () => timeEvolve(server, body, { generations: '2^30' }),
    ])
    rows.push({ name: basename(name), awkwardMs: awkward.ms, roundMs: round.ms, ratio: awkward.ms / round.ms })
  }
  return rows
}

/** A glider that goes round a large torus thirty times should cost what its five cells do. */
export async function gliderOnTorus(server, rounds) {
  const [side, generations] = [8192, 1_000_000]
  const url = (count) => `${server.url}/v1/evolve?format=none&generations=${count}`
  const body = `x = 3, y = 3, rule = B3/S23:T${side},${side}\nbo$2bo$3o!`
  const [start, end] = await inTurn(rounds, [
    () => timeRequest(url(0), body),
    () => timeRequest(url(generations), body),
  ])
  const [from, to] = [start.answer.bounds, end.answer.bounds]
  const misses = [to.x - from.x, to.y - from.y].map((moved) => (generations / 4 - moved) % side)
  assert.deepEqual([end.answer.population, ...misses], [5, 0, 0], 'The glider is not where it should be')
  return { side, generations, ms: end.ms }
}

/** How long the default budget lasts in each engine, which shows whether their units of work agree. */
export async function budgetUnits(server, inputs) {
  const { answer: limits } = await timeRequest(`${server.url}/v1/limits`)
  const rows = []
  for (const [name, path, fields] of inputs) {
    const query = new URLSearchParams({ generations: '2^60', format: 'none', ...fields })
    const start = performance.now()
    const { code } = await (
      await fetch(`${server.url}/v1/evolve?${query}`, { method: 'POST', body: readFileSync(path) })
    ).json()
    const ms = performance.now() - start
    if (code !== 'budget-exceeded') throw new Error(`${name} was meant to use up the budget, but gave ${code}`)
    rows.push({ name, ms, nsPerUnit: (ms * 1e6) / limits.workBudget })
  }
  return rows
}
