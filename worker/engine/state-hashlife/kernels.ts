import type { HashLifeKernels } from '../hashlife/kernels.ts'
import type { Flag } from '../kernels.ts'

/** The exports of kernels/state-hashlife, where each is explained. */
export interface StateHashLifeKernels extends HashLifeKernels {
  stateHashSetFamily(hasTree: Flag, states: number): void
  stateHashPlaceTree(count: number, neighbours: number, end: number): number
  stateHashSetTree(start: number, count: number, root: number, neighbours: number): void
  stateHashAddLayer(layer: number): Flag
  hashAddLayers(): number
  stateHashLayer(node: number, layer: number): number
}
