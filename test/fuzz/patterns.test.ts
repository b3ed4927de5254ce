/** Any bytes end in a pattern or a typed error, within the budget, and what is read goes round through each writer. */

import { gunzipSync, gzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { readPrintedBoard } from '../../worker/exercises/check/index.ts'
import { decode, patternNameIn, place, readBoard, readPattern, readPoints } from '../../worker/formats/index.ts'
import { Budget, MIB } from '../../worker/life/index.ts'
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

const stateOf = ({ pattern, rule, grid, generation }) => ({
  cells: exactCellsOf(pattern).join(' '),
  rule: rule.name,
  grid: grid.width === 0 ? { topology: 'infinite' } : grid,
  generation,
})

function expectRoundTrips(universe) {
  if (universe.pattern.population > 2000n) return
  const state = stateOf(universe)
  for (const format of ['rle', 'macrocell']) expect(stateOf(open(written(universe, format)))).toEqual(state)
  expect(stateOf(open(written(universe, 'life106')))).toEqual({ ...state, generation: 0n })
  const points = readPoints(bytesOf(written(universe, 'points')), new Budget())
  expect(exactCellsOf(points.pattern).join(' ')).toBe(state.cells)
}

const readAny = withinBudget((bytes, budget) => {
  patternNameIn(bytes)
  return place(readPattern(decode(bytes, MIB, budget), budget), {})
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
