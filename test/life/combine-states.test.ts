import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { Budget } from '../../worker/life/index.ts'
import { combine, sameCells } from '../../worker/life/tree/combine.ts'
import { PatternEditor } from '../../worker/life/tree/editor.ts'
import { fromStates, stateSoup, statesOf } from '../support/states.ts'

const inReadingOrder = (cells) => cells.toSorted(([ax, ay], [bx, by]) => ay - by || ax - bx)
const byPlace = (cells) => new Map(cells.map(([x, y, state]) => [`${x},${y}`, state]))
const listOf = (places) =>
  inReadingOrder([...places].map(([key, state]) => [...key.split(',').map(Number), state]).filter((cell) => cell[2]))

const offset = fc.integer({ min: -20, max: 20 })
const soups = fc
  .tuple(fc.constantFrom(2, 3, 4, 18, 256), fc.nat(), offset, offset)
  .map(([states, seed, dx, dy]) => stateSoup(24, 19, states, seed).map(([x, y, state]) => [x + dx, y + dy, state]))

it.each([
  ['union', (a, b) => b || a],
  ['intersection', (a, b) => b && a],
  ['difference', (a, b) => (b ? 0 : a)],
  ['symmetricDifference', (a, b) => (a === b ? 0 : b || a)],
])('a %s gives each cell the right state', async (operation, stateOf) => {
  const property = fc.property(soups, soups, (first, second) => {
    const [a, b] = [byPlace(first), byPlace(second)]
    const expected = new Map([...a.keys(), ...b.keys()].map((key) => [key, stateOf(a.get(key) ?? 0, b.get(key) ?? 0)]))
    expect(statesOf(combine(fromStates(first), fromStates(second), operation, new Budget()))).toEqual(listOf(expected))
  })
  await fc.assert(property, { numRuns: 30 })
})

it('sameCells sees one cell in another state', () => {
  const cells = stateSoup(40, 40, 9, 1)
  const same = (a, b) => sameCells(fromStates(a), fromStates(b), new Budget())
  const last = (state) => [...cells, [41, 41, state]]
  for (const state of [1, 2, 3, 8, 200]) expect(same(last(4), last(state))).toBe(false)
  expect(same(last(4), last(4))).toBe(true)
  expect(same([[0, 0, 1]], [[0, 0, 2]])).toBe(false)
})

it('an editor gets and sets states, inside the root and outside it', async () => {
  const far = fc.integer({ min: -90, max: 90 })
  const rows = fc.array(fc.tuple(far, offset, fc.array(fc.constantFrom(0, 1, 2, 3, 129, 255), { maxLength: 40 })))
  const property = fc.property(soups, rows, (cells, edits) => {
    const [editor, expected] = [new PatternEditor(fromStates(cells), 256), byPlace(cells)]
    for (const [x, y, row] of edits) {
      editor.setRow(BigInt(x), BigInt(y), row, new Budget())
      for (const [i, state] of row.entries()) expected.set(`${x + i},${y}`, state)
    }
    const read = () => new Map([...expected.keys()].map((key) => [key, editor.get(...key.split(',').map(BigInt))]))
    expect(read()).toEqual(expected)
    expect(statesOf(editor.pattern(new Budget()))).toEqual(listOf(expected))
    expect(read()).toEqual(expected)
  })
  await fc.assert(property, { numRuns: 30 })
})
