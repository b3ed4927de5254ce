/** Any bytes end in a pattern or a typed error, within the budget, and what is read goes round through each writer. */

import { gunzipSync, gzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { readPrintedBoard } from '../../worker/exercises/check/index.ts'
import {
  decode,
  patternNameIn,
  place,
  RuleChoice,
  readBoard,
  readPattern,
  readPoints,
} from '../../worker/formats/index.ts'
import { Budget, forEachStateCell, isFiniteGrid, MIB } from '../../worker/life/index.ts'
import { readCellText } from '../../worker/operations/input/cell-text.ts'
import { bytesOf, open, written } from '../formats/texts.ts'
import { exactCellsOf } from '../support/cells.ts'
import { fuzz, mutated } from './mutations.ts'

const FILES = [
  '#CXRLE Pos=-1,-2 Gen=5\n#N R\nx = 3, y = 3, rule = B3/S2-i34q:T9+1,8\nb2o$2o$bo!',
  '#CXRLE Pos=-99999999999999999999,7\nx = 3, y = 3\no99999999999999999999bo$2o$bo',
  '```\nx = 3, y = 3, rule = LifeHistory .2A$2AB$.C!\n```',
  '[[ GPS 10 ]]\nx = 2, y = 2\n2o$2o!\n#C [[ PASTE g 1 1 ]]',
  '!Name: R\n!Rule: B36/S23\n.OO\n\nOO\n.O',
  '#Life 1.05\n#R 23/3\n#P -1 1\n**\n.*\n4 -5',
  '#Life 1.06\n0 0\n-70000 12345678901234567890\n',
  '[M2]\n#R B3/S23\n#G 9\n.**$**$\n4 0 1 0 1\n5 2 0 0 2',
  '[M2]\n#R LifeHistory\n1 0 1 2 3\n2 1 0 0 1',
  'xs8_33y033z0',
  'x = 3, y = 2, rule = 345/2/40:T0,9\nA.pB$2C99999999999999999999.B!',
  '#C history=true\nx = 3, y = 2, rule = B36/S23History\nABC$DEF!',
  'x = 2, y = 1, rule = T\nAB!\n@RULE T\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n',
  '[M2]\n#R T\n#@ @RULE T\n#@ @TABLE\n#@ n_states:3\n#@ neighborhood:one\n#@+Dimensional\n#@ symmetries:none\n1 0 1 2 0\n2 1 0 0 1',
  '#MCell 4.00\n#GAME Generations\n#RULE 2/13/30\n#BOARD 20x10\n#WRAP 1\n#D Hi\n#L 2A.aB$\n#L 3.C',
  '! "main"\n5k10h@!\n2..3O\n.\nO10.OO',
]

const BOARDS = ['[[0,1],[1,0]]', '[[true, false],\n [false, true]]', '[[]]']

const PRINTED = [
  ...BOARDS,
  'Title\n0,1,1\n1,,0\n',
  'sep=;\r\n0;1\r\n1;0\r\n',
  'b = array([[0, 1], [1, 0]], dtype=int)',
  '{{0, 1}, {1, 0}}',
  '[[0 1]\n [2 -1]]',
  '.#.\n..#\n###',
  '0 1 0\n1 1 0',
]

const POINTS = ['[[1,0],[-2,1e3],[0.0,2]]', '[["-12345678901234567890", 3]]', '[]']

const LIMIT = 2e6

/** The most that is counted at once for inputs this small, which is how far a refusal may come late. */
const MOST_OVERSHOOT = 5e5

function withinBudget(read) {
  return (input) => {
    const budget = new Budget(LIMIT)
    try {
      return read(bytesOf(input), budget)
    } finally {
      expect(budget.spent).toBeLessThan(LIMIT + MOST_OVERSHOOT)
    }
  }
}

function cellsWithStates(pattern) {
  const cells = []
  forEachStateCell(pattern, new Budget(), (...cell) => cells.push(cell))
  return cells.join(' ')
}

const stateOf = ({ pattern, rule, grid, generation }) => ({
  cells: cellsWithStates(pattern),
  rule: [rule.name, rule.file],
  grid: isFiniteGrid(grid) && grid.width === 0 ? { topology: 'infinite' } : grid,
  generation,
})

function expectRoundTrips(universe) {
  if (universe.pattern.population > 2000n) return
  const state = stateOf(universe)
  for (const format of ['rle', 'macrocell']) expect(stateOf(open(written(universe, format)))).toEqual(state)
  const { states, file } = universe.rule
  if (states === 2 && !file) expect(stateOf(open(written(universe, 'life106')))).toEqual({ ...state, generation: 0n })
  const points = readPoints(bytesOf(written(universe, 'points')), new Budget(), states)
  expect(cellsWithStates(points.pattern)).toBe(state.cells)
}

const readAny = withinBudget((bytes, budget) => {
  patternNameIn(bytes)
  return place(readPattern(decode(bytes, MIB, budget), budget), {}, new RuleChoice({}, budget))
})

it('a pattern file', () => {
  return fuzz(fc.oneof({ arbitrary: mutated(FILES), weight: 9 }, fc.uint8Array()), readAny, expectRoundTrips)
})

it('a board as a pattern', () => {
  return fuzz(mutated(PRINTED), readAny, expectRoundTrips)
})

it('a board as JSON, which JSON.parse reads alike', () => {
  return fuzz(mutated(BOARDS), withinBudget(readBoard), ({ pattern }, text) => {
    // Python's True and 1.0 are taken too.
    if (!/^[[\],\s]*(?:(?:[01]|true|false)[[\],\s]+)*$/.test(text)) return
    const cells = JSON.parse(text).flatMap((row, y) => row.flatMap((cell, x) => (cell ? [`${x},${y}`] : [])))
    expect(exactCellsOf(pattern).map(String)).toEqual(cells)
  })
})

it('points', () => {
  const readPlaced = withinBudget((bytes, budget) => place(readPoints(bytes, budget), {}))
  return fuzz(mutated(POINTS), readPlaced, expectRoundTrips)
})

it.each([
  ['board', ['[[0,2],[29,true]]', '[[1.0, 12]]']],
  ['points', ['[[1,0,2],[-2,1e3],[1,0,2],["99999999999999999999",2,29]]']],
  ['pattern', ['0,2,11\n29,0,1\n', '012\n210', '[[0 12]\n [2 1]]']],
])('%s under a rule with states', (name, samples) => {
  const read = withinBudget((bytes, budget) =>
    place(readCellText(name, bytes, name !== 'pattern', { states: 30 }, budget), { rule: '/2/30' }),
  )
  return fuzz(mutated(samples), read, expectRoundTrips)
})

it("a learner's printed board, which reads the same once it is printed as JSON", () => {
  const read = withinBudget((bytes, budget) => readPrintedBoard(bytes, 'actual', budget))
  return fuzz(mutated(PRINTED), read, (board) => {
    const { width, height, cells } = board
    expect(cells).toHaveLength(width * height)
    const rows = Array.from({ length: height }, (_, y) => [...cells.slice(y * width, (y + 1) * width)])
    expect(read(JSON.stringify(rows)).cells.join()).toBe(cells.join())
  })
})

it('gzip, which zlib unpacks alike', () => {
  const packed = [0, 1, 9].flatMap((level) =>
    [FILES[0], FILES.join('').repeat(9)].map((text) => gzipSync(text, { level })),
  )
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 2 })
  const inputs = fc
    .tuple(fc.array(fc.constantFrom(...packed), { minLength: 1, maxLength: 2 }), changes)
    .map(([members, edits]) => {
      const bytes = Buffer.concat(members)
      for (const [at, byte] of edits) bytes[2 + (at % (bytes.length - 2))] = byte
      return bytes
    })
  const unpack = withinBudget((bytes, budget) => decode(bytes, MIB, budget))
  return fuzz(inputs, unpack, (text, bytes) => expect(gunzipSync(bytes).equals(text)).toBe(true))
})
