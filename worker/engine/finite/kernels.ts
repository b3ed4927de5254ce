import type { Address, Flag, Kernels } from '../kernels.ts'

/** The exports of kernels/finite, kernels/dense and kernels/sparse, where each is explained. */
export interface GridKernels extends Kernels {
  readonly SEAMS: Address
  readonly EXTENT: Address

  readonly TRANSFER_BYTES: Address
  denseGenerationWork(width: number, height: number): number
  denseOpen(width: number, height: number, seams: number, rowsWrap: boolean, columnsWrap: boolean): Flag
  denseAddLeaf(x: number, y: number, toLandmark: boolean): Flag
  denseAdvance(generations: number, watches: boolean): number
  denseSetLandmark(): void
  denseIsAtLandmark(): Flag
  denseCountActive(side: number): number
  densePopulation(): number
  denseMeasure(): void
  denseTransfer(): number
  denseReadBytes(x: number, y: number, width: number, shift: number, rows: number): void
  denseReadLeaves(x: number, y: number, width: number, shift: number, rows: number): void
  denseWriteBytes(y: number, rows: number): Flag

  readonly TILE_OUTBOX: Address
  readonly SPARSE_TILE_SIDE: Address
  sparseTileWork(): number
  sparseOpen(width: number, height: number, seams: number): Flag
  sparseAddLeaf(x: number, y: number, toLandmark: boolean): Flag
  sparseStart(): void
  sparseAdvance(generations: number, watches: boolean): number
  sparseSetLandmark(): void
  sparseIsAtLandmark(): Flag
  sparsePopulation(): number
  sparseMeasure(): void
  sparseFindTiles(left: number, top: number, right: number, bottom: number): number
  sparseList(): number
  sparseReadTile(place: number): void
}
