/** What HashLife needs beside its own exports when a cell is a byte. */

export { stateHashSetFamily } from './base-case'
export { stateHashPlaceTree, stateHashSetTree } from './decision-tree'
export { stateHashAddLayer, stateHashLayer } from './layers'
