/** Cells with states, as `[x, y, state]`, and every family of rule by the book: slow and plainly right. */

import { Budget, cellSeenAt, isFiniteGrid, isLifeLike, Pattern, rangeOf } from '../../worker/life/index.ts'
import { LEAF_LEVEL, LEAF_WORDS, TreeBuilder } from '../../worker/life/tree/nodes.ts'
import { exactCellsOf, seededRandom } from './cells.ts'

const inReadingOrder = (cells) => cells.toSorted(([ax, ay], [bx, by]) => ay - by || ax - bx)

export function fromStates(cells) {
  if (cells.length === 0) return Pattern.EMPTY
  const [left, top] = [0, 1].map((axis) => cells.reduce((least, cell) => Math.min(least, cell[axis]), Infinity))
  const span = cells.reduce((most, [x, y]) => Math.max(most, x - left, y - top), 0)
  const level = Math.max(LEAF_LEVEL, span.toString(2).length)
  const tree = new TreeBuilder(new Budget())
  const build = (inside, side, x, y) => {
    if (inside.length === 0) return 0
    if (side === 16) {
      const leaf = new Uint32Array(LEAF_WORDS)
      for (const cell of inside) leaf[(cell[1] - y) >> 1] |= 1 << (cell[0] - x + ((cell[1] - y) & 1) * 16)
      return tree.leaf(leaf, 0)
    }
    const half = side / 2
    const quarter = (i) => {
      const own = inside.filter((cell) => Number(cell[0] >= x + half) + 2 * Number(cell[1] >= y + half) === i)
      return build(own, half, x + (i & 1) * half, y + (i >> 1) * half)
    }
    return tree.branch(quarter(0), quarter(1), quarter(2), quarter(3))
  }
  const planes = Array.from({ length: 8 }, (_, bit) => cells.filter(([, , state]) => ((state - 1) >> bit) & 1))
  const layers = [cells, ...planes].map((layer) => build(layer, 2 ** level, left, top))
  return new Pattern(tree.finish(), layers, level, BigInt(left), BigInt(top))
}

/** The live cells in reading order. It throws if a bit plane has a cell that is not alive. */
export function statesOf(pattern) {
  const { words, planes, level, x, y } = pattern
  const cells = new Map(exactCellsOf(pattern).map((cell) => [String(cell), [...cell.map(Number), 1]]))
  planes.forEach((root, bit) => {
    for (const cell of exactCellsOf(new Pattern(words, root, level, x, y))) cells.get(String(cell))[2] += 1 << bit
  })
  return [...cells.values()]
}

/** A rectangle at the origin, in which half of the live cells are in state 1 and the rest in any. */
export function stateSoup(width, height, states, seed, density = 0.5) {
  const random = seededRandom(seed)
  const cells = []
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (random() < density) cells.push([x, y, random() < 0.5 ? 1 : 1 + Math.floor(random() * (states - 1))])
    }
  }
  return cells
}

const IS_NEIGHBOUR = {
  moore: () => true,
  'von-neumann': (dx, dy, range) => Math.abs(dx) + Math.abs(dy) <= range,
  circular: (dx, dy, range) => Math.hypot(dx, dy) < range + 0.5,
}

function offsetsOf(rule) {
  const range = rangeOf(rule)
  const line = Array.from({ length: 2 * range + 1 }, (_, i) => i - range)
  const square = line.flatMap((dy) => line.map((dx) => [dx, dy]))
  return square.filter(([dx, dy]) => IS_NEIGHBOUR[rule.shape ?? 'moore'](dx, dy, range))
}

/** Where a decision tree's inputs lie in a 3 x 3 square that is listed in reading order. */
const TREE_ORDER = [0, 2, 6, 8, 1, 3, 5, 7, 4]

/** The centre's next state, from the states of its neighbourhood in reading order. */
export function nextState(rule, around) {
  if (rule.class === 'tree') {
    const { neighbours, entries, root } = rule.tree
    return TREE_ORDER.slice(8 - neighbours).reduce((node, place) => entries[node + around[place]], root)
  }
  const centre = around[around.length >> 1]
  if (centre > 1) return (centre + 1) % rule.states
  const count = around.filter((state) => state === 1).length
  const lives =
    rule.class === 'larger-than-life'
      ? (centre ? rule.survivals : rule.births).some(([first, last]) => count >= first && count <= last)
      : (isLifeLike(rule) ? rule : rule.base).table[around.reduce((bits, state) => bits * 2 + Number(state === 1), 0)]
  return lives ? 1 : (centre * 2) % rule.states
}

/** The cell that is seen at a place, which may lie outside the grid; null if it is always dead. */
function seenAt(grid, x, y) {
  const { topology, width = 0, height = 0, shiftX, shiftY } = grid
  const isInside = (place, side) => side === 0 || (place >= 0 && place < side)
  if (isInside(x, width) && isInside(y, height)) return [x, y]
  const wrap = (place, side) => (side === 0 ? place : ((place % side) + side) % side)
  if (topology === 'tube' || (topology === 'torus' && !shiftX && !shiftY)) return [wrap(x, width), wrap(y, height)]
  return topology === 'strip' ? null : cellSeenAt(grid, x, y)
}

function step(cells, rule, grid) {
  const offsets = offsetsOf(rule)
  const keyOf = ([x, y]) => x * 2 ** 24 + y
  const states = new Map(cells.map((cell) => [keyOf(cell), cell[2]]))
  const near = (x, y) => offsets.map(([dx, dy]) => seenAt(grid, x + dx, y + dy))
  const candidates = new Map()
  if (isFiniteGrid(grid)) {
    for (let y = 0; y < grid.height; y++) for (let x = 0; x < grid.width; x++) candidates.set(keyOf([x, y]), [x, y])
  } else {
    for (const [x, y] of cells) for (const place of near(x, y)) if (place) candidates.set(keyOf(place), place)
  }
  const stateAt = (place) => (place && states.get(keyOf(place))) ?? 0
  return [...candidates.values()]
    .map(([x, y]) => [x, y, nextState(rule, near(x, y).map(stateAt))])
    .filter(([, , state]) => state !== 0)
}

/** The live cells, in reading order, some generations on. Where there is infinite room, empty space must stay empty. */
export function referenceStates(cells, rule, grid, generations) {
  let now = cells
  for (let generation = 0; generation < generations; generation++) now = step(now, rule, grid)
  return inReadingOrder(now)
}
