import type { Colouring } from '../attributes.ts'
import { copyRaster, type Raster } from '../frames/frame.ts'
import { BORN, DIED, NEWEST } from '../view/palette.ts'

/** Turns live cells into the palette's bytes, given those of the frame before. Cells not seen then count as old. */
export function colourByHistory(raster: Raster, before: Raster, colouring: Colouring): void {
  if (before.scale !== raster.scale) return
  const { cells } = raster
  const past = cells.slice()
  copyRaster(before, { ...raster, cells: past })
  if (colouring === 'age') {
    for (let i = 0; i < cells.length; i++) if (cells[i]) cells[i] = past[i] ? past[i] - 1 || 1 : NEWEST
    return
  }
  for (let i = 0; i < cells.length; i++) {
    const wasAlive = past[i] !== 0 && past[i] !== DIED
    cells[i] = cells[i] ? (wasAlive ? 1 : BORN) : wasAlive ? DIED : 0
  }
}
