import { describe, expect, it } from 'vitest'
import { evolve } from '../../worker/engine/index.ts'
import { checkpointOf, openCheckpoint, tableOf } from '../../worker/jobs/checkpoint.ts'
import { FIRST_PACE, LONGEST, nextPace } from '../../worker/jobs/pace.ts'
import { runSlice } from '../../worker/jobs/slice.ts'
import { readUniverse } from '../../worker/library/read.ts'
import { Budget, RowBuilder } from '../../worker/life/index.ts'
import { sameCells } from '../../worker/life/tree/combine.ts'
import { GLIDER, seededRandom, soup } from '../support/cells.ts'
import { stateSoup } from '../support/states.ts'

const BRAIN_SHIP = [0, 1].flatMap((y) => [
  [0, y, 2],
  [1, y, 1],
])

const stored = (universe) =>
  openCheckpoint(structuredClone({ ...checkpointOf(universe), table: tableOf(universe.rule) }))

function jobFor({ generation, pattern: { population } }, generations, slice, total = 1e9) {
  const figures = { start: generation, target: generation + generations, generation, population }
  return { status: 'running', ...figures, allowance: { total, slice }, spent: 0, pace: FIRST_PACE, attempts: 0 }
}

/** Runs a job to its end as its object does, and gives the length of each slice too. */
function runJob(universe, ...order) {
  let [job, state, landmark] = [jobFor(universe, ...order), stored(universe), undefined]
  const lengths = []
  while (job.status === 'running') {
    lengths.push(job.pace.length)
    const outcome = runSlice(job, state, landmark)
    job = outcome.job
    if (outcome.state) state = stored(outcome.state)
    if (outcome.landmark) landmark = stored(outcome.landmark)
  }
  return { job, state, lengths }
}

function expectAsEvolve({ job, state }, universe, generations) {
  const { pattern, generation } = evolve(universe, generations, new Budget())
  expect(job).toMatchObject({ status: 'done', generation, population: pattern.population })
  expect(sameCells(state.pattern, pattern, new Budget())).toBe(true)
}

describe('a job in many slices ends as one run does', () => {
  it.each([
    ['a soup', { points: soup(128, 128, 1) }, 5000n],
    ['a gun that only a long slice takes far enough', { pattern: 'gosper-glider-gun' }, 2n ** 50n],
    ['a soup at the furthest place', { points: soup(64, 64, 2).map(([x, y]) => [2n ** 511n - BigInt(x), y]) }, 9000n],
    ['a table rule on a Klein bottle', { points: soup(60, 50, 3), rule: 'B2-a3/S23', grid: 'K60*+1,50' }, 5000n],
    ['a B0 rule on a shifted torus', { points: soup(90, 90, 4), rule: 'B034/S34', grid: 'T90+7,90' }, 20_000n],
    ['a file with a generation of its own', { pattern: '#CXRLE Gen=77\nx = 7, y = 3\nbo$3bo$2o2b3o!' }, 6000n],
    ['a period that is many slices long', { points: GLIDER, grid: 'T100,101' }, 10n ** 30n + 1n],
    ['a cycle that begins slices in', { points: soup(200, 200, 5), edges: 'wrap' }, 10n ** 18n],
    ['a Generations soup', { points: stateSoup(64, 64, 4, 1), rule: '345/2/4' }, 300n],
    ['Larger than Life', { points: soup(60, 60, 2), rule: 'R2,C3,M1,S4..8,B3..5,NM' }, 150n],
    ['a period of states that is many slices long', { points: BRAIN_SHIP, rule: '/2/3', grid: 'T60,61+1' }, 10n ** 30n],
    ['History with its states', { points: soup(64, 64, 1), rule: 'LifeHistory', history: true }, 500n],
    ['a background that alternates', { points: soup(64, 64, 1), rule: 'B035/S245' }, 301n],
    ['a tube', { points: soup(64, 40, 1), rule: 'B34/S34', grid: 'T0,40' }, 1000n],
  ])('%s', (_, input, generations) => {
    const universe = readUniverse(input)
    const outcome = runJob(universe, generations, 1e6)
    expect(outcome.lengths.length).toBeGreaterThan(2)
    expectAsEvolve(outcome, universe, generations)
  })
})

it.each([
  [1, { rule: 'B36/S23' }],
  [1, { rule: 'B03/S23', edges: 'wrap' }],
  [1, { rule: 'LifeHistory' }],
  [2, { rule: 'LifeHistory', history: true }],
  [2, { rule: 'B03/S23' }],
  [2, { rule: '/2/3' }],
  [2, { grid: 'P0,9' }],
])('writes version %d for %o', (version, setting) => {
  const universe = readUniverse({ points: GLIDER, ...setting })
  expect(checkpointOf(universe).header.version).toBe(version)
  expect(stored(universe).rule).toEqual(universe.rule)
})

it('gives the same outcome when a slice runs twice', () => {
  const universe = readUniverse({ points: soup(128, 128, 1) })
  const run = () => {
    const { job, state } = runSlice(jobFor(universe, 5000n, 1e6), universe)
    return [job, checkpointOf(state)]
  }
  expect(run()).toEqual(run())
})

describe('a slice that gets nowhere', () => {
  const universe = readUniverse({ points: soup(500, 500, 1), grid: 'P512,512' })

  it('is followed by longer ones', () => {
    const outcome = runJob(universe, 100n, 1e5)
    expect(outcome.lengths.slice(0, 3)).toEqual([1, 2, 4])
    expectAsEvolve(outcome, universe, 100n)
  })

  it('ends the job once the longest does no better', () => {
    const { job, lengths } = runJob(universe, 100n, 100)
    expect(lengths).toEqual([1, 2, 4, 8, LONGEST])
    expect(job).toMatchObject({ status: 'failed', generation: 0n, failure: { code: 'budget-exceeded' } })
    expect(job.failure.detail).toContain("longest slice's work of 1600")
  })
})

it('fails when the memory is outgrown, and keeps the last checkpoint', () => {
  // Patches of noise under a rule that fills the plane with more.
  const [builder, random] = [new RowBuilder(new Budget()), seededRandom(1)]
  for (let y = 0; y < 150 * 200; y += y % 200 === 7 ? 193 : 1) {
    for (let x = 0; x < 150 * 200; x += 200) builder.addBits(x, y, Math.floor(random() * 256))
  }
  const universe = { ...readUniverse({ points: [], rule: 'B12/S25' }), pattern: builder.finish() }
  const { job, state } = runJob(universe, 500n, 5e8, 1e10)
  expect(job).toMatchObject({ status: 'failed', generation: state.generation, failure: { code: 'memory-exceeded' } })
})

describe('a long slice', () => {
  const SLOW = { advanced: 100n, left: 10n ** 9n, work: 1000, hasMemo: true }
  const lengthAfter = (slices, figures) => nextPace({ slices: slices - 1, length: 1 }, figures).length

  it('comes ever more rarely', () => {
    const counts = Array.from({ length: 1100 }, (_, i) => i + 1)
    expect(counts.filter((slices) => lengthAfter(slices, SLOW) > 1)).toEqual([16, 64, 256, 1024])
  })

  it('is left out near the end, and where there is no memo', () => {
    expect([lengthAfter(16, { ...SLOW, left: 500n }), lengthAfter(16, { ...SLOW, hasMemo: false })]).toEqual([1, 1])
  })

  it.each([
    [900n, 1],
    [1300n, 6],
  ])('that advances %d is followed by one of length %d', (advanced, length) => {
    const long = nextPace({ slices: 15, length: 1 }, SLOW)
    expect(nextPace(long, { ...SLOW, advanced, work: 6000 })).toEqual({ slices: 17, length })
  })
})
