/** Every engine against bgolly, cell for cell, on Golly's own samples and on soups. */

import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { HashLifeRun } from '../../worker/engine/hashlife/run.ts'
import { evolve, evolveWithinBudget } from '../../worker/engine/index.ts'
import { Workspace } from '../../worker/engine/machine.ts'
import { TileRun } from '../../worker/engine/tiles/run.ts'
import { Budget, MIB } from '../../worker/life/index.ts'
import { parseGrid, parseRule } from '../../worker/rules/index.ts'
import { open, universeOf, written } from '../formats/texts.ts'
import { soup } from '../support/cells.ts'
import { SAMPLES, samplePath } from '../support/samples.ts'
import { canonical, savedByGolly, throughGolly } from './bgolly.ts'

const on = (Engine, memoryBytes) => (start, generations) => {
  const run = new Engine(start.pattern, start.rule, new Budget(), memoryBytes && new Workspace(memoryBytes))
  run.advance(generations, new Budget())
  return { ...start, pattern: run.snapshot(new Budget()), generation: start.generation + generations }
}
const chosen = (start, generations) => evolve(start, generations, new Budget())

function expectAsGolly(name, generations, engines) {
  const start = open(readFileSync(samplePath(name)))
  const expected = canonical(
    open(savedByGolly(samplePath(name), start.generation + generations, { step: generations })),
  )
  for (const engine of engines) expect(canonical(engine(start, generations))).toBe(expected)
}

const samplesIn = (folders) =>
  [...SAMPLES.keys()].filter((name) => new RegExp(`^Life/(${folders})/.*\\.(rle|lif)$`).test(name))

describe("Golly's samples", () => {
  it.each(samplesIn('Methuselahs|Puffers|Rakes|Guns|Spaceships'))('%s on tiles and on HashLife', (name) => {
    expectAsGolly(name, 211n, [on(TileRun), on(HashLifeRun)])
  })

  it('lidka runs its whole course on tiles', () => {
    const name = 'Life/Methuselahs/lidka-predecessor.rle'
    expect(on(TileRun)(open(readFileSync(samplePath(name))), 32_768n).pattern.population).toBe(1623n)
    expectAsGolly(name, 32_768n, [on(TileRun), chosen])
  })

  it.each([
    ['Life/Methuselahs/ark1.rle', 2n ** 20n, 2],
    ['Life/Breeders/rake-breeder.rle', 2n ** 40n, 2],
    ['Life/Miscellaneous/twinprimes.rle', 2n ** 14n, 3],
    ['Life/Signal-Circuitry/Turing-Machine-3-state.rle', 2n ** 20n + 2n ** 10n, 12],
    ['HashLife/metacatacryst.mc', 2n ** 22n, 8],
    ['HashLife/metapixel-galaxy.mc.gz', 2n ** 12n, 4],
    ['HashLife/gotts-dots.mc', 2n ** 24n, 16],
    ['HashLife/mosquito5.mc', 2n ** 24n, 20],
  ])('%s at generation %s, also collecting garbage within %i MiB', (name, generations, mib) => {
    expectAsGolly(name, generations, [chosen, on(HashLifeRun, mib * MIB)])
  })

  it.each(samplesIn('Puffers|Rakes|Guns'))('%s after a jump that is long enough for narrow leaves', (name) => {
    expectAsGolly(name, 9001n, [chosen])
  })

  it('twinprimes goes on with full leaves once narrow ones have had their share of the budget', () => {
    const [name, budget] = ['Life/Miscellaneous/twinprimes.rle', new Budget(1.1e8)]
    const end = evolveWithinBudget(open(readFileSync(samplePath(name))), 2n ** 40n, budget)
    expect(budget.remaining).toBe(0)
    // Full leaves alone stop short of 90,000.
    expect(end.generation).toBeGreaterThan(120_000n)
    expectAsGolly(name, end.generation, [() => end])
  })
})

const RULES = ['B3/S23', 'B36/S23', 'B3678/S34678', 'B2-a/S12', 'B3/S23-a4i', 'B2/S34H', 'B13/S012V']

describe.each(RULES)('a soup under %s', (text) => {
  const { rule } = parseRule(text)

  it('on the infinite plane', () => {
    const start = universeOf(soup(70, 70, 1), { rule })
    const expected = canonical(open(throughGolly(written(start, 'rle'), 150n)))
    for (const engine of [on(TileRun), on(HashLifeRun)]) expect(canonical(engine(start, 150n))).toBe(expected)
  })

  const GRIDS = 'P131,20 T130,9 T30+7,21 T30,21-4 K131*,8 K31,20* K30*+1,21 K21,30*+1 C130,21 C9,8 S25 S130'
  it.each(GRIDS.split(' '))('on the grid %s', (notation) => {
    const grid = parseGrid(notation)
    const start = universeOf(soup(grid.width, grid.height, 2), { rule, grid })
    expect(canonical(chosen(start, 25n))).toBe(canonical(open(throughGolly(written(start, 'rle'), 25n))))
  })
})
