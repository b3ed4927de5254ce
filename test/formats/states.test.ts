/** Cells with states, from the bytes to a pattern and back. */

import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { readBoard, readPoints } from '../../worker/formats/index.ts'
import { readUniverse } from '../../worker/library.ts'
import {
  Budget,
  forEachStateCell,
  forEachStateRun,
  INFINITE,
  PointBuilder,
  StateRowBuilder,
} from '../../worker/life/index.ts'
import { parseRule, parseRuleFile } from '../../worker/rules/index.ts'
import { cellsOf, picture, SEEDED } from '../support/cells.ts'
import { fromStates, stateSoup, statesOf } from '../support/states.ts'
import { bytesOf, open, refusalOf, written } from './texts.ts'

const ORIGIN = { x: 0n, y: 0n }

const universeWith = (cells, rule) => ({
  pattern: fromStates(cells),
  rule: typeof rule === 'string' ? parseRule(rule).rule : rule,
  grid: INFINITE,
  generation: 0n,
})

/** In reading order, with long runs of one state among them. */
const arbitraryStates = fc
  .tuple(
    fc.constantFrom(3, 4, 9, 10, 11, 26, 256),
    fc.array(fc.tuple(fc.nat(70), fc.nat(40), fc.nat(35), fc.nat(999)), { maxLength: 40 }),
  )
  .map(([states, runs]) => {
    const cells = new Map()
    for (const [x, y, more, pick] of runs) {
      for (let i = 0; i <= more; i++) cells.set(y * 1000 + x + i, [x + i, y, 1 + (pick % (states - 1))])
    }
    return { states, cells: [...cells].sort(([a], [b]) => a - b).map(([, cell]) => cell) }
  })

const RUNS = { ...SEEDED, numRuns: 60 }

describe('builders and scans', () => {
  it('build rows, and points in any order', async () => {
    const property = fc.asyncProperty(arbitraryStates, async ({ cells }) => {
      const [rows, points] = [new StateRowBuilder(new Budget()), new PointBuilder(new Budget())]
      for (const [x, y, state] of cells) rows.addRun(x, y, 1, state)
      // They straddle four sectors, and each comes twice.
      for (const [x, y, state] of [...cells.toReversed(), ...cells]) points.add(x - 30, y - 20, state)
      expect(statesOf(rows.finish())).toEqual(cells)
      expect(statesOf(points.finish().translate(30, 20))).toEqual(cells)
    })
    await fc.assert(property, RUNS)
  })

  it('list each cell, and each longest run, in reading order', async () => {
    const property = fc.asyncProperty(arbitraryStates, async ({ cells }) => {
      const pattern = fromStates(cells)
      const [listed, runs] = [[], []]
      forEachStateCell(pattern, new Budget(), (x, y, state) => listed.push([Number(x), Number(y), state]))
      forEachStateRun(pattern, ORIGIN, new Budget(), (...run) => runs.push(run))
      expect(listed).toEqual(cells)
      expect(runs.flatMap(([x, y, length, state]) => Array.from({ length }, (_, i) => [x + i, y, state]))).toEqual(
        cells,
      )
      const goesOn = ([x, y, length, state], i) =>
        String(runs[i + 1]?.toSpliced(2, 1)) === String([x + length, y, state])
      expect(runs.filter(goesOn)).toEqual([])
    })
    await fc.assert(property, RUNS)
  })

  it('give all layers together three times the room of two states', () => {
    const row = (pieces, symbol) => `x = 0, y = 0, rule = /2/256\nB${16 * pieces - 1}${symbol}!`
    expect(open(row(2 ** 17, 'B')).pattern.population).toBe(2n ** 21n)
    expect(refusalOf(() => open(row(2 ** 16, 'yO')))).toMatchObject({ code: 'too-large', limit: 3 * 2 ** 21 })
  })

  it('still take a History file whose marks are too much to hold, as two states', () => {
    const text = `x = 0, y = 0, rule = LifeHistory\nC${2 ** 24}BE!`
    expect(open(text).pattern.population).toBe(2n)
    expect(refusalOf(() => open(text, { history: true })).code).toBe('too-large')
    expect(refusalOf(() => open(text.replace('E!', 'F!'))).code).toBe('too-large')
    expect(refusalOf(() => open(text.replace('E!', 'G!'))).message).toContain('state 7')
  })

  it('refuse a point that comes in two states', () => {
    const error = refusalOf(() => readPoints(bytesOf('[[-70000,1234,5],[0,0],[-70000,1234]]'), new Budget(), 9).pattern)
    expect(error.message).toContain('(-70000, 1234) is given in the states 1 and 5')
  })
})

describe('a board of states as people save it', () => {
  const read = (pattern) => readUniverse({ pattern, rule: '/2/16' })

  it.each([
    '3,12,2\n0,3,1\n',
    '"3","12","2"\r\n"0","3","1"\r\n',
    'sep=;\n3;12;2\n0;3;1\n;;\n',
    'Board 7, exported 2024\n\n3\t12\t2\n0\t3\t1\nThe end\n',
    '3.0,12.0,2.0\n0.0,3.0,1.0\n',
    '3.000e+00 1.200e+01 2.000e+00\n0.000e+00 3.000e+00 1.000e+00\n',
    '3,12,2\n,3,1\n',
    '```\n3 12 2\n0 3 1\n```\n',
    'board = [[3, 12, 2],\n  [0, 3, 1]]\n',
    '[3, 12, 2]\n[0, 3, 1]\n',
  ])('reads %j', (text) => {
    expect(statesOf(read(text).pattern).join(' ')).toBe('0,0,3 1,0,12 2,0,2 1,1,3 2,1,1')
  })

  it('reads rows of digits, and a picture with a gap', () => {
    expect(statesOf(read('2302\n0030\n').pattern).join(' ')).toBe('0,0,2 1,0,3 3,0,2 2,1,3')
    expect(statesOf(read('.O\n\nO.\n').pattern).join(' ')).toBe('1,0,1 0,2,1')
  })

  it.each([
    ['n/a,3,3\n2,2,2\n', /"n\/a" is not a cell.*from 0 to 15/],
    ['#DIV/0!,3,3\n2,2,2\n', /"#DIV\/0!" is not a cell/],
    ['2,2,2\nabout 3,3,3\n', /"about 3" is not a cell/],
    ['2,2,2\nThe end\nsome,3,3\n', /comes after the pattern has ended/],
    ['2 2 2\n3 3\n', /This row has length 2/],
    ['2,2\n3,16\n', /cell \(1, 1\).* is 16/],
  ])('refuses %j, and drops no row', (text, message) => {
    expect(() => read(text)).toThrow(message)
  })

  it('takes a row up to its limit of live cells', () => {
    expect(read('2'.repeat(2 ** 19)).pattern.population).toBe(2n ** 19n)
    expect(() => read('2'.repeat(2 ** 19 + 1))).toThrow(/more than 524288 live cells/)
  })
})

describe('each writer', () => {
  it('writes what its reader gives back', async () => {
    const property = fc.asyncProperty(arbitraryStates, async ({ states, cells }) => {
      const universe = universeWith(cells, `/2/${states}`)
      const window = { x: 0n, y: 0n, width: 110n, height: 42n }
      const board = written(universe, 'board', { window })
      for (const format of ['rle', 'macrocell'])
        expect(statesOf(open(written(universe, format)).pattern)).toEqual(cells)
      expect(JSON.parse(written(universe, 'points'))).toEqual(cells)
      expect(statesOf(readPoints(bytesOf(JSON.stringify(cells)), new Budget(), states).pattern)).toEqual(cells)
      expect(JSON.parse(board).flatMap((row, y) => row.flatMap((state, x) => (state ? [[x, y, state]] : [])))).toEqual(
        cells,
      )
      expect(statesOf(readBoard(bytesOf(board), new Budget(), states).pattern)).toEqual(cells)
      const csv = written(universe, 'csv', { window })
      expect(csv).toBe(
        JSON.parse(board)
          .map((row) => `${row}\n`)
          .join(''),
      )
      expect(statesOf(readUniverse({ pattern: csv, rule: `/2/${states}` }).pattern)).toEqual(cells)
    })
    await fc.assert(property, RUNS)
  })

  it.each([[[12, 13]], [[11, 10]], [[255, 1]], [[2]]])(
    'writes the column %j as CSV that is read as a column',
    (column) => {
      const cells = column.map((state, y) => [0, y, state])
      const csv = written(universeWith(cells, '/2/256'), 'csv')
      expect(statesOf(readUniverse({ pattern: csv, rule: '/2/256' }).pattern)).toEqual(cells)
    },
  )

  it("uses Golly's letters", () => {
    const cells = [1, 24, 25, 25, 48, 49, 255].map((state, x) => [x + Number(x > 0), 0, state])
    expect(written(universeWith(cells, '/2/256'), 'rle').split('\n')[2]).toBe('A.X2pApXqAyO!')
  })

  it('keeps states across gaps too wide for numbers', () => {
    const runs = `AB2C${10n ** 30n}.pA${10n ** 20n}$.2B!`
    const universe = open(`x = 0, y = 0, rule = /2/30\n${runs}`)
    expect(written(open(written(universe, 'macrocell')), 'rle').split('\n')[2]).toBe(runs)
    expect(JSON.parse(written(universe, 'points'))[4]).toEqual([String(10n ** 30n + 4n), 0, 25])
  })

  it('keeps a tree of repeats as a tree', () => {
    const branches = Array.from({ length: 99 }, (_, i) => `${i + 2}${` ${i + 1}`.repeat(4)}`)
    const universe = open(['[M2]', '#R WireWorld', '1 0 1 2 3', ...branches].join('\n'))
    expect(open(written(universe, 'macrocell')).pattern.population).toBe(3n * 4n ** 99n)
    expect(refusalOf(() => written(universe, 'rle')).formats).toEqual(['macrocell'])
  })

  it.each(['plaintext', 'life106'])('but %s refuses states, and is never offered for them', (format) => {
    const universe = universeWith(stateSoup(20, 20, 3, 1), '/2/3')
    expect(refusalOf(() => written(universe, format))).toMatchObject({ code: 'invalid-request', field: 'format' })
    expect(refusalOf(() => written(universe, 'points', { limit: 1000 })).formats).toEqual(['board', 'rle', 'csv'])
  })

  it('does not write rows that would be refused', () => {
    const level = 21
    const strip = Array.from({ length: level - 1 }, (_, i) => `${i + 2} ${i + 1} ${i + 1} 0 0`)
    const universe = open(['[M2]', '#R /2/256', '1 255 255 0 0', ...strip].join('\n'))
    expect(refusalOf(() => written(universe, 'rle')).message).toContain('could not be read back')
  })
})

describe('a rule file', () => {
  const FILE = `@RULE Unique\nZoë's "table" \\ ${'𝄞'.repeat(1200)}\n\n  #@ x = 1!\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n`
  const universe = universeWith([[3, 4, 2]], parseRuleFile(FILE, new Budget()))

  it.each(['rle', 'macrocell'])('travels in %s, whatever becomes of the line ends', (format) => {
    const text = written(universe, format)
    expect(JSON.parse(written(universe, format, { json: true }))).toBe(text)
    for (const end of ['\n', '\r\n', '\r']) {
      const back = open(text.replaceAll('\n', end))
      expect([back.rule.file, statesOf(back.pattern)]).toEqual([FILE, [[3, 4, 2]]])
    }
  })

  it('may follow a macrocell too', () => {
    expect(open(`[M2]\n1 0 2 0 0\n${FILE}`).rule.file).toBe(FILE)
  })

  it('is not even read where the file names another rule', () => {
    expect(open('x = 1, y = 1, rule = B3/S23\no!\n@RULE Other\nnonsense').rule.name).toBe('B3/S23')
    expect(refusalOf(() => open('x = 1, y = 1\no!\n@RULE Other\nnonsense')).code).toBe('invalid-rule')
  })

  it('is never cut short to fit the limit', () => {
    const long = `x = 1, y = 1\no!\n${FILE}#${'é'.repeat(2 ** 20)}`
    expect(refusalOf(() => open(long)).code).toBe('too-large')
  })
})

describe('MCell', () => {
  it('joins its lines, and has prefixes of its own', () => {
    const universe = open(
      '#MCell 4.20\r\n#GAME Generations\r\n#RULE 2/\r\n#RULE 13/256\r\n#D Hi\r\n#L A1\r\n#L 0.aB2$\r\n#L .jO',
    )
    expect(statesOf(universe.pattern)).toEqual([
      [0, 0, 1],
      [11, 0, 26],
      [1, 2, 255],
    ])
    expect([universe.rule.states, universe.grid]).toEqual([256, INFINITE])
  })

  it('centres the cells on its board, and takes ages for life under two states', () => {
    const universe = open('#MCell 2.0\n#RULE 23/36\n#BOARD 10x7\n#WRAP 1\n#L ACX$B')
    expect(statesOf(universe.pattern)).toEqual([
      [4, 3, 1],
      [5, 3, 1],
      [6, 3, 1],
      [4, 4, 1],
    ])
    expect([universe.rule.name, universe.grid]).toEqual(['B36/S23', { topology: 'torus', width: 10, height: 7 }])
  })

  it.each(['#GAME Special rules\n#RULE WireWorld', '#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,2,3'])(
    'knows %j',
    (lines) => {
      expect(open(`#MCell 4.00\n${lines}\n#L ABC`).rule.name).toBe('WireWorld')
    },
  )
})

it('dbLife has counts, and its cursor line is a row, as in Golly', () => {
  const { pattern } = open('! "main" (cells 6)\n5k10h@!\n2..3O\n.\n\n!aside\nO10.OO\n')
  expect(cellsOf(pattern)).toEqual(picture(['.', '...OOO', '.', '.', 'O..........OO']))
})
