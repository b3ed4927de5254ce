import * as edgelife from 'edgelife'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { arbitraryCells, cellsOf, moved, SEEDED, sorted, soup } from '../support/cells.ts'
import { cornerOf, MAPS, turned } from '../support/transforms.ts'

const { Budget, evolve, getCell, readUniverse, sameCells, setCell, toBoard, toJson, transform, translate } = edgelife
const { difference, intersection, symmetricDifference, union } = edgelife

const cells = ({ pattern }) => cellsOf(pattern)
const glider = readUniverse({ pattern: 'glider' })
const refusal = (words) => expect.objectContaining({ code: 'invalid-request', message: expect.stringMatching(words) })

/** The same cells in trees of several depths, whose nodes lie at any offset. */
const place = fc.integer({ min: -70, max: 70 })
const universes = fc.tuple(arbitraryCells(30), place, place, fc.boolean()).map(([points, dx, dy, isFile]) => {
  const universe = readUniverse({ points: moved(points, -dx, -dy) })
  return translate(isFile ? readUniverse({ pattern: edgelife.toText(universe, 'rle') }) : universe, dx, dy)
})

it.each(edgelife.TRANSFORMS)('%s turns the cells, and keeps the corner of their box', async (name) => {
  expect(edgelife.TRANSFORMS).toEqual(Object.keys(MAPS))
  const property = fc.property(universes, (universe) => {
    expect(cells(transform(universe, name))).toEqual(turned(cells(universe), name, cornerOf(cells(universe))))
  })
  await fc.assert(property, { ...SEEDED, numRuns: 25 })
})

it.each([
  [union, (a, b) => a || b],
  [intersection, (a, b) => a && b],
  [difference, (a, b) => a && !b],
  [symmetricDifference, (a, b) => a !== b],
])('set operation %# keeps the cells that it should', async (operation, keeps) => {
  const property = fc.property(universes, universes, (a, b) => {
    const [first, second] = [a, b].map((each) => new Set(cells(each).map(String)))
    const expected = sorted([...cells(a), ...cells(b)]).filter((cell) =>
      keeps(first.has(`${cell}`), second.has(`${cell}`)),
    )
    expect(cells(operation(a, b))).toEqual(expected)
    expect(sameCells(operation(a, b), readUniverse({ points: expected }))).toBe(true)
  })
  await fc.assert(property, SEEDED)
})

it('tells apart patterns of one population and one box', () => {
  expect(sameCells(glider, transform(glider, 'flip-x'))).toBe(false)
  expect(sameCells(glider, evolve(glider, 4))).toBe(false)
  expect(sameCells(translate(glider, 1, 1n), evolve(glider, 4))).toBe(true)
})

it('moves a pattern by plain numbers', () => {
  expect(glider.pattern.translate(2, -3n).bounds).toMatchObject({ x: 2n, y: -3n })
  expect(evolve({ ...glider, generation: 7 }, 1).generation).toBe(8n)
})

it('sets a cell in a copy', () => {
  const changed = setCell(setCell(glider, -(2n ** 80n), 3, true), 1, 0, 0)
  const look = (universe) => [getCell(universe, -(2n ** 80n), 3), getCell(universe, 1, 0), universe.pattern.population]
  expect([look(changed), look(glider)]).toEqual([
    [1, 0, 5n],
    [0, 1, 5n],
  ])
})

it('works on a pattern too large to list, within a small budget', () => {
  const gun = readUniverse({ pattern: 'gosper-glider-gun' })
  const far = evolve(gun, 30n * 10n ** 17n)
  const { population } = far.pattern
  const budget = new Budget(1e8)
  const other = translate(transform(far, 'rot90', budget), -(10n ** 19n) - 7n, 3)
  const both = union(far, other, budget)
  expect(both.pattern.population).toBe(2n * population)
  expect(sameCells(difference(both, other, budget), far, budget)).toBe(true)
  expect(sameCells(transform(transform(far, 'rot90', budget), 'rot270', budget), far, budget)).toBe(true)
  expect(sameCells(intersection(far, gun, budget), gun, budget)).toBe(true)
  expect(symmetricDifference(far, evolve(far, 30), budget).pattern.population).toBe(5n)
  expect(setCell(far, -5, -5, 1, budget).pattern.population).toBe(population + 1n)
})

it('can go on joining without end', () => {
  let row = readUniverse({ points: soup(200, 200, 1) })
  const { population } = row.pattern
  for (let i = 1; i <= 300; i++) row = union(row, translate(glider, -5 * i, i % 7))
  expect(row.pattern.population).toBe(population + 1500n)
})

describe('on a finite grid', () => {
  const board = readUniverse({ board: JSON.parse('[[1,1,0],[0,0,0]]'), edges: 'wrap' })

  it('turns the grid too', () => {
    expect(toBoard(transform(board, 'rot90'))).toEqual(JSON.parse('[[0,1],[0,1],[0,0]]'))
    expect(toBoard(transform(board, 'flip-y'))).toEqual(JSON.parse('[[0,0,0],[1,1,0]]'))
    expect(() => transform(readUniverse({ pattern: 'glider', grid: 'K9*,9' }), 'rot90')).toThrow(refusal(/K9/))
  })

  it('refuses a live cell outside', () => {
    for (const call of [() => translate(board, 2, 0), () => union(board, glider), () => setCell(board, 3, 0, 1)]) {
      expect(call).toThrow(refusal(/outside the 3 x 2 grid/))
    }
  })
})

it.each([
  [() => transform(glider, 'rot45'), /rot90/],
  [() => transform(glider), /missing/],
  [() => translate(glider, 0.5, 0), /dx is 0.5/],
  [() => translate(glider, 0, 1e18), /dy.*not exact/],
  [() => translate(glider, 2n ** 511n, 0), /2\^511/],
  [() => union(glider, 'block'), /no Universe/],
  [() => union(glider, glider, glider), /Budget/],
  [() => setCell(glider, 0, 0, 2), /state is 2/],
])('refuses bad argument %#', (call, words) => expect(call).toThrow(refusal(words)))

it('stops when the budget ends', () => {
  const big = readUniverse({ soup: 'a', soupSize: 300 })
  const uses = [
    (budget) => transform(big, 'rot90', budget),
    (budget) => union(big, translate(big, 1, 1), budget),
    (budget) => sameCells(big, big, budget),
    (budget) => setCell(big, 0, 0, 1, budget),
  ]
  for (const use of uses) expect(() => use(new Budget(1e4))).toThrow(edgelife.BudgetExceededError)
})

describe('toJson', () => {
  it.each([
    evolve(readUniverse({ pattern: 'gosper-glider-gun' }), 10n ** 18n),
    evolve(readUniverse({ pattern: 'acorn', rule: 'B36/S23:K40*,30' }), 9),
    readUniverse({ points: [] }),
  ])('writes universe %# so that it reads back', (universe) => {
    const back = readUniverse(JSON.parse(toJson(structuredClone(universe))))
    const settingOf = ({ rule, grid, generation }) => [rule.name, grid, generation]
    expect([sameCells(back, universe), settingOf(back)]).toEqual([true, settingOf(universe)])
  })

  it('writes integers as the API does', () => {
    expect(toJson([1n, 2n ** 53n, 0.5])).toBe('[1,"9007199254740992",0.5]')
    expect(toJson([1n, 1], { integers: 'string' })).toBe('["1",1]')
  })

  it('writes every other kind of answer', () => {
    const json = (answer) => JSON.parse(toJson(answer))
    expect(json(edgelife.analyze(glider))).toMatchObject({ period: 4, displacement: { x: 1, y: 1 } })
    expect(json(edgelife.toFrames(glider, { count: 2 }))[1].seen).toMatchObject({ generation: 1, population: 5 })
    expect(json(edgelife.evolvePartial(glider, 4, new Budget()))).toMatchObject({
      remaining: 0,
      universe: { generation: 4 },
    })
    expect(json([new edgelife.Simulation(glider), glider.pattern, glider.rule])).toMatchObject([
      { population: 5 },
      { bounds: { width: 3 } },
      'B3/S23',
    ])
    expect(json(edgelife.toPng(glider)).slice(0, 2)).toEqual([137, 80])
    expect(json(new edgelife.BudgetExceededError('Too long.', 7n))).toEqual({
      code: 'budget-exceeded',
      detail: 'Too long.',
      generation: 7,
    })
  })
})
