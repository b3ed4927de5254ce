/**
 * The population and the box of each tile at a sample. Only the tiles that were awake since the last one are looked at.
 *
 * A box is the vector (left, top, -right, -bottom). A soup's tiles are never measured as in tiles/measure.ts, so these
 * figures take the place of those.
 */

import { Block } from '../block/block'
import { Fuel } from '../machine'
import { Boxes } from '../tiles/glider'
import { BOXES, COLUMN, FIRST_TILE, POPULATIONS, ROW, TILE_BYTES, TILE_SIDE, Tiles } from '../tiles/tile-map'
import { spareQueue, wasQueuedWithin } from '../tiles/tiles'

/** In generations. A multiple of 4, so every sample finds the tiles in phase 0, and of the periods of nearly all ash. */
export const SAMPLE_GAP: i32 = 24

const WORK_PER_TILE: i32 = 3
const WORK_PER_AWAKE_TILE: i32 = 25

export class Survey {
  /** The addresses of the tiles that have live cells. The list lasts until the next pass. */
  static first: u32 = 0
  static end: u32 = 0
}

function measure(tile: u32): void {
  Block.load(tile)
  store<u32>(tile, Block.population(), POPULATIONS)
  const corner = Boxes.move(load<i32>(tile, COLUMN) * TILE_SIDE, load<i32>(tile, ROW) * TILE_SIDE)
  v128.store(tile, i32x4.add(Boxes.ofBlock(), corner), BOXES)
  Fuel.left -= WORK_PER_AWAKE_TILE
}

/** Brings the figures and the list up to date, and returns the population of all tiles. */
export function survey(): i32 {
  let population: u32 = 0
  let end = spareQueue()
  Survey.first = end
  for (let tile = FIRST_TILE; tile < Tiles.end; tile += TILE_BYTES) {
    if (wasQueuedWithin(tile, SAMPLE_GAP / 2)) measure(tile)
    const cells = load<u32>(tile, POPULATIONS)
    population += cells
    store<u32>(end, tile)
    end += u32(cells !== 0) << 2
  }
  Survey.end = end
  Fuel.left -= Tiles.count() * WORK_PER_TILE
  return population
}
