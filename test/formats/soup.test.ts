import { createHash } from 'node:crypto'
import { describe, expect, it } from 'vitest'
import { SYMMETRIES, sizeOfSoup, soupOf } from '../../worker/formats/soup.ts'
import { Budget } from '../../worker/life/index.ts'
import { cellsOf, sorted } from '../support/cells.ts'
import { MAPS } from '../support/transforms.ts'

const soup = (seed, options = {}) => cellsOf(soupOf(seed, options, new Budget()))
const sha256 = (data) => createHash('sha256').update(data).digest()
const size = (width, height) => ({ width, height })

/** The manual's method, word for word. */
function plainSoup(seed, width, height, density) {
  const hashes = [sha256(seed)]
  while (hashes.length * 16 < width * height) hashes.push(sha256(hashes.at(-1)))
  const bytes = Buffer.concat(hashes)
  const lives = (i) =>
    density === 0.5 ? bytes[i >> 3] & (0x80 >> (i & 7)) : bytes.readUInt16BE(2 * i) < density * 65536
  const indices = Array.from({ length: width * height }, (_, i) => i)
  return indices.filter(lives).map((i) => [i % width, Math.floor(i / width)])
}

describe('without symmetry', () => {
  it.each(['', 'abc', 'k_588797478', 'größe 🦠'])("the soup of %j is Catagolue's", (seed) => {
    expect(soup(seed)).toEqual(plainSoup(seed, 16, 16, 0.5))
  })

  it.each([
    [25, 25, 0.5],
    [1, 300, 0.5],
    [70, 3, 0.375],
    [16, 16, 0.01],
    [5, 5, 0],
    [5, 5, 1],
  ])('%d x %d at the density %d follows the stated method', (width, height, density) => {
    expect(soup('abc', { soupSize: size(width, height), density })).toEqual(plainSoup('abc', width, height, density))
  })
})

/** The transforms that keep each, and its default size. */
const C4 = 'rot90 rot180 rot270'
const D8 = `${C4} flip-x flip-y swap-xy swap-xy-flip`
const EXPECTED = {
  C1: ['', 16, 16],
  C2_1: ['rot180', 31, 31],
  C2_2: ['rot180', 31, 32],
  C2_4: ['rot180', 32, 32],
  C4_1: [C4, 31, 31],
  C4_4: [C4, 32, 32],
  'D2_+1': ['flip-y', 32, 31],
  'D2_+2': ['flip-y', 32, 32],
  D2_x: ['swap-xy', 32, 32],
  'D4_+1': ['rot180 flip-x flip-y', 31, 31],
  'D4_+2': ['rot180 flip-x flip-y', 31, 32],
  'D4_+4': ['rot180 flip-x flip-y', 32, 32],
  D4_x1: ['rot180 swap-xy swap-xy-flip', 31, 31],
  D4_x4: ['rot180 swap-xy swap-xy-flip', 32, 32],
  D8_1: [D8, 31, 31],
  D8_4: [D8, 32, 32],
}

it.each(SYMMETRIES)('%s copies each cell from the first of its images', (symmetry) => {
  const [names, width, height] = EXPECTED[symmetry]
  expect(sizeOfSoup({ symmetry })).toEqual(size(width, height))
  const maps = ['identity', ...names.split(' ').filter(Boolean)].map((name) => MAPS[name])
  // Coordinates are doubled and centred, so that a transform is about the origin.
  const imagesOf = ([x, y]) =>
    maps
      .map((map) => map([2 * x + 1 - width, 2 * y + 1 - height]))
      .map(([u, v]) => [(u + width - 1) / 2, (v + height - 1) / 2])
  const firsts = plainSoup('abc', width, height, 0.5).filter((cell) => `${sorted(imagesOf(cell))[0]}` === `${cell}`)
  expect(soup('abc', { symmetry })).toEqual(sorted(firsts.flatMap(imagesOf)))
})

it('takes the largest box that can have the symmetry', () => {
  expect(sizeOfSoup({ symmetry: 'C2_4', soupSize: size(25, 10) })).toEqual(size(24, 10))
  expect(sizeOfSoup({ symmetry: 'D8_1', soupSize: size(25, 10) })).toEqual(size(9, 9))
  expect(() => sizeOfSoup({ symmetry: 'C2_4', soupSize: size(1, 9) })).toThrow(/no room/)
})

// These are promised. Never update them.
it("a seed's cells never change", () => {
  const fingerprint = (options) =>
    sha256(JSON.stringify(soup('edgelife', options)))
      .toString('hex')
      .slice(0, 16)
  const others = [
    { soupSize: size(25, 25) },
    { density: 0.3 },
    { symmetry: 'C4_1', soupSize: size(50, 40), density: 0.7 },
  ]
  expect([...SYMMETRIES.map((symmetry) => ({ symmetry })), ...others].map(fingerprint)).toEqual([
    '68930814a8e71f85',
    '8d28d87775637592',
    '50e6a39c6a985728',
    'd61821c1cafbdd9e',
    'bf53ee3a5fe9a392',
    '855f52701d981d59',
    '261358945ab81248',
    '9b1a2ef908a07f79',
    'ede77a9303813b93',
    '92d322cbf3c5d75f',
    'af8bc97eb50a6907',
    '3ce15a50974d6532',
    '7dd1e3a457691c3d',
    'a730367d27f1d401',
    '7b7f48fab2749d16',
    'c0d7600b42a8677d',
    '987636962d452af4',
    'aa3160924b10975e',
    '1b94b18fd9c24f1b',
  ])
})

it('counts its work before it is done', () => {
  expect(() => soupOf('abc', { soupSize: size(4096, 4096), density: 0.1 }, new Budget(1e9))).toThrow(/budget/)
})
