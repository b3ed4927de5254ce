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
import { nameOfApgcode, PATTERNS } from '../../worker/patterns/index.ts'

const ofKind = (...kinds) => PATTERNS.filter(({ kind }) => kinds.includes(kind))
const universeOf = (name) => readUniverse({ pattern: name })
const shapeAt = (name, generation) => JSON.stringify(toBoard(evolve(universeOf(name), generation)))
const populationAt = (name, generation) => Number(evolve(universeOf(name), generation).pattern.population)
const namesFor = (query) => listPatterns(query).map(({ name }) => name)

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
    expect(populationAt(name, lifespan + 6000)).toBe(populationAt(name, lifespan))
    expect(analyze(universeOf(name))).toMatchObject({ lifespan: BigInt(lifespan) })
  })

  it('keeps its phase and place for good', () => {
    // Only a new entry may change this digest.
    const released = PATTERNS.map(({ name, rle }) => `${name} ${rle}`).sort()
    expect(createHash('sha256').update(released.join('\n')).digest('hex').slice(0, 16)).toBe('34a9e53acd0a2cce')
  })
})

describe('lookup', () => {
  it.each([
    ['Gosper Glider Gun', 'gosper-glider-gun'],
    ['LIGHTWEIGHT_spaceship', 'lightweight-spaceship'],
    ['LWSS', 'lightweight-spaceship'],
    ["Kok's galaxy", 'koks-galaxy'],
    ['eater1', 'eater-1'],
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
    ['my glider', 'glider'],
  ])('suggests a name for %j', (given, name) => {
    expect(() => universeOf(given)).toThrow(UnknownPatternError)
    expect(() => universeOf(given)).toThrow(
      expect.objectContaining({ message: expect.stringContaining(`mean ${name}?`) }),
    )
  })

  it.each(['qqqqqqqq', 'constructor', '', 'seed', 'dog', 'test', 'hello', 'random', 'worship', 'climax', 'ide'])(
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
  it('needs every word', () => expect(namesFor('gosper gun')).toEqual(['gosper-glider-gun', 'new-gun']))
  it('finds a kind', () => expect(namesFor('methuselah')).toEqual(ofKind('methuselah').map(({ name }) => name)))
  it('finds a discoverer', () => expect(namesFor('eppstein')).toEqual(['weekender']))
  it('finds an apgcode', () => expect(namesFor('xs4_33')).toEqual(['block']))
  it('may find nothing', () => expect(namesFor('zebra')).toEqual([]))
})
