/**
 * What the articles' prose says about Life, apart from the numbers that the build works out. Each test is named by the
 * words of its article, and fails if those are no longer there.
 */

import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { addNine, nextRow } from '../../site/src/examples/bitwise.ts'
import * as naive from '../../site/src/examples/bounded/naive.ts'
import * as twoBits from '../../site/src/examples/bounded/two-bits.ts'
import { four, futures, jump, leap, nine, pad } from '../../site/src/examples/hashlife/leap.ts'
import * as tree from '../../site/src/examples/hashlife/quadtree.ts'
import { crop, grow } from '../../site/src/examples/infinite/grow.ts'
import { boardOf, build } from '../../site/src/figures/parts/boards.ts'
import { trace } from '../../site/src/figures/parts/trace.ts'
import { analyze, evolve, exerciseCases, readUniverse, toBoard, toPoints } from '../../worker/library.ts'

function article(name, claims) {
  const path = new URL(`../../site/src/content/docs/tutorial/${name}.mdx`, import.meta.url)
  const text = readFileSync(path, 'utf8').replace(/\s+/g, ' ')
  describe(name, () => {
    it.each(Object.entries(claims))('%s', (words, test) => {
      expect(text).toContain(words)
      test()
    })
  })
}

const run = (input, generations = 1) => evolve(readUniverse(input), generations)
const after = (input, generations = 1) => toBoard(run(input, generations))
const fateOf = (input) => analyze(readUniverse(input))
const cellsOf = (pattern) => after({ pattern }, 0)
const keysOf = (universe) => toPoints(universe).map(String).sort()
let seed = 1
function randomCell() {
  seed = (seed * 48271) % 2147483647
  return (seed >> 8) & 1
}
const samples = (side, length = 50) => Array.from({ length }, () => build(side, side, randomCell))
const flip = (board, x, y) => board.with(y, board[y].with(x, 1 - board[y][x]))
const oneCellAway = (board) => board.flatMap((row, y) => row.map((_, x) => flip(board, x, y)))
const turn = (board) => board[0].map((_, x) => board.map((row) => row[x]).reverse())
const shapeOf = (board) =>
  [board, board.toReversed()]
    .flatMap((side) => [side, turn(side), turn(turn(side)), turn(turn(turn(side)))])
    .map((one) => JSON.stringify(one))
    .sort()[0]

/** Each shape of `size` cells joined side to side, once for all its turns and reflections. */
function polyominoes(size) {
  if (size === 1) return [[[1]]]
  const larger = polyominoes(size - 1)
    .map(grow)
    .flatMap((board) => {
      const touches = (x, y) => board[y][x - 1] || board[y][x + 1] || board[y - 1]?.[x] || board[y + 1]?.[x]
      return board.flatMap((row, y) => row.flatMap((cell, x) => (!cell && touches(x, y) ? [flip(board, x, y)] : [])))
    })
  return [...new Set(larger.map((board) => shapeOf(crop(board))))].map((shape) => JSON.parse(shape))
}

article('four-rules', {
  'shape of five cells or fewer that are joined side to side settles within ten'() {
    const shapes = [1, 2, 3, 4, 5].flatMap(polyominoes)
    expect(shapes).toHaveLength(1 + 1 + 2 + 5 + 12)
    const hasSettled = (board) => String(keysOf(run({ board }, 10))) === String(keysOf(run({ board }, 12)))
    const restless = shapes.filter((board) => !hasSettled(board))
    expect(restless.map(shapeOf)).toEqual([shapeOf(cellsOf('r-pentomino'))])
  },
  'can last longer: the rows `OO`, `O.`, `O.`, `.O`'() {
    expect(cellsOf('2o$o$o$bo!')).toEqual(boardOf('OO O. O. .O'))
    expect(fateOf({ pattern: '2o$o$o$bo!' }).lifespan).toBeGreaterThan(170)
  },
  'back in the same shape, one cell down and one to the right'() {
    const board = boardOf('.O. ..O OOO')
    const moved = toPoints(run({ board }, 0)).map(([x, y]) => `${Number(x) + 1},${Number(y) + 1}`)
    expect(keysOf(run({ board }, 4))).toEqual(moved.sort())
  },
  'One stray cell in the right place wrecks the machine'() {
    const gun = cellsOf('gosper-glider-gun')
    const withStray = oneCellAway(gun).filter((board) => board.flat().filter(Boolean).length === 37)
    expect(withStray.some((board) => fateOf({ board }).kind === 'settles')).toBe(true)
  },
})

article('in-place', {
  'A pattern in which nothing changes comes out right'() {
    for (const name of ['block', 'beehive', 'loaf', 'boat']) {
      const board = grow(cellsOf(name))
      naive.gameOfLife(board)
      expect(board).toEqual(grow(cellsOf(name)))
    }
  },
  'Here 3, or `11`, is a cell that survives, and a dying cell is 1, or `01`'() {
    expect(trace([[1, 1, 1]], twoBits.gameOfLife)[2].after).toEqual([[1, 3, 1]])
  },
  'awkward shapes such as a single row'() {
    expect(exerciseCases('bounded', { count: 0 }).some(({ board }) => board.length === 1)).toBe(true)
  },
})

article('infinite-board', {
  'Treating the outside as dead is now exact'() {
    for (const board of samples(5)) expect(crop(after({ board: grow(board), edges: 'dead' }))).toEqual(after({ board }))
  },
  'a glider looks the same at generation 4 as at generation 0'() {
    expect(after({ pattern: 'glider' }, 4)).toEqual(cellsOf('glider'))
  },
  "an empty board, a generation 0 with a margin, and a run too long for Python's stack"() {
    const cases = exerciseCases('infinite', { count: 0 })
    expect(cases.some(({ board }) => !board.flat().includes(1))).toBe(true)
    expect(cases.some((one) => one.generations === 0 && one.expected.length < one.board.length)).toBe(true)
    expect(cases.some(({ generations }) => generations >= 1000)).toBe(true)
  },
})

const onSquare = (board, edges, side) => ({ board, edges, width: side, height: side })
const GLIDER = boardOf('.... ..O. ...O .OOO')

article('edges', {
  'it has become a block'() {
    const input = onSquare(GLIDER, 'dead', 10)
    expect(crop(after(input, fateOf(input).lifespan))).toEqual(cellsOf('block'))
  },
  'is back where it began after'() {
    const input = onSquare(GLIDER, 'wrap', 10)
    expect(after(input, fateOf(input).cycle)).toEqual(after(input, 0))
  },
  "a gun's gliders can come round and destroy the gun"() {
    const gun = (generations) =>
      run({ pattern: 'gosper-glider-gun', edges: 'wrap', width: 50, height: 50 }, generations)
    const holdsGun = (generations) => keysOf(gun(0)).every((cell) => keysOf(gun(generations)).includes(cell))
    expect([holdsGun(60), holdsGun(3000)]).toEqual([true, false])
  },
  'As long as its outermost ring of cells has stayed dead, it has given exactly the same generations'() {
    const isRingDead = (board) => [board, turn(board)].every((rows) => ![...rows[0], ...rows.at(-1)].includes(1))
    for (const edges of ['dead', 'wrap']) {
      for (const board of samples(5, 20).map((soup) => grow(grow(soup)))) {
        for (let at = 0; at < 20 && isRingDead(after({ board, edges }, at)); at++) {
          expect(crop(after({ board, edges }, at))).toEqual(after({ board }, at))
        }
      }
    }
  },
  'boards of one row or one column'() {
    const sizes = exerciseCases('torus', { count: 0 }).map(({ board }) => [board.length, board[0].length])
    expect(sizes.some(([rows, columns]) => rows === 1 && columns > 1)).toBe(true)
    expect(sizes.some(([rows, columns]) => rows > 1 && columns === 1)).toBe(true)
  },
})

article('zoo', {
  'Let these seven cells run until they settle'() {
    expect(toPoints(run({ pattern: 'pi-heptomino' }, 0))).toHaveLength(7)
    // The figure plays 240 generations.
    expect(fateOf({ pattern: 'pi-heptomino' }).lifespan).toBeLessThan(240)
  },
  'Some of them mend themselves'() {
    const block = grow(cellsOf('block'))
    expect(after({ board: flip(block, 1, 1), edges: 'dead' })).toEqual(block)
  },
  'The glider moves one cell diagonally in four generations'() {
    expect(fateOf({ pattern: 'glider' }).speed).toMatch(/^c\/4/)
  },
  'A single wrong cell among the live ones usually changes the ending'() {
    const endingOf = (board) => run({ board }, 6000).pattern.population
    for (const name of ['r-pentomino', 'acorn', 'rabbits']) {
      const board = after({ pattern: name }, 10)
      const spoilt = oneCellAway(board)
      const changed = spoilt.filter((one) => endingOf(one) !== endingOf(board))
      expect(changed.length, name).toBeGreaterThan(spoilt.length / 2)
    }
  },
  'In Seeds no cell survives, and yet most patterns explode'() {
    const soups = samples(8, 20)
    const exploded = soups.filter((board) => run({ board, rule: 'B2/S' }, 100).pattern.population > 1000)
    expect(exploded.length).toBeGreaterThan(soups.length / 2)
  },
  'dead cells among live ones behave just as live cells do among dead ones'() {
    const invert = (board) => board.map((row) => row.map((cell) => 1 - cell))
    const next = (board) => after({ board, rule: 'B3678/S34678', edges: 'wrap' })
    for (const board of samples(8)) expect(next(invert(board))).toEqual(invert(next(board)))
  },
  'the R-pentomino, `b2o$2o$bo!`'() {
    expect(shapeOf(cellsOf('b2o$2o$bo!'))).toBe(shapeOf(cellsOf('r-pentomino')))
  },
})

article('bitwise', {
  'totals of 8 and 9 read as 0 and 1. All four mean death'() {
    const middleOf = (word) => (word >> 1) & 1
    for (const [rows, digits] of [
      [[7, 5, 7], '000'],
      [[7, 7, 7], '001'],
    ]) {
      const { fours, twos, ones } = addNine(...rows)
      expect([fours, twos, ones].map(middleOf).join('')).toBe(digits)
      expect(middleOf(nextRow(...rows))).toBe(0)
    }
  },
  'A glider on a 32 × 32 torus must be back in its place after 128 generations'() {
    expect(Number(fateOf(onSquare(GLIDER, 'wrap', 32)).cycle)).toBe(128)
  },
  'Where the pattern starts on a torus makes no difference to its population'() {
    const pentomino = cellsOf('r-pentomino')
    for (const shift of [0, 13, 31]) {
      const board = build(32, 32, (x, y) => pentomino[(y + shift) % 32]?.[(x + shift) % 32] ?? 0)
      expect(run({ board, edges: 'wrap' }, 200).pattern.population).toBe(112n)
    }
  },
})

function squaresMadeBy(work) {
  tree.squares.clear()
  futures.clear()
  work()
  return tree.squares.size
}

article('hashlife', {
  'empty space of any size takes one square for each level'() {
    expect(squaresMadeBy(() => tree.empty(40))).toBe(40)
  },
  'costs a handful of squares'() {
    const padded = (times) => Array.from({ length: times }).reduce(pad, tree.fromBoard(GLIDER, 2))
    expect(squaresMadeBy(() => padded(21)) - squaresMadeBy(() => padded(20))).toBeLessThanOrEqual(6)
  },
  'Nothing is lost over the edge of the middle'() {
    // A long line spreads at the speed of light for as long as it lasts, so it is the hardest case.
    const line = build(32, 32, (_, y) => Number(y === 0))
    for (const board of [line, turn(line), ...samples(32, 3)]) {
      expect(jump(tree.fromBoard(board, 5), 6).population).toBe(run({ board }, 64).pattern.population)
    }
  },
  'Doubling the generation adds a roughly fixed amount of work'() {
    const gun = cellsOf('gosper-glider-gun')
    const [a, b, c] = [20, 40, 60].map((exponent) => squaresMadeBy(() => jump(tree.fromBoard(gun, 6), exponent)))
    expect((c - b) / (b - a)).toBeCloseTo(1, 1)
  },
  "If n is at least half a leap, take the nine leaps as before; if not, take the nine squares' middles as they are"() {
    const middle = ({ nw, ne, sw, se }) => tree.join(nw.se, ne.sw, sw.ne, se.nw)
    function advance(square, n) {
      if (n === 0) return middle(square)
      const half = 2 ** (square.level - 3)
      return tree.join(...four(nine(square).map(n >= half ? leap : middle)).map((one) => advance(one, n % half)))
    }
    const root = pad(pad(pad(pad(tree.fromBoard(cellsOf('r-pentomino'), 2)))))
    for (let n = 0; n < 16; n++)
      expect(crop(tree.toBoard(advance(root, n)))).toEqual(after({ pattern: 'r-pentomino' }, n))
  },
})
