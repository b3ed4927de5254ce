import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { CONWAY, edgesOf, INFINITE } from '../../worker/life/index.ts'
import { formatGrid, parseGrid, parseRule } from '../../worker/rules/index.ts'
import { SEEDED } from '../support/cells.ts'
import { open, refusalOf } from './texts.ts'

/** Whether a rule makes the centre of three rows alive. */
const lives = (rule, rows) =>
  parseRule(rule).rule.table[Number.parseInt(rows.join('').replaceAll('.', '0').replaceAll('O', '1'), 2)] === 1

const mapOf = (bits) =>
  `MAP${Buffer.from(
    bits
      .join('')
      .match(/.{8}/g)
      .map((byte) => Number.parseInt(byte, 2)),
  ).toString('base64')}`

describe('rules', () => {
  it.each([
    ...['B3/S23', 'b3s23', 'S23/B3', 's23b3', 'B3/23', '23/B3', '3/S23', '23/3', ' B3 / S322 ', 'B3 S23', 'B3_S23'],
    ...['Life', "conway's life", 'LifeHistory', 'B3/S23Super', 'B3/S2aceikn3', '23/3/2', mapOf([...CONWAY.table])],
  ])('%s is Life', (text) => expect(parseRule(text)).toEqual({ rule: CONWAY }))

  it.each([
    ['3/23', 'B23/S3'],
    ['/2', 'B2/S'],
    ['B3', 'B3/S'],
    ['S23', 'B/S23'],
    ['day and night', 'B3678/S34678'],
    ['HighLifeHistory', 'B36/S23'],
    ['2x2', 'B36/S125'],
    ['34/2h', 'B2/S34H'],
    ['b31s012v', 'B13/S012V'],
    ['B2nkiec_S21', 'B2-a/S12'],
    ['B2a2c/S', 'B2ac/S'],
    ['B3/S4-aceijk', 'B3/S4nqrtwyz'],
    ['B3/S4aceijknq', 'B3/S4-rtwyz'],
    ['B1-c/S', 'B1e/S'],
    ['MAPAAD//w==', 'MAPAAD//w'],
  ])('%s is spelt %s', (text, name) => expect(parseRule(text).rule.name).toBe(name))

  it.each([
    ['B2/SH', ['O..', '...', '..O'], true],
    ['B2/SH', ['..O', '...', 'O..'], false],
    ['B1/SV', ['OOO', '...', 'O.O'], true],
    ['B2i/S', ['.O.', '...', '.O.'], true],
    ['B2i/S', ['O..', '...', '..O'], false],
    ['B/S6i', ['O.O', 'OOO', 'O.O'], true],
    ['B/S6-i', ['O.O', 'OOO', 'O.O'], false],
    [`MAPQ${'A'.repeat(21)}`, ['..O', '...', 'O.O'], true],
    [`MAPQ${'A'.repeat(21)}`, ['.O.', '...', '...'], false],
    ['MAPAAD//w', ['.O.', '...', '...'], true],
    ['MAPAAD//w', ['O.O', 'OOO', 'OOO'], false],
  ])('under %s the centre of %j lives: %s', (rule, rows, expected) => expect(lives(rule, rows)).toBe(expected))

  it('reads any table as MAP, and its canonical spelling as the same rule', async () => {
    const tables = fc.array(fc.constantFrom(0, 1), { minLength: 512, maxLength: 512 })
    await fc.assert(
      fc.property(tables, (bits) => {
        const { rule } = parseRule(mapOf(bits))
        expect([...rule.table]).toEqual(bits)
        expect(parseRule(rule.name).rule).toEqual(rule)
      }),
      SEEDED,
    )
  })

  it.each([
    ...['', '23', 'B9/S23', 'B7/S2H', 'B5/SV', 'B3/S2x', 'B0c/S', 'B3/S2-', 'B2a/S1V', 'B2-a2c/S', 'B3/S23 3'],
    ...['B3/B3', 'S2/S3', 'MAPAAA', 'Lief', `B${'3'.repeat(300)}`],
  ])('%j is no rule', (text) => expect(refusalOf(() => parseRule(text)).code).toBe('invalid-rule'))

  it.each([
    ['W31', 'odd rules'],
    ['Langtons-Loops', 'ruleFile'],
    ['JvN29', '29-state'],
    ['Nobili32', '29-state'],
    ['R2,C2,S2-3,B3,NW0010', 'weighted'],
    ['R2,C2,S2-3,B3,N+', 'HROT'],
    ['R2,C2,S2-3,B3,N@891891', 'HROT'],
    ['r2b555555s555555', 'hexadecimal'],
    ['R2,C2,S2-3,B3,NL', 'triangular'],
    ['23/4/3L', 'triangular'],
    ['M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15', 'Margolus'],
    ['/2/3History', 'History or Super'],
    ['B2o/S2m34H', 'hexagonal'],
    ['B4/S345L', 'triangular'],
    ['LifeInvestigator', 'Investigator'],
  ])('%s is refused as %s', (text, family) => {
    expect(refusalOf(() => parseRule(text))).toMatchObject({
      code: 'unsupported-rule',
      message: expect.stringContaining(family),
    })
  })

  it('takes an unknown name in a file for a rule table', () => {
    expect(refusalOf(() => open('x = 1, y = 1, rule = My-Loop\no!')).message).toContain('rule table')
  })
})

describe('grids', () => {
  it.each([
    ['P4,3', 'P4,3', 'dead', { topology: 'plane', width: 4, height: 3 }],
    [':t10', 'T10,10', 'wrap', { topology: 'torus', width: 10, height: 10 }],
    ['T10+13, 8', 'T10+3,8', 'other', { shiftX: 3 }],
    ['T10,8-2', 'T10,8-2', 'other', { shiftY: -2 }],
    ['T10+10,8', 'T10,8', 'wrap', {}],
    ['K10,8', 'K10,8*', 'other', { topology: 'klein-bottle', twist: 'y' }],
    ['K10*-3,8', 'K10*+1,8', 'other', { twist: 'x', shiftX: 1 }],
    ['K9*+1,8', 'K9*,8', 'other', { twist: 'x' }],
    ['t0,68', 'T0,68', 'other', { topology: 'tube', width: 0, height: 68 }],
    ['P30,0', 'P30,0', 'other', { topology: 'strip', width: 30, height: 0 }],
    ['C4,3', 'C4,3', 'other', { topology: 'cross-surface' }],
    ['S5', 'S5', 'other', { topology: 'sphere', width: 5, height: 5 }],
  ])('%s is %s', (text, spelling, edges, fields) => {
    const grid = parseGrid(text)
    expect(grid).toMatchObject(fields)
    expect([formatGrid(grid), edgesOf(grid)]).toEqual([spelling, edges])
    expect(parseRule(`Life:${spelling}`).grid).toEqual(grid)
  })

  it.each(['', 'T', 'P0,0'])('%j is infinite', (text) => expect(parseGrid(text)).toBe(INFINITE))

  it.each(['Q4,4', 'T4*,4', 'K4*,4*', 'K4*,4+1', 'T4+1,4+1', 'P4+1,4', 'S4,5', 'K0,4', 'T0,4+1', 'T4 4', 'T-4,4'])(
    '%s is no grid',
    (text) => expect(refusalOf(() => parseGrid(text)).code).toBe('invalid-rule'),
  )

  it.each(['T16385,1', 'T0,16385', 'P16384,16384'])('%s is too large', (text) => {
    expect(refusalOf(() => parseGrid(text)).code).toBe('too-large')
  })
})
