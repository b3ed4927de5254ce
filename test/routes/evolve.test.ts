import { describe, expect, it } from 'vitest'
import { soup } from '../support/cells.ts'
import { answerOf, GLIDER, GLIDER_RLE, post, postJson, problemOf, send } from './client.ts'

const rows = (...pictures) => pictures.map((row) => [...row].map((mark) => Number(mark === 'O')))

describe('an answer', () => {
  it('has the figures and the cells, and nothing else', async () => {
    expect(await answerOf(postJson({ board: GLIDER, generations: 4 }))).toEqual({
      generation: 4,
      population: 5,
      bounds: { x: 1, y: 1, width: 3, height: 3 },
      rule: 'B3/S23',
      edges: 'infinite',
      complete: true,
      format: 'board',
      board: GLIDER,
    })
  })

  it.each([
    ['is cropped at generation 0', { board: rows('...', '.O.'), generations: 0 }, { board: [[1]] }],
    ['is [[]] when nothing is left', { board: [[1]] }, { board: [[]], bounds: null, population: 0 }],
    ['grows on the infinite plane', { board: rows('OOO') }, { board: rows('O', 'O', 'O'), bounds: { x: 1, y: -1 } }],
    ['keeps dead edges', { board: rows('OOO', '...'), edges: 'dead' }, { board: rows('.O.', '.O.'), grid: 'P3,2' }],
    [
      'wraps',
      { board: rows('OOO'), edges: 'wrap', width: 4, height: 4 },
      { board: rows('.O..', '.O..', '....', '.O..'), edges: 'wrap', width: 4, height: 4, grid: 'T4,4' },
    ],
    ["takes Golly's grids", { board: GLIDER, grid: 'K8*,6' }, { edges: 'other', grid: 'K8*,6', width: 8, height: 6 }],
    ['takes a rule', { board: rows('OO'), rule: 'b2/s' }, { rule: 'B2/S', board: rows('OO', '..', 'OO') }],
    [
      'is exactly the window',
      { board: GLIDER, generations: 0, window: '-1,1,3,2' },
      { board: rows('...', '.OO'), population: 5, bounds: { x: 0, width: 3 } },
    ],
    ['gives points for points', { points: [[-5, 7]], generations: 0 }, { format: 'points', points: [[-5, 7]] }],
    ['gives RLE for a file', { pattern: '3o!' }, { format: 'rle', pattern: expect.stringContaining('o$o$o!') }],
    [
      'gives macrocell where RLE would be misread',
      { pattern: '#CXRLE Pos=2000000000,0\nx = 3, y = 1\n3o!' },
      { format: 'macrocell', pattern: expect.stringMatching(/^\[M2]/) },
    ],
    [
      'writes every integer as a string on request',
      { points: [[1, 2]], generations: 0, edges: 'dead', width: 4, height: 4, integers: 'string' },
      { generation: '0', population: '1', bounds: { x: '1', width: '1' }, width: '4', points: [['1', '2']] },
    ],
  ])('%s', async (_, request, answer) => {
    expect(await answerOf(postJson(request))).toMatchObject(answer)
  })

  it('has no cells with format=none', async () => {
    const answer = await answerOf(post(GLIDER_RLE, 'format=none'))
    expect(Object.keys(answer)).toEqual(['generation', 'population', 'bounds', 'rule', 'edges', 'complete', 'format'])
  })

  it('arrives whole when it is large', async () => {
    const points = soup(400, 400, 1)
    expect((await answerOf(postJson({ points, generations: 0 }))).points).toEqual(points)
  })

  it('is refused past the output limit, with what would fit', async () => {
    const problem = await problemOf(
      post('{"points": [[0,0],[9999,9999]]}', 'generations=0&format=board&integers=string'),
    )
    expect(problem).toMatchObject({
      status: 422,
      code: 'output-too-large',
      population: '2',
      bounds: { width: '10000' },
    })
    expect(problem.formats).toContain('rle')
  })

  it('is not changed by a + that a query turns into a space', async () => {
    expect(await answerOf(post(GLIDER_RLE, 'grid=T30+5,20'))).toMatchObject({ grid: 'T30+5,20' })
    expect(await answerOf(post(GLIDER_RLE, 'rule=B3/S23:T30+5,20'))).toMatchObject({ grid: 'T30+5,20' })
  })
})

describe('until', () => {
  const AT_100 = `#CXRLE Pos=0,0 Gen=100\n${GLIDER_RLE}`

  it("counts from the file's generation", async () => {
    expect(await answerOf(post(AT_100, 'until=108'))).toMatchObject({ generation: 108, bounds: { x: 2, y: 2 } })
  })

  it.each(['until=99', 'until=108&generations=8', 'until=2^300'])('refuses %s', async (query) => {
    expect(await problemOf(post(AT_100, query))).toMatchObject({ code: 'invalid-request', field: 'until' })
  })
})

describe.each([
  ['rle', 'rle'],
  ['cells', 'plaintext'],
  ['lif', 'life106'],
  ['mc', 'macrocell'],
])('/v1/evolve.%s', (extension, format) => {
  const postFile = (query) =>
    send(`/v1/evolve.${extension}?${query}`, { method: 'POST', body: `#N "Gli\\der"\n${GLIDER_RLE}` })

  it(`is the bare ${format} file`, async () => {
    const response = await postFile('generations=5')
    const { pattern } = await answerOf(post(`#N "Gli\\der"\n${GLIDER_RLE}`, `generations=5&format=${format}`))
    expect(response.headers.get('Content-Type')).toBe('text/plain; charset=utf-8')
    expect(await response.text()).toBe(pattern)
    expect((await answerOf(post(pattern, 'generations=3&format=board'))).board).toEqual(GLIDER)
  })

  it.each(['partial=true', 'format=board'])('refuses %s', async (query) => {
    expect((await problemOf(postFile(query))).detail).toContain('se /v1/evolve.')
  })
})

describe('when the work budget runs out', () => {
  const SOUP = { points: soup(300, 300, 7), generations: 3000 }
  const SMALL = { WORK_BUDGET: 2e7 }

  it('the error gives the generation reached, and the next request is served', async () => {
    const problem = await problemOf(postJson({ ...SOUP, generations: 1e9 }, '', SMALL))
    expect(problem).toMatchObject({ status: 422, code: 'budget-exceeded' })
    expect(problem.generation).toBeGreaterThan(0)
    expect((await answerOf(postJson({ board: GLIDER, generations: 4 }, '', SMALL))).board).toEqual(GLIDER)
  })

  it('reading counts too', async () => {
    const problem = await problemOf(postJson(SOUP, 'format=none', { WORK_BUDGET: 1000 }))
    expect([problem.code, problem.generation]).toEqual(['budget-exceeded', undefined])
  })

  it('writing counts too', async () => {
    const problem = await problemOf(post('[[1]]', 'generations=0&window=0,0,2000,2000', { WORK_BUDGET: 1e5 }))
    expect(problem).toMatchObject({ code: 'budget-exceeded', generation: 0 })
  })

  it.each(['infinite', 'wrap'])('partial answers go on to the cells of one whole run, with %s edges', async (edges) => {
    const start = { ...SOUP, edges, generations: 30_000 }
    if (edges === 'wrap') Object.assign(start, { width: 512, height: 512 })
    const whole = await answerOf(postJson(start))
    let answer = await answerOf(postJson(start, 'partial=true&format=rle', SMALL))
    expect(answer.complete).toBe(false)
    while (!answer.complete) {
      const { generation, remaining, next } = answer
      expect(generation + remaining).toBe(start.generations)
      answer = await answerOf(post(next, `partial=true&format=rle&generations=${remaining}`, SMALL))
      expect(answer.generation).toBeGreaterThan(generation)
    }
    expect(answer).not.toHaveProperty('next')
    expect((await answerOf(post(answer.pattern, 'generations=0&format=points'))).points).toEqual(whole.points)
  })

  it.each([1e5, 1e6, 4e6])(
    'a partial answer is written even where that costs more than a budget of %d left',
    async (budget) => {
      const fields = { pattern: 'gosper-glider-gun', generations: '2^200' }
      const { complete, next, population } = await answerOf(postJson(fields, 'partial=true', { WORK_BUDGET: budget }))
      expect(complete).toBe(false)
      expect(await answerOf(post(next, 'generations=0&format=none'))).toMatchObject({ population })
    },
  )

  it.each(['23/2/3', 'B12/S1'])('an explosion under %s stops where the budget can write it', async (rule) => {
    const fields = { pattern: 'acorn', rule, generations: 1e9, format: 'rle' }
    const FREE = { WORK_BUDGET: 5e6 }
    const furthest = await problemOf(postJson(fields, '', FREE))
    const { generation, remaining, pattern } = await answerOf(postJson(fields, 'partial=true', FREE))
    expect(generation).toBeGreaterThan(0)
    expect(generation).toBeLessThan(furthest.generation / 2)
    expect(generation + remaining).toBe(1e9)
    expect((await answerOf(postJson({ ...fields, generations: generation }))).pattern).toBe(pattern)
  })

  it('it stops at the same place each time, and `next` ignores the window', async () => {
    const request = () => answerOf(postJson({ ...SOUP, generations: 1e9 }, 'partial=true&window=0,0,5,5', SMALL))
    const first = await request()
    expect(await request()).toEqual(first)
    const { generation, population, bounds } = first
    expect(await answerOf(post(first.next, 'generations=0'))).toMatchObject({ generation, population, bounds })
  })
})
