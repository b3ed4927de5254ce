/** Any text ends in a rule, a grid or a typed error, and the canonical spelling means the same. */

import { expect, it } from 'vitest'
import { Budget, isInfinitePlane } from '../../worker/life/index.ts'
import { formatGrid, parseGrid, parseRule, parseRuleFile } from '../../worker/rules/index.ts'
import { COUNTING_TREE, tableOf } from '../support/rule-files.ts'
import { fuzz, mutated } from './mutations.ts'

const RULES = ['B3/S23', '23/36', 'b2ak3-jnS1e23', 'B2/S34H', 'B13/S012V', 'MAPAAD//w', 'HighLife', 'B0/S8:K10*+1,8']
const WIDER_RULES = [
  '345/2/4',
  'g4b2s34h',
  'MAPAAD//w/3',
  'R5,C0,M1,S34..58,B34..45,NM',
  'R2,C3,S2-4,7,B3,NC',
  '2,3,4,3,5',
  'W30',
]
const GRIDS = ['T40,30', 'P20,7', 'T9+2,8', 'T9,8-3', 'K16*+1,5', 'K6,4*', 'C6,41', 'S17', 'T0,0', 'T0,30', 'P9,0']

it.each([
  ['a two-state rule', RULES],
  ['a rule of another family', WIDER_RULES],
])('%s', (_, samples) => {
  return fuzz(mutated(samples), parseRule, ({ rule }) => expect(parseRule(rule.name).rule).toEqual(rule))
})

it('a rule file', () => {
  const files = [
    COUNTING_TREE,
    tableOf(3, 'vonNeumann', 'rotate4', ['010002', '120001 # a comment', '@COLORS', '1 255 0 0', '0 0 0 9 9 9']),
    tableOf(4, 'hexagonal', 'permute', ['var a={1,2}', 'var b={a,3}', '0,a,a,b,0,0,0,a', 'b,1,2,3,0,0,0,b']),
  ]
  const compile = (text) => parseRuleFile(text, new Budget(1e8))
  return fuzz(mutated(files), compile, (rule) => {
    const { neighbours, entries, root } = rule.tree
    let level = [root]
    for (let depth = 0; depth <= neighbours; depth++) {
      level = [
        ...new Set(level.flatMap((node) => Array.from({ length: rule.states }, (_, state) => entries[node + state]))),
      ]
    }
    expect(level.every((state) => state < rule.states)).toBe(true)
    expect(compile(rule.file)).toEqual(rule)
  })
})

it('a grid', () => {
  return fuzz(mutated(GRIDS), parseGrid, (grid) => {
    if (!isInfinitePlane(grid)) expect(parseGrid(formatGrid(grid))).toEqual(grid)
  })
})
