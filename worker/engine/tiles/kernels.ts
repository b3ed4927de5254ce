import type { Address, Flag, Kernels } from '../kernels.ts'

/** The exports of kernels/tiles, where each is explained. */
export interface TileKernels extends Kernels {
  readonly FIRST_TILE: Address
  tilesOpen(end: number): void
  tilesAddLeaf(x: number, y: number): Flag
  tilesAdvance(generations: number): number
  tilesHaveSettled(): Flag
  tilesAreFull(): Flag
  tilesCurrentBlock(): number
  tilesPopulation(): number
  tileCount(): number
}
