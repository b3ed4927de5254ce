/** Sparse patterns on large finite grids against bgolly, cell for cell, across edges and corners. */

import { describe, expect, it } from 'vitest'
import { SparseRun } from '../../worker/engine/finite/sparse.ts'
import { evolve } from '../../worker/engine/index.ts'
import { Budget } from '../../worker/life/index.ts'
import { parseGrid, parseRule } from '../../worker/rules/index.ts'
import { open, universeOf, written } from '../formats/texts.ts'
import { GLIDER, moved, soup } from '../support/cells.ts'
import { canonical, throughGolly } from './bgolly.ts'

const GRIDS = 'P600,449 T600,449 T600+77,449 T599,450-4 K600*,449 K599,450* K600*+1,449 K599,450*+1 C600,449 S599'

describe.each(['B3/S23', 'B36/S23', 'B3/S23-a4i'])('under %s', (text) => {
  it.each(GRIDS.split(' '))('soups in the corners of %s, and gliders bound for its edges', (notation) => {
    const [{ rule }, grid] = [parseRule(text), parseGrid(notation)]
    const [right, bottom] = [grid.width - 16, grid.height - 16]
    const cells = [
      ...[0, right].flatMap((x) => [0, 200, bottom].flatMap((y) => moved(soup(16, 16, x + y), x, y))),
      ...moved(GLIDER, 200, bottom - 20),
      ...moved(GLIDER, right - 20, 100),
    ]
    const start = universeOf(cells, { rule, grid })
    const expected = canonical(open(throughGolly(written(start, 'rle'), 701n)))
    expect(canonical(evolve(start, 701n, new Budget()))).toBe(expected)

    const run = new SparseRun(start.pattern, rule, grid, new Budget())
    run.advance(701n, new Budget())
    expect(canonical({ ...start, pattern: run.snapshot(new Budget()), generation: 701n })).toBe(expected)
  })
})
