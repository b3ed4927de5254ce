/** The library with typed arrays, beside the loop that anyone would write over a Uint8Array. */

import { readUniverse, Simulation, stepCells } from '../../worker/library.ts'
import { seededRandom } from '../support/cells.ts'
import { inTurn } from './timing.ts'

const ROUNDS = 5

/** One generation of Life on a torus. */
function plainStep(from, to, width, height) {
  for (let y = 0; y < height; y++) {
    const above = (y === 0 ? height - 1 : y - 1) * width
    const row = y * width
    const below = (y === height - 1 ? 0 : y + 1) * width
    for (let x = 0; x < width; x++) {
      const west = x === 0 ? width - 1 : x - 1
      const east = x === width - 1 ? 0 : x + 1
      const upper = from[above + west] + from[above + x] + from[above + east]
      const lower = from[below + west] + from[below + x] + from[below + east]
      const count = upper + from[row + west] + from[row + east] + lower
      to[row + x] = count === 3 || (count === 2 && from[row + x] === 1) ? 1 : 0
    }
  }
}

function soupBytes(length) {
  const random = seededRandom(1970)
  const cells = new Uint8Array(length)
  for (let i = 0; i < length; i++) cells[i] = random() < 0.375 ? 1 : 0
  return cells
}

/** Times `work`, which returns its cells, and divides by `repeats`. */
function timed(work, repeats = 1) {
  const start = performance.now()
  const cells = work()
  return { ms: (performance.now() - start) / repeats, cells }
}

async function rowOf(name, rounds, ours, plain) {
  const [edgelife, loop] = await inTurn(rounds, [ours, plain])
  if (Buffer.compare(edgelife.cells, loop.cells) !== 0)
    throw new Error(`${name}: the cells differ from the plain loop's`)
  const { ms, leastMs, mostMs } = edgelife
  return { name, ms, leastMs, mostMs, plainMs: loop.ms, ratio: loop.ms / ms }
}

function largeTorus(rounds) {
  const [side, steps] = [1024, 20]
  const [start, size] = [soupBytes(side * side), { width: side, height: side }]
  const universe = readUniverse({ board: start, ...size, edges: 'wrap' })
  const simulation = new Simulation(universe)
  const ours = () => {
    const cells = new Uint8Array(start.length)
    simulation.load(universe)
    return timed(() => {
      for (let i = 0; i < steps; i++) {
        simulation.step()
        simulation.getCells(cells, size)
      }
      return cells
    }, steps)
  }
  const plain = () => {
    let [from, to] = [start.slice(), new Uint8Array(start.length)]
    return timed(() => {
      for (let i = 0; i < steps; i++, [from, to] = [to, from]) plainStep(from, to, side, side)
      return from
    }, steps)
  }
  return rowOf('One step of a 1024 x 1024 torus, cells read out', rounds, ours, plain)
}

function smallBoards(rounds) {
  const [side, count] = [25, 100_000]
  const area = side * side
  const start = soupBytes(area * count)
  const eachBoard = (advance) => () => {
    const all = start.slice()
    return timed(() => {
      for (let i = 0; i < count; i++) advance(all.subarray(i * area, (i + 1) * area), 1 + (i % 5))
      return all
    })
  }
  const ours = eachBoard((board, generations) =>
    stepCells(board, generations, { width: side, height: side, edges: 'wrap' }),
  )
  const spare = new Uint8Array(area)
  const plain = eachBoard((board, generations) => {
    for (let i = 0; i < generations; i++) {
      plainStep(board, spare, side, side)
      board.set(spare)
    }
  })
  return rowOf('100,000 boards of 25 x 25, 1 to 5 generations each', rounds, ours, plain)
}

/** Median milliseconds in this process, and how many times as fast as the plain loop that is. The cells must agree. */
export async function libraryRows(rounds = ROUNDS) {
  return [await largeTorus(rounds), await smallBoards(rounds)]
}
