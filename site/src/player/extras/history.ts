/** Colouring by age, or by births and deaths. Under a rule with colours of its own there is none. */

import type { Colouring } from '../attributes.ts'
import type { Controller } from '../controller.ts'
import type { FrameCells } from '../frames/cells.ts'
import { copyRaster, type Raster } from '../frames/frame.ts'
import type { Coat, Colours } from '../view/palette.ts'

/** Byte 1 is a live cell that has not changed lately. By age, a new cell is NEWEST and counts down to 1. */
const NEWEST = 24
const [BORN, DIED] = [2, 3]

/** The colours of the bytes from 2 on. */
function coatsOf({ alive, accent }: Colours, colouring: Colouring): Coat[] {
  if (colouring === 'change')
    return [
      [BORN, accent],
      [DIED, alive, 0.25],
    ]
  const ages = Array.from({ length: NEWEST - 1 }, (_, i) => i + 2)
  return ages.flatMap((byte): Coat[] => [
    [byte, alive],
    [byte, accent, (byte / NEWEST) ** 2],
  ])
}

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

/** What each player painted for the frame before, and by which colouring. */
const befores = new WeakMap<Controller, { readonly raster?: Raster; readonly colouring: Colouring }>()

/** A history must tell dead cells from those that were out of view, so it takes the whole view. */
function rasterOf(controller: Controller, cells: FrameCells | undefined): Raster | undefined {
  const { colouring } = controller.settings
  if (colouring === 'plain' || controller.world?.colours) return undefined
  const raster = cells?.rasterise(controller.stage.camera)
  const before = befores.get(controller)
  if (raster && before?.raster && before.colouring === colouring) colourByHistory(raster, before.raster, colouring)
  return raster
}

/** Told of the frame that is leaving, and of the generations from it to the next, if they are of one pattern. */
export function remember(controller: Controller, cells: FrameCells | undefined, advance?: bigint): void {
  if (advance === 0n) return
  const { step, colouring } = controller.settings
  befores.set(controller, { raster: advance === step ? rasterOf(controller, cells) : undefined, colouring })
}

/** The bytes to paint, whose colours it adds to `coats`. Undefined if the cells are painted plainly. */
export function paintHistory(
  controller: Controller,
  cells: FrameCells | undefined,
  colours: Colours,
  coats: Coat[],
): Raster | undefined {
  const raster = rasterOf(controller, cells)
  if (raster) coats.push(...coatsOf(colours, controller.settings.colouring))
  return raster
}
