/** The eight transforms, about the origin, on plain cells. y grows down. */

import { moved, sorted } from './cells.ts'

export const MAPS = {
  identity: ([x, y]) => [x, y],
  rot90: ([x, y]) => [-y, x],
  rot180: ([x, y]) => [-x, -y],
  rot270: ([x, y]) => [y, -x],
  'flip-x': ([x, y]) => [-x, y],
  'flip-y': ([x, y]) => [x, -y],
  'swap-xy': ([x, y]) => [y, x],
  'swap-xy-flip': ([x, y]) => [-y, -x],
}

export const cornerOf = (cells) => [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])))

/** Turned, with the top-left cell of their box at (x, y). */
export function turned(cells, name, [x, y]) {
  const images = cells.map(MAPS[name])
  const [left, top] = cornerOf(images)
  return sorted(moved(images, x - left, y - top))
}
