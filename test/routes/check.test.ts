import { describe, expect, it } from 'vitest'
import { answerOf, formOf, GLIDER, gzip, problemOf, send } from './client.ts'

const post = (body, query = '', vars = {}) => send(`/v1/check?${query}`, { method: 'POST', body }, vars)
const check = (fields, vars = {}) =>
  post(JSON.stringify({ board: GLIDER, actual: GLIDER, edges: 'dead', ...fields }), '', vars)

describe('/v1/check', () => {
  const [board, actual] = ['0 1 0\n0 0 1\n1 1 1\n', '[[0 3 0]\n [2 0 1]\n [3 1 1]]']

  it.each([
    ['arrays', () => check({ actual: JSON.parse('[[0,3,0],[2,0,1],[3,1,1]]') })],
    ['text', () => check({ board, actual })],
    ['a form', () => post(new URLSearchParams({ board, actual, edges: 'dead' }))],
    [
      'files',
      async () => post(formOf({ board: new Blob([board]), actual: new Blob([await gzip(actual)]) }), 'edges=dead'),
    ],
  ])('takes %s', async (_, sending) => {
    expect(await answerOf(sending())).toMatchObject({
      correct: false,
      expected: JSON.parse('[[0,0,0],[1,0,1],[0,1,1]]'),
      differences: [
        { x: 1, y: 0, expected: 0, actual: 3, neighbours: 1, reason: 'underpopulation' },
        { x: 0, y: 1 },
        { x: 0, y: 2 },
      ],
      differenceCount: 3,
      causes: [{ id: 'markers-left' }],
    })
  })

  it('passes a right answer', async () => {
    expect(await answerOf(check({ edges: 'infinite', generations: '1e18', integers: 'string' }))).toEqual({
      correct: true,
      expected: GLIDER,
      differences: [],
      differenceCount: '0',
      causes: [],
      untried: [],
    })
  })

  it('takes two boards of the largest size', async () => {
    const full = new Array(512).fill(new Array(512).fill(1))
    const answer = await answerOf(check({ board: full, actual: full }))
    expect(answer).toMatchObject({ differenceCount: 512 * 512 - 4, untried: [] })
    expect(answer.causes.map(({ id }) => id)).toContain('unchanged')
  })

  it.each([
    [{ edges: undefined }, 'edges', 'LeetCode'],
    [{ actual: undefined }, 'actual', 'your program returned'],
    [{ actual: null }, 'actual', 'missing'],
    [{ actual: 1 }, 'actual', 'array of rows'],
    [{ actual: [[0, null]] }, 'actual', '"null"'],
    [{ board: [[2]] }, 'board', 'board[0][0] is 2'],
    [{ expected: GLIDER }, 'expected', 'as actual'],
    [{ rule: 'B3/S23:T5,5' }, 'edges', 'T5,5'],
  ])('refuses %j', async (fields, field, words) => {
    expect(await problemOf(check(fields))).toMatchObject({ status: 400, field, detail: expect.stringContaining(words) })
  })

  it('refuses a board past the limit that it publishes', async () => {
    const { maxCheckCells } = await answerOf(send('/v1/limits'))
    const problem = await problemOf(check({ actual: `${'0'.repeat(512)}\n`.repeat(513) }))
    expect(problem).toMatchObject({ status: 413, limit: maxCheckCells })
  })

  it('says when the right answer is beyond the budget', async () => {
    const problem = await problemOf(
      check({ board: '011\n110\n010', edges: 'infinite', generations: 1e9 }, { WORK_BUDGET: 3e5 }),
    )
    expect(problem).toMatchObject({
      code: 'budget-exceeded',
      detail: expect.stringContaining('Check fewer generations'),
    })
  })

  it('takes only POST', async () => {
    const response = await send('/v1/check')
    expect([response.status, response.headers.get('Allow')]).toEqual([405, 'POST, OPTIONS'])
  })
})

describe('/v1/check with cases', () => {
  const checkAll = (cases, fields = {}) => post(JSON.stringify({ edges: 'dead', cases, ...fields }))
  const right = { board: [[1, 1, 1]], actual: '0 1 0' }

  it('scores a run, and describes the smallest case that fails', async () => {
    const cases = [right, { board: GLIDER, actual: GLIDER }, { board: [[1, 1]], actual: [[1, 1]] }]
    expect(await answerOf(checkAll(cases))).toMatchObject({
      correct: false,
      passed: 1,
      total: 3,
      case: 2,
      expected: [[0, 0]],
    })
  })

  it("gives a case the request's generations unless it has its own", async () => {
    const cases = [
      { ...right, generations: 1 },
      { board: [[1, 1, 1]], actual: [[0, 0, 0]] },
    ]
    const answer = await answerOf(checkAll(cases, { generations: 2 }))
    expect(answer).toMatchObject({ correct: true, passed: 2, total: 2, causes: [] })
    expect(answer).not.toHaveProperty('case')
  })

  it.each([
    [[], {}, 'cases', 'empty'],
    [[right, { board: [[1]] }], {}, 'cases', 'In cases[1]: actual is missing'],
    [[right, { board: [[2]], actual: [[1]] }], {}, 'cases', "In cases[1]: The input board's cell board[0][0] is 2"],
    [[{ ...right, generation: 2 }], {}, 'cases', 'generations'],
    [[right], { board: [[1]] }, 'board', 'Both cases and board'],
  ])('refuses %j with %j', async (cases, fields, field, words) => {
    expect(await problemOf(checkAll(cases, fields))).toMatchObject({ field, detail: expect.stringContaining(words) })
  })
})

describe.each(['bounded', 'infinite', 'torus'])('/v1/exercises/%s', (exercise) => {
  it('gives cases that the checker agrees with', async () => {
    const { edges, cases } = await answerOf(send(`/v1/exercises/${exercise}?seed=3&count=2`))
    expect(cases.at(-1).name).toBe('random 2')
    for (const { board, generations, expected } of cases) {
      expect(await answerOf(check({ board, generations, edges, actual: expected }))).toMatchObject({ correct: true })
    }
  })

  it('gives the most cases that it offers', async () => {
    expect((await answerOf(send(`/v1/exercises/${exercise}?count=1000`))).cases.at(-1).name).toBe('random 1000')
  })

  it.each(['count=1001', 'seed=-1', 'seed=x'])('refuses %s', async (query) => {
    expect(await problemOf(send(`/v1/exercises/${exercise}?${query}`))).toMatchObject({ field: query.split('=')[0] })
  })
})
