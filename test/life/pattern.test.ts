import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  Budget,
  BudgetExceededError,
  crop,
  forEachRun,
  Pattern,
  RowBuilder,
  reframe,
  TooLargeError,
} from '../../worker/life/index.ts'
import { TreeBuilder } from '../../worker/life/tree/nodes.ts'
import {
  arbitraryCells,
  cellsOf,
  exactCellsOf,
  fromCells,
  moved,
  SEEDED,
  seededRandom,
  sorted,
  soup,
} from '../support/cells.ts'

const box = (x, y, width, height) => ({ x: BigInt(x), y: BigInt(y), width: BigInt(width), height: BigInt(height) })

function boundsOf(cells) {
  if (cells.length === 0) return null
  const [xs, ys] = [cells.map(([x]) => x), cells.map(([, y]) => y)]
  const [left, top] = [Math.min(...xs), Math.min(...ys)]
  return box(left, top, Math.max(...xs) - left + 1, Math.max(...ys) - top + 1)
}

/** A solid square of side 2^level with its corner at the origin. */
function solid(level) {
  const tree = new TreeBuilder(new Budget())
  let node = tree.leaf(new Uint32Array(8).fill(0xffffffff), 0)
  for (let k = 4; k < level; k++) node = tree.branch(node, node, node, node)
  return new Pattern(tree.finish(), node, level, 0n, 0n)
}

describe('a pattern built from points', () => {
  it.each([100, 100_000, 2 ** 40])('holds exactly those cells, within %i of the origin', (reach) => {
    return fc.assert(
      fc.property(arbitraryCells(reach), (cells) => {
        const pattern = fromCells([...cells].reverse().concat(cells))
        expect(cellsOf(pattern)).toEqual(cells)
        expect(pattern.population).toBe(BigInt(cells.length))
        expect(pattern.bounds).toEqual(boundsOf(cells))
      }),
      SEEDED,
    )
  })

  it('keeps places exact at any distance, given as numbers or bigints', () => {
    const far = 2n ** 511n
    const cells = [
      [far, -far],
      [2n ** 40n + 1n, 0n],
      [-far, 7n],
    ]
    const pattern = fromCells([...cells, [2 ** 40 + 1, 0]])
    expect(exactCellsOf(pattern)).toEqual(cells)
    expect(pattern.bounds).toEqual(box(-far, -far, 2n * far + 1n, far + 8n))
  })

  it('refuses cells that are too scattered to hold', () => {
    const random = seededRandom(1)
    const place = () => random() * 2 ** 50 + Math.floor(random() * 2 ** 18)
    expect(() => fromCells(Array.from({ length: 40_000 }, () => [place(), place()]))).toThrow(TooLargeError)
    expect(() => fromCells(Array.from({ length: 32_000 }, () => [place(), place()]))).toThrow(/distinct detail/)
  })
})

describe('a pattern built from rows', () => {
  it.each([100, 2 ** 40])('holds exactly those cells, within %i of the origin', (reach) => {
    return fc.assert(
      fc.property(arbitraryCells(reach), (cells) => {
        const builder = new RowBuilder(new Budget())
        for (const [x, y] of cells) builder.addRun(x + reach, y + reach, 1)
        expect(cellsOf(builder.finish(BigInt(-reach), BigInt(-reach)))).toEqual(cells)
      }),
      SEEDED,
    )
  })

  it('takes runs and words at every offset, and gives the runs back', () => {
    for (let x = 0; x < 34; x++) {
      const builder = new RowBuilder(new Budget())
      for (let length = 1; length < 50; length++) builder.addRun(x, length, length)
      builder.addBits(x, 50, 0xc0000001)
      const runs = []
      forEachRun(builder.finish(), { x: 0n, y: 0n }, new Budget(), (...run) => runs.push(run))
      expect(runs).toEqual([...Array.from({ length: 49 }, (_, i) => [x, i + 1, i + 1]), [x, 50, 1], [x + 30, 50, 2]])
    }
  })

  it('stores a repeated part once', () => {
    const builder = new RowBuilder(new Budget())
    for (let y = 0; y < 1024; y++) builder.addRun(0, y, 1024)
    expect(builder.finish().words).toHaveLength(8 + 8 + 6 * 4)
  })

  it('refuses a run of 10^12 cells', () => {
    expect(() => new RowBuilder(new Budget()).addRun(0, 0, 1e12)).toThrow(TooLargeError)
  })

  it('stops when the budget is spent', () => {
    const builder = new RowBuilder(new Budget(1000))
    expect(() => {
      for (const [x, y] of soup(200, 200, 1)) builder.addRun(x, y, 1)
    }).toThrow(BudgetExceededError)
  })
})

describe('a pattern too large to list', () => {
  it('is counted and bounded exactly', () => {
    expect(solid(600).population).toBe(2n ** 1200n)
    expect(solid(600).bounds).toEqual(box(0, 0, 2n ** 600n, 2n ** 600n))
  })

  it('is cropped and reframed on the tree', () => {
    const window = box(10n ** 20n + 1n, 3, 10n ** 25n + 7n, 10n ** 26n + 9n)
    const cropped = crop(solid(100), window, new Budget(1e6))
    const reframed = reframe(cropped, -12_345n, -(10n ** 19n), 101, new Budget(1e7))
    expect(reframed.population).toBe(window.width * window.height)
    expect(reframed.bounds).toEqual(window)
  })

  it('gives runs near an origin that is far from its corner', () => {
    const corner = { x: 10n ** 25n + 3n, y: 10n ** 22n }
    const runs = []
    const cropped = crop(solid(100), { ...corner, width: 40n, height: 2n }, new Budget())
    forEachRun(cropped, corner, new Budget(), (...run) => runs.push(run))
    expect(runs).toEqual([
      [0, 0, 40],
      [0, 1, 40],
    ])
  })
})

describe('cropping and reframing', () => {
  const place = fc.integer({ min: -70, max: 70 })

  it('crop keeps the cells inside the box and no others', () => {
    return fc.assert(
      fc.property(arbitraryCells(40), place, place, fc.nat(90), fc.nat(90), (cells, left, top, width, height) => {
        const inside = cells.filter(([x, y]) => x >= left && x < left + width && y >= top && y < top + height)
        expect(cellsOf(crop(fromCells(cells), box(left, top, width, height), new Budget()))).toEqual(inside)
      }),
      { ...SEEDED, numRuns: 500 },
    )
  })

  it('reframe moves the root and no cell', () => {
    const slack = fc.oneof(fc.nat(100), fc.constantFrom(0, 16, 32, 64))
    return fc.assert(
      fc.property(
        arbitraryCells(40),
        place,
        slack,
        slack,
        fc.integer({ min: 8, max: 20 }),
        (cells, dx, left, top, level) => {
          const [x, y] = [BigInt(dx - 48 - left), BigInt(-48 - top)]
          const reframed = reframe(fromCells(cells).translate(BigInt(dx), 0n), x, y, level, new Budget())
          expect([reframed.x, reframed.y, reframed.level]).toEqual([x, y, level])
          expect(cellsOf(reframed)).toEqual(sorted(moved(cells, dx, 0)))
        },
      ),
      { ...SEEDED, numRuns: 500 },
    )
  })
})
