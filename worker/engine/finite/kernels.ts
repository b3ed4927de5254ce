import type { Flag, Kernels } from '../kernels.ts'

/** The exports of kernels/dense, where each is explained. */
export interface DenseKernels extends Kernels {
  denseOpen(width: number, height: number, wrapsRows: boolean, wrapsColumns: boolean): Flag
  denseAddGhost(x: number, y: number, fromX: number, fromY: number): void
  denseAddLeaf(x: number, y: number): void
  denseAdvance(generations: number, watches: boolean): number
  denseRemember(): void
  denseHasRepeated(): Flag
  densePopulation(): number
  denseRow(y: number): number
}
