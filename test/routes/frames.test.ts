import { expect, it } from 'vitest'
import { CONWAY, INFINITE } from '../../worker/life/index.ts'
import { GLIDER_GUN, R_PENTOMINO, sorted, soup } from '../support/cells.ts'
import { reference } from '../support/reference.ts'
import { answerOf, GLIDER, postJson, problemOf, send } from './client.ts'

const ask = (fields, vars) => send('/v1/frames', { method: 'POST', body: JSON.stringify(fields) }, vars)

it('gives each generation with its figures', async () => {
  const answer = await answerOf(ask({ points: R_PENTOMINO, start: 2, step: 3, count: 20 }))
  expect(answer).toMatchObject({ rule: 'B3/S23', edges: 'infinite', format: 'points', scale: 1 })
  expect(answer).not.toHaveProperty('next')
  expect(answer.frames).toHaveLength(20)
  answer.frames.forEach((frame, i) => {
    const points = reference(R_PENTOMINO, CONWAY, INFINITE, 2 + 3 * i)
    expect(frame).toMatchObject({
      generation: 2 + 3 * i,
      population: points.length,
      points,
      bounds: { y: points[0][1] },
    })
  })
})

it('gives 100 frames by default, and the figures alone for format=none', async () => {
  const { frames } = await answerOf(ask({ board: GLIDER, format: 'none', integers: 'string' }))
  expect(frames).toHaveLength(100)
  expect(frames[96]).toEqual({
    generation: '96',
    population: '5',
    bounds: { x: '24', y: '24', width: '3', height: '3' },
  })
})

it.each(['board', 'points', 'rle', 'plaintext', 'life106', 'macrocell'])('writes %s as evolve does', async (format) => {
  const fields = { board: GLIDER, rule: 'B36/S23', grid: 'K8*,6', window: '1,1,5,4', format }
  const { frames } = await answerOf(ask({ ...fields, count: 10 }))
  expect(await answerOf(postJson({ ...fields, generations: 9 }))).toMatchObject(frames[9])
})

it('zooms out in a window that it widens and echoes', async () => {
  const points = soup(60, 60, 2, 0.02).map(([x, y]) => [x - 30, y - 30])
  const { window, frames } = await answerOf(ask({ points, count: 1, scale: 4, window: '-9,-3,14,20' }))
  expect(window).toEqual({ x: -12, y: -4, width: 20, height: 24 })
  const seen = points.filter(([x, y]) => x >= -12 && x < 8 && y >= -4 && y < 20)
  expect(frames[0]).toMatchObject({ population: points.length, points: sorted(seen.map(([x, y]) => [x >> 2, y >> 2])) })
})

it('zooms out on a finite grid, whole', async () => {
  const answer = await answerOf(ask({ board: GLIDER, edges: 'wrap', width: 5, height: 4, scale: 2, count: 1 }))
  expect(answer).toMatchObject({ width: 5, height: 4, edges: 'wrap' })
  expect(answer.frames[0].board).toEqual([
    [1, 1, 0],
    [1, 1, 0],
  ])
})

it('shows a far generation at screen resolution', async () => {
  const fields = {
    points: GLIDER_GUN,
    start: '1e18',
    count: 3,
    scale: '2^56',
    window: '0,0,2^58,2^57',
    format: 'board',
  }
  const { frames } = await answerOf(ask(fields))
  expect(frames[2].generation).toBe('1000000000000000002')
  expect(frames[2].board.map((row) => row.join(''))).toEqual(['1100', '0110'])
})

it.each([3e9, 4e6, 3e6, 2e6])('resumes exactly, with a budget of %d', async (WORK_BUDGET) => {
  const points = soup(40, 40, 5)
  const fields = { step: 7, count: 150, format: 'points', window: '0,0,9,9' }
  const whole = await answerOf(ask({ points, ...fields, count: 160 }))
  const { frames, next } = await answerOf(ask({ points, ...fields, resume: true }, { WORK_BUDGET }))
  expect(frames.length < 150).toBe(WORK_BUDGET < 3e9)
  const rest = await answerOf(ask({ pattern: next, ...fields, count: 5 }))
  expect([...frames, ...rest.frames]).toEqual(whole.frames.slice(0, frames.length + 5))
})

it('spends on a frame by its window and its changes, not by the whole pattern', async () => {
  const fields = { points: GLIDER_GUN, start: '2^28', step: 30, count: 200, window: '0,0,40,12', format: 'points' }
  const { frames } = await answerOf(ask(fields, { WORK_BUDGET: 3e7 }))
  expect(frames).toHaveLength(200)
  expect(frames[199].population - frames[0].population).toBe(199 * 5)
  expect(frames[199].points).toEqual(frames[0].points)
})

it('counts the work of figures that are hundreds of digits long', async () => {
  const framesWith = async (step) =>
    (await answerOf(ask({ points: GLIDER_GUN, step, count: 500, format: 'none' }, { WORK_BUDGET: 4e7 }))).frames.length
  expect(await framesWith('2^10')).toBe(500)
  expect(await framesWith('2^250')).toBeLessThan(60)
})

it('gives the first frame when one step is past the budget', async () => {
  const answer = await answerOf(ask({ points: soup(99, 99, 1), step: '1e9', resume: true }, { WORK_BUDGET: 1e7 }))
  expect([answer.frames.length, answer.next]).toEqual([1, null])
})

it.each([false, true])('stops short of the output limit, with resume=%s', async (resume) => {
  const text = await (await ask({ board: GLIDER, window: '0,0,500,500', resume })).text()
  const { frames, next } = JSON.parse(text)
  expect(text.length).toBeLessThanOrEqual(8 * 2 ** 20)
  expect(frames).toHaveLength(resume ? 8 : 16)
  if (resume) expect(next).toContain('Gen=8')
})

it('ends a batch where unasked RLE would be misread', async () => {
  const { format, frames } = await answerOf(ask({ pattern: 'bo$2bo$3o!', step: '3e9' }))
  expect([format, frames.length]).toEqual(['rle', 2])
})

it('refuses when not even one frame can be given', async () => {
  const tooLarge = await problemOf(ask({ board: GLIDER, window: '0,0,9999,9999' }))
  expect(tooLarge).toMatchObject({ code: 'output-too-large', population: 5 })
  const tooFar = await problemOf(ask({ points: soup(99, 99, 1), start: '1e9' }, { WORK_BUDGET: 1e7 }))
  expect(tooFar).toMatchObject({ code: 'budget-exceeded', detail: expect.stringContaining('smaller start') })
  expect(tooFar.generation).toBeGreaterThan(0)
})

it.each([
  [{ generations: 4 }, /start.*count/],
  [{ scale: 3 }, /power of two/],
  [{ scale: 0 }, /power of two/],
  [{ scale: 'x' }, /power of two/],
  [{ count: 0 }, /1 to 10000/],
  [{ step: 0 }, /1 to 2\^256/],
])('refuses %j', async (fields, advice) => {
  const problem = await problemOf(ask({ board: GLIDER, ...fields }))
  expect(problem).toMatchObject({ code: 'invalid-request', field: Object.keys(fields)[0] })
  expect(problem.detail).toMatch(advice)
})

it('gives the colours of a rule with states, and a background only if they need their own', async () => {
  const coloursUnder = async (rule) => (await answerOf(ask({ points: [], rule, count: 1 }))).colours
  expect(await coloursUnder('WireWorld')).toEqual(['#303030', '#0080ff', '#ffffff', '#ff8000'])
  expect(await coloursUnder('/2/3')).toEqual([null, ...Array(2).fill(expect.stringMatching(/^#[\da-f]{6}$/))])
  expect(await coloursUnder('B3/S23')).toBeUndefined()
})
