/** Every TypeScript listing of the tutorial, against the engine. */

import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { parseRule } from '../../site/src/examples/any-rule.ts'
import { countIn, nextState, summedAreas } from '../../site/src/examples/beyond-life.ts'
import * as bitwise from '../../site/src/examples/bitwise.ts'
import * as copy from '../../site/src/examples/bounded/copy.ts'
import * as markers from '../../site/src/examples/bounded/markers.ts'
import * as naive from '../../site/src/examples/bounded/naive.ts'
import * as twoBits from '../../site/src/examples/bounded/two-bits.ts'
import { jump, leap } from '../../site/src/examples/hashlife/leap.ts'
import { toBoard as boardOfSquare, fromBoard } from '../../site/src/examples/hashlife/quadtree.ts'
import { crop, getGeneration } from '../../site/src/examples/infinite/grow.ts'
import * as liveCells from '../../site/src/examples/infinite/live-cells.ts'
import { readRuns } from '../../site/src/examples/rle.ts'
import { countNeighbours, livesOn, step } from '../../site/src/examples/rules.ts'
import * as wrap from '../../site/src/examples/wrap.ts'
import { check, evolve, exerciseCases, listPatterns, readUniverse, toBoard, toPoints } from '../../worker/library.ts'
import { forAll } from '../support/properties.ts'

const BOUNDED = exerciseCases('bounded', { count: 100 })
const INFINITE = exerciseCases('infinite', { count: 100 })

const arrayOf = (item, length) => fc.array(item, { minLength: length, maxLength: length })
const boards = (width, height) => arrayOf(arrayOf(fc.constantFrom(0, 1), width), height)
const after = (input, generations = 1) => evolve(readUniverse(input), generations)
const keysOf = (universe) => new Set(toPoints(universe).map(String))

const inPlace = ({ gameOfLife }, board) => {
  const changed = structuredClone(board)
  gameOfLife(changed)
  return changed
}

describe('the bounded board', () => {
  it.each([
    ['a new board', step],
    ['a copy', (board) => inPlace(copy, board)],
    ['markers', (board) => inPlace(markers, board)],
    ['two bits', (board) => inPlace(twoBits, board)],
  ])('by %s passes every exercise case', (_, solve) => {
    for (const { name, board, expected } of BOUNDED) expect(solve(board), name).toEqual(expected)
  })

  it('overwritten naively is the mistake that the checker names', () => {
    const { board } = BOUNDED.find(({ exposes }) => exposes === 'in-place-update')
    const { causes } = check({ board, actual: inPlace(naive, board), edges: 'dead' })
    expect(causes.map(({ id }) => id)).toEqual(['in-place-update'])
  })
})

describe('the infinite board', () => {
  it('by growing and cropping passes every exercise case', () => {
    for (const { name, board, generations, expected } of INFINITE) {
      expect(getGeneration(board, generations), name).toEqual(expected)
    }
  })

  it('as a set of live cells puts every cell where the engine does', () => {
    for (const { name, board, generations } of INFINITE) {
      let cells = keysOf(readUniverse({ board }))
      for (let i = 0; i < generations; i++) cells = liveCells.step(cells)
      expect(cells, name).toEqual(keysOf(after({ board }, generations)))
    }
  })
})

const stepWith = (board, count, lives) =>
  board.map((row, y) => row.map((cell, x) => Number(lives(cell === 1, count(board, x, y)))))

it('wrapped counting is the torus, however narrow', () => {
  for (const { name, board } of BOUNDED) {
    expect(stepWith(board, wrap.countNeighbours, livesOn), name).toEqual(toBoard(after({ board, edges: 'wrap' })))
  }
})

it.each(['B3/S23', 'B36/S23', 'B2/S', 'B3678/S34678'])('the rule %s is read as the engine reads it', async (rule) => {
  await forAll(boards(9, 7), (board) => {
    expect(stepWith(board, countNeighbours, parseRule(rule))).toEqual(toBoard(after({ board, rule, edges: 'dead' })))
  })
})

it('the RLE reader reads the whole library, with lines broken anywhere', () => {
  for (const { name, rle } of listPatterns()) {
    const runs = [...readRuns(`${rle.replace(/.{7}/g, '$&\n')} 3o`)]
    const cells = runs.flatMap((run) => (run.alive ? run.cells.map(String) : []))
    expect(new Set(cells), name).toEqual(keysOf(readUniverse({ pattern: name })))
  }
})

it('bitwise rows step as a board 32 cells wide', async () => {
  const pack = (board) => Uint32Array.from(board, (row) => Number.parseInt(row.join(''), 2))
  await forAll(boards(32, 6), (board) => {
    expect(bitwise.step(pack(board))).toEqual(pack(toBoard(after({ board, edges: 'dead' }))))
  })
})

describe('HashLife', () => {
  it('leaps to the middle of a square, whatever lies around it', async () => {
    await forAll(boards(24, 24), (board) => {
      const middle = toBoard(after({ board, edges: 'wrap' }, 4))
        .slice(8, 16)
        .map((row) => row.slice(8, 16))
      expect(boardOfSquare(leap(fromBoard(board, 4, 4, 4)))).toEqual(middle)
    })
  })

  it('loses no cell in a jump', async () => {
    await forAll(boards(8, 8), (board) => {
      expect(crop(boardOfSquare(jump(fromBoard(board, 3), 4)))).toEqual(toBoard(after({ board }, 16)))
    })
  })

  it('refuses a jump too short for the pattern', () => {
    expect(() => jump(fromBoard([[1]], 3), 3)).toThrow(RangeError)
  })

  it('takes the gun to generation 2^64', () => {
    const gun = readUniverse({ pattern: 'gosper-glider-gun' })
    expect(jump(fromBoard(toBoard(gun), 6), 64).population).toBe(evolve(gun, 2n ** 64n).pattern.population)
  })
})

describe('beyond Life', () => {
  it('nextState runs Star Wars', async () => {
    const rule = { survivals: [3, 4, 5], births: [2], states: 4 }
    await forAll(arrayOf(arrayOf(fc.nat(3), 6), 5), (board) => {
      const alive = board.map((row) => row.map((state) => Number(state === 1)))
      const next = board.map((row, y) => row.map((state, x) => nextState(state, countNeighbours(alive, x, y), rule)))
      expect(next).toEqual(toBoard(after({ board, rule: '345/2/4', edges: 'dead' })))
    })
  })

  it('a summed-area table counts any square', async () => {
    await forAll(fc.tuple(boards(8, 7), fc.nat(3), fc.nat(2), fc.nat(5)), ([board, x, y, side]) => {
      const cells = board.slice(y, y + side).flatMap((row) => row.slice(x, x + side))
      expect(countIn(summedAreas(board), x, y, side)).toBe(cells.filter(Boolean).length)
    })
  })
})
