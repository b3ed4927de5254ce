/** One generation of the halo's middle under a Generations rule, 16 cells at a time. A Life-like rule is one with two states. */

import { Fuel } from '../machine'
import { Rule } from '../rule'
import { Decay } from './decay'
import { Grid } from './grid'
import { Tiles } from './tile-map'

const WORK_PER_VECTOR: i32 = 4

class Triples {
  /** For each of 16 cells, which of it and the two to its east are alive, as `Rule.lives` takes them. */
  @inline
  static at(address: u32): v128 {
    const west = Decay.isAlive(v128.load(address))
    const middle = Decay.isAlive(v128.load(address, 1))
    const east = Decay.isAlive(v128.load(address, 2))
    // Each is -1 or 0, so this is minus (west + 2 * middle + 4 * east).
    const twice = i8x16.add(middle, i8x16.add(east, east))
    return i8x16.neg(i8x16.add(west, i8x16.add(twice, twice)))
  }
}

/** Writes `width` x `height` cells from the address `to`, in a tile's rows. The width is a multiple of 16. */
export function stepGenerations(to: u32, width: i32, height: i32): void {
  const stride = Grid.haloStride
  const side = Tiles.side
  const states = i8x16.splat(<i8>Decay.states)
  for (let x = 0; x < width; x += 16) {
    let row = Grid.halo + x + stride
    let above = Triples.at(row - stride)
    let middle = Triples.at(row)
    const end = to + x + height * side
    for (let target = to + x; target < end; target += side, row += stride) {
      const below = Triples.at(row + stride)
      v128.store(target, Decay.next(v128.load(row, 1), Rule.lives(above, middle, below), states))
      above = middle
      middle = below
    }
  }
  Fuel.left -= (width >> 4) * (height + 2) * WORK_PER_VECTOR
}
