import type { Address, Flag, Kernels } from '../kernels.ts'

/** The exports of kernels/byte-tiles, where each is explained. */
export interface ByteTileKernels extends Kernels {
  byteTilesOpen(end: number, family: number, states: number, range: number, side: number): Flag
  readonly SEAMS: Address
  byteTilesSetGrid(width: number, height: number, wraps: boolean, seamCount: number): void
  byteTilesWakeAll(): void
  byteTilesAdvance(generations: number): number
  byteTilesHaveSettled(): Flag
  byteTilesAreFull(): Flag

  byteTilesOpenTree(entryCount: number, root: number, neighbours: number): number
  byteTilesOpenSums(isDiagonal: boolean, bandCount: number, birthCount: number, survivalCount: number): Flag
  byteTilesAddBand(top: number, bottom: number, halfWidth: number, growth: number): void
  byteTilesAddInterval(first: number, last: number): void

  readonly BYTE_TILES_BOUNDS: Address
  byteTilesMeasure(): number
  byteTilesNext(previous: number, left: number, top: number, right: number, bottom: number): number

  readonly BYTE_TILES_LAYERS: Address
  byteTilesAddLeaf(x: number, y: number, layers: number): number
  byteTilesSplitLeaf(corner: number, layers: number): Flag
  byteTileX(tile: number): number
  byteTileY(tile: number): number
  byteTileCells(tile: number): number
}

/** What `byteTilesAddLeaf` returns when it fails. */
export const NO_ROOM = 1
export const INVALID = 2
