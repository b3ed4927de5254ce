import { expect, it } from 'vitest'
import { answerOf, formOf, GLIDER, post, postJson, problemOf, send } from './client.ts'

it('lists the library, with its credit', async () => {
  const { patterns, credit } = await answerOf(send('/v1/patterns'))
  expect(patterns.length).toBeGreaterThanOrEqual(60)
  expect(credit).toContain('Life Lexicon')
})

it('searches', async () => {
  const { patterns } = await answerOf(send('/v1/patterns?q=simkin+gun&integers=string'))
  expect(patterns).toMatchObject([{ name: 'simkin-glider-gun', period: '120' }])
})

it.each(['lwss', 'Lightweight%20Spaceship'])('gives the entry for %s', async (name) => {
  expect(await answerOf(send(`/v1/patterns/${name}`))).toMatchObject({
    name: 'lightweight-spaceship',
    kind: 'spaceship',
    period: 4,
    apgcode: 'xq4_6frc',
    discoverer: 'John Conway',
    year: 1970,
    population: 9,
    bounds: { x: 0, y: 0, width: 5, height: 4 },
  })
})

it.each([
  ['the query', () => send('/v1/evolve?pattern=Glider&generations=4&format=board')],
  ['JSON', () => postJson({ pattern: 'glider', generations: 4, format: 'board' })],
  ['the body', () => post('glider\n', 'generations=4&format=board')],
  ['a form', () => post(formOf({ pattern: 'GLIDER' }), 'generations=4&format=board')],
])('takes a name in %s', async (_, sending) => {
  expect(await answerOf(sending())).toMatchObject({ board: GLIDER, bounds: { x: 1, y: 1 } })
})

it('centres a named pattern on a finite grid', async () => {
  const answer = await answerOf(send('/v1/evolve?pattern=block&edges=dead&width=10&height=6'))
  expect(answer.bounds).toMatchObject({ x: 4, y: 2 })
})

it('writes the name and the discoverer into a file', async () => {
  expect(await (await send('/v1/evolve.rle?pattern=glider')).text()).toMatch(/#N glider\n#O Richard Guy\n/)
})

it.each(['/v1/patterns/pulsr', '/v1/evolve?pattern=pulsr'])('suggests names at %s', async (path) => {
  const problem = await problemOf(send(path))
  expect(problem).toMatchObject({ status: 404, code: 'unknown-pattern', detail: expect.stringContaining('"pulsr"') })
  expect(problem.suggestions[0]).toBe('pulsar')
})

it.each(['%', '%E0%A4', '__proto__', 'a'.repeat(5000)])('has no pattern for odd name %#', async (name) => {
  expect(await problemOf(send(`/v1/patterns/${name}`))).toMatchObject({ code: 'unknown-pattern' })
})

it('takes only GET', async () => {
  expect(await problemOf(send('/v1/patterns/glider', { method: 'POST' }))).toMatchObject({ status: 405 })
})

it('gives the list in pages, and a shorter one where the limit on answers requires', async () => {
  const { patterns, total } = await answerOf(send('/v1/patterns'))
  expect(total).toBe(patterns.length)
  expect(await answerOf(send('/v1/patterns?start=5&count=3'))).toMatchObject({ patterns: patterns.slice(5, 8), total })
  const cut = await (await send('/v1/patterns', {}, { MAX_ANSWER_BYTES: 2 ** 16 })).text()
  expect(cut.length).toBeLessThanOrEqual(2 ** 16)
  expect(JSON.parse(cut)).toMatchObject({ total, patterns: patterns.slice(0, JSON.parse(cut).patterns.length) })
})
