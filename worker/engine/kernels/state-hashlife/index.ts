/** What HashLife needs beside its own exports when a cell is a byte. */

export { stateHashPlaceTree, stateHashSetTree } from './base-case'
export { stateHashAddLayer, stateHashLayer } from './layers'
