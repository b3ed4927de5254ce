import type { Address, Flag, Kernels } from '../kernels.ts'

interface Constant {
  readonly value: number
}

/** The exports of kernels/hashlife, where each is explained. */
export interface HashLifeKernels extends Kernels {
  readonly STEP_DIGITS: Address
  readonly HASH_UNKNOWN: Constant
  readonly HASH_MAX_LEVEL: Constant
  readonly HASH_MAX_MEASURED_LEVEL: Constant
  readonly HASH_LEAF_COUNT: Constant
  readonly HASH_POPULATION: Constant
  readonly HASH_MARGINS: Constant
  hashOpen(end: number, hasStates: Flag): Flag
  hashNarrowLeaves(side: number): void
  hashAddLeaf(): number
  hashAddBranch(nw: number, ne: number, sw: number, se: number): number
  hashSetRoot(node: number): void
  hashRoot(): number
  hashSetStep(): void
  hashMakeRoom(level: number): Flag
  hashExpand(): void
  hashShrink(): Flag
  hashStep(level: number): Flag
  hashBeginRecut(cutsRows: Flag, oldSide: number, newSide: number, level: number): Flag
  hashFindRoomToRecut(): Flag
  hashRecut(root: number, level: number): number
  hashMeasure(node: number, level: number): number
  hashCanvasBytes(): number
  hashClearCanvas(width: number, height: number, scaleExponent: number): number
  hashPaint(node: number, level: number, x: bigint, y: bigint): Flag
}

/** The kernels' constants as plain numbers, which are quicker to read than exported globals. */
export interface Layout {
  readonly unknown: number
  readonly maxLevel: number
  readonly maxMeasuredLevel: number
  readonly stepDigits: number
  /** This and the next two are the places of a record's fields, in 32-bit words. */
  readonly leafCount: number
  readonly population: number
  readonly margins: number
}

export const layoutOf = (kernels: HashLifeKernels): Layout => ({
  unknown: kernels.HASH_UNKNOWN.value,
  maxLevel: kernels.HASH_MAX_LEVEL.value,
  maxMeasuredLevel: kernels.HASH_MAX_MEASURED_LEVEL.value,
  stepDigits: kernels.STEP_DIGITS.value,
  leafCount: kernels.HASH_LEAF_COUNT.value >> 2,
  population: kernels.HASH_POPULATION.value >> 2,
  margins: kernels.HASH_MARGINS.value >> 2,
})
