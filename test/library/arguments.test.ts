/** What plain JavaScript passes to the library. */

import * as edgelife from 'edgelife'
import { describe, expect, it } from 'vitest'
import { decodePng, litPixels, RED } from '../render/decode.ts'

const { Budget, readUniverse, Simulation, toFrames, toJson, toPoints } = edgelife

const glider = readUniverse({ pattern: 'glider' })
const refusal = (field) => expect.objectContaining({ code: 'invalid-request', field })

describe('calls that the first release took', () => {
  it('lists patterns for each of an array of queries', () => {
    expect(['gun', 'loaf'].map(edgelife.listPatterns)).toEqual(['gun', 'loaf'].map((q) => edgelife.listPatterns(q)))
  })

  it('does not take a word with another first letter for a slip', () => {
    expect(toPoints(readUniverse({ pattern: 'glider', weight: 2 }))).toEqual(toPoints(glider))
    expect(toFrames(glider, { count: 1, mount: '#app' })).toHaveLength(1)
    expect(edgelife.toGif(glider, { size: 16, relay: 1 })).toEqual(edgelife.toGif(glider, { size: 16 }))
  })

  it('leaves alone a member that is like a field which the call has no use for', () => {
    const others = { part: 1, point: [0, 0], boards: [], densty: 1, integer: true }
    expect(toPoints(readUniverse({ pattern: 'glider', ...others }))).toEqual(toPoints(glider))
    expect(() => readUniverse({ soup: 'a', densty: 1 })).toThrow(refusal('densty'))
    expect(() => readUniverse({ point: [[0, 0]] })).toThrow(refusal('point'))
  })

  it.each([600n, 999n])('shows a window that reaches 2^%s to each side', (exponent) => {
    const half = 2n ** exponent
    const window = { x: -half, y: -half, width: 2n * half, height: 2n * half }
    const [, { universe, seen }] = toFrames(glider, { count: 2, window })
    expect(toPoints(seen)).toEqual(toPoints(universe))
    expect(litPixels(decodePng(edgelife.toPng(glider, { window, size: 16, ...RED })))).toHaveLength(4)
  })
})

it('refuses a window that no picture can be drawn of', () => {
  const draw = () => edgelife.toPng(glider, { window: { x: 0, y: 0, width: 2n ** 5000n, height: 1 } })
  expect(draw).toThrow(refusal('window'))
  expect(draw).toThrow('2^1000')
})

it('refuses the clone of a budget, which would limit nothing', () => {
  for (const use of [edgelife.analyze, edgelife.toBoard, toPoints]) {
    expect(() => use(glider, structuredClone(new Budget(1)))).toThrow(refusal('budget'))
  }
})

it('cuts a window from a window, again and again', () => {
  let universe = readUniverse({ soup: 'a', soupSize: 4096 })
  for (let x = 0; x < 10; x++) {
    universe = toFrames(universe, { count: 1, window: { x, y: 0, width: 4096, height: 4096 } })[0].seen
  }
  expect(universe.pattern.bounds).toEqual({ x: 9n, y: 0n, width: 4087n, height: 4096n })
})

it('takes a bigint as a state', () => {
  const simulation = new Simulation(glider)
  simulation.setCell(0, 0, 1n)
  expect(simulation.getCell(0, 0)).toBe(1)
  expect(edgelife.getCell(edgelife.setCell(glider, 1, 0, 0n), 1, 0)).toBe(0)
})

it('refuses an array of cells whose far side or size is out of range', () => {
  const simulation = new Simulation(glider)
  const [cells, last] = [Uint8Array.of(1, 1), 2n ** 511n]
  expect(() => simulation.setCells(cells, { x: last, width: 2, height: 1 })).toThrow(refusal('x'))
  expect(() => simulation.setCells(cells, { y: last, width: 1, height: 2 })).toThrow(refusal('y'))
  expect(() => simulation.getCells(new Uint8Array(), { width: 2n ** 2000n, height: 0 })).toThrow(refusal('width'))
  simulation.setCells(cells, { x: last - 1n, width: 2, height: 1 })
  expect(simulation.population).toBe(7n)
})

describe('toJson', () => {
  it('writes plain data that only has the names of a universe as it is', () => {
    const record = { grid: 'T8,8', rule: 'B3/S23', pattern: [[1]] }
    expect(JSON.parse(toJson(record))).toEqual(record)
    expect(JSON.parse(toJson({ ...record, pattern: glider })).pattern.population).toBe(5)
  })

  it('writes a Buffer of cells as a list', () => {
    const cells = edgelife.stepCells(Buffer.from([1, 1, 1]), 1, { width: 3, height: 1 })
    expect(toJson({ cells })).toBe('{"cells":[0,1,0]}')
  })
})
