import { describe, expect, it } from 'vitest'
import { DenseRun } from '../../worker/engine/finite/dense.ts'
import { evolve } from '../../worker/engine/index.ts'
import { Budget, CONWAY } from '../../worker/life/index.ts'
import { parseGrid } from '../../worker/rules/index.ts'
import { universeOf } from '../formats/texts.ts'
import { cellsOf, GLIDER, moved, picture, R_PENTOMINO } from '../support/cells.ts'
import { totalistic } from '../support/rules.ts'

describe('a small pattern in the middle of a large grid', () => {
  const LIGHT_SPEED = totalistic([1], [1])

  it.each(['P300,200', 'T300+9,200', 'K200*,300', 'C256,256', 'S230'])(
    'meets the edges of %s as on the dense engine',
    (notation) => {
      const grid = parseGrid(notation)
      for (const [rule, counts] of [
        [CONWAY, [50n, 1500n, 10n ** 4n]],
        [LIGHT_SPEED, [89n, 90n, 91n, 92n, 130n]],
      ]) {
        const start = universeOf(moved(R_PENTOMINO, 100, 90), { rule, grid })
        for (const generations of counts) {
          const cells = cellsOf(evolve(start, generations, new Budget()).pattern)
          const dense = new DenseRun(start.pattern, rule, grid, new Budget())
          dense.advance(generations, new Budget())
          expect(cells).toEqual(cellsOf(dense.snapshot(new Budget())))
        }
      }
    },
  )

  it('costs what the pattern does, not what the grid does', () => {
    const start = universeOf(moved(GLIDER, 4000, 4000), { grid: parseGrid('T8192,8192') })
    expect(cellsOf(evolve(start, 12_000n, new Budget(1e7)).pattern)).toEqual(moved(GLIDER, 7000, 7000))
  })

  it('still reaches any generation if it repeats', () => {
    const blinker = moved(picture(['OOO']), 500, 500)
    const end = evolve(universeOf(blinker, { grid: parseGrid('P1000,1000') }), 2n ** 200n, new Budget(1e7))
    expect(cellsOf(end.pattern)).toEqual(blinker)
  })
})
