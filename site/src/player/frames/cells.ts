import { align, type Box, type Cell, contains, intersect } from '../geometry.ts'
import { copyRaster, emptyRaster, type Frame, type Raster, type Sight } from './frame.ts'
import { type Run, readRuns, stateIn } from './runs.ts'

/** Reads a frame's cells, whichever way they are held, and knows which it cannot tell. */
export class FrameCells {
  readonly frame: Frame
  /** Empty if the frame has a raster. */
  readonly runs: readonly Run[]

  constructor(frame: Frame) {
    this.frame = frame
    this.runs = readRuns(frame.rle ?? '')
  }

  /** Whether every cell in a box is known exactly. */
  knows(box: Box): boolean {
    const { bounds, window, scale } = this.frame
    const live = bounds && intersect(box, bounds)
    return !live || (scale === 1n && (!window || contains(window, live)))
  }

  /** Undefined if it is not known. */
  isAlive(cell: Cell): boolean | undefined {
    const state = this.stateAt(cell)
    return state === undefined ? state : state > 0
  }

  /** Undefined if it is not known. */
  stateAt(cell: Cell): number | undefined {
    const { bounds, raster } = this.frame
    if (!bounds || !contains(bounds, cell)) return 0
    if (!this.knows({ ...cell, width: 1n, height: 1n })) return undefined
    if (!raster) return stateIn(this.runs, cell)
    return raster.cells[Number(cell.y - raster.y) * raster.width + Number(cell.x - raster.x)]
  }

  /** The corner of each square that holds a live cell, sorted by y and then x. With a stride, of one in so many. */
  squares(stride = 1): Cell[] {
    const { raster, scale } = this.frame
    const found: Cell[] = []
    let seen = 0
    for (const [x, y, length] of this.runs) {
      for (let i = 0n; i < length; i++) if (seen++ % stride === 0) found.push({ x: (x + i) * scale, y: y * scale })
    }
    if (!raster) return found
    const { cells, width } = raster
    for (let i = 0; i < cells.length; i++) {
      if (!cells[i] || seen++ % stride) continue
      found.push({ x: raster.x + BigInt(i % width) * scale, y: raster.y + BigInt(Math.floor(i / width)) * scale })
    }
    return found
  }

  /** What can be seen, as bytes that the caller may change. */
  rasterise(sight: Sight): Raster | undefined {
    const { frame } = this
    const scale = frame.raster || frame.scale > sight.scale ? frame.scale : sight.scale
    const box = frame.window ? intersect(sight.box, frame.window) : sight.box
    if (!box) return undefined
    const raster = emptyRaster(align(box, scale), scale)
    if (frame.raster) copyRaster(frame.raster, raster)
    const shift = BigInt((scale / frame.scale).toString(2).length - 1)
    const [left, top] = [raster.x / scale, raster.y / scale]
    for (const [x, y, length, state] of this.runs) {
      const row = Number((y >> shift) - top)
      if (row >= raster.height) break
      if (row < 0) continue
      const first = Math.max(0, Number((x >> shift) - left))
      const end = Math.min(raster.width, Number(((x + length - 1n) >> shift) - left) + 1)
      if (first < end) raster.cells.fill(state, row * raster.width + first, row * raster.width + end)
    }
    return raster
  }
}
