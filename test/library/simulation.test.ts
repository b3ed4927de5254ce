import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { build } from 'esbuild'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { Budget, evolve, InvalidRequestError, readUniverse, Simulation, toText } from '../../worker/library.ts'
import { cellsOf, GLIDER, GLIDER_GUN, moved, SEEDED, sorted, soup } from '../support/cells.ts'
import { reference } from '../support/reference.ts'
import { bytesOf } from '../support/reference-grid.ts'

const simulationOf = (points, options) => new Simulation(readUniverse({ points, ...options }))
const cellsIn = (simulation) => cellsOf(simulation.toUniverse().pattern)

describe.each([
  { name: 'the infinite plane', options: {}, least: -40 },
  { name: 'a torus', options: { grid: 'T50,47' }, least: 0 },
])('on $name', ({ options, least }) => {
  it('agrees with the reference through any steps, edits and views', async () => {
    const place = fc.integer({ min: least, max: 40 })
    const action = fc.oneof(
      fc.record({ step: fc.nat(5) }),
      fc.record({ x: place, y: place, state: fc.boolean() }),
      fc.record({ x: place, y: place, seed: fc.integer() }),
      fc.record({ x: place, y: place, scale: fc.constantFrom(1, 2, 4, 32) }),
    )
    const follows = (actions) => {
      let cells = soup(20, 20, 1)
      const simulation = simulationOf(cells, options)
      let generation = 0n
      for (const { step, x, y, state, seed, scale } of actions) {
        if (step !== undefined) {
          generation += simulation.step(step)
          cells = reference(cells, simulation.rule, simulation.grid, step)
        } else if (state !== undefined) {
          expect(simulation.getCell(x, y)).toBe(Number(cells.some(([a, b]) => a === x && b === y)))
          simulation.setCell(x, y, state)
          expect(simulation.getCell(x, y)).toBe(Number(state))
          cells = sorted([...cells.filter(([a, b]) => a !== x || b !== y), ...(state ? [[x, y]] : [])])
        } else if (seed !== undefined) {
          const [added, region] = [moved(soup(9, 6, seed), x, y), { x, y, width: 9, height: 6 }]
          simulation.setCells(bytesOf(added, { ...region, scale: 1 }), region)
          cells = sorted([...cells.filter(([a, b]) => a < x || a >= x + 9 || b < y || b >= y + 6), ...added])
        } else {
          const view = { x: x - 20, y: y - 20, width: 37, height: 21, scale }
          expect(simulation.getCells(new Uint8Array(37 * 21).fill(7), view)).toEqual(bytesOf(cells, view))
          expect(simulation.population).toBe(BigInt(cells.length))
          expect(simulation.bounds).toEqual(readUniverse({ points: cells }).pattern.bounds)
        }
      }
      expect(cellsIn(simulation)).toEqual(cells)
      expect(simulation.generation).toBe(generation)
    }
    await fc.assert(fc.property(fc.array(action, { maxLength: 14, size: 'max' }), follows), { ...SEEDED, numRuns: 40 })
  })

  it('lives beside others and beside evolve, across an await', async () => {
    const starts = [1, 2].map((seed) => readUniverse({ points: soup(20, 20, seed), ...options }))
    const simulations = starts.map((start) => new Simulation(start))
    for (let generation = 7; generation < 30; generation += 7) {
      for (const [i, simulation] of simulations.entries()) {
        await simulation.step(7)
        expect(toText(simulation.toUniverse(), 'rle')).toBe(toText(evolve(starts[i], generation), 'rle'))
      }
    }
  })

  it('gets to the end in small slices', () => {
    const start = readUniverse({ points: [...GLIDER_GUN, ...moved(soup(30, 30, 4), 0, 15)], ...options })
    const simulation = new Simulation(start)
    let slices = 0
    for (let left = 100_000n; left > 0n && slices < 10_000; slices++) left -= simulation.step(left, new Budget(5000))
    expect(slices).toBeGreaterThan(1)
    expect(toText(simulation.toUniverse(), 'rle')).toBe(toText(evolve(start, 100_000), 'rle'))
  })
})

it("keeps HashLife's memo from step to step", () => {
  const simulation = simulationOf(GLIDER_GUN)
  for (let i = 0; i < 40; i++) simulation.step(2 ** 20)
  const [kept, fresh] = [new Budget(), new Budget()]
  evolve(simulation.toUniverse(), 2 ** 20, fresh)
  simulation.step(2 ** 20, kept)
  expect(kept.spent).toBeLessThan(fresh.spent / 4)
})

it('sets cells far from the rest, and looks at them', () => {
  const simulation = simulationOf(GLIDER)
  const far = -(2n ** 300n)
  for (const dx of [0n, 1n, 2n]) simulation.setCell(far + dx, -far, 1)
  simulation.step()
  const view = { x: far, y: -far - 1n, width: 3, height: 3 }
  expect([...simulation.getCells(new Uint8Array(9), view)]).toEqual([0, 1, 0, 0, 1, 0, 0, 1, 0])
  expect([...simulation.getCells(new Uint8Array(2), { x: -1, width: 2, height: 1, scale: 2 ** 400 })]).toEqual([1, 1])
})

it('takes more edits than it holds at once', () => {
  const simulation = simulationOf([])
  const cells = Array.from({ length: 50_000 }, (_, i) => [(i % 250) * -16, Math.floor(i / 250) * -17])
  for (const [x, y] of cells) simulation.setCell(x, y, true)
  expect(cellsIn(simulation).join(' ')).toBe(sorted(cells).join(' '))
})

it('keeps the generation and the notes, and loads another universe', () => {
  const simulation = simulationOf(GLIDER)
  simulation.step(3)
  simulation.load(readUniverse({ pattern: '#CXRLE Gen=10\n#N Row\nx=3,y=1,rule=B36/S23\n3o!' }))
  simulation.step()
  expect(simulation.toUniverse()).toMatchObject({ generation: 11n, rule: { name: 'B36/S23' } })
  expect(simulation.population).toBe(3n)
})

it('takes a universe that was posted from another thread', () => {
  const simulation = new Simulation(structuredClone(readUniverse({ points: GLIDER })))
  simulation.step(4)
  expect(cellsIn(simulation)).toEqual(moved(GLIDER, 1, 1))
})

it('replaces a whole grid', () => {
  const simulation = simulationOf(GLIDER, { grid: 'T50,47' })
  simulation.step(3)
  simulation.setCells(bytesOf(soup(50, 47, 1), simulation.grid), simulation.grid)
  expect([simulation.generation, cellsIn(simulation)]).toEqual([3n, soup(50, 47, 1)])
})

it.each([
  ['x', (simulation) => simulation.setCell(8, 0, 1)],
  ['y', (simulation) => simulation.setCell(0, -1, 1)],
  ['x', (simulation) => simulation.getCell(0.5, 0)],
  ['state', (simulation) => simulation.setCell(0, 0, 2)],
  ['state', (simulation) => simulation.setCell(0, 0)],
  ['budget', (simulation) => simulation.step(1, 1e6)],
  ['universe', (simulation) => simulation.load({})],
  ['generations', (simulation) => simulation.step(-1)],
  ['y', (simulation) => simulation.setCells(new Uint8Array(4), { y: 7, width: 2, height: 2 })],
  ['cells', (simulation) => simulation.setCells(Uint8Array.of(0, 0, 0, 255), { width: 2, height: 2 })],
  ['target', (simulation) => simulation.getCells(new Uint8Array(5), { width: 2, height: 2 })],
  ['target', (simulation) => simulation.getCells([0, 0, 0, 0], { width: 2, height: 2 })],
  ['scale', (simulation) => simulation.getCells(new Uint8Array(4), { width: 2, height: 2, scale: 3 })],
  ['scael', (simulation) => simulation.getCells(new Uint8Array(4), { width: 2, height: 2, scael: 2 })],
])('refuses a bad %s, and changes nothing', (field, misuse) => {
  const simulation = simulationOf(GLIDER, { grid: 'T8,8' })
  expect(() => misuse(simulation)).toThrow(expect.objectContaining({ code: 'invalid-request', field }))
  expect(cellsIn(simulation)).toEqual(GLIDER)
})

it('refuses to be used once disposed of', () => {
  const simulation = simulationOf(GLIDER)
  const universe = simulation.toUniverse()
  simulation.dispose()
  simulation.dispose()
  for (const use of [() => simulation.step(), () => simulation.population, () => simulation.load(universe)]) {
    expect(use).toThrow(InvalidRequestError)
  }
})

it('runs in a worker, from a bundle for browsers', async () => {
  const contents = `
    import { readUniverse, Simulation } from './worker/library.ts'
    const simulation = new Simulation(readUniverse({ pattern: 'bo$2bo$3o!' }))
    simulation.step(4_000_000)
    postMessage(simulation.getCells(new Uint8Array(9), { x: 1e6, y: 1e6, width: 3, height: 3 }))`
  const stdin = { contents, resolveDir: join(import.meta.dirname, '..', '..') }
  const { outputFiles } = await build({ stdin, bundle: true, platform: 'browser', write: false })
  const prelude = "const postMessage = (message) => require('node:worker_threads').parentPort.postMessage(message);"
  const [cells] = await once(new Worker(prelude + outputFiles[0].text, { eval: true }), 'message')
  expect([...cells]).toEqual([0, 1, 0, 0, 0, 1, 1, 1, 1])
})
