/** What the camera should keep in view: the pattern, without the gliders that it has sent off. */

import type { FrameCells } from '../frames/cells.ts'
import { sizeOf } from '../frames/frame.ts'
import { type Box, type Cell, contains, grow } from '../geometry.ts'

/** Up to this many cells are looked at one by one. Of more, a sample is taken. */
const MAX_CELLS = 4000
/** The share of a sample that is left out at each side. */
const OUTLYING = 0.02
/** Within this size, a cell's place in the bounds fits in one number. */
const MAX_SIDE = 2 ** 26
const ROW = 2 * MAX_SIDE

/** A glider's two shapes in their eight orientations, as keys from the shape's first cell, and its box's first column. */
const GLIDERS = ['.o...oooo', 'o.o.oo.o.'].flatMap((shape) =>
  Array.from({ length: 8 }, (_, turn) => {
    const keys = [...shape].flatMap((symbol, i) => {
      const [x, y] = [turn & 1 ? 2 - (i % 3) : i % 3, turn & 2 ? 2 - Math.floor(i / 3) : Math.floor(i / 3)]
      return symbol === 'o' ? (turn & 4 ? x * ROW + y : y * ROW + x) : []
    })
    const first = Math.min(...keys)
    return { keys: keys.map((key) => key - first), left: -first }
  }),
)

function withoutGliders(cells: Cell[], bounds: Box): Cell[] {
  const keys = cells.map(({ x, y }) => Number(y - bounds.y) * ROW + Number(x - bounds.x))
  const live = new Set(keys)
  const isAlone = (corner: number): boolean => {
    let count = 0
    for (let y = -1; y < 4; y++) for (let x = -1; x < 4; x++) if (live.has(corner + y * ROW + x)) count++
    return count === 5
  }
  for (const key of keys) {
    const glider = GLIDERS.find((shape) => shape.keys.every((to) => live.has(key + to)))
    if (glider && isAlone(key + glider.left)) for (const to of glider.keys) live.delete(key + to)
  }
  return cells.filter((_, i) => live.has(keys[i]))
}

function boxAround(cells: Cell[], scale: bigint, outlying: number): Box {
  const skipped = Math.floor(cells.length * outlying)
  const [[x, width], [y, height]] = (['x', 'y'] as const).map((axis) => {
    const sorted = cells.map((cell) => cell[axis]).sort((a, b) => (a < b ? -1 : Number(a > b)))
    return [sorted[skipped], sorted[sorted.length - 1 - skipped] - sorted[skipped] + scale]
  })
  return { x, y, width, height }
}

/** A pattern that is nothing but gliders is its own subject. */
export function subjectOf(cells: FrameCells): Box | null {
  const { bounds, window, scale, population } = cells.frame
  if (!bounds) return null
  const most = Math.min(Number(population), window ? sizeOf(cells.frame) : Number.POSITIVE_INFINITY)
  let stride = Math.ceil(most / MAX_CELLS) || 1
  let found = cells.squares(stride)
  if (stride > 1 && found.length * stride <= MAX_CELLS) [found, stride] = [cells.squares(), 1]
  const area = window ?? bounds
  if (stride === 1 && scale === 1n && area.width < MAX_SIDE && area.height < MAX_SIDE) {
    // A glider that the window's edge cuts through would not be known for one.
    const inner = window && grow(window, -3n)
    const kept = withoutGliders(found, area).filter((cell) => !inner || contains(inner, cell))
    if (kept.length) return boxAround(kept, 1n, 0)
    return window && found.length ? null : bounds
  }
  return found.length ? boxAround(found, scale, OUTLYING) : bounds
}
