/** One generation of the halo's middle under a Generations rule, 16 cells at a time. A Life-like rule is one with two states. */

import { Fuel } from '../machine'
import { livesOnTotal, Rule, TABLE } from '../rule'
import { Decay } from './decay'
import { Grid } from './grid'
import { Tiles } from './tile-map'

const WORK_PER_COUNTED_VECTOR: i32 = 3
const WORK_PER_LOOKED_UP_VECTOR: i32 = 5

/** For a rule that only counts, a byte for each total of nine cells: all ones if a dead cell is born, and if a live one survives. */
const BIRTHS: usize = memory.data(32, 16)
const SURVIVALS: usize = BIRTHS + 16

class Triples {
  /**
   * For each of 16 cells, which of it and the two to its east are alive: how many if the rule only counts, and else a bit
   * for each, as `Rule.lives` takes them.
   */
  @inline
  static at(onlyCounts: bool, address: u32, one: v128): v128 {
    // A comparison gives -1 for true.
    const west = i8x16.eq(v128.load(address), one)
    const middle = i8x16.eq(v128.load(address, 1), one)
    const east = i8x16.eq(v128.load(address, 2), one)
    if (onlyCounts) return i8x16.abs(i8x16.add(west, i8x16.add(middle, east)))
    const twice = i8x16.add(middle, i8x16.add(east, east))
    return i8x16.abs(i8x16.add(west, i8x16.add(twice, twice)))
  }

  /** Always inlined with a constant, so the choice costs nothing. */
  @inline
  static step(onlyCounts: bool, to: u32, width: i32, height: i32): void {
    const stride = Grid.haloStride
    const side = Tiles.side
    const one = Decay.one()
    const states = Decay.count()
    const births = v128.load(BIRTHS)
    const survivals = v128.load(SURVIVALS)
    for (let x = 0; x < width; x += 16) {
      let row = Grid.halo + x + stride
      let above = Triples.at(onlyCounts, row - stride, one)
      let middle = Triples.at(onlyCounts, row, one)
      const end = to + x + height * side
      for (let target = to + x; target < end; target += side, row += stride) {
        const below = Triples.at(onlyCounts, row + stride, one)
        const cells = v128.load(row, 1)
        const total = i8x16.add(above, i8x16.add(middle, below))
        const lives = onlyCounts
          ? v128.bitselect(i8x16.swizzle(survivals, total), i8x16.swizzle(births, total), i8x16.eq(cells, one))
          : Rule.lives(above, middle, below)
        v128.store(target, Decay.next(cells, lives, one, states))
        above = middle
        middle = below
      }
    }
    Fuel.left -= (width >> 4) * (height + 2) * (onlyCounts ? WORK_PER_COUNTED_VECTOR : WORK_PER_LOOKED_UP_VECTOR)
  }
}

/** Takes up the rule in RULE_TABLE. */
export function openGenerations(): void {
  for (let total = 0; total <= 9; total++) {
    store<u8>(BIRTHS + total, -livesOnTotal(0, total))
    store<u8>(SURVIVALS + total, -livesOnTotal(1, total))
  }
}

/** Writes `width` x `height` cells from the address `to`, in a tile's rows. The width is a multiple of 16. */
export function stepGenerations(to: u32, width: i32, height: i32): void {
  if (Rule.kind === TABLE) Triples.step(false, to, width, height)
  else Triples.step(true, to, width, height)
}
