import type { Address, Flag, Kernels } from '../kernels.ts'

/** The exports of kernels/tiles, where each is explained. */
export interface TileKernels extends Kernels {
  readonly TILE_SIDE: { readonly value: number }
  tilesOpen(end: number): void
  tilesAddLeaf(x: number, y: number): Flag
  tilesAdvance(generations: number): number
  tilesHaveSettled(): Flag
  tilesAreFull(): Flag
  tileCount(): number

  readonly TAKEN_GLIDER: Address
  tilesFindEscapes(): number
  tilesTakeGlider(index: number): void

  readonly TILES_BOUNDS: Address
  tilesMeasure(): number

  readonly TILES_EXTENT: Address
  readonly CANVAS_BITS: Address
  readonly CANVAS_BYTES: Address
  readonly CANVAS_PIXELS: { readonly value: number }
  tilesFindExtent(): Flag
  tilesSetRectangle(x: number, y: number, width: number, height: number, pixelExponent: number): void
  tilesList(): number
  tilesUnlistEmpty(count: number): number
  tilesNarrowList(count: number): number
  tilesDraw(count: number, rowBytes: number, rows: number): void
  tilesSpreadCanvas(width: number, rowBytes: number, rows: number): void
}
