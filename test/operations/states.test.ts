/** States, rule files, History, strips and B0, through every way in. */

import { describe, expect, it } from 'vitest'
import { analyzeOperation, checkOperation, evolveOperation, framesOperation } from '../../worker/operations/index.ts'
import { ask, askEveryWay, expectRefusal, post } from './support.ts'

const evolve = (fields) => askEveryWay(evolveOperation, fields)
const refuses = (fields, code, words) => expectRefusal(evolveOperation, fields, code, words)

/** A lone cell in state 1 goes to `next`. */
const table = (next, name = 'Same') =>
  `@RULE ${name}\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,${next}\n`

describe('cells with states', () => {
  it.each([
    { board: [[1, 1, 0, 2]] },
    { board: [1, 1, 0, 2], width: 4, height: 1 },
    {
      points: [
        [0, 0],
        [1, 0, 1],
        [3, 0, 2],
      ],
    },
    { pattern: '2A.B$!' },
    { pattern: '1 1 0 2' },
    { parts: [{ board: [[1, 2]] }, { points: [[0, 0, 2]], x: 3 }, { pattern: 'o!', x: 1 }] },
  ])('come as %j', async (cells) => {
    const fields = { ...cells, rule: '/2/3', format: 'board' }
    expect(await evolve({ ...fields, generations: 0 })).toMatchObject({
      states: 3,
      population: 3,
      board: [[1, 1, 0, 2]],
    })
    expect((await evolve(fields)).board).toEqual([
      [1, 1],
      [2, 2],
      [1, 1],
    ])
  })

  it.each([
    [{ board: [[1, 3]], rule: '/2/3' }, 'invalid-request', /board\[0\]\[1\] is "?3.*0 to 2/],
    [{ board: [1, 1.5], width: 2, height: 1, rule: '/2/3' }, 'invalid-request', /board\[1\] is "?1\.5/],
    [{ board: [[1, 2]] }, 'invalid-request', /board\[0\]\[1\]/],
    [{ points: [[0, 0, 0]], rule: '/2/3' }, 'invalid-request', /points\[0\].*1 to 2/],
    [{ pattern: '1,0\n0,7', rule: '/2/3' }, 'invalid-pattern', /\(1, 1\).* is 7/],
    [{ pattern: 'x = 2, y = 1, rule = WireWorld\nAC!', rule: '/2/3' }, 'invalid-pattern', /Line 2, column 2.*state 3/],
    [{ parts: [{ pattern: 'x = 1, y = 1\nB!' }] }, 'invalid-pattern', /parts\[0\].*state 2/],
    [{ soup: 'a', rule: '/2/3', format: 'life106', generations: '1e18' }, 'invalid-request', /only dead and live/],
  ])('are refused as %j', refuses)

  it('leave answers under two states as they were', async () => {
    const answer = await evolve({ points: [[0, 0, 1]], rule: 'Bosco', generations: 0 })
    expect(answer.points).toEqual([[0, 0]])
    expect(Object.keys(answer)).not.toContain('states')
  })

  it('are in frames, which go on from next', async () => {
    const fields = { pattern: 'x = 5, y = 1, rule = WireWorld\nBA3C!', format: 'board', count: 2 }
    const first = await askEveryWay(framesOperation, { ...fields, resume: true })
    const second = await askEveryWay(framesOperation, { ...fields, pattern: first.next })
    expect([...first.frames, ...second.frames].map(({ board }) => board[0].join(''))).toEqual([
      '21333',
      '32133',
      '33213',
      '33321',
    ])
    expect(first.states).toBe(4)
  })
})

describe('ruleFile', () => {
  const stateAfter = async (fields) => (await evolve({ ...fields, format: 'points' })).points[0]?.[2]

  it('is the rule, unless another is named', async () => {
    const ruleFile = table(2)
    expect(await stateAfter({ board: [[1]], ruleFile })).toBe(2)
    expect(await stateAfter({ pattern: 'x = 1, y = 1, rule = Same:T5,5\nA!', ruleFile })).toBe(2)
    expect(await stateAfter({ pattern: 'x = 1, y = 1, rule = Life\nA!', rule: 'Same', ruleFile })).toBe(2)
    for (const cells of [{ pattern: 'glider' }, { soup: 'a' }, { parts: [{ pattern: 'block' }] }]) {
      expect((await evolve({ ...cells, ruleFile })).rule).toBe('Same')
    }
    const named = await evolve({ board: [[1]], rule: 'Life', ruleFile })
    expect([named.rule, named.warnings]).toEqual(['B3/S23', undefined])
    expect(await evolve({ pattern: 'x = 1, y = 1, rule = Life\nA!', ruleFile })).toMatchObject({
      rule: 'B3/S23',
      warnings: [{ code: 'rule-file-unused' }],
    })
  })

  it("wins over the pattern's own table of that name", async () => {
    const pattern = `x = 1, y = 1, rule = Same\nA!\n${table(1)}`
    expect(await stateAfter({ pattern })).toBe(1)
    expect(await stateAfter({ pattern, rule: 'Same' })).toBe(1)
    expect(await stateAfter({ pattern, ruleFile: table(2) })).toBe(2)
  })

  it.each(['rle', 'macrocell'])('comes back in %s', async (format) => {
    const { pattern } = await evolve({ board: [[1]], ruleFile: table(2), generations: 0, format })
    expect(await stateAfter({ pattern })).toBe(2)
  })

  it('is told by its content, in batches, parts and ETags', async () => {
    const requests = [2, 0].map((next) => ({ operation: 'evolve', board: [[1]], ruleFile: table(next) }))
    expect((await ask('batch', { requests })).answers.map(({ population }) => population)).toEqual([1, 0])
    const part = (next) => ({ pattern: `x = 1, y = 1\nA!\n${table(next)}` })
    expect(await stateAfter({ parts: [part(2), part(2)] })).toBe(2)
    await refuses({ parts: [part(2), part(0)] }, 'invalid-request', /another table of that name/)
    // The last two have one tree, in which the layers change places.
    const inputs = [
      ...requests.map(({ operation, ...fields }) => fields),
      ...[2, 3].map((state) => ({ points: [[0, 0, state]], rule: '/2/4' })),
    ]
    const tags = await Promise.all(inputs.map(async (fields) => (await post('evolve', fields)).headers.get('ETag')))
    expect(new Set(tags).size).toBe(4)
  })

  it('is refused with its line, or if it is no text', async () => {
    await refuses({ board: [[1]], ruleFile: `${table(2)}1,0,0\n` }, 'invalid-rule', /7/)
    await refuses({ board: [[1]], ruleFile: 5 }, 'invalid-request', /ruleFile is "?5/)
    await refuses({ pattern: 'x = 1, y = 1, rule = Other\nA!', ruleFile: table(2) }, 'unsupported-rule', /ruleFile/)
  })
})

describe('History', () => {
  const MARKED = 'x = 3, y = 1, rule = LifeHistory\nABC!'

  it('is two states, unless it is asked for or there is a wall', async () => {
    const asItIs = { generations: 0, format: 'board' }
    expect(await evolve({ pattern: MARKED, ...asItIs })).toMatchObject({ rule: 'B3/S23', board: [[1, 0, 1]] })
    expect(await evolve({ pattern: MARKED, history: true, ...asItIs })).toMatchObject({ states: 7, board: [[1, 2, 3]] })
    expect(await evolve({ board: [[2, 6]], rule: 'LifeHistory', ...asItIs })).toMatchObject({
      states: 7,
      board: [[2, 6]],
    })
    const parts = [{ pattern: MARKED }, { pattern: 'x = 1, y = 1, rule = LifeHistory\nF!', x: 3 }]
    expect((await evolve({ parts, ...asItIs })).board).toEqual([[1, 2, 3, 6]])
    expect((await evolve({ parts: parts.slice(0, 1), ...asItIs })).board).toEqual([[1, 0, 1]])
  })

  it.each(['rle', 'macrocell'])('runs on any two-state rule, and goes on from %s', async (format) => {
    const start = { board: [[1, 1, 1]], rule: 'HighLife', history: true }
    const { pattern } = await evolve({ ...start, format })
    expect(await evolve({ pattern, format: 'board' })).toEqual(await evolve({ ...start, generations: 2 }))
    expect(await evolve({ pattern, format: 'board' })).toMatchObject({
      board: [
        [0, 2, 0],
        [1, 1, 1],
        [0, 2, 0],
      ],
    })
    expect(await evolve({ pattern, history: false })).toMatchObject({ rule: 'B36/S23', population: 3 })
  })

  it.each([
    [{ pattern: 'x = 1, y = 1, rule = LifeSuper\nA!' }, 'unsupported-rule', /Super/],
    [{ board: [[1]], rule: '/2/3' }, 'invalid-request', /has 3 states/],
    [{ board: [[1]], rule: 'Bosco' }, 'unsupported-rule', /History/],
  ])('is refused for %j', (fields, code, words) => refuses({ ...fields, history: true }, code, words))

  it('still leaves analysis its two states', async () => {
    const pattern = 'x = 3, y = 2, rule = LifeHistory\nACE$3B!'
    expect(await askEveryWay(analyzeOperation, { pattern })).toMatchObject({ kind: 'oscillator', period: 2 })
  })
})

describe('a strip', () => {
  it("keeps Golly's coordinates along its length, where its board is cropped", async () => {
    const answer = await evolve({ pattern: 'x = 4, y = 1, rule = Life:T0,3\n2obo!', generations: 0, format: 'board' })
    expect(answer).toMatchObject({
      edges: 'other',
      grid: 'T0,3',
      bounds: { x: -2, y: 1 },
      board: [
        [0, 0, 0, 0],
        [1, 1, 0, 1],
        [0, 0, 0, 0],
      ],
    })
    expect(answer.width).toBeUndefined()
    expect((await evolve({ pattern: '2$3o!', grid: 'P9,0', generations: 0 })).bounds).toMatchObject({ x: 3, y: 2 })
    expect((await evolve({ points: [], grid: 'P9,0', format: 'board' })).board).toEqual([[]])
  })

  it.each(['rle', 'macrocell', 'life106'])('goes on from %s', async (format) => {
    const start = {
      points: [
        [-50, 0],
        [-50, 1],
        [-50, 4],
      ],
      grid: 'T0,5',
    }
    const { pattern } = await evolve({ ...start, format })
    expect((await evolve({ pattern, format: 'points' })).points).toEqual(start.points)
  })

  it('is closed by a size, and holds no cell outside', async () => {
    expect((await evolve({ pattern: 'x = 1, y = 1, rule = Life:T0,3\no!', width: 8 })).grid).toBe('T8,3')
    await refuses({ points: [[-9, 3]], grid: 'P0,3' }, 'invalid-request', /y is from 0 to 2/)
  })

  it('is zoomed to a narrower one', async () => {
    const { frames } = await askEveryWay(framesOperation, {
      points: [[-1, 0]],
      grid: 'T0,5',
      scale: 2,
      count: 1,
      format: 'board',
    })
    expect(frames[0].board).toEqual([[1], [0], [0]])
  })
})

describe('B0', () => {
  it('has a background where the room is infinite', async () => {
    const backgrounds = async (fields) =>
      (await askEveryWay(framesOperation, { board: [[1]], count: 3, ...fields })).frames.map(
        ({ background }) => background,
      )
    expect(await backgrounds({ rule: 'B0/S' })).toEqual([0, 1, 0])
    expect(await backgrounds({ rule: 'B0/S8' })).toEqual([1, 1, 1])
    expect(await backgrounds({ rule: 'B0/S', edges: 'wrap' })).toEqual([undefined, undefined, undefined])
    expect((await evolve({ board: [[1]], rule: 'B0/S' })).background).toBe(1)
  })

  it.each([
    ['B0/S', /B0 rule/],
    ['/2/3', /checker/],
    ['WireWorld', /checker/],
    ['Bosco', /checker/],
  ])('is not judged by the checker, which refuses %s', (rule, words) =>
    expectRefusal(checkOperation, { board: [[1]], actual: [[0]], edges: 'infinite', rule }, 'unsupported-rule', words),
  )
})
