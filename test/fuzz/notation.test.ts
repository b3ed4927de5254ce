/** Any text ends in a rule, a grid or a typed error, and the canonical spelling means the same. */

import { expect, it } from 'vitest'
import { isFiniteGrid } from '../../worker/life/index.ts'
import { formatGrid, parseGrid, parseRule } from '../../worker/rules/index.ts'
import { fuzz, mutated } from './mutations.ts'

const RULES = ['B3/S23', '23/36', 'b2ak3-jnS1e23', 'B2/S34H', 'B13/S012V', 'MAPAAD//w', 'HighLife', 'B0/S8:K10*+1,8']
const GRIDS = ['T40,30', 'P20,7', 'T9+2,8', 'T9,8-3', 'K16*+1,5', 'K6,4*', 'C6,41', 'S17', 'T0,0']

it('a rule', () => {
  return fuzz(mutated(RULES), parseRule, ({ rule }) => {
    const again = parseRule(rule.name).rule
    expect([again.name, again.table.join('')]).toEqual([rule.name, rule.table.join('')])
  })
})

it('a grid', () => {
  return fuzz(mutated(GRIDS), parseGrid, (grid) => {
    if (isFiniteGrid(grid)) expect(parseGrid(formatGrid(grid))).toEqual(grid)
  })
})
