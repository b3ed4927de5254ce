import { describe, expect, it } from 'vitest'
import { Workspace } from '../../worker/engine/machine.ts'
import { TileRun } from '../../worker/engine/tiles/run.ts'
import { Budget, CONWAY, INFINITE, MemoryExceededError, MIB } from '../../worker/life/index.ts'
import { cellsOf, fromCells, GLIDER, moved, picture, soup } from '../support/cells.ts'
import { reference } from '../support/reference.ts'
import { totalistic } from '../support/rules.ts'

/** The queues and buckets, and then room for about 150 tiles. */
const CRAMPED = 3 * MIB + 112 * 1024

describe('tiles', () => {
  it('wake a sleeping blinker for a single generation, wherever it lies across their edges', () => {
    for (let offset = 0; offset < 28; offset++) {
      const cells = [
        ...picture(['OO', 'OO']),
        ...moved(picture(['OOO']), 28 + offset, 28 + offset),
        ...moved(picture(['O', 'O', 'O']), 84 + offset, 5),
      ]
      const run = new TileRun(fromCells(cells), CONWAY, new Budget())
      run.advance(101n, new Budget())
      expect(cellsOf(run.snapshot(new Budget()))).toEqual(reference(cells, CONWAY, INFINITE, 1))
    }
  })

  it('give back the memory of the space that a spaceship has left', () => {
    const run = new TileRun(fromCells(GLIDER), CONWAY, new Budget(), new Workspace(CRAMPED))
    run.advance(100_000n, new Budget())
    expect(cellsOf(run.snapshot(new Budget()))).toEqual(moved(GLIDER, 25_000, 25_000))
  })

  it('stop at an exact generation when the memory is full', () => {
    const [cells, rule] = [soup(8, 8, 1), totalistic([2], [])]
    const run = new TileRun(fromCells(cells), rule, new Budget(), new Workspace(CRAMPED))
    expect(() => run.advance(1000n, new Budget())).toThrow(MemoryExceededError)
    const [reached, generations] = [cellsOf(run.snapshot(new Budget())), run.elapsed]
    expect(generations).toBeGreaterThan(50n)
    const roomy = new TileRun(fromCells(cells), rule, new Budget())
    roomy.advance(generations, new Budget())
    expect(reached).toEqual(cellsOf(roomy.snapshot(new Budget())))
  })
})
