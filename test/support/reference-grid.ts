/** Life by the book on a finite grid of any topology, with a byte for each cell. */

import { cellSeenAt } from '../../worker/life/index.ts'

function step(cells, rule, grid) {
  const { width, height } = grid
  const stateAt = (x, y) => {
    if (x >= 0 && x < width && y >= 0 && y < height) return cells[y * width + x]
    const seen = cellSeenAt(grid, x, y)
    return seen ? cells[seen[1] * width + seen[0]] : 0
  }
  return cells.map((_, i) => {
    const [x, y] = [i % width, Math.floor(i / width)]
    let neighbourhood = 0
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) neighbourhood = neighbourhood * 2 + stateAt(x + dx, y + dy)
    }
    return rule.table[neighbourhood]
  })
}

export function referenceGrid(cells, rule, grid, generations) {
  let now = cells
  for (let generation = 0; generation < generations; generation++) now = step(now, rule, grid)
  return now
}

/** A view of a list of cells: 1 for each square that holds any. */
export function bytesOf(cells, { x = 0, y = 0, width, height, scale = 1 }) {
  const bytes = new Uint8Array(width * height)
  for (const cell of cells) {
    const [column, row] = [x, y].map((corner, i) => Math.floor(cell[i] / scale) - Math.floor(corner / scale))
    if (column >= 0 && column < width && row >= 0 && row < height) bytes[row * width + column] = 1
  }
  return bytes
}

export function cellsOfBytes(bytes, width) {
  const cells = []
  for (let i = 0; i < bytes.length; i++) if (bytes[i]) cells.push([i % width, Math.floor(i / width)])
  return cells
}
