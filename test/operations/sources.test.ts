/** The ways to give cells that are built on the spot: parts, soups and flat boards. */

import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { app } from '../../worker/app.ts'
import { readUniverse, toBoard, toPoints, toText } from '../../worker/library.ts'
import { analyzeOperation, evolveOperation, framesOperation } from '../../worker/operations/index.ts'
import { arbitraryCells, SEEDED, sorted, soup } from '../support/cells.ts'
import { MAPS, turned } from '../support/transforms.ts'
import { ask, askEveryWay, callWith, expectRefusal, post } from './support.ts'

const cells = (fields) => askEveryWay(evolveOperation, { generations: 0, ...fields })
const refuses = (fields, code, words, env) => expectRefusal(evolveOperation, fields, code, words, env)
const glider = { pattern: 'glider' }
const REPLICATOR = 'x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!'

describe('parts', () => {
  it('are advanced, turned, placed and joined', async () => {
    const place = fc.integer({ min: -40, max: 40 })
    const transform = fc.constantFrom(...Object.keys(MAPS))
    const part = fc.record({ points: arbitraryCells(20), generations: fc.nat(5), transform, x: place, y: place })
    const property = fc.asyncProperty(fc.array(part, { maxLength: 5 }), async (parts) => {
      const expected = parts.flatMap(({ points, generations, transform, x, y }) =>
        turned(callWith(evolveOperation, { points, generations }).points, transform, [x, y]),
      )
      expect((await cells({ parts, format: 'points' })).points).toEqual(sorted(expected))
    })
    await fc.assert(property, { ...SEEDED, numRuns: 30 })
  })

  it('may be too large to list, and far apart', async () => {
    const gun = { pattern: 'gosper-glider-gun', generations: '1e18' }
    const parts = [gun, gun, { ...gun, transform: 'rot90', x: `-${10n ** 30n + 1n}` }]
    expect(await cells({ parts })).toMatchObject({
      generation: 0,
      population: '333333333333333426',
      format: 'macrocell',
    })
  })

  it('reach every operation', async () => {
    const parts = [{ pattern: 'block' }, { board: [[1, 1, 1]], x: 10 }]
    expect(await askEveryWay(analyzeOperation, { parts })).toMatchObject({ kind: 'oscillator', period: 2 })
    expect((await askEveryWay(framesOperation, { parts, count: 2 })).frames[1].population).toBe(7)
    for (const path of ['render.svg', 'render.png', 'render.gif', 'evolve.rle']) {
      for (const fields of [{ parts }, { soup: 'a', symmetry: 'D2_x' }])
        expect((await post(path, fields)).status).toBe(200)
    }
    expect(toPoints(readUniverse({ parts: [{ points: [[5, 5n]], x: 2n ** 70n, y: 1 }] }))).toEqual([[2n ** 70n, 1n]])
  })

  it("run under the request's rule, else their files'", async () => {
    const parts = [
      { pattern: REPLICATOR, generations: 12 },
      { pattern: 'block', x: 50 },
    ]
    expect(await cells({ parts })).toMatchObject({ rule: 'B36/S23', population: 28 })
    const life = await ask('evolve', { pattern: REPLICATOR, rule: 'life', generations: 12 })
    expect(await cells({ parts, rule: 'life' })).toMatchObject({ rule: 'B3/S23', population: life.population + 4 })
    const mixed = [...parts, { pattern: 'x = 1, y = 1, rule = B3/S23\no!' }]
    await refuses({ parts: mixed }, 'invalid-request', /parts\[2\].*B3\/S23.*B36\/S23.*Set rule/)
  })

  it('stay where they are put on a finite grid', async () => {
    const fields = { parts: [{ pattern: 'block', x: 6, y: 1 }], grid: 'T8,8' }
    expect((await cells(fields)).bounds).toEqual({ x: 6, y: 1, width: 2, height: 2 })
    expect((await cells({ ...fields, rule: 'B0/S8' })).population).toBe(4)
    await refuses({ ...fields, grid: 'T7,7' }, 'invalid-request', /outside the 7 x 7 grid.*Move the parts/)
    await refuses({ ...fields, rule: 'B0/S8', parts: [{ ...glider, generations: 1 }] }, 'unsupported-rule', /B0/)
  })

  it('pass on their warnings', async () => {
    const { warnings } = await cells({ parts: [glider, { pattern: 'x = 3, y = 3\nbo$2bo' }] })
    expect(warnings).toEqual([{ code: 'truncated-rle', detail: expect.stringContaining('parts[1]') }])
  })

  it('are read from a body large enough to be freed', async () => {
    const parts = [0, 1000].map((x) => ({ points: soup(150, 150, x), x }))
    const { population } = await ask('evolve', { parts, generations: 0, format: 'none' })
    expect(population).toBe(parts[0].points.length + parts[1].points.length)
  })

  it.each([
    [{ parts: glider }, 'invalid-request', /must be a list of objects/],
    [{ parts: [glider, 'glider'] }, 'invalid-request', /parts\[1\].*must be an object/],
    [{ parts: [7] }, 'invalid-request', /parts\[0\].*must be an object/],
    [{ parts: [{}] }, 'invalid-request', /parts\[0\].*no cells/],
    [{ parts: [{ ...glider, points: [] }] }, 'invalid-request', /points and pattern/],
    [{ parts: [{ parts: [glider] }] }, 'invalid-request', /parts of its own/],
    [{ parts: [{ ...glider, transfrom: 'rot90' }] }, 'invalid-request', /Did you mean transform/],
    [{ parts: [{ ...glider, transform: 'rot45' }] }, 'invalid-request', /rot45.*rot90/],
    [{ parts: [{ ...glider, x: '2^511' }] }, 'invalid-request', /past the coordinate/],
    [{ parts: [glider, { pattern: 'glidr' }] }, 'unknown-pattern', /parts\[1\].*glider/],
    [{ parts: [glider], soup: 'a' }, 'invalid-request', /parts and soup/],
    [{ parts: Array(1001).fill(glider) }, 'too-large', /1000/],
  ])('refuses case %#', (fields, code, words) => refuses(fields, code, words))

  it.each(['[{"pattern":"glider"}', '[{"pattern":"glider"},]', '[{"pattern":"glider"} {}]', '[]x', '[{"x":"'])(
    'refuses the text %s',
    async (parts) => {
      const response = await app.request(`/v1/evolve?${new URLSearchParams({ parts })}`)
      expect(await response.json()).toMatchObject({ code: 'invalid-request', field: 'parts' })
    },
  )

  it('takes as many as the limit', async () => {
    const parts = Array.from({ length: 1000 }, (_, i) => ({ ...glider, x: 7 * i, y: 5 * (i % 13) }))
    expect((await ask('evolve', { parts, generations: 0 })).population).toBe(5000)
  })

  it('limits the memory of all together', async () => {
    const points = Array.from({ length: 300 }, (_, i) => [`${3n ** BigInt(i)}`, i])
    await refuses({ parts: Array(100).fill({ points }) }, 'too-large', /distinct detail/)
  })

  it("share the request's budget, and do not pass off a part's generation as the request's", async () => {
    const fields = { parts: [{ pattern: 'acorn', generations: 5000 }], partial: true }
    const problem = await ask('evolve', fields, { WORK_BUDGET: 4e5 })
    expect(problem).toMatchObject({ code: 'budget-exceeded', detail: expect.stringContaining('parts[0]') })
    expect([problem.generation, problem.detail.includes('partial')]).toEqual([undefined, false])
  })
})

describe('a soup', () => {
  it('answers as RLE, at the origin', async () => {
    expect(await cells({ soup: 'abc' })).toMatchObject({ format: 'rle', bounds: { x: 0, y: 0, width: 16, height: 16 } })
  })

  it('gives a finite grid its size', async () => {
    const fields = { soup: '1', soupSize: '25,20', density: 0.02, symmetry: 'D2_+2', edges: 'wrap' }
    const { board } = await cells({ ...fields, format: 'board' })
    expect([board.length, board[0].length, board.toReversed()]).toEqual([20, 25, board])
    for (const soupSize of ['25,20', { width: 25, height: 20 }]) {
      expect(toBoard(readUniverse({ ...fields, soupSize }))).toEqual(board)
    }
  })

  it('takes a + that a query has turned into a space', async () => {
    expect((await app.request('/v1/evolve?soup=a&symmetry=D4_+2')).status).toBe(200)
  })

  it.each([
    [{ soup: 1 }, /must be text/],
    [{ soup: 'a', symmetry: 'C3' }, /C2_1/],
    [{ soup: 'a', soupSize: '0,5' }, /width,height/],
    [{ soup: 'a', soupSize: '4097,5' }, /4096/],
    [{ soup: 'a', density: 50 }, /0 to 1/],
    [{ soup: 'a', density: '' }, /0 to 1/],
    [{ ...glider, density: 0.5 }, /density shapes a soup/],
  ])('refuses %j', (fields, words) => refuses(fields, 'invalid-request', words))
})

describe('a flat board', () => {
  const flat = { board: [0, 1, 0, 0, 0, 0, true, false, 1, 1, 1, 0], width: 4, height: 3 }
  const rows = JSON.parse('[[0,1,0,0],[0,0,1,0],[1,1,1,0]]')

  it.each([
    {},
    { edges: 'infinite' },
    { edges: 'dead' },
    { edges: 'wrap' },
    { grid: 'K9*,9' },
    { rule: 'B3/S23:T5,5' },
  ])('is its rows, with %j', async (setting) => {
    const answer = await ask('evolve', { board: rows, ...setting })
    expect(await askEveryWay(evolveOperation, { ...flat, ...setting })).toEqual(answer)
  })

  it('is written as CSV, which reads back', async () => {
    const { pattern } = await cells({ ...flat, edges: 'dead', format: 'csv' })
    expect(pattern).toBe('0,1,0,0\n0,0,1,0\n1,1,1,0\n')
    expect((await cells({ pattern, edges: 'dead' })).board).toEqual(rows)
    expect(toText(readUniverse({ points: [] }), 'csv')).toBe('0\n')
  })

  it('may be the whole body, spread over lines, or a typed array', async () => {
    const body = JSON.stringify(flat.board, null, 2)
    expect((await ask('evolve?width=4&height=3&edges=dead&generations=0', body)).board).toEqual(rows)
    expect(toBoard(readUniverse({ ...flat, board: Uint8Array.from(flat.board), edges: 'dead' }))).toEqual(rows)
  })

  it.each([
    [{ ...flat, height: 4 }, /12 cells.*4 x 4 = 16/],
    [{ ...flat, height: undefined }, /both width and height/],
    [{ ...flat, board: [0, 2] }, /board\[1\] is "?2/],
    [{ ...flat, board: [0, [1]] }, /board\[1\]/],
    [{ ...flat, board: rows }, /infinite edges have no size/],
  ])('refuses %j', (fields, words) => refuses(fields, 'invalid-request', words))
})
