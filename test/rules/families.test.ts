import { describe, expect, it } from 'vitest'
import { CONWAY, INFINITE } from '../../worker/life/index.ts'
import {
  coloursOf,
  hasOwnColours,
  historyRuleOf,
  parseGrid,
  parseRule,
  requireRunnable,
} from '../../worker/rules/index.ts'
import { refusalOf } from '../formats/texts.ts'
import { nextState, referenceStates } from '../support/states.ts'

const ruleOf = (text, options) => parseRule(text, options).rule
const BOSCO = 'R5,C0,M1,S34..58,B34..45,NM'

describe('spellings', () => {
  it.each([
    ['345/2/4', ['B2/S345/4', 'B2/S345/C4', 'b2s345/g4', 'g4b2s345', 'S345/B2/4', 'b2s345g4', '543_2_4', 'star wars']],
    ['/2/3', ['B2/S/3', 'B2/S/C3', 'b2s/g3', 'g3b2s', "Brian's Brain", 'BriansBrain']],
    ['//256', ['B/S/256']],
    ['12/34/3V', ['B34/S12V/3', 'g3b34s12v']],
    ['34/2/5H', ['B2/S34/C5H']],
    ['23-a/2i3/6', ['B2i3/S2aceikn3-a/C6']],
    ['MAPAAD//w/3', ['MAPAAD//w==/3']],
    ['B36/S23', ['23/36/2', 'g2b36s23']],
    [BOSCO, ['R5,C2,S33-57,B34-45', '5,34,45,34,58', 'r5b34t45s34t58', 'R5, C1, M0, S33..57, B34..45, NM', 'Bosco']],
    ['R4,C3,M1,S41..81,B41..81,NM', ['R4,C3,S40-80,B41-60,55-80', 'g3r4b41t81s41t81']],
    ['R2,C0,M1,S0..0,B13..13,NN', ['R2,C2,S,B,NN']],
    ['R2,C3,S0,2-4,B3,7,NC', ['R2,C3,M1,S0-1,3,4,5,B7,3,NC']],
    ['R2,C2,S,B3,5', ['r2,c0,s,b3,5,nm']],
    ['W30', ['w30', 'Rule 30']],
    ['WireWorld', ['wireworld']],
  ])('%s', (name, others) => {
    expect(ruleOf(name).name).toBe(name)
    for (const other of others) expect(ruleOf(other), other).toEqual(ruleOf(name))
  })

  it('counts the cell itself in survivals, however they are spelt', () => {
    const expected = { states: 9, range: 3, shape: 'circular', births: [[4, 5]], survivals: [[3, 7]] }
    expect(ruleOf('R3,C9,M0,S2..6,B4..5,NC')).toMatchObject(expected)
  })

  it('reads survival first in Generations', () => {
    expect(ruleOf('23/3/5')).toMatchObject({ states: 5, class: 'generations', base: CONWAY })
  })

  it.each([
    ['/2/257', '257'],
    ['/2/1', 'from 2'],
    ['9/2/3', '9'],
    ['R501,C0,M1,S1..2,B1..2,NM', '501'],
    ['R2,C257,M1,S1..2,B1..2,NM', '257'],
    ['R2,C0,M1,S1..14,B1..2,NN', '13 cells'],
    ['R2,C0,M1,S5..3,B1..2,NM', 'smaller count'],
    ['R2,C0,S1-2-3,B1', '1-2-3'],
    ['R2,C0,M1', 'R5,C0'],
    ['W256', '255'],
    [`R9,C2,S${Array.from({ length: 72 }, (_, i) => 2 * i)},B3`, 'List fewer'],
  ])('%s is no rule', (text, words) => {
    expect(refusalOf(() => parseRule(text))).toMatchObject({
      code: 'invalid-rule',
      message: expect.stringContaining(words),
    })
  })
})

it("grows Wolfram's rule 30 downwards", () => {
  const lastRow = referenceStates([[0, 0, 1]], ruleOf('W30'), INFINITE, 3).filter(([, y]) => y === 3)
  expect(lastRow.map(([x]) => x)).toEqual([-3, -2, 0, 1, 2, 3])
})

describe('History', () => {
  it('has its states only when they are asked for', () => {
    expect(ruleOf('LifeHistory')).toBe(CONWAY)
    expect(ruleOf('LifeHistory', { history: true })).toMatchObject({ name: 'LifeHistory', states: 7 })
    expect(ruleOf('HighLifeHistory', { history: true }).name).toBe('B36/S23History')
    expect(ruleOf('HighLife', { history: true }).states).toBe(2)
    expect(refusalOf(() => ruleOf('LifeSuper', { history: true })).code).toBe('unsupported-rule')
  })

  it('feels a wall only within the neighbourhood', () => {
    const rule = historyRuleOf(ruleOf('B2/S0H'))
    expect(nextState(rule, [6, 0, 0, 0, 5, 0, 0, 0, 0])).toBe(4)
    expect(nextState(rule, [0, 0, 6, 0, 5, 0, 0, 0, 0])).toBe(5)
  })
})

it.each([
  ['B0/S8', ['', 'T0,9', 'P9,9', 'K8*,8'], ['P0,9']],
  ['/02/3', ['P9,9', 'C9,9'], ['', 'T0,9', 'P9,0']],
  ['/2/3', ['', 'P0,9', 'T9,0', 'S9'], []],
  [BOSCO, ['', 'P30,30', 'T30,30', 'P0,30', 'T30,0'], ['T30+1,30', 'K30*,30', 'C30,30', 'S30']],
  ['R2,C0,M1,S1..2,B0..2,NM', ['T30,30'], ['', 'T0,30']],
])('%s runs on %j but not on %j', (text, good, bad) => {
  const run = (grid) => () => requireRunnable(ruleOf(text), parseGrid(grid))
  for (const grid of good) expect(run(grid), grid).not.toThrow()
  for (const grid of bad) expect(refusalOf(run(grid)).code, grid).toBe('unsupported-rule')
})

describe('colours', () => {
  const luminanceOf = (colour) =>
    [0.0722, 0.7152, 0.2126].reduce((sum, weight, i) => {
      const channel = ((colour >> (8 * i)) & 255) / 255
      return sum + weight * (channel < 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4)
    }, 0)

  it.each([ruleOf('/2/3'), ruleOf('/2/25'), { name: 'a table', class: 'tree', states: 64 }])(
    'differ, and show on white and on dark grey, under $name',
    (rule) => {
      const [background, ...colours] = coloursOf(rule)
      expect([hasOwnColours(rule), new Set(colours).size]).toEqual([false, rule.states - 1])
      for (const luminance of colours.map(luminanceOf)) {
        expect(1.05 / (luminance + 0.05)).toBeGreaterThan(3)
        expect((luminance + 0.05) / (luminanceOf(background) + 0.05)).toBeGreaterThan(3)
      }
    },
  )

  it("are the rule's own where it has them", () => {
    expect(coloursOf(ruleOf('WireWorld'))).toEqual([0x303030, 0x0080ff, 0xffffff, 0xff8000])
  })
})
