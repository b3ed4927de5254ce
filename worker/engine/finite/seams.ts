/** A grid's topology as the kernels take it: straight lines of ghost cells, each showing a line of cells. */

import { cellSeenAt, type FiniteGrid } from '../../life/index.ts'

/** The kernels' places count from the corner of the ring of ghost cells. */
export const RING = 1

export const SEAM_WORDS = 9

/** Which pairs of sides the engine joins by itself. */
export interface Wraps {
  readonly rows: boolean
  readonly columns: boolean
}

/** The pairs of sides that are joined with no twist and no shift. */
export const plainWrapsOf = ({ topology, twist, shiftX, shiftY }: FiniteGrid): Wraps => ({
  rows: (topology === 'torus' && !shiftX) || twist === 'y',
  columns: (topology === 'torus' && !shiftY) || twist === 'x',
})

/** The seams of the corners, and of the sides that `except` leaves, laid out as in kernels/finite/seams.ts. */
export function seamsOf(grid: FiniteGrid, except?: Wraps): Int32Array {
  const { width, height } = grid
  const words: number[] = []
  const addLine = (startX: number, startY: number, stepX: number, stepY: number, length: number): void => {
    for (let done = 0; done < length; ) {
      const [x, y] = [startX + done * stepX, startY + done * stepY]
      const first = cellSeenAt(grid, x, y)
      if (!first) return
      const second = (done + 1 < length && cellSeenAt(grid, x + stepX, y + stepY)) || first
      const isNext = Math.abs(second[0] - first[0]) + Math.abs(second[1] - first[1]) === 1
      const [dx, dy] = isNext ? [second[0] - first[0], second[1] - first[1]] : [0, 0]
      // The line of cells goes on to the end of its side, where a shift starts it again from the other end.
      const [place, side] = dx === 0 ? [first[1], height] : [first[0], width]
      const count = isNext ? Math.min(length - done, dx + dy > 0 ? side - place : place + 1) : 1
      words.push(first[0] + RING, first[1] + RING, dx, dy, x + RING, y + RING, stepX, stepY, count)
      done += count
    }
  }
  if (width === 0 || height === 0) return new Int32Array(0)
  for (const x of [-1, width]) {
    for (const y of [-1, height]) addLine(x, y, 0, 0, 1)
    if (!except?.columns) addLine(x, 0, 0, 1, height)
  }
  if (!except?.rows) for (const y of [-1, height]) addLine(0, y, 1, 0, width)
  return Int32Array.from(words)
}
