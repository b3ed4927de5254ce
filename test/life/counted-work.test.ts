/** Work that a small input can ask for is counted before much of it is done, and held memory has a cap. */

import { describe, expect, it } from 'vitest'
import { displacementBetween } from '../../worker/analysis/searches/compare.ts'
import { write } from '../../worker/formats/index.ts'
import {
  Budget,
  CONWAY,
  crop,
  forEachCell,
  forEachRun,
  INFINITE,
  Pattern,
  RowBuilder,
  reframe,
} from '../../worker/life/index.ts'
import { workOfMeasuring } from '../../worker/life/tree/measure.ts'
import { NodeMap } from '../../worker/life/tree/node-map.ts'
import { zoomOut } from '../../worker/life/tree/zoom.ts'
import { open, read, refusalOf, tiledMacrocell } from '../formats/texts.ts'
import {
  collidingKeys,
  collidingSectors,
  deepPopulations,
  emptyBlocks,
  farRow,
  MacrocellText,
  manyBlocks,
  rowOfLeaves,
} from '../support/awkward.ts'
import { exactCellsOf } from '../support/cells.ts'

function workOf(action) {
  const budget = new Budget()
  action(budget)
  return budget.spent
}

it('counts measuring a tree once, though it is then compared', () => {
  const [small, large] = ['o!', rowOfLeaves(4096, false)].map((text) => read(text, new Budget()).pattern)
  const { words, root, level, x, y } = large
  const unpaid = new Pattern(words, root, level, x, y)
  const universeOf = (pattern) => ({ pattern, rule: CONWAY, grid: INFINITE, generation: 0n })
  const compare = (pattern) => workOf((budget) => displacementBetween(universeOf(small), universeOf(pattern), budget))
  expect([large, unpaid, unpaid].map(compare)).toEqual([0, workOfMeasuring(words, level), 0])
})

describe('keys that collide', () => {
  const asLife106 = (points) => `#Life 1.06\n${points.map((point) => point.join(' ')).join('\n')}`
  const fill = (keys) => (budget) => {
    const map = new NodeMap(budget)
    for (const key of keys) map.add(key, 0)
  }
  const COUNT = 4096
  const plain = Array.from({ length: COUNT }, (_, i) => i + 1)

  it.each([
    ['leaves', (collide) => (budget) => read(rowOfLeaves(COUNT, collide), budget)],
    ['nodes in a memo', (collide) => fill(collide ? collidingKeys(COUNT) : plain)],
    [
      'sectors',
      (collide) => (budget) =>
        read(asLife106(collide ? collidingSectors(COUNT) : plain.map((i) => [i << 16, 0])), budget),
    ],
    [
      'blocks that are written',
      (collide) => (budget) => write(open(manyBlocks(COUNT, collide)), 'macrocell', { limit: 1e7 }, budget),
    ],
  ])('%s cost by their square, and the same each time', (_, action) => {
    const work = workOf(action(true))
    expect(work - workOf(action(false))).toBeGreaterThan(COUNT ** 2)
    expect(workOf(action(true))).toBe(work)
  })
})

describe.each(['dynamic', 'fixed'])('empty %s deflate blocks', (kind) => {
  it('are read', () => expect(read(emptyBlocks(800, kind)).pattern.population).toBe(1n))

  it('are counted one by one', () => {
    const budget = new Budget(5e6)
    expect(refusalOf(() => read(emptyBlocks(4000, kind), budget)).code).toBe('budget-exceeded')
    expect(budget.spent).toBeLessThan(5.1e6)
  })
})

describe('long rows', () => {
  it('are paid for as they are built', () => {
    const budget = new Budget(1e6)
    expect(refusalOf(() => new RowBuilder(budget).addRun(0, 0, 2 ** 23)).code).toBe('budget-exceeded')
    expect(budget.spent).toBeLessThan(1.1e6)
  })

  it('are refused when too many nodes wait for their parents', () => {
    const builder = new RowBuilder(new Budget())
    const build = () => {
      for (const y of [0, 64, 96]) for (let i = 0; i < 100_000; i++) builder.addRun(i * 2 ** 10, y, 1)
      builder.finish()
    }
    expect(refusalOf(build)).toMatchObject({ code: 'too-large', limit: 2 ** 18 })
  })

  it('are listed exactly, however far apart their cells', () => {
    const { pattern } = read(farRow(400, 10))
    const expected = Array.from({ length: 1024 }, (_, i) => [pattern.x + (BigInt(i) << 400n), pattern.y])
    expect(exactCellsOf(pattern)).toEqual(expected)
  })

  it('are refused early when listing them would hold too much', () => {
    const budget = new Budget(2e8)
    const [far, near] = [farRow(400, 20), farRow(20, 19)].map((text) => read(text).pattern)
    expect(refusalOf(() => forEachCell(far, budget, () => {})).code).toBe('too-large')
    expect(refusalOf(() => forEachRun(near, near, budget, () => {})).code).toBe('too-large')
  })

  it('are held once, and not for each level', () => {
    // 2^17 cells over 30 levels, which would be 15 times the cap.
    const { pattern } = read(farRow(33, 17))
    let runs = 0
    forEachRun(pattern, pattern, new Budget(), (x) => {
      if (x === runs * 2 ** 33) runs++
    })
    expect(runs).toBe(2 ** 17)
  })
})

describe('measuring', () => {
  it.each([30, 31, 52, 77, 500])('counts the cells of %i levels exactly', (levels) => {
    const { text, population } = deepPopulations(2, levels)
    expect(read(text).pattern.population).toBe(population)
  })

  it('carries through every digit', () => {
    const text = new MacrocellText()
    let [full, short] = [text.block('********$'.repeat(8)), text.block(`.*******$${'********$'.repeat(7)}`)]
    for (let level = 4; level < 400; level++) {
      ;[full, short] = [text.branch(level, full, full, full, full), text.branch(level, full, full, short, full)]
    }
    text.branch(400, full, short, text.branch(399, 0, 0, 0, 0), 0)
    expect(read(String(text)).pattern.population).toBe(2n ** 799n - 1n)
  })

  it('is done once for patterns that share a tree', () => {
    const { pattern } = read(tiledMacrocell('*$', 100))
    const [moved, { population, bounds }] = [pattern.translate(1n, 2n), pattern]
    pattern.words.fill(0)
    expect([moved.population, moved.bounds]).toEqual([population, { ...bounds, x: bounds.x + 1n, y: bounds.y + 2n }])
  })

  it.each([
    ['reading', (_, budget) => read(deepPopulations(2).text, budget).pattern],
    ['cropping', (pattern, budget) => crop(pattern, { ...pattern.bounds, x: pattern.x + 99n }, budget)],
    ['moving', (pattern, budget) => reframe(pattern, pattern.x, pattern.y, 501, budget)],
    ['zooming', (pattern, budget) => zoomOut(pattern, 2n, budget)],
  ])('is paid for by %s', (_, make) => {
    const amounts = []
    const budget = new Budget()
    budget.record = (units) => amounts.push(units)
    const made = make(read(deepPopulations(2).text).pattern, budget)
    expect(amounts).toContain(workOfMeasuring(made.words, made.level))
  })
})
