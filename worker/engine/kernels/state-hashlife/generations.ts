/** The base case under a Generations rule. A vector is two rows of 8 cells, and each generation moves them one cell west. */

import { Decay } from '../byte-tiles/decay'
import { Rule } from '../rule'

class Pairs {
  /** For each cell, which of it and the two to its east are alive, as `Rule.lives` takes them. */
  @inline
  static triples(rows: v128): v128 {
    const alive = i8x16.abs(i8x16.eq(rows, Decay.one()))
    return v128.or(alive, v128.or(i64x2.shr_u(alive, 7), i64x2.shr_u(alive, 14)))
  }

  /** The two middle rows of four. */
  @inline
  static between(upper: v128, lower: v128): v128 {
    return v128.shuffle<u64>(upper, lower, 1, 2)
  }

  /** The two middle rows of four a generation on, less their first column. */
  @inline
  static next(upper: v128, lower: v128): v128 {
    const above = Pairs.triples(upper)
    const below = Pairs.triples(lower)
    const lives = Rule.lives(above, Pairs.between(above, below), below)
    return Decay.next(i64x2.shr_u(Pairs.between(upper, lower), 8), lives, Decay.one(), Decay.count())
  }

  /** Either that, or the same cells as they are now. */
  @inline
  static first(upper: v128, lower: v128, generations: i32): v128 {
    return generations === 2 ? Pairs.next(upper, lower) : i64x2.shr_u(Pairs.between(upper, lower), 8)
  }
}

/** The cells in the middle of a branch of four leaves, 1 or 2 generations on. */
export function advanceByDecay(branch: u32, generations: i32): v128 {
  const nw = v128.load(load<u32>(branch))
  const ne = v128.load(load<u32>(branch, 4))
  const sw = v128.load(load<u32>(branch, 8))
  const se = v128.load(load<u32>(branch, 12))
  const second = v128.shuffle<u32>(nw, ne, 2, 6, 3, 7)
  const third = v128.shuffle<u32>(sw, se, 0, 4, 1, 5)
  const top = Pairs.first(v128.shuffle<u32>(nw, ne, 0, 4, 1, 5), second, generations)
  const middle = Pairs.first(second, third, generations)
  const bottom = Pairs.first(third, v128.shuffle<u32>(sw, se, 2, 6, 3, 7), generations)
  return v128.shuffle<u32>(Pairs.next(top, middle), Pairs.next(middle, bottom), 0, 2, 4, 6)
}
