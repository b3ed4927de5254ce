/** The engines for more states, wider ranges, strips and B0 against bgolly, cell for cell. */

import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { ByteTileRun } from '../../worker/engine/byte-tiles/run.ts'
import { evolve } from '../../worker/engine/index.ts'
import { Workspace } from '../../worker/engine/machine.ts'
import { StateHashLifeRun } from '../../worker/engine/state-hashlife/run.ts'
import { Budget, INFINITE, MIB } from '../../worker/life/index.ts'
import { parseRule } from '../../worker/rules/index.ts'
import { open, written } from '../formats/texts.ts'
import { RULES_FOLDER, samplePath } from '../support/samples.ts'
import { fromStates, stateSoup } from '../support/states.ts'
import { canonical, throughGolly } from './bgolly.ts'

const chosen = (start, generations) => evolve(start, generations, new Budget()).pattern

function onByteTiles({ pattern, rule, grid }, generations) {
  const run = new ByteTileRun(pattern, rule, grid, new Budget())
  run.advance(generations, new Budget())
  return run.snapshot(new Budget())
}

/** Golly's RLE has no position, and only its hashing algorithms write macrocell. */
const atOrigin = (pattern) => pattern.translate(-pattern.bounds.x, -pattern.bounds.y)

function expectAsGolly(text, algorithm, { generations = 25n, side = 60, density = 0.5, engines } = {}) {
  const { rule, grid = INFINITE } = parseRule(text)
  const cells = stateSoup(grid.width || side, grid.height || side, Math.min(rule.states, 4), 3, density)
  const start = { pattern: fromStates(cells), rule, grid, generation: 0n }
  const as = algorithm === 'Generations' || algorithm === 'RuleLoader' ? 'mc' : 'rle'
  const saved = throughGolly(written(start, 'rle'), generations, { algorithm, as })
  const expected = open(saved, as === 'rle' ? { edges: 'infinite' } : {}).pattern
  const listed = (pattern) =>
    canonical({ ...start, grid: INFINITE, pattern: as === 'rle' ? atOrigin(pattern) : pattern })
  expect(expected.population).toBeGreaterThan(0n)
  for (const engine of engines ?? [chosen, onByteTiles])
    expect(listed(engine(start, generations))).toBe(listed(expected))
}

const GRIDS = 'P131,20 T130,9 T30+7,21 T30,21-4 K131*,8 K30*+1,21 K21,30*+1 C70,21 S70 T0,12 T70,0 P0,12 P12,0'.split(
  ' ',
)

describe('Generations', () => {
  it.each(['/2/3', '345/2/4', '23-a/2i3/6', '12/34/3V', '34/2/5H', '234/34678/256'])('%s on the plane', (rule) => {
    expectAsGolly(rule, 'Generations', { generations: /[HV]$/.test(rule) ? 3n : 70n })
  })

  it.each(GRIDS)('on %s', (grid) => expectAsGolly(`345/2/4:${grid}`, 'Generations'))
})

describe('a rule table', () => {
  it.each(['', ':T70,9', ':K30*,21', ':P0,12'])('WireWorld%s', (suffix) => {
    expectAsGolly(`WireWorld${suffix}`, 'RuleLoader')
  })
})

// Powers of two, since bgolly takes a step's odd factor one piece at a time.
describe('far generations', () => {
  it.each([
    ['Generations/Steeplechase.mcl', 2n ** 40n],
    ['Generations/Transers.mcl', 2n ** 30n],
    ['WireWorld/clocks.mcl', 2n ** 16n],
    ['WireWorld/primes.mc', 2n ** 12n],
    ['Loops/Byl-Loop.rle', 2n ** 24n, 'Byl-Loop'],
    ['Loops/Evoloop.rle', 2n ** 11n, 'Evoloop'],
    ['Other-Rules/Langtons-Ant.rle', 2n ** 50n, 'Langtons-Ant'],
    ['Self-Rep/Codd/coders-demo.rle', 2n ** 40n, 'Codd'],
  ])('%s at generation %s', (name, generations, table) => {
    const files = [samplePath(name), ...(table ? [`${RULES_FOLDER}${table}.rule`] : [])]
    const algorithm = name.startsWith('Generations') ? 'Generations' : 'RuleLoader'
    const start = open(files.map((file) => readFileSync(file, 'latin1')).join('\n'), { edges: 'infinite' })
    // Written afresh, since Golly would keep an MCell file's finite board.
    const saved = throughGolly(written(start, 'rle'), generations, { algorithm, step: generations })
    const listed = (pattern) => canonical({ ...start, pattern: atOrigin(pattern) })
    const expected = listed(open(saved + (start.rule.file ?? '')).pattern)
    expect(listed(chosen(start, generations))).toBe(expected)
    const cramped = new StateHashLifeRun(start.pattern, start.rule, new Budget(), new Workspace(4 * MIB))
    expect(cramped.advance(generations, new Budget(2e9))).toBe(generations)
    expect(listed(cramped.snapshot(new Budget()))).toBe(expected)
  })
})

describe('Larger than Life', () => {
  const RULES = [
    'R5,C0,M1,S34..58,B34..45,NM',
    'R7,C9,M1,S28..56,B20..44,NN',
    'R12,C3,M0,S40..160,B50..130,NC',
    'R40,C0,M1,S1500..3300,B1400..2500,NM',
  ]

  it.each(RULES.flatMap((rule) => [rule, `${rule}:T131,90`, `${rule}:P90,131`]))('%s', (rule) => {
    expectAsGolly(rule, 'Larger than Life', { generations: 5n, side: 90, density: 0.45 })
  })

  it.each([
    'R127,C0,M1,S9000..32500,B9000..32500,NM',
    'R128,C0,M0,S9000..33000,B9000..33000,NM',
    'R150,C0,M1,S9000..22650,B9000..22650,NN',
    'R130,C0,M1,S9000..26750,B9000..26750,NC',
  ])('%s, at the widest lanes', (rule) => {
    expectAsGolly(rule, 'Larger than Life', { generations: 2n, side: 320, engines: [chosen] })
  })
})

describe('two states', () => {
  it.each(['T0,12', 'T70,0', 'P0,12', 'P12,0'])('on the strip %s', (grid) => {
    expectAsGolly(`B3/S23:${grid}`, 'QuickLife', { generations: 100n })
  })

  it.each(['B0123478/S01234678', 'B013568/S01', 'B017/S1', 'B02-a3/S1e2'])('%s on the plane', (rule) => {
    for (const generations of [201n, 3000n])
      expectAsGolly(rule, 'QuickLife', { generations, side: 16, engines: [chosen] })
  })
})
