/**
 * Lists a soup's islands: the sets of live cells that are connected by their sides or corners.
 *
 * It works in the free memory past the last tile, in three arrays of a word for each cell, and then the list:
 *
 *   cells     (y + BIAS) << 16 | (x + BIAS), ascending, so in reading order
 *   parents   a union-find forest, in which a island's root is its first cell
 *   next      the island's following cell, or 0
 *   list      for each island its number of cells, then the cells in order; and a 0 at the end
 *
 * A cell is named by its offset in `cells`. No soup runs long enough to travel BIAS cells.
 */

import { Block } from '../block/block'
import { Fuel, reserve } from '../machine'
import { Tiles } from '../tiles/tile-map'
import { listBlockCells, listGliderCells } from './gliders'
import { soupPopulation } from './soup'
import { Survey } from './survey'

const BIAS: u32 = 1 << 15
const ONE_ROW: u32 = 1 << 16

const WORK_PER_TILE: i32 = 30
const WORK_PER_CELL: i32 = 50
const WORK_PER_MOVE: i32 = 3

let cells: u32 = 0
let parents: u32 = 0

function listCells(): void {
  let end = listGliderCells(cells)
  for (let slot = Survey.first; slot < Survey.end; slot += 4) {
    Block.load(load<u32>(slot))
    end = listBlockCells(load<u32>(slot), end)
  }
  for (let at = cells; at < end; at += 4) store<u32>(at, load<u32>(at) + BIAS * ONE_ROW + BIAS)
}

/** Shell's sort, with the gaps 1, 4, 13, 40 and so on. */
function sortCells(bytes: u32): void {
  let gap: u32 = 4
  while (gap * 9 < bytes) gap = gap * 3 + 4
  let moves = 0
  for (; gap >= 4; gap = (gap - 4) / 3) {
    for (let from = cells + gap; from < cells + bytes; from += 4) {
      const cell = load<u32>(from)
      let to = from
      for (; to >= cells + gap && load<u32>(to - gap) > cell; to -= gap) {
        store<u32>(to, load<u32>(to - gap))
        moves++
      }
      store<u32>(to, cell)
    }
  }
  Fuel.left -= moves * WORK_PER_MOVE
}

function rootOf(cell: u32): u32 {
  let at = cell
  for (let parent = load<u32>(parents + at); parent !== at; parent = load<u32>(parents + at)) {
    const grandparent = load<u32>(parents + parent)
    store<u32>(parents + at, grandparent)
    at = grandparent
  }
  return at
}

/** Joins each cell with its earlier neighbours that lie so many rows above it. */
function joinCells(bytes: u32, above: u32): void {
  let first: u32 = 0
  for (let cell: u32 = 0; cell < bytes; cell += 4) {
    const centre = load<u32>(cells + cell) - above * ONE_ROW
    while (load<u32>(cells + first) < centre - 1) first += 4
    for (let other = first; other < cell && load<u32>(cells + other) <= centre + 1; other += 4) {
      const a = rootOf(cell)
      const b = rootOf(other)
      store<u32>(parents + max(a, b), min(a, b))
    }
  }
}

/** Straight after a sample, makes the list and returns its address; or 0 if there is no room for it. */
export function soupListIslands(): u32 {
  const bytes = <u32>soupPopulation() * 4
  cells = Tiles.end
  parents = cells + bytes
  const next = parents + bytes
  const list = next + bytes
  if (!reserve(list + 2 * bytes + 4)) return 0
  Fuel.left -= Tiles.count() * WORK_PER_TILE + soupPopulation() * WORK_PER_CELL

  listCells()
  sortCells(bytes)
  for (let cell: u32 = 0; cell < bytes; cell += 4) {
    store<u32>(parents + cell, cell)
    store<u32>(next + cell, 0)
  }
  joinCells(bytes, 0)
  joinCells(bytes, 1)
  // From the last cell back, each goes straight after its root, which leaves them in order.
  for (let cell = <i32>bytes - 4; cell > 0; cell -= 4) {
    const root = rootOf(cell)
    if (root === <u32>cell) continue
    store<u32>(next + cell, load<u32>(next + root))
    store<u32>(next + root, cell)
  }

  let end = list
  for (let root: u32 = 0; root < bytes; root += 4) {
    if (load<u32>(parents + root) !== root) continue
    const head = end
    let cell = root
    do {
      end += 4
      store<u32>(end, load<u32>(cells + cell))
      cell = load<u32>(next + cell)
    } while (cell !== 0)
    store<u32>(head, (end - head) / 4)
    end += 4
  }
  store<u32>(end, 0)
  return list
}
