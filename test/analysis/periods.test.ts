import { describe, expect, it } from 'vitest'
import { analyze, evolve, readUniverse, toPoints } from '../../worker/library.ts'
import { GLIDER, GLIDER_GUN, moved, seededRandom, soup } from '../support/cells.ts'
import { fateOf } from './fates.ts'

const after = (points, generations) =>
  toPoints(evolve(readUniverse({ points }), generations)).map((point) => point.map(Number))

/** The first generation that comes again, and how much later, by keeping every one. */
function cycleByBruteForce(universe) {
  const seen = new Map()
  let now = universe
  for (; !seen.has(String(toPoints(now))); now = evolve(now, 1)) seen.set(String(toPoints(now)), seen.size)
  const start = seen.get(String(toPoints(now)))
  return { start, cycle: seen.size - start, isEmpty: now.pattern.isEmpty }
}

describe('the cycle on a finite grid', () => {
  it('is half a lap for two gliders half a torus apart', () => {
    expect(fateOf([...GLIDER, ...moved(GLIDER, 20, 20)], { grid: 'T40,40' })).toMatchObject({ period: 4n, cycle: 80n })
  })

  it.each(['T18,18', 'T24,12', 'T18+6,18', 'T12,24+12'])('is the least for fleets of gliders on %s', (grid) => {
    for (const [size, gap, lead] of [2, 3].flatMap((n) => [6, 9].flatMap((d) => [0, 2].map((t) => [n, d, t])))) {
      const { width, height } = readUniverse({ points: GLIDER, grid }).grid
      const fleet = Array.from({ length: size }, (_, i) => moved(after(GLIDER, i * lead), i * gap, i * gap)).flat()
      const points = [...new Map(fleet.map(([x, y]) => [x % width, y % height]).map((p) => [String(p), p])).values()]
      const universe = readUniverse({ points, grid })
      const { cycle, isEmpty } = cycleByBruteForce(universe)
      expect(analyze(universe).cycle).toBe(isEmpty ? undefined : BigInt(cycle))
    }
  })

  it.each(['T6,6', 'T7+2,6', 'P7,6', 'K6*,7', 'C6,6', 'S6'])('and the lifespan are right for soups on %s', (grid) => {
    const random = seededRandom(7)
    for (let seed = 1; seed <= 40; seed++) {
      const points = soup(6, 6, seed)
      const universe = readUniverse({ points, grid, rule: random() < 0.5 ? 'B3/S23' : 'B36/S125' })
      const { start, cycle, isEmpty } = cycleByBruteForce(universe)
      const fate = analyze(universe)
      expect([fate.lifespan ?? 0n, fate.cycle]).toEqual([BigInt(start), isEmpty ? undefined : BigInt(cycle)])
    }
  })
})

describe('the period of a gun', () => {
  it('is its own, where that of its ships does not divide it', () => {
    const gun = 'x = 16, y = 7, rule = B2-ak3ain/S1\n5bo4bo$3b3o4b3o2$3o3b4o3b3o2$3b3o4b3o$5bo4bo!'
    expect(fateOf(gun)).toEqual({ kind: 'grows', certain: false, growth: 'linear', period: 58n })
  })

  it('is not doubled by a ship of several clusters that left before it began', () => {
    expect(fateOf('o6bo$obo2bobo$o6bo!', { rule: 'B2-ak3ain/S1' }).period).toBe(58n)
  })

  it('is not halved by a second gun half a period behind', () => {
    expect(fateOf([...GLIDER_GUN, ...moved(after(GLIDER_GUN, 15), 100, 0)]).period).toBe(30n)
  })
})
