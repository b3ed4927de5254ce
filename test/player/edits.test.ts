/** The playground's edits under rules with more states. */

import { expect, it, vi } from 'vitest'
import { TASKS } from '../../site/src/playground/worker/tasks.ts'
import { readUniverse, toPoints } from '../../worker/library.ts'
import { DRIFT } from '../support/drift-rule.ts'

vi.mock('edgelife', () => import('../../worker/library.ts'))

const WIRES = { pattern: 'ABC$C!', rule: 'WireWorld' }
const BOX = { x: 0n, y: 0n, width: 3n, height: 2n }

const cellsOf = ({ pattern }) => toPoints(readUniverse({ pattern })).join(' ')
const underRule = (source, fields) => TASKS.edit(source, { type: 'world', fields })

it('draws over, fills, turns and pastes states', () => {
  const edit = (edit) => cellsOf(TASKS.edit(WIRES, edit))
  expect(edit({ type: 'stroke', cells: [{ x: 2n, y: 0n }], state: 1 })).toBe('0,0,1 1,0,2 2,0,1 0,1,3')
  expect(edit({ type: 'stroke', cells: [{ x: 2n, y: 0n }], state: 0 })).toBe('0,0,1 1,0,2 0,1,3')
  expect(edit({ type: 'fill', box: { ...BOX, width: 1n }, density: 1, state: 2 })).toBe('0,0,2 1,0,2 2,0,3 0,1,2')
  expect(edit({ type: 'move', box: BOX, to: BOX, turn: 'flip-x' })).toBe('0,0,3 1,0,2 2,0,1 2,1,3')
  const { cells } = TASKS.turn(TASKS.piece(TASKS.copy(WIRES, BOX)), 'flip-y')
  expect(edit({ type: 'put', cells, to: BOX })).toBe('0,0,3 1,0,2 2,0,3 0,1,1 1,1,2 2,1,3')
  expect(() => TASKS.edit({ points: [] }, { type: 'put', cells, to: BOX })).toThrow('more states than the 2 of B3/S23')
})

it.each([
  [WIRES, '/2/3', '0,0,1 1,0,2', '/2/3 has only 3 states, so 2 cells were erased.'],
  [{ pattern: 'x = 0, y = 0\nC!', rule: 'WireWorld' }, 'Life', '', 'B3/S23 has only 2 states, so 1 cell was erased.'],
  [
    { pattern: 'x = 0, y = 0\nACE!', history: true },
    'Life',
    '0,0 1,0 2,0',
    'B3/S23 has only 2 states, so the cells lost their marks.',
  ],
  [{ pattern: 'x = 0, y = 0\nA!', rule: 'WireWorld' }, 'Life', '0,0', undefined],
  [WIRES, 'LifeHistory', '0,0,1 1,0,2 2,0,3 0,1,3', undefined],
])('says what %j loses under %s', (source, rule, cells, loss) => {
  const result = underRule(source, { rule })
  expect([cellsOf(result), result.loss]).toEqual([cells, loss])
})

it('keeps a rule file through a change of grid, and takes another of the same name', () => {
  const drifting = underRule({ pattern: 'x = 0, y = 0\nAB!', rule: '/2/3' }, { ruleFile: DRIFT })
  const onTube = underRule({ pattern: drifting.pattern }, { grid: 'T0,5' })
  expect(cellsOf(onTube)).toBe('0,2,1 1,2,2')
  expect(onTube.pattern).toContain('a,b,c,d,e,e')
  const { pattern } = underRule({ pattern: onTube.pattern }, { ruleFile: DRIFT.replace('e,e', 'e,c') })
  expect(pattern).toMatch(/rule = Drift:T0,5.*a,b,c,d,e,c/s)
})
