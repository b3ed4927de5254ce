import type { Address, Flag, Kernels } from '../kernels.ts'

/** The exports of kernels/hashlife, where each is explained. */
export interface HashLifeKernels extends Kernels {
  readonly STEP_DIGITS: Address
  hashOpen(end: number): Flag
  hashAddLeaf(): number
  hashAddBranch(nw: number, ne: number, sw: number, se: number): number
  hashSetRoot(node: number): void
  hashRoot(): number
  hashSetStep(): void
  hashMakeRoom(level: number): Flag
  hashExpand(): void
  hashShrink(): Flag
  hashStep(level: number): Flag
}
