import { createHash } from 'node:crypto'
import {
  analyze,
  evolve,
  getPattern,
  listPatterns,
  readUniverse,
  toBoard,
  toPoints,
  UnknownPatternError,
} from 'edgelife'
import { describe, expect, it } from 'vitest'
import { CLASSICS } from '../../worker/patterns/entries/index.ts'
import { LEXICON } from '../../worker/patterns/entries/lexicon.ts'
import { nameOfApgcode, PATTERNS } from '../../worker/patterns/index.ts'

const ofKind = (...kinds) => PATTERNS.filter(({ kind }) => kinds.includes(kind))
const universeOf = (name) => readUniverse({ pattern: name })
const shapeAt = (name, generation) => JSON.stringify(toBoard(evolve(universeOf(name), generation)))
const populationAt = (name, generation) => Number(evolve(universeOf(name), generation).pattern.population)
const namesFor = (query, options) => listPatterns(query, options).map(({ name }) => name)

describe('each entry', () => {
  it.each(PATTERNS)('$name is reached by its name and aliases, and sits at the origin', (entry) => {
    const cells = toPoints(readUniverse({ pattern: `x = 0, y = 0\n${entry.rle}` }))
    for (const name of [entry.name, ...entry.aliases]) {
      expect(name).toMatch(/^[a-z\d.]+(-[a-z\d]+)*$/)
      expect(getPattern(name)).toEqual(entry)
      expect(toPoints(universeOf(name))).toEqual(cells)
    }
    expect(universeOf(entry.name).pattern.bounds).toMatchObject({ x: 0n, y: 0n })
  })

  it.each(ofKind('still-life', 'oscillator', 'spaceship'))('$name first recurs after $period', (entry) => {
    const { name, kind, period, apgcode } = entry
    const shapes = Array.from({ length: period + 1 }, (_, generation) => shapeAt(name, generation))
    expect(shapes.indexOf(shapes[0], 1)).toBe(period)
    const { x, y } = evolve(universeOf(name), period).pattern.bounds
    expect(x || y ? 'spaceship' : period > 1 ? 'oscillator' : 'still-life').toBe(kind)
    if (!apgcode) return
    expect(nameOfApgcode(apgcode)).toBe(name)
    expect(populationAt(apgcode, period)).toBe(populationAt(apgcode, 0))
  })

  it.each(ofKind('gun', 'puffer'))('$name gains the same cells in each period', ({ name, period }) => {
    // Six periods, so that the blinkers and pulsars in a trail are in the same phase each time.
    const [a, b, c] = [0, 1, 2].map((i) => populationAt(name, 20_000 + 6 * period * i))
    expect(b).toBeGreaterThan(a)
    expect(c - b).toBe(b - a)
  })

  it.each(ofKind('breeder'))('$name has four times the cells after twice the time', ({ name }) => {
    expect(populationAt(name, 8000) / populationAt(name, 4000)).toBeCloseTo(4, 1)
  })

  it.each(ofKind('methuselah'))('$name settles or dies at generation $lifespan', ({ name, lifespan }) => {
    // 6,000 is a multiple of the period of all that a methuselah leaves.
    expect(populationAt(name, lifespan + 6000)).toBe(populationAt(name, lifespan))
    expect(analyze(universeOf(name))).toMatchObject({ lifespan: BigInt(lifespan) })
  })

  // Only a new entry may change a digest.
  it.each([
    ['classic', CLASSICS, '34a9e53acd0a2cce'],
    ['Lexicon', LEXICON, '3fe59584a8337e31'],
  ])('of the %s ones keeps its phase and place for good', (_, entries, digest) => {
    const released = entries.map(({ name, rle }) => `${name} ${rle}`).sort()
    expect(createHash('sha256').update(released.join('\n')).digest('hex').slice(0, 16)).toBe(digest)
  })

  it('of the classics that recurs has an apgcode', () => {
    expect(
      ofKind('still-life', 'oscillator', 'spaceship').filter(({ classic, apgcode }) => classic && !apgcode),
    ).toEqual([])
  })
})

describe("a Catagolue object's address", () => {
  it.each([
    ['xq4_153/b36s23', 'B36/S23'],
    ['/object/xq4_153/b3s23', 'B3/S23'],
    ['https://catagolue.hatsya.com/object/xq4_153/b3s2-i34q/', 'B3/S2-i34q'],
    [' catagolue.appspot.com/object/xq4_153/b38s23?x=1#comments\n', 'B38/S23'],
    ['https://catagolue.hatsya.com/object/xq4_153', 'B3/S23'],
  ])('%j is a glider under %s', (address, rule) => {
    expect(toPoints(universeOf(address))).toEqual(toPoints(universeOf('xq4_153')))
    expect(universeOf(address).rule.name).toBe(rule)
  })

  it("yields to the caller's rule", () => {
    expect(readUniverse({ pattern: 'xq4_153/nonsense', rule: 'B36/S23' }).rule.name).toBe('B36/S23')
  })

  it.each([
    ['xq4_153/b9s23', 'invalid-rule'],
    ['xs5_33/b3s23', 'invalid-pattern'],
    ['https://catagolue.hatsya.com/object/yl144_1_16_afb5f3db909e60548f086e22ee3353ac/b3s23', 'invalid-pattern'],
    ['xq4_153/b3s23/more', 'invalid-pattern'],
  ])('%j is refused', (address, code) => expect(() => universeOf(address)).toThrow(expect.objectContaining({ code })))
})

describe('lookup', () => {
  it.each([
    ['Gosper Glider Gun', 'gosper-glider-gun'],
    ['LIGHTWEIGHT_spaceship', 'lightweight-spaceship'],
    ['LWSS', 'lightweight-spaceship'],
    ["Kok's galaxy", 'koks-galaxy'],
    ['eater1', 'eater-1'],
    ['traffic light', 'traffic-light'],
    ['Snark', 'snark'],
    ['c/6 spaceship', 'c-6-spaceship'],
    ['spacefiller', 'max'],
    [' R pentomino\n', 'r-pentomino'],
  ])('takes %j', (given, name) => {
    expect(getPattern(given).name).toBe(name)
    expect(toPoints(universeOf(given))).toEqual(toPoints(universeOf(name)))
  })

  it.each([
    ['gosper glidr gun', 'gosper-glider-gun'],
    ['glidre', 'glider'],
    ['pentadecathalon', 'pentadecathlon'],
    ['simkin', 'simkin-glider-gun'],
    ['gun', 'gosper-glider-gun'],
    ['breeder', 'max'],
    ['blcok', 'block'],
    ['test', 'test-tube-baby'],
    ['my glider', 'glider'],
  ])('suggests a name for %j', (given, name) => {
    expect(() => universeOf(given)).toThrow(UnknownPatternError)
    expect(() => universeOf(given)).toThrow(
      expect.objectContaining({ message: expect.stringContaining(`mean ${name}?`) }),
    )
  })

  it.each(['qqqqqqqq', 'constructor', '', 'seed', 'dog', 'hello', 'random', 'worship', 'climax', 'ide'])(
    'suggests nothing for %j',
    (given) => {
      expect(() => getPattern(given)).toThrow(expect.objectContaining({ code: 'unknown-pattern', suggestions: [] }))
    },
  )

  it('has no name for an object outside the library', () => {
    expect(nameOfApgcode('xs23_raa4z8ljgzx696')).toBeUndefined()
  })

  it('hands out copies', () => {
    getPattern('glider').rle = 'o!'
    listPatterns('glider')[0].rle = 'o!'
    expect(getPattern('glider').rle).toBe('bo$2bo$3o!')
  })
})

describe('search', () => {
  it('lists everything for no query', () => expect(listPatterns()).toEqual(PATTERNS))
  it('puts an exact name first', () => expect(namesFor('Glider')[0]).toBe('glider'))
  it('needs every word', () => {
    expect(namesFor('gosper gun', { classic: true })).toEqual(['gosper-glider-gun', 'new-gun'])
  })
  it('finds a kind', () => expect(namesFor('methuselah')).toEqual(ofKind('methuselah').map(({ name }) => name)))
  it('finds a discoverer', () => expect(namesFor('eppstein', { classic: true })).toEqual(['weekender']))
  it('finds an apgcode', () => expect(namesFor('xs4_33')).toEqual(['block']))
  it('may find nothing', () => expect(namesFor('giraffe')).toEqual([]))
  it('puts the classics first', () =>
    expect(listPatterns().slice(0, CLASSICS.length)).toEqual(listPatterns('', { classic: true })))

  it.each([
    ['oscillators', 'oscillator'],
    ['still lifes', 'still life'],
    ['glider guns', 'glider gun'],
    ['loaves', 'loaf'],
    ['foxes', 'fox'],
    ['bakeries', 'bakery'],
  ])('takes %j for %j', (plural, singular) => {
    expect(namesFor(singular).length).toBeGreaterThan(0)
    expect(namesFor(plural)).toEqual(expect.arrayContaining(namesFor(singular)))
  })
})
