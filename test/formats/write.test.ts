import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { FORMATS, readBoard, readPoints, write, writeDefault, writeState } from '../../worker/formats/index.ts'
import { Budget, MIB } from '../../worker/life/index.ts'
import { parseGrid, parseRule } from '../../worker/rules/index.ts'
import { arbitraryCells, exactCellsOf, GLIDER, moved, soup } from '../support/cells.ts'
import { forAll } from '../support/properties.ts'
import { bytesOf, open, read, refusalOf, textOf, tiledMacrocell, universeOf, written } from './texts.ts'

const FILE_FORMATS = ['rle', 'plaintext', 'life106', 'macrocell']
const LIMIT = { limit: 8 * MIB }

const stateOf = ({ pattern, rule, grid, generation }) => ({ cells: exactCellsOf(pattern), rule, grid, generation })

const cropped = (pattern) =>
  exactCellsOf(pattern.bounds ? pattern.translate(-pattern.bounds.x, -pattern.bounds.y) : pattern)

const rules = fc
  .constantFrom('B3/S23', 'B36/S23', 'B2-a/S12', 'B2/S34H', 'MAPAAD//w')
  .map((text) => parseRule(text).rule)
const generations = fc.oneof(fc.constant(0n), fc.constant(2n ** 256n), fc.bigInt({ min: 0n, max: 2n ** 300n }))
const distances = fc
  .tuple(fc.constantFrom(0n, 31n, 48n, 50n, 53n, 256n), fc.constantFrom(1n, -1n))
  .map(([power, sign]) => sign * 2n ** power)

const near = fc.tuple(arbitraryCells(), rules).map(([cells, rule]) => universeOf(cells, { rule }))

const scattered = fc
  .tuple(fc.array(fc.tuple(arbitraryCells(20), distances, distances), { maxLength: 2 }), rules, generations)
  .map(([groups, rule, generation]) => {
    const cells = groups.flatMap(([group, dx, dy]) => group.map(([x, y]) => [BigInt(x) + dx, BigInt(y) + dy]))
    return universeOf(cells, { rule, generation })
  })

const finite = fc
  .tuple(
    fc.constantFrom('P1,1', 'P20,7', 'T33,18', 'T9+2,8', 'K16*+1,5', 'C6,41', 'S17'),
    fc.integer(),
    rules,
    generations,
  )
  .map(([spelling, seed, rule, generation]) => {
    const grid = parseGrid(spelling)
    return universeOf(soup(grid.width, grid.height, seed, 0.1), { rule, grid, generation })
  })

const anywhere = fc.oneof(near, scattered, finite)

describe('every writer round-trips through its reader', () => {
  it.each(['rle', 'macrocell'])('%s keeps everything', (format) => {
    return forAll(anywhere, (universe) => {
      expect(stateOf(open(written(universe, format)))).toEqual(stateOf(universe))
    })
  })

  it('so does the state of a partial answer, whatever the window', () => {
    const window = { x: 0n, y: 0n, width: 1n, height: 1n }
    return forAll(anywhere, (universe) => {
      const text = textOf(writeState(universe, { ...LIMIT, window }, new Budget()))
      expect(stateOf(open(text))).toEqual(stateOf(universe))
    })
  })

  it('life106 keeps all but the generation', () => {
    return forAll(anywhere, (universe) => {
      expect(stateOf(open(written(universe, 'life106')))).toEqual(stateOf({ ...universe, generation: 0n }))
    })
  })

  it('plaintext keeps the shape and the rule', () => {
    return forAll(near, (universe) => {
      const back = open(written(universe, 'plaintext'))
      expect([exactCellsOf(back.pattern), back.rule]).toEqual([cropped(universe.pattern), universe.rule])
    })
  })

  it('points keep their places', () => {
    return forAll(anywhere, (universe) => {
      const back = readPoints(bytesOf(written(universe, 'points')), new Budget())
      expect(exactCellsOf(back.pattern)).toEqual(exactCellsOf(universe.pattern))
    })
  })

  it('a board is the whole of a finite grid, or else cropped', () => {
    return forAll(fc.oneof(near, finite), (universe) => {
      const json = written(universe, 'board')
      const expected = universe.grid.width ? exactCellsOf(universe.pattern) : cropped(universe.pattern)
      expect(exactCellsOf(readBoard(bytesOf(json), new Budget()).pattern)).toEqual(expected)
      expect(exactCellsOf(read(json).pattern)).toEqual(expected)
      expect(JSON.parse(json)).toHaveLength(universe.grid.height ?? Number(universe.pattern.bounds?.height ?? 1))
    })
  })
})

describe('the text', () => {
  const glider = universeOf(moved(GLIDER, -1, 4), { generation: 7n })

  it.each([
    ['board', '[[0,1,0],[0,0,1],[1,1,1]]'],
    ['points', '[[0,4],[1,5],[-1,6],[0,6],[1,6]]'],
    ['rle', '#CXRLE Pos=-1,4 Gen=7\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n'],
    ['plaintext', '!\n.O.\n..O\nOOO\n'],
    ['life106', '#Life 1.06\n0 4\n1 5\n-1 6\n0 6\n1 6\n'],
    ['macrocell', '[M2] (Edgelife)\n#R B3/S23\n#G 7\n$$$$$.......*$\n$$$*$.*$**$\n4 0 0 1 2\n'],
  ])('of a glider as %s', (format, text) => expect(written(glider, format)).toBe(text))

  it('shows exactly the window', () => {
    const window = { x: 1n, y: 3n, width: 2n, height: 3n }
    expect(written(glider, 'board', { window })).toBe('[[0,0],[0,0],[1,0]]')
    expect(written(glider, 'points', { window, integers: 'string' })).toBe('[["1","5"]]')
  })

  it('quotes only coordinates past 2^53 - 1', () => {
    const universe = universeOf([[2n ** 53n - 1n, -(2n ** 53n)]])
    expect(written(universe, 'points')).toBe('[[9007199254740991,"-9007199254740992"]]')
  })

  it('keeps RLE lines within 70 characters', () => {
    const lines = written(universeOf(soup(300, 20, 1, 0.1)), 'rle').split('\n')
    expect(Math.max(...lines.map((line) => line.length))).toBe(70)
  })
})

describe('notes', () => {
  const glider = universeOf(GLIDER)

  it.each(['rle', 'plaintext', 'macrocell'])('survive in %s', (format) => {
    const notes = { name: 'Planeur "léger"', author: '康威', comments: ['one \\ two', '', 'Rule: B2/S', 'Name: other'] }
    expect(read(written(glider, format, { notes })).notes).toEqual(notes)
  })

  it.each(FILE_FORMATS)('cannot break out of %s, or of its JSON string', (format) => {
    const piece = fc.constantFrom(
      '\n',
      '\r',
      '\u2028',
      '\0',
      '"',
      '\\',
      'OO',
      '9o!',
      '#R B2/S',
      'x = 1',
      '```',
      '\ud800',
    )
    const note = fc.array(piece).map((pieces) => pieces.join(''))
    return forAll(fc.record({ name: note, author: note, comments: fc.array(note) }), (notes) => {
      const text = JSON.parse(written(glider, format, { notes, json: true }))
      expect(stateOf(open(text))).toEqual(stateOf(glider))
      expect(text.toWellFormed()).toBe(written(glider, format, { notes }))
    })
  })
})

describe('the limit', () => {
  const sizeOf = (universe, format, json) => bytesOf(written(universe, format, { json })).length

  it.each(FORMATS)('is exact for %s, and the refusal names just the formats that fit', (format) => {
    return forAll(fc.tuple(fc.oneof(near, finite), fc.boolean()), ([universe, json]) => {
      const size = sizeOf(universe, format, json)
      expect(written(universe, format, { json, limit: size })).toHaveLength(size)
      expect(refusalOf(() => written(universe, format, { json, limit: size - 1 }))).toMatchObject({
        code: 'output-too-large',
        population: universe.pattern.population,
        formats: FORMATS.filter((other) => sizeOf(universe, other, json) < size),
      })
    })
  })

  const SOLID = '********$'.repeat(8)

  it.each([
    ['dots', '*$'],
    ['solid cells', SOLID],
  ])('refuses a square of 2^60 %s from the tree alone', (_, leaf) => {
    const universe = open(tiledMacrocell(leaf, 60))
    for (const format of FORMATS.filter((each) => each !== 'macrocell')) {
      expect(refusalOf(() => write(universe, format, LIMIT, new Budget(1e6))).formats).toEqual(['macrocell'])
    }
  })

  it('leaves a partial answer without its state', () => {
    expect(writeState(universeOf(soup(50, 50, 1)), { limit: 500 }, new Budget())).toBeNull()
  })
})

describe('the default format', () => {
  it.each([
    ['board', universeOf(GLIDER), 'board'],
    ['points', universeOf(GLIDER), 'points'],
    ['file', universeOf([[1e9, -1e9]]), 'rle'],
    ['file', universeOf([[0, -1e9 - 1]]), 'macrocell'],
    ['file', open(tiledMacrocell('*$', 20)), 'macrocell'],
  ])('for a %s: case %#', (kind, universe, format) => {
    expect(writeDefault(universe, kind, LIMIT, new Budget()).format).toBe(format)
  })
})
