import { describe, expect, it } from 'vitest'
import { speedOf } from '../../worker/analysis/fates/speed.ts'
import { analyze, evolve, readUniverse } from '../../worker/library.ts'
import { INFINITE, makeRule } from '../../worker/life/index.ts'
import { BLOCK, cellsOf, fromCells, GLIDER, GLIDER_GUN, moved, picture, R_PENTOMINO, soup } from '../support/cells.ts'
import { countsOf, fateOf } from './fates.ts'

const EATER = picture(['OO..', 'O.O.', '..O.', '..OO'])

const cellsAt = (pattern, generation = 0) => cellsOf(evolve(readUniverse({ pattern }), generation).pattern)

const under = (rule, cells) => analyze({ pattern: fromCells(cells), rule, grid: INFINITE, generation: 0n })

/** A lone cell dies at once, so the rest is not the input, and gets a census. */
const withSpark = (cells) => [...cells, [-200, 300]]

/** A macrocell file with a blinker in each 8 x 8 square of a side of 2^levels cells. */
function fieldOfBlinkers(levels) {
  const branches = Array.from({ length: levels - 3 }, (_, i) => `${i + 4}${` ${i + 1}`.repeat(4)}`)
  return ['[M2]', '$$..***$', ...branches, ''].join('\n')
}

describe('a pattern that recurs', () => {
  it.each([
    ['copperhead', 'c/10 orthogonal'],
    ['weekender', '2c/7 orthogonal'],
    ['lwss', 'c/2 orthogonal'],
    ['glider', 'c/4 diagonal'],
  ])('%s flies at %s', (name, speed) => {
    expect(fateOf(name).speed).toBe(speed)
  })

  it.each([
    [6n, -1n, 2n, '(2,1)c/6 oblique'],
    [12n, 4n, -2n, '(2,1)c/6 oblique'],
    [96n, -8n, 8n, 'c/12 diagonal'],
    [1n, 0n, -1n, 'c orthogonal'],
  ])('has its speed in lowest terms: in %s generations by %s, %s', (period, x, y, speed) => {
    expect(speedOf({ period, displacement: { x, y } })).toBe(speed)
  })

  it('has one apgcode in every phase and orientation', () => {
    for (let generation = 0; generation < 15; generation++) {
      const cells = cellsAt('pentadecathlon', generation).map(([x, y]) => (generation % 2 ? [-y, x] : [x, y]))
      expect(fateOf(cells)).toMatchObject({ kind: 'oscillator', period: 15n, apgcode: 'xp15_4r4z4r4' })
    }
  })

  it('is found however far from the origin it lies', () => {
    const far = GLIDER.map(([x, y]) => [BigInt(x) + 2n ** 300n, BigInt(y) - 10n ** 40n])
    expect(fateOf(far)).toMatchObject({ name: 'glider', displacement: { x: 1n, y: 1n } })
  })

  it('has the least common multiple of the periods of its parts', () => {
    const parts = ['pentadecathlon', 'twin-bees-shuttle', 'figure-eight', 'tumbler']
    const cells = parts.flatMap((name, i) => moved(cellsAt(name), 100 * i, 0))
    expect(fateOf(cells)).toMatchObject({ kind: 'oscillator', period: 19_320n })
  })

  it('may be a gun whose gliders are eaten', () => {
    const fate = fateOf([...GLIDER_GUN, ...moved(EATER, 1024, 1010)])
    expect(fate).toMatchObject({ kind: 'settles', certain: true })
    expect(fate.lifespan).toBeGreaterThan(3900n)
    const full = evolve(readUniverse({ points: [...GLIDER_GUN, ...moved(EATER, 1024, 1010)] }), fate.lifespan)
    expect(analyze(full)).toMatchObject({ kind: 'oscillator', period: 30n })
  })

  it('may have 10^58 cells, and then has no apgcode', () => {
    const displacement = { x: 0n, y: 0n }
    expect(fateOf(fieldOfBlinkers(100))).toEqual({ kind: 'oscillator', certain: true, period: 2n, displacement })
  })

  it('is not mistaken for its mirror image, which has the same population and box', () => {
    expect(fateOf('o$bo!', { rule: 'B2/S' })).toMatchObject({ kind: 'oscillator', period: 2n })
  })

  it('has a name only under B3/S23', () => {
    expect(fateOf(GLIDER, { rule: 'B36/S23' })).toHaveProperty('apgcode', 'xq4_153')
    expect(fateOf(GLIDER, { rule: 'B36/S23' })).not.toHaveProperty('name')
  })
})

describe('a rule without symmetry', () => {
  it('keeps an object apart from its turned self', () => {
    const drift = makeRule('each cell moves right', (neighbourhood) => (neighbourhood & 32) !== 0)
    expect(under(drift, picture(['OO']))).toMatchObject({ speed: 'c orthogonal', apgcode: 'xq1_11' })
    expect(under(drift, picture(['O', 'O'])).apgcode).toBe('xq1_3')
  })
})

describe('the census', () => {
  it.each([
    ['a bi-block', '2ob2o$2ob2o!', { xs4_33: 2 }],
    ['a traffic light', '3o$bo!', { xp2_7: 4 }],
    ['a honey farm', '7o!', { xs6_696: 4 }],
    ['an aircraft carrier', '2o$o2bo$2b2o!', { xs6_39c: 1 }],
    ['a ship-tie', 'xs12_g8o653z11', { xs12_g8o653z11: 1 }],
    ['a block on a table', '2o$2o2$4o$o2bo!', { xs10_32qr: 1 }],
    ['a beacon', '2o$o$3bo$2b2o!', { xp2_318c: 1 }],
    ['a pulsar', 'pulsar', { xp3_co9nas0san9oczgoldlo0oldlogz1047210127401: 1 }],
    ['a row of ten', '10o!', { xp15_4r4z4r4: 1 }],
    ['a heavyweight spaceship', 'hwss', { xq4_27deee6: 1 }],
  ])('of %s, in any phase', (_, pattern, counts) => {
    for (let generation = 0; generation < 16; generation++) {
      expect(countsOf(fateOf(withSpark(cellsAt(pattern, generation))))).toEqual(counts)
    }
  })

  it('keeps a shuttle with its blocks', () => {
    const { apgcode } = fateOf('queen-bee-shuttle')
    expect(countsOf(fateOf(withSpark([...cellsAt('queen-bee-shuttle'), ...moved(GLIDER, 50, 50)])))).toEqual({
      [apgcode]: 1,
      xq4_153: 1,
    })
  })

  it('goes by count, then by apgcode, with names', () => {
    expect(fateOf(R_PENTOMINO).census.map(({ name, count }) => `${count} ${name}`)).toEqual([
      '8 block',
      '6 glider',
      '4 blinker',
      '4 beehive',
      '1 boat',
      '1 ship',
      '1 loaf',
    ])
  })
})

describe('spaceships and what lies ahead of them', () => {
  it('waits for a collision, however far off', () => {
    const lifespanAt = (distance) => fateOf([...GLIDER, ...moved(BLOCK, distance, distance)])
    const near = lifespanAt(10)
    expect(near.kind).toBe('dies')
    expect(lifespanAt(10 + 1e12)).toEqual({ ...near, lifespan: near.lifespan + 4n * 10n ** 12n })
  })

  it('tells a near miss from a hit, on every lane', () => {
    const untouched = []
    for (let lane = -10; lane <= 10; lane++) {
      const points = [...GLIDER, ...moved(BLOCK, 500 + lane, 500)]
      const sum = [...moved(GLIDER, 1000, 1000), ...moved(BLOCK, 500 + lane, 500)]
      const later = cellsOf(evolve(readUniverse({ points }), 4000).pattern)
      const misses = String(later) === String(cellsOf(fromCells(sum)))
      expect(fateOf(points).lifespan === 0n, `lane ${lane}`).toBe(misses)
      untouched.push(misses)
    }
    expect(new Set(untouched).size).toBe(2)
  })

  it('counts a meeting that leaves no trace', () => {
    // A lone cell flies right and an upright domino stays. A cell between the two is born, and dies without harm.
    const rule = makeRule('sparks', (neighbourhood) => [32, 18, 144, 146, 130].includes(neighbourhood))
    const passing = (row) => under(rule, [[0, row], ...moved(picture(['O', 'O']), 40, 0)])
    expect(passing(-2)).toMatchObject({ kind: 'settles', lifespan: 42n, population: 3n })
    expect(passing(-3)).toMatchObject({ kind: 'settles', lifespan: 0n, population: 3n })
  })
})

describe('growth', () => {
  it('is never certain', () => {
    expect(fateOf(GLIDER_GUN)).toEqual({ kind: 'grows', certain: false, growth: 'linear', period: 30n })
  })

  it('is not claimed for a gun whose gliders will be eaten far off', () => {
    expect(fateOf([...GLIDER_GUN, ...moved(EATER, 1e9 + 24, 1e9 + 10)], {}, 3e8).kind).toBe('undecided')
  })

  it('is of another kind for a replicator', () => {
    expect(fateOf('2b3o$bo2bo$o3bo$o2bo$3o!', { rule: 'B36/S23' }, 1e9)).toEqual({
      kind: 'grows',
      certain: false,
      growth: 'other',
    })
  })

  it('has the period of a gun, not of a pulsar beside it', () => {
    expect(fateOf([...cellsAt('new-gun'), ...moved(cellsAt('pulsar'), 1000, 20)]).period).toBe(46n)
  })

  it('is not guessed from an explosion', () => {
    expect(fateOf(soup(8, 8, 1), { rule: 'B2/S' }, 1e8)).toMatchObject({ kind: 'undecided', certain: false })
  })
})

describe('a finite grid', () => {
  it.each(['T8,8', 'T10,7', 'T12+5,9', 'T12+4,8', 'T9,12+5', 'T8,12-4'])('has a glider come round on %s', (grid) => {
    for (const cells of [GLIDER, GLIDER.map(([x, y]) => [2 - x, y])]) {
      const universe = readUniverse({ points: cells, grid })
      let cycle = 4
      while (String(cellsOf(evolve(universe, cycle).pattern)) !== String(cellsOf(universe.pattern))) cycle += 4
      // In some of these generations it lies across an edge.
      for (let generation = 0; generation < 48; generation += 5) {
        expect(analyze(evolve(universe, generation))).toMatchObject({
          name: 'glider',
          period: 4n,
          cycle: BigInt(cycle),
        })
      }
    }
  })

  it('turns a glider into a block at a dead corner', () => {
    const fate = fateOf(GLIDER, { edges: 'dead', width: 8, height: 8 })
    expect(fate).toMatchObject({ kind: 'settles', population: 4n, cycle: 1n, census: [{ name: 'block', count: 1 }] })
  })

  it.each(['T20,20', 'K20*,20'])('counts objects that lie across an edge of %s', (grid) => {
    const block = [0, 19].flatMap((x) => [5, 6].map((y) => [x, y]))
    const blinker = [
      [3, 0],
      [3, 1],
      [grid[0] === 'K' ? 16 : 3, 19],
    ]
    expect(countsOf(fateOf([...block, ...blinker, [10, 10]], { grid }))).toEqual({ xs4_33: 1, xp2_7: 1 })
  })

  it('counts a glider that circles for ever', () => {
    const fate = fateOf([...GLIDER, ...moved(BLOCK, 12, 2), [5, 15]], { grid: 'T20,20' })
    expect([fate.lifespan, fate.cycle, countsOf(fate)]).toEqual([1n, 80n, { xs4_33: 1, xq4_153: 1 }])
  })

  it('gives no apgcode to stripes that need the torus', () => {
    const fate = fateOf('4o2$4o!', { grid: 'T4,4' })
    expect(fate.kind).toBe('still-life')
    expect(fate).not.toHaveProperty('apgcode')
  })

  it('is not dead when empty, if empty space comes alive', () => {
    expect(fateOf([], { rule: 'B0/S', grid: 'T4,4' })).toMatchObject({ kind: 'oscillator', period: 2n })
    expect(fateOf([], { grid: 'T4,4' })).toEqual({ kind: 'dies', certain: true, lifespan: 0n })
  })
})
