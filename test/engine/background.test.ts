/** B0 with infinite room, against the rule as it is written on a torus that is too large to matter. */

import { describe, expect, it } from 'vitest'
import { HashLifeRun } from '../../worker/engine/hashlife/run.ts'
import { startRun } from '../../worker/engine/index.ts'
import { Budget, backgroundOf, INFINITE, makeRule } from '../../worker/life/index.ts'
import { cellsOf, fromCells, moved, soup } from '../support/cells.ts'
import { cellsOfBytes, referenceGrid } from '../support/reference-grid.ts'
import { randomTable, totalistic } from '../support/rules.ts'

const SIDE = 64
const CELLS = moved(soup(9, 9, 1), 27, 27)

const { table } = randomTable(4)
const RULES = [
  totalistic([0, 1, 4, 5, 8], [1, 2, 3, 4]),
  totalistic([0, 1, 3], [0, 2, 3]),
  totalistic([0, 2, 3, 5, 6, 7], [1, 6, 7, 8]),
  makeRule('a table with B0', (neighbourhood) => neighbourhood === 0 || (neighbourhood < 511 && table[neighbourhood])),
]

function expected({ rule, grid, generation }, cells, count) {
  const torus = { topology: 'torus', width: SIDE, height: grid.height || SIDE }
  const [before, after] = [0, count].map((more) => backgroundOf({ rule, grid, generation: generation + BigInt(more) }))
  const bytes = new Uint8Array(torus.width * torus.height).fill(before)
  for (const [x, y] of cells) bytes[y * SIDE + x] ^= 1
  return cellsOfBytes(
    referenceGrid(bytes, rule, torus, count).map((state) => state ^ after),
    SIDE,
  )
}

describe.each(RULES)('$name', (rule) => {
  it.each([0n, 7n])('is right after steps of either parity from generation %i', (generation) => {
    for (const grid of [INFINITE, { topology: 'tube', width: 0, height: 37 }]) {
      const universe = { pattern: fromCells(CELLS), rule, grid, generation }
      const run = startRun(universe, new Budget())
      for (const count of [1n, 1n, 2n, 5n, 4n, 0n, 7n]) {
        expect(run.advance(count, new Budget())).toBe(count)
        expect(cellsOf(run.snapshot(new Budget()))).toEqual(expected(universe, CELLS, Number(run.elapsed)))
      }
    }
  })

  it('stops at an exact generation when the budget ends', () => {
    const universe = { pattern: fromCells(CELLS), rule, grid: INFINITE, generation: 0n }
    const run = startRun(universe, new Budget())
    let stops = 0
    for (; run.elapsed < 24n; stops++) {
      run.advance(24n - run.elapsed, new Budget(600))
      expect(cellsOf(run.snapshot(new Budget()))).toEqual(expected(universe, CELLS, Number(run.elapsed)))
    }
    expect(stops).toBeGreaterThan(3)
  })
})

it('keeps the steps of HashLife even, however small its budgets', () => {
  const universe = { rule: RULES[1], grid: INFINITE, generation: 0n }
  const run = new HashLifeRun(fromCells(CELLS), universe.rule, new Budget())
  while (run.elapsed < 26n) {
    run.advance(26n - run.elapsed, new Budget(4000))
    expect(run.elapsed % 2n).toBe(0n)
  }
  expect(cellsOf(run.snapshot(new Budget()))).toEqual(expected(universe, CELLS, 26))
})
