/** A simulation at the end of its memory, which is made small here so that the end comes soon. */

import { expect, it, vi } from 'vitest'
import { DenseRun } from '../../worker/engine/finite/dense.ts'
import { Budget, MemoryExceededError, readUniverse, Simulation } from '../../worker/library.ts'
import { cellsOf, GLIDER, moved, soup } from '../support/cells.ts'

vi.mock('../../worker/life/limits.ts', async (original) => ({ ...(await original()), MAX_ENGINE_BYTES: 256 * 1024 }))

it('stays whole at the last generation that fitted, and can go on with fewer cells', () => {
  // Under this rule a soup spreads as noise, at the speed of light.
  const start = readUniverse({ points: moved(soup(30, 30, 1), 1000, 1000), rule: 'B12/S1' })
  const simulation = new Simulation(start)
  for (let attempt = 0; attempt < 2; attempt++) expect(() => simulation.step(1e6)).toThrow(MemoryExceededError)

  const { generation, population, pattern } = { ...simulation.toUniverse(), population: simulation.population }
  expect(generation).toBeGreaterThan(10n)
  expect(generation).toBeLessThan(1000n)
  const dense = new DenseRun(start.pattern, start.rule, { topology: 'plane', width: 2030, height: 2030 }, new Budget())
  dense.advance(generation, new Budget())
  expect(population).toBe(dense.population(new Budget()))
  expect(cellsOf(pattern).join(' ')).toBe(cellsOf(dense.snapshot(new Budget())).join(' '))

  simulation.setCells(new Uint8Array(2030 * 2030), { width: 2030, height: 2030 })
  simulation.setCell(0, 0, true)
  simulation.step()
  expect([simulation.generation, simulation.population]).toEqual([generation + 1n, 8n])

  simulation.load(readUniverse({ points: GLIDER }))
  simulation.step(4)
  expect(cellsOf(simulation.toUniverse().pattern)).toEqual(moved(GLIDER, 1, 1))
})
