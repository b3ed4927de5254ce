/** The front ends adapt one set of operations, so each must offer what the others do. */

import * as edgelife from 'edgelife'
import { app } from 'edgelife/app'
import { describe, expect, it } from 'vitest'
import { joinChunks } from '../../worker/formats/chunks.ts'
import { limitsIn } from '../../worker/http/bindings.ts'
import { warmUp } from '../../worker/http/warm-up.ts'
import * as operations from '../../worker/operations/index.ts'

const { Budget, evolve, evolvePartial, readUniverse, toBoard, toPoints, toText } = edgelife

const GLIDER = JSON.parse('[[0,1,0],[0,0,1],[1,1,1]]')
const FILE = '#N My glider\n#O Nobody\n#C A comment\nx = 3, y = 3\nbo$2bo$3o!'
const glider = readUniverse({ board: GLIDER })

const post = (path, fields) => app.request(`/v1/${path}`, { method: 'POST', body: JSON.stringify(fields) })
const refusal = (field) => expect.objectContaining({ code: 'invalid-request', field })

function thrownBy(call) {
  try {
    call()
  } catch (error) {
    return error
  }
  throw new Error('Nothing was thrown')
}

describe('a call with plain values', () => {
  const call = (operation, fields) =>
    operations.call(operation, fields, { budget: new Budget(3e9), limits: limitsIn(undefined) })

  it.each([
    ['evolve', operations.evolveOperation, { board: GLIDER, generations: '1e18', integers: 'string' }],
    ['evolve', operations.evolveOperation, { points: [['9007199254740993', 0]], generations: 0, rule: null }],
    ['evolve.mc', operations.EVOLVE_TO_FILE.mc, { pattern: FILE, generations: 9 }],
    ['frames', operations.framesOperation, { pattern: 'acorn', count: 3, window: '0,0,4,4', resume: true }],
    ['render.gif', operations.renderGifOperation, { pattern: 'blinker', size: 32 }],
    ['analyze', operations.analyzeOperation, { pattern: 'pulsar' }],
    ['check', operations.checkOperation, { board: GLIDER, actual: '010\n001\n111', edges: 'dead' }],
  ])('answers with the bytes of /v1/%s', async (path, operation, fields) => {
    const response = await post(path, fields)
    const { mediaType, chunks } = call(operation, fields)
    expect([response.status, response.headers.get('Content-Type')]).toEqual([200, mediaType])
    expect(joinChunks(chunks)).toEqual(new Uint8Array(await response.arrayBuffer()))
  })

  it('refuses an unknown field', () => {
    expect(() => call(operations.evolveOperation, { pattern: 'glider', colour: 1 })).toThrow(refusal('colour'))
  })

  it('leaves the description whole after warming up', async () => {
    warmUp()
    for (let i = 0; i < 2; i++) expect(await (await app.request('/v1/openapi.json')).json()).toHaveProperty('paths')
  })
})

describe('the library', () => {
  it('stops where the budget does, and goes on from there', () => {
    const acorn = readUniverse({ pattern: 'acorn' })
    const { universe, complete, remaining } = evolvePartial(acorn, 5206, new Budget(2e5))
    expect([complete, universe.generation > 0n, universe.generation + remaining]).toEqual([false, true, 5206n])
    const rest = evolvePartial(universe, remaining, new Budget())
    expect([rest.complete, rest.remaining, rest.universe.pattern.population]).toEqual([true, 0n, 633n])
  })

  it('writes a window as the route does', async () => {
    const window = { x: 1, y: -1n, width: 3, height: 3 }
    const ask = async (format) =>
      (await post('evolve', { board: GLIDER, generations: 0, window: '1,-1,3,3', format })).json()
    expect(toBoard(glider, { window })).toEqual(JSON.parse('[[0,0,0],[1,0,0],[0,1,0]]'))
    expect(toPoints(glider, { window }).map((point) => point.map(Number))).toEqual((await ask('points')).points)
    expect(toText(glider, 'rle', { window }, new Budget())).toBe((await ask('rle')).pattern)
  })

  it("keeps a file's comments through a run", () => {
    expect(toText(evolve(readUniverse({ pattern: FILE }), 4), 'rle')).toContain(
      '#N My glider\n#O Nobody\n#C A comment\n',
    )
  })

  it('takes booleans, and undefined as not given', () => {
    const board = GLIDER.map((row) => row.map(Boolean))
    const universe = readUniverse({ board, pattern: undefined, points: undefined, edges: undefined })
    expect(toBoard(universe, undefined)).toEqual(GLIDER)
    expect(edgelife.getGeneration(board, 4)).toEqual(GLIDER)
    expect(() => edgelife.gameOfLife(board)).toThrow(refusal('board'))
  })

  it.each([
    ['edge', () => readUniverse({ board: GLIDER, edge: 'wrap' })],
    ['Rule', () => readUniverse({ board: GLIDER, Rule: 'B36/S23' })],
    ['widht', () => readUniverse({ board: GLIDER, edges: 'wrap', widht: 9 })],
    ['generation', () => edgelife.check({ board: GLIDER, actual: GLIDER, edges: 'dead', generation: 4 })],
    ['steps', () => edgelife.toFrames(glider, { steps: 4 })],
    ['gridLines', () => edgelife.toSvg(glider, { gridLines: false })],
    ['seeds', () => edgelife.exerciseCases('bounded', { seeds: 4 })],
    ['windows', () => toBoard(glider, { windows: {} })],
  ])('refuses the misspelling %s', (field, call) => {
    expect(call).toThrow(refusal(field))
    expect(call).toThrow(/Did you mean/)
  })

  it('leaves alone the other members of an object that is passed whole', () => {
    const entry = edgelife.getPattern('glider')
    expect(readUniverse({ ...entry, pattern: entry.rle }).pattern.population).toBe(5n)
    const [one] = edgelife.exerciseCases('bounded')
    expect(edgelife.check({ ...one, actual: one.expected, edges: 'dead' }).correct).toBe(true)
  })

  const USES = {
    evolve: (universe, budget) => toPoints(evolve(universe, 5, budget)),
    analyze: edgelife.analyze,
    toBoard,
    toPoints,
    toText: (universe, budget) => toText(universe, 'rle', budget),
    toFrames: (universe, budget) => edgelife.toFrames(universe, { count: 2 }, budget).map(({ seen }) => toPoints(seen)),
    toSvg: (universe, budget) => edgelife.toSvg(universe, {}, budget),
    toGif: (universe, budget) => edgelife.toGif(universe, { size: 16 }, budget),
  }

  it.each(Object.entries(USES))('%s takes a clone, and refuses what is no universe or no budget', (_, use) => {
    const universe = readUniverse({ pattern: FILE, rule: 'B36/S23' })
    expect(use(structuredClone(universe))).toEqual(use(universe))
    for (const other of [undefined, 'glider', GLIDER, { ...universe, pattern: {} }]) {
      expect(() => use(other)).toThrow(refusal('universe'))
    }
    for (const budget of [1e9, '1e9', Number.NaN]) expect(() => use(universe, budget)).toThrow(refusal('budget'))
  })
})

describe('advice', () => {
  const CASES = [
    ['--data-binary', { pattern: '#C lost x = 3, y = 3 bo$2bo$3o!' }, (fields) => readUniverse(fields)],
    [
      'partial=true',
      { pattern: 'acorn', generations: 5000 },
      (fields) => evolve(readUniverse(fields), 5000, new Budget(2e5)),
    ],
    [
      'format=none',
      { pattern: 'gosper-glider-gun', generations: '1e18', format: 'life106' },
      (fields) => toText(evolve(readUniverse(fields), 10n ** 18n), 'life106'),
    ],
  ]

  it.each(CASES)('such as %s comes from the route, and never from the library', async (advice, fields, call) => {
    const env = advice === 'partial=true' ? { WORK_BUDGET: 4e5 } : {}
    const problem = await (
      await app.request('/v1/evolve', { method: 'POST', body: JSON.stringify(fields) }, env)
    ).json()
    const error = thrownBy(() => call(fields))
    expect(problem.detail).toContain(advice)
    expect(error.code).toBe(problem.code)
    expect(error.message).not.toMatch(/curl|partial=|format=|\/v1\//)
  })

  it.each([
    ['evolve?seed=1', undefined],
    ['evolve?gens=1', 'generations'],
    ['evolve?heigth=1', 'height'],
    ['render.svg?color=red', undefined],
    ['evolv', '/v1/evolve'],
    ['render', '/v1/render.svg'],
    ['analyse', '/v1/analyze'],
    ['weather', undefined],
  ])('on %s guesses %s', async (path, guess) => {
    const { detail } = await (await app.request(`/v1/${path}`)).json()
    expect(/Did you mean (\S+)\?/.exec(detail)?.[1]).toBe(guess)
  })
})

it.each([
  ['[[ AUTOSTART ]]\nx = 3, y = 1\n3o!', undefined],
  ['sep=;\r\n0;0;0\r\n1;1;1\r\n0;0;0\r\n', undefined],
  ['x = 3, y = 1\n3o!\n#C [[ RLE g 3o! PASTE g 9 9 ]]', 'script-adds-cells'],
  ['x = 3, y = 5\n3o', 'truncated-rle'],
])('the body %j is a pattern, with the warning %s', async (body, code) => {
  const codes = code && [code]
  const ask = async (route) => (await app.request(`/v1/${route}`, { method: 'POST', body })).json()
  expect((await ask('evolve')).population).toBe(3)
  for (const route of ['evolve', 'frames?count=1', 'analyze']) {
    expect((await ask(route)).warnings?.map((warning) => warning.code)).toEqual(codes)
  }
  expect(edgelife.readWithWarnings({ pattern: body }).warnings.map((warning) => warning.code)).toEqual(codes ?? [])
})

it('names the limit that a window is past', async () => {
  const ask = (side) => app.request(`/v1/evolve?pattern=glider&window=0,0,${side},1`)
  expect((await ask('2^513')).status).toBe(200)
  expect(await (await ask('2^514')).json()).toMatchObject({ field: 'window', detail: expect.stringContaining('2^513') })
})
