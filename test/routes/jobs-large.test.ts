/** A job from the release in which a tree could take 16 MiB. No tree of today's may, so the words are laid out here. */

import { describe, expect, it } from 'vitest'
import { MAX_PATTERN_BYTES, MIB } from '../../worker/life/index.ts'
import { answerOf, problemOf } from './client.ts'
import { ask, inside, statusWhen, store } from './jobs-client.ts'
import { ON_THE_PLANE } from './jobs-released.ts'

/** In leaves. */
const [COLUMNS, ROWS, LEVEL] = [1024, 436, 14]

/** Four rows of five places for a block, three cells apart. Each leaf has another choice of them. */
function blocksOf(column, row) {
  const choice = row * COLUMNS + column + 1
  const places = Array.from({ length: 20 }, (_, i) => [3 * (i % 5), 3 * Math.floor(i / 5)])
  return places.filter((_, i) => (choice >> i) & 1)
}

/** Blocks stay for ever under this rule, and die at once under B/S. */
const STILL = 'B/S3'

function largeTree() {
  const words = new Uint32Array(4 * MIB)
  let [length, population] = [8, 0]
  const build = (side, column, row) => {
    if (row >= ROWS) return 0
    if (side > 1) {
      const children = [0, 1, 2, 3].map((i) =>
        build(side / 2, column + (i & 1) * (side / 2), row + (i >> 1) * (side / 2)),
      )
      words.set(children, length)
      length += 4
      return length - 4
    }
    for (let i = 0, choice = row * COLUMNS + column + 1; choice !== 0; i++, choice >>= 1) {
      if ((choice & 1) === 0) continue
      const [x, y] = [3 * (i % 5), 3 * Math.floor(i / 5)]
      for (let line = y; line < y + 2; line++) words[length + (line >> 1)] |= 3 << (x + (line & 1) * 16)
      population += 4
    }
    length += 8
    return length - 8
  }
  const root = build(COLUMNS, 0, 0)
  return { root, population, tree: new Uint8Array(words.buffer, 0, length * 4) }
}

const { root, population, tree } = largeTree()

function storeJob(rule, status) {
  const { job, presentation, state } = ON_THE_PLANE.entries
  const target = job.generation + (status === 'done' ? 0n : 2n)
  const entries = {
    job: { ...job, status, target, population: BigInt(population), allowance: { total: 6e11, slice: 5e8 } },
    presentation,
    state: { header: { ...state.header, rule, root, level: LEVEL, x: 0n, y: 0n }, bytes: tree.length },
  }
  for (let at = 0; at < tree.length; at += MIB) entries[`state/${at / MIB}`] = tree.slice(at, at + MIB)
  return store(entries)
}

async function run(rule) {
  const id = await storeJob(rule, 'running')
  await inside(id, (storage) => storage.setAlarm(Date.now()))
  return statusWhen(id)
}

/** The figures are of every leaf, and the cells of the one that is stored last. */
async function expectWhole(id, query) {
  const [x, y] = [(COLUMNS - 1) * 16, (ROWS - 1) * 16]
  const answer = await answerOf(ask(`/${id}/result?format=points&window=${x},${y},16,16${query}`))
  const cells = blocksOf(COLUMNS - 1, ROWS - 1).flatMap(([left, top]) =>
    [0, 1, 2, 3].map((i) => [x + left + (i & 1), y + top + (i >> 1)]),
  )
  expect(answer.population).toBe(population)
  expect(answer.points).toEqual(cells.sort(([ax, ay], [bx, by]) => ay - by || ax - bx))
}

describe('a version 1 checkpoint past the limit on a tree', () => {
  it('opens whole, and its result can be fetched', async () => {
    expect(tree.length).toBeGreaterThan(Math.max(MAX_PATTERN_BYTES, 15.5 * MIB))
    await expectWhole(await storeJob(STILL, 'done'), '')
  })

  it('goes on if the pattern shrinks', async () => {
    expect(await run('B/S')).toMatchObject({ status: 'done', population: 0 })
  })

  it('is kept, to be fetched, if the next one would be as large', async () => {
    const { id, ...job } = await run(STILL)
    expect(job).toMatchObject({ status: 'failed', generation: 187, population, error: { code: 'memory-exceeded' } })
    expect(await problemOf(ask(`/${id}/result`))).toMatchObject({ code: 'memory-exceeded' })
    await expectWhole(id, '&partial=true')
  })
})
