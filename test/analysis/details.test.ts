import { describe, expect, it } from 'vitest'
import { analyze, Budget, evolve, getPattern, listPatterns, readUniverse, toPoints } from '../../worker/library.ts'
import { GLIDER, GLIDER_GUN, moved } from '../support/cells.ts'
import { next, packed } from './brute-force.ts'

const detailsOf = (input, budget) => analyze(readUniverse(input), { details: true }, budget).details
const pointsOf = (pattern) => toPoints(readUniverse({ pattern })).map((point) => point.map(Number))
const countsOf = (census) => Object.fromEntries(census.map(({ name, count }) => [name, count]))

const SMALL = listPatterns().filter(({ apgcode, period, rle }) => apgcode && period <= 60 && rle.length < 60)

it.each(SMALL.filter(({ period }) => period > 1))('the figures of $name are those of brute force', (entry) => {
  const { name, period, kind } = entry
  const phases = [packed(pointsOf(name))]
  while (phases.length <= period) phases.push(next(phases.at(-1)))
  const histories = [...new Set(phases.flatMap((phase) => [...phase]))].map((cell) =>
    phases.map((phase) => Number(phase.has(cell))).join(''),
  )
  const changes = histories.reduce((sum, history) => sum + (history.match(/0(?=1)|1(?=0)/g)?.length ?? 0), 0)
  const periods = histories.map((history) => history.slice(1).repeat(2).indexOf(history.slice(1), 1))
  const shareOf = (holds) => periods.filter(holds).length / periods.length
  expect(detailsOf({ pattern: name })).toMatchObject({
    minPopulation: BigInt(Math.min(...phases.map(({ size }) => size))),
    maxPopulation: BigInt(Math.max(...phases.map(({ size }) => size))),
    heat: changes / period,
    ...(kind === 'oscillator' && {
      volatility: shareOf((own) => own > 1),
      strictVolatility: shareOf((own) => own === period),
    }),
  })
})

it.each([
  [{ pattern: 'glider' }, 4],
  [{ pattern: 'pulsar' }, 3],
  [{ pattern: 'toad', rule: 'B3/S2-i34q' }, 2],
  [{ pattern: 'glider', grid: 'T7,7' }, 4],
  [{ board: [[1, 1, 0, 0]], grid: 'T4,1', rule: 'B2/S5' }, 2],
])('the rules of %j are all those in which it runs alike', (input, generations) => {
  const { minRule, maxRule } = detailsOf(input)
  const historyIn = (rule) =>
    String(Array.from({ length: generations }, (_, i) => toPoints(evolve(readUniverse({ ...input, rule }), i + 1))))
  const [least, most] = [minRule, maxRule].map((rule) => rule.split('/').map((part) => part.slice(1)))
  expect(historyIn(maxRule)).toBe(historyIn(input.rule))
  for (const [side, digits] of ['12345678', '012345678'].entries()) {
    for (const digit of digits) {
      const flipped = [...least]
      flipped[side] = least[side].includes(digit) ? least[side].replace(digit, '') : least[side] + digit
      const isFree = most[side].includes(digit) && !least[side].includes(digit)
      expect(historyIn(`B${flipped[0]}/S${flipped[1]}`) === historyIn(input.rule)).toBe(isFree)
    }
  }
})

it.each([
  ['glider', { mod: 2n, heat: 4, symmetry: 'C1', minRule: 'B3/S23', maxRule: 'B3678/S0235678' }],
  ['blinker', { mod: 1n, envelope: { width: 3n, height: 3n } }],
  ['pentadecathlon', { mod: 15n, heat: 22.4, minPopulation: 12n, maxPopulation: 40n }],
  ['queen-bee-shuttle', { minPopulation: 20n }],
])('%s has its published figures', (pattern, figures) => expect(detailsOf({ pattern })).toMatchObject(figures))

describe('symmetry', () => {
  const NAMES = 'C1 C2_1 C2_2 C2_4 C4_1 C4_4 D2_+1 D2_+2 D2_x D4_+1 D4_+2 D4_+4 D4_x1 D4_x4 D8_1 D8_4'.split(' ')
  it.each(NAMES)('%s is told, in each orientation and on a small budget', (symmetry) => {
    const points = toPoints(readUniverse({ soup: 'abc', symmetry }))
    for (const image of [points, points.map(([x, y]) => [-y, x])]) {
      expect(detailsOf({ points: image }, new Budget(2e6)).symmetry).toBe(symmetry)
    }
  })

  it('is absent without cells', () => expect(detailsOf({ points: [] })).toEqual({}))
})

it('counts the separate objects of what recurs, however far apart', () => {
  const points = [...pointsOf('block'), ...moved(pointsOf('blinker'), 1e12, 0)]
  const details = detailsOf({ points })
  expect(countsOf(details.census)).toEqual({ block: 1, blinker: 1 })
  expect(details).toMatchObject({ heat: 4, volatility: 4 / 9, minPopulation: 7n })
})

it('sees a glider whole across the edge of a torus', () => {
  const details = detailsOf({ points: moved(GLIDER, 9, 9).map(([x, y]) => [x % 10, y % 10]), grid: 'T10,10' })
  expect(details).toMatchObject({ mod: 2n, heat: 4, census: [{ name: 'glider', count: 1 }] })
  expect(details.envelope).toBeUndefined()
})

it('gives no range of rules under B0', () => {
  const details = detailsOf({ board: [[1]], rule: 'B0/S', edges: 'dead' })
  expect(details).toMatchObject({ minPopulation: 0n, maxPopulation: 1n, heat: 1 })
  expect(details.minRule).toBeUndefined()
})

describe('what grows', () => {
  it.each([
    ['gosper-glider-gun', undefined, { glider: 1 }],
    ['b-52-bomber', undefined, { glider: 2 }],
    ['space-rake', 'c/2 orthogonal', { glider: 1 }],
    ['blinker-puffer', 'c/2 orthogonal', { blinker: 1 }],
    ['pufferfish', 'c/2 orthogonal', { block: 2 }],
    ['ten-cell-infinite-growth', 'c/12 diagonal', { block: 8 }],
  ])('%s has the speed %s and makes %j', (pattern, speed, output) => {
    const details = detailsOf({ pattern })
    expect([details.speed, countsOf(details.output)]).toEqual([speed, output])
    expect(details.displacement.x === 0n && details.displacement.y === 0n).toBe(speed === undefined)
  })

  it('accounts for every cell that a dirty puffer gains', () => {
    const { period } = getPattern('puffer-2')
    // Six periods, so that the pulsar in its first debris is in the same phase both times.
    const [before, after] = [0, 6].map((i) => evolve(readUniverse({ pattern: 'puffer-2' }), 20_000 + i * period))
    const { output } = detailsOf({ pattern: 'puffer-2' })
    const cells = output.reduce((sum, { apgcode, count }) => sum + count * pointsOf(apgcode).length, 0)
    expect(BigInt(6 * cells)).toBe(after.pattern.population - before.pattern.population)
  })

  it('has no one speed where puffers fly apart', () => {
    const puffer = pointsOf('blinker-puffer')
    const details = detailsOf({ points: [...puffer, ...puffer.map(([x, y]) => [100 - x, y + 100])] })
    expect([details.speed, details.displacement, countsOf(details.output)]).toEqual([
      undefined,
      undefined,
      { blinker: 2 },
    ])
  })

  it('counts the streams of two guns', () => {
    expect(countsOf(detailsOf({ points: [...GLIDER_GUN, ...moved(GLIDER_GUN, 200, 0)] }).output)).toEqual({ glider: 2 })
  })
})

it('gives fewer figures on a smaller budget, and never other ones', () => {
  const all = detailsOf({ pattern: 'pulsar' })
  const sizes = [1e4, 1e6, 3e6, 1e7, 1e8].map((limit) => {
    const some = detailsOf({ pattern: 'pulsar' }, new Budget(limit))
    expect(all).toMatchObject(some)
    return Object.keys(some).length
  })
  expect(sizes[0]).toBeLessThan(sizes.at(-1))
})

it('still takes a budget as its second argument, and refuses a misspelt option', () => {
  const acorn = readUniverse({ pattern: 'acorn' })
  expect(analyze(acorn, new Budget(1e6))).toMatchObject({ kind: 'undecided' })
  expect(() => analyze(acorn, { detials: true })).toThrow(/details/)
  expect(() => analyze(acorn, 1e6)).toThrow(/Pass a Budget/)
})
